"""Enzyme's BLAS derivative rules: reading, analysing and verifying them."""
