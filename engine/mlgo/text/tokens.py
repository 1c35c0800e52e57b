"""ACL's tokens, and the faults that reading them can raise."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...domain.acl_configs import MAX_INT
from ...plumbing.patches import Patch
from ...plumbing.words import listed, shortened

BRACKET, FLOAT, INT, WORD, END = range(1, 6)
# A word runs to a comma, line feed or bracket, so spaces end numbers but not words.
_TOKEN = re.compile(rb"[,\s]*+(?:([\[\]])|([0-9]*+\.[0-9]*)|([0-9]+)|([^,\n\[\]]*[^,\s\[\]])|(\Z))")
_REST_OF_LINE = re.compile(rb"[ \t\r,]*+(\n|\Z)")


class TextFault(NamedTuple):
    offset: int
    code: str
    message: str
    repair: Patch | None = None


class UnexpectedError(Exception):
    def __init__(self, fault: TextFault) -> None:
        self.fault = fault


def whole_lines(source: bytes, start: int, end: int) -> tuple[int, int]:
    before = start
    while before and source[before - 1] in b" \t,":
        before -= 1
    after = _REST_OF_LINE.match(source, end)
    return (before, after.end()) if after and source[before - 1 : before] in (b"", b"\n") else (start, end)


class Tokens:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.seek(0)

    def seek(self, offset: int) -> None:
        self._matches = _TOKEN.finditer(self.source, offset)
        self.kind = WORD
        self.advance()

    def advance(self) -> None:
        if self.kind != END:
            self._match = match = next(self._matches)
            self.kind = kind = match.lastindex or END
            self.text = match[kind]

    @property
    def start(self) -> int:
        return self._match.start(self.kind)

    @property
    def previous_end(self) -> int:
        return self._match.start()

    @property
    def starts_line(self) -> bool:
        return self.source.find(b"\n", self.previous_end, self.start) >= 0

    def unexpected(self, wanted: str) -> UnexpectedError:
        found = repr(shortened(self.text.decode(errors="replace"), 40)) if self.text else "the end of the file"
        hint = " (a space does not end a word; use a comma)" if b" " in self.text else ""
        hint = " (numbers have no sign)" if re.match(rb"[-+][0-9.]", self.text) else hint
        offset = self.start if self.text else self.previous_end
        return UnexpectedError(TextFault(offset, "syntax", f"expected {wanted}, found {found}{hint}"))

    def accept(self, word: bytes) -> bool:
        if found := self.text == word:
            self.advance()
        return found

    def expect(self, word: bytes) -> None:
        if self.text != word:
            raise self.unexpected(word.decode())
        self.advance()

    def one_of(self, words: Collection[str], *, any_case: bool = False) -> str:
        word = (self.text.lower() if any_case else self.text).decode("latin-1")
        if word not in words:
            raise self.unexpected(listed(words, "or"))
        self.advance()
        return word

    def word(self, what: str) -> str:
        if self.kind != WORD:
            raise self.unexpected(what)
        word = self.text.decode(errors="backslashreplace")
        self.advance()
        return word

    def integer(self, what: str) -> int:
        if self.kind != INT:
            raise self.unexpected(f"a whole number for {what}")
        digits = self.text
        self.advance()
        return int(digits) if len(digits) < 10 else min(int(digits.lstrip(b"0")[:11] or 0), MAX_INT)
