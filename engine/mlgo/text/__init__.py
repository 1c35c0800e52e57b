"""Reads and writes the text of a heuristic file."""
