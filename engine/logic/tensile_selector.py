"""What a logic file and a library have in common as selectors: tables that are asked in turn."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..domain.assessment import NO_TABLE, UNKNOWN, AssessedPick, Assessment
from ..domain.devices import Gpu
from ..domain.gemm import Schedule, cu_use, tile_fill, workgroups
from ..domain.gemm_type import GemmType
from ..domain.recipes import Recipe
from ..domain.release import Release
from ..domain.selector import Explanation, Selector, StandIns, Statement
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import listed
from .choice import LogicChoice
from .search import Search
from .table import LogicTable


@dataclass(frozen=True)
class Step:
    """One table to ask, or a place that the search cannot get past."""

    name: str
    search: Search | None
    first_kernel: int = 0
    failure: str = ""
    """Why the table cannot be read, if there is no search."""
    limit: str = ""
    """Why the table cannot answer the shapes at hand, though it answers others."""

    @property
    def obstacle(self) -> str:
        if not self.search:
            return f"it cannot be read: {self.failure}"
        if reason := self.limit or self.search.obstacle:
            return reason
        method = self.search.method
        return (
            ""
            if method.decides or not method.may_answer
            else f"a {method.header.library_type} table decides at run time"
        )

    @property
    def end(self) -> int:
        return self.first_kernel + (len(self.search.table.solutions) if self.search else 0)

    def source_of(self, solution: int) -> str:
        return self.name


class Answer(NamedTuple):
    """The shapes that one table answers or, if its step has an obstacle, that get no further."""

    step: Step
    shapes: np.ndarray
    entries: np.ndarray


class TensileSelector(Selector):
    """Its kernels are the solutions of its tables, numbered on from table to table."""

    order = "column"
    gpu: Gpu  # pyright: ignore[reportIncompatibleVariableOverride]
    release: Release  # pyright: ignore[reportIncompatibleVariableOverride]

    @property
    def generation(self) -> str:
        return self.release.generation

    def _with_release(self, explanation: Explanation) -> Explanation:
        said = list(map(Statement, [str(self.release), *self.release.caveats]))
        return replace(explanation, sections=explanation.sections | {"Release": said})

    @abstractmethod
    def steps(self) -> Iterator[Step]: ...

    @abstractmethod
    def for_type(self, gemm_type: GemmType) -> "TensileSelector | None": ...

    def searches(self) -> Iterator[Search]:
        return (step.search for step in self.steps() if step.search)

    def answers(self, sizes: Sizes) -> Iterator[Answer]:
        pending, steps = np.arange(len(sizes.m)), self.steps()
        while len(pending) and (step := next(steps, None)):
            if step.obstacle or not step.search:
                yield Answer(step, pending, np.full(len(pending), -1))
                return
            entries = step.search.entries_for(sizes if len(pending) == len(sizes.m) else sizes.take(pending))
            yield Answer(step, pending[entries >= 0], entries[entries >= 0])
            pending, method = pending[entries < 0], step.search.method
            if method.size_limit and not step.search.is_empty:
                if (is_beyond := method.is_beyond(sizes.take(pending), step.search.setting)).any():
                    yield Answer(
                        replace(step, limit=method.size_limit), pending[is_beyond], np.full(is_beyond.sum(), -1)
                    )
                pending = pending[~is_beyond]

    def kernels_for(self, sizes: Sizes) -> np.ndarray:
        kernels = np.full(len(sizes.m), -1)
        for step, shapes, entries in self.answers(sizes):
            if step.search and not step.obstacle:
                kernels[shapes] = step.first_kernel + step.search.solutions_of(entries)
        return kernels

    def _search_of(self, kernel: int) -> tuple[Search, int]:
        for step in self.steps():
            if step.search and step.first_kernel <= kernel < step.end:
                return step.search, kernel - step.first_kernel
        raise InputError(f"there is no kernel {kernel} in the tables for {self.gemm_type}")

    def origin(self, kernel: int) -> tuple[LogicTable, int]:
        """The file that a kernel is written in, and its position there."""
        search, solution = self._search_of(kernel)
        return search.table.origin(solution)

    def choice(self, kernel: int, shape: Shape) -> LogicChoice:
        search, solution = self._search_of(kernel)
        if unmet := search.conditions.unmet(Sizes.of(shape), solution):
            raise InputError(f"solution {solution} cannot run {shape}: it needs {listed(unmet)}")
        table, own = search.table.origin(solution)
        return LogicChoice(
            table,
            shape,
            own,
            self.generation,
            gemm_type=search.caller.gemm_type,
            gpu=self.gpu,
            is_gpu_assumed=self.is_gpu_assumed,
        )

    def recipe(self, kernel: int) -> Schedule:
        table, solution = self.origin(kernel)
        return LogicChoice(table, Shape(1, 1, 1), solution).recipe()

    def assess(self, gemm_type: GemmType, sizes: Sizes) -> Assessment:
        found, own = Assessment.of_roofline(gemm_type, sizes, self.gpu), self.for_type(gemm_type)
        found.kernels[:], found.sources[:] = UNKNOWN, "none answers" if own else NO_TABLE
        for step, shapes, entries in own.answers(sizes) if own else ():
            if step.obstacle or not step.search or not len(shapes):
                found.sources[shapes] = f"{step.name}: {step.obstacle}"
                continue
            table, solutions, asked = step.search.table, step.search.solutions_of(entries), sizes.take(shapes)
            present, index = np.unique(solutions, return_inverse=True)
            found.kernels[shapes] = np.array([table.label(each) for each in present.tolist()], object)[index]
            found.sources[shapes] = np.array([_source(step, table, each) for each in present.tolist()], object)[index]
            found.picks[shapes] = np.array([_pick(table, each) for each in present.tolist()], object)[index]
            tile_m, tile_n, _ = table.macro_tiles[:, solutions]
            found.fill[shapes] = tile_fill(asked, tile_m, tile_n)
            found.distance[shapes] = table.method.doublings(asked, entries)
            if self.gpu.cu_count:
                groups = workgroups(asked, tile_m, tile_n, table.splits[solutions])
                found.cu_use[shapes] = cu_use(groups, self.gpu.cu_count)
        for search in own.searches() if own else ():
            np.fmax(found.best_fill, _best_fill(search, sizes), out=found.best_fill)
        return found

    def stand_ins(self, shapes: Sequence[Shape], picked: Mapping[Recipe, str], *, with_all: bool) -> StandIns:
        """Solutions with the same schedule are one stand-in, which may run wherever any of them may."""
        sizes = Sizes.stack(shapes)
        kernels = [(search, solution) for search in self.searches() for solution in range(len(search.table.solutions))]
        tilings = (checkpoint() or search.table.tiling(solution) for search, solution in kernels)
        schedules = [tiling and tiling.schedule for tiling in tilings]
        picks = [schedules[kernel] if kernel >= 0 else None for kernel in self.kernels_for(sizes).tolist()]
        kernels_of, wanted = defaultdict(list), {*picks, *picked}
        for kernel, schedule in enumerate(schedules):
            if schedule and (with_all or schedule in wanted):
                kernels_of[schedule].append(kernel)
        labels, barred = {}, defaultdict(int)
        for place, (schedule, own) in enumerate(kernels_of.items()):
            checkpoint()
            labels[schedule] = self.label(own[0]) + (f" and {len(own) - 1} alike" if len(own) > 1 else "")
            alike = (kernels[kernel] for kernel in own)
            may_run = np.any([search.conditions.hold(sizes, np.full(len(shapes), at)) for search, at in alike], axis=0)
            for row in np.flatnonzero(~may_run).tolist():
                barred[shapes[row]] |= 1 << place
        return StandIns(
            picks, labels | {each: name for each, name in picked.items() if each not in labels}, dict(barred)
        )


def _pick(table: LogicTable, solution: int) -> AssessedPick:
    file, own = table.origin(solution)
    library = "hipblaslt" if file.header.dialect == "lite" else "rocblas"
    return AssessedPick(library, file.global_index(own), lambda name: own in file.solutions_named(name))


def _source(step: Step, table: LogicTable, solution: int) -> str:
    unchecked = table.unchecked(solution)
    return step.source_of(solution) + (f", if {listed(unchecked)} holds" if unchecked else "")


def _best_fill(search: Search, sizes: Sizes) -> np.ndarray:
    best = np.full(len(sizes.m), np.nan)
    if len(search.table.solutions):
        tiles, tile_of = np.unique(np.nan_to_num(search.table.macro_tiles[:2]), axis=1, return_inverse=True)
        verdicts = search.conditions.verdicts(sizes)
        for place in np.flatnonzero(tiles.all(axis=0)):
            checkpoint()
            is_usable = verdicts.any_usable(np.flatnonzero(tile_of.ravel() == place))
            best = np.fmax(best, np.where(is_usable, tile_fill(sizes, *tiles[:, place]), np.nan))
    return best
