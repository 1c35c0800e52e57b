"""A library as a selector, for one GPU and one kind of GEMM. Tables are read only when a shape reaches them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..domain.clients import operation_of_kind
from ..domain.devices import load_devices
from ..domain.gemm import Operation, Schedule, tile_fill
from ..domain.gemm_type import GemmType
from ..domain.selector import BY_KERNEL, Categories, Explanation, Gradient, Selector, Statement
from ..domain.shape import Shape, Sizes
from ..logic.choice import LogicChoice
from ..logic.colourings import TILE_FILL
from ..logic.document import LogicFile
from ..logic.explain import why_unanswered
from ..logic.joined import JoinedFiles
from ..logic.selector import LogicSelector
from ..plumbing.errors import InputError
from ..plumbing.words import counted, some_of
from .members import Member
from .route import Gpu

if TYPE_CHECKING:
    from .document import Library

BY_TABLE = "Table that answers"


@dataclass(frozen=True, slots=True)
class Step:
    """One table, or why the search cannot go past this place."""

    name: str
    members: list[Member]
    selector: LogicSelector | None
    obstacle: str
    first_kernel: int

    @property
    def end(self) -> int:
        return self.first_kernel + (len(self.selector.document.solutions) if self.selector else 0)

    def source_of(self, solution: int) -> str:
        """Like `name`, but of joined files only the one that holds the solution."""
        if self.selector and isinstance(table := self.selector.document, JoinedFiles):
            member = self.members[table.files.index(table.origin(solution)[0])]
            return f"{member.name} ({table.header.library_type})"
        return self.name


class Answer(NamedTuple):
    """The shapes that one table answers or, if its step has an obstacle, that get no further."""

    step: Step
    shapes: np.ndarray
    rows: np.ndarray


def _renumbered(explanation: Explanation, first_kernel: int) -> Explanation:
    """With a table's solutions numbered as the library's kernels."""

    def kernel(solution: int | None) -> int | None:
        return None if solution is None else first_kernel + solution

    sections = {
        title: [replace(each, kernel=kernel(each.kernel)) for each in statements]
        for title, statements in explanation.sections.items()
    }
    return replace(explanation, kernel=kernel(explanation.kernel), sections=sections)


class LibrarySelector(Selector):
    no_kernel = "unknown"

    def __init__(self, library: "Library", gpu: Gpu, kind: GemmType, generation: str) -> None:
        self.document = self.library = library
        self.gpu, self.kind, self.generation = gpu, kind, generation
        self.groups = library.steps(gpu, kind)
        self.device = gpu.device(load_devices())
        self._steps: list[Step] = []
        self._opened = 0

    @property
    def operation(self) -> Operation:
        is_classic = bool(self.groups and (route := self.groups[0][0].route) and route.dialect == "classic")
        return operation_of_kind(self.kind, is_classic=is_classic)

    def steps(self) -> Iterator[Step]:
        place = 0
        while place < len(self._steps) or self._opened < len(self.groups):
            if place == len(self._steps):
                self._steps += self._open(self.groups[self._opened])
                self._opened += 1
            else:
                yield self._steps[place]
                place += 1

    def _open(self, group: list[Member]) -> list[Step]:
        first, name, steps = self._steps[-1].end if self._steps else 0, " + ".join(each.name for each in group), []
        try:
            tables = [table for member in group for table in self.library.tables(member)]
            if len(group) > 1 and not any(table.forest for table in tables):
                tables = [JoinedFiles(tables)]
            for table in tables:
                kind, selector = table.header.library_type, LogicSelector(table, self.generation, self.device)
                obstacle = "" if selector.search or kind == "FreeSize" else f"a {kind} table decides at run time"
                steps.append(Step(f"{name} ({kind})", group, selector, obstacle, first))
                first = steps[-1].end
        except InputError as error:
            return [*steps, Step(name, group, None, f"it cannot be read: {error}", first)]
        return steps

    def answers(self, sizes: Sizes) -> Iterator[Answer]:
        pending, steps = np.arange(len(sizes.m)), self.steps()
        while len(pending) and (step := next(steps, None)):
            if step.obstacle or not step.selector:
                yield Answer(step, pending, np.full(len(pending), -1))
                return
            rows = step.selector.rows_for(sizes.take(pending))
            yield Answer(step, pending[rows >= 0], rows[rows >= 0])
            pending = pending[rows < 0]

    def kernels_for(self, sizes: Sizes) -> np.ndarray:
        kernels = np.full(len(sizes.m), -1)
        for step, shapes, rows in self.answers(sizes):
            if step.selector and not step.obstacle:
                kernels[shapes] = step.first_kernel + step.selector.solutions_of(rows)
        return kernels

    def _table_of(self, kernel: int) -> tuple[LogicSelector, int]:
        for step in self.steps():
            if step.selector and step.first_kernel <= kernel < step.end:
                return step.selector, kernel - step.first_kernel
        raise InputError(f"there is no kernel {kernel} in the tables for {self.kind}")

    def origin(self, kernel: int) -> tuple[LogicFile, int]:
        selector, solution = self._table_of(kernel)
        return selector.document.origin(solution)

    def label(self, kernel: int) -> str:
        document, solution = self.origin(kernel)
        return f"{document.label(solution)} {document.header.library_type}"

    def identity(self, kernel: int) -> tuple[object, ...]:
        return self.origin(kernel)[0].path, self.label(kernel)

    def explain(self, shape: Shape) -> Explanation:
        asked, found = [], Explanation(shape, None, "unknown", {})
        for step, shapes, _ in self.answers(Sizes.of(shape)):
            if step.obstacle or not step.selector:
                asked.append(f"{step.name}: {step.obstacle}.")
                cause = "the files alone do not decide" if step.selector else "a table cannot be read"
                found = replace(found, headline=f"unknown, because {cause}")
                break
            if len(shapes):
                asked.append(f"{step.name} answers.")
                found = _renumbered(step.selector.explain(shape), step.first_kernel)
                break
            asked.append(f"{step.name} has no answer. {why_unanswered(step.selector, shape)}")
        else:
            asked.append(
                "No table is left. As a last resort the library takes any solution that can run the problem."
                if self.groups
                else f"No file serves {self.kind} on {self.gpu}."
            )
            found = replace(found, headline="unknown, because no table answers")
        if lost := [member.name for member in self.library.members if not member.route]:
            asked.append(
                f"{counted(len(lost), 'file')} could not be read at all, and might be asked too: {some_of(lost, 3)}."
            )
        return replace(found, sections={"Tables asked, in order": list(map(Statement, asked))} | found.sections)

    def choice(self, kernel: int, shape: Shape) -> LogicChoice:
        selector, solution = self._table_of(kernel)
        selector.choice(solution, shape)
        document, own = self.origin(kernel)
        return LogicChoice(document, shape, own, self.generation)

    def recipe(self, kernel: int) -> Schedule:
        selector, solution = self._table_of(kernel)
        return selector.recipe(solution)

    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        query = {"gpu": str(self.gpu), "problem": str(self.kind)}
        if kernel is None:
            return query | {"solution": None}
        choice = self.choice(kernel, shape)
        return query | choice.record() | {"path": str(choice.document.path)} | choice.details()

    def tuned_sizes(self) -> Sizes | None:
        """Of the tables read so far."""
        parts = [sizes for step in self._steps if step.selector and (sizes := step.selector.tuned_sizes())]
        return Sizes(*np.concatenate(parts, axis=1)) if parts else None

    def typical_shape(self) -> Shape:
        for step in self.steps():
            if step.selector and step.selector.search and step.selector.document.header.library_type != "Equality":
                return step.selector.typical_shape()
        return next((step.selector.typical_shape() for step in self._steps if step.selector), super().typical_shape())

    def colourings(self) -> list[str]:
        return [BY_KERNEL, BY_TABLE, TILE_FILL]

    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        kernels = self.kernels_for(sizes)
        if colouring == TILE_FILL:
            tiles = [step.selector.document.macro_tiles[:2] for step in self._steps if step.selector]
            tile_m, tile_n = np.concatenate([*tiles, np.full((2, 1), np.nan)], axis=1)[:, kernels]
            return kernels, Gradient(100 * tile_fill(sizes, tile_m, tile_n), 0, 100, "%")
        if colouring == BY_TABLE:
            codes = np.where(kernels < 0, -1, np.searchsorted([step.end for step in self._steps], kernels, "right"))
            return kernels, Categories(
                codes, {place: step.name.rpartition("/")[2] for place, step in enumerate(self._steps)}
            )
        return kernels, Categories(
            kernels, {kernel: self.label(kernel) for kernel in np.unique(kernels[kernels >= 0]).tolist()}
        )
