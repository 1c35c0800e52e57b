"""An opened logic file."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..domain.devices import Device, find_device
from ..domain.document import Document
from ..domain.gemm import Operation
from ..domain.selector import Explanation
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError, Problem
from ..plumbing.lines import Lines
from ..plumbing.words import shortened
from .checks import check
from .commands import operation_of
from .methods.decision_tree import ForestSearch
from .parts.header import Fields
from .parts.names import credited_solution
from .parts.predicates import Conditions
from .parts.requirements import conditions_of
from .parts.rows import Rows
from .parts.solutions import Entries, Solutions
from .parts.sorted_rows import Table
from .parts.spelt import Items, Spelt, shown, typed
from .parts.tiling import Tiling, macro_tiles
from .selector import GENERATIONS, LogicSelector, Pick, Search, table_search
from .yaml.cuts import Root, read_root

if TYPE_CHECKING:
    from ..domain.timing import Timing

_Bulk = TypeVar("_Bulk", Entries, Rows, ForestSearch)

_MOST_OF_A_KIND = 5000
"""Beyond this, the collector's walks over the problems stall the window."""


class LogicFile(Document):
    kind, suffix = "logic", ".yaml"

    def __init__(self, source: bytes, path: Path | None = None, read: Callable[[Lines], Root] = read_root) -> None:
        self.path = path
        self.lines = Lines(source)
        self.fields = fields = Fields(read(self.lines), len(self.lines))
        self.header = header = fields.header()
        defaults = fields.get("DefaultSolution")
        entries = self._bulk("Solutions", fields.get("Solutions"), Entries, Entries.of)
        self.solutions = Solutions(entries, defaults if isinstance(defaults, dict) else {})
        if fields.get("LibraryType") == "Matching":
            self.rows = self._bulk("Library", fields.mapping("Library").get("table"), Rows, Rows.of)
        else:
            self.rows = self._bulk("ExactLogic", fields.get("ExactLogic"), Rows, Rows.of)
        self.rows.require_key_width(header.key_width)
        self.forest = None
        if header.library_type == "DecisionTree":
            self.forest = self._bulk(
                "Library", fields.get("Library"), ForestSearch, partial(ForestSearch, solution_count=len(entries))
            )
        self._searches: dict[str, Search | None] = {}
        self._conditions: dict[int | None, Conditions] = {}

    def _bulk(
        self, name: str, value: Any, kind: type[_Bulk], build: Callable[[list[Spelt], list[int]], _Bulk]
    ) -> _Bulk:
        """A long list in its compact form, which it has already if the reader could cut it."""
        if isinstance(value, kind):
            return value
        if value is not None and not isinstance(value, list):
            self.fields.refuse(name, f"{name} must be a list, not {shortened(shown(value))}")
        items = value or []
        return build(items, items.lines if isinstance(items, Items) else [self.fields.line(name)] * len(items))

    @cached_property
    def table(self) -> Table:
        return Table.of(self.rows.numbers(self.header.key_width), self.header.key_columns, len(self.solutions))

    @cached_property
    def macro_tiles(self) -> np.ndarray:
        return macro_tiles(self.solutions)

    @cached_property
    def splits(self) -> np.ndarray:
        """For each solution, how many workgroups share a tile's K."""
        return np.maximum(self.solutions.numbers("GlobalSplitU", 1), 1)

    def search(self, generation: str) -> Search | None:
        """None if the file alone does not decide."""
        if generation not in self._searches:
            self._searches[generation] = self.forest or table_search(self.table, self.header, generation)
        return self._searches[generation]

    def conditions(self, cu_count: int | None) -> Conditions:
        if cu_count not in self._conditions:
            self._conditions[cu_count] = conditions_of(self.solutions, self.header.problem_type, cu_count)
        return self._conditions[cu_count]

    def require_solution(self, solution: int) -> None:
        if not 0 <= solution < len(self.solutions):
            raise InputError(f"there is no solution {solution}; {self.name} has {len(self.solutions)}, from 0")

    def tiling(self, solution: int) -> Tiling | None:
        return Tiling.of(self.solutions.parameters(solution), self.macro_tiles[:, solution])

    def label(self, solution: int) -> str:
        tile = self.macro_tiles[:, solution]
        return f"#{solution}" + ("" if np.isnan(tile).any() else " {:.0f}×{:.0f}×{:.0f}".format(*tile))

    def solution_name(self, solution: int) -> str:
        entries = self.solutions.as_spelt(solution)
        names = (entries.get(key) for key in ("CustomKernelName", "SolutionNameMin", "KernelNameMin"))
        return next((str(name) for name in names if isinstance(name, str) and typed(name)), "")

    def global_index(self, solution: int) -> int | None:
        """Only a table of a compiled library knows it."""
        return None if self.is_writable else typed(self.solutions.as_spelt(solution)["GlobalIndex"])

    def credited(self, timing: "Timing") -> "Timing":
        if (solution := credited_solution(self, origin) if (origin := timing.facts.get("origin")) else None) is None:
            return timing
        return replace(
            timing, name=f"{self.label(solution)} ({timing.name})", facts=timing.facts | {"solution": solution}
        )

    @cached_property
    def operation(self) -> Operation:
        return operation_of(self.header)

    def row(self, row: int) -> tuple[int, Shape]:
        """A row's solution and size. For a range, the smallest size in it."""
        key, (solution, _) = typed(self.rows[row])
        return solution, self.shape_of(key)

    def shape_of(self, key: list[int]) -> Shape:
        m, n, batch, k = [max(low, 1) for low in key[::2]] if self.header.library_type == "Range" else key[:4]
        return Shape(m, n, k, batch)

    def row_name(self, row: int) -> str:
        return f"row {row}"

    def origin(self, solution: int) -> tuple["LogicFile", int]:
        """The file that a solution is written in, and its position there."""
        return self, solution

    def key_line(self, name: str, first: int) -> int:
        """The first line from `first` on that has this key."""
        found = self.lines.source.find(f" {name}:".encode(), self.lines.starts[first - 1])
        return int(first) if found < 0 else self.lines.at(found) + 1

    def child_lines(self, name: str) -> tuple[int, int]:
        return self.item_lines(np.array([self.fields.line(name)]), 0)

    def solution_lines(self, solution: int) -> tuple[int, int]:
        return self.item_lines(self.solutions.lines, solution)

    def row_lines(self, row: int) -> tuple[int, int]:
        return self.item_lines(self.rows.lines, row)

    def item_lines(self, starts: np.ndarray, item: int) -> tuple[int, int]:
        """The first line of a list's item and the line after it, indexed from 0."""
        first = int(starts[item])
        later = [*starts[item + 1 : item + 2].tolist(), *self.fields.root.lines.values(), len(self.lines) + 1]
        return first - 1, min(line for line in later if line > first) - 1

    @property
    def title(self) -> str:
        header = self.header
        return (
            f"{header.architecture} {header.problem_type.inputs} {header.problem_type.transposes} {header.library_type}"
        )

    def summary(self) -> dict[str, Any]:
        return (
            {"kind": self.kind}
            | self.header.summary()
            | {"solution_count": len(self.solutions), "row_count": len(self.rows)}
        )

    def problems(self) -> list[Problem]:
        return check(self)

    def quick_problems(self) -> list[Problem]:
        return check(self, _MOST_OF_A_KIND)

    def to_data(self) -> Any:
        """The whole file as plain lists and dicts, with aliases resolved."""

        def plain(value: Any) -> Any:
            if isinstance(value, Entries):
                return [typed(value[position]) for position in range(len(value))]
            return [typed(row) for row in value] if isinstance(value, Rows) else typed(value)

        root = self.fields.root
        if root.is_list:
            return [plain(value) for value in root.values.values()]
        return {typed(key): plain(value) for key, value in root.values.items()}

    def selector(self, generation: str = GENERATIONS[0], device: Device | str | None = None) -> LogicSelector:
        if generation not in GENERATIONS:
            raise InputError(f"the generation must be one of {GENERATIONS}, not {generation!r}")
        device = find_device(device) if isinstance(device, str) else device
        return LogicSelector(self, generation, device)

    def select(
        self,
        shape: Shape,
        usable: ArrayLike | None = None,
        generation: str = GENERATIONS[0],
        device: Device | str | None = None,
    ) -> Pick | None:
        """The solution that this file gives a shape, or None if it gives none or does not decide alone.

        `usable`, one bool for each solution, replaces the predicates.
        """
        return self.selector(generation, device).allowing(usable).pick(shape)

    def select_many(
        self,
        *,
        m: ArrayLike,
        n: ArrayLike,
        k: ArrayLike,
        batch: ArrayLike = 1,
        usable: ArrayLike | None = None,
        generation: str = GENERATIONS[0],
        device: Device | str | None = None,
    ) -> np.ndarray:
        """Solution positions for sizes that broadcast together, with -1 for none."""
        sizes = Sizes.broadcast(m, n, k, batch)
        return self.selector(generation, device).allowing(usable).kernels_for(sizes.flat()).reshape(sizes.m.shape)

    def explain(
        self, shape: Shape, generation: str = GENERATIONS[0], device: Device | str | None = None
    ) -> Explanation:
        """Why the shape gets its solution, or why it gets none."""
        return self.selector(generation, device).explain(shape)
