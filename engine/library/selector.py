"""A library as a selector, for one GPU and one kind of GEMM. Tables are read only when a shape reaches them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import numpy as np

from ..domain.clients import operation_of_kind
from ..domain.devices import Gpu
from ..domain.gemm import Operation, tile_fill
from ..domain.gemm_type import GemmType
from ..domain.selector import BY_KERNEL, Categories, Explanation, Gradient, Statement
from ..domain.shape import Shape, Sizes
from ..logic.advising.selector import LOSS, AdvisedSelector
from ..logic.describing.colourings import TILE_FILL
from ..logic.describing.explain import explain, why_unanswered
from ..logic.joined import JoinedFiles
from ..logic.search import Search
from ..logic.tensile_selector import Step
from ..plumbing.errors import InputError
from ..plumbing.words import counted, listed, some_of
from .catalogue import Catalogue
from .members import Member
from .route import APU_CU_COUNTS

BY_TABLE = "Table that answers"


@dataclass(frozen=True, kw_only=True)
class MemberStep(Step):
    members: list[Member]

    def source_of(self, solution: int) -> str:
        """Of joined files, this names only the one that holds the solution."""
        if self.search and isinstance(table := self.search.table, JoinedFiles):
            member = self.members[table.files.index(table.origin(solution)[0])]
            return f"{member.name} ({table.header.library_type})"
        return self.name


def _renumbered(explanation: Explanation, first_kernel: int) -> Explanation:
    """Number a table's solutions as the library's kernels."""

    def kernel(solution: int | None) -> int | None:
        return None if solution is None else first_kernel + solution

    sections = {
        title: [replace(each, kernel=kernel(each.kernel)) for each in statements]
        for title, statements in explanation.sections.items()
    }
    return replace(explanation, kernel=kernel(explanation.kernel), sections=sections)


class LibrarySelector(AdvisedSelector):
    no_kernel = "unknown"

    def __init__(self, library: Catalogue, gpu: Gpu, gemm_type: GemmType, generation: str | None = None) -> None:
        self.document = self.library = library
        self.gpu, self.gemm_type, self.release = gpu, gemm_type, library.release.unless_chosen(generation)
        self.groups = library.groups(gpu, gemm_type.completed(), self.generation)
        self._device = gpu.device()
        self._steps: list[MemberStep] = []
        self._opened = 0

    @property
    def operation(self) -> Operation:
        is_classic = bool(self.groups and (route := self.groups[0][0].route) and route.dialect == "classic")
        return operation_of_kind(self.gemm_type, is_classic=is_classic)

    def for_type(self, gemm_type: GemmType) -> "LibrarySelector | None":
        own = LibrarySelector(self.library, self.gpu, gemm_type.completed(self.gemm_type), self.generation)
        return own if own.groups else None

    def steps(self) -> Iterator[MemberStep]:
        place = 0
        while place < len(self._steps) or self._opened < len(self.groups):
            if place == len(self._steps):
                self._steps += self._open(self.groups[self._opened])
                self._opened += 1
            else:
                yield self._steps[place]
                place += 1

    def _open(self, group: list[Member]) -> list[MemberStep]:
        first, name, steps = self._steps[-1].end if self._steps else 0, " + ".join(each.name for each in group), []
        try:
            for table in self.library.joined(group):
                search = Search.of(table, self.generation, self._device, self.gemm_type)
                steps.append(MemberStep(f"{name} ({table.header.library_type})", search, first, members=group))
                first = steps[-1].end
        except InputError as error:
            return [*steps, MemberStep(name, None, first, str(error), members=group)]
        return steps

    def label(self, kernel: int) -> str:
        document, solution = self.origin(kernel)
        return f"{document.label(solution)} {document.header.library_type}"

    def identity(self, kernel: int) -> tuple[object, ...]:
        return self.origin(kernel)[0].path, self.label(kernel)

    def explain(self, shape: Shape) -> Explanation:
        asked, found = [], Explanation(shape, None, "unknown", {})
        for step, shapes, _ in self.answers(Sizes.of(shape)):
            if step.obstacle or not step.search:
                asked.append(f"{step.name}: {step.obstacle}.")
                cause = "the files alone do not decide" if step.search else "a table cannot be read"
                found = replace(found, headline=f"unknown, because {cause}")
                break
            if len(shapes):
                asked.append(f"{step.name} answers.")
                found = _renumbered(explain(step.search, shape), step.first_kernel)
                break
            asked.append(f"{step.name} has no answer. {why_unanswered(step.search, shape)}")
        else:
            asked.append(
                "No table is left. As a last resort the library takes any solution that can run the problem."
                if self.groups
                else f"No file serves {self.gemm_type} on {self.gpu}."
            )
            found = replace(found, headline="unknown, because no table answers")
        if self.gemm_type.call.library and self.groups and (route := self.groups[0][0].route):
            owner = "hipblaslt" if route.dialect == "lite" else "rocblas"
            if owner != self.gemm_type.call.library:
                asked.append(f"The call is to {self.gemm_type.call.library}, but these tables are {owner}'s.")
        if lost := [member.name for member in self.library.members if member.error and not member.route]:
            asked.append(
                f"{counted(len(lost), 'file')} could not be read at all, and might be asked too: {some_of(lost, 3)}."
            )
        return self._with_release(
            replace(found, sections={"Tables asked, in order": list(map(Statement, asked))} | found.sections)
        )

    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        query = {"gpu": str(self.gpu), "problem": str(self.gemm_type), "generation": self.generation}
        if kernel is None:
            return query | {"solution": None}
        choice = self.choice(kernel, shape)
        return query | choice.record() | {"path": str(choice.path)} | choice.details()

    def tuned_sizes(self) -> Sizes | None:
        """Only the tables that have been read so far count."""
        parts = [sizes for step in self._steps if step.search and (sizes := step.search.method.tuned_sizes())]
        return Sizes(*np.concatenate(parts, axis=1)) if parts else None

    def typical_shape(self) -> Shape:
        """A table that serves every size is more typical than one of exact sizes."""
        methods = (search.method for search in self.searches())
        method = next((each for each in methods if each.walks), None) or next(
            (search.method for search in self.searches()), None
        )
        return (method and method.typical_shape()) or super().typical_shape()

    def colourings(self) -> list[str]:
        return [BY_KERNEL, *self._loss_colourings(), BY_TABLE, TILE_FILL]

    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        if colouring == LOSS:
            return self._paint_loss(sizes)
        kernels = self.kernels_for(sizes)
        if colouring == TILE_FILL:
            tiles = [step.search.table.macro_tiles[:2] for step in self._steps if step.search]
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


def shadows(library: Catalogue, member: Member, sizes: Sizes) -> Iterator[tuple[np.ndarray, str, bool]]:
    """Each earlier table's share of the sizes, the words for it, and whether it is the file's own Equality partner.

    The caller is one that needs none of the file's capabilities, on the file's own GPU.
    """
    if not (route := member.route) or not len(sizes.m):
        return
    gpu = Gpu(route.architecture, route.cu_count or (APU_CU_COUNTS.get(route.architecture) if route.is_apu else None))
    selector = LibrarySelector(library, gpu, route.kind.plain)
    if not any(member in group for group in selector.groups):
        return  # It is rocBLAS's, and the tables are hipBLASLt's.
    selector.groups = list(takewhile(lambda group: member not in group, selector.groups))
    for step, shapes, _ in selector.answers(sizes):
        if len(shapes) and not step.obstacle and isinstance(step, MemberStep) and (other := step.members[0].route):
            spared = [word for word in route.kind.features if word not in other.kind.features]
            callers = f" for callers without {listed(spared, 'or')}" if spared else ""
            yield (
                shapes,
                f"{step.name} answers first{callers}",
                replace(other, library_type=route.library_type, chip_ids=route.chip_ids) == route,
            )
