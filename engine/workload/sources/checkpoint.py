"""Reads a safetensors checkpoint."""

from .source import Source

SOURCE = Source("safetensors checkpoint", "")
