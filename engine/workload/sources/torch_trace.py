"""Reads a PyTorch profile."""

from .source import Source

SOURCE = Source("PyTorch profile", "")
