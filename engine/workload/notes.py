"""What a reader of a workload's table must know about it."""

from collections.abc import Iterator

from ..domain.assessment import UNKNOWN, rated_device
from ..plumbing.words import counted
from .scores import Scores


def notes_on(scores: Scores) -> Iterator[str]:
    workload, selector, gpu = scores.workload, scores.selector, scores.gpu
    place = f" on {gpu}{', assumed' if selector.is_gpu_assumed else ''}" if selector and gpu else ""
    yield f"{counted(len(workload.entries), 'GEMM')} in {counted(int(scores.calls.sum()), 'call')}{place}."
    if (is_unknown := scores.assessment.kernels == UNKNOWN).any():
        count, share = counted(int(is_unknown.sum()), "GEMM"), scores.share[is_unknown].sum()
        yield f"The kernel is unknown for {count}, {share:.0%} of the time; Table says why."
    if len(workload.skipped):
        yield f"{counted(len(workload.skipped), 'line is not a GEMM', 'lines are not GEMMs')}."
    if faults := workload.problems():
        more = f" Checking the file finds {len(faults) - 1:,} more." if len(faults) > 1 else ""
        yield f"Line {faults[0].line}: {faults[0].message}.{more}"
    if (estimated := int((scores.is_timed & ~scores.is_measured).sum())) and (device := rated_device(gpu)):
        times = counted(estimated, "time is an estimate", "times are estimates")
        yield f"{times}: the roofline at {device.name}'s rates."
    if untimed := int((~scores.is_timed).sum()):
        times = counted(untimed, "GEMM has", "GEMMs have")
        yield f"{times} no time, since the device table has no rates for {gpu}. Arithmetic stands in for it in shares."
    if selector and gpu and not all(kind.is_complete for kind in workload.kinds):
        yield f"Rows that give no types or transposes are taken as {selector.gemm_type}."
    if scores.is_flipped:
        yield "M and N are swapped, since the log is column-major and trees are row-major."
    yield from workload.reading.notes
