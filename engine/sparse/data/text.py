"""Reads tensors from Matrix Market and FROSTT text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ...plumbing.errors import InputError, Problem
from ...plumbing.lines import Lines
from ...plumbing.progress import checkpoint
from ...plumbing.words import counted, listed, shortened
from .tensor import Tensor, checked_shape, first_outside

_CHUNK_LINES = 1 << 14
_BANNER = re.compile(rb"(?i)%%?MatrixMarket")
_COMMENTS = ("%", "#", ";")
_FIELDS = {"real": [float], "double": [float], "integer": [np.int64], "complex": [float, float], "pattern": []}
_MIRRORS = {"symmetric": np.positive, "skew-symmetric": np.negative, "hermitian": np.conj}


def _content(lines: Lines, first: int = 0) -> Iterator[tuple[int, list[str]]]:
    for line in range(first, len(lines)):
        if words := re.split("[%#;]", lines.span(line, line + 1).decode(errors="replace"), maxsplit=1)[0].split():
            yield line, words


def _whole_numbers(words: Sequence[str]) -> list[int] | None:
    return list(map(int, words)) if all(re.fullmatch("[0-9]{1,18}", word) for word in words) else None


def _shape(sizes: Sequence[int], line: int) -> tuple[int, ...]:
    try:
        return checked_shape(sizes)
    except InputError as error:
        raise InputError(error.message, line=line + 1) from None


class _Entries:
    def __init__(self, lines: Lines, first: int, rank: int, value_types: Sequence[type], count: int | None) -> None:
        self._lines, self._first = lines, first
        value_fields = [(f"value{at}", kind) for at, kind in enumerate(value_types)]
        self._layout = np.dtype([("at", np.int64, (rank,)), *value_fields])
        self._expected = f"expected {counted(rank, 'whole coordinate')} and {counted(len(value_types), 'value')}"
        try:
            table, has_more = self._read_all(len(lines)), False
        except InputError as error:
            after = next(islice(_content(lines, first), count, None), None) if count is not None else None
            if after is None or (error.line or 0) <= after[0]:
                raise
            table, has_more = self._read_all(after[0]), True
        self.notes: list[Problem] = []
        if count is not None and len(table) < count:
            declared = counted(count, "entry", "entries")
            raise InputError(f"the file is cut short: it declares {declared} and holds {len(table):,}", line=len(lines))
        if count is not None and (has_more or len(table) > count):
            message = f"as in MLIR, the lines after the {count:,} declared entries are ignored"
            self.notes.append(Problem("warning", "extra-entries", message, self.line_of(count)))
        self.coordinates = np.ascontiguousarray(table["at"][:count].T - 1)
        parts = [table[f"value{at}"][:count].copy() for at in range(len(value_types))]
        if len(parts) == 2:  # Multiplying by 1j would turn the real part beside an infinity into NaN.
            parts = [np.column_stack(parts).view(complex).ravel()]
        self.values = parts[0] if parts else np.ones(self.coordinates.shape[1])

    def _read_all(self, end: int) -> np.ndarray:
        chunks = [self._read(at, min(at + _CHUNK_LINES, end)) for at in range(self._first, end, _CHUNK_LINES)]
        return np.concatenate([np.empty(0, self._layout), *chunks])

    def _read(self, start: int, end: int) -> np.ndarray:
        checkpoint(start / len(self._lines))
        text = self._lines.span(start, end).decode(errors="replace")
        if any(mark in text for mark in _COMMENTS):
            text = re.sub(r"[%#;][^\r\n]*", "", text)
        try:
            return np.loadtxt(text.splitlines(), self._layout, ndmin=1) if text.strip() else np.empty(0, self._layout)
        except ValueError:
            if end - start == 1:
                raise InputError(f"{self._expected}, found {shortened(text.strip())!r}", line=end) from None
        middle = (start + end) // 2  # Halve until the faulty line stands alone.
        return np.concatenate([self._read(start, middle), self._read(middle, end)])

    def line_of(self, entry: int) -> int:
        return next(islice(_content(self._lines, self._first), entry, None), (len(self._lines) - 1,))[0] + 1

    def require_inside(self, shape: Sequence[int]) -> None:
        if (entry := first_outside(shape, self.coordinates)) is not None:
            cell, sizes = tuple((self.coordinates[:, entry] + 1).tolist()), "×".join(map(str, shape))
            raise InputError(f"{cell} is outside the shape {sizes}; coordinates start at 1", line=self.line_of(entry))


def read_matrix_market(lines: Lines) -> tuple[Tensor, list[Problem]]:
    if not (start := _BANNER.search(lines.source)):
        raise InputError("the first line must start with %%MatrixMarket", line=1)
    banner_line = lines.at(start.start())
    banner = lines.text(banner_line, 200).lower().split()[1:]
    allowed = (("matrix",), ("coordinate", "array"), _FIELDS, ("general", *_MIRRORS))
    for word, known in zip([*banner, "", "", "", ""], allowed, strict=False):
        if word not in known:
            message = f"the first line needs {listed(known, 'or')} where it has {word or 'nothing'}"
            raise InputError(message, line=banner_line + 1)
    _, layout, field, symmetry = banner[:4]
    is_dense = layout == "array"
    line, words = next(_content(lines), (len(lines) - 1, []))
    if not (sizes := _whole_numbers(words)) or len(sizes) != (2 if is_dense else 3):
        wanted = "rows and columns" if is_dense else "rows, columns and entries"
        raise InputError(f"expected the numbers of {wanted}", line=line + 1)
    shape, skew = _shape(sizes[:2], line), symmetry == "skew-symmetric"
    if symmetry != "general" and shape[0] != shape[1]:
        raise InputError(f"a {symmetry} matrix must be square", line=line + 1)
    if is_dense and field == "pattern":
        raise InputError("an array cannot be a pattern", line=banner_line + 1)
    dense_count = shape[0] * shape[1] if symmetry == "general" else shape[0] * (shape[0] + (-1 if skew else 1)) // 2
    entries = _Entries(lines, line + 1, 0 if is_dense else 2, _FIELDS[field], dense_count if is_dense else sizes[2])
    coordinates, values, notes = entries.coordinates, entries.values, entries.notes
    if is_dense:  # Listed column by column.
        is_whole = symmetry == "general"
        cells = np.indices(shape[::-1]).reshape(2, -1) if is_whole else np.array(np.triu_indices(shape[0], int(skew)))
        coordinates, values = cells[::-1, values != 0], values[values != 0]
    else:
        entries.require_inside(shape)
    refused = []
    if any(not lines.text(at, 80).strip() for at in range(line)):
        refused.append(("a blank line before the sizes", line))
    if not start[0].startswith(b"%%"):
        refused.append(("a banner with one %; write %%MatrixMarket", banner_line + 1))
    if is_dense or symmetry not in ("general", "symmetric"):
        refused.append((f"{'array' if is_dense else symmetry} files", banner_line + 1))
    notes += [Problem("note", "unreadable-by-mlir", f"MLIR's reader refuses {what}", at) for what, at in refused]
    if symmetry != "general":
        off_diagonal = coordinates[0] != coordinates[1]
        twins = _MIRRORS[symmetry](values[off_diagonal])
        growth = f"mirrored from {len(values):,} to {len(values) + len(twins):,} entries"
        notes.append(Problem("note", "mirrored", f"{growth}; MLIR's reader does not mirror", banner_line + 1))
        coordinates, values = np.hstack([coordinates, coordinates[::-1, off_diagonal]]), np.append(values, twins)
    return Tensor.of(shape, coordinates.T, values), notes


def read_frostt(lines: Lines) -> tuple[Tensor, list[Problem]]:
    head = list(islice(_content(lines), 4))
    if not head:
        raise InputError("the file holds no entries", line=1)
    counts, sizes = _whole_numbers(head[0][1]), _whole_numbers(head[1][1]) if len(head) > 1 else None
    # A vector without a header has two words on every line, and so has the start of a matrix with one.
    has_header = b"extended frostt" in lines.span(0, head[0][0]).lower() or any(len(words) != 2 for _, words in head)
    is_header = counts is not None and len(counts) == 2
    if counts and is_header and not has_header and (len(head) == 1 or (counts[0] == 2 and sizes and len(head) < 4)):
        has_header = len(head) == 2 and counts[1] == 0
        if not has_header:
            message = "this could be a file cut short or a vector; start a vector with `1 ENTRIES` and its size"
            raise InputError(message, line=head[-1][0] + 1)
    if counts and is_header and has_header:
        if not sizes or len(sizes) != counts[0]:
            message = f"the header gives rank {counts[0]}, so this line needs that many sizes"
            raise InputError(message, line=head[:2][-1][0] + 1)
        entries = _Entries(lines, head[1][0] + 1, len(sizes), [float], counts[1])
        shape = _shape(sizes, head[1][0])
    else:
        entries = _Entries(lines, head[0][0], max(len(head[0][1]) - 1, 1), [float], None)
        shape = _shape(np.maximum(entries.coordinates.max(axis=1) + 1, 1).tolist(), head[0][0])
        message = "with no header, which MLIR's reader needs, the shape is taken from the largest coordinates"
        entries.notes.append(Problem("note", "no-header", message, head[0][0] + 1))
    entries.require_inside(shape)
    return Tensor(shape, entries.coordinates, entries.values), entries.notes
