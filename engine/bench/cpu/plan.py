"""Turns a schedule into the loop sizes of a CPU kernel."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, Self

from ...domain.gemm import Gemm, Schedule, round_up
from ..arithmetic import Arithmetic, arithmetic_for
from .target import CpuTarget, DotProduct

Prefetch = Literal["none", "pass", "strip"]


def lanes_of(gemm: Gemm, target: CpuTarget) -> int:
    return target.vector_bytes // arithmetic_for(gemm.data_type).output_bytes


def register_tiles(gemm: Gemm, target: CpuTarget, most_rows: int, most_vectors: int) -> list[tuple[int, int]]:
    """A tile must leave registers for a row of B, an element of A and any unfused product."""
    name = arithmetic_for(gemm.data_type).name
    is_fused = dot.accumulates if (dot := target.dot_product(name)) else name != "i8"
    tiles = product(range(1, min(most_rows, 16) + 1), range(1, min(most_vectors, 8) + 1))
    return [(rows, vectors) for rows, vectors in tiles if (rows + 1) * vectors + (not is_fused) < target.registers]


@dataclass(frozen=True, slots=True)
class Tactics:
    """The defaults stage both operands, as a GPU does in LDS."""

    register_tile: tuple[int, int] | None = None
    pack_a: bool = True
    pack_b: bool = True
    prefetch: Prefetch = "none"
    """B is prefetched by the next pass's rows, for tiles as wide as the matrix, or by the strip after next."""
    threads: int = 1
    stream_b: bool = False
    """Pack one strip of B at a time, inside the first register tile that reads it. For strips as wide as that tile."""


@dataclass(frozen=True, slots=True)
class CpuPlan:
    """A plan is always row-major. A wave tile is walked in register tiles of `rows` × `vectors`."""

    gemm: Gemm
    schedule: Schedule
    target: CpuTarget
    rows: int
    vectors: int
    pack_a: bool
    pack_b: bool
    prefetch: Prefetch
    threads: int
    stream_b: bool

    @classmethod
    def of(cls, gemm: Gemm, schedule: Schedule, target: CpuTarget, tactics: Tactics | None = None) -> Self:
        tactics = tactics or Tactics()
        if gemm.order == "column":
            gemm, schedule = gemm.transposed(), schedule.transposed()
        shape, lanes = gemm.shape, lanes_of(gemm, target)
        wave_m = min(schedule.wave_m, shape.m)
        wave_vectors = -(-min(schedule.wave_n, shape.n) // lanes)

        def merit(tile: tuple[int, int]) -> tuple[bool, float, int]:
            rows, vectors = tile
            divides = wave_m % rows == 0 and wave_vectors % vectors == 0
            # Eight sums in flight hide the latency of two multiply units; beyond that, fewer loads win.
            return divides and rows * vectors >= min(8, wave_m * wave_vectors), rows * vectors / (rows + vectors), rows

        rows, vectors = tactics.register_tile or max(register_tiles(gemm, target, wave_m, wave_vectors), key=merit)
        wave_m, wave_n = round_up(wave_m, rows), round_up(wave_vectors, vectors) * lanes
        depth = min(schedule.depth, shape.k)
        fitted = Schedule(
            tile_m=round_up(min(schedule.tile_m, shape.m), wave_m),
            tile_n=round_up(min(schedule.tile_n, shape.n), wave_n),
            depth=depth,
            wave_m=wave_m,
            wave_n=wave_n,
            split_k=min(schedule.split_k, -(-shape.k // depth)),
            band=min(schedule.band, max(shape.m, shape.n)),
            band_axis=schedule.band_axis,
        )
        # Packing is also where inputs are widened and B is transposed.
        widens = arithmetic_for(gemm.data_type).widens
        pack_a, pack_b = tactics.pack_a or widens, tactics.pack_b or widens or gemm.transpose_b
        is_by_strips = wave_n == vectors * lanes and wave_m == fitted.tile_m
        stream_b = tactics.stream_b and pack_b and is_by_strips and not (widens or gemm.transpose_b)
        return cls(gemm, fitted, target, rows, vectors, pack_a, pack_b, tactics.prefetch, tactics.threads, stream_b)

    @property
    def arithmetic(self) -> Arithmetic:
        return arithmetic_for(self.gemm.data_type)

    @property
    def dot(self) -> DotProduct | None:
        return self.target.dot_product(self.arithmetic.name)

    @property
    def group(self) -> int:
        return self.dot.group if self.dot else 1

    @property
    def lanes(self) -> int:
        return lanes_of(self.gemm, self.target)

    @property
    def columns(self) -> int:
        return self.vectors * self.lanes

    @property
    def tiles(self) -> tuple[int, int]:
        return -(-self.gemm.shape.m // self.schedule.tile_m), -(-self.gemm.shape.n // self.schedule.tile_n)

    @property
    def work_items(self) -> int:
        return self.gemm.shape.batch * self.schedule.split_k * self.tiles[0] * self.tiles[1]

    @property
    def packed_depth(self) -> int:
        """The depth in words is an odd number of whole vectors, so that rows fall in different cache sets.

        For an instruction that takes A as unsigned, the last word of each column of B holds where its sum starts.
        """
        words = -(-self.schedule.depth // self.group) + bool(self.dot and self.dot.is_a_unsigned)
        return (-(-words // self.lanes) | 1) * self.lanes

    @property
    def packed_elements(self) -> tuple[int, int]:
        rows = self.schedule.tile_m if self.pack_a else 0
        columns = self.columns if self.stream_b else self.schedule.tile_n
        return rows * self.packed_depth, columns * self.packed_depth if self.pack_b else 0

    @property
    def partial_elements(self) -> int:
        shape = self.gemm.shape
        return (self.schedule.split_k - 1) * shape.batch * shape.m * shape.n

    def __str__(self) -> str:
        instructions = self.target.instruction_set + (f" {self.dot.name}" if self.dot else "")
        return f"{self.arithmetic.name}, {instructions}, register tile {self.rows}×{self.columns}"
