"""Runs derivative rules on numbers to verify them."""
