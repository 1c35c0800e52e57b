"""Replacements of byte ranges, by which an edit changes only its own lines."""

from collections.abc import Iterable
from typing import NamedTuple


class Patch(NamedTuple):
    start: int
    end: int
    text: bytes


def patched(source: bytes, patches: Iterable[Patch]) -> bytes:
    parts, done, view = [], 0, memoryview(source)
    for start, end, text in sorted(patches, key=lambda patch: patch[:2]):
        parts += [view[done:start], text]
        done = max(done, end)
    return b"".join([*parts, view[done:]])


def line_end(source: bytes) -> bytes:
    return b"\r\n" if source[: source.find(b"\n") + 1].endswith(b"\r\n") else b"\n"
