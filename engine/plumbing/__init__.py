"""Files, errors, progress, tables and wording. Nothing here knows any format."""
