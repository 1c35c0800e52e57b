"""The main window and what it coordinates."""
