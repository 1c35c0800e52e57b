"""Logic files that agree on everything by which a library finds a table, as the one table that its build makes."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .document import LogicFile
from .methods.method import Contents
from .parts.predicates import joined_terms
from .parts.rows import NumberRows
from .parts.solutions import Entries, Solutions


class JoinedFiles(LogicFile):
    """It is only for searching. Solutions and rows are numbered on from file to file."""

    def __init__(self, files: Sequence[LogicFile]) -> None:
        first, self.files = files[0], files
        self._solution_starts = np.cumsum([0, *(len(file.solutions) for file in files)])
        self._row_starts = np.cumsum([0, *(len(file.rows) for file in files)])
        parts = [file.rows.numbers(first.method.key_width) for file in files]
        for part, file, start in zip(parts, files, self._solution_starts, strict=False):
            part[-2] = np.where((part[-2] >= 0) & (part[-2] < len(file.solutions)), part[-2] + start, -1)
        rows = NumberRows(np.concatenate(parts, axis=1), np.concatenate([file.rows.lines for file in files]))
        solutions = Solutions(Entries.joined([file.solutions.with_defaults() for file in files]), {})
        terms = partial(joined_terms, [file.terms for file in files], [len(file.solutions) for file in files])
        super().__init__(Contents(first.header, solutions, rows, terms=terms), first.path, first.source)

    def origin(self, solution: int) -> tuple[LogicFile, int]:
        place = int(self._solution_starts.searchsorted(solution, "right")) - 1
        return self.files[place], solution - int(self._solution_starts[place])

    def label(self, solution: int) -> str:
        file, own = self.origin(solution)
        return file.label(own)

    def row_name(self, row: int) -> str:
        place = int(self._row_starts.searchsorted(row, "right")) - 1
        return f"row {row - self._row_starts[place]} of {self.files[place].name}"
