"""Tells the kind of a file from its content and hands it to that kind's reader."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path

from .blas.document import SIGNATURE as RULES_SIGNATURE
from .blas.document import RuleFile
from .domain.document import Document
from .library.packed import SIGNATURE as COMPILED_SIGNATURE
from .logic.parts.header import SIGNATURE as LOGIC_SIGNATURE
from .plumbing.errors import InputError, blaming
from .plumbing.files import read_file, require_text
from .plumbing.signatures import SIGNATURE_BYTES, outside_comments
from .plumbing.words import listed
from .target.document import SIGNATURE as TARGET_SIGNATURE
from .target.document import TargetFile
from .workload.document import Workload, opened_workload
from .workload.sources.registry import SOURCES, owner_of, possible_owner_of


@dataclass(frozen=True, slots=True)
class Reader:
    description: str
    patterns: str
    """The Open dialog offers these file names."""
    signature: re.Pattern[bytes]
    read: Callable[[bytes, Path | None], Document]


def _deferred(module: str, name: str) -> Callable[[bytes, Path | None], Document]:
    """Import a large reader on first use, since all of them together take longer than reading a small file."""
    return lambda source, path: attrgetter(name)(import_module(module, __package__))(source, path)


def _tensor(form: str, source: bytes, path: Path | None) -> Document:
    from .sparse.data.text import read_frostt, read_matrix_market
    from .sparse.data_file import TensorFile, read_numpy

    return TensorFile({"mtx": read_matrix_market, "tns": read_frostt, "npy": read_numpy}[form], source, path)


def _folder(path: Path) -> Document:
    from .library.document import Library

    os.scandir(path).close()  # An unreadable subfolder is one of a library's problems, but this one leaves no library.
    return Library.of_folder(path)


_logic = _deferred(".logic.document", "LogicFile.read")
_heuristics = _deferred(".mlgo.document", "HeuristicFile.read")
_mlir = _deferred(".sparse.document", "MlirFile.read")
_archive = _deferred(".sparse.data_file", "TensorFile.of_archive")
_compiled = _deferred(".library.document", "Library.read")
READERS = (
    _LOGIC := Reader("Tensile logic file", "*.yaml *.yml *.json", LOGIC_SIGNATURE, _logic),
    Reader("MLGO heuristic file", "*.mlgo", re.compile(rb"<header>|<heuristic|gemm-version"), _heuristics),
    Reader("MLIR file", "*.mlir", re.compile(rb"#sparse_tensor[.<]|func\.func\b|tensor<"), _mlir),
    Reader("BLAS rule file", "*.td", RULES_SIGNATURE, RuleFile),
    Reader("Matrix Market file", "*.mtx", re.compile(rb"(?i)%%?MatrixMarket"), partial(_tensor, "mtx")),
    Reader(
        "FROSTT tensor",
        "*.tns",
        re.compile(rb"\A(?:\xef\xbb\xbf)?(?:\s|[#;][^\r\n]*+)*+[0-9]+[ \t]+[-+.0-9]"),
        partial(_tensor, "tns"),
    ),
    Reader("TVM target", "*.target *.json *.txt", TARGET_SIGNATURE, TargetFile),
    _COMPILED := Reader("Compiled Tensile library", "*.dat *.zlib", COMPILED_SIGNATURE, _compiled),
    _NUMPY := Reader("NumPy array", "*.npy *.npz", re.compile(rb"\A(?:\x93NUMPY|PK\x03\x04)"), partial(_tensor, "npy")),
    _ARCHIVE := Reader(
        "SuiteSparse archive", "*.tar.gz *.tgz *.tar", re.compile(rb"(?s)\A.{257}ustar(?:\0|  \0)"), _archive
    ),
)
_PATTERNS = " ".join(dict.fromkeys(pattern for source in SOURCES for pattern in source.patterns.split()))
_WORKLOAD = Reader("profile, log, table of shapes or model", _PATTERNS, re.compile(rb"(?!)"), Workload.read)
_BINARY_READERS = (_ARCHIVE, _NUMPY, _COMPILED)
_TEXT_READERS = [reader for reader in READERS if reader not in _BINARY_READERS]
READERS += (_WORKLOAD,)
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_LOGIC_HEAD_BYTES = 1 << 15
"""Looking further for a logged call would add a tenth to the time of reading a logic file."""
_NOUNS = {"logic": "a logic file", "library": "a library", "mlgo": "a heuristic file", "sparse": "an .mlir file"}
_NOUNS |= {"tensor": "a tensor", "target": "a TVM target", "blas": "a rule file", "workload": "a workload"}


def noun_of(kind: str) -> str:
    """Name a `Document.kind` as messages do."""
    return _NOUNS.get(kind, "this kind of file")


def load(path: str | os.PathLike[str]) -> Document:
    """Open a file of any kind that gemmscope reads, or a folder of logic files, or raise `InputError`."""
    path = Path(path)
    with blaming(path):
        return opened_workload(path) or (_folder(path) if path.is_dir() else parse(read_file(path), path))


def parse(source: bytes, path: Path | None = None) -> Document:
    with blaming(path):
        return _reader_for(source).read(source, path)


def _reader_for(source: bytes) -> Reader:
    for binary in _BINARY_READERS:
        if binary.signature.match(source) and not _only_starts_like_zlib(source):
            return binary
    require_text(source)
    best = _earliest(source, outside_comments)
    # Other programs print anything into a log, and a table's columns may have any name.
    reach = _LOGIC_HEAD_BYTES if best is _LOGIC else SIGNATURE_BYTES
    if owner_of(source[:reach]):
        return _WORKLOAD
    if best:
        return best
    if possible_owner_of(source):  # A log may start with pages of other output.
        return _WORKLOAD
    if best := _earliest(source, lambda signature, source, end: signature.search(source, 0, end)):
        return best
    raise InputError(f"this is not a {listed((reader.description for reader in READERS), 'or')}", line=1)


def _only_starts_like_zlib(source: bytes) -> bool:
    """Text can start with `x^` too, but compressed data soon has a control character."""
    return source.startswith(b"x") and not _CONTROL.search(source, 0, 1024)


def _earliest(
    source: bytes, search: Callable[[re.Pattern[bytes], bytes, int], re.Match[bytes] | None]
) -> Reader | None:
    """The earliest signature wins, since a name further on may mention another kind."""
    best, end = None, SIGNATURE_BYTES
    for reader in _TEXT_READERS:
        if found := search(reader.signature, source, end):
            best, end = reader, found.start()
    return best
