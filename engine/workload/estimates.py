"""The time model's view of a workload: how long each GEMM's kernel takes, and whether another would be faster."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ..domain.devices import Gpu
from ..domain.gemm_type import GemmType, element_bytes
from ..domain.selector import Selector
from ..domain.shape import Sizes
from ..estimates.calibration import Calibration, calibrated
from ..estimates.model import PART_NAMES, Errors, Estimate, TimeModel
from ..estimates.traits import Traits
from ..logic.advising.advice import Adviser, exceeds_error
from ..logic.tensile_selector import TensileSelector
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint

MOST_SEARCHED = 2000
"""Rivals are sought for this many of the costliest GEMMs."""
_MOST_PEERS = 128
_USUAL_SIDES = (16, 32, 64, 128, 192, 256)
_LDS_BYTES, _DEEPEST = 1 << 16, 256


class EstimateCase(NamedTuple):
    """What the model is asked about a row."""

    gemm_type: GemmType
    gpu: Gpu
    asks_library: bool
    """Whether the rivals are the selector's kernels."""
    is_pick: bool
    """Whether the row's kernel is the selector's pick. Otherwise it is the one that the source names."""


@dataclass(slots=True)
class Group:
    """The rows of one case."""

    case: EstimateCase
    rows: np.ndarray
    model: TimeModel
    adviser: Adviser | None
    is_lite: bool
    calibration: Calibration | None = None

    @property
    def errors(self) -> Errors:
        return self.calibration.errors if self.calibration else self.model.errors(is_lite=self.is_lite)

    @property
    def gain_errors(self) -> Errors:
        """The user timed no rival, so their times can widen a rival's error but not narrow it."""
        return max(self.errors, self.model.errors(is_lite=self.is_lite), key=lambda errors: errors.tail)

    def estimate(self, traits: Traits, sizes: Sizes) -> Estimate:
        estimate = self.model.estimate(traits, sizes)
        return self.calibration.applied(estimate) if self.calibration else estimate


class Estimates:
    """Each array has an element for each row, and NaN where the model has nothing to say."""

    def __init__(
        self,
        cases: Sequence[EstimateCase | None],
        named: Sequence[Traits | None],
        sizes: Sizes,
        measured: np.ndarray,
        calls: np.ndarray,
        selector: Selector | None,
    ) -> None:
        count, self.named, self._sizes, self._measured = len(cases), named, sizes, measured
        self.seconds, self.floors, self.median_errors, self.best_seconds = np.full((4, count), np.nan)
        self.parts = np.full((len(PART_NAMES), count), np.nan)
        self.speedups = np.full(count, np.nan)
        """Only a gain that exceeds the model's error is here."""
        self.rivals = np.full(count, "", object)
        self.group_of: list[Group | None] = [None] * count
        self.groups: list[Group] = []
        self.refusals: dict[str, None] = {}
        self.calibrations: dict[Gpu, Calibration] = {}
        rows_of: dict[EstimateCase, list[int]] = {}
        for row, case in enumerate(cases):
            if case:
                rows_of.setdefault(case, []).append(row)
        for case, rows in rows_of.items():
            checkpoint()
            try:
                self._add(case, np.array(rows), selector)
            except InputError as error:
                self.refusals[error.message] = None
        self._calibrate()
        costs = np.where(np.isnan(self.seconds), np.nan, calls * np.where(np.isnan(measured), self.seconds, measured))
        is_searched = np.zeros(count, bool)
        is_searched[np.argsort(-costs, kind="stable")[:MOST_SEARCHED]] = True
        for group in self.groups:
            if len(rows := group.rows[(is_searched & ~np.isnan(costs))[group.rows]]):
                self._seek_rivals(group, rows)

    def _add(self, case: EstimateCase, rows: np.ndarray, selector: Selector | None) -> None:
        model, adviser, sizes = TimeModel(case.gpu, case.gemm_type), None, self._sizes.take(rows)
        if case.asks_library and isinstance(selector, TensileSelector) and (own := selector.for_type(case.gemm_type)):
            with suppress(InputError):  # Its tables are empty, and the row's pick says so.
                adviser = Adviser(own)
        if not case.is_pick:
            traits = _stacked(self.named[row] for row in rows.tolist())
            estimate, is_lite = model.estimate(traits, sizes), bool(traits.is_lite.mean() >= 0.5)
        elif adviser:
            estimate, is_lite = adviser.estimate(adviser.selector.kernels_for(sizes), sizes), adviser.is_lite
        else:
            return
        self.groups.append(group := Group(case, rows, model, adviser, is_lite))
        self._put(group, estimate)
        for row in rows[~np.isnan(estimate.seconds)].tolist():
            self.group_of[row] = group

    def _put(self, group: Group, estimate: Estimate) -> None:
        rows = group.rows
        self.seconds[rows], self.floors[rows] = estimate.seconds, estimate.floor_seconds
        self.parts[:, rows] = estimate.shares
        self.median_errors[rows] = np.where(np.isnan(estimate.seconds), np.nan, group.errors.median)

    def _calibrate(self) -> None:
        for gpu in dict.fromkeys(group.case.gpu for group in self.groups):
            groups = [group for group in self.groups if group.case.gpu == gpu]
            rows = np.concatenate([group.rows for group in groups])
            if calibration := calibrated(self.parts[:, rows], self.seconds[rows], self._measured[rows]):
                if calibration.errors.median >= calibration.errors_before.median:
                    unscaled = np.zeros_like(calibration.log_scales)
                    calibration = calibration._replace(log_scales=unscaled, errors=calibration.errors_before)
                self.calibrations[gpu] = calibration
                for group in groups:
                    group.calibration, own = calibration, group.rows
                    if group.adviser:
                        group.adviser.calibration = calibration
                    self._put(
                        group, calibration.applied(Estimate(self.seconds[own], self.floors[own], self.parts[:, own]))
                    )

    def _seek_rivals(self, group: Group, rows: np.ndarray) -> None:
        sizes = self._sizes.take(rows)
        if group.adviser:
            advice = group.adviser.advise(sizes)
            best, least, label = advice.best, advice.best_seconds, group.adviser.selector.label
        else:
            rivals = self.stand_ins(group)
            seconds = group.estimate(rivals, Sizes(*(each[:, None] for each in sizes))).seconds
            best, least = seconds.argmin(axis=1), seconds.min(axis=1)

            def label(kernel: int) -> str:
                tile = "×".join(f"{size:.0f}" for size in rivals.take(kernel)[:3])
                split = 0 if rivals.is_stream_k[kernel] else int(rivals.split[kernel])
                return f"{tile}, " + {0: "best split", 1: "unsplit"}.get(split, f"split {split}")

        # A rival must beat both the kernel's estimate and its measured time, so that a miss is not taken for a gain.
        speedups = np.fmin(self.seconds[rows], self._measured[rows]) / least
        is_named = exceeds_error(speedups, group.gain_errors)
        self.best_seconds[rows], self.speedups[rows[is_named]] = least, speedups[is_named]
        self.rivals[rows[is_named]] = list(map(cache(label), best[is_named].tolist()))

    def stand_ins(self, group: Group) -> Traits:
        """With no library, the rivals are usual tilings and the kernels that ran other GEMMs of the same type."""
        kind, gpu = group.case.gemm_type, group.case.gpu
        peers = dict.fromkeys(
            traits
            for other in self.groups
            if (other.case.gpu, other.case.gemm_type.plain) == (gpu, kind.plain)
            for row in other.rows[:_MOST_PEERS].tolist()
            if (traits := self.named[row])
        )
        pattern = self.named[group.rows[0]]
        assert pattern
        pattern = pattern._replace(is_stream_k=False, instruction_m=16, threads=256, is_source=False)
        usual = [
            pattern._replace(tile_m=tile_m, tile_n=tile_n, depth=_depth(tile_m, tile_n, kind), split=split)
            for split in (1, 0)
            for tile_m in _USUAL_SIDES
            for tile_n in _USUAL_SIDES
        ]
        return _stacked([*list(peers)[:_MOST_PEERS], *usual])


def _depth(tile_m: int, tile_n: int, kind: GemmType) -> int:
    """The deepest power of two at which both tiles fit in the LDS."""
    step_bytes = tile_m * element_bytes(kind.a_type) + tile_n * element_bytes(kind.b_type)
    return min(_DEEPEST, 1 << int(np.log2(_LDS_BYTES / step_bytes)))


def _stacked(traits: Iterable[Traits | None]) -> Traits:
    return Traits(*np.array(list(traits), float).T)
