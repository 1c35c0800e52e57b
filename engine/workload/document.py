"""An opened log or table of GEMMs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..bench.amd.output import printed_results
from ..document import Document
from ..errors import InputError, Problem, blaming
from ..files import read_file, require_text
from ..gemm import Operation
from ..kind import Kind
from ..lines import Lines
from ..progress import checkpoint
from ..shape import Shape, Sizes
from .entries import Entry
from .logs import CALL, OVERRIDE_COLUMNS, entry_of, logged_call
from .sheet import is_sheet, sheet_entries

SIGNATURE = re.compile(b"|".join([CALL.pattern, rb"(?:hipblaslt|rocblas)-Gflops|Git Version: |Validator,PT_VERSION"]))
_CHUNK_LINES = 1 << 14
_OVERRIDE_ROW = re.compile(r"\s*[NTC],[NTC],")
_RESULT_FRAME = re.compile(r"\s*(?:(?:\[\d+\]:)?transA,|--(?:Solution|kernel) |Git Version:|Winner:)")
_MOST_PROBLEMS = 1000
_OTHER, _BLANK = range(2)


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
        """The lines that are not GEMMs, from 0."""

    @classmethod
    def read(cls, source: bytes, path: Path | None = None) -> Self:
        lines = Lines(source)
        log = _Log(lines) if SIGNATURE.search(source) else None
        # A table's comment may name the program that its shapes came from.
        if log and (log.entries or not _has_table(source)):
            workload = cls(
                lines, path, log.entries, is_log=True, skipped=np.flatnonzero(~log.is_used), faults=log.faults
            )
        else:
            workload = cls(lines, path, sheet_entries(source), is_log=False)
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
    def kinds(self) -> dict[Kind, np.ndarray]:
        """The entries of each kind."""
        rows: dict[Kind, list[int]] = {}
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


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One for each problem, with all its calls and its fastest time."""
    found: dict[tuple[Shape, Kind], Entry] = {}
    for entry in entries:
        if old := found.get(key := entry[:2]):
            best = entry if (entry.seconds or np.inf) < (old.seconds or np.inf) else old
            entry = best._replace(calls=old.calls + entry.calls, line=min(old.line, entry.line))
        found[key] = entry
    return list(found.values())


class _Log:
    """Parses each distinct call once, however often it is repeated."""

    def __init__(self, lines: Lines) -> None:
        self.is_used = np.zeros(len(lines), bool)
        self.faults: list[Problem] = []
        self._lines = lines
        calls = list(self._calls())
        has_results = not self.is_used.all() and (b"-Gflops" in lines.source or b"Git Version: " in lines.source)
        results = list(self._results()) if has_results else []
        logged = {entry[:2] for entry in calls}
        self.entries = [*calls, *(entry._replace(calls=int(entry[:2] not in logged)) for entry in merged(results))]

    def _refuse(self, error: InputError, line: int) -> None:
        if not error.message.endswith("not a GEMM") and len(self.faults) < _MOST_PROBLEMS:
            self.faults.append(Problem("warning", "unread-call", f"this call is left out: {error.message}", line + 1))

    def _calls(self) -> Iterator[Entry]:
        lines, number_of = self._lines, {b"": _OTHER, b" ": _BLANK}
        numbers = np.empty(len(lines), np.int32)

        def number(line: bytes) -> int:
            found = CALL.search(line)
            if not found:
                return _OTHER if line.strip() else _BLANK
            return number_of.setdefault(line[found.start() :].rstrip(), len(number_of))

        for start in range(0, len(lines), _CHUNK_LINES):
            checkpoint(start / len(lines) / 2)
            texts = lines.split(start, min(start + _CHUNK_LINES, len(lines)))
            numbered = {line: number(line) for line in dict.fromkeys(texts)}
            numbers[start : start + len(texts)] = list(map(numbered.__getitem__, texts))
        present, firsts, counts = (each.tolist() for each in np.unique(numbers, return_index=True, return_counts=True))
        is_gemm, texts = np.zeros(len(number_of), bool), list(number_of)
        is_gemm[_BLANK] = True  # Not worth counting or showing.
        for call, line, count in zip(present, firsts, counts, strict=True):
            checkpoint((1 + call / len(texts)) / 2)
            if call > _BLANK:
                try:
                    entry = logged_call(texts[call].decode(errors="replace"))
                except InputError as error:
                    self._refuse(error, line)
                else:
                    is_gemm[call] = True
                    yield entry._replace(calls=entry.calls * count, line=line + 1)
        self.is_used = is_gemm[numbers]

    def _results(self) -> Iterator[Entry]:
        others = np.flatnonzero(~self.is_used).tolist()
        texts = [self._lines.text(line, 4000) for line in others]
        found = dict(printed_results(texts))
        for place, text in enumerate(texts):
            checkpoint()
            is_row, has_header = bool(_OVERRIDE_ROW.match(text)), place > 0 and "transA" in texts[place - 1]
            is_repeat = is_row and has_header and place > 1 and texts[place - 2].startswith("Winner:")
            self.is_used[others[place]] = is_repeat or bool(_RESULT_FRAME.match(text))
            if is_row and not has_header and len(cells := text.strip().split(",")) == len(OVERRIDE_COLUMNS):
                found[place] = dict(zip(map(str.lower, OVERRIDE_COLUMNS), cells, strict=True))
        for place, values in sorted(found.items()):
            try:
                entry = entry_of(values, "rocblas" if "rocblas-gflops" in values else "hipblaslt")
            except InputError as error:
                self._refuse(error, others[place])
            else:
                self.is_used[others[place]] = True
                yield entry._replace(line=others[place] + 1)
