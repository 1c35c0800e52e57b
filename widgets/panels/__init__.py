"""The panels and dialogs that belong to the window and to no one file."""
