"""Reads a logic file's YAML quickly by never asking PyYAML the same thing twice.

A 4 MB file has 150,000 lines and about 4,000 distinct ones. The text is cut where a root element, a solution's
`key: value` entry or a table row starts, and PyYAML reads each distinct piece once. Rows differ only in their digits,
so PyYAML reads each distinct pattern of them and NumPy reads the numbers.

A cut is only a guess from indentation. PyYAML confirms it by finding exactly one child on each piece's first line;
if it does not, or finds an error, the file is read as one piece.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count, islice, pairwise

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.lines import Lines
from ...plumbing.progress import checkpoint
from ..parts.rows import Rows, number_words, row_words
from ..parts.solutions import Entries
from ..parts.spelt import Spelt
from .events import Child, Composer

SOLUTIONS_KEYS = (5, "Solutions")
TABLE_KEYS = (7, "ExactLogic")
NODE_KEYS = ("featureIdx", "nextIdxGT", "nextIdxLTE", "threshold")

_CHUNK_LINES = 1 << 14
"""A chunk stays in cache, and lets the window have the interpreter in between."""
_MAX_COLUMN = 5
"""Lines are told apart by their first eight bytes."""
_MAX_ROOT_CHILDREN = 64
_FILLER = rb"(?:[ ]*(?:#[^\r\n]*)?\r?\n)"
_PREAMBLE = re.compile(rb"%b*+(?:---(?=\s)%b++)?" % (_FILLER, _FILLER))
_LIST_HEAD = re.compile(rb"(?:-(?= - )|(?:-|\w+:)(?=\s)%b++)( *)- " % _FILLER)
_IS_WORD_START = np.array([bytes([byte]).isalnum() or byte == ord("_") for byte in range(256)])
_UNICODE_LINE_END = re.compile("\x85|\u2028|\u2029".encode())
_WORD_ENTRY = re.compile(rb" +(\w{1,200}): (-?\w[\w.]*)\r?")
"""Most entries are a word and a word, which YAML can read in only one way."""
_NODE = b"- {%b}\r?\n".replace(b"{", rb"\{") % b", ".join(rb"%b: -?[0-9][-+.0-9e]*" % key.encode() for key in NODE_KEYS)
_NODES = re.compile(rb"(?m)^(?=(( +)- ))(?:\2%b)++" % _NODE)
_NODE_NUMBER = re.compile(r": ([^,}]+)")
_LONG_RUN = re.compile(rb"0{19,}")
_ZERO_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


class _UnsafeCutError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Root:
    """Children are keyed by position or name. Solutions come as `Entries` and the table as `Rows` if they were cut."""

    is_list: bool
    values: dict[int | str, Spelt | Entries | Rows]
    lines: dict[int | str, int]
    first_alias: str | None
    anchors: dict[str, Spelt] = field(default_factory=dict)


def read_root(lines: Lines, *, skip_bulk: bool = False) -> Root:
    try:
        return _Cutter(lines, skip_bulk).read()
    except (_UnsafeCutError, InputError):
        pass
    return read_root_whole(lines)


def read_root_whole(lines: Lines) -> Root:
    composer = Composer(len(lines.source))
    return _root(composer.children(lines.source), composer)


def _root(children: list[Child], composer: Composer) -> Root:
    keyed = {index if child.key is None else child.key: child for index, child in enumerate(children)}
    return Root(
        is_list=all(child.key is None for child in children),
        values={key: child.value for key, child in keyed.items()},
        lines={key: child.line for key, child in keyed.items()},
        first_alias=composer.first_alias,
        anchors=composer.anchors,
    )


class _Cutter:
    def __init__(self, lines: Lines, skip_bulk: bool) -> None:
        self._lines = lines
        self._skip_bulk = skip_bulk
        self._composer = Composer(len(lines.source))
        self._bytes = np.frombuffer(lines.source, np.uint8)

    def read(self) -> Root:
        lines = self._lines
        preamble = _PREAMBLE.match(lines.source, lines.starts[0])
        assert preamble is not None
        first = lines.at(preamble.end())
        end = len(lines) - (lines.span(len(lines) - 1, len(lines)).rstrip(b"\r\n") == b"...")
        is_list = lines.source.startswith(b"-", preamble.end())
        opening = self._bytes.take(lines.starts[first:end], mode="clip")
        cuts = first + np.flatnonzero(opening == ord("-") if is_list else _IS_WORD_START.take(opening))
        _require(0 < len(cuts) <= _MAX_ROOT_CHILDREN and cuts[0] == first and b"\n" in lines.source)
        children = [
            self._root_child(position, start, stop, is_list)
            for position, (start, stop) in enumerate(pairwise([*cuts.tolist(), end]))
        ]
        return _root(children, self._composer)

    def _root_child(self, position: int, start: int, stop: int, is_list: bool) -> Child:
        lines = self._lines
        begin, end = int(lines.starts[start]), int(lines.starts[stop])
        _require(not is_list or lines.source[begin + 1 : begin + 2].isspace())
        head = _LIST_HEAD.match(lines.source, begin, end)
        key = head and (position if is_list else head[0].partition(b":")[0].decode(errors="replace"))
        if key == "Library" and position:
            return Child("Library", [], start + 1) if self._skip_bulk else self._regions(begin, end, start)
        if key not in SOLUTIONS_KEYS + TABLE_KEYS:
            head = None
        from_line = start if position else 0
        text = lines.source[lines.starts[from_line] : head.end(1) if head else end]
        children = self._composer.children(text, from_line + 1)
        _require(len(children) == 1 and not self._composer.needs_context)
        if not head or self._skip_bulk:
            return children[0]
        first = lines.at(head.end(1))
        column = head.end(1) - int(lines.starts[first])
        _require(column <= _MAX_COLUMN)
        read = self._entries if key in SOLUTIONS_KEYS else self._rows
        return children[0]._replace(value=read(first, stop, column))

    def _regions(self, begin: int, end: int, start: int) -> Child:
        """Decision trees are thousands of nodes of one pattern. PyYAML gets a number in place of each run of them."""
        runs: list[bytes] = []

        def numbered(run: re.Match[bytes]) -> bytes:
            runs.append(run[0])
            return run[1] + b"nodes%d" % len(runs) + b"\n" * run[0].count(b"\n")

        _require(self._lines.source.find(b"nodes", begin, end) < 0)
        children = self._composer.children(_NODES.sub(numbered, self._lines.source[begin:end]), start + 1)
        _require(len(children) == 1 and not self._composer.needs_context)
        unread = {f"nodes{number}": run for number, run in enumerate(runs, 1)}
        for region in children[0].value:
            match region:
                case {"trees": list(trees)}:
                    for tree in trees:
                        match tree:
                            case {"tree": list([str(name)]) as nodes} if name in unread:
                                words = _NODE_NUMBER.findall(unread.pop(name).decode())
                                nodes[:] = [
                                    dict(zip(NODE_KEYS, words[at : at + 4], strict=True))
                                    for at in range(0, len(words), 4)
                                ]
        _require(not unread)
        return children[0]

    def _entries(self, first: int, stop: int, column: int) -> Entries:
        code_of: dict[bytes, int] = defaultdict(count().__next__)
        distinct: list[tuple[str | None, Spelt]] = []
        codes, opens, item_lines = [], [], []
        for text, cut_lines, opens_item in self._chunks(first, stop, column, at_entries=True):
            codes.append(np.fromiter(map(code_of.__getitem__, text.split(b"\0")), np.int32, len(cut_lines)))
            pieces = _newest(code_of, len(distinct))
            words = list(map(_WORD_ENTRY.fullmatch, pieces))
            unread = [piece for piece, found in zip(pieces, words, strict=True) if not found]
            others = iter(self._confirm(unread, depth=2))
            distinct += [(found[1].decode(), found[2].decode()) if found else next(others)[:2] for found in words]
            opens.append(opens_item)
            item_lines.append(cut_lines[opens_item] + 1)
        return Entries(
            keys=[key or "" for key, _ in distinct],
            values=[value for _, value in distinct],
            codes=np.concatenate(codes),
            bounds=np.flatnonzero(np.concatenate([*opens, [True]])),
            lines=np.concatenate(item_lines),
        )

    def _rows(self, first: int, stop: int, column: int) -> Rows:
        code_of: dict[bytes, int] = defaultdict(count().__next__)
        pattern_widths: list[int] = []
        words, widths, row_lines = [], [], []
        for text, cut_lines, _ in self._chunks(first, stop, column, at_entries=False):
            codes = np.fromiter(map(code_of.__getitem__, _pattern(text).split(b"\0")), np.int32, len(cut_lines))
            patterns = _newest(code_of, len(pattern_widths))
            for pattern, child in zip(patterns, self._confirm(patterns, depth=1), strict=True):
                found = row_words(child.value, child.line)
                _require([word.encode() for word in found] == number_words(pattern).split())
                pattern_widths.append(len(found))
            words.append(number_words(text))
            widths.append(np.array(pattern_widths, np.int8)[codes])
            row_lines.append(cut_lines + 1)
        return Rows(words, widths, np.concatenate(row_lines))

    def _chunks(
        self, first: int, stop: int, column: int, *, at_entries: bool
    ) -> Iterator[tuple[bytes, np.ndarray, np.ndarray]]:
        """Cut the list whose dashes stand in `column`.

        Yields text with a zero byte between pieces, the line of each piece, and which pieces open a list item.
        """
        line = first
        while line < stop:
            checkpoint(line / len(self._lines))
            end = min(line + _CHUNK_LINES, stop)
            offsets = self._lines.starts[line : end + 1].astype(np.intp)
            text = np.concatenate([self._bytes[offsets[0] : offsets[-1]], np.full(8, ord("\n"), np.uint8)])
            offsets -= offsets[0]
            if line == first:
                text[:column] = ord(" ")  # The root list's own dash may share this line.
            heads = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))[offsets[:-1]]
            is_cut = opens_item = _start_with(heads, b" " * column + b"- ")
            if at_entries:
                has_key = _IS_WORD_START.take(heads.view(np.uint8)[column + 2 :: 8])
                _require(has_key[opens_item].all())
                is_cut = opens_item | _start_with(heads, b" " * (column + 2)) & has_key
                text[offsets[:-1][opens_item] + column] = ord(" ")
            cuts = np.flatnonzero(is_cut)
            length = end - line
            if end < stop:  # The last piece may go on in the next chunk.
                _require(len(cuts) > 1)
                length, cuts = int(cuts[-1]), cuts[:-1]
            text[offsets[cuts[1:]] - 1] = 0
            size = offsets[length] - (text[offsets[length] - 1] == ord("\n"))
            yield text[:size].tobytes(), (line + cuts).astype(np.int32), opens_item[cuts]
            line += length

    def _confirm(self, pieces: list[bytes], depth: int) -> list[Child]:
        if not pieces:
            return []
        text = b"\n".join([*pieces, b""])
        # YAML knows other line ends too, which would put its count of lines out of step with ours.
        _require(text.count(b"\r") == text.count(b"\r\n") and (text.isascii() or not _UNICODE_LINE_END.search(text)))
        children = self._composer.children(text, 0, depth)
        expected = list(accumulate([piece.count(b"\n") + 1 for piece in pieces[:-1]], initial=0))
        _require([child.line for child in children] == expected and not self._composer.needs_context)
        return children


def _require(safe: object) -> None:
    if not safe:
        raise _UnsafeCutError


def _newest(code_of: dict[bytes, int], known: int) -> list[bytes]:
    return list(islice(reversed(code_of), len(code_of) - known))[::-1]


def _start_with(heads: np.ndarray, prefix: bytes) -> np.ndarray:
    return heads & np.uint64(256 ** len(prefix) - 1) == np.uint64(int.from_bytes(prefix, "little"))


def _pattern(text: bytes) -> bytes:
    """Write every run of digits as one 0, or as a number beyond 64 bits if it may be one."""
    text = text.translate(_ZERO_DIGITS)
    if b"0" * 19 in text:
        text = _LONG_RUN.sub(b"9" * 20, text)
    characters = np.frombuffer(text, np.uint8)
    is_digit = characters == ord("0")
    return characters.compress(np.concatenate([[True], ~(is_digit[1:] & is_digit[:-1])])).tobytes()
