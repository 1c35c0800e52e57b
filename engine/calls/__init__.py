"""Reads a call of hipBLASLt or rocBLAS, as their logs and clients spell it."""
