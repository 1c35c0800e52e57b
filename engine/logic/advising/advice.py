"""Estimates the time of a selector's picks, and looks among its usable kernels for faster ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...domain.shape import Shape, Sizes
from ...estimates.calibration import Calibration
from ...estimates.model import Errors, Estimate, TimeModel
from ...estimates.traits import Traits
from ...plumbing.errors import InputError
from ..parts.traits import traits_of_solutions
from ..tensile_selector import TensileSelector

_MOST_PAIRS = 1 << 19


@dataclass(frozen=True, slots=True)
class Advice:
    """Each array has an element for each shape. With no kernel, its number is -1 and its time NaN."""

    picks: np.ndarray
    estimate: Estimate
    """Of the picks."""
    best: np.ndarray
    """The usable kernel with the least estimated time."""
    best_seconds: np.ndarray
    errors: Errors

    @property
    def speedups(self) -> np.ndarray:
        return self.estimate.seconds / self.best_seconds

    @property
    def is_worth_timing(self) -> np.ndarray:
        return exceeds_error(self.speedups, self.errors)


def exceeds_error(speedups: np.ndarray, errors: Errors) -> np.ndarray:
    """Whether a gain may be named. A smaller one could be the model's own error."""
    return speedups > 1 + errors.tail


class Adviser:
    def __init__(self, selector: TensileSelector, calibration: Calibration | None = None) -> None:
        """Raises `InputError`, saying why, if there can be no estimate. It reads all the selector's tables."""
        self.selector, self.calibration = selector, calibration
        self.model = TimeModel(selector.gpu, selector.gemm_type.completed())
        self._searches = list(selector.searches())
        if not any(len(search.table.solutions) for search in self._searches):
            raise InputError(f"there is no estimate for {selector.gemm_type}: no table has a solution for it")
        self.is_lite = self._searches[0].table.header.dialect == "lite"
        self.errors = calibration.errors if calibration else self.model.errors(is_lite=self.is_lite)

    @cached_property
    def traits(self) -> Traits:
        """Arrays with an element for each of the selector's kernels."""
        tables = (search.table for search in self._searches if len(search.table.solutions))
        return Traits(*np.hstack([traits_of_solutions(table.solutions, table.header.dialect) for table in tables]))

    @cached_property
    def _distinct(self) -> tuple[Traits, np.ndarray]:
        """The traits that the model can tell apart, and each kernel's place among them."""
        distinct, places = np.unique(np.nan_to_num(self.traits, nan=-1), axis=1, return_inverse=True)
        return Traits(*np.where(distinct < 0, np.nan, distinct)), places.ravel()

    @property
    def cost(self) -> int:
        """About how many estimates it takes to advise on one shape. Alike kernels share one, but each is looked at."""
        return len(self._distinct[0].tile_m) + len(self.traits.tile_m) // 32 + 2

    def _estimate(self, traits: Traits, sizes: Sizes) -> Estimate:
        estimate = self.model.estimate(traits, sizes)
        return self.calibration.applied(estimate) if self.calibration else estimate

    def estimate(self, kernels: np.ndarray, sizes: Sizes) -> Estimate:
        """Each kernel on the shape beside it."""
        traits = self.traits.take(kernels)
        return self._estimate(traits._replace(tile_m=np.where(kernels < 0, np.nan, traits.tile_m)), sizes)

    def usable(self, sizes: Sizes) -> np.ndarray:
        """Shapes × kernels."""
        shapes = np.arange(len(sizes.m))[:, None]
        return np.hstack(
            [
                search.conditions.verdicts(sizes).usable(shapes, np.arange(len(search.table.solutions)))
                for search in self._searches
            ]
        )

    def seconds(self, sizes: Sizes) -> np.ndarray:
        """Shapes × kernels, with infinity where a kernel is not usable or cannot be estimated."""
        distinct, places = self._distinct
        seconds = self._estimate(distinct, Sizes(*(each[:, None] for each in sizes))).seconds[:, places]
        return np.where(self.usable(sizes) & ~np.isnan(seconds), seconds, np.inf)

    def advise(self, sizes: Sizes) -> Advice:
        picks, best, least = self.selector.kernels_for(sizes), np.empty(len(sizes.m), np.intp), np.empty(len(sizes.m))
        step = max(1, _MOST_PAIRS // len(self.traits.tile_m))
        for start in range(0, len(picks), step):
            seconds = self.seconds(sizes.take(part := slice(start, start + step)))
            best[part], least[part] = seconds.argmin(axis=1), seconds.min(axis=1)
        has_best = np.isfinite(least)
        best, least = np.where(has_best, best, -1), np.where(has_best, least, np.nan)
        return Advice(picks, self.estimate(picks, sizes), best, least, self.errors)

    def candidates(self, shape: Shape, count: int) -> list[tuple[int, float]]:
        """The usable kernels with the least estimated times, and those times. No two have the same tile and split."""
        seconds, found = self.seconds(Sizes.of(shape))[0], {}
        for kernel in np.argsort(seconds, kind="stable").tolist():
            if len(found) == count or np.isinf(seconds[kernel]):
                break
            found.setdefault(tuple(map(float, self.traits.take(kernel)[:5])), (kernel, float(seconds[kernel])))
        return [(kernel, seconds) for kernel, seconds in found.values()]
