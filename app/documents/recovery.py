"""Keeps a copy of unsaved work, so that the start after a crash can offer it back."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from PySide6.QtCore import QLockFile

from ...engine import InputError
from ...engine.domain.document import Document
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.files import Stamp, read_json, write_file
from ...engine.readers import parse

_VERSION = 1
_PIECE_BYTES = 1 << 14


@dataclass(frozen=True, slots=True)
class Recovered:
    document: Document
    path: Path | None
    stamp: Stamp  # The file on disk was like this when it was read.


class RecoveryFile:
    """Its lock tells other windows that its owner is alive. Reading and writing may run on any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)

    @classmethod
    def new(cls, folder: Path) -> Self:
        return cls(folder / f"{os.urandom(8).hex()}.json")

    @classmethod
    def orphans(cls, folder: Path) -> list[Self]:
        """Return the files whose owner has gone. They now belong to the caller."""
        return [file for file in map(cls, sorted(folder.glob("*.json"))) if file._lock.tryLock(0)]

    def claim(self) -> None:
        with blaming(self.path.parent):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()


def keep_copy(file: Path, document: Document | None, path: Path | None, stamp: Stamp) -> None:
    """With no document there is nothing to keep, and the copy goes."""
    if document is None:
        with blaming(file):
            file.unlink(missing_ok=True)
        return
    # Latin-1 takes any bytes to text and back. It goes piece by piece, or the window would wait for the interpreter.
    source = document.to_bytes()
    pieces = (
        json.dumps(source[at : at + _PIECE_BYTES].decode("latin-1"))[1:-1].encode()
        for at in range(0, len(source), _PIECE_BYTES)
    )
    head = json.dumps({"version": _VERSION, "path": path and str(path), "stamp": stamp, "content": ""})
    write_file(file, b"".join([head.removesuffix('"}').encode(), *pieces, b'"}']))


def read_copy(file: Path) -> Recovered:
    record = read_json(file, _VERSION)
    try:
        path = record["path"] and Path(record["path"])
        document = parse(record["content"].encode("latin-1"), path)
        return Recovered(document, path, record["stamp"] and tuple(record["stamp"]))
    except (KeyError, TypeError, AttributeError, UnicodeError):
        raise InputError("this recovery file is damaged", path=file) from None
