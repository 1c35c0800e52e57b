"""The Euclidean method: the usable row nearest in (M, N, K)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...domain.shape import Sizes
from ...plumbing.words import counted, listed
from .method import Case, Setting
from .nearest_search import NearestSearch
from .row_method import RowMethod


class Euclidean(RowMethod):
    walks = True

    @cached_property
    def _search(self) -> NearestSearch:
        return NearestSearch(self.table)

    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        return self._search(sizes, setting.conditions)

    def _steps(self, case: Case) -> Iterator[str]:
        yield "The usable row nearest in (M, N, K) wins, by straight-line distance. The batch is ignored."
        if case.entry < 0:
            return
        table, row = self.table, case.entry
        yield f"{self._winner(case)} {self._offsets(row, case.sizes)}"
        squares = np.square(table.keys[[0, 1, 3]] - np.array(case.sizes[:3])).sum(axis=0)
        tied = np.flatnonzero(squares == squares[row])
        tied = tied[case.setting.conditions.hold(case.sizes, table.solutions[tied]) & (tied != row)]
        if squares[row]:
            yield f"Its distance is {np.sqrt(squares[row]):,.1f}."
        if len(tied):
            rivals = listed(f"{self.entry_name(each, case)} with {table.scores[each]:g}" for each in tied[:3].tolist())
            yield (
                f"{counted(len(tied), 'other usable row is', 'other usable rows are')} as near. Of those that the scan "
                f"reaches, the first with the highest score wins: its {table.scores[row]:g} against {rivals}."
            )
