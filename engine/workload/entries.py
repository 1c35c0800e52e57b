"""One distinct GEMM of a workload."""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ..domain.devices import Gpu
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.words import shortened


def global_index(text: str, library: str) -> int | None:
    """From the index that the library shows. None stands for the library's own pick."""
    if not re.fullmatch(r"-?\d{1,10}", text):
        raise InputError(f"the solution index must be a whole number, not {shortened(text)!r}")
    index = abs(int(text)) - 1 if library == "rocblas" else int(text)  # rocBLAS adds 1, and lately negates that.
    return index if index >= 0 else None


class Entry(NamedTuple):
    shape: Shape
    kind: GemmType
    calls: int = 1
    seconds: float | None = None
    """The mean time of a call, where the source measured it."""
    global_index: int | None = None
    """The installed library's global solution index, where the source gives one."""
    line: int = 0
    library: str = ""
    """hipblaslt or rocblas, whose index it is."""
    kernel_names: tuple[str, ...] = ()
    """The kernels that were timed or seen to run, the GEMM's own first."""
    split: int | None = None
    """The split of K that ran, where the source shows it."""
    layer: str = ""
    gpu: Gpu | None = None
    """Where the source says what it ran on."""
    is_expert: bool = False
    """Whether it is an expert's GEMM, which servers run in fused kernels outside AMD's libraries."""

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for entries that are one row of a workload."""
        return self.shape, self.kind, self.gpu, self.is_expert


class ShapelessKernel(NamedTuple):
    """A GEMM kernel that ran, in a source that does not give its sizes."""

    name: str
    calls: int
    total_seconds: float
    reason: str
    """Why it has no shape, in a few words."""


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """Add up the calls of each GEMM. Calls that were not timed take the mean of those that were."""
    groups: dict[object, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.key, []).append(entry)
    return [_added(group) if len(group) > 1 else group[0] for group in groups.values()]


def _added(group: list[Entry]) -> Entry:
    # A benchmark's result times a GEMM without being one of its calls.
    timed = [(entry, entry.seconds, entry.calls or 1) for entry in group if entry.seconds]
    leader = max(timed, key=lambda each: each[1] * each[2])[0] if timed else group[0]
    return leader._replace(
        calls=sum(entry.calls for entry in group),
        seconds=sum(seconds * calls for _, seconds, calls in timed) / sum(calls for *_, calls in timed)
        if timed
        else None,
        line=min(entry.line for entry in group),
        kernel_names=tuple(dict.fromkeys(name for entry in (leader, *group) for name in entry.kernel_names)),
        layer=", ".join(dict.fromkeys(entry.layer for entry in group if entry.layer)),
    )


def fastest(candidates: Iterable[Entry]) -> list[Entry]:
    """Keep the fastest of the rival kernels that a tuning result lists for each GEMM."""
    found: dict[object, Entry] = {}
    for entry in candidates:
        if (old := found.get(entry.key)) is None or (entry.seconds or inf) < (old.seconds or inf):
            found[entry.key] = entry
    return list(found.values())
