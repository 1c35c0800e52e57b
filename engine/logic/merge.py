"""Merges a tuning result into a base file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from .document import LogicFile
from .edits import Editor, Solution
from .parts.equivalence import all_names, classes
from .parts.rows import python_floats
from .parts.solutions import Solutions
from .parts.sorted_rows import key_ranks, run_starts
from .patching.draft import Edit


@dataclass(frozen=True, slots=True)
class Arrival:
    """One size of the tuning result."""

    shape: Shape
    key: list[int]
    state: Literal["new", "conflict"]
    solution: int
    score: str
    base_solution: int | None
    base_score: float | None

    @property
    def scores_higher(self) -> bool:
        return float(python_floats(self.score)) > (self.base_score or 0)


class Merge:
    def __init__(self, base: LogicFile, incoming: LogicFile) -> None:
        base.require_same_problem(incoming, with_cu_count=True)
        if (
            not (base.method.has_rows and incoming.method.has_rows)
            or base.method.has_ranges != incoming.method.has_ranges
        ):
            raise InputError(
                f"a {incoming.header.library_type} file cannot be merged into a {base.header.library_type} file"
            )
        self.base, self.incoming = base, incoming
        places = self._best_places()
        self.arrivals = list(self._arrivals(places)) if len(places) else []
        """The sizes that the base lacks or gives another solution."""
        self.unchanged_count = len(places) - len(self.arrivals)

    def _best_places(self) -> np.ndarray:
        """One place in the result's sorted table for each size that the base can tell apart, in file order."""
        table = self.incoming.table
        columns = table.keys[list(self.base.method.key_columns)]
        order = np.lexsort([-table.scores, *columns[::-1]])
        starts = run_starts(*columns[:, order])
        # The best scored comes in, except that into a grid comes the row that the result itself would take.
        first, end = starts[:-1], starts[1:]
        places = order[self.incoming.method.winners(first, end) if self.base.method.has_generations else first]
        return places[table.file_rows[places].argsort()]

    def _arrivals(self, places: np.ndarray) -> Iterator[Arrival]:
        base, incoming = self.base, self.incoming
        rows, solutions = incoming.table.file_rows[places], incoming.table.solutions[places]
        if len(bad := rows[solutions == len(incoming.solutions)]):
            line = int(incoming.rows.lines[bad[0]])
            raise InputError(f"row {bad[0]} names no solution", path=incoming.path, line=line)
        winners, is_same = self._matches(places)
        differing = np.flatnonzero(~is_same)
        found = zip(incoming.rows.take(rows[differing]), solutions[differing].tolist(), winners[differing], strict=True)
        for (words, (_, score)), solution, at in found:
            checkpoint()
            shape = incoming.method.shape_of(key := list(map(int, words)))
            old = (None, None) if at < 0 else (int(base.table.solutions[at]), float(base.table.scores[at]))
            yield Arrival(shape, key, "new" if at < 0 else "conflict", solution, score, *old)

    def _matches(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each size, the place of the base's winning row for it or -1, and whether that row has its kernel."""
        base, incoming, columns = self.base, self.incoming, list(self.base.method.key_columns)
        # The result's solutions are compared as they would be once merged, so a second merge finds them all.
        merged = Solutions(incoming.solutions.entries, base.solutions.defaults | incoming.solutions.defaults)
        ours, theirs = classes([base.solutions, merged], all_names(base.solutions, merged))
        kernels = np.append(np.append(ours, -1)[base.table.solutions], -1)  # -1 is for no solution, and for no row.
        known, wanted = key_ranks(base.table.keys[columns], incoming.table.keys[columns][:, places])
        first, end = (known.searchsorted(wanted, side) for side in ("left", "right"))
        winners = np.where(first < end, base.method.winners(first, end), -1)
        return winners, kernels[winners] == theirs[incoming.table.solutions[places]]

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
            if number not in kept:
                editor.put(arrival.key, editor.adopt(Solution(self.incoming, arrival.solution)), arrival.score)
        if drop_unused:
            editor.drop_unused()
        return editor.done("Merge")
