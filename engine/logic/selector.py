"""A logic file as a selector, for one generation of the search and one device."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..domain.devices import Device
from ..domain.gemm import Operation, Schedule
from ..domain.selector import Categories, Explanation, Gradient, Selector
from ..domain.shape import MAX_SIZE, Shape, Sizes
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import listed
from . import colourings
from .choice import LogicChoice
from .explain import explain
from .methods.exact import EqualitySearch, RangeSearch
from .methods.grid import GridSearch
from .methods.nearest import NearestSearch
from .parts.header import Header
from .parts.predicates import Conditions
from .parts.sorted_rows import Table

if TYPE_CHECKING:
    from .document import LogicFile

GENERATIONS = ("6.4", "2024")
Search = Callable[[Sizes, Conditions], np.ndarray]
"""Gives each shape's winning row, or -1."""
_CHUNK_SHAPES = 1 << 16


def table_search(table: Table, header: Header, generation: str) -> Search | None:
    searches: dict[str, Callable[[Table], Search]] = {
        "Equality": EqualitySearch,
        "Range": RangeSearch,
        "Euclidean": NearestSearch,
        "GridBased": lambda table: GridSearch(table, older=generation == "2024", batched=header.is_batched_grid),
    }
    if header.library_type not in searches:
        return None
    return searches[header.library_type](table) if len(table) else lambda sizes, _: np.full(len(sizes.m), -1)


@dataclass(frozen=True)
class Pick:
    selector: "LogicSelector"
    shape: Shape
    solution: int
    """A position in the file's list of solutions."""
    row: int | None
    """A position in the file's table; None for a decision tree."""

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return self.selector.document.solutions.parameters(self.solution)

    @property
    def name(self) -> str:
        return self.selector.document.solution_name(self.solution)

    @cached_property
    def explanation(self) -> Explanation:
        return self.selector.explain(self.shape)

    def __repr__(self) -> str:
        return f"Pick(shape={self.shape}, solution={self.solution}, row={self.row})"


class LogicSelector(Selector):
    document: "LogicFile"

    def __init__(self, document: "LogicFile", generation: str, device: Device | None) -> None:
        header = document.header
        if device and not header.serves(device):
            ours = header.architecture + f" with {header.cu_count} CUs" * bool(header.cu_count)
            raise InputError(
                f"{device.name} is {device.architecture} with {device.compute_units} CUs; this file is for {ours}"
            )
        self.document = document  # pyright: ignore[reportIncompatibleVariableOverride]
        self.generation = generation
        self.device = device
        self.cu_count = device.compute_units if device else header.cu_count
        self.conditions = document.conditions(self.cu_count)
        self.search = document.search(generation)
        self.row_solutions = (document.forest or document.table).solutions
        self.identities: np.ndarray | None = None
        """Numbers that are equal for the same kernel in another file, when two are compared."""
        self.no_kernel = "no kernel" if self.search else "not decided by the file"

    @property
    def operation(self) -> Operation:
        return self.document.operation

    def allowing(self, usable: ArrayLike | None) -> Self:
        """This selector with one bool for each solution in place of the predicates."""
        if usable is None:
            return self
        usable = np.asarray(usable, bool)
        if usable.shape != (len(self.document.solutions),):
            raise InputError(f"usable needs one bool for each of the {len(self.document.solutions)} solutions")
        changed = copy(self)
        changed.conditions = Conditions.allowing(usable)
        return changed

    def rows_for(self, sizes: Sizes, conditions: Conditions | None = None) -> np.ndarray:
        rows = np.full(len(sizes.m), -1)
        if self.search and len(self.document.solutions):
            for start in range(0, len(rows), _CHUNK_SHAPES):
                checkpoint(start / len(rows))
                part = slice(start, start + _CHUNK_SHAPES)
                rows[part] = self.search(sizes.take(part), conditions or self.conditions)
        return rows

    def solutions_of(self, rows: np.ndarray) -> np.ndarray:
        return np.where(rows < 0, rows, self.row_solutions.take(rows)) if len(self.row_solutions) else rows

    def kernels_for(self, sizes: Sizes) -> np.ndarray:
        return self.solutions_of(self.rows_for(sizes))

    def pick(self, shape: Shape) -> Pick | None:
        row = self.rows_for(Sizes.of(shape))[0]
        if row < 0:
            return None
        file_row = None if self.document.forest else int(self.document.table.file_rows[row])
        return Pick(self, shape, int(self.row_solutions[row]), file_row)

    def usable(self, shape: Shape) -> np.ndarray:
        """The solutions whose predicates hold."""
        everything = np.arange(len(self.document.solutions))
        return everything[self.conditions.hold(Sizes.of(shape), everything)]

    def label(self, kernel: int) -> str:
        return self.document.label(kernel)

    def identity(self, kernel: int) -> Hashable:
        return self.label(kernel) if self.identities is None else int(self.identities[kernel])

    def explain(self, shape: Shape) -> Explanation:
        return explain(self, shape)

    def recipe(self, kernel: int) -> Schedule:
        self.document.require_solution(kernel)
        return LogicChoice(self.document, Shape(1, 1, 1), kernel).recipe()

    def choice(self, kernel: int, shape: Shape) -> LogicChoice:
        self.document.require_solution(kernel)
        if unmet := self.conditions.unmet(Sizes.of(shape), kernel):
            raise InputError(f"solution {kernel} cannot run {shape}: it needs {listed(unmet)}")
        return LogicChoice(self.document, shape, kernel, self.generation)

    def row_choice(self, row: int) -> LogicChoice:
        return replace(self.choice(*self.document.row(row)), row=row)

    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        if kernel is None:
            return {"solution": None} | ({} if self.search else {"candidates": self.usable(shape).tolist()})
        pick, choice = self.pick(shape), LogicChoice(self.document, shape, kernel)
        return choice.record() | {"row": pick and pick.row} | choice.details()

    def tuned_sizes(self) -> Sizes | None:
        if self.document.header.library_type == "Range" or not len(self.document.table):
            return None
        return self.document.table.sizes()

    def typical_shape(self) -> Shape:
        """A tuned size in the plane that holds the most of them."""
        table = self.document.table
        if (tuned := self.tuned_sizes()) is None:
            lows = np.clip(table.keys[::2, 0], 1, MAX_SIZE).astype(int) if len(table) else None
            return super().typical_shape() if lows is None else Shape(lows[0], lows[1], lows[3], lows[2])
        sample = np.clip(tuned.take(slice(None, None, 1 + len(table) // 20_000)), 1, MAX_SIZE)
        _, planes, counts = np.unique(sample[2] + 1j * sample[3], return_inverse=True, return_counts=True)
        crowded = sample[:, counts[planes] == counts.max()]
        return Shape(*crowded[:, np.square(np.log2(crowded[:3] / 2048)).sum(axis=0).argmin()].astype(int))

    def colourings(self) -> list[str]:
        return colourings.names(self)

    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        rows = self.rows_for(sizes)
        return self.solutions_of(rows), colourings.paint(self, sizes, rows, colouring)
