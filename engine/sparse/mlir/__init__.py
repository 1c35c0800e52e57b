"""Reads and rewrites the text of MLIR's sparse encodings."""
