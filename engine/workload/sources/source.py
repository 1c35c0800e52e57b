"""What a workload source is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...domain.devices import Gpu
from ...plumbing.errors import Problem
from ...plumbing.lines import Lines
from ..entries import Entry, ShapelessKernel


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says that a file cannot."""

    tokens: tuple[int, ...] = ()
    """A model makes one forward pass at each count."""
    tensor_parallel: int = 1
    expert_parallel: int = 1
    types: str | None = None
    """A model's input type and perhaps its output type, in place of its own."""
    swaps_m_and_n: bool = False
    capture: Path | None = None
    """The trace of the capture whose graph a trace replays."""


@dataclass(frozen=True, slots=True)
class Reading:
    entries: Sequence[Entry]
    lines: Lines = field(default_factory=lambda: Lines(b""))
    """The text that may be shown and that entries' line numbers refer to. A trace has none."""
    notes: Sequence[str] = ()
    """Sentences on what was read, ignored and assumed."""
    problems: Sequence[Problem] = ()
    skipped: np.ndarray = field(default_factory=lambda: np.empty(0, np.intp))
    """The lines that gave no GEMM, from 0."""
    is_column_major: bool = True
    """If not, the sizes are in the order of whichever file they are used with."""
    shapeless: Sequence[ShapelessKernel] = ()
    gpu: Gpu | None = None
    """Where the source names one for all its entries."""
    gpu_seconds: float | None = None
    """The time of all kernels, GEMM or not, where the source is a profile."""
    other_paths: Sequence[Path] = ()
    """Any further files that were read."""
    candidates: Sequence[Entry] = ()
    """Every kernel that a client timed, by its solution's name. `entries` has only each GEMM's fastest."""


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    patterns: str
    """The Open dialog offers these file names."""
    read: Callable[[bytes, Path | None, ReadOptions], Reading] | None = None
    owns: Callable[[bytes], object] = lambda _: False
    """Whether a file that starts so is certainly this source's, whatever other format it may mention."""
    may_own: Callable[[bytes], object] = lambda _: False
    """Whether a whole file is this source's, given that no other format wants it."""
    open: Callable[[Path, ReadOptions], Reading | None] = lambda *_: None
    """Reads a folder, or a file that is too large to load. It gives None at once for a path that is not its own."""
    options: tuple[str, ...] = ()
    """The fields of `ReadOptions` that apply."""
