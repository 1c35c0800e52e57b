"""Finds a logic file's solutions, entries and rows in its text, and writes new ones in the same layout."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...plumbing.errors import InputError
from ...plumbing.patches import Patch, line_end
from ..parts.spelt import Spelt, to_flow, to_yaml
from ..table import LogicTable

_FILLER = re.compile(rb"[ \t]*(?:#.*|\.\.\.\s*)?\r?\n?")
_ROW_WORD = re.compile(rb"#[^\r\n]*|([-+]?[\w.][-+\w.]*)")
_FIRST_KEY = re.compile(rb"""(?m)^[- ] *(?=[\w'"])""")
_SHARING = re.compile(rb"(?:[^#&*]++|#.*)*+[&*]")
_SHARED_DASH = re.compile(rb" *- +(?=-\s)")
_DASH = re.compile(rb"-\s+")
_ONE_LINE_VALUE = rb"""[^\s#&*!|>'"\[{][^\s#]*|'[^\r\n']*'|"[^\r\n"]*"|[\[{][^\r\n#&*'"]*[\]}]"""
_SCALAR_ENTRY = re.compile(rb"(\w+: +)(?:%b)([ \t]*(?:#.*)?\r?\n?)" % _ONE_LINE_VALUE)


def require_editable(document: LogicTable) -> None:
    if document.fields.get("Library") is not None:
        raise InputError("a file whose table is under Library cannot be edited")
    for name in lists_read_whole(document):
        Block(document, name).require_dashes()


def lists_read_whole(document: LogicTable) -> list[str]:
    """Name the lists whose layout the reader has not confirmed by cutting them."""
    values = {name: document.fields.get(name) for name in ("Solutions", "ExactLogic")}
    return [name for name, value in values.items() if isinstance(value, list) and value]


def entry_spans(document: LogicTable, first: int, end: int, column: int) -> dict[str, tuple[int, int]]:
    """Each span of this block mapping runs from a key's first letter to the end of its value's last line."""
    lines = document.lines
    key = re.compile(rb"""[- ]{%d}(['"]?)(\w+)\1 *:""" % column)
    starts = [
        (line, found)
        for line in range(first, end)
        if (found := key.match(lines.source, lines.starts[line])) and (line == first or found[0][:column].isspace())
    ]
    ends = [line for line, _ in starts[1:]] + [end]
    return {
        found[2].decode(): (found.start(1), _content_end(document, line, stop))
        for (line, found), stop in zip(starts, ends, strict=True)
    }


def mapping_column(document: LogicTable, first: int, end: int) -> int:
    """Find where the keys stand in a mapping that is a child of the root."""
    found = _FIRST_KEY.search(document.lines.span(first, end))
    return len(found[0]) if found else 2


def _content_end(document: LogicTable, first: int, end: int) -> int:
    """Comments at the end belong to whatever comes next."""
    while end - 1 > first and _FILLER.fullmatch(document.lines.span(end - 1, end)):
        end -= 1
    return int(document.lines.starts[end])


def entry_patch(document: LogicTable, span: tuple[int, int], column: int, key: str, value: Spelt) -> Patch:
    source, text = document.lines.source, to_yaml({key: value}, is_block=True).encode()
    if text.count(b"\n") == 1 and (old := _SCALAR_ENTRY.fullmatch(source, *span)):
        return Patch(old.end(1), old.start(2), text.partition(b": ")[2].rstrip())  # This keeps a comment.
    return Patch(*span, _indented(text, column, line_end(source))[column:])


def inserted_entry(document: LogicTable, at: int, column: int, key: str, value: Spelt) -> Patch:
    source, text = document.lines.source, to_yaml({key: value}, is_block=True).encode()
    return _inserted(source, at, _indented(text, column, line_end(source)))


def _inserted(source: bytes, at: int, lines: bytes) -> Patch:
    """A file whose last line has no end stays so."""
    end = line_end(source)
    return Patch(at, at, lines if source[at - 1 : at] == b"\n" else end + lines.removesuffix(end))


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip(b" "))


def _indented(text: bytes, column: int, end: bytes) -> bytes:
    return b"".join(b" " * column + line + end for line in text.splitlines())


class Block:
    """A block is the list of solutions or of rows."""

    def __init__(self, document: LogicTable, name: str) -> None:
        self._document, self._name, self._end = document, name, line_end(document.lines.source)
        self._margin = min(_indent(document.lines.span(line - 1, line)) for line in document.fields.root.lines.values())
        """The root is indented this far."""
        self._starts = (document.solutions if name == "Solutions" else document.rows).lines
        head = document.lines.span(self._starts[0] - 1, self._starts[0]) if len(self._starts) else b""
        is_list = document.fields.root.is_list
        shared_dash = _SHARED_DASH.match(head) if is_list and _indent(head) == self._margin else None
        self._shares_dash = bool(shared_dash)
        """The first item may be on the line of the root list's own dash."""
        list_column = self._margin + 2 if is_list else self._margin
        self.column = shared_dash.end() if shared_dash else _indent(head) if head else list_column

    def require_dashes(self) -> None:
        lines, dash = self._document.lines, re.compile(rb"[- ]{%d}-\s" % self.column)
        for line in self._starts.tolist():
            if not dash.match(lines.source, int(lines.starts[line - 1])):
                raise InputError(
                    f"only block-style YAML can be edited, and this item of {self._name} does not follow a dash "
                    "at the start of its line",
                    line=line,
                )

    def lines(self, item: int) -> tuple[int, int]:
        return self._document.fields.item_lines(self._starts, item)

    def span(self, item: int) -> tuple[int, int]:
        first, end = self.lines(item)
        return int(self._document.lines.starts[first]), _content_end(self._document, first, end)

    def content_column(self, item: int) -> int:
        start = self.span(item)[0]
        dash = _DASH.match(self._document.lines.source, start + self.column)
        assert dash is not None
        return dash.end() - start

    def entries(self, item: int) -> dict[str, tuple[int, int]]:
        if not (spans := entry_spans(self._document, *self.lines(item), self.content_column(item))):
            raise InputError(f"solution {item} is not a block-style mapping", line=int(self._starts[item]))
        return spans

    def row_patches(self, row: int, solution: int, score: str | None) -> Iterator[Patch]:
        source, (start, end) = self._document.lines.source, self.span(row)
        if _SHARING.match(source, start, end):  # Its numbers are written elsewhere, or are other rows' too.
            key, (_, old_score) = self._document.rows[row]
            text = to_flow([key, [str(solution), score or old_score]]).encode()
            yield Patch(start + self.column + 1, start + len(source[start:end].rstrip()), b" " + text)
            return
        *_, old_solution, old_score = (word for word in _ROW_WORD.finditer(source, start, end) if word[1])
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
            yield Patch(start + self._margin, start + self._margin + 1, b"-")
        if added:
            yield _inserted(source, self.span(count - 1)[1], text)

    def _whole(self, text: bytes) -> Patch:
        document, fields = self._document, self._document.fields
        if fields.key(self._name) not in fields.root.lines:
            raise InputError(f"the file has no {self._name}")
        first, end = document.fields.child_lines(self._name)
        if fields.root.is_list:
            starts_on_dash = self._shares_dash or self.column == self._margin + 2
            rest = text[self._margin + 1 :] if starts_on_dash else b" " + self._end + text
            text = b"-" + rest if text else b"- []" + self._end
        else:
            text = self._name.encode() + (b":" + self._end + text if text else b": []" + self._end)
        return Patch(int(document.lines.starts[first]) + self._margin, _content_end(document, first, end), text)
