"""Says how good a pick is, and what might be better."""
