"""A solution of a logic file, chosen for a shape."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..domain.devices import Gpu
from ..domain.gemm import Operation, Schedule, tile_fill
from ..domain.gemm_type import GemmType
from ..domain.selector import Choice
from ..domain.shape import Shape, Sizes
from ..domain.timing import Expected
from ..estimates.model import TimeModel
from ..plumbing.errors import InputError
from .describing.expected import expected_of
from .parts.traits import traits_of_solutions
from .table import LogicTable


@dataclass(eq=False, repr=False)
class LogicChoice(Choice):
    document: LogicTable  # pyright: ignore[reportIncompatibleVariableOverride]
    shape: Shape
    solution: int
    generation: str = "6.4"
    row: int | None = None
    """The row of the table that was chosen, if it was a row and not a shape."""
    gemm_type: GemmType | None = None
    """The call that it was picked for, if there was more to it than a shape."""
    gpu: Gpu | None = None
    is_gpu_assumed: bool = False

    @property
    def name(self) -> str:
        return self.document.solution_name(self.solution)

    @property
    def path(self) -> Path | None:
        return self.document.path

    @property
    def global_index(self) -> int | None:
        return self.document.global_index(self.solution)

    @property
    def unchecked(self) -> list[str]:
        """The solution's predicates that gemmscope does not know, and takes to hold."""
        return self.document.unchecked(self.solution)

    def __repr__(self) -> str:
        return f"LogicChoice({self.shape}, {self.label} of {self.document.name})"

    @property
    def identity(self) -> Hashable:
        return self.document.identity, self.shape, self.solution, self.row

    @property
    def label(self) -> str:
        return self.document.label(self.solution)

    @property
    def operation(self) -> Operation:
        return self.document.operation

    def recipe(self) -> Schedule:
        if (tiling := self.document.tiling(self.solution)) is None:
            message = f"solution {self.solution} gives no macro tile and DepthU, so it has no schedule"
            raise InputError(message, path=self.document.path, line=self.document.solution_line(self.solution))
        return tiling.schedule

    def expected(self) -> Expected:
        header = self.document.header
        gemm_type = (self.gemm_type or header.least_gemm_type).completed()
        model = TimeModel(self.gpu or Gpu(header.architecture, header.cu_count), gemm_type)
        traits = traits_of_solutions(self.document.solutions, header.dialect).take([self.solution])
        estimate = model.estimate(traits, Sizes.of(self.shape))
        return expected_of(model, estimate, is_lite=header.dialect == "lite", is_gpu_assumed=self.is_gpu_assumed)

    def record(self) -> dict[str, Any]:
        document, shape = self.document, self.shape
        problem = document.header.problem_type
        record = super().record() | {
            "architecture": document.header.architecture,
            "input_type": problem.inputs,
            "transposes": problem.transposes,
            "solution": self.solution,
            "name": document.solution_name(self.solution),
        }
        if tiling := document.tiling(self.solution):
            schedule = tiling.schedule
            record |= {
                "macro_tile_0": schedule.tile_m,
                "macro_tile_1": schedule.tile_n,
                "depth_u": schedule.depth,
                "global_split_u": schedule.split_k,
                "tile_fill": round(float(tile_fill(Sizes.of(shape), schedule.tile_m, schedule.tile_n)[0]), 4),
            }
        return record

    def details(self) -> dict[str, Any]:
        known = {"global_index": self.global_index, "unchecked": self.unchecked}
        return {name: fact for name, fact in known.items() if fact not in (None, [])} | {
            "parameters": self.document.solutions.parameters(self.solution)
        }
