"""The sizes of a GEMM, one at a time and as arrays."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..plumbing.errors import InputError
from ..plumbing.sizes_text import is_one_size, parse_size, parse_sizes

MAX_SIZE = 2**32 - 1
AXIS_LABELS = {"m": "M", "n": "N", "k": "K", "batch": "batch"}


def _bad_size(axis: str, value: object) -> InputError:
    return InputError(f"{AXIS_LABELS[axis]} must be a whole number from 1 to {MAX_SIZE:,}, not {value}")


@dataclass(frozen=True, slots=True)
class Shape:
    """`batch` products of an m × k matrix and a k × n matrix."""

    m: int
    n: int
    k: int
    batch: int = 1

    def __post_init__(self) -> None:
        for axis in AXIS_LABELS:
            size = getattr(self, axis)
            if not hasattr(size, "__index__") or not 1 <= size <= MAX_SIZE:
                raise _bad_size(axis, repr(size))
            object.__setattr__(self, axis, operator.index(size))  # NumPy integers overflow in `flops`.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `128x256x512`, `128,256,512`, `128 256 512` or `m=128 n=256 k=512`, each with an optional batch."""
        return cls(*parse_sizes(text))

    def retyped(self, axis: str, text: str) -> "Shape":
        if is_one_size(text):
            return replace(self, **{axis: parse_size(AXIS_LABELS[axis], text.strip())})
        return Shape.parse(text)

    def __str__(self) -> str:
        return f"{self.m}x{self.n}x{self.k}" + (f"x{self.batch}" if self.batch > 1 else "")

    def transposed(self) -> "Shape":
        return Shape(self.n, self.m, self.k, self.batch)

    @property
    def flops(self) -> int:
        return 2 * self.m * self.n * self.k * self.batch


class Sizes(NamedTuple):
    """Float64 holds each size exactly, and their products do not overflow."""

    m: np.ndarray
    n: np.ndarray
    k: np.ndarray
    batch: np.ndarray

    @classmethod
    def of(cls, shape: Shape) -> Self:
        return cls.stack([shape])

    @classmethod
    def stack(cls, shapes: Iterable[Shape]) -> Self:
        return cls(*np.array([(each.m, each.n, each.k, each.batch) for each in shapes], float).reshape(-1, 4).T.copy())

    def shape(self, index: int) -> Shape:
        return Shape(*(int(sizes[index]) for sizes in self))

    @classmethod
    def broadcast(cls, m: ArrayLike, n: ArrayLike, k: ArrayLike, batch: ArrayLike) -> Self:
        try:
            arrays = [np.asarray(sizes, float) for sizes in (m, n, k, batch)]
            np.broadcast_shapes(*(sizes.shape for sizes in arrays))
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"the sizes must be numbers in arrays that broadcast together: {error}") from None
        for axis, sizes in zip(AXIS_LABELS, arrays, strict=True):
            valid = (sizes >= 1) & (sizes <= MAX_SIZE) & (sizes == np.floor(sizes))
            if not valid.all():
                raise _bad_size(axis, f"{sizes[~valid][0]:g}")
        return cls(*np.broadcast_arrays(*arrays))

    def take(self, index: Any) -> "Sizes":
        return Sizes(self.m[index], self.n[index], self.k[index], self.batch[index])

    def flat(self) -> "Sizes":
        return Sizes(*(sizes.ravel() for sizes in self))
