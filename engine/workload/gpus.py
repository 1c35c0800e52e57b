"""The GPU that a workload ran on, and how it relates to one that a library is asked about."""

from collections.abc import Iterable

from ..domain.devices import Gpu
from .document import Workload


def gpu_of(workload: Workload) -> Gpu | None:
    """The one GPU that all its rows ran on, if the source says."""
    gpus = {entry.gpu or workload.reading.gpu for entry in workload.entries} or {workload.reading.gpu}
    return gpus.pop() if len(gpus) == 1 else None


def default_gpu(workload: Workload | None, served: Iterable[Gpu]) -> Gpu | None:
    """The workload's own GPU, if it is of an architecture that is served."""
    own = gpu_of(workload) if workload else None
    if not own or not own.cu_count or not own.architecture.startswith("gfx"):
        return None
    return own if any(gpu.architecture == own.architecture for gpu in served) else None


def are_different(one: Gpu | None, other: Gpu | None) -> bool:
    """Only what both say is compared."""
    pairs = zip(one[:2], other[:2], strict=True) if one and other else ()
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)
