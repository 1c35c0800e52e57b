"""An index of where the lines of a text start."""

from codecs import BOM_UTF8

import numpy as np

_SCAN_BYTES = 1 << 18


class Lines:
    """Lines are indexed from 0 here; messages and views number them from 1."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        text = np.frombuffer(source, np.uint8)
        found = [np.array([len(BOM_UTF8) if source.startswith(BOM_UTF8) else 0], np.int32)]
        self._line_end = b"\n" if b"\n" in source else b"\r"
        line_end = ord(self._line_end)
        for at in range(0, len(text), _SCAN_BYTES):
            found.append(np.flatnonzero(text[at : at + _SCAN_BYTES] == line_end).astype(np.int32) + (at + 1))
        if not source or source[-1] != line_end:
            found.append(np.array([len(source)], np.int32))
        self.starts = np.concatenate(found)
        """It has an offset for each line, then the length of the text."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def span(self, first: int, end: int) -> bytes:
        return self.source[self.starts[first] : self.starts[end]]

    def split(self, first: int, end: int) -> list[bytes]:
        return self.span(first, end).split(self._line_end)[: end - first]

    def text(self, line: int, limit: int) -> str:
        start = int(self.starts[line])
        return self.source[start : min(self.starts[line + 1], start + limit)].decode(errors="replace").rstrip("\r\n")

    def at(self, offset: int) -> int:
        return min(max(int(self.starts.searchsorted(np.int32(offset), "right")) - 1, 0), len(self) - 1)

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the byte column count from 1."""
        line = self.at(offset)
        return line + 1, max(offset - int(self.starts[line]), 0) + 1

    def find(self, text: str, first: int) -> int | None:
        wanted = text.encode()
        offset = self.source.find(wanted, self.starts[min(first, len(self))])
        if offset < 0:
            offset = self.source.find(wanted)
        return None if offset < 0 else self.at(offset)
