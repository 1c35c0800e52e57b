"""A logic file as a selector, for one generation of the search and one device."""

from collections.abc import Hashable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..domain.devices import Device, Gpu, load_devices
from ..domain.gemm import Operation
from ..domain.gemm_type import GemmType
from ..domain.selector import Categories, Explanation, Gradient
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError
from .advising.selector import LOSS, AdvisedSelector
from .choice import LogicChoice
from .describing import colourings
from .describing.explain import explain
from .parts.predicates import Conditions
from .search import Search
from .table import LogicTable
from .tensile_selector import Step


@dataclass(frozen=True)
class Pick:
    selector: "LogicSelector"
    shape: Shape
    solution: int
    """A position in the file's list of solutions."""
    row: int | None
    """A position in the file's table; None for a method that has no rows."""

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


class LogicSelector(AdvisedSelector):
    document: LogicTable

    def __init__(
        self, document: LogicTable, generation: str | None, device: Device | None, gemm_type: GemmType | None = None
    ) -> None:
        header = document.header
        if device and not header.serves(device):
            ours = header.architecture + (f" with {header.cu_count} CUs" if header.cu_count else "")
            raise InputError(
                f"{device.name} is {device.architecture} with {device.compute_units} CUs; this file is for {ours}"
            )
        self.document = document  # pyright: ignore[reportIncompatibleVariableOverride]
        self.release, self.device = document.release.unless_chosen(generation), device
        self.gemm_type = (gemm_type or GemmType()).completed(header.least_gemm_type)
        header.require_serves(self.gemm_type)
        self.search = Search.of(document, self.generation, device, self.gemm_type)
        self.identities: np.ndarray | None = None
        """Numbers that are equal for the same kernel in another file, when two are compared."""
        self.no_kernel = "no kernel" if self.search.decides else "not decided by the file"

    @cached_property
    def _products(self) -> list[Device]:
        """The devices that the selector may stand for."""
        header = self.document.header
        known = [self.device] if self.device else load_devices()
        return [
            each
            for each in known
            if each is self.device or (each.architecture == header.architecture and header.serves(each))
        ]

    @property
    def gpu(self) -> Gpu:  # pyright: ignore[reportIncompatibleVariableOverride]
        header = self.document.header
        return Gpu.of(self._products[0]) if self._products else Gpu(header.architecture, header.cu_count)

    @property
    def is_gpu_assumed(self) -> bool:  # pyright: ignore[reportIncompatibleVariableOverride]
        return len(self._products) > 1

    @property
    def operation(self) -> Operation:
        return self.document.operation

    def for_type(self, gemm_type: GemmType) -> "LogicSelector | None":
        if not self.document.header.is_asked_about(whole := gemm_type.completed(self.gemm_type)):
            return None
        return LogicSelector(self.document, self.generation, self.gpu.device(), whole)

    def steps(self) -> Iterator[Step]:
        yield Step(f"{self.document.name} ({self.document.header.library_type})", self.search)

    def _search_of(self, kernel: int) -> tuple[Search, int]:
        self.document.require_solution(kernel)
        return self.search, kernel

    def allowing(self, usable: ArrayLike | None) -> Self:
        """This selector with one bool for each solution in place of the predicates."""
        if usable is None:
            return self
        usable = np.asarray(usable, bool)
        if usable.shape != (len(self.document.solutions),):
            raise InputError(f"usable needs one bool for each of the {len(self.document.solutions)} solutions")
        changed = copy(self)
        vars(changed).pop("adviser", None)  # It would still judge by the predicates.
        changed.search = self.search.under(Conditions.allowing(usable))
        return changed

    def kernels_for(self, sizes: Sizes) -> np.ndarray:
        return self.search.solutions_of(self.search.entries_for(sizes))

    def pick(self, shape: Shape) -> Pick | None:
        entry, method = int(self.search.entries_for(Sizes.of(shape))[0]), self.document.method
        return None if entry < 0 else Pick(self, shape, int(method.entry_solutions[entry]), method.file_row(entry))

    def label(self, kernel: int) -> str:
        return self.document.label(kernel)

    def identity(self, kernel: int) -> Hashable:
        return self.label(kernel) if self.identities is None else int(self.identities[kernel])

    def explain(self, shape: Shape) -> Explanation:
        return self._with_release(explain(self.search, shape))

    def row_choice(self, row: int) -> LogicChoice:
        return replace(self.choice(*self.document.row(row)), row=row)

    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        return {"generation": self.generation} | self._facts(kernel, shape)

    def _facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        if kernel is None:
            is_decided = self.search.decides
            return {"solution": None} | ({} if is_decided else {"candidates": self.search.usable(shape).tolist()})
        pick, choice = self.pick(shape), LogicChoice(self.document, shape, kernel)
        return choice.record() | {"row": pick and pick.row} | choice.details()

    def tuned_sizes(self) -> Sizes | None:
        return self.document.method.tuned_sizes()

    def typical_shape(self) -> Shape:
        return self.document.method.typical_shape() or super().typical_shape()

    def colourings(self) -> list[str]:
        return colourings.names(self.search, self._loss_colourings())

    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        if colouring == LOSS:
            return self._paint_loss(sizes)
        entries = self.search.entries_for(sizes)
        return self.search.solutions_of(entries), colourings.paint(self.search, sizes, entries, colouring)
