"""MLIR sparse tensor encodings, as MLIR 22 reads, prints and stores them."""

from .mlir.parser import parse_encoding

__all__ = ["parse_encoding"]
