"""Reads a PyTorch profile, or a folder with one for each rank."""

import io
import re
from contextlib import closing
from pathlib import Path

from ...logic.parts.header import SIGNATURE as LOGIC_SIGNATURE
from ...plumbing.signatures import SIGNATURE_BYTES
from .profiles.streams import OBJECT_START, head_of, mentions, pieces_of, pieces_of_file
from .source import Reading, ReadOptions, Source

_EVENTS = re.compile(rb'"traceEvents"\s*:')
_OWN_KEY = re.compile(
    rb'"(?:traceEvents|traceName|schemaVersion|deviceProperties|distributedInfo|record_shapes|displayTimeUnit'
    rb'|baseTimeNanoseconds|(?:hip|cuda)_runtime_version)"\s*:'
)
_METADATA_FIRST = re.compile(OBJECT_START.pattern + rb'metadata"')


def _owns(head: bytes) -> bool:
    """A trace that ends before its events is claimed too, since another reader might quote its metadata."""
    if not OBJECT_START.match(head):
        return False
    # A checkpoint's index starts with "metadata" as well.
    return bool(_OWN_KEY.search(head) or (_METADATA_FIRST.match(head) and b'"weight_map"' not in head))


def _is_trace(path: Path) -> bool:
    head = head_of(path)
    return _owns(head) or bool(len(head) == SIGNATURE_BYTES and OBJECT_START.match(head) and mentions(path, _EVENTS))


def _is_logic(path: Path) -> bool:
    if path.suffix in (".yaml", ".yml"):
        return bool(LOGIC_SIGNATURE.search(head_of(path)))
    return path.suffix in (".dat", ".zlib")


def _ranks(folder: Path) -> list[Path]:
    """A folder with logic files is a library, whatever else lies in it."""
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    candidates = [path for path in paths if path.name.endswith((".json", ".json.gz"))]
    return [] if not candidates or any(map(_is_logic, paths)) else list(filter(_is_trace, candidates))


def _open(path: Path, options: ReadOptions) -> Reading | None:
    if path.is_dir():
        if not (ranks := _ranks(path)):
            return None
        from .profiles.traces import read_ranks

        return read_ranks(ranks, options.capture)
    if not _is_trace(path):
        return None
    from .profiles.traces import read_trace

    with closing(pieces_of_file(path)) as pieces:
        return read_trace(pieces, options.capture)


def _read(content: bytes, _: Path | None, options: ReadOptions) -> Reading:
    from .profiles.traces import read_trace

    return read_trace(pieces_of(io.BytesIO(content), len(content)), options.capture)


SOURCE = Source(
    "PyTorch profile",
    "*.json *.json.gz",
    _read,
    owns=_owns,
    may_own=lambda content: OBJECT_START.match(content) and _EVENTS.search(content),
    open=_open,
    options=("capture",),
)
