"""An opened profile, log, table or model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..domain.document import Document
from ..domain.gemm import Operation
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError, Problem, blaming
from ..plumbing.files import read_file, require_text
from ..plumbing.signatures import SIGNATURE_BYTES
from .entries import merged
from .sources import sheet
from .sources.registry import SOURCES, owner_of, possible_owner_of
from .sources.source import Reading, ReadOptions, Source

_NO_OPTIONS = ReadOptions()


class Workload(Document):
    kind, suffix = "workload", ".csv"

    def __init__(
        self, reading: Reading, path: Path | None, source: Source | None = None, options: ReadOptions = _NO_OPTIONS
    ) -> None:
        self.reading, self.path, self.source, self.options = reading, path, source, options
        self.lines, self.skipped, self.is_column_major = reading.lines, reading.skipped, reading.is_column_major
        self.entries = merged(reading.entries)

    @classmethod
    def read(cls, content: bytes, path: Path | None = None, options: ReadOptions = _NO_OPTIONS) -> Self:
        """What no source claims is taken for a table, whose reader says what it lacks."""
        source = owner_of(content[:SIGNATURE_BYTES]) or possible_owner_of(content) or sheet.SOURCE
        assert source.read
        return cls.of(source.read(content, path, options), path, source, options)

    @classmethod
    def of(cls, reading: Reading, path: Path | None, source: Source, options: ReadOptions) -> Self:
        for field in fields(options):
            if getattr(options, field.name) != field.default and field.name not in source.options:
                raise InputError(f"the option for {field.name.replace('_', ' ')} does not apply to a {source.name}")
        if not reading.entries and not reading.shapeless:
            first = next(iter(reading.problems), None)
            raise InputError(
                "it holds no GEMM" + (f": {first.message}" if first else ""), line=first.line if first else 1
            )
        return cls(reading, path, source, options)

    def source_paths(self) -> list[Path]:
        return [*super().source_paths(), *self.reading.other_paths]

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
        return list(self.reading.problems)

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


def opened_workload(path: Path, options: ReadOptions = _NO_OPTIONS) -> Workload | None:
    """The workload in a folder, or in a file that is not read whole, if a source takes the path."""
    for source in SOURCES:
        if reading := source.open(path, options):
            return Workload.of(reading, path, source, options)
    return None


def read_workload(path: Path, options: ReadOptions = _NO_OPTIONS) -> Workload:
    """Read the path as a workload, whatever else it may look like."""
    with blaming(path):
        if opened := opened_workload(path, options):
            return opened
        require_text(content := read_file(path))
        return Workload.read(content, path, options)


def model_workload(path: Path, tokens: Sequence[int], parallel: int = 1, data_type: str | None = None) -> Workload:
    return read_workload(path, ReadOptions(tuple(tokens), parallel, types=data_type))
