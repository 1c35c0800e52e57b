"""The controls and the theme that every view uses."""
