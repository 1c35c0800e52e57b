"""Says of each GEMM why it takes its time and what to do next, and sums the workload up in a line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...domain.assessment import UNKNOWN
from ...domain.shape import Shape, Sizes
from ...estimates.calibration import Calibration
from ...plumbing.words import capitalised, counted, duration, listed, some_of
from ..estimates import MOST_SEARCHED
from ..scores import Scores

_POOR, _NEAR_ROOFLINE, _MUCH, _WIDEST_HEAD = 0.7, 0.6, 0.25, 256
_LAUNCH, _MEMORY = 0, 2
_LIMITS = (
    "So small that the launch dominates",
    "The K loop dominates",
    "Memory traffic dominates",
    "Storing the output dominates",
    "Summing the split of K dominates",
)
"""These are in the order of the time model's parts."""


class Finding(NamedTuple):
    reason: str
    next_step: str


def verdict_of(scores: Scores) -> str:
    """The total time, how much of it looks recoverable, and in how many GEMMs."""
    if not (total := scores.total_seconds):
        return "No GEMM has a time, so the rows are ranked by their arithmetic."
    is_estimated = (scores.is_timed & ~scores.is_measured).any() and scores.has_shares
    start = f"GEMMs take {'an estimated ' if is_estimated else ''}{duration(total)}."
    if count := int((scores.recoverable > 0).sum()):
        saved = np.nansum(scores.recoverable)
        gain = f"About {duration(saved)} ({percent(saved / total)}) looks recoverable, in {counted(count, 'GEMM')}."
    elif np.isnan(scores.recoverable).all():
        gain = "How much is recoverable cannot be estimated."
    else:
        gain = "No other kernel looks faster by more than the estimates' error."
    attention = scores.share[_is_attention(scores.sizes)].sum()
    hint = f" {attention:.0%} looks like unfused attention: fuse that first." if attention >= _MUCH else ""
    return f"{start} {gain}{hint}"


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.01 else f"{share:.0%}"


def _is_attention(sizes: Sizes | Shape) -> Any:
    """A batch of products that make or use a square matrix, across a head's narrow width."""
    m, n, k = sizes.m, sizes.n, sizes.k
    makes = (m == n) & (k <= _WIDEST_HEAD) & (n > _WIDEST_HEAD)
    return (sizes.batch > 1) & (makes | ((n == k) & (m <= _WIDEST_HEAD) & (n > _WIDEST_HEAD)))


def _on_calibration(calibration: Calibration) -> str:
    if calibration.log_scales.any():
        return str(calibration)
    median, tail = calibration.errors
    return (
        f"On {calibration.time_count:,} of your times the median error is {median:.0%}, and nine in ten are within "
        f"{tail:.0%}; recalibrating did no better on those held out."
    )


def method_of(scores: Scores) -> list[str]:
    """What the kernels were compared with, and how far the estimates can be trusted."""
    estimates = scores.estimates
    groups = [group for group in estimates.groups if not np.isnan(estimates.seconds[group.rows]).all()]
    said = [f"{capitalised(refusal)}." for refusal in list(estimates.refusals)[:3]]
    if not groups:
        if (own := scores.own_gpu) and not own.architecture.startswith("gfx"):
            return [f"There is no estimate for {own}: the time model is of AMD's GPUs."]
        return said or ["Estimates need a Tensile library, or a profile that names Tensile kernels and their GPU."]
    if any(group.adviser for group in groups):
        said.append("Each kernel was compared with all the library's usable kernels.")
    if any(not group.adviser for group in groups):
        start = "Where the library does not apply," if scores.gpu else "With no library,"
        said.append(f"{start} each kernel that ran was compared with usual tilings and the source's other kernels.")
    several = len({group.case.gpu for group in groups}) > 1
    said += [(f"{gpu}: " if several else "") + _on_calibration(each) for gpu, each in estimates.calibrations.items()]
    if plain := [group for group in groups if not group.calibration]:
        errors = max(group.errors for group in plain)
        beyond = sorted({each for group in plain for each in group.model.extrapolations(is_lite=group.is_lite)})
        guess = f" That is a guess, since the model was not fitted on {listed(beyond, 'or')}." if beyond else ""
        said.append(f"Estimates have a median error of {errors.median:.0%}.{guess}")
    least = some_of(sorted({f"{1 + group.gain_errors.tail:.2f}×" for group in groups}))
    said.append(f"Only gains above {least} are named, and they are worth timing, not certain.")
    if (~np.isnan(estimates.seconds)).sum() > MOST_SEARCHED:
        said.append(f"Rivals were sought for the {MOST_SEARCHED:,} costliest GEMMs.")
    return said


def findings_of(scores: Scores) -> Iterator[Finding]:
    """One for each entry."""
    limits = scores.estimates.parts.argmax(axis=0).tolist()
    for row, entry in enumerate(scores.workload.entries):
        if entry.is_expert:
            yield Finding("An expert's GEMM, run in a fused kernel", "Tune the server's MoE kernel")
        elif not np.isnan(scores.estimates.best_seconds[row]):
            yield Finding(_reason(scores, row, limits[row]), _next_step(scores, row, limits[row]))
        elif (share := scores.roofline_share[row]) >= _NEAR_ROOFLINE:
            yield Finding("Close to the roofline", "Leave it")
        elif not np.isnan(share):
            yield Finding(f"Takes {1 / share:.1f}× its roofline time", "Time other kernels")
        elif scores.assessment.kernels[row] == UNKNOWN:
            yield Finding("The library's kernel is unknown", "See Table for why")
        else:
            yield Finding("", "")


def _reason(scores: Scores, row: int, limit: int) -> str:
    has_rival, group = bool(scores.estimates.rivals[row]), scores.estimates.group_of[row]
    if not has_rival and scores.roofline_share[row] >= _NEAR_ROOFLINE:
        return "Close to the roofline"
    if not has_rival and limit in (_LAUNCH, _MEMORY):
        return _LIMITS[limit]
    fill, use = scores.assessment.fill[row], scores.assessment.cu_use[row]
    if group and not group.case.is_pick and (ran := scores.ran[row]):
        fill, use = ran.fill(scores.shape(row)), ran.cu_use(scores.shape(row), group.case.gpu)
    if fill < _POOR and not use < fill:
        return f"Its tiles are only {percent(fill)} full"
    return f"Only {percent(use)} of the CUs work" if use < _POOR else _LIMITS[limit]


def _next_step(scores: Scores, row: int, limit: int) -> str:
    estimates = scores.estimates
    if rival := estimates.rivals[row]:
        return f"Time {rival}: est. {estimates.speedups[row]:.1f}× faster"
    if _is_attention(scores.shape(row)):
        return "Looks like attention: use a fused kernel"
    if scores.roofline_share[row] >= _NEAR_ROOFLINE:
        return "Leave it"
    if limit == _LAUNCH:
        return "Batch it, or fuse it with its neighbours"
    if limit == _MEMORY:
        return "Move fewer bytes: fuse it or narrow its types"
    group = estimates.group_of[row]
    return "No usable kernel stands out: tune new ones" if group and group.adviser else "No usual tiling stands out"
