"""An open document, with its history and its recovery copy. Nothing here is a widget."""
