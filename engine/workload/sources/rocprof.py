"""Reads a rocprof profile."""

from .source import Source

SOURCE = Source("rocprof profile", "")
