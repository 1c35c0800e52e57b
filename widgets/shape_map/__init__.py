"""The map of which kernel each shape gets."""
