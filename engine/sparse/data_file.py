"""An opened tensor."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError
from typing import Any, Self

import numpy as np

from ..domain.document import Document
from ..plumbing.errors import InputError, Problem
from ..plumbing.files import MAX_FILE_BYTES, require_text
from ..plumbing.lines import Lines
from ..plumbing.words import byte_size, listed
from .data.tensor import Tensor
from .data.text import read_matrix_market
from .document import MlirFile
from .duplicates import unique_layout
from .presets import presets
from .storage import WAY_TO_SUM

TensorReader = Callable[[Lines], tuple[Tensor, list[Problem]]]
_DAMAGE = (
    *(ValueError, TypeError, LookupError, OverflowError, EOFError, MemoryError, RuntimeError, OSError, SyntaxError),
    *(TokenError, zipfile.BadZipFile, zlib.error),
)


class TensorFile(Document):
    kind, suffix = "tensor", ""

    def __init__(self, read: TensorReader, source: bytes, path: Path | None) -> None:
        self.path = path
        self.lines = Lines(source)
        tensor, self._notes = read(self.lines)
        self.tensor = replace(tensor, name=self.name, path=path)

    @classmethod
    def of_archive(cls, source: bytes, path: Path | None) -> Self:
        """Read the matrix in a tar archive. Line numbers count within the matrix's own file."""
        from .data.archive import matrix_in

        member, content = matrix_in(source)
        try:
            require_text(content)
            document = cls(read_matrix_market, content, path)
        except InputError as error:
            raise InputError(f"in {member}: {error.message}", line=error.line) from None
        document._notes.insert(0, Problem("note", "archive", f"the matrix is {member} of this archive"))
        return document

    def summary(self) -> dict[str, Any]:
        shape, values = list(self.tensor.shape), self.tensor.values
        return {"kind": self.kind, "shape": shape, "entries": len(values), "value_type": str(values.dtype)}

    def quick_problems(self) -> list[Problem]:
        return self._notes

    def problems(self) -> list[Problem]:
        if not (found := unique_layout(self.tensor).repeats):
            return self._notes
        return [*self._notes, Problem("warning", "duplicates", f"{found}. To export arrays, {WAY_TO_SUM}")]

    def workspace(self) -> MlirFile:
        return MlirFile.new(next(iter(presets(len(self.tensor.shape)).values()))).with_data(self)


def read_numpy(lines: Lines) -> tuple[Tensor, list[Problem]]:
    try:
        loaded = np.load(io.BytesIO(lines.source), allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return Tensor.from_dense(loaded), []
        with loaded:
            if sum(member.file_size for member in loaded.zip.infolist()) > MAX_FILE_BYTES:
                raise InputError(f"the arrays expand past the limit of {byte_size(MAX_FILE_BYTES)}")
            return _from_archive(loaded, lines.source), []
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"this NumPy file is damaged or cut short: {error}") from None


def _from_archive(archive: Any, source: bytes) -> Tensor:
    if {"shape", "coordinates", "values"} <= set(archive):
        return Tensor.of(archive["shape"].tolist(), archive["coordinates"], archive["values"])
    if "format" in archive:
        from scipy.sparse import load_npz

        matrix: Any = load_npz(io.BytesIO(source))
        if hasattr(matrix, "check_format"):
            matrix.check_format()  # Conversion trusts the indices.
        entries = matrix.tocoo()
        return Tensor.of(entries.shape, np.column_stack(entries.coords), entries.data)
    if len(archive) != 1:
        names = listed(list(archive) or ["nothing"])
        raise InputError(f"expected one array, a SciPy sparse matrix, or shape, coordinates and values; found {names}")
    return Tensor.from_dense(np.asarray(archive[next(iter(archive))]))
