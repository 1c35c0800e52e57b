"""What the methods share whose entries are rows of tuned sizes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...domain.shape import MAX_SIZE, Shape, Sizes
from ...plumbing.words import listed
from ..parts.predicates import Conditions
from ..parts.rules import KEY_AXES, KEY_LABELS
from .method import Case, Method
from .nearest_search import NearestSearch


class RowMethod(Method, ABC):
    decides = has_rows = True

    @abstractmethod
    def _steps(self, case: Case) -> Iterator[str]:
        """How the search goes, up to and including its winner if it has one."""

    def file_row(self, entry: int) -> int:
        return int(self.table.file_rows[entry])

    def entry_name(self, entry: int, case: Case) -> str:
        return f"{case.row_name(self.file_row(entry))} ({self._key_words(self.table.keys[:, entry])})"

    def _key_words(self, key: np.ndarray) -> str:
        m, n, batch, k = key
        return "x".join(f"{size:.0f}" for size in ((m, n, k) if batch == 1 else (m, n, k, batch)))

    def explain(self, case: Case) -> Iterator[str]:
        yield from self._steps(case)
        if case.entry < 0:
            yield from self.explain_miss(case)
            yield "The library goes on to its next table for this problem type."

    def explain_miss(self, case: Case) -> Iterator[str]:
        if self.pick(case.sizes, case.setting._replace(conditions=Conditions([], len(self.solutions))))[0] >= 0:
            yield "No row that was tried has a solution that can run this shape."
        else:
            yield from self._why_no_row(case)

    def _why_no_row(self, case: Case) -> Iterator[str]:
        yield "No row with a solution holds this shape."

    def _winner(self, case: Case) -> str:
        return f"The winner is {self.entry_name(case.entry, case)}, {case.whereabouts(case.entry)}."

    def _offsets(self, entry: int, query: Sizes, query_name: str = "this") -> str:
        offsets = []
        for label, axis, tuned in zip(KEY_LABELS, KEY_AXES, self.table.keys[:, entry], strict=True):
            if (size := getattr(query, axis)[0]) != tuned:
                offsets.append(f"{label} is {abs(tuned - size):.0f} {'larger' if tuned > size else 'smaller'}")
        return f"Its {listed(offsets)}." if offsets else f"It is exactly {query_name} size."

    def tuned_sizes(self) -> Sizes | None:
        return self.table.sizes() if len(self.table) else None

    def typical_shape(self) -> Shape | None:
        """A tuned size in the plane that holds the most of them."""
        if (tuned := self.tuned_sizes()) is None:
            return None
        sample = np.clip(tuned.take(slice(None, None, 1 + len(self.table) // 20_000)), 1, MAX_SIZE)
        _, planes, counts = np.unique(sample[2] + 1j * sample[3], return_inverse=True, return_counts=True)
        crowded = sample[:, counts[planes] == counts.max()]
        return Shape(*crowded[:, np.square(np.log2(crowded[:3] / 2048)).sum(axis=0).argmin()].astype(int))

    def _nearest_by_ratio(self, sizes: Sizes) -> np.ndarray:
        """The nearest rows, whatever their solutions need."""
        table = self.table
        logarithms = replace(table, keys=np.log2(np.maximum(table.keys, 1)), solutions=np.zeros(len(table), np.int32))
        return NearestSearch(logarithms)(Sizes(*np.log2(sizes)), Conditions([], 1))

    def doublings(self, sizes: Sizes, entries: np.ndarray) -> np.ndarray:
        if self.tuned_sizes() is None:
            return super().doublings(sizes, entries)
        if len(unanswered := np.flatnonzero(entries < 0)):
            entries = entries.copy()
            entries[unanswered] = self._nearest_by_ratio(sizes.take(unanswered))
        m, n, batch, k = np.maximum(self.table.keys[:, entries], 1)
        return np.abs(np.log2(np.array(self._as_compared(sizes, batch)) / [m, n, k, batch])).sum(axis=0)

    def _as_compared(self, sizes: Sizes, row_batch: np.ndarray) -> Sizes:
        """The sizes as the search compares them with rows of this batch."""
        return sizes
