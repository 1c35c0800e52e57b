"""Reads the results that the clients print, and hipBLASLt's tuning files."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ....bench.amd.output import ResultReader, cells_of
from ....calls.commands import group_members, with_rocblas_defaults
from ....plumbing.lines import Lines
from ....plumbing.progress import checkpoint
from ...entries import Entry, merged
from ...override_keys import OVERRIDE_COLUMNS, collisions
from .findings import MAY_BE_CUT, MOST_PROBLEMS, LogFindings
from .scanning import uncoloured

_UNTYPED = "Some results name no types, so theirs are not known. rocblas-bench prints them with --log_datatype."
_GROUPED = "A grouped result times its GEMMs together, so none of them has a time of its own."
_LONGEST_LINE = 4000


class Result(NamedTuple):
    entry: Entry
    candidate: str = ""
    """Its number among a run's candidates, which tells apart kernels that have no index or name."""
    solution_name: str = ""

    def by_solution(self) -> "Result":
        """Solutions that differ only in their split share a kernel, so the solution's name says more."""
        names = (self.solution_name,) if self.solution_name else self.entry.kernel_names
        return self._replace(entry=self.entry._replace(kernel_names=names))


def rivals(timed: Iterable[Result]) -> list[Entry]:
    """Give an entry for each kernel and GEMM, with the mean of its times."""
    by_kernel: dict[object, list[Entry]] = {}
    for entry, candidate, _ in timed:
        is_named = entry.global_index is not None or entry.kernel_names
        kernel = (entry.library, entry.global_index, entry.kernel_names) if is_named else candidate
        by_kernel.setdefault(kernel, []).append(entry)
    return [entry for own in by_kernel.values() for entry in merged(own)]


def _members(values: dict[str, str], findings: LogFindings) -> list[dict[str, str]]:
    if not values.get("m", "").startswith("("):
        return [values]
    lists = {name: cells_of(text.strip("()")) for name, text in values.items() if text.startswith("(")}
    if len(lists["m"]) > 1:
        findings.note(_GROUPED)
        values.pop("us", None)
    return group_members(values, lists)


def read_results(lines: Lines, is_used: np.ndarray, unended_line: int, findings: LogFindings) -> list[Result]:
    """Read the lines that are not used yet, and mark those that belong to a result."""
    others, reader = np.flatnonzero(~is_used).tolist(), ResultReader()

    def text_of(line: int) -> str:
        checkpoint()
        return uncoloured(lines.span(line, line + 1)[:_LONGEST_LINE]).decode(errors="replace").rstrip()

    found = dict(reader.read(map(text_of, others)))
    for place, cells in reader.stray_rows.items():
        if len(cells) == len(OVERRIDE_COLUMNS):
            found[place] = dict(zip(map(str.lower, OVERRIDE_COLUMNS), cells, strict=True))
        else:
            message = f"this result is left out: its {len(cells)} cells fit no header above it"
            findings.warn("unread-call", message, others[place])
    is_used[[others[place] for place in reader.understood - found.keys()]] = True
    if (version := lines.source.find(b"Git Version:")) >= 0:
        is_used[lines.at(version)] = True
    results: list[Result] = []
    overrides: dict[str, list[Entry]] = {"hipblaslt": [], "hipblaslt-6.4": []}
    for place, values in sorted(found.items()):
        library = "rocblas" if "rocblas-gflops" in values else "hipblaslt"
        with findings.reading(line := others[place]):
            if library == "rocblas" and "function" in values:
                values["batching"] = with_rocblas_defaults({"function": values["function"]})["batching"]
                values["pointer_batch"] = "1" if values["batching"] == "_batched" else ""
            entries = [findings.entry(each, library, line) for each in _members(values, findings)]
            results += [Result(each, values.get("candidate", ""), values.get("solution name", "")) for each in entries]
            is_used[line] = True
            if not entries[0].kind.a_type:
                findings.note(_UNTYPED)
            if line == unended_line:
                findings.warn("unended-call", MAY_BE_CUT, line)
            if "gcnarchname" in values:
                overrides["hipblaslt-6.4" if place in reader.stray_rows else "hipblaslt"] += entries
    for form, rows in overrides.items():
        findings.problems += islice(collisions(rows, form), MOST_PROBLEMS)
    return results
