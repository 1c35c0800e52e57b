"""A table's rows by column name, and an account of the columns that were read."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import normalize

from ....plumbing.errors import InputError, Problem
from ....plumbing.progress import checkpoint
from ....plumbing.sizes_text import parse_count, parse_number, parse_size
from ....plumbing.words import counted, listed, shortened, some_of
from .headings import is_header, names_of, require_distinct
from .layout import MARKDOWN, RULE, SPACES, cells_of, find_layout, is_filled, lines_of, require_no_headings

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*((?!\1)[.,]\d*)?")
_DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})$")
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?")
_MOST_PROBLEMS = 1000
_MOST_NAMED_COLUMNS = 40


class Sheet:
    def __init__(self, content: bytes) -> None:
        self._lines = lines_of(content)
        if (layout := find_layout(self._lines)) is None:
            raise InputError(
                "no GEMM was found: a table needs columns named M, N and K, or rows of just those numbers", line=1
            )
        if not layout.has_header:
            require_no_headings(self._lines, layout)
        self.layout, self._is_ended = layout, content.endswith((b"\n", b"\r"))
        self._marks_of: dict[str, set[str]] = {}
        self.problems: list[Problem] = []
        self.used: set[str] = set()
        """The names of the columns that a reader has taken something from."""
        self._columns: dict[tuple[str, str], None] = {}
        self._other_tables: list[int] = []
        self._sizeless_rows: list[int] = []
        self._take_header(layout.headings, layout.start)
        # Where commas divide the cells, they cannot be decimal marks.
        self._has_decimal_commas = layout.delimiter != ","

    def _take_header(self, headings: list[str], line: int) -> None:
        self.names = names_of(headings)
        require_distinct(self.names, line)
        self._columns |= dict.fromkeys(zip(headings, self.names, strict=True))

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        delimiter, last_width = self.layout.delimiter, 0
        for line, cells in {MARKDOWN: self._markdown_cells, SPACES: self._spaced_cells}.get(delimiter, self._cells)():
            checkpoint(line / len(self._lines))
            if not is_filled(cells):
                continue
            # rocBLAS's override file has another header for strided rows, and pasted tables repeat theirs.
            if not any(map(str.isdecimal, cells)) and is_header(cells):
                self._take_header(cells, line)
            elif not _TOTAL.fullmatch(next(filter(None, cells))):
                width = len(self.names)
                if any(cells[width:]):
                    raise InputError(f"the row has more cells than the table's {width} columns", line=line)
                if delimiter == SPACES and len(cells) < width:
                    message = f"the row fills {len(cells)} of {width} columns, and spaces do not show which"
                    raise InputError(message, line=line)
                if len(cells) < min(width, last_width) and line == len(self._lines) and not self._is_ended:
                    self.warn("cut-off", "the last row seems cut off, so it is left out", line)
                    continue
                last_width = len(cells)
                values = dict(zip(self.names, cells, strict=False))
                if any(values.get(name) for name in ("shape", *"mnk")):
                    yield line, values
                else:
                    self._sizeless_rows.append(line)

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        start = self.layout.start
        reader = csv.reader(self._lines[start:], delimiter=self.layout.delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                yield start + reader.line_num, [cell.strip() for cell in cells]
        except csv.Error as error:
            raise InputError(f"this is not CSV: {error}", line=start + reader.line_num) from None

    def _spaced_cells(self) -> Iterator[tuple[int, list[str]]]:
        for line, text in enumerate(self._lines[self.layout.start :], self.layout.start + 1):
            if not RULE.fullmatch(text) and not text.startswith("```"):
                yield line, cells_of(text, SPACES)

    def _markdown_cells(self) -> Iterator[tuple[int, list[str]]]:
        """Prose and tables of other things may lie between the tables of shapes."""
        is_inside = True
        for line, text in enumerate(self._lines[self.layout.start :], self.layout.start + 1):
            if "|" not in text or RULE.fullmatch(text):
                continue
            cells = cells_of(text, MARKDOWN)
            below = "".join(self._lines[line : line + 1])
            if "|" not in self._lines[line - 2] and "|" in below and RULE.fullmatch(below):
                is_inside = is_header(cells)
                if not is_inside:
                    self._other_tables.append(line)
            if is_inside:
                yield line, cells

    def text(self, values: dict[str, str], name: str) -> str:
        self.used.add(name)
        return values.get(name, "")

    def size(self, values: dict[str, str], name: str) -> int:
        label = name.upper() if len(name) == 1 else name
        return parse_size(label, self.text(values, name), has_decimal_commas=self._has_decimal_commas)

    def count(self, values: dict[str, str], name: str) -> int | None:
        text = self.text(values, name)
        return parse_count(name, text, has_decimal_commas=self._has_decimal_commas) if text else None

    def seconds(self, values: dict[str, str], name: str, per_second: float, line: int) -> float | None:
        """A time that cannot be read costs only itself."""
        if not (text := self.text(values, name)):
            return None
        try:
            return float(parse_number(name, self._ungrouped(name, normalize("NFKC", text)))) / per_second or None
        except InputError as error:
            self.warn("unread-time", f"{error.message}, so this row has no time", line)
            return None

    def _decimal_marks(self, name: str) -> set[str]:
        """The marks that cannot be grouping thousands somewhere in this column."""
        if name not in self._marks_of:
            place, has_cells = self.names.index(name), self.layout.delimiter not in (MARKDOWN, SPACES)
            cells = (row[place] for _, row in (self._cells() if has_cells else ()) if len(row) > place)
            self._marks_of[name] = {found[1] for found in map(_DECIMALS.search, cells) if found}
        return self._marks_of[name]

    def _ungrouped(self, name: str, time: str) -> str:
        if not (found := _GROUPED.fullmatch(time)):
            return time
        mark, is_lone = found[1], time.count(found[1]) == 1 and not found[2]
        if is_lone and mark in ".," and self._has_decimal_commas and self._decimal_marks(name) - {mark}:
            raise InputError(f"other times have another decimal mark, so {time} could be in thousands")
        if is_lone and (mark == "." or (mark == "," and self.layout.delimiter == ";")):
            return time
        if is_lone and mark == "," and self._has_decimal_commas:
            raise InputError(f"the comma in the time {time} could mark thousands or decimals")
        return time.replace(mark, "")

    def warn(self, code: str, message: str, line: int) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(Problem("warning", code, message, line))

    def notes(self) -> list[str]:
        if not self.layout.has_header:
            return ["The table has no headings, so each row was read as M, N, K and then any batch."]
        used, ignored = [], []
        for heading, name in self._columns:
            if name in self.used:
                used.append(heading if heading.casefold() == name else f"{heading} (as {_label(name)})")
            else:
                ignored.append(shortened(heading) or "one with no heading")
        notes = [f"Columns used: {listed(used)}."] if used else []
        notes.append(f"Columns ignored: {some_of(ignored, _MOST_NAMED_COLUMNS) if ignored else 'none'}.")
        if others := self._other_tables:
            notes.append(f"Ignored {counted(len(others), 'table')} with no M, N and K, from line {some_of(others)}.")
        if rows := self._sizeless_rows:
            notes.append(f"Ignored {counted(len(rows), 'row')} with no sizes, on line {some_of(rows)}.")
        return notes


def _label(name: str) -> str:
    return name.upper() if len(name) == 1 else name.replace("_", " ")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.message, line=line) from None
