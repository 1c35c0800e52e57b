"""Reads a table of shapes, as people type it or a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ...calls.commands import gemm_of
from ...calls.spellings import KIND_KEYS, kind_of
from ...domain.shape import AXIS_LABELS, Shape
from ...plumbing.errors import InputError
from ...plumbing.lines import Lines
from ...plumbing.progress import checkpoint
from ...plumbing.sizes_text import parse_count, parse_number, parse_size, parse_sizes
from ..entries import Entry, global_index
from ..override_keys import collisions
from .source import Reading, ReadOptions, Source

_ALIASES = {
    "batch": "b batches batch_count batch_size",
    "calls": "call_count count weight frequency",
    "us": "µs μs time_us microseconds",
    "ms": "time_ms milliseconds",
    "shape": "mxnxk mxnxkxb size",
}
_NAMES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}
_READ = {*AXIS_LABELS, *_ALIASES, *KIND_KEYS, "solution_index"}
_GROUPED_BY_COMMAS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?")
_MOST_TITLE_LINES = 50


def _name(cell: str) -> str:
    plain = re.sub(r"\W+", "_", cell.casefold()).strip("_")
    return _NAMES.get(plain, plain)


def _seconds(values: dict[str, str], delimiter: str) -> float | None:
    for unit, per_second in (("us", 1e6), ("ms", 1e3)):
        if text := values.get(unit):
            is_grouped = delimiter == "," and _GROUPED_BY_COMMAS.fullmatch(text)
            return float(parse_number(unit, text.replace(",", "") if is_grouped else text)) / per_second or None
    return None


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]) and not re.match(r"#(?!\d*$)", cells[0]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"this is not CSV: {error}", line=reader.line_num) from None


def _is_header(names: list[str]) -> bool:
    return {*"mnk"} <= set(names) or "shape" in names


def _require_distinct(names: list[str], line: int) -> None:
    if repeated := [name for name in names if name in _READ and names.count(name) > 1]:
        raise InputError(f"two columns both mean {repeated[0]}", line=line)


def _is_shape(text: str) -> bool:
    """Bare numbers with only spaces between them are a FROSTT tensor's entry."""
    try:
        return bool(parse_sizes(text)) and not re.fullmatch(r"[-+.\deE\s]+", text)
    except InputError:
        return False


def _layout(lines: list[str]) -> tuple[str, int, list[str]] | None:
    """The delimiter, the last line before the data and the columns' names. Bare numbers are M, N, K and batch."""
    for has_header in (True, False):
        for line, text in enumerate(islice(lines, _MOST_TITLE_LINES), 1):
            for delimiter in ",;\t":
                cells = [
                    cell.strip()
                    for cell in next(csv.reader([text[:4000]], delimiter=delimiter, skipinitialspace=True), [])
                ]
                names, filled = list(map(_name, cells)), list(filter(None, cells))
                if has_header and _is_header(names):
                    return delimiter, line, names
                if not has_header and filled and cells[0]:
                    if len(filled) == 1 and _is_shape(filled[0]):
                        return delimiter, line - 1, ["shape"]
                    if len(filled) in (3, 4) and all(re.fullmatch(r"\d+[kK]?", cell) for cell in filled):
                        return delimiter, line - 1, list(AXIS_LABELS)
    return None


def is_sheet(source: bytes) -> bool:
    return _layout(_lines(source[: 1 << 16])) is not None


def _lines(source: bytes) -> list[str]:
    return [line.decode("utf-8-sig", "replace") for line in source.splitlines(keepends=True)]


def sheet_entries(source: bytes) -> Iterator[Entry]:
    lines = _lines(source)
    if (layout := _layout(lines)) is None:
        raise InputError(
            "no GEMM was found: a table needs columns named M, N and K, or rows of just those numbers", line=1
        )
    delimiter, start, names = layout
    _require_distinct(names, start)
    for line, cells in _rows(lines[start:], delimiter):
        checkpoint(line / len(lines))
        # rocBLAS's override file has another header for strided rows, and pasted tables repeat theirs.
        if not any(map(str.isdecimal, cells)) and _is_header(header := list(map(_name, cells))):
            _require_distinct(names := header, start + line)
            continue
        if _TOTAL.fullmatch(next(filter(None, cells))):
            continue
        try:
            if any(cells[len(names) :]):
                raise InputError(f"the row has more cells than the table's {len(names)} columns")
            values = dict(zip(names, cells, strict=False))
            if any(values.get(name) for name in ("shape", *"mnk")):
                yield _entry(values, delimiter)._replace(line=start + line)
        except InputError as error:
            raise InputError(error.message, line=start + line) from None


def _entry(values: dict[str, str], delimiter: str) -> Entry:
    # Where commas divide the cells, they cannot be decimal marks.
    size, count = (partial(parse, has_decimal_commas=delimiter != ",") for parse in (parse_size, parse_count))
    if "shape" in values and not {*"mnk"} <= values.keys():
        shape = Shape.parse(values["shape"])
        sizes = {"m": shape.m, "n": shape.n, "k": shape.k, "batch": shape.batch}
    else:
        sizes = {axis: size(axis.upper(), values.get(axis, "")) for axis in "mnk"}
    if values.get("batch"):
        sizes["batch"] = size("batch", values["batch"])
    calls = count("calls", values["calls"]) if values.get("calls") else 1
    entry = Entry(Shape(**sizes), kind_of(values), calls, _seconds(values, delimiter))
    if index := values.get("solution_index"):  # Only rocBLAS's override file is a table with this column.
        if "lda" in values:
            said = {name: text.replace(",", ".") for name, text in values.items() if text}
            said |= {axis: str(number) for axis, number in sizes.items()}
            if "stride_a" in said:
                said["batching"] = "_strided_batched"
            entry = entry._replace(kind=gemm_of(said, "rocblas")[1])
        return entry._replace(global_index=global_index(index, "rocblas"), library="rocblas")
    return entry


def _owns(head: bytes) -> bool:
    return bool((first := _COLUMN_NAMES.match(head)) and is_sheet(first[1]))


def _read(content: bytes, _path: Path | None, _options: ReadOptions) -> Reading:
    entries = list(sheet_entries(content))
    clashes = list(islice(collisions((each for each in entries if each.global_index is not None), "rocblas"), 1000))
    return Reading(
        entries, Lines(content), problems=clashes, is_column_major=any(each.kind.transposes for each in entries)
    )


_COLUMN_NAMES = re.compile(rb'(?:\xef\xbb\xbf)?+(?:\s|#[^\r\n]*+)*+("?[A-Za-z][^\r\n<{]*+)[\r\n]')
SOURCE = Source("table", "*.csv *.tsv *.txt *.md", _read, _owns, is_sheet)
