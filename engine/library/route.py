"""How a library finds a table: which queries reach it, and in what order."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..domain.devices import Device
from ..domain.gemm_type import GemmType
from ..logic.parts.header import ANY_GPU, Header

UNREAD = "not read yet"
"""The library type of a lazily loaded file, and of one whose end cannot be read."""
APU_CU_COUNTS = {"gfx942": 228}
_TYPE_ORDER = {UNREAD: 0, "Equality": 1, "Range": 2, "Prediction": 3, "FreeSize": 5}


class Gpu(NamedTuple):
    architecture: str
    cu_count: int | None
    """None is any count that has no files of its own."""
    name: str = ""

    def __str__(self) -> str:
        units = f"{self.architecture}:{self.cu_count}" if self.cu_count else self.architecture
        return f"{self.name} ({units})" if self.name else units

    def device(self, devices: list[Device]) -> Device | None:
        known = next((each for each in devices if each.name == self.name), None)
        return known or (Device(str(self), self.architecture, self.cu_count, {}, None, "") if self.cu_count else None)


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
    """Of the compiled file. hipBLASLt asks the problem types with the shortest names first."""

    @classmethod
    def of(cls, header: Header, *, is_experimental: bool = False) -> Self:
        kind = header.problem_type.kind
        kind = replace(kind, special=(*kind.special, *header.on_request, *["Experimental folder"] * is_experimental))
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
        return *hardware, self.name_length, str(self.kind), _TYPE_ORDER.get(self.library_type, 4)

    def runs_on(self, gpu: Gpu) -> bool:
        return (
            self.architecture in (gpu.architecture, *ANY_GPU)
            and self.cu_count in (None, gpu.cu_count)
            and self.is_apu in (None, (gpu.architecture, gpu.cu_count) in APU_CU_COUNTS.items())
        )
