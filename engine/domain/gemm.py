"""A GEMM, and the schedule by which a kernel tiles it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .shape import Shape, Sizes

Counts = np.ndarray | int


@dataclass(frozen=True, slots=True)
class Gemm:
    shape: Shape
    transpose_a: bool = False
    transpose_b: bool = False
    data_type: str = "f32"
    order: Literal["row", "column"] = "row"

    @property
    def transposes(self) -> str:
        return "NT"[self.transpose_a] + "NT"[self.transpose_b]

    def transposed(self) -> "Gemm":
        """The same memory and arithmetic in the other storage order: Cᵀ = Bᵀ·Aᵀ."""
        order = "row" if self.order == "column" else "column"
        return Gemm(self.shape.transposed(), self.transpose_b, self.transpose_a, self.data_type, order)


@dataclass(frozen=True, slots=True)
class Operation:
    """All of a GEMM but its sizes."""

    data_type: str = "f32"
    transposes: str = "NN"
    order: Literal["row", "column"] = "row"
    client: str = ""
    """AMD's library times it with this program, if any."""
    client_options: tuple[str, ...] = ()

    def gemm(self, shape: Shape) -> Gemm:
        return Gemm(shape, self.transposes[0] != "N", self.transposes[1] != "N", self.data_type, self.order)

    def __str__(self) -> str:
        return f"{self.data_type} {self.transposes} {self.order}-major"


@dataclass(frozen=True, slots=True)
class Schedule:
    tile_m: int
    tile_n: int
    depth: int
    """One pass of the main loop covers this many elements of K."""
    wave_m: int
    wave_n: int
    split_k: int = 1
    band: int = 1
    """Tiles are visited in bands this many tiles wide."""
    band_axis: Literal["m", "n"] = "n"

    def transposed(self) -> "Schedule":
        axis = "m" if self.band_axis == "n" else "n"
        return Schedule(self.tile_n, self.tile_m, self.depth, self.wave_n, self.wave_m, self.split_k, self.band, axis)

    def __str__(self) -> str:
        return (
            f"tile {self.tile_m}×{self.tile_n}×{self.depth}, wave tile {self.wave_m}×{self.wave_n}, "
            f"split-K {self.split_k}, bands of {self.band} along {self.band_axis.upper()}"
        )


def round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def tile_count(sizes: Sizes, tile_m: Counts, tile_n: Counts) -> np.ndarray:
    return np.ceil(sizes.m / tile_m) * np.ceil(sizes.n / tile_n)


def workgroups(sizes: Sizes, tile_m: Counts, tile_n: Counts, split_k: Counts) -> np.ndarray:
    return tile_count(sizes, tile_m, tile_n) * sizes.batch * split_k


def cu_use(groups: Counts, cu_count: int) -> np.ndarray:
    """The share of the compute units that work, if each takes one workgroup in a round."""
    return groups / (np.ceil(groups / cu_count) * cu_count)


def tile_fill(sizes: Sizes, tile_m: Counts, tile_n: Counts) -> np.ndarray:
    return sizes.m * sizes.n / (tile_count(sizes, tile_m, tile_n) * tile_m * tile_n)
