"""The kernel that a source saw run, explained from its name alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from ..domain.devices import Gpu
from ..domain.gemm import cu_use, tile_fill, workgroups
from ..domain.gemm_type import GemmType
from ..domain.selector import Gauge
from ..domain.shape import Shape, Sizes
from ..estimates.traits import Traits
from ..logic.parts.kernel_name import KernelName
from ..logic.parts.tiling import Tiling
from ..logic.parts.traits import traits_of_name
from ..plumbing.words import counted, shortened
from .entries import Entry

LIBRARY_NAMES = {"hipblaslt": "hipBLASLt", "rocblas": "rocBLAS"}
_ONE_BLOCK = re.compile(r"_MI(?:\d+x){2,3}1(?![^_])")
_parsed = lru_cache(4096)(KernelName.parse)


@dataclass(frozen=True, slots=True)
class RanKernel:
    text: str
    """Its name, or failing that its library and index."""
    name: KernelName | None = None
    """Only Tensile's names can be read."""
    seen_split: int | None = None

    @classmethod
    def named(cls, text: str, split: int | None = None) -> Self:
        return cls(text, _parsed(text), split)

    @classmethod
    def of(cls, entry: Entry) -> Self | None:
        if entry.kernel_names:
            return cls.named(entry.kernel_names[0], entry.split)
        if entry.seconds and entry.global_index is not None:
            return cls(f"{LIBRARY_NAMES.get(entry.library, entry.library)} solution {entry.global_index}".strip())
        return None

    @property
    def tile(self) -> tuple[int, int, int] | None:
        return self.name.tile if self.name and self.name.tile and all(self.name.tile) else None

    @property
    def traits(self) -> Traits | None:
        return traits_of_name(self.name, self.seen_split) if self.name else None

    @property
    def is_stream_k(self) -> bool:
        return bool(self.name and self.name.stream_k)

    @property
    def split(self) -> int | None:
        """None if neither the source nor the name shows it."""
        named = self.name.split if self.name else None
        return self.seen_split or (None if named is None or named < 0 else max(named, 1))

    @property
    def instruction(self) -> str:
        return "×".join(str(size) for size in (self.name and self.name.instruction) or () if size)

    @property
    def kind(self) -> GemmType:
        """Its types and transposes. A name tells which epilogues a kernel can do, but not which it did."""
        if not (name := self.name) or name.is_custom:
            return GemmType()
        return GemmType(name.transposes or "", name.a_type or "", name.b_type or "", name.output_type or "")

    @property
    def label(self) -> str:
        if not self.tile:
            return shortened(self.text.removeprefix("void "), 44)
        words = ["×".join(map(str, self.tile))]
        if self.instruction:
            words.append(f"MI {self.instruction}")
        if self.is_stream_k:
            words.append("Stream-K")
        elif (self.split or 1) > 1:
            words.append(f"split {self.split}")
        return ", ".join(words)

    def fill(self, shape: Shape) -> float:
        return float(tile_fill(Sizes.of(shape), *self.tile[:2])[0]) if self.tile else np.nan

    def workgroups(self, shape: Shape) -> int | None:
        """Stream-K chooses its own number at run time."""
        if self.tile and self.split and not self.is_stream_k:
            return int(workgroups(Sizes.of(shape), *self.tile[:2], self.split)[0])
        return None

    def cu_use(self, shape: Shape, gpu: Gpu | None) -> float:
        groups = self.workgroups(shape)
        return float(cu_use(groups, gpu.cu_count)) if groups and gpu and gpu.cu_count else np.nan

    def gauges(self, shape: Shape, gpu: Gpu | None) -> Iterator[Gauge]:
        if not self.tile:
            return
        tile_m, tile_n, _ = self.tile
        tiles = f"{-(-shape.m // tile_m):,} × {-(-shape.n // tile_n):,} tiles of {tile_m}×{tile_n}"
        yield Gauge("Tile fill", self.fill(shape), f"{tiles} cover {shape.m}×{shape.n}.")
        if (groups := self.workgroups(shape)) and gpu and gpu.cu_count:
            rounds = counted(-(-groups // gpu.cu_count), "round")
            text = f"{counted(groups, 'workgroup')} on {gpu.cu_count} CUs: {rounds} of one for each CU."
            yield Gauge("CU use", self.cu_use(shape, gpu), text)

    def facts(self) -> Iterator[str]:
        if not self.tile or not self.name:
            yield "This is not the name of a generated Tensile kernel, so it does not give the tile."
            return
        if self.name.is_custom:
            yield "The kernel is hand-written, so its name is only its author's word."
        yield "Each workgroup makes a tile of {}×{}, and takes {} of K in one pass.".format(*self.tile)
        if self.instruction:
            yield f"The matrix instruction is {self.instruction}."
        if self.is_stream_k:
            yield "Stream-K shares the work out evenly among its workgroups, so the tiles do not tell the CU use."
        elif self.split is None:
            yield "Neither the name nor the source shows whether K was split, so the CU use is not known."
        else:
            yield f"K is split among {self.split} workgroups." if self.split > 1 else "K is not split."

    def tiling(self) -> Tiling | None:
        """None unless the name says how the waves share the tile."""
        if not self.tile or not self.name:
            return None
        group, wave_tile = self._numbers("WG"), self._numbers("MIWT")
        parameters: dict[str, Any] = {"WorkGroup": group, "WavefrontSize": self.name.number("WS")}
        if not self.name.instruction:
            parameters["ThreadTile"] = self._numbers("TT")
            found = Tiling.of(parameters, np.array(self.tile, float)) if len(group) > 1 else None
            return found if found and found.unit else None
        unit = self.name.instruction[:2]
        if not _ONE_BLOCK.search(self.name.text) or not all(unit):
            return None
        if len(wave_tile) == 2:
            waves = [self.tile[axis] / (unit[axis] * wave_tile[axis]) for axis in (0, 1)]
        elif len(group) > 1:  # A wave's threads are one instruction high.
            waves = [group[0] / unit[0], group[1] * unit[0] / (self.name.number("WS") or 64)]
        else:
            return None
        if not all(count.is_integer() for count in waves):
            return None
        found = Tiling.of(parameters | {"MIWaveGroup": list(map(int, waves))}, np.array(self.tile, float))
        return found and replace(found, unit=unit, instruction=self.instruction, stream_k=self.is_stream_k)

    def _numbers(self, short: str) -> list[int]:
        value = self.name.parameters.get(short, ("",))[0] if self.name else ""
        return list(map(int, value.split("_"))) if re.fullmatch(r"[1-9]\d{0,8}(_[1-9]\d{0,8})*", value) else []
