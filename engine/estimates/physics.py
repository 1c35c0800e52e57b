"""The parts of a kernel's time, from what it must do and a few fitted constants."""

from typing import Any, NamedTuple

import numpy as np

from ..domain.shape import Sizes
from .traits import Traits

_FEWEST_STEPS_IN_A_SPLIT = 8


class Setup(NamedTuple):
    """The device and the GEMM's type, as numbers or as arrays."""

    cu_count: Any
    flops_per_us: Any
    """The peak rate of one compute unit for the type."""
    bytes_per_us: Any
    a_bytes: Any
    b_bytes: Any
    output_bytes: Any
    transposes_a: Any
    transposes_b: Any


class Constants(NamedTuple):
    """Times are in microseconds, and the rest multiply what the peak rates would give."""

    launch: float = 4
    lite_launch: float = 4
    matrix: float = 1.2
    vector: float = 4
    load_per_kb: float = 0.015
    source_slowdown: float = 1.5
    step_latency: float = 0.1
    memory: float = 1.3
    store_per_kb: float = 0.02
    round_latency: float = 0.5
    split_launch: float = 2
    split_memory: float = 1
    round_overlap: float = 1
    """How far a part-filled round of workgroups overlaps with the one before it."""


class Parts(NamedTuple):
    """Microseconds that add up to a kernel's time."""

    launch: np.ndarray
    loop: np.ndarray
    memory: np.ndarray
    stores: np.ndarray
    split: np.ndarray

    @property
    def total(self) -> np.ndarray:
        return self.launch + self.loop + self.memory + self.stores + self.split


class Work:
    """What a kernel does on a shape, before any constant is applied."""

    def __init__(self, traits: Traits, sizes: Sizes, setup: Setup) -> None:
        self.traits, self.sizes, self.setup = traits, sizes, setup
        m, n, k, batch = sizes
        self.tiles = np.ceil(m / traits.tile_m) * np.ceil(n / traits.tile_n) * batch
        whole_steps = np.ceil(k / traits.depth)
        filling = np.maximum(
            1, np.floor(np.minimum(setup.cu_count / self.tiles, whole_steps / _FEWEST_STEPS_IN_A_SPLIT))
        )
        self.split = np.where((traits.split > 0) & (traits.is_stream_k == 0), traits.split, filling)
        self.steps = np.ceil(whole_steps / self.split)
        self.occupancy = self.tiles * self.split / setup.cu_count
        self.matrix_us = 2 * traits.tile_m * traits.tile_n * traits.depth / setup.flops_per_us
        self.loaded_kb = (traits.tile_m * setup.a_bytes + traits.tile_n * setup.b_bytes) * traits.depth / 1e3
        self.stored_kb = np.minimum(traits.tile_m, m) * np.minimum(traits.tile_n, n) * setup.output_bytes / 1e3
        traffic = m * k * setup.a_bytes + k * n * setup.b_bytes + m * n * setup.output_bytes
        self.memory_us = traffic * batch / setup.bytes_per_us
        self.floor_us = np.maximum(self.memory_us, 2 * m * n * k * batch / (setup.flops_per_us * setup.cu_count))

    def parts(self, constants: Constants) -> Parts:
        traits, sizes = self.traits, self.sizes
        spread = np.maximum(self.occupancy, 1)
        waiting = np.where(traits.is_stream_k, 0, np.ceil(self.occupancy) - spread)
        rounds = spread + waiting / (1 + constants.round_overlap)
        arithmetic = self.matrix_us * np.where(traits.instruction_m > 0, constants.matrix, constants.vector)
        loads = self.loaded_kb * constants.load_per_kb
        step = np.sqrt(arithmetic**2 + loads**2) * np.where(traits.is_source, constants.source_slowdown, 1)
        loop = self.steps * (rounds * step + constants.step_latency)
        memory = self.memory_us * constants.memory
        # The loop and the memory overlap, so they add as a root of squares, and each is charged its share of that.
        both = np.sqrt(loop**2 + memory**2)
        partial_sums_us = 4 * sizes.m * sizes.n * sizes.batch * self.split / self.setup.bytes_per_us
        return Parts(
            np.where(traits.is_lite, constants.lite_launch, constants.launch) + np.zeros_like(both),
            loop**2 / both,
            memory**2 / both,
            rounds * (self.stored_kb * constants.store_per_kb + constants.round_latency),
            np.where(self.split > 1, constants.split_launch + partial_sums_us * constants.split_memory, 0),
        )
