"""The methods that try one row only: Equality and Range."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ...domain.release import GENERATIONS
from ...domain.shape import MAX_SIZE, Shape, Sizes
from ..parts.rules import KEY_LABELS
from ..parts.sorted_rows import lower_bound, run_starts
from .method import Case, Setting, interval
from .row_method import RowMethod

_MAX_PAIRS = 1 << 18


class _OneRow(RowMethod):
    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        rows = self._match((sizes.m, sizes.n, sizes.batch, sizes.k))
        matched = np.flatnonzero(rows >= 0)
        rows[matched[~setting.conditions.hold(sizes.take(matched), self.table.solutions[rows[matched]])]] = -1
        return rows

    @abstractmethod
    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray: ...


class Equality(_OneRow):
    priority, folder, key_columns = 1, "equality", (0, 1, 2, 3)

    @cached_property
    def _runs(self) -> list[np.ndarray]:
        return [run_starts(*self.table.keys[:count]) for count in (1, 2, 3)]

    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray:
        rows, ends = np.zeros(len(key[0]), np.intp), np.array([len(self.table)])
        for column, wanted, runs in zip(self.table.keys, key, [*self._runs, None], strict=True):
            rows = lower_bound(column, rows, ends, wanted)
            if runs is not None:
                ends = runs[runs.searchsorted(rows, "right")]
        return np.where((self.table.keys[:, rows] == key).all(axis=0), rows, -1)

    def _steps(self, case: Case) -> Iterator[str]:
        yield "An Equality table answers only the exact sizes that it lists."
        if case.entry >= 0:
            yield f"{self._winner(case)} {self._offsets(case.entry, case.sizes)}"

    def _why_no_row(self, case: Case) -> Iterator[str]:
        nearest = int(self._nearest_by_ratio(case.sizes)[0])
        if self.table.keys[:, nearest].tolist() == self.key_for(case.shape):
            yield f"This size is in {self.entry_name(nearest, case)}, which names no solution."
        else:
            yield "No row has this size."
            yield f"The nearest by ratio is {self.entry_name(nearest, case)}. {self._offsets(nearest, case.sizes)}"


class Range(_OneRow):
    priority, folder, key_columns, has_ranges = 2, "range", tuple(range(8)), True
    generation = "7.2"
    key_labels = tuple(label + end for label in KEY_LABELS for end in ("min", "max"))

    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray:
        lows, highs = self.table.keys[::2], self.table.keys[1::2]
        highs = np.where(highs == -1, np.inf, highs)
        found = []
        for part in np.array_split(np.array(key), 1 + len(key[0]) * len(self.table) // _MAX_PAIRS, axis=1):
            inside: Any = ((lows[:, None] <= part[..., None]) & (part[..., None] <= highs[:, None])).all(axis=0)
            found.append(np.where(inside.any(axis=1), inside.argmax(axis=1), -1))
        return np.concatenate(found)

    def _steps(self, case: Case) -> Iterator[str]:
        yield "The first row, in sorted order, whose ranges hold the shape is the only one tried."
        if case.entry >= 0:
            yield self._winner(case)

    def _key_words(self, key: np.ndarray) -> str:
        return ", ".join(map(interval, KEY_LABELS, key[::2], key[1::2]))

    def tuned_sizes(self) -> None:
        return None

    def typical_shape(self) -> Shape | None:
        return self.shape_of(self.table.keys[:, 0].clip(1, MAX_SIZE).astype(int).tolist()) if len(self.table) else None

    def key_for(self, shape: Shape, generation: str = GENERATIONS[0]) -> list[int]:
        return np.repeat(super().key_for(shape), 2).tolist()

    def shape_of(self, key: list[int]) -> Shape:
        """The smallest size in the ranges."""
        return super().shape_of([max(low, 1) for low in key[::2]])
