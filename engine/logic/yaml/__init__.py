"""Reads the YAML of a logic file, and finds each part's lines in it."""
