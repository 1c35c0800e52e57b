"""A profile's bytes, a piece at a time, since one may be larger than is wise to load."""

import gzip
import io
import re
import zlib
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from ....plumbing.errors import InputError
from ....plumbing.progress import checkpoint
from ....plumbing.signatures import SIGNATURE_BYTES
from ....plumbing.words import byte_size

MAX_PROFILE_BYTES = 4 * 10**9
PIECE_BYTES = 1 << 19
OBJECT_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
_GZIP_MAGIC = b"\x1f\x8b"
_BEST_GZIP_RATIO = 1032


def _is_gzip(file: BinaryIO) -> bool:
    start = file.read(len(_GZIP_MAGIC))
    file.seek(0)
    return start == _GZIP_MAGIC


def head_of(path: Path) -> bytes:
    """Empty for a pipe, which can be read only once, and for a file whose own reader will say what is wrong."""
    with suppress(OSError, EOFError, zlib.error):
        if path.is_file():
            with path.open("rb") as file:
                return (gzip.GzipFile(fileobj=file) if _is_gzip(file) else file).read(SIGNATURE_BYTES)
    return b""


def mentions(path: Path, word: re.Pattern[bytes]) -> bool:
    tail = b""
    with closing(pieces_of_file(path)) as pieces:
        for piece in pieces:
            if word.search(tail + piece):
                return True
            tail = piece[-256:]
    return False


def pieces_of_file(path: Path) -> Generator[bytes, None, None]:
    with path.open("rb") as file:
        yield from pieces_of(file, path.stat().st_size)


def pieces_of(file: BinaryIO, size: int) -> Generator[bytes, None, None]:
    """A gzipped file is decompressed. Each piece reports progress, and so is a chance to cancel."""
    too_large = f"the profile is over the limit of {byte_size(MAX_PROFILE_BYTES)}; record fewer steps"
    if size > MAX_PROFILE_BYTES:
        raise InputError(too_large)
    stream, total = file, 0
    if _is_gzip(file):
        file.seek(max(size - 4, 0), io.SEEK_SET)  # A whole gzip file ends with its size.
        if MAX_PROFILE_BYTES < int.from_bytes(file.read(), "little") <= size * _BEST_GZIP_RATIO:
            raise InputError(f"the gzip file is cut short, or {too_large}")
        file.seek(0)
        stream = gzip.GzipFile(fileobj=file)
    try:
        while piece := stream.read(PIECE_BYTES):
            if (total := total + len(piece)) > MAX_PROFILE_BYTES:
                raise InputError(too_large)
            checkpoint(min(file.tell() / max(size, 1), 1))
            yield piece
    except EOFError:
        raise InputError("the gzip file is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError("the gzip file is damaged") from None
