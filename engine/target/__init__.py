"""TVM targets: what TVM makes of them, and what a kernel compiles to on them."""

from .parser import parse_target
from .target import Target

__all__ = ["Target", "parse_target"]
