"""Reads the GEMM.csv of a TraceLens report, whose M, N and K are PyTorch's and so row-major."""

import re
from dataclasses import replace
from pathlib import Path

from ...logic.parts.kernel_name import KERNEL_NAME, KernelName
from ...plumbing.errors import InputError, Problem
from ...plumbing.lines import Lines
from ...plumbing.words import shortened
from ..entries import Entry
from .profiles.records import find_heading, positive_number, records, whole_number
from .source import Reading, ReadOptions, Source

_SIZES = ("param: m", "param: n", "param: k")
_COUNTS = ("name_count", "operation_count")
_TOTAL, _MEAN = "kernel time (s)_sum", "kernel time (s)_mean"
"""The headings say µs."""
_TRUTH = {"true": True, "false": False, "": False}


def _fits(names: set[str]) -> bool:
    return names.issuperset(_SIZES)


def _read(content: bytes, _path: Path | None, _options: ReadOptions) -> Reading:
    heading = find_heading(content, _fits)
    assert heading
    if not (count_column := next((name for name in _COUNTS if name in heading.names), None)):
        raise InputError("the report has no name_count column, which gives each GEMM's calls", line=heading.line)
    entries, problems = [], []
    for line, record in records(content, heading):
        try:
            entry = _entry(record, whole_number(record, count_column, line), line)
        except InputError as error:
            problems.append(Problem("warning", "unread-row", f"the row is left out: {error.message}", line))
            continue
        if entry.seconds is None:
            problems.append(Problem("warning", "bad-time", "the kernel time is not a number such as 19.5", line))
        entries.append(entry)
    note = "TraceLens's M and N are row-major, so they were exchanged. Times are from its Kernel Time columns."
    return Reading(entries, Lines(content), [note], problems)


def _items(text: str) -> list[str]:
    """Of a tuple as Python prints it."""
    return [] if text in ("", "None") else [item.strip(" '\"") for item in text.strip("()[], ").split(",")]


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise InputError(f"{shortened(text)!r} is neither True nor False")
    return _TRUTH[text.lower()]


def _entry(record: dict[str, str], calls: int, line: int) -> Entry:
    from .profiles.operators import TracedTensor, as_run_by, product

    rows, columns, depth = (whole_number(record, name, line) for name in _SIZES)
    batch = whole_number(record, "param: b", line) if record.get("param: b") else 1
    operator = record.get("name", "")
    batches = [batch] if batch != 1 or operator.endswith("bmm") else []
    if len(types := _items(record.get("param: dtype_a_b", ""))) < 2:
        raise InputError("param: dtype_A_B does not give two types")
    # Other libraries' operators store their weights in other orders.
    strides = [
        _items(record.get(f"param: stride_{name}", "")) if operator.startswith("aten::") else [] for name in "ab"
    ]
    if not all(re.fullmatch("[0-9]{1,19}", stride) for each in strides for stride in each):
        raise InputError("the strides are not whole numbers")
    x = TracedTensor([*batches, rows, depth], list(map(int, strides[0])), types[0])
    w = TracedTensor([*batches, depth, columns], list(map(int, strides[1])), types[1])
    shape, kind = product(x, w)
    if not kind.transposes and len(flags := _items(record.get("param: transpose", ""))) == 2:
        kind = replace(kind, transposes="".join("NT"[_truth(flag)] for flag in flags))
    details = next((text for name, text in record.items() if name.startswith("kernel_details")), "")
    names = dict.fromkeys(re.findall(r"'name': '([^']+)'", details) or KERNEL_NAME.findall(details))
    names = tuple(sorted(names, key=lambda name: "_MT" not in name))
    kind = as_run_by(kind, KernelName.parse(names[0]) if names else None)
    # With one row, PyTorch adds the bias by itself.
    kind = replace(kind, bias=_truth(record.get("param: bias", "")) and not batches and shape.m > 1)
    total, mean = (positive_number(record.get(name, "")) for name in (_TOTAL, _MEAN))
    microseconds = total / calls if total and calls else mean
    return Entry(shape, kind.completed(), calls, microseconds and microseconds / 1e6, line=line, kernel_names=names)


SOURCE = Source("TraceLens report", "*.csv", _read, owns=lambda head: find_heading(head, _fits))
