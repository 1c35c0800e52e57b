"""A tensor as a list of entries."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ...plumbing.errors import InputError

MAX_DIMENSION = 2**32


@dataclass(frozen=True, eq=False)
class Tensor:
    shape: tuple[int, ...]
    coordinates: np.ndarray
    """The coordinates are rank × entries."""
    values: np.ndarray
    name: str = "tensor"
    path: Path | None = None

    @classmethod
    def of(cls, shape: Sequence[int], coordinates: ArrayLike, values: ArrayLike) -> Self:
        shape, coordinates, values = checked_shape(shape), np.asarray(coordinates), np.asarray(values)
        if not coordinates.size and not values.size:
            coordinates = np.empty((0, len(shape)), np.int64)
        if coordinates.dtype.kind not in "iu" or values.dtype.kind not in "biufc":
            raise InputError("coordinates must be whole numbers, and values must be numbers")
        if values.ndim != 1 or coordinates.shape != (len(values), len(shape)):
            raise InputError(
                f"{values.size} values of a rank {len(shape)} tensor need coordinates "
                f"of shape {values.size, len(shape)}, not {coordinates.shape}"
            )
        if values.dtype.char in "gG":  # MLIR has no long double.
            values = values.astype(complex if values.dtype.kind == "c" else float)
        columns = coordinates.T.astype(np.int64, copy=False)
        if (entry := first_outside(shape, columns)) is not None:
            raise InputError(f"entry {entry} is at {tuple(coordinates[entry].tolist())}, outside the shape {shape}")
        return cls(shape, columns, values)

    @classmethod
    def from_dense(cls, array: np.ndarray) -> Self:
        checked_shape(array.shape)
        if array.dtype.kind not in "biufc":
            raise InputError(f"the array holds {array.dtype}, not numbers")
        return cls.of(array.shape, np.argwhere(array), array[array != 0])

    def __len__(self) -> int:
        return len(self.values)

    @property
    def shape_text(self) -> str:
        return "×".join(map(str, self.shape))

    def toggled(self, cell: Sequence[int]) -> "Tensor":
        others = (self.coordinates != np.array(cell)[:, None]).any(axis=0)
        if not others.all():
            return replace(self, coordinates=self.coordinates[:, others], values=self.values[others])
        largest = np.abs(self.values).max(initial=0) if self.values.dtype.kind == "f" else 0
        values = np.append(self.values, np.ones(1, self.values.dtype) + largest)
        return replace(self, coordinates=np.column_stack([self.coordinates, cell]), values=values)


def checked_shape(shape: Sequence[int]) -> tuple[int, ...]:
    if not len(shape) or not all(hasattr(size, "__index__") and 1 <= size <= MAX_DIMENSION for size in shape):
        raise InputError(f"a shape needs at least one size, each from 1 to {MAX_DIMENSION:,}, not {tuple(shape)}")
    return tuple(map(operator.index, shape))


def first_outside(shape: Sequence[int], coordinates: np.ndarray) -> int | None:
    unsigned = coordinates.view(np.uint64)  # Negative coordinates become huge, so one comparison finds both ends.
    rows = zip(unsigned, shape, strict=True)
    return min((int((row >= size).argmax()) for row, size in rows if row.max(initial=0) >= size), default=None)
