"""Unpacks a compiled library: one msgpack map, which the newest builds compress."""

import gc
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..plumbing.errors import InputError
from ..plumbing.files import MAX_FILE_BYTES
from ..plumbing.progress import checkpoint
from ..plumbing.words import byte_size

SIGNATURE = re.compile(rb"\A(?:[\x81-\x8f](?:\xa9solutions|\xa7library|\xa7version)|\x78[\x01\x5e\x9c\xda])")
_PIECE = 1 << 24


def _expanded(source: bytes) -> bytes:
    # Counting first means that a file which expands too far never takes the memory.
    stream, size, rest = zlib.decompressobj(), 0, source
    while not stream.eof and (piece := stream.decompress(rest, _PIECE)):
        checkpoint()
        size, rest = size + len(piece), stream.unconsumed_tail
        if size > MAX_FILE_BYTES:
            raise InputError(f"the library expands past the limit of {byte_size(MAX_FILE_BYTES)}")
    return zlib.decompress(source, bufsize=max(size, 1))


@contextmanager
def uncollected() -> Iterator[None]:
    """An unpacked library is many containers and no cycles, and collecting meanwhile would triple the time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@uncollected()
def unpacked(source: bytes) -> dict[Any, Any]:
    import msgspec

    try:
        root = msgspec.msgpack.decode(_expanded(source) if source[:1] == b"\x78" else source)
    except (ValueError, TypeError, zlib.error, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"the compiled library is damaged: {error or type(error).__name__}") from None
    if not isinstance(root, dict):
        raise InputError("a compiled library is a map, and this is not")
    return root
