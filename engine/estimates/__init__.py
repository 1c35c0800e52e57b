"""Estimates how long a Tensile kernel takes, with no GPU at hand."""
