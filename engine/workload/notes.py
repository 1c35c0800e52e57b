"""What a reader of a workload's table must know about it."""

from collections.abc import Iterator

import numpy as np

from ..domain.assessment import UNKNOWN, rated_device
from ..domain.devices import Gpu
from ..plumbing.words import counted, duration, some_of
from .gpus import are_different
from .ran import LIBRARY_NAMES
from .scores import Scores


def headline_of(scores: Scores) -> str:
    """How many GEMMs there are, on what, and how much of a profile's time they take."""
    workload, selector, reading = scores.workload, scores.selector, scores.workload.reading
    if workload.entries:
        text = f"{counted(len(workload.entries), 'GEMM')} in {counted(int(scores.calls.sum()), 'call')}"
    else:
        calls = counted(sum(kernel.calls for kernel in reading.shapeless), "call")
        text = f"{counted(len(reading.shapeless), 'GEMM kernel')} in {calls}"
    if scores.own_gpu:
        text += f" on {scores.own_gpu}"
    if selector and scores.gpu and scores.gpu != scores.own_gpu:
        text += f", with picks for {scores.gpu}" if scores.own_gpu else f" on {scores.gpu}"
        text += ", assumed" if selector.is_gpu_assumed else ""
    seconds = (scores.seconds * scores.calls)[scores.is_measured].sum()
    seconds += sum(kernel.total_seconds for kernel in reading.shapeless)
    if reading.gpu_seconds and seconds:
        return f"{text}. GEMM kernels take {duration(seconds)}, {seconds / reading.gpu_seconds:.0%} of all GPU time."
    return f"{text}."


def notes_on(scores: Scores) -> Iterator[str]:
    workload, selector = scores.workload, scores.selector
    yield from _on_shapeless(scores)
    yield from _on_picks(scores)
    if len(workload.skipped):
        yield f"{counted(len(workload.skipped), 'line is not a GEMM', 'lines are not GEMMs')}."
    if faults := workload.problems():
        more = f" Checking the file finds {len(faults) - 1:,} more." if len(faults) > 1 else ""
        place = f"Line {faults[0].line}" if faults[0].line else "Warning"
        yield f"{place}: {faults[0].message}.{more}"
    yield from _on_times(scores)
    if selector and scores.gpu and not all(kind.is_complete for kind in workload.kinds):
        yield f"Rows that give no types or transposes are taken as {selector.gemm_type}."
    if scores.is_flipped:
        yield "M and N are swapped, since the log is column-major and trees are row-major."


def _on_shapeless(scores: Scores) -> Iterator[str]:
    times: dict[str, list[float]] = {}
    for kernel in scores.workload.reading.shapeless:
        times.setdefault(kernel.reason, []).append(kernel.total_seconds)
    for reason, own in times.items():
        yield f"{counted(len(own), 'kernel has', 'kernels have')} no shape ({reason}): {duration(sum(own))}."


def _on_picks(scores: Scores) -> Iterator[str]:
    if experts := sum(entry.is_expert for entry in scores.workload.entries):
        count = counted(experts, "GEMM is an expert's", "GEMMs are experts'")
        yield f"{count}. Servers run those in fused kernels, so no library is asked about them."
    if not scores.selector:
        return
    if release := scores.selector.release:
        yield " ".join([str(release), *release.caveats])
    picks = zip(scores.workload.entries, scores.assessment.picks, strict=True)
    if foreign := [entry for entry, pick in picks if pick and entry.kind.call.library not in ("", pick.library)]:
        called = LIBRARY_NAMES[foreign[0].kind.call.library]
        yield f"{counted(len(foreign), 'GEMM is a call', 'GEMMs are calls')} to {called}, but these picks are not its."
    if (is_unknown := scores.assessment.kernels == UNKNOWN).any():
        count, share = counted(int(is_unknown.sum()), "GEMM"), scores.share[is_unknown].sum()
        yield f"The kernel is unknown for {count}, {share:.0%} of the time; Table says why."
    if apart := int((~scores.is_asked).sum()) - experts:
        yield f"{counted(apart, 'GEMM was', 'GEMMs were')} timed on another library's kernel, so no pick is shown."
    if others := sorted({str(gpu) for gpu in scores.ran_on if are_different(gpu, scores.gpu)}):
        yield f"The picks are for {scores.gpu}, but the source's kernels and times are from {some_of(others)}."
    if compared := int((~np.isnan(scores.agreement)).sum()):
        agreed = int(np.nansum(scores.agreement))
        doubt = " A mismatch means another build of the library, or an override." if agreed < compared else ""
        yield f"The kernel that ran is the pick for {agreed:,} of {counted(compared, 'GEMM')}.{doubt}"
    if any(ran and same != 1 for ran, same in zip(scores.ran, scores.agreement, strict=True)):
        yield "A measured time is that of the kernel under Ran. It is the pick's only where Same says yes."


def _on_times(scores: Scores) -> Iterator[str]:
    def rated_gpus(rows: np.ndarray) -> set[Gpu | None]:
        return {scores.gpu if scores.selector else scores.ran_on[row] for row in np.flatnonzero(rows).tolist()}

    if modelled := int(scores.is_modelled.sum()):
        yield f"{counted(modelled, 'time is an estimate', 'times are estimates')} from the time model."
    if (is_estimated := scores.is_timed & ~scores.is_measured & ~scores.is_modelled).any():
        times = counted(int(is_estimated.sum()), "time is an estimate", "times are estimates")
        devices = sorted({device.name for gpu in rated_gpus(is_estimated) if (device := rated_device(gpu))})
        basis = "measured or modelled" if scores.is_modelled.any() else "measured"
        is_scaled = (scores.is_measured | scores.is_modelled).any()
        scale = f", times {scores.roofline_scale:.3g}, as is the median {basis} one" if is_scaled else ""
        yield f"{times}: the roofline at {some_of(devices)}'s rates{scale}."
    if not scores.has_shares:
        if scores.workload.entries:
            yield "Shares are of the measured kernels only."
    elif (is_untimed := ~scores.is_timed).any():
        unrated = sorted(str(gpu) for gpu in rated_gpus(is_untimed) if not rated_device(gpu))
        if unrated:
            cause = f"the device table has no rates for {some_of(unrated)}"
        elif np.isnan(scores.assessment.seconds[is_untimed]).all():
            cause = "the source gives no types"
        else:
            cause = "no measured time has a roofline to scale an estimate by"
        count = counted(int(is_untimed.sum()), "GEMM has", "GEMMs have")
        yield f"{count} no time, since {cause}. Arithmetic stands in for it in shares."
