"""How well a library, a logic file or a heuristic tree serves each GEMM of a workload."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from ..domain.assessment import NO_TABLE
from ..domain.selector import Selector
from ..library.selector import LibrarySelector
from ..plumbing.columns import Columns
from .document import Workload
from .notes import headline_of, notes_on
from .scores import Scores
from .tables import family_columns, gemm_columns
from .verdict.curves import families_of
from .verdict.findings import findings_of, method_of, verdict_of


class Deployment(LibrarySelector):
    """A library on one GPU. Its GEMM type may be partial, since it only completes what a workload leaves unsaid."""


class Coverage(Scores):
    def __init__(self, workload: Workload, selector: Selector | None) -> None:
        super().__init__(workload, selector)
        self.findings = list(findings_of(self))
        self.columns = gemm_columns(self, self.findings)
        self.verdict, self.method = verdict_of(self), method_of(self)

    def worst(self, count: int, among: Collection[int] | None = None) -> list[int]:
        """The GEMMs with the most recoverable time, and after them those with the most time above their roofline."""
        rows = np.argsort(self.ranks[: len(self.order)])
        rows = rows if among is None else rows[np.isin(rows, list(among))]
        return rows[(self.is_asked & (self.assessment.sources != NO_TABLE))[rows]][:count].tolist()

    @cached_property
    def family_rows(self) -> list[list[int]]:
        return families_of(self)

    def leader_of(self, family: list[int]) -> int:
        return family[int(self.ranks[family].argmin())]

    def families(self) -> tuple[Columns, list[int]]:
        """A row for each family, and each one's worst GEMM."""
        leaders = list(map(self.leader_of, self.family_rows))
        return family_columns(self, self.family_rows, leaders), leaders

    def notes(self, *, with_reading: bool = True) -> list[str]:
        """The headline comes first, and what the source's reader had to say last."""
        return [headline_of(self), *notes_on(self), *(self.workload.reading.notes if with_reading else ())]
