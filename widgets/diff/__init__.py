"""The comparison of two files or folders."""
