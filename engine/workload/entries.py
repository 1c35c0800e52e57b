"""One distinct GEMM of a workload."""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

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
    """For one call, where the source measured it."""
    global_index: int | None = None
    """The installed library's global solution index, where the source gives one."""
    line: int = 0
    library: str = ""
    """hipblaslt or rocblas, whose index it is."""


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One for each problem, with all its calls and its fastest time."""
    found: dict[tuple[Shape, GemmType], Entry] = {}
    for entry in entries:
        if old := found.get(key := entry[:2]):
            best = entry if (entry.seconds or inf) < (old.seconds or inf) else old
            entry = best._replace(calls=old.calls + entry.calls, line=min(old.line, entry.line))
        found[key] = entry
    return list(found.values())
