"""Walks JSON of any size, decoding long lists a piece at a time. No error quotes the text."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar

import msgspec
import numpy as np

from ....plumbing.errors import InputError
from .streams import PIECE_BYTES

_Item = TypeVar("_Item")
_SPACE = re.compile(rb"[ \t\r\n]*+")
_SCALAR = re.compile(rb'"(?:[^"\\]++|\\.)*+"|[^\s,:\[\]{}"]++', re.DOTALL)
_BETWEEN_OBJECTS = re.compile(rb"\}\s*+(,)\s*+\{")
_GUESS_BYTES = 1 << 13
_MAX_VALUE_BYTES = 1 << 26
_MAX_DEPTH = 100
_STEPS = np.zeros(256, np.int8)
_STEPS[list(b"[{")], _STEPS[list(b"]}")] = 1, -1
_MARKS = bytes(byte in b'[]{},"' for byte in range(256))


@cache
def _list_decoder(item: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(GenericAlias(list, item))


def _last_whole_item(text: bytes) -> int | None:
    """In text that starts at a list's item: the place of the list's end, or else of the last comma between items."""
    codes = text.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    places = np.flatnonzero(np.frombuffer(codes.translate(_MARKS), bool))
    marks = np.frombuffer(codes, np.uint8)[places]
    outside = ~np.logical_xor.accumulate(marks == ord('"'))
    depths = np.cumsum(_STEPS[marks] * outside, dtype=np.int32)
    if len(ends := places[depths < 0]):
        return int(ends[0])
    commas = places[outside & (depths == 0) & (marks == ord(","))]
    return int(commas[-1]) if len(commas) else None


class CutShortError(InputError):
    """The text ends inside a value."""


class JsonScanner:
    """After each key or element that it yields, the caller reads or skips one value."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._text, self._at, self._passed = pieces, next(pieces, b"").removeprefix(BOM_UTF8), 0, 0

    def fields(self) -> Iterator[str]:
        for _ in self._members(b"{", b"}"):
            if not isinstance(key := self.scalar(), str):
                raise self._malformed()
            self._take(b":")
            yield key

    def elements(self) -> Iterator[None]:
        return self._members(b"[", b"]")

    def scalar(self) -> object:
        self._peek()
        while not (found := _SCALAR.match(self._text, self._at)) or found.end() == len(self._text):
            if not found and self._peek() != b'"':
                raise self._malformed()
            self._lengthen()
        try:
            value = msgspec.json.decode(found[0].decode(errors="replace"))
        except msgspec.DecodeError:
            raise self._malformed() from None
        self._at = found.end()
        return value

    def batches(self, item: type[_Item]) -> Iterator[list[_Item]]:
        """The items of a list, in runs that each take a few milliseconds to decode."""
        self._take(b"[")
        decoder, is_over = _list_decoder(item), self._peek() == b"]"
        while not is_over:
            if len(self._text) - self._at < PIECE_BYTES // 2:
                self._extend()
            end, batch = self._guessed_run(decoder) or self._exact_run(decoder)
            if not batch:
                raise self._malformed()
            self._at = end
            if not (is_over := self._peek() != b","):
                self._at += 1
            yield batch
        self._take(b"]")

    def items(self, item: type[_Item]) -> list[_Item]:
        return [each for batch in self.batches(item) for each in batch]

    def skip(self, depth: int = 0) -> None:
        if depth > _MAX_DEPTH:
            raise self._malformed()
        if (start := self._peek()) == b"{":
            for _ in self.fields():
                self.skip(depth + 1)
        elif start == b"[":
            for _ in self.batches(msgspec.Raw):
                pass
        else:
            self.scalar()

    def require_end(self) -> None:
        if self._next_byte():
            raise InputError(f"more text follows the profile, at byte {self._passed + self._at:,}")

    def _guessed_run(self, decoder: msgspec.json.Decoder[Any]) -> tuple[int, list[Any]] | None:
        """A cut inside an item or past the list's end cannot decode, so one that decodes is right."""
        if found := _BETWEEN_OBJECTS.search(self._text, max(self._at, len(self._text) - _GUESS_BYTES)):
            with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                run = memoryview(self._text)[self._at : found.start(1)]
                return found.start(1), decoder.decode(b"".join((b"[", run, b"]")))
        return None

    def _exact_run(self, decoder: msgspec.json.Decoder[Any]) -> tuple[int, list[Any]]:
        # Most lists are short, and looking at a whole piece for each would be slow.
        length = _last_whole_item(self._text[self._at : self._at + _GUESS_BYTES])
        if length is None or self._text[self._at + length] == ord(","):
            while (length := _last_whole_item(self._text[self._at :])) is None:
                self._lengthen()
        end = self._at + length
        try:  # The profiler writes the names of Python's files in whatever encoding they have.
            return end, decoder.decode(f"[{self._text[self._at : end].decode(errors='replace')}]")
        except msgspec.ValidationError as error:  # Its text has only types and the names of our own fields.
            cause = re.sub(r"\$\[\d+\]\.?", "", str(error)).removesuffix(" - at ``")
            raise InputError(f"a record after byte {self._passed + self._at:,} is not as expected: {cause}") from None
        except (msgspec.DecodeError, RecursionError) as error:
            self._at += int(place[1]) - 1 if (place := re.search(r"\(byte (\d+)\)", str(error))) else 0
            raise self._malformed() from None

    def _members(self, opening: bytes, closing: bytes) -> Iterator[None]:
        self._take(opening)
        if self._peek() != closing:
            yield
            while self._peek() == b",":
                self._at += 1
                yield
        self._take(closing)

    def _take(self, byte: bytes) -> None:
        if self._peek() != byte:
            raise self._malformed()
        self._at += 1

    def _peek(self) -> bytes:
        if not (byte := self._next_byte()):
            raise self._cut_short()
        return byte

    def _next_byte(self) -> bytes:
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or not self._extend():
                return self._text[self._at : self._at + 1]

    def _extend(self) -> bool:
        if piece := next(self._pieces, b""):
            self._text, self._at, self._passed = self._text[self._at :] + piece, 0, self._passed + self._at
        return bool(piece)

    def _lengthen(self) -> None:
        """Double what is in view, so that a long value is not scanned once for each piece."""
        if (had := len(self._text) - self._at) > _MAX_VALUE_BYTES:
            raise self._malformed()
        if not self._extend():
            raise self._cut_short()
        while len(self._text) < 2 * had and self._extend():
            pass

    def _malformed(self) -> InputError:
        return InputError(f"the profile is not valid JSON near byte {self._passed + self._at:,}")

    def _cut_short(self) -> InputError:
        size = self._passed + len(self._text)
        return CutShortError(f"the JSON is cut short after {size:,} bytes")
