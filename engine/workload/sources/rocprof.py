"""Reads rocprofv3's JSON and CSV, and rocprof's CSV. They hold kernels' names and times, but no shapes."""

import io
import re
from contextlib import closing
from pathlib import Path

from ...plumbing.errors import InputError
from .profiles.kernels import KernelTimes
from .profiles.records import find_heading, records, whole_number
from .profiles.streams import OBJECT_START, head_of, pieces_of, pieces_of_file
from .source import Reading, ReadOptions, Source

_JSON = re.compile(OBJECT_START.pattern + rb'rocprofiler-sdk-tool"')
_STATISTICS = ("name", "calls", "totaldurationns")
_LAYOUTS = (("kernel_name", "start_timestamp", "end_timestamp"), ("kernelname", "beginns", "endns"), _STATISTICS)


def _layout(names: set[str]) -> tuple[str, str, str] | None:
    # A file of counters repeats each dispatch for each counter.
    return None if "counter_name" in names else next((each for each in _LAYOUTS if names.issuperset(each)), None)


def _read(content: bytes, _path: Path | None, _options: ReadOptions) -> Reading:
    if _JSON.match(content):
        from .profiles.dispatches import read_dispatches

        return read_dispatches(pieces_of(io.BytesIO(content), len(content)))
    heading = find_heading(content, _layout)
    assert heading
    layout, times = _layout(set(heading.names)), KernelTimes()
    assert layout
    for line, record in records(content, heading):
        if record[layout[0]].lower() in ("total", "grand total", "sum"):  # A spreadsheet's sum is no kernel.
            continue
        first, second = whole_number(record, layout[1], line), whole_number(record, layout[2], line)
        if layout is _STATISTICS:
            times.add(record["name"], first, second)
        elif second < first:
            raise InputError("the kernel ends before it starts", line=line)
        else:
            times.add(record[layout[0]], 1, second - first)
    return times.reading(None)


def _open(path: Path, _: ReadOptions) -> Reading | None:
    if not _JSON.match(head_of(path)):
        return None
    from .profiles.dispatches import read_dispatches

    with closing(pieces_of_file(path)) as pieces:
        return read_dispatches(pieces)


SOURCE = Source(
    "rocprof profile",
    "*.json *.json.gz *.csv",
    _read,
    owns=lambda head: _JSON.match(head) or find_heading(head, _layout),
    open=_open,
)
