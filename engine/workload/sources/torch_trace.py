"""Reads a PyTorch profile, or a folder with one for each rank."""

import io
import re
from contextlib import closing
from pathlib import Path

from ...logic.parts.header import SIGNATURE as LOGIC_SIGNATURE
from ...plumbing.errors import InputError
from ...plumbing.signatures import SIGNATURE_BYTES
from .profiles.streams import OBJECT_START, head_of, mentions, pieces_of, pieces_of_file
from .source import Reading, ReadOptions, Source

_EVENTS = re.compile(rb'"traceEvents"\s*:\s*\[')
_OWN_KEY = re.compile(
    rb'"(?:traceEvents|traceName|schemaVersion|deviceProperties|distributedInfo|record_shapes|displayTimeUnit'
    rb'|baseTimeNanoseconds|(?:hip|cuda)_runtime_version)"\s*:'
)
_FOREIGN_KEY = re.compile(rb'"(?:kind|model_type|architectures|weight_map)"\s*:')
"""A TVM target, a model's config and a checkpoint's index have readers that say where they end."""
_METADATA_FIRST = re.compile(OBJECT_START.pattern + rb'metadata"')


def _owns(head: bytes) -> bool:
    """A trace that ends before its events is claimed too, since another reader might quote its metadata."""
    if not OBJECT_START.match(head):
        return bool(_EVENTS.search(head))
    # A checkpoint's index starts with "metadata" as well.
    return bool(_OWN_KEY.search(head) or (_METADATA_FIRST.match(head) and b'"weight_map"' not in head))


def _is_trace(path: Path) -> bool:
    head = head_of(path)
    return _owns(head) or bool(len(head) == SIGNATURE_BYTES and OBJECT_START.match(head) and mentions(path, _EVENTS))


def _refuse_if_cut_short(path: Path) -> None:
    """Metadata may have any key and come first, so a trace can end before anything shows that it is one."""
    if not OBJECT_START.match(head := head_of(path)) or _FOREIGN_KEY.search(head) or LOGIC_SIGNATURE.search(head):
        return
    from .profiles.scanner import CutShortError, JsonScanner

    with closing(pieces_of_file(path)) as pieces:
        try:
            JsonScanner(pieces).skip()
        except CutShortError:
            raise
        except InputError:  # Other formats look like JSON without being it.
            return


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
        _refuse_if_cut_short(path)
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
    may_own=_EVENTS.search,
    open=_open,
    options=("capture",),
)
