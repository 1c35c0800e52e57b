"""The GEMMs that a model runs."""
