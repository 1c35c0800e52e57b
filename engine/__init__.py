"""Everything that needs no screen: reading, selecting, measuring and exporting."""

from .domain.shape import Shape
from .estimate import estimate_seconds
from .plumbing.errors import InputError, Problem
from .readers import load

__all__ = ["InputError", "Problem", "Shape", "estimate_seconds", "load"]
