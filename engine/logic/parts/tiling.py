"""How a solution divides its macro tile among waves and instructions."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

import numpy as np

from ...domain.gemm import Schedule
from .solutions import LARGEST_VALUE, Solutions


def macro_tiles(solutions: Solutions) -> np.ndarray:
    """MacroTile0, MacroTile1 and DepthU of every solution; NaN where the file does not say."""

    def extent(index: int, name: str) -> np.ndarray:
        own = solutions.numbers(name)
        custom = solutions.numbers("CustomKernel", part=lambda kernel: kernel["macrotile"][index])
        if index < 2 and not (own > 0).all():
            block = solutions.numbers("MIBlock", part=lambda block: block[index] * block[index + 4])
            waves = [solutions.numbers(name, part=itemgetter(index)) for name in ("MIWaveTile", "MIWaveGroup")]
            own = np.where(own > 0, own, block * waves[0] * waves[1])
        return np.where(own >= 1, own, np.where(custom >= 1, custom, np.nan))

    return np.array([extent(*named) for named in enumerate(("MacroTile0", "MacroTile1", "DepthU"))])


def _is_integer(value: Any) -> bool:
    return type(value) is int and abs(value) <= LARGEST_VALUE


def _whole_numbers(value: Any, count: int) -> list[int] | None:
    fits = isinstance(value, list) and len(value) >= count and all(_is_integer(n) and n > 0 for n in value[:count])
    return value[:count] if fits else None


def _integer(value: Any) -> int:
    return value if _is_integer(value) else 1


@dataclass(frozen=True, slots=True)
class Tiling:
    schedule: Schedule
    unit: tuple[int, int] | None
    """The outputs of one matrix instruction, or of one thread in a kernel without them."""
    instruction: str | None
    stream_k: bool
    local_split: int
    """How many sets of those waves divide K within the workgroup."""

    @property
    def waves(self) -> tuple[int, int]:
        """Along M and along N."""
        return -(-self.schedule.tile_m // self.schedule.wave_m), -(-self.schedule.tile_n // self.schedule.wave_n)

    @classmethod
    def of(cls, parameters: dict[str, Any], macro_tile: np.ndarray) -> Self | None:
        if np.isnan(macro_tile).any():
            return None
        tile_m, tile_n, depth = map(int, macro_tile)
        unit = instruction = None
        waves = _whole_numbers(parameters.get("MIWaveGroup"), 2)
        if sizes := _whole_numbers(parameters.get("MatrixInstruction"), 4):
            block = _whole_numbers(parameters.get("MIBlock"), 6) or [*sizes, 1, 1]
            unit = (block[0] * block[4], block[1] * block[5])
            instruction = "×".join(map(str, sizes[:3])) + (f" ({sizes[3]} blocks)" if sizes[3] > 1 else "")
        elif thread_tile := _whole_numbers(parameters.get("ThreadTile"), 2):
            unit, waves = (thread_tile[0], thread_tile[1]), None
        if waves is None:
            # Threads are numbered along M first, so a wave spans M and takes a share of N.
            rows, columns = _whole_numbers(parameters.get("WorkGroup"), 2) or (1, 1)
            lanes = 32 if parameters.get("WavefrontSize") == 32 else 64
            waves = [max(1, rows // lanes), max(1, min(columns, rows * columns // lanes))]
        mapping = _integer(parameters.get("WorkGroupMapping"))
        schedule = Schedule(
            tile_m,
            tile_n,
            depth,
            wave_m=-(-tile_m // waves[0]),
            wave_n=-(-tile_n // waves[1]),
            split_k=max(1, _integer(parameters.get("GlobalSplitU"))),
            band=max(1, abs(mapping)),
            band_axis="m" if mapping < 0 else "n",
        )
        local_split = (_whole_numbers(parameters.get("WorkGroup"), 3) or [1])[-1]
        return cls(schedule, unit, instruction, _integer(parameters.get("StreamK", 0)) > 0, local_split)
