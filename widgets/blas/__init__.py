"""The view of a BLAS rule file."""
