"""Reads the part of TableGen that Enzyme's rule files use."""
