"""Cuts TableGen text into tokens, with its includes in their places."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...plumbing.errors import InputError
from ...plumbing.files import read_file
from ...plumbing.progress import checkpoint
from ...plumbing.words import byte_size, shortened
from .records import SourcePlace

MAX_BYTES = 5_000_000
_MAX_INCLUDES = 30
_TOKEN = re.compile(
    r"""(?P<space>\s+|//[^\n]*)|(?P<comment>/\*)|(?P<string>"(?:[^"\\\n]|\\.)*+")|(?P<code>\[\{)
    |(?P<int>[-+]?(?:0x[0-9a-fA-F]{1,16}|0b[01]{1,64}|[0-9]{1,19})\b)|(?P<word>\w+)|(?P<name>\$\w+)
    |(?P<mark>[][(){}<>,;:=])|(?P<other>[!\#]\w*|.)""",
    re.VERBOSE | re.ASCII,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}
_OUTSIDE = {"let", "foreach", "if", "assert", "dump", "field", "bits"}
_OUTSIDE |= {"multiclass", "defm", "defvar", "defset", "deftype"}


class Token(NamedTuple):
    kind: str
    """The kind is word, name, int, string, end, or the mark itself."""
    text: str
    place: SourcePlace

    def __str__(self) -> str:
        return "the end of the file" if self.kind == "end" else repr(shortened(self.text))


def outside(what: str, place: SourcePlace) -> InputError:
    return place.error(f"{what} is outside the part of TableGen that rule files use")


def tokens_of(source: bytes, path: Path | None) -> list[Token]:
    found: list[Token] = []
    room = MAX_BYTES

    def add(source: bytes, included: Path | None, chain: list[Path]) -> Token:
        nonlocal room
        if (room := room - len(source) - 1000) < 0:
            raise InputError(f"a rule file with its includes is limited to {byte_size(MAX_BYTES)}", line=1)
        tokens = _scan(source.decode("utf-8-sig", errors="replace"), included)
        while (token := next(tokens)).kind != "end":
            if token[:2] != ("word", "include"):
                found.append(token)
                continue
            if (name := next(tokens)).kind != "string":
                raise name.place.error(f"expected a file's name in quotes, not {name}")
            try:
                text = read_file(target := (included or path or Path()).parent / name.text)
            except (InputError, OSError, ValueError) as error:
                cause = getattr(error, "message", None) or getattr(error, "strerror", error)
                raise name.place.error(f"cannot include {name}: {cause}") from None
            if target.resolve() in chain:
                raise name.place.error(f"{name} is already being included, so the includes form a loop")
            if len(chain) > _MAX_INCLUDES:
                raise name.place.error(f"includes nest more than {_MAX_INCLUDES} deep")
            add(text, target, [*chain, target.resolve()])
        return token

    end = add(source, None, [path.resolve()] if path else [])
    return [*found, end]


def _scan(text: str, path: Path | None) -> Iterator[Token]:
    text = re.sub(r"\r\n?", "\n", text)
    at, line, line_start = 0, 1, 0
    while match := _TOKEN.match(text, at):
        kind, word, end = match.lastgroup or "", match[0], match.end()
        place = SourcePlace(path, line, at - line_start + 1)
        if kind == "comment":
            end = _comment_end(text, at, place)
        elif kind == "code":
            if (end := text.find("}]", end) + 2) == 1:
                raise place.error("this [{ is never closed with }]")
            yield Token("string", text[at + 2 : end - 2], place)
        elif kind == "string":
            yield Token(kind, _unescaped(word[1:-1], place), place)
        elif word == '"':
            raise place.error("this string is not closed on its line")
        elif kind == "other" or word in _OUTSIDE:
            raise outside(repr(word), place)
        elif kind != "space":
            yield Token(word if kind == "mark" else kind, word, place)
        if ends := text.count("\n", at, end):
            checkpoint()
            line, line_start = line + ends, text.rfind("\n", at, end) + 1
        at = end
    yield Token("end", "", SourcePlace(path, line, at - line_start + 1))


def _comment_end(text: str, start: int, place: SourcePlace) -> int:
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        if not (depth := depth + (1 if mark[0] == "/*" else -1)):
            return mark.end()
    raise place.error("this comment is never closed with */")


def _unescaped(text: str, place: SourcePlace) -> str:
    try:
        return re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], text)
    except KeyError as error:
        raise place.error(f"\\{error.args[0]} is not an escape; write a backslash twice") from None
