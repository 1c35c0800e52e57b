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
_FALLBACK_CHIPS = {"75a2": "75a0", "75a3": "75a0"}
_BASE_CHIPS = {"gfx950": "75a0"}


@dataclass(frozen=True, slots=True)
class Route:
    """The build joins files with equal routes into one table."""

    dialect: str
    architecture: str
    cu_count: int | None
    is_apu: bool | None
    kind: GemmType
    library_type: str
    chip_ids: tuple[str, ...]
    name_length: int
    """hipBLASLt asks first the problem types whose compiled files have the shortest names."""

    @classmethod
    def of(cls, header: Header, *, is_experimental: bool = False) -> Self:
        # Each solution is tested for these, so files that differ only in them are one table.
        kind = replace(header.gemm_type, pointer_batch=False, amax=False)
        if is_experimental:
            kind = replace(kind, requests=(*kind.requests, "Experimental"))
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
            header.dialect,
            header.architecture,
            header.cu_count,
            header.is_apu,
            kind,
            header.library_type,
            header.chip_ids,
            length,
        )

    @property
    def gpu(self) -> Gpu:
        return Gpu(self.architecture, self.cu_count)

    def built_by(self, generation: str) -> "Route":
        """Only the newest builds take a file's device names for chip ids, and only for gfx950."""
        return self if generation == "2026" and self.architecture == "gfx950" else replace(self, chip_ids=())

    def rank(self, gpu: Gpu) -> tuple[object, ...]:
        chips = not self.chip_ids, gpu.chip_id not in self.chip_ids, len(self.chip_ids)
        hardware = self.architecture in ANY_GPU, self.is_apu is None, *chips, -(self.cu_count or 0)
        priority = 0 if self.library_type == UNREAD else method_named(self.library_type).priority
        return *hardware, -len(self.kind.requests), self.name_length, str(self.kind), priority

    def runs_on(self, gpu: Gpu) -> bool:
        return (
            self.architecture in (gpu.architecture, *ANY_GPU)
            and self.cu_count in (None, gpu.cu_count)
            and self.is_apu in (None, (gpu.architecture, gpu.cu_count) in APU_CU_COUNTS.items())
        )

    def is_for_chip(self, gpu: Gpu) -> bool:
        """A GPU whose chip is not known is taken to be the one that the others fall back to."""
        chip = gpu.chip_id or _BASE_CHIPS.get(gpu.architecture)
        return not self.chip_ids or chip is None or chip in self.chip_ids or _FALLBACK_CHIPS.get(chip) in self.chip_ids
