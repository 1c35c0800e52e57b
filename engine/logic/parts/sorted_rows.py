"""A table's rows in the order in which the library searches it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...domain.shape import Sizes


@dataclass(frozen=True, slots=True)
class Table:
    """Sorted by key, and equal keys by falling score."""

    keys: np.ndarray
    """Columns × rows: M, N, batch and K, or a Range table's eight bounds."""
    solutions: np.ndarray
    """The solution count stands for a row that names no solution."""
    scores: np.ndarray
    file_rows: np.ndarray

    @classmethod
    def of(cls, numbers: np.ndarray, columns: Sequence[int], solution_count: int) -> Self:
        """Takes over what `Rows.numbers` gives."""
        keys, order = (
            [*(numbers[column] for column in columns), -numbers[-1]],
            np.arange(numbers.shape[1], dtype=np.int32),
        )
        if not _is_sorted(keys):  # A compiled table is, and looking takes a tenth of the time of sorting.
            order = np.lexsort(keys[::-1]).astype(np.int32)
            for column in numbers:
                column[:] = column[order]
        named = (numbers[-2] >= 0) & (numbers[-2] < solution_count)
        return cls(numbers[:-2], np.where(named, numbers[-2], solution_count).astype(np.int32), numbers[-1], order)

    def __len__(self) -> int:
        return len(self.solutions)

    def sizes(self) -> Sizes:
        m, n, batch, k = np.maximum(self.keys[:4], 1)
        return Sizes(m, n, k, batch)


def _is_sorted(keys: list[np.ndarray]) -> bool:
    in_order = keys[-1][:-1] <= keys[-1][1:]
    for key in reversed(keys[:-1]):
        in_order = (key[:-1] < key[1:]) | ((key[:-1] == key[1:]) & in_order)
    return bool(in_order.all())


def run_starts(*columns: np.ndarray) -> np.ndarray:
    """The first row of each run that agrees in all the sorted columns, then the row count."""
    changes = np.zeros(len(columns[0]) + 1, bool)
    changes[[0, -1]] = True
    for column in columns:
        changes[1:-1] |= column[1:] != column[:-1]
    return np.flatnonzero(changes)


def key_ranks(ours: np.ndarray, theirs: np.ndarray) -> list[np.ndarray]:
    """For two tables' keys, columns × rows, a number for each that is equal for equal keys and rises with them."""
    keys = np.hstack([ours, theirs])
    order = np.lexsort(keys[::-1])
    starts, ranks = run_starts(*keys[:, order]), np.empty(len(order), np.intp)
    ranks[order] = np.arange(len(starts) - 1).repeat(np.diff(starts))
    return np.split(ranks, [ours.shape[1]])


def lower_bound(values: np.ndarray, low: np.ndarray, high: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each query, the first index in [low, high) whose value is at least `wanted`, or else the last index."""
    last = high - 1
    found = low - 1
    for power in reversed(range(int((last - low).max(initial=0)).bit_length())):
        probe = np.minimum(found + (1 << power), last)
        found += (probe - found) * (values.take(probe) < wanted)
    return np.minimum(found + 1, last)
