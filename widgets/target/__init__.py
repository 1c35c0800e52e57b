"""The view of a TVM target."""
