"""Merges a tuning result into a base file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..errors import InputError
from ..progress import checkpoint
from ..shape import Shape
from .document import LogicFile
from .draft import Edit
from .edits import Editor, Solution, rows_at
from .likeness import classes, require_same_problem, shared_names
from .rows import python_floats
from .table import TABLE_TYPES, run_starts
from .yaml_values import typed


@dataclass(frozen=True, slots=True)
class Arrival:
    """One size of the tuning result."""

    shape: Shape
    key: list[int]
    state: Literal["new", "same", "conflict"]
    solution: int
    score: str
    base_solution: int | None
    base_score: float | None

    @property
    def scores_higher(self) -> bool:
        return float(python_floats(self.score)) > (self.base_score or 0)


class Merge:
    def __init__(self, base: LogicFile, incoming: LogicFile) -> None:
        require_same_problem(base, incoming, with_cu_count=False)
        kinds = base.header.library_type, incoming.header.library_type
        if not set(kinds) <= set(TABLE_TYPES) or kinds.count("Range") == 1:
            raise InputError(f"a {kinds[1]} file cannot be merged into a {kinds[0]} file")
        self.base, self.incoming = base, incoming
        self.arrivals = list(self._arrivals())

    def _arrivals(self) -> Iterator[Arrival]:
        base, incoming, table = self.base, self.incoming, self.incoming.table
        shared = shared_names(base.solutions, incoming.solutions)
        ours, theirs = classes([base.solutions, incoming.solutions], shared)
        ours = np.append(ours, -1)  # For rows that name no solution.
        rows, columns = list(incoming.rows), table.keys[base.header.key_columns]
        order = np.lexsort([-table.scores, *columns[::-1]])
        # Of rows that the base cannot tell apart, the one with the highest score comes in.
        for row in np.sort(table.file_rows[order[run_starts(*columns[:, order])[:-1]]]).tolist() if len(table) else ():
            checkpoint()
            key, solution = typed(rows[row][0]), int(rows[row][1][0])
            if not 0 <= solution < len(theirs):
                raise InputError(f"row {row} names no solution", path=incoming.path, line=int(incoming.rows.lines[row]))
            found, shape, score = rows_at(base, key), incoming.shape_of(key), rows[row][1][1]
            if not len(found):
                yield Arrival(shape, key, "new", solution, score, None, None)
                continue
            old = base.table.solutions[found]
            state = "same" if (ours[old] == theirs[solution]).all() else "conflict"
            yield Arrival(shape, key, state, solution, score, int(old[0]), float(base.table.scores[found[0]]))

    def record(self, arrival: Arrival) -> dict[str, Any]:
        old = arrival.base_solution
        was = "" if old is None else self.base.label(old) if old < len(self.base.solutions) else "no solution"
        sides = {"base": was, "base_score": arrival.base_score, "result": self.incoming.label(arrival.solution)}
        return {"shape": str(arrival.shape), "state": arrival.state} | sides | {"result_score": arrival.score}

    def edit(self, kept: Collection[int] = (), *, drop_unused: bool = False) -> Edit:
        """`kept` numbers the arrivals that are left out, so that the base keeps what it has."""
        editor = Editor(self.base)
        for number, arrival in enumerate(self.arrivals):
            checkpoint()
            if arrival.state != "same" and number not in kept:
                editor.put(arrival.key, editor.adopt(Solution(self.incoming, arrival.solution)), arrival.score)
        if drop_unused:
            editor.drop_unused()
        return editor.done("Merge")
