"""Turns changes to a logic file into patches of its text."""
