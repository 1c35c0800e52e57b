"""Searches for the fastest f32 kernel for a shape, by changing one knob at a time."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from ...domain.gemm import Gemm, Schedule, round_up
from ...domain.shape import Shape
from ...plumbing.errors import InputError
from ..arithmetic import ARITHMETIC
from ..operands import require_memory, stored_shapes
from .kernel import CpuKernel
from .plan import CpuPlan, Prefetch, Tactics, lanes_of, register_tiles
from .target import CpuTarget, host_target

SEARCH_SECONDS = 2.5
_TRIAL_SECONDS = 0.008
_FINALISTS = 3


@dataclass(frozen=True, slots=True)
class _Knobs:
    register_tile: tuple[int, int]
    depth: int
    macro_width: int
    pack_b: bool
    pack_a: bool = False
    prefetch: Prefetch = "none"
    strip: int = 0
    """This many columns (0 for all) are finished at a time, to keep B in cache."""

    def plan(self, gemm: Gemm, target: CpuTarget, threads: int) -> CpuPlan:
        shape, (rows, vectors) = gemm.shape, self.register_tile
        columns = vectors * lanes_of(gemm, target)
        # Equal tiles, and as many as keep all the threads busy.
        across = -(-shape.n // self.macro_width)
        is_split_across = shape.n >= shape.m or across % threads == 0
        across = round_up(across, threads) if is_split_across else across
        tile_m, tile_n = -(-shape.m // (1 if is_split_across else threads)), round_up(-(-shape.n // across), columns)
        depth = round_up(-(-shape.k // -(-shape.k // self.depth)), 4)
        wave_n = max(1, self.strip // columns) * columns if self.strip else tile_n
        schedule = Schedule(tile_m, tile_n, depth, round_up(tile_m, rows), wave_n)
        tactics = Tactics(self.register_tile, self.pack_a, self.pack_b, self.prefetch, threads, stream_b=True)
        plan = CpuPlan.of(gemm, schedule, target, tactics)
        is_useless = tile_n < shape.n if self.prefetch == "pass" else plan.pack_b and not plan.stream_b
        return replace(plan, prefetch="none") if is_useless else plan


def _best_tiles(gemm: Gemm, target: CpuTarget) -> list[tuple[int, int]]:
    shape, vectors = gemm.shape, -(-gemm.shape.n // lanes_of(gemm, target))

    def cycles(tile: tuple[int, int]) -> float:
        heights, widths = (
            [(step, size // step), (size % step, 1)] for size, step in zip((shape.m, vectors), tile, strict=True)
        )
        # Two multiplies and two loads a cycle, and four cycles before a sum can be used again.
        return sum(
            down * across * (max(high * wide / 2, (high + wide) / 2, 4.5) + 0.05 * (high + wide))
            for high, down in heights
            for wide, across in widths
            if high and wide
        )

    return sorted(register_tiles(gemm, target, shape.m, vectors), key=cycles)[:4]


def _neighbours(knobs: _Knobs, tiles: list[tuple[int, int]]) -> Iterator[_Knobs]:
    for factor in (2, 0.5):
        yield replace(knobs, depth=max(4, int(knobs.depth * factor)))
    yield from (replace(knobs, register_tile=tile) for tile in tiles)
    yield from (replace(knobs, prefetch=prefetch) for prefetch in get_args(Prefetch))
    yield from (replace(knobs, strip=strip) for strip in (1, 0, 96, 192))
    for factor in (2, 0.5) if knobs.prefetch != "pass" else ():
        yield replace(knobs, macro_width=max(16, int(knobs.macro_width * factor)))
    yield replace(knobs, pack_b=not knobs.pack_b)
    yield replace(knobs, pack_a=not knobs.pack_a)


class _Search:
    def __init__(self, gemm: Gemm, threads: int) -> None:
        self._gemm, self._threads = gemm, threads
        random = np.random.default_rng(0)
        self._operands = a, b, _ = [np.empty(shape, np.float32) for shape in stored_shapes(gemm)]
        for operand in (a, b):
            ARITHMETIC["f32"].fill_randomly(operand, random)
        # Freivalds' check: a wrong product gives a wrong product with random signs, at a small part of the cost.
        self._signs = random.choice([-1.0, 1.0], (gemm.shape.n, 1))
        self._signed_sums = a @ (b @ self._signs)
        self.tried: dict[CpuPlan, tuple[float, _Knobs, CpuKernel]] = {}

    def seconds(self, kernel: CpuKernel) -> float:
        """Take the least of a few calls, as noise only adds."""
        samples, start = [], time.perf_counter()
        while (now := time.perf_counter()) - start < _TRIAL_SECONDS or (len(samples) < 2 and now - start < 0.1):
            kernel(*self._operands)
            samples.append(time.perf_counter() - now)
        return min(samples)

    def attempt(self, knobs: _Knobs) -> bool:
        """The result says whether these knobs made a new plan."""
        if is_new := (plan := knobs.plan(self._gemm, host_target(), self._threads)) not in self.tried:
            out, shape = self._operands[2], self._gemm.shape
            out.fill(np.nan)
            seconds = self.seconds(kernel := CpuKernel(plan))
            error = np.abs(out @ self._signs - self._signed_sums).max()
            if not error <= 2 * ARITHMETIC["f32"].tolerance(shape.k) * math.sqrt(shape.n):
                raise InputError(f"a generated kernel ({plan}) gave a wrong result for {shape}")
            self.tried[plan] = seconds, knobs, kernel
        return is_new

    def ranked(self) -> list[tuple[float, _Knobs, CpuKernel]]:
        return sorted(self.tried.values(), key=lambda trial: trial[0])


def fastest_kernel(shape: Shape, threads: int) -> CpuKernel:
    if type(threads) is not int or not 1 <= threads <= 1024:
        raise InputError(f"threads must be a whole number from 1 to 1024, not {threads!r}")
    start, gemm = time.perf_counter(), Gemm(shape)
    require_memory(12 * sum(map(math.prod, stored_shapes(gemm))))
    search, tiles = _Search(gemm, threads), _best_tiles(gemm, host_target())
    starts = [_Knobs(tiles[0], 512, 4096, pack_b=True, pack_a=True, strip=96)]
    if shape.n * shape.k <= 2**17:
        starts.append(_Knobs(tiles[0], 256, shape.n, pack_b=False))
    if shape.m <= 128:
        starts += [
            _Knobs(tiles[0], 8, shape.n, pack_b=False),
            _Knobs(tiles[0], 8, shape.n, pack_b=False, prefetch="pass", strip=1),
            _Knobs(tiles[0], 64, shape.n, pack_b=True, pack_a=True, prefetch="pass", strip=1),
            _Knobs(tiles[0], 128, shape.n, pack_b=True, pack_a=True, prefetch="strip", strip=1),
        ]
    else:
        starts.append(_Knobs(tiles[0], 256, 144, pack_b=True))
    for knobs in starts:
        search.attempt(knobs)
    deadline = start + max(SEARCH_SECONDS - 0.4, 8 * search.ranked()[0][0])
    while time.perf_counter() < deadline:
        # Go on from the best knobs that still have an untried neighbour.
        nearby = (each for _, knobs, _ in search.ranked()[:_FINALISTS] for each in _neighbours(knobs, tiles))
        if not any(map(search.attempt, nearby)):
            break
    finalists = [kernel for _, _, kernel in search.ranked()[:_FINALISTS]]
    rounds = [list(map(search.seconds, finalists)) for _ in range(3 if search.ranked()[0][0] < 0.1 else 1)]
    return finalists[np.median(rounds, axis=0).argmin()]
