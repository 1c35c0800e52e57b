"""What a logic file says about itself, whichever layout it has."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from ...domain.devices import Device
from ...domain.gemm_type import GemmType
from ...plumbing.errors import InputError
from .problem_type import Dialect, ProblemType

SIGNATURE = re.compile(rb"MinimumRequiredVersion|ArchitectureName|ScheduleName|ProblemType|SolutionIndex")
ANY_GPU = ("fallback", "gfx000")


@dataclass(frozen=True, slots=True)
class Header:
    root: Literal["list", "mapping"]
    dialect: Dialect
    architecture: str
    cu_count: int | None
    library_type: str
    problem_type: ProblemType
    on_request: tuple[str, ...]
    """The metric and flags that a caller must ask for before the library looks in this file."""
    is_apu: bool | None = None
    chip_ids: tuple[str, ...] = ()
    """The PCI chip ids that the table is for, in lower-case hexadecimal."""

    def summary(self) -> dict[str, Any]:
        problem = self.problem_type
        return {
            "architecture": self.architecture,
            "cu_count": self.cu_count,
            "library_type": self.library_type,
            "input_type": problem.inputs,
            "output_type": problem.output.name,
            "compute_type": problem.compute.name,
            "transposes": problem.transposes,
            "features": problem.features,
            "on_request": list(self.on_request),
            "dialect": self.dialect,
            "root": self.root,
        }

    @property
    def gemm_type(self) -> GemmType:
        """The most that the table can be asked for, with what a caller must request to reach it."""
        return replace(self.problem_type.kind, requests=self.on_request)

    @property
    def least_gemm_type(self) -> GemmType:
        """The simplest GEMM that the table's solutions can run."""
        offered = self.gemm_type
        return replace(offered.plain, pointer_batch=offered.pointer_batch, amax=offered.amax)

    def is_asked_about(self, gemm_type: GemmType) -> bool:
        return any(map(self.gemm_type.serves, gemm_type.completed(self.least_gemm_type).attempts))

    def require_serves(self, gemm_type: GemmType) -> None:
        if not self.is_asked_about(gemm_type):
            raise InputError(f"this file is for {self.gemm_type}, so a library never asks it about {gemm_type}")

    def serves(self, device: Device) -> bool:
        is_built_for = self.architecture in (device.architecture, *ANY_GPU)
        return is_built_for and self.cu_count in (None, device.compute_units)
