"""How a library finds a table: which queries reach it, and in what order."""

from dataclasses import dataclass, replace
from typing import Self

from ..domain.devices import Gpu
from ..domain.gemm_type import GemmType
from ..logic.methods.registry import method_named
from ..logic.parts.header import ANY_GPU, Header

UNREAD = "not read yet"
"""The library type of a lazily loaded file, and of one whose end cannot be read."""
APU_CU_COUNTS = {"gfx942": 228}


@dataclass(frozen=True, slots=True)
class Route:
    """The build joins files with equal routes into one table."""

    dialect: str
    architecture: str
    cu_count: int | None
    is_apu: bool | None
    kind: GemmType
    library_type: str
    name_length: int
    """hipBLASLt asks first the problem types whose compiled files have the shortest names."""

    @classmethod
    def of(cls, header: Header, *, is_experimental: bool = False) -> Self:
        kind = header.gemm_type
        if is_experimental:
            kind = replace(kind, special=(*kind.special, "Experimental folder"))
        values = header.problem_type.values
        parts = {
            "_HA" if values.get("ActivationType") == "hipblaslt_all" else "_A": kind.activation,
            "_Bias": kind.bias,
            "_SABV" if kind.scales == "vector" else "_SAB": kind.scales,
            "_SCD": kind.output_scales,
            "_SAV": kind.alpha_vector,
            "_UA": values.get("SupportUserArgs"),
        }
        length = sum(len(part) for part, is_there in parts.items() if is_there)
        return cls(
            header.dialect, header.architecture, header.cu_count, header.is_apu, kind, header.library_type, length
        )

    @property
    def gpu(self) -> Gpu:
        return Gpu(self.architecture, self.cu_count)

    @property
    def rank(self) -> tuple[object, ...]:
        hardware = self.architecture in ANY_GPU, self.is_apu is None, self.cu_count is None
        priority = 0 if self.library_type == UNREAD else method_named(self.library_type).priority
        return *hardware, self.name_length, str(self.kind), priority

    def runs_on(self, gpu: Gpu) -> bool:
        return (
            self.architecture in (gpu.architecture, *ANY_GPU)
            and self.cu_count in (None, gpu.cu_count)
            and self.is_apu in (None, (gpu.architecture, gpu.cu_count) in APU_CU_COUNTS.items())
        )
