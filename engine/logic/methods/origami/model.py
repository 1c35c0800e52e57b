"""Origami's latencies and order, for one table, device and generation.

Solutions that the model cannot tell apart are one *kind* and are priced once. Arrays have a column for each shape.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....domain.devices import Device
from ....domain.shape import Sizes
from .constants import SCHEDULE_GAINS, instruction_cost
from .inputs import OperandBits, RankedSolutions, distinct
from .tiles import TileCosts, Tiles

BARRED = np.finfo(float).max
"""The latency of a candidate that 7.2 bars but keeps in its list. One that leaves the list has infinity."""
BAND = 0.01
_NON_TEMPORAL = 4
_DOT_INSTRUCTION = (1, 1, 64)
_DECAYS = 0.95 ** np.arange(1024)
"""By the workgroups on a compute unit. The last is lost in rounding."""
_LAST = np.iinfo(np.int32).max


class Gates(NamedTuple):
    """Why each kind may not run each shape. The parts broadcast."""

    too_big: np.ndarray
    small_batch: np.ndarray
    dot: np.ndarray
    hints: np.ndarray


class Model:
    def __init__(self, candidates: RankedSolutions, operands: OperandBits, device: Device, generation: str) -> None:
        self._operands, self._device, self._is_2026 = operands, device, generation == "2026"
        self.positions = np.flatnonzero(~np.isnan(np.hstack(candidates[:3])).any(axis=1))
        """The solutions that have a tile, in list order. The rest cannot be ranked."""
        candidates = candidates.take(self.positions)
        firsts, self.kind_of = distinct(*candidates[:-1])
        self._kinds = kinds = candidates.take(firsts)
        firsts, self.tile_of = distinct(*kinds[:3])
        self.tiles = Tiles(kinds.take(firsts)[:3], operands, device, is_2026=self._is_2026)
        firsts, twin_of = distinct(*candidates._replace(has_custom_loop=0 * candidates.has_custom_loop))
        self.stand_ins = self.positions if self._is_2026 else self.positions[firsts[twin_of]]
        """The solution that each place in the list gives. In 7.2 that is the first of its twins."""

        instructions = np.hstack(kinds[3:6])
        self._is_dot = (instructions < 1).any(axis=1, keepdims=True)
        instructions = np.where(self._is_dot, _DOT_INSTRUCTION, instructions)
        per_step = np.ceil(np.hstack(kinds[:3]) / instructions).prod(axis=1, keepdims=True)
        self.compute = self._costs(operands.math_type, instructions) * per_step
        """The cycles of arithmetic in one step of the K loop."""
        self._overhead = np.broadcast_to(self._conversion(instructions) + 500, per_step.shape)
        self._gains = np.broadcast_to(self._schedule_gains(), per_step.shape)
        self._occupancy = kinds.occupancy.clip(1, len(_DECAYS) - 1)

        m, n, depth = kinds[:3]
        self._intensity = 2 * m * n * depth / (m * depth + n * depth + m * n)
        self._by_intensity = len(m) + distinct(-self._intensity)[1].astype(np.int32)[:, None]
        self._by_extents = distinct(-m, -n, -depth)[1].astype(np.int32)[:, None]

    def _costs(self, math_type: str, instructions: np.ndarray) -> np.ndarray:
        architecture = self._device.architecture
        return np.array([[instruction_cost(architecture, math_type, tuple(each))] for each in instructions.tolist()])

    def _conversion(self, instructions: np.ndarray) -> np.ndarray | float:
        """On gfx950, the cycles of a step that turning f32 inputs into bf16 cannot hide."""
        a, b, _, _, math_type, _ = self._operands
        is_xf32 = math_type == "xf32"
        if self._device.architecture != "gfx950" or not (is_xf32 or (math_type == "bf16" and a == b == 4)):
            return 0.0
        (m, n, depth), (unit_m, unit_n, unit_k) = self._kinds[:3], instructions.T[..., None]
        cost = self._costs("bf16", instructions)
        deep = depth / unit_k if self._is_2026 and not is_xf32 else np.floor(depth / unit_k)
        products = (m / 2 / unit_m) * (n / 2 / unit_n) * deep * (3 if is_xf32 else 1)
        reads_a, reads_b = m / 2 * depth * a / 128 / unit_m, n / 2 * depth * b / 128 / unit_n
        work, reads = (6.5 * reads_a if is_xf32 else 0.5 * (reads_a + reads_b)), 2 * reads_a + reads_b
        return cost * np.maximum(work - 0.5 * np.maximum(products - reads, 0) - 0.25 * reads, 0)

    def _schedule_gains(self) -> np.ndarray | float:
        if not self._is_2026 or self._device.architecture != "gfx950":
            return 1.0
        problem, tiles = (self._operands.math_type, self._operands.transposes), np.hstack(self._kinds[:3]).tolist()
        gains = [[SCHEDULE_GAINS.get((*problem, depth), {}).get((m, n), 1)] for m, n, depth in tiles]
        return np.where(self._kinds.has_custom_loop, gains, 1)

    def _bias(self, sizes: Sizes) -> np.ndarray:
        """The factors by which Origami favours or shuns some tiles."""
        operands, tiles, (m, n, k, _) = self._operands, self.tiles, sizes
        if self._is_2026:
            shuns = operands.transposes == "NN" and operands.are_bf16
        else:
            shuns = operands.transposes[1] == "N" and operands.a_bytes == 2
        bias = np.where(shuns & (tiles.m == 64) & (tiles.n == 32) & (tiles.depth == 32), 10.0, 1.0)
        if self._device.architecture != "gfx950" or operands.math_type != "xf32":
            return bias
        if operands.transposes != "TT":
            is_intense = 6 * m * n * k / ((m * n + n * k + m * k) * operands.a_bytes) >= 1000
            favour = np.where(is_intense, 0.4, 0.6 if operands.transposes == "NT" else 0.8)
            bias = bias * np.where((tiles.m == 256) & (tiles.n == 256) & (tiles.depth == 32), favour, 1)
        return bias * np.where((k >= 16 * np.maximum(m, n)) & (tiles.depth >= 128), 0.5, 1)

    def _streamed(self, sizes: Sizes) -> tuple[np.ndarray, np.ndarray]:
        """Whether A, and whether B, is so much the larger that a suitable tile should keep it out of the caches."""
        (a, b, _, transposes, *_), (m, n, k, _) = self._operands, sizes
        is_aligned = k * a % 128 == 0
        return (
            is_aligned & (m * a >= 6 * n * b) & (transposes[0] == "T"),
            is_aligned & (n * b >= 6 * m * a) & (transposes[1] == "N"),
        )

    def gates(self, sizes: Sizes) -> Gates:
        (a, _, _, transposes, *_), kinds, (m, n, k, batch) = self._operands, self._kinds, sizes
        is_small_batch = (m <= 256) & (n <= 256) & (k < 1024) & (batch != 1)
        # Comparing for each tile, and then spreading the bits over its kinds, is the faster way.
        tiles, (streams_a, streams_b) = self.tiles, self._streamed(sizes)
        is_aligned = tiles.depth * a % 128 == 0
        streams_a = (streams_a & (n <= 2 * tiles.n * is_aligned))[self.tile_of]
        streams_b = (streams_b & (m <= 2 * tiles.m * is_aligned))[self.tile_of]
        hints = (streams_b & (kinds.hint_b != _NON_TEMPORAL)) | (streams_a & (kinds.hint_a != _NON_TEMPORAL))
        hints |= ~(streams_a | streams_b) & ((kinds.hint_a != 0) | (kinds.hint_b != 0))
        return Gates(
            too_big=self.tiles.lds_bytes[self.tile_of] > (self._device.lds_bytes or 0),
            small_batch=(is_small_batch & ((tiles.m < m) | (tiles.n < n)))[self.tile_of],
            dot=self._is_dot & ((m > 2) | (not self._is_2026 and transposes != "NN")),
            hints=hints & ((batch == 1) | self._is_2026),
        )

    def is_beyond(self, sizes: Sizes) -> np.ndarray:
        """Whether upstream's integers would overflow for each shape."""
        beyond = sizes.m * sizes.n * sizes.k >= 2.0**63
        large = np.flatnonzero(sizes.m * sizes.n >= 2**31)
        for m, n in zip(self.tiles.m, self.tiles.n, strict=True) if len(large) else ():
            beyond[large] |= np.ceil(sizes.m[large] / m) * np.ceil(sizes.n[large] / n) >= 2**31
        return beyond

    def latencies(self, sizes: Sizes) -> np.ndarray:
        """Each kind's cycles."""
        gates, barred = self.gates(sizes), np.inf if self._is_2026 else BARRED
        is_barred = gates.small_batch | gates.dot | gates.hints
        kinds = np.flatnonzero(~(is_barred.all(axis=1) | gates.too_big[:, 0]))
        priced = self._priced(kinds, sizes)
        np.putmask(priced, is_barred[kinds], barred)
        cycles = np.where(gates.too_big, np.inf, barred).repeat(len(sizes.m), axis=1)
        cycles[kinds] = priced
        return cycles

    def _priced(self, kinds: np.ndarray, sizes: Sizes) -> np.ndarray:
        costs, tile_of, compute = self.tiles.costs(sizes), self.tile_of[kinds], self.compute[kinds]
        loads, padding = np.maximum(np.maximum(costs.mall, costs.memory), costs.l2)[tile_of], costs.padding[tile_of]
        cycles = (np.maximum(compute, loads) * padding / self._gains[kinds] + self._overhead[kinds]) * costs.steps[
            tile_of
        ]
        cycles += ((1.5 * loads + 2 * compute) * padding + 2 * costs.store[tile_of]) * self._decay(kinds, costs)
        cycles += 2 * costs.finish[tile_of] + 1
        cycles *= (costs.rounds * self._bias(sizes))[tile_of]
        return cycles

    def _decay(self, kinds: np.ndarray, costs: TileCosts) -> np.ndarray:
        """Workgroups that share a compute unit hide some of each other's first loads and last stores."""
        return _DECAYS.take(np.minimum(self._occupancy[kinds], costs.rounds[self.tile_of[kinds]]).astype(np.intp))

    def hint_classes(self, sizes: Sizes) -> np.ndarray:
        """Shapes of one class tend to bar the same kinds, so it saves work to price them together."""
        return np.dot([1, 2, 4], [*self._streamed(sizes), sizes.batch == 1])

    def precedence(self, cycles: np.ndarray) -> np.ndarray:
        """The list is in order of this, then of cycles, and then of position.

        Those in the band go by their tile's intensity, and the most intense of them by its extents.
        """
        best = np.minimum(cycles.min(axis=0), BARRED)
        kinds, shapes = np.divmod(np.flatnonzero(cycles - best < BAND * best), len(best))
        intensity, highest = self._intensity[kinds, 0], np.zeros(len(best))
        np.maximum.at(highest, shapes, intensity)
        precedence = np.full(cycles.shape, 2 * len(cycles), np.int32)
        leads = highest[shapes] - intensity < 1e-6
        precedence[kinds, shapes] = np.where(leads, self._by_extents[kinds, 0], self._by_intensity[kinds, 0])
        return precedence

    def order(self, cycles: np.ndarray) -> np.ndarray:
        """For one shape, the places in the list from first to last, without those that have left it."""
        own = cycles[self.kind_of, 0]
        places = np.lexsort((own, self.precedence(cycles)[self.kind_of, 0]))
        return places[np.isfinite(own[places])]

    def first(self, cycles: np.ndarray, usable: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """For each shape, the solution that the first usable place gives, or -1. `usable` judges solutions."""
        precedence, picks = self.precedence(cycles), np.full(cycles.shape[1], -1)
        in_band = np.flatnonzero((precedence.min(axis=1) < 2 * len(cycles))[self.kind_of])
        # The bands nearly always hold a usable solution, which spares a look at the rest.
        for places in (in_band, np.arange(len(self.kind_of))) if len(in_band) else ():
            kinds, solutions = self.kind_of[places], self.stand_ins[places]
            is_usable = usable(solutions[:, None])
            own = np.where(is_usable, precedence[kinds], _LAST)
            leading = own.min(axis=0)
            tied = np.where((own == leading) & is_usable, cycles[kinds], np.inf)
            least = tied.min(axis=0)
            picks = np.where(np.isfinite(least), solutions[(tied == least).argmax(axis=0)], -1)
            if (leading < 2 * len(cycles)).all():
                break
        return picks
