"""What estimated times add to a Tensile selector: a verdict for one shape, and a map of losses."""

from functools import cached_property

import numpy as np

from ...domain.selector import Gradient, Verdict
from ...domain.shape import Shape, Sizes
from ...estimates.model import setup_for
from ...plumbing.errors import InputError
from ..tensile_selector import TensileSelector
from .advice import Adviser
from .verdict import verdict_of

LOSS = "Estimated loss"
_ESTIMATES_IN_A_MAP = 400_000
_FEWEST_SHAPES = 64


class AdvisedSelector(TensileSelector):
    @cached_property
    def adviser(self) -> Adviser:
        """Raises `InputError`, saying why, if there can be no estimate. It reads all the tables, once."""
        return Adviser(self)

    def verdict(self, shape: Shape) -> Verdict:
        try:
            return verdict_of(self.adviser, shape)
        except InputError as error:
            return Verdict.lacking(str(error))

    def _loss_colourings(self) -> list[str]:
        """This reads no table."""
        try:
            setup_for(self.gpu, self.gemm_type.completed())
        except InputError:
            return []
        return [LOSS]

    def most_shapes(self, colouring: str) -> int | None:
        if colouring != LOSS:
            return None
        try:
            return max(_FEWEST_SHAPES, _ESTIMATES_IN_A_MAP // self.adviser.cost)
        except InputError:
            return None

    def _paint_loss(self, sizes: Sizes) -> tuple[np.ndarray, Gradient]:
        """The ramp starts at the model's error, so that a loss which may not be real has the colour of none."""
        try:
            advice = self.adviser.advise(sizes)
        except InputError:
            return self.kernels_for(sizes), Gradient(np.full(len(sizes.m), np.nan), 0, 100, "%")
        error = round(100 * advice.errors.tail)
        return advice.picks, Gradient(100 * (advice.speedups - 1), error, error + 100, "% slower than the best")
