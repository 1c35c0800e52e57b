"""How well a library, a logic file or a heuristic tree serves each GEMM of a workload."""

from collections.abc import Collection

import numpy as np

from ..domain.assessment import NO_TABLE
from ..domain.selector import Selector
from ..library.selector import LibrarySelector
from ..plumbing.columns import Columns
from .document import Workload
from .notes import headline_of, notes_on
from .scores import Scores
from .tables import family_columns, gemm_columns


class Deployment(LibrarySelector):
    """A library on one GPU. Its GEMM type may be partial, since it only completes what a workload leaves unsaid."""


class Coverage(Scores):
    def __init__(self, workload: Workload, selector: Selector | None) -> None:
        super().__init__(workload, selector)
        self.columns = gemm_columns(self)

    def worst(self, count: int, among: Collection[int] | None = None) -> list[int]:
        """The GEMMs that take the most time among those with no row of their own."""
        rows = self.order if among is None else self.order[np.isin(self.order, list(among))]
        found = self.assessment
        return rows[(self.is_asked & (found.distance != 0) & (found.sources != NO_TABLE))[rows]][:count].tolist()

    def families(self) -> tuple[Columns, list[int]]:
        return family_columns(self)

    def notes(self, *, with_reading: bool = True) -> list[str]:
        """The headline comes first, and what the source's reader had to say last."""
        return [headline_of(self), *notes_on(self), *(self.workload.reading.notes if with_reading else ())]
