"""Explains and colours the answers of one table."""
