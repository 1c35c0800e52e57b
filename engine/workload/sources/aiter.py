"""Reads the GEMM tables that AITER and gradlib tune, before or after tuning."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...calls.spellings import kind_of
from ...domain.devices import Gpu
from ...domain.gemm_type import GemmType
from ...domain.shape import Shape
from ...plumbing.errors import InputError
from ...plumbing.files import read_file, require_text
from ...plumbing.lines import Lines
from ...plumbing.words import listed
from ..entries import Entry, fastest, global_index
from .source import Reading, ReadOptions, Source
from .tabular.headings import has_sizes, names_of
from .tabular.layout import find_layout, lines_of
from .tabular.table import Sheet, at_line

_OWN_COLUMNS = {"libtype", "solidx", "soltimes", "kernelid", "cu_num", "q_dtype_w", "scaleab", "bpreshuffle", "indtype"}
_OWN_WORDS = re.compile(rf"\b(?:{'|'.join(sorted(_OWN_COLUMNS))})\b".encode(), re.IGNORECASE)
_NOT_IN_GRADLIB = {"scaleab", "kernelname", "cu_num", "gfx", "us"}
_FILE_NAME = re.compile(r"(?:.*_)?(?:(?:un)?tuned_(?:batched_)?gemm|asm_a8w8_gemm).*\.csv")
_TYPES_IN_NAMES = {"a4w4": "f4", "a8w8_blockscale": "f8", "bf16": "bf16"}
_LIBRARIES = ("hipblaslt", "rocblas")
_UNKNOWN = "unknown"


def _names(head: bytes) -> set[str]:
    layout = find_layout(lines_of(head[: 1 << 13]))
    return set(names) if layout and layout.has_header and has_sizes(names := names_of(layout.headings)) else set()


def _owns(head: bytes) -> bool:
    if not _OWN_WORDS.search(head, 0, 1 << 13):
        return False
    names = _names(head)
    # A table that gives its own transposes is not AITER's, whatever columns they share.
    return bool(names & _OWN_COLUMNS) and not any(name.startswith("trans") for name in names)


def _open(path: Path, options: ReadOptions) -> Reading | None:
    """Only its name tells a list of shapes for AITER's tuner from any other."""
    if not _FILE_NAME.fullmatch(path.name) or not path.is_file():
        return None
    require_text(content := read_file(path))
    names = _names(content)
    is_own = _owns(content) or (names and names <= {*"mnk", "batch", "bias", "dtype", "output_type", "splitk", "us"})
    return _read(content, path, options) if is_own else None


def _read(content: bytes, path: Path | None, options: ReadOptions) -> Reading:
    table = Sheet(content)
    names = set(table.names)
    is_gradlib = bool(names & {"soltimes", "indtype"}) and not names & _NOT_IN_GRADLIB
    file_name = path.name if path and _FILE_NAME.fullmatch(path.name) else ""
    assumed: dict[str, None] = {}
    rows = []
    for line, values in table.rows():
        with at_line(line):
            shape = Shape(*(table.size(values, axis) for axis in "mnk"))
            if table.text(values, "batch"):
                shape = replace(shape, batch=table.size(values, "batch"))
            if is_gradlib == options.swaps_m_and_n:
                shape = shape.transposed()
            entry = Entry(shape, _kind(table, values, file_name, assumed), line=line, gpu=_gpu(table, values))
            rows.append(_with_result(table, values, entry))
    entries = fastest(rows)
    if is_gradlib:
        order = "This is gradlib's table, whose N is tokens: each row is a column-major TN GEMM as it stands."
    else:
        order = "This is AITER's table, whose M is tokens: each row is a column-major TN GEMM with M and N exchanged."
    notes = [*table.notes(), order, *assumed, "The table does not count calls, so each GEMM has one."]
    if options.swaps_m_and_n:
        notes.append("M and N were then swapped, as asked.")
    if "soltimes" in names:
        notes.append(
            f"The soltimes column was read as {'milliseconds' if _is_in_milliseconds(table) else 'microseconds'}."
        )
    if len(entries) < len(rows):
        notes.append("Of several rows for one GEMM on one GPU, the fastest was kept.")
    gpus = list(dict.fromkeys(entry.gpu for entry in entries))
    if len(gpus) > 1:
        notes.append(f"The rows for {listed(gpu or 'no named GPU' for gpu in gpus)} are kept apart.")
    gpu = gpus[0] if len(gpus) == 1 and gpus[0] and gpus[0].architecture != _UNKNOWN else None
    return Reading(entries, Lines(content), notes, table.problems, gpu=gpu)


def _is_in_milliseconds(table: Sheet) -> bool:
    """The tuner moved to microseconds as it began to name kernels."""
    return not {"us", "kernelname"} & set(table.names)


def _gpu(table: Sheet, values: dict[str, str]) -> Gpu | None:
    architecture, cu_count = table.text(values, "gfx"), table.count(values, "cu_num")
    return Gpu(architecture or _UNKNOWN, cu_count or None) if architecture or cu_count else None


def _kind(table: Sheet, values: dict[str, str], file_name: str, assumed: dict[str, None]) -> GemmType:
    column = next(filter(values.get, ("q_dtype_w", "indtype", "dtype")), "dtype")
    inputs, output = table.text(values, column), table.text(values, "output_type")
    if not inputs:
        inputs = next((name for word, name in _TYPES_IN_NAMES.items() if word in file_name), "")
        origin = f"The file's name makes the inputs {inputs}." if inputs else "The table does not give its input type."
        assumed[origin] = None
    if inputs and not output and (column == "q_dtype_w" or not values.get(column)):
        output = "bf16"
        assumed["The output is taken to be bf16, which AITER tunes with."] = None
    scales = table.text(values, "scaleab")
    if not scales and ("blockscale" in file_name or column == "q_dtype_w"):
        scales = "block" if "blockscale" in file_name else "vector"
        assumed[f"The inputs are taken to have {scales} scales, as in AITER's kernels for such a table."] = None
    shuffle = table.text(values, "bpreshuffle") or str("bpreshuffle" in file_name)
    return _kind_of(inputs, output, table.text(values, "bias"), scales, shuffle)


@lru_cache(256)
def _kind_of(inputs: str, output: str, bias: str, scales: str, shuffle: str) -> GemmType:
    if shuffle.lower() not in ("true", "false", "1", "0"):
        raise InputError("bpreshuffle must be True or False")
    kind = kind_of({"transposes": "TN", "a_type": inputs, "output_type": output, "bias": bias, "scales": scales})
    # The weight is AITER's B, and the library's A.
    return replace(kind, special=("SwizzleTensorA",)) if shuffle.lower() in ("true", "1") else kind


def _with_result(table: Sheet, values: dict[str, str], entry: Entry) -> Entry:
    column = "us" if "us" in table.names else "soltimes"
    seconds = table.seconds(values, column, 1e3 if _is_in_milliseconds(table) else 1e6, entry.line)
    back_end, kernel = table.text(values, "libtype").lower(), table.text(values, "kernelname")
    kernel = "" if kernel.lower() in ("none", "nan") else kernel
    if back_end not in _LIBRARIES:  # Its index and its split count in that back end's own terms.
        name = ": ".join(filter(None, (back_end, kernel)))
        return entry._replace(seconds=seconds, kernel_names=(name,) if name else ())
    entry = entry._replace(seconds=seconds, library=back_end, kernel_names=(kernel,) if kernel else ())
    if index := table.text(values, "solidx"):
        try:
            digits = index if index.startswith("-") else str(table.count(values, "solidx"))
            return entry._replace(global_index=global_index(digits, back_end))
        except InputError as error:
            table.warn("unread-index", error.message, entry.line)
    return entry


SOURCE = Source("table from AITER or gradlib", "*.csv", _read, _owns, open=_open, options=("swaps_m_and_n",))
