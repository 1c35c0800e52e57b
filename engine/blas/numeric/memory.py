"""The buffers that a rule works on, and the ways in which evaluating it can stop."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..tablegen.records import SourcePlace

COLUMN_MAJOR, ROW_MAJOR = "col", "row"


class RuleError(Exception):
    """A rule does something wrong. The evaluator fills in the place."""

    def __init__(self, reason: str, place: SourcePlace | None = None) -> None:
        super().__init__(reason)
        self.place = place


class RefusedError(Exception):
    """The rule says that there is no derivative."""


class NoReferenceError(Exception):
    """The rule may be right, but there is nothing to compare it with."""


@dataclass(frozen=True, eq=False, slots=True)
class Buffer:
    name: str
    data: np.ndarray
    role: Literal["read-only", "writable", "temporary"] = "writable"


class Pointer(NamedTuple):
    buffer: Buffer
    offset: int = 0

    def __str__(self) -> str:
        return f"a pointer to {self.buffer.name}"

    def view(self, shape: tuple[int, ...], steps: tuple[int, ...]) -> np.ndarray:
        """Return the elements that these steps reach, which must all lie in the buffer."""
        if 0 in shape:
            return np.empty(shape)
        data, low, high = self.buffer.data, self.offset, self.offset
        # The step of a single element is never taken, and may be too large for NumPy.
        steps = tuple(step if size > 1 else 0 for size, step in zip(shape, steps, strict=True))
        for size, step in zip(shape, steps, strict=True):
            low, high = low + (size - 1) * min(step, 0), high + (size - 1) * max(step, 0)
        if low < 0 or high >= data.size:
            reached = low if low < 0 else high
            raise RuleError(f"access outside a buffer: element {reached} of {self.buffer.name}, which has {data.size}")
        return np.ndarray(shape, data.dtype, data, self.offset * data.itemsize, [s * data.itemsize for s in steps])


Value = int | float | str | Pointer
"""A str is a flag's letter or a layout."""


def described(value: Value) -> str:
    if isinstance(value, Pointer):
        return str(value)
    if isinstance(value, str):
        return f"the {'flag' if len(value) == 1 else 'layout'} {value}"
    return "a real number" if isinstance(value, float) else f"the integer {value:d}"
