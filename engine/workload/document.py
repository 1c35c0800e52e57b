"""An opened log or table of GEMMs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..domain.document import Document
from ..domain.gemm import Operation
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError, Problem, blaming
from ..plumbing.files import read_file, require_text
from ..plumbing.lines import Lines
from .entries import Entry, merged
from .logs import CALL, MOST_PROBLEMS, Log
from .override_keys import collisions
from .sheet import is_sheet, sheet_entries

SIGNATURE = re.compile(b"|".join([CALL.pattern, rb"(?:hipblaslt|rocblas)-Gflops|Git Version: |Validator,PT_VERSION"]))


class Workload(Document):
    kind, suffix = "workload", ".csv"

    def __init__(
        self,
        lines: Lines,
        path: Path | None,
        entries: Iterable[Entry],
        *,
        is_log: bool,
        skipped: np.ndarray | None = None,
        faults: Sequence[Problem] = (),
    ) -> None:
        self.lines, self.path, self._faults = lines, path, faults
        self.entries = merged(entries)
        self.is_log = is_log
        self.is_column_major = is_log or any(entry.kind.transposes for entry in self.entries)
        """A bare table of sizes is in the order of whichever file it is used with."""
        self.skipped = np.empty(0, np.intp) if skipped is None else skipped
        """The lines that gave no GEMM, from 0."""

    @classmethod
    def read(cls, source: bytes, path: Path | None = None) -> Self:
        lines = Lines(source)
        log = Log(lines) if SIGNATURE.search(source) else None
        # A table's comment may name the program that its shapes came from.
        if log and (log.entries or not _has_table(source)):
            workload = cls(
                lines, path, log.entries, is_log=True, skipped=np.flatnonzero(~log.is_used), faults=log.faults
            )
        else:
            entries = list(sheet_entries(source))
            clashes = collisions((entry for entry in entries if entry.global_index is not None), "rocblas")
            workload = cls(lines, path, entries, is_log=False, faults=list(islice(clashes, MOST_PROBLEMS)))
        if not workload.entries:
            first = next(iter(workload.problems()), None)
            raise InputError(
                "it holds no GEMM" + (f": {first.message}" if first else ""), line=first.line if first else 1
            )
        return workload

    @cached_property
    def sizes(self) -> Sizes:
        return Sizes.stack(entry.shape for entry in self.entries)

    @cached_property
    def kinds(self) -> dict[GemmType, np.ndarray]:
        """The entries of each kind."""
        rows: dict[GemmType, list[int]] = {}
        for row, entry in enumerate(self.entries):
            rows.setdefault(entry.kind, []).append(row)
        return {kind: np.array(own) for kind, own in rows.items()}

    def summary(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "problem_count": len(self.entries),
            "call_count": sum(entry.calls for entry in self.entries),
            "measured_count": sum(entry.seconds is not None for entry in self.entries),
            "other_line_count": len(self.skipped),
            "kinds": [str(kind) or "not said" for kind in self.kinds],
        }

    def problems(self) -> list[Problem]:
        return list(self._faults)

    def shapes_for(self, operation: Operation, rows: Iterable[int] | None = None) -> dict[Shape, float]:
        """Distinct shapes with their calls, in the operation's storage order.

        A column-major file serves one kind of GEMM, so the others are left out. Trees know only sizes.
        """
        calls: Counter[Shape] = Counter()
        for entry in self.entries if rows is None else map(self.entries.__getitem__, rows):
            kind = entry.kind
            if operation.order == "row":
                calls[entry.shape.transposed() if self.is_column_major else entry.shape] += entry.calls
            elif kind.transposes in ("", operation.transposes) and kind.inputs in ("", operation.data_type):
                calls[entry.shape] += entry.calls
        return dict(calls)


def _has_table(source: bytes) -> bool:
    return is_sheet(source) and not SIGNATURE.search(re.sub(rb"(?m)^(?:\xef\xbb\xbf)?#.*", b"", source))


def read_workload(path: Path) -> Workload:
    """Whatever else the file may look like."""
    with blaming(path):
        require_text(source := read_file(path))
        return Workload.read(source, path)
