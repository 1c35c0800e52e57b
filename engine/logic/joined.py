"""Logic files that agree on everything by which a library finds a table, as the one table that its build makes."""

from collections.abc import Sequence

import numpy as np

from .document import LogicFile
from .parts.rows import Rows
from .parts.solutions import Entries, Solutions
from .parts.sorted_rows import Table


class JoinedFiles(LogicFile):
    """Only for searching. Solutions and rows are numbered on from file to file."""

    def __init__(self, files: Sequence[LogicFile]) -> None:
        first = files[0]
        self.files = files
        self.path, self.lines, self.fields, self.header = first.path, first.lines, first.fields, first.header
        self._solution_starts = np.cumsum([0, *(len(file.solutions) for file in files)])
        self._row_starts = np.cumsum([0, *(len(file.rows) for file in files)])
        self.solutions = Solutions(Entries.joined([file.solutions.with_defaults() for file in files]), {})
        self.rows = Rows.joined([file.rows for file in files])
        parts = [file.rows.numbers(self.header.key_width) for file in files]
        for part, file, start in zip(parts, files, self._solution_starts, strict=False):
            part[-2] = np.where((part[-2] >= 0) & (part[-2] < len(file.solutions)), part[-2] + start, -1)
        self.table = Table.of(np.concatenate(parts, axis=1), self.header.key_columns, len(self.solutions))
        self.forest, self._searches, self._conditions = None, {}, {}

    def origin(self, solution: int) -> tuple[LogicFile, int]:
        place = int(self._solution_starts.searchsorted(solution, "right")) - 1
        return self.files[place], solution - int(self._solution_starts[place])

    def label(self, solution: int) -> str:
        file, own = self.origin(solution)
        return file.label(own)

    def row_name(self, row: int) -> str:
        place = int(self._row_starts.searchsorted(row, "right")) - 1
        return f"row {row - self._row_starts[place]} of {self.files[place].name}"
