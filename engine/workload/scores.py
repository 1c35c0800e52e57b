"""Puts each GEMM of a workload to a selector, and weighs it by its time."""

from functools import cache

import numpy as np

from ..domain.assessment import AssessedPick, Assessment
from ..domain.devices import Gpu
from ..domain.gemm_type import GemmType
from ..domain.selector import Selector
from ..domain.shape import Shape, Sizes
from ..plumbing.progress import checkpoint
from .document import Workload
from .estimates import EstimateCase, Estimates
from .gpus import are_different, gpu_of
from .ran import LIBRARY_NAMES, RanKernel

_EXPERT = "not asked: experts run in fused kernels"
_TUNABLE_DEFAULT = ("TunableOp Default",)


class Scores:
    """Each array has one element for each entry of the workload, unless it is named for the shapeless kernels."""

    def __init__(self, workload: Workload, selector: Selector | None) -> None:
        self.workload, self.selector, entries = workload, selector, workload.entries
        self.gpu = selector.gpu if selector else None
        """The GPU that the selector is asked about."""
        self.own_gpu = gpu_of(workload)
        self.ran_on = [entry.gpu or workload.reading.gpu for entry in entries]
        self.ran = list(map(RanKernel.of, entries))
        self.is_row_major = bool(selector and selector.order == "row")
        self.is_flipped = self.is_row_major and workload.is_column_major
        m, n, k, batch = workload.sizes
        self.sizes = Sizes(n, m, k, batch) if self.is_flipped else workload.sizes
        self.assessment, self.type_names = Assessment.blank(len(entries)), np.empty(len(entries), object)
        self.is_asked = np.array([not entry.is_expert for entry in entries], bool)
        self.tokens, self.widths = (self.sizes.m, self.sizes.n) if self.is_row_major else (self.sizes.n, self.sizes.m)
        self.is_elsewhere = np.array(
            [
                bool(entry.seconds) and are_different(gpu, self.gpu)
                for entry, gpu in zip(entries, self.ran_on, strict=True)
            ],
            bool,
        )
        """Whether it was timed on another GPU than the selector's, whose rates then say nothing about it."""
        self.gemm_types: list[GemmType] = [GemmType()] * len(entries)
        self._assess()
        self._set_other_libraries_apart()
        self.agreement = self._agreement()
        """1 where the kernel that ran is the pick, 0 where it is not, and NaN where that cannot be told."""
        self.calls = np.array([entry.calls for entry in entries], float)
        self._find_times()
        shapeless = np.array([kernel.total_seconds for kernel in workload.reading.shapeless])
        self.has_shares = bool(self.is_measured.any() or not len(shapeless))
        """Without one measured entry, nothing relates the entries to the shapeless kernels' measured times."""
        weights = self._weights() if self.has_shares else np.zeros(len(entries))
        total = weights.sum() + shapeless.sum() or 1
        self.share, self.shapeless_share = weights / total, shapeless / total
        self.order = np.argsort(-self.share, kind="stable")
        timed = self.is_timed if self.has_shares else self.is_measured
        self.total_seconds = float((self.calls * self.seconds)[timed].sum() + shapeless.sum())
        self._rank()

    def _assess(self) -> None:
        selector, entries = self.selector, self.workload.entries
        groups: dict[tuple[GemmType, Gpu | None, bool], list[int]] = {}
        for row, (entry, gpu) in enumerate(zip(entries, self.ran_on, strict=True)):
            groups.setdefault((entry.kind, self.gpu if selector else gpu, entry.is_expert), []).append(row)
        for (said, gpu, is_expert), own in groups.items():
            checkpoint()
            gemm_type, rows = said.completed(selector and selector.gemm_type), np.array(own)
            sizes, self.type_names[rows] = self.sizes.take(rows), str(gemm_type) or "not said"
            for row in own:
                self.gemm_types[row] = gemm_type
            if selector and not is_expert:
                self.assessment.put(rows, selector.assess(gemm_type, sizes))
            else:
                self.assessment.put(rows, Assessment.of_roofline(gemm_type, sizes, gpu))
                self.assessment.sources[rows] = _EXPERT if is_expert else ""
            elsewhere = rows[self.is_elsewhere[rows]].tolist()
            for other in dict.fromkeys(self.ran_on[row] for row in elsewhere):
                there = np.array([row for row in elsewhere if self.ran_on[row] == other])
                self.assessment.seconds[there] = Assessment.of_roofline(
                    gemm_type, self.sizes.take(there), other
                ).seconds

    def _set_other_libraries_apart(self) -> None:
        """A time that one library's kernel took must not stand beside another library's pick."""
        found = self.assessment
        for row, (entry, pick) in enumerate(zip(self.workload.entries, found.picks, strict=True)):
            is_default = entry.kernel_names == _TUNABLE_DEFAULT  # PyTorch does not say which library that was.
            if (
                pick
                and entry.seconds
                and (is_default or (entry.library in LIBRARY_NAMES and entry.library != pick.library))
            ):
                runner = "PyTorch's default" if is_default else LIBRARY_NAMES[entry.library]
                apart = Assessment.blank(1)
                apart.seconds[0] = found.seconds[row]
                apart.sources[0] = f"not asked: {runner} ran it"
                found.put(np.array([row]), apart)
                self.is_asked[row] = False

    def _agreement(self) -> np.ndarray:
        @cache
        def bears(pick: AssessedPick, name: str) -> bool:
            checkpoint()
            return pick.bears(name)

        found = np.full(len(self.ran), np.nan)
        for row, (ran, pick) in enumerate(zip(self.ran, self.assessment.picks, strict=True)):
            if ran and pick and not are_different(self.ran_on[row], self.gpu):
                index = self.workload.entries[row].global_index
                if ran.name:
                    found[row] = bears(pick, ran.text)
                elif index is not None and pick.global_index is not None and self.workload.entries[row].library:
                    found[row] = index == pick.global_index
        return found

    def _case(self, row: int, *, is_named: bool) -> EstimateCase | None:
        """A measured time is judged only through the kernel that took it, on the GPU where it did."""
        entry, gemm_type = self.workload.entries[row], self.gemm_types[row]
        has_pick = bool(self.assessment.picks[row]) and not self.is_elsewhere[row]
        gpu = self.gpu if has_pick else self.ran_on[row] or self.gpu
        if entry.is_expert or not gpu or not gemm_type.a_type or self.is_row_major:
            return None
        if is_named and (entry.seconds or not has_pick):
            return EstimateCase(gemm_type, gpu, asks_library=has_pick, is_pick=False)
        if has_pick and (not entry.seconds or not self.ran[row] or self.agreement[row] == 1):
            return EstimateCase(gemm_type, gpu, asks_library=True, is_pick=True)
        return None

    def _find_times(self) -> None:
        """No kernel reaches the roofline, so beside better times it is scaled by how far they are from theirs."""
        measured = np.array([each.seconds or np.nan for each in self.workload.entries])
        named = [ran and ran.traits for ran in self.ran]
        cases = [self._case(row, is_named=bool(traits)) for row, traits in enumerate(named)]
        self.estimates = Estimates(cases, named, self.sizes, measured, self.calls, self.selector)
        floors = np.where(np.isnan(self.estimates.floors), self.assessment.seconds, self.estimates.floors)
        self.is_measured = ~np.isnan(measured)
        self.is_modelled = ~self.is_measured & ~np.isnan(self.estimates.seconds)
        known = np.where(self.is_measured, measured, self.estimates.seconds)
        ratios, self.roofline_scale = known / floors, 1.0
        if not np.isnan(known).all():
            self.roofline_scale = np.nan if np.isnan(ratios).all() else float(np.nanmedian(ratios))
        self.seconds = np.where(np.isnan(known), floors * self.roofline_scale, known)
        self.is_timed = ~np.isnan(self.seconds)
        has_gpu = np.array([bool(self.gpu or gpu) for gpu in self.ran_on], bool)
        self.roofline_share = np.where(has_gpu, 1 / ratios, np.nan)

    def _rank(self) -> None:
        """After the recoverable time comes the time above the roofline, which is all of it if that is not known."""
        speedups = np.where(np.isnan(self.estimates.best_seconds), np.nan, np.fmax(self.estimates.speedups, 1))
        self.recoverable = self.calls * self.seconds * (1 - 1 / speedups)
        """Seconds. It is 0 where no rival's gain exceeds the error, and NaN where none was sought."""
        excess = np.append(self.share * (1 - np.nan_to_num(self.roofline_share)), self.shapeless_share)
        saved = np.append(np.nan_to_num(self.recoverable), np.zeros(len(self.shapeless_share)))
        self.ranks = np.empty(len(excess), int)
        """From 1, for the entries and then the shapeless kernels."""
        self.ranks[np.lexsort([-excess, -saved])] = np.arange(1, len(excess) + 1)

    def _weights(self) -> np.ndarray:
        """A row with no time is weighed by its arithmetic, at the mean rate of any rows that have one."""
        work, times = self.calls * np.prod(self.sizes, axis=0), self.calls * self.seconds
        timed_work = work[self.is_timed].sum()
        return np.where(self.is_timed, times, work * (times[self.is_timed].sum() / timed_work if timed_work else 1))

    def shape(self, row: int) -> Shape:
        """The row's shape, in the selector's storage order."""
        return self.sizes.shape(row)
