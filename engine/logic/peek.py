"""Reads a logic file's header from its two ends, without the solutions and rows between them."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..plumbing.errors import InputError, blaming
from ..plumbing.files import read_file
from ..plumbing.lines import Lines
from .parts.header import Header
from .yaml.cuts import read_root, read_root_whole
from .yaml.fields import Fields

_END_BYTES = 1 << 13
_LIST_HEAD = re.compile(rb"(?:[^-\n].*\n|---.*\n|\n)*+(?:- .*\n(?:[^-\n].*\n|\n)*+){5}(?=-\s)")
_MAPPING_HEAD = re.compile(rb"(?s).*?\n(?=(?:DefaultSolution|Solutions):)")
_DERIVED = re.compile(
    rb"(?m)^  (?:Ind|NumInd|Mirror|Tensor|Tile|Total|SetConst|ZeroPad|Assigned|Allow|Silent|UseInitial)"
    rb"\w*: (?:\w+|\[[\d, ]*\])\r?\n"
)
"""Half of a problem type's lines, which say nothing that the others do not."""
_LIST_TAIL = re.compile(rb"\n(- (?:\w+Efficiency|Experimental\w*)\r?\n(?:- \w+(?:\r?\n|\Z))*)(?:\.\.\.)?\s*\Z")
_MAPPING_TAIL = re.compile(rb"\n((?:\w+: \w+\r?\n)*PerfMetric: \w+\r?\nLibraryType: (?!Matching)\w+)\s*\Z")


def read_header(path: str | os.PathLike[str]) -> Header:
    """For listings: skips the solutions and the table, and so does not notice faults in them."""
    path = Path(path)
    with blaming(path):
        head, tail = _ends(path)
        # Where both ends are laid out as Tensile writes them, the middle need not leave the disk.
        with suppress(InputError):
            if (start := _LIST_HEAD.match(head)) and (end := _LIST_TAIL.search(tail)):
                return _header(_DERIVED.sub(b"", start[0]) + b"- []\n" + b"- null\n" * 4 + end[1])
            if not start and (start := _MAPPING_HEAD.match(head)) and (end := _MAPPING_TAIL.search(tail)):
                return _header(_DERIVED.sub(b"", start[0]) + b"Solutions: []\nExactLogic: []\n" + end[1])
        return _header(read_file(path))


def read_head(path: Path, library_type: str) -> tuple[bytes, Header | None]:
    """For a file that cannot be read: its first bytes, and what they say if they are whole."""
    head = b""
    with suppress(InputError, OSError):
        head, _ = _ends(path)
        if start := _LIST_HEAD.match(head):
            ending = b"- Equality\n" if re.search(rb"\n  (?:UseBias|GroupedGemm):", head) else b""
            return head, replace(_header(start[0] + b"- []\n" + b"- null\n" * 5 + ending), library_type=library_type)
        if start := _MAPPING_HEAD.match(head):
            return head, replace(
                _header(start[0] + b"Solutions: []\nLibraryType: Equality\n"), library_type=library_type
            )
    return head, None


def _ends(path: Path) -> tuple[bytes, bytes]:
    if not path.is_file():
        return b"", b""
    with path.open("rb") as file:
        head = file.read(_END_BYTES)
        file.seek(max(0, file.seek(0, os.SEEK_END) - 512))
        return head, file.read()


def _header(source: bytes) -> Header:
    lines = Lines(source)
    root = read_root(lines, skip_bulk=True) if len(source) > _END_BYTES else read_root_whole(lines)
    return Fields(root, lines).header()
