"""Turns the time model's arrays into one estimate that can be shown."""

import numpy as np

from ...domain.timing import Expected
from ...estimates.model import PART_NAMES, Estimate, TimeModel
from ...plumbing.errors import InputError


def expected_of(model: TimeModel, estimate: Estimate, *, is_lite: bool, is_gpu_assumed: bool) -> Expected:
    """Of an estimate for one kernel on one shape."""
    if not np.isfinite(seconds := float(estimate.seconds[0])):
        raise InputError("there is no estimate, because the solution gives no macro tile and DepthU")
    limit, gpu = int(estimate.limits[0]), model.gpu.name or str(model.gpu)
    return Expected(
        seconds,
        float(estimate.floor_seconds[0]) / seconds,
        PART_NAMES[limit],
        float(estimate.shares[limit, 0]),
        f"{gpu} (assumed)" if is_gpu_assumed else gpu,
        *model.errors(is_lite=is_lite),
        tuple(model.extrapolations(is_lite=is_lite)),
    )
