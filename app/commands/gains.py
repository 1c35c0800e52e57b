"""The gains command."""
