"""Finds the distinct calls among a log's lines, whatever launchers and terminals have put around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....plumbing.lines import Lines
from ....plumbing.progress import checkpoint

CALL = re.compile(
    rb"hipblaslt-bench[ \t]+[-\\]|rocblas-bench[ \t]+[-\\]|- \{ ?(?:rocblas_)?function:|"
    rb"ScaledGemm\w{0,20}TunableOp_|Gemm\w{0,20}TunableOp_|"
    rb"rocblas_[sdhcz]?gemm\w{0,24},[NTC],|Trace\]\[rocblaslt_matmul\]"
)
"""Where a logged call starts. Launchers put a rank or a time before it."""
_COLOUR = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")
_COMMENT = re.compile(rb"\s*#(?!\d)")
"""A script's comment. Docker's build puts `#12` before each line of output."""
_ADDRESS = re.compile(rb"0x[0-9a-fA-F]+")
_TRACES = (b"rocblas_", b"Trace]")
_LAUNCHER_PREFIX = re.compile(rb".*[\s:\]>)]")
_CHUNK_LINES = 1 << 14
_OTHER, _BLANK, _CONTINUED, _FIRST_CALL = range(4)


class LoggedText(NamedTuple):
    """A distinct text that starts with a call and runs to the end of its line."""

    number: int
    text: bytes
    line: int
    repeats: int
    has_line_end: bool


def uncoloured(text: bytes) -> bytes:
    return _COLOUR.sub(b"", text) if b"\x1b" in text else text


def _renumbered(trace: bytes) -> bytes:
    """Addresses change from call to call, and all that matters is which of them are equal."""
    seen: dict[bytes, bytes] = {}
    return _ADDRESS.sub(lambda address: seen.setdefault(address[0], b"0x%d" % len(seen)), trace)


class Scan:
    """Gives equal calls one number, so that each is parsed once however often it is repeated."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._number_of: dict[bytes, int] = {}
        self._numbers = np.empty(len(lines), np.int32)
        self._first_line_of: dict[int, int] = {}
        """For each line that continues a command, the line on which the command starts."""
        for start in range(0, len(lines), _CHUNK_LINES):
            checkpoint(start / len(lines) / 2)
            texts = lines.split(start, min(start + _CHUNK_LINES, len(lines)))
            if lines.source.find(b"\x1b", lines.starts[start], lines.starts[start + len(texts)]) >= 0:
                texts = list(map(uncoloured, texts))
            if lines.source.find(b"#", lines.starts[start], lines.starts[start + len(texts)]) >= 0:
                texts = [b"#" if _COMMENT.match(text) else text for text in texts]
            self._numbers[start : start + len(texts)] = self._numbered(texts)
        for line in np.flatnonzero(self._numbers == _CONTINUED).tolist():
            if line not in self._first_line_of:
                self._join(line)
        self.unended_line = -1 if lines.source.endswith((b"\n", b"\r")) else len(lines) - 1
        """The last line, if it has no line end."""

    def _numbered(self, texts: list[bytes]) -> list[int]:
        known = self._number_of.get
        return [
            (known(call := text[found.start() :]) or self._number(call))
            if found
            else (_OTHER if text.strip() else _BLANK)
            for text, found in zip(texts, map(CALL.search, texts), strict=True)
        ]

    def _number(self, call: bytes) -> int:
        if call.rstrip().endswith(b"\\"):
            return _CONTINUED
        call = _renumbered(call) if call.startswith(_TRACES) else call
        return self._number_of.setdefault(call, len(self._number_of) + _FIRST_CALL)

    def _join(self, first: int) -> None:
        text = uncoloured(self._lines.span(first, first + 1)).rstrip()
        found = CALL.search(text)
        assert found
        launcher = _LAUNCHER_PREFIX.match(text, 0, found.start())
        prefix = re.compile(rb"\d+".join(map(re.escape, re.split(rb"\d+", launcher[0] if launcher else b""))))
        parts, line = [text[found.start() :]], first + 1
        while parts[-1].endswith(b"\\") and line < len(self._lines):
            text = uncoloured(self._lines.span(line, line + 1)).rstrip()
            parts[-1] = parts[-1][:-1]
            parts.append(text[own.end() :] if (own := prefix.match(text)) else text)
            self._first_line_of[line], self._numbers[line] = first, _BLANK
            line += 1
        self._numbers[first] = self._number_of.setdefault(b" ".join(parts), len(self._number_of) + _FIRST_CALL)

    def records(self) -> Iterator[LoggedText]:
        """In the order of their first lines. An unended line is a record of its own, since it may be cut off."""
        texts, numbers = list(self._number_of), self._numbers
        unended = self._first_line_of.get(self.unended_line, self.unended_line)
        ended = numbers[:unended] if unended >= 0 else numbers
        columns = (each.tolist() for each in np.unique(ended, return_index=True, return_counts=True))
        for place, (number, line, count) in enumerate(sorted(zip(*columns, strict=True), key=lambda each: each[1])):
            checkpoint(min(1, (1 + place / (len(texts) + 1)) / 2))
            if number >= _FIRST_CALL:
                yield LoggedText(number, texts[number - _FIRST_CALL], line, count, has_line_end=True)
        if unended >= 0 and (number := int(numbers[unended])) >= _FIRST_CALL:
            yield LoggedText(number, texts[number - _FIRST_CALL], unended, 1, has_line_end=False)

    def used_lines(self, gemms: list[int]) -> np.ndarray:
        """Whether each line is blank, or one of the records with these numbers."""
        is_used = np.zeros(len(self._number_of) + _FIRST_CALL, bool)
        is_used[[_BLANK, *gemms]] = True
        return is_used[self._numbers]
