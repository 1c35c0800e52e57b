"""The window's state and what works on it. Nothing here is a widget."""
