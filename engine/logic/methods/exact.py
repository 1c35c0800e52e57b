"""Searches that try one row only: Equality and Range."""

from typing import Any

import numpy as np

from ...domain.shape import Sizes
from ..parts.predicates import Conditions
from ..parts.sorted_rows import Table, lower_bound, run_starts

_MAX_PAIRS = 1 << 18


class _OneRowSearch:
    def __init__(self, table: Table) -> None:
        self._table = table

    def __call__(self, sizes: Sizes, conditions: Conditions) -> np.ndarray:
        rows = self._match((sizes.m, sizes.n, sizes.batch, sizes.k))
        matched = np.flatnonzero(rows >= 0)
        rows[matched[~conditions.hold(sizes.take(matched), self._table.solutions[rows[matched]])]] = -1
        return rows

    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray:
        raise NotImplementedError


class EqualitySearch(_OneRowSearch):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._runs = [run_starts(*table.keys[:count]) for count in (1, 2, 3)]

    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray:
        rows, ends = np.zeros(len(key[0]), np.intp), np.array([len(self._table)])
        for column, wanted, runs in zip(self._table.keys, key, [*self._runs, None], strict=True):
            rows = lower_bound(column, rows, ends, wanted)
            if runs is not None:
                ends = runs[runs.searchsorted(rows, "right")]
        return np.where((self._table.keys[:, rows] == key).all(axis=0), rows, -1)


class RangeSearch(_OneRowSearch):
    def _match(self, key: tuple[np.ndarray, ...]) -> np.ndarray:
        lows, highs = self._table.keys[::2], self._table.keys[1::2]
        highs = np.where(highs == -1, np.inf, highs)
        found = []
        for part in np.array_split(np.array(key), 1 + len(key[0]) * len(self._table) // _MAX_PAIRS, axis=1):
            inside: Any = ((lows[:, None] <= part[..., None]) & (part[..., None] <= highs[:, None])).all(axis=0)
            found.append(np.where(inside.any(axis=1), inside.argmax(axis=1), -1))
        return np.concatenate(found)
