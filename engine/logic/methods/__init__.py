"""The ways in which a table turns sizes into a solution."""
