"""Reads a TraceLens report."""

from .source import Source

SOURCE = Source("TraceLens report", "")
