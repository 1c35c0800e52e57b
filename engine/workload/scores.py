"""Puts each GEMM of a workload to a selector, and weighs it by its time."""

import numpy as np

from ..domain.assessment import Assessment
from ..domain.selector import Selector
from ..domain.shape import Shape, Sizes
from ..plumbing.progress import checkpoint
from .document import Workload


class Scores:
    """Each array has one element for each entry of the workload."""

    def __init__(self, workload: Workload, selector: Selector | None) -> None:
        self.workload, self.selector, entries = workload, selector, workload.entries
        self.gpu = selector.gpu if selector else None
        self.is_row_major = bool(selector and selector.order == "row")
        self.is_flipped = self.is_row_major and workload.is_column_major
        m, n, k, batch = workload.sizes
        self.sizes = Sizes(n, m, k, batch) if self.is_flipped else workload.sizes
        self.assessment, self.type_names = Assessment.blank(len(entries)), np.empty(len(entries), object)
        for said, rows in workload.kinds.items():
            checkpoint()
            gemm_type = said.completed(selector and selector.gemm_type)
            sizes, self.type_names[rows] = self.sizes.take(rows), str(gemm_type)
            self.assessment.put(
                rows, selector.assess(gemm_type, sizes) if selector else Assessment.of_roofline(gemm_type, sizes, None)
            )
        measured = np.array([entry.seconds or np.nan for entry in entries])
        self.is_measured, self.calls = ~np.isnan(measured), np.array([entry.calls for entry in entries], float)
        self.seconds = np.where(self.is_measured, measured, self.assessment.seconds)
        self.is_timed = ~np.isnan(self.seconds)
        weights = self._weights()
        shapeless = np.array([kernel.total_seconds for kernel in workload.reading.shapeless])
        total = weights.sum() + shapeless.sum() or 1
        self.share, self.shapeless_share = weights / total, shapeless / total
        self.order = np.argsort(-self.share, kind="stable")

    def _weights(self) -> np.ndarray:
        """A row with no time is weighed by its arithmetic, at the mean rate of any rows that have one."""
        work, times = self.calls * np.prod(self.sizes, axis=0), self.calls * self.seconds
        timed_work = work[self.is_timed].sum()
        return np.where(self.is_timed, times, work * (times[self.is_timed].sum() / timed_work if timed_work else 1))

    def shape(self, row: int) -> Shape:
        """The row's shape, in the selector's storage order."""
        return self.sizes.shape(row)
