"""Finds a logic file's solutions, entries and rows in its text, and writes new ones in the same layout."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from ..errors import InputError
from ..patches import Patch, line_end
from .rows import Rows
from .solutions import Entries
from .yaml_values import Spelt, to_yaml

if TYPE_CHECKING:
    from .document import LogicFile

_FILLER = re.compile(rb"[ \t]*(?:#.*|\.\.\.\s*)?\r?\n?")
_ROW_WORD = re.compile(rb"#[^\r\n]*|([-+]?[\w.][-+\w.]*)")
_ONE_LINE_VALUE = rb"""[^\s#&*!|>'"\[{][^\s#]*|'[^\r\n']*'|"[^\r\n"]*"|[\[{][^\r\n#&*'"]*[\]}]"""
_SCALAR_ENTRY = re.compile(rb"(\w+: +)(?:%b)([ \t]*(?:#.*)?\r?\n?)" % _ONE_LINE_VALUE)


def require_editable(document: "LogicFile") -> None:
    if not document.is_writable:
        raise InputError("a compiled library is read-only")
    for name, kind in (("Solutions", Entries), ("ExactLogic", Rows)):
        if not isinstance(value := document.fields.get(name), kind) and value:
            raise InputError(
                f"only block-style YAML, as Tensile writes it, can be edited, and this file's {name} is not"
            )
    if document.forest or document.fields.get("LibraryType") == "Matching":
        raise InputError("a file whose table is under Library cannot be edited")


def entry_spans(document: "LogicFile", first: int, end: int, column: int) -> dict[str, tuple[int, int]]:
    """From each key's first letter to the end of its value's last line, for a block mapping on these lines."""
    lines = document.lines
    key = re.compile(rb"[- ]{%d}(\w+):" % column)
    starts = [
        (line, found)
        for line in range(first, end)
        if (found := key.match(lines.source, lines.starts[line])) and (line == first or found[0][:column].isspace())
    ]
    ends = [line for line, _ in starts[1:]] + [end]
    return {
        found[1].decode(): (found.start(1), _content_end(document, line, stop))
        for (line, found), stop in zip(starts, ends, strict=True)
    }


def _content_end(document: "LogicFile", first: int, end: int) -> int:
    """Comments at the end belong to whatever comes next."""
    while end - 1 > first and _FILLER.fullmatch(document.lines.span(end - 1, end)):
        end -= 1
    return int(document.lines.starts[end])


def entry_patch(document: "LogicFile", span: tuple[int, int], column: int, key: str, value: Spelt) -> Patch:
    source, text = document.lines.source, to_yaml({key: value}, is_block=True).encode()
    if text.count(b"\n") == 1 and (old := _SCALAR_ENTRY.fullmatch(source, *span)):
        return Patch(old.end(1), old.start(2), text.partition(b": ")[2].rstrip())  # This keeps a comment.
    return Patch(*span, _indented(text, column, line_end(source))[column:])


def inserted_entry(document: "LogicFile", at: int, column: int, key: str, value: Spelt) -> Patch:
    source, text = document.lines.source, to_yaml({key: value}, is_block=True).encode()
    return _inserted(source, at, _indented(text, column, line_end(source)))


def _inserted(source: bytes, at: int, lines: bytes) -> Patch:
    """A file whose last line has no end stays so."""
    end = line_end(source)
    return Patch(at, at, lines if source[at - 1 : at] == b"\n" else end + lines.removesuffix(end))


def _indented(text: bytes, column: int, end: bytes) -> bytes:
    return b"".join(b" " * column + line + end for line in text.splitlines())


class Block:
    """The list of solutions or of rows."""

    def __init__(self, document: "LogicFile", name: str) -> None:
        self._document, self._name, self._end = document, name, line_end(document.lines.source)
        self._starts = (document.solutions if name == "Solutions" else document.rows).lines
        head = document.lines.text(self._starts[0] - 1, 16) if len(self._starts) else ""
        self._shares_dash = document.fields.root.is_list and head.startswith("- ")
        """Whether the first item is on the line of the root list's own dash."""
        self.column = 2 * document.fields.root.is_list if self._shares_dash or not head else head.index("-")

    def lines(self, item: int) -> tuple[int, int]:
        return self._document.item_lines(self._starts, item)

    def span(self, item: int) -> tuple[int, int]:
        first, end = self.lines(item)
        return int(self._document.lines.starts[first]), _content_end(self._document, first, end)

    def entries(self, item: int) -> dict[str, tuple[int, int]]:
        return entry_spans(self._document, *self.lines(item), self.column + 2)

    def row_patches(self, row: int, solution: int, score: str | None) -> Iterator[Patch]:
        *_, old_solution, old_score = (
            word for word in _ROW_WORD.finditer(self._document.lines.source, *self.span(row)) if word[1]
        )
        for old, new in ((old_solution, str(solution)), (old_score, score)):
            if new is not None and old[0] != new.encode():
                yield Patch(*old.span(), new.encode())

    def patches(self, removed: Collection[int], added: Sequence[Spelt]) -> Iterator[Patch]:
        if not removed and not added:
            return
        source, count = self._document.lines.source, len(self._starts)
        texts = (b"- " + _indented(to_yaml(item, is_block=True).encode(), 2, b"\n")[2:] for item in added)
        text = _indented(b"".join(texts), self.column, self._end)
        if len(removed) == count:
            yield self._whole(text)
            return
        yield from (Patch(*self.span(item), b"") for item in removed)
        if 0 in removed and self._shares_dash:
            start = self.span(next(item for item in range(count) if item not in removed))[0]
            yield Patch(start, start + 1, b"-")
        if added:
            yield _inserted(source, self.span(count - 1)[1], text)

    def _whole(self, text: bytes) -> Patch:
        document, fields = self._document, self._document.fields
        if fields.key(self._name) not in fields.root.lines:
            raise InputError(f"the file has no {self._name}")
        first, end = document.child_lines(self._name)
        if fields.root.is_list:
            text = b"- " + (text[2:] if self.column == 2 else self._end + text) if text else b"- []" + self._end
        else:
            text = self._name.encode() + (b":" + self._end + text if text else b": []" + self._end)
        return Patch(int(document.lines.starts[first]), _content_end(document, first, end), text)
