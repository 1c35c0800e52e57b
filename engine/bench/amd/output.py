"""Reads the results that AMD's clients print amid other text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_PART = re.compile(
    r"(?:\[(?P<candidate>\d+)\]:|(?<![\w,]))(?P<header>(?:\w+,)*transA,\s*transB,.*)"
    r"|(?<![\w,])(?P<row>(?:\w+,)*[NTC],\s*[NTC],.*)"
    r"|(?i:--(?P<fact>solution index|solution name|kernel name):\s*(?P<value>\S*))"
    r"|(?P<winner>Winner:)"
)
_CLOCK = re.compile(r"\d+:\d\d:\d\d(?:[.,]\d+)?|\d+\.\d+(?![.\d])")
_CELL_END = re.compile(r",(?![^(]*\))")


@dataclass(slots=True)
class _Stream:
    """Where one process has got to in its output."""

    names: list[str] = field(default_factory=list)
    candidate: str = ""
    is_repeat: bool = False
    row: int = 0
    result: dict[str, str] = field(default_factory=dict)

    def finished(self) -> Iterator[tuple[int, dict[str, str]]]:
        if self.result:
            yield self.row, self.result
        self.result = {}


def cells_of(row: str) -> list[str]:
    """A grouped call's sizes, and a complex number, are one cell in brackets."""
    return [cell.strip() for cell in (_CELL_END.split(row) if "(" in row else row.split(","))]


class ResultReader:
    """Releases add and drop columns, so the header line decides. A launcher's prefix tells processes apart."""

    def __init__(self) -> None:
        self.understood: set[int] = set()
        """The lines that are part of a result."""
        self.stray_rows: dict[int, list[str]] = {}
        """The cells of each row that fits no header."""
        self._streams: dict[str, _Stream] = {}
        self._latest = _Stream()

    def read(self, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
        for number, line in enumerate(lines):
            if not (("," in line or ":" in line) and (part := _PART.search(line))):
                if unprefixed := self._streams.get(""):
                    yield from unprefixed.finished()
                continue
            prefix = _CLOCK.sub("", line[: part.start()]).strip()
            if part["header"] or part["winner"]:
                stream = self._latest = self._streams.setdefault(prefix, _Stream())
                yield from stream.finished()
            else:
                stream = self._streams.get(prefix, self._latest)
            self._take(part, stream, number)
        for stream in self._streams.values():
            yield from stream.finished()

    def _take(self, part: re.Match[str], stream: _Stream, number: int) -> None:
        if part["header"]:
            stream.names, stream.candidate = cells_of(part["header"].lower()), part["candidate"] or ""
        elif part["winner"]:
            stream.is_repeat = True
        elif part["fact"]:
            if stream.result and part["value"]:
                stream.result.setdefault(part["fact"].lower(), part["value"])
        elif len(cells := cells_of(part["row"])) != len(stream.names):
            self.stray_rows[number] = cells
            return
        else:
            if not stream.is_repeat:
                stream.row, stream.result = number, dict(zip(stream.names, cells, strict=True))
                stream.result["candidate"] = stream.candidate
            stream.names, stream.is_repeat = [], False
        self.understood.add(number)


def printed_results(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each result's line, and its columns by lower-case name with `solution index`, `solution name` and `kernel name`.

    `candidate` is the number before its header. The repeat that follows `Winner:` is left out.
    """
    return ResultReader().read(lines)
