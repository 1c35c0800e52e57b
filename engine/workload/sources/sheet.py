"""Reads a table of shapes, as people type it or a spreadsheet saves it."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ...calls.commands import gemm_of
from ...calls.spellings import KIND_KEYS, kind_of
from ...domain.gemm_type import GemmType
from ...domain.shape import Shape
from ...plumbing.errors import InputError
from ...plumbing.lines import Lines
from ...plumbing.words import counted
from ..entries import Entry, fastest, global_index
from ..override_keys import collisions
from .source import Reading, ReadOptions, Source
from .tabular.exported import exported_gpu, exported_kind, is_export
from .tabular.headings import has_sizes
from .tabular.layout import find_layout, lines_of
from .tabular.table import Sheet, at_line

_PER_SECOND = {"us": 1e6, "ms": 1e3, "ns": 1e9, "seconds": 1, "total_us": 1e6, "total_ms": 1e3}
_CANDIDATES = ("solution_index", "solution", "solution_name", "candidate", "algo")
_OVERRIDE_COLUMNS = ("alpha", "beta", "lda", "ldb", "ldc", "ldd", "stride_a", "stride_b", "stride_c", "stride_d")
_LOOSE_KIND_KEYS = ("type", "layout")
"""These often describe the layer instead, and then say nothing of the kind."""
_COLUMN_NAMES = re.compile(rb'(?:\xef\xbb\xbf)?+(?:\s|#[^\r\n]*+)*+("?[A-Za-z][^\r\n<{]*+)[\r\n]')


def _is_sheet(content: bytes) -> bool:
    return find_layout(lines_of(content[: 1 << 16])) is not None


def _owns(head: bytes) -> bool:
    return bool((first := _COLUMN_NAMES.match(head)) and _is_sheet(first[1]))


def _read(content: bytes, _path: Path | None, options: ReadOptions) -> Reading:
    table, entries = Sheet(content), []
    for line, values in table.rows():
        with at_line(line):
            entries.append(_entry(table, values, line, options))
    clashes = islice(collisions((each for each in entries if each.global_index is not None), "rocblas"), 1000)
    problems = [*table.problems, *clashes]
    is_column_major = any(each.kind.transposes for each in entries)
    notes = [_order_note(is_column_major, options)]
    rivals = next((name for name in _CANDIDATES if name in table.names), None)
    if any(each.seconds for each in entries) and len({each.key for each in entries}) < len(entries):
        if rivals and "calls" not in table.names:
            entries = fastest(entries)
            notes.append(f"The {rivals} column makes the rows of one GEMM rivals, so the fastest was kept.")
        else:
            notes.append("The rows of one GEMM were taken as repeated calls, so their times add up.")
            timed = {each.key for each in entries if each.seconds}
            if untimed := sum(each.calls for each in entries if not each.seconds and each.key in timed):
                notes.append(f"{counted(untimed, 'call has', 'calls have')} no time, and took that of the same GEMM.")
    return Reading(entries, Lines(content), [*table.notes(), *notes], problems, is_column_major=is_column_major)


def _order_note(is_column_major: bool, options: ReadOptions) -> str:
    sizes = "M and N were swapped, as asked. The sizes" if options.swaps_m_and_n else "The sizes"
    if is_column_major:
        return f"{sizes} are taken as column-major, as in BLAS, because the table gives transposes."
    return f"{sizes} are taken in the order of the file that they are used with, so N is tokens for AMD's libraries."


def _entry(table: Sheet, values: dict[str, str], line: int, options: ReadOptions) -> Entry:
    if "shape" in values and not has_sizes(table.names):
        shape = Shape.parse(table.text(values, "shape"))
    else:
        shape = Shape(*(table.size(values, axis) for axis in "mnk"))
    if table.text(values, "batch"):
        shape = replace(shape, batch=table.size(values, "batch"))
    calls = 1 if (said := table.count(values, "calls")) is None else said
    entry = Entry(
        shape.transposed() if options.swaps_m_and_n else shape,
        GemmType(),
        calls,
        _seconds(table, values, calls, line),
        line=line,
        layer=table.text(values, "layer"),
    )
    if is_export(table.names):
        return _exported(table, values, entry)
    entry = entry._replace(kind=_kind(table, values))
    if index := table.text(values, "solution_index"):  # Only rocBLAS's override file is a table with this column.
        if options.swaps_m_and_n:
            raise InputError("M and N cannot be swapped, since a solution index holds for the sizes as they are")
        if "lda" in values:
            entry = entry._replace(kind=_override_kind(table, values, shape))
        return entry._replace(global_index=global_index(index, "rocblas"), library="rocblas")
    return entry


def _seconds(table: Sheet, values: dict[str, str], calls: int, line: int) -> float | None:
    if not (name := next(filter(values.get, _PER_SECOND), None)):
        return None
    seconds = table.seconds(values, name, _PER_SECOND[name], line)
    return seconds / (calls or 1) if seconds and name.startswith("total") else seconds


def _kind(table: Sheet, values: dict[str, str]) -> GemmType:
    for name in values.keys() - table.used:
        if name in KIND_KEYS and (name not in _LOOSE_KIND_KEYS or kind_of({name: values[name]}) != GemmType()):
            table.used.add(name)
    return kind_of(values)


def _override_kind(table: Sheet, values: dict[str, str], shape: Shape) -> GemmType:
    table.used.update(_OVERRIDE_COLUMNS)
    said = {name: text.replace(",", ".") for name, text in values.items() if text}
    said |= {axis: str(getattr(shape, axis)) for axis in ("m", "n", "k", "batch")}
    if "stride_a" in said:
        said["batching"] = "_strided_batched"
    return gemm_of(said, "rocblas")[1]


def _exported(table: Sheet, values: dict[str, str], entry: Entry) -> Entry:
    if "unpacked batches" in (call := table.text(values, "call")):
        table.warn("unread-strides", "an export does not keep batch strides, so these are taken as packed", entry.line)
    return entry._replace(
        kind=exported_kind(table.text(values, "kind"), call),
        seconds=entry.seconds if table.text(values, "time") == "measured" else None,
        gpu=exported_gpu(table.text(values, "gpu")),
        is_expert=table.text(values, "expert") not in ("", "no"),
    )


SOURCE = Source("table", "*.csv *.tsv *.txt *.md", _read, _owns, _is_sheet, options=("swaps_m_and_n",))
