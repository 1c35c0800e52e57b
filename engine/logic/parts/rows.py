"""The rows `[key, [solution, score]]` of a logic file's table, kept as the text of their numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from ...plumbing.words import shortened
from .spelt import Spelt, shown

UNRECORDED = "0.0"
"""The score of a row that was not measured."""
_CHUNK_ROWS = 1 << 13
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,19}")
_SCORE = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|\.?inf|\.?nan)", re.IGNORECASE)
_COMMENT = re.compile(rb"#[^\r\n\0]*")
_SEPARATORS = bytes.maketrans(b",\r\n\0", b"   \n")


def row_words(row: Spelt, line: int | None) -> list[str]:
    """The numbers of a well-formed row."""
    match row:
        case [list(key), [str(solution), str(score)]] if all(isinstance(size, str) for size in key):
            if not 4 <= len(key) <= 8:
                cause = f"a row's key has 4 or 8 numbers, not {len(key)}"
            elif not all(_WHOLE_NUMBER.fullmatch(word) and abs(int(word)) < 2**63 for word in (*key, solution)):
                cause = "a row's sizes and solution must be whole numbers that fit in 64 bits"
            elif not _SCORE.fullmatch(score):
                cause = "a row's score must be a number"
            else:
                return [*key, solution, score]
        case _:
            cause = "a row must be [[M, N, batch, K], [solution, score]]"
    raise InputError(f"{cause}: {shortened(shown(row))}", line=line)


def python_floats(text: str) -> str:
    """With YAML's `.inf` and `.nan` spelt as Python reads them."""
    return text.lower().replace(".inf", "inf").replace(".nan", "nan")


def number_words(text: bytes) -> bytes:
    """Drop the punctuation of rows. A zero byte between rows becomes a line end."""
    if b"#" in text:
        text = _COMMENT.sub(b"", text)
    return text.replace(b"- ", b"").translate(_SEPARATORS, b"[] ").replace(b"- ", b"")  # A dash may end its line.


@dataclass
class Rows:
    words: list[bytes]
    """Chunks of rows, each row a line of numbers as the file spells them."""
    widths: list[np.ndarray]
    """For each chunk, how many numbers each row has."""
    lines: np.ndarray

    @classmethod
    def of(cls, rows: list[Spelt], lines: list[int]) -> Self:
        words, widths = [], []
        for start in range(0, len(rows), _CHUNK_ROWS):
            checkpoint()
            part = slice(start, start + _CHUNK_ROWS)
            found = list(map(row_words, rows[part], lines[part]))
            words.append("\n".join(map(" ".join, found)).encode())
            widths.append(np.array([len(row) for row in found], np.int8))
        return cls(words, widths, np.array(lines, np.int32))

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Spelt]:
        return self.take(np.arange(len(self)))

    def __getitem__(self, row: int) -> Spelt:
        if not 0 <= row < len(self):
            raise IndexError(row)
        return next(self.take(np.array([row])))

    def take(self, rows: np.ndarray) -> Iterator[Spelt]:
        """Each chunk is split once, however many of its rows are wanted."""
        starts, lines_of = np.cumsum([0, *map(len, self.widths)]), cache(lambda chunk: self.words[chunk].split(b"\n"))
        chunks = starts.searchsorted(rows, "right") - 1
        for chunk, place in zip(chunks.tolist(), (rows - starts[chunks]).tolist(), strict=True):
            yield _spelt_row(lines_of(chunk)[place])

    def keys(self, rows: np.ndarray) -> list[tuple[int, ...]]:
        return [tuple(map(int, key)) for key, _ in self.take(rows)]

    def require_key_width(self, width: int) -> None:
        if len(self) and len(short := np.flatnonzero(np.concatenate(self.widths) < width + 2)):
            raise InputError(f"a key of this table has {width} numbers", line=int(self.lines[short[0]]) or None)

    def numbers(self, key_width: int) -> np.ndarray:
        """One array row for each of the key's first columns, one for the solution and one for the score."""
        columns = np.empty((key_width + 2, len(self)))
        done = 0
        # Whole numbers parse three times as fast as floats.
        layout = np.dtype([("whole", np.int64, key_width + 1), ("score", float)])
        for chunk in self.words:
            checkpoint()
            text = chunk.decode()
            if "n" in text or "N" in text:
                text = python_floats(text)
            numbers = np.loadtxt(text.split("\n"), layout, usecols=[*range(key_width), -2, -1], ndmin=1)
            part = slice(done, done := done + len(numbers))
            columns[:-1, part], columns[-1, part] = numbers["whole"].T, numbers["score"]
        return columns


class NumberRows(Rows):
    """Rows that are kept as numbers, since nothing will write them back."""

    def __init__(self, columns: np.ndarray, lines: np.ndarray) -> None:
        """`columns` is laid out as `numbers` gives them."""
        super().__init__([], [np.full(len(lines), len(columns), np.int8)], lines)
        self._columns = columns

    def take(self, rows: np.ndarray) -> Iterator[Spelt]:
        for *key, solution, score in self._columns[:, rows].T.tolist():
            yield [[f"{size:.0f}" for size in key], [f"{solution:.0f}", str(score)]]

    def numbers(self, key_width: int) -> np.ndarray:
        return self._columns[[*range(key_width), -2, -1]]


def _spelt_row(words: bytes) -> Spelt:
    numbers = words.decode().split()
    return [numbers[:-2], numbers[-2:]]
