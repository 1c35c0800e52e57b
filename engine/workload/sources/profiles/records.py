"""The rows of a profiler's CSV file, by column name."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from ....plumbing.errors import InputError
from ....plumbing.progress import checkpoint
from ....plumbing.words import shortened

_HEADING_BYTES = 1 << 14
_TITLE_LINES = 8
_MAX_CELL = 1 << 24


class Heading(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    """In lower case, with every character outside ASCII left out, since encodings spell µ differently."""


def find_heading(content: bytes, fits: Callable[[set[str]], object]) -> Heading | None:
    for number, line in enumerate(content[:_HEADING_BYTES].splitlines()[:_TITLE_LINES], 1):
        text = line.decode("ascii", "ignore").lower()
        for delimiter in ",;\t":
            names = [name.strip(' "') for name in text.split(delimiter)]
            if fits(set(names)):
                return Heading(number, delimiter, names)
    return None


def records(content: bytes, heading: Heading) -> Iterator[tuple[int, dict[str, str]]]:
    """Each comes with its line."""
    source = io.BytesIO(content)
    lines = islice(io.TextIOWrapper(source, "utf-8", "replace", newline=""), heading.line, None)
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    reader = csv.reader(lines, delimiter=heading.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            line = heading.line + reader.line_num
            if line % 4096 == 0:
                checkpoint(source.tell() / len(content))
            if not "".join(cells).strip():
                continue
            if len(cells) < len(heading.names) or any(cells[len(heading.names) :]):
                raise InputError(f"the row has {len(cells)} cells for {len(heading.names)} columns", line=line)
            yield line, dict(zip(heading.names, map(str.strip, cells), strict=False))
    except csv.Error as error:
        raise InputError(f"this is not valid CSV: {error}", line=heading.line + reader.line_num) from None


def whole_number(record: dict[str, str], column: str, line: int) -> int:
    if not (found := re.fullmatch(r"([0-9]{1,20})(?:\.0)?", record[column])):
        raise InputError(f"{column} must be a whole number, not {shortened(record[column])!r}", line=line)
    return int(found[1])


def positive_number(text: str) -> float | None:
    try:
        return number if 0 < (number := float(text)) < inf else None
    except ValueError:
        return None
