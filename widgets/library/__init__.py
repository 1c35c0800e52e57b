"""A folder of logic files, or a compiled library."""
