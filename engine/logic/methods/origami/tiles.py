"""The part of the model that depends only on a candidate's tile: its grid, its caches and its memory traffic.

Arrays are tiles × shapes. They hold whole numbers as floats, whose rounded quotients are exact below 2⁵³.
"""

from typing import NamedTuple

import numpy as np

from ....domain.devices import Device
from ....domain.shape import Sizes
from ....plumbing.progress import checkpoint
from .constants import ARCHITECTURES, MALL_UNIT
from .inputs import OperandBits

_LINE_BYTES = 128
_SPLIT_UP_TO = np.array([1, 1, 2, 3, 4, 4, 6, 6, 8, 8, 8, 8, 12, 12, 12, 12, 16], float)
"""The usual split of K, by the most that there is room for."""


class TileCosts(NamedTuple):
    split: np.ndarray
    busy: np.ndarray
    """Compute units."""
    rounds: np.ndarray
    padding: np.ndarray
    """The work in whole tiles over the work asked for."""
    steps: np.ndarray
    l2: np.ndarray
    mall: np.ndarray
    memory: np.ndarray
    """This and the two above are the cycles that each level needs for one step of the K loop."""
    store: np.ndarray
    finish: np.ndarray
    """The cycles for joining a split K, and for a last step that is not full."""


def _whole_lines(count: np.ndarray, element_bytes: float) -> np.ndarray:
    per_line = _LINE_BYTES / element_bytes
    return np.ceil(count / per_line) * per_line


class Tiles:
    def __init__(
        self, extents: tuple[np.ndarray, ...], operands: OperandBits, device: Device, *, is_2026: bool
    ) -> None:
        assert device.clock_mhz and device.memory_clock_mhz and device.l2_bytes
        self.m, self.n, self.depth = extents
        self._operands, self._is_2026 = operands, is_2026
        self._units, self._l2_bytes = device.compute_units, device.l2_bytes
        self._chip = chip = ARCHITECTURES[device.architecture]
        self._l2_rate = 1e6 * chip.l2_rate / device.clock_mhz
        self._mall_rate = 1e6 * chip.mall_rate * MALL_UNIT / (1.5 * device.memory_clock_mhz)
        self._memory_rate = 1e6 * chip.memory_rate / device.memory_clock_mhz
        self._a_bytes, self._b_bytes = self.m * self.depth * operands.a_bytes, self.n * self.depth * operands.b_bytes
        # Where it asks what fits, 7.2 gives B's elements the width of A's.
        self._b_room = self._b_bytes if is_2026 else self.n * self.depth * operands.a_bytes
        self.lds_bytes = self._a_bytes + self._b_room
        self._loaded = self._loaded_bytes()
        line_type = operands.output_bytes if is_2026 else operands.a_bytes
        self._stored = _whole_lines(self.m, line_type) * self.n * operands.output_bytes

    def _loaded_bytes(self) -> np.ndarray:
        """What one workgroup loads in one step, with the contiguous extents rounded up to cache lines."""
        a, b, _, transposes, *_ = self._operands
        if self._is_2026:
            rounded = {"NN": "m kb", "NT": "m n", "TN": "ka kb", "TT": "ka n"}[transposes].split()
        else:
            rounded = {"NN": "m", "NT": "m n", "TN": "ka kb", "TT": "m ka n kb"}[transposes].split()
        b_line = b if self._is_2026 else a
        extents = {"m": (self.m, a), "ka": (self.depth, a), "n": (self.n, b_line), "kb": (self.depth, b_line)}
        m, k_of_a, n, k_of_b = (_whole_lines(*pair) if name in rounded else pair[0] for name, pair in extents.items())
        return m * k_of_a * a + n * k_of_b * b

    def costs(self, sizes: Sizes) -> TileCosts:
        units, (m, n, k, batch) = self._units, sizes
        rows, columns, depths = np.ceil(m / self.m), np.ceil(n / self.n), np.ceil(k / self.depth)
        grid = rows * columns
        count = grid * batch
        room = np.floor(np.minimum(units / count, depths / 8))
        split = _SPLIT_UP_TO.take(room.astype(np.intp), mode="clip")
        split = np.where((depths >= 64) & (count <= units // 4), room, split)
        busy = np.minimum(count * split, units)
        share = np.minimum(self._chip.bandwidth_per_cu * busy, 1)
        memory_rate = self._memory_rate * share

        band = max(np.ceil(np.sqrt(units // self._chip.chiplets)), 1)
        band = np.where(batch > 1, 1.0, band) if self._is_2026 else band
        width = np.minimum(band, columns)

        def block(height: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            """The rows and columns of tiles that run together. A block that is too tall wraps into further bands."""
            wraps = np.floor(height / rows) * (height > rows)
            return np.minimum(height, rows), np.minimum(width + wraps * band, columns)

        x, y = block(np.ceil(busy / band))
        least = x * self._a_bytes + y * self._b_bytes
        least *= np.minimum(batch, np.maximum(busy / grid, 1)) if self._is_2026 else batch
        past_l2 = past_mall = 0.0
        if self._chip.has_mall:
            sharers = (split * batch if self._is_2026 else split) * self._chip.chiplets
            l2_hits = self._l2_hits(*block(np.ceil(np.minimum(grid, units) / (sharers * width))), rows, columns)
            past_l2 = (1 - l2_hits) * self._loaded * busy
            past_mall = self._misses(x, y) * past_l2

        adds = split * (self.m * self.n / 64)
        joining = grid * split * self._stored / memory_rate + (adds if self._is_2026 else np.floor(adds)) + 10_000
        return TileCosts(
            split,
            busy,
            rounds=np.ceil(count / units),
            padding=grid * depths * (self.m * self.n * self.depth) / (m * n * k),
            steps=np.maximum(np.ceil(depths / split) - 1, 1),
            l2=self._loaded * units / self._l2_rate,
            mall=np.maximum(past_l2, least) / (self._mall_rate * share),
            memory=np.maximum(past_mall, least) / memory_rate + 200,
            store=np.floor(busy / split) * self._stored / memory_rate,
            finish=joining * (split > 1) + (k - np.floor(k / self.depth) * self.depth) * (50_000 / k),
        )

    def _misses(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The share of its loads that a block of x by y tiles is the first to make."""
        return (x * self.m + y * self.n) / (x * y * (self.m + self.n))

    def _l2_hits(self, x: np.ndarray, y: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """`x` and `y` are shrunk in place until the block fits."""
        is_over = x * self._a_bytes + y * self._b_room > self._l2_bytes
        tiles, shapes = np.nonzero(is_over) if is_over.any() else np.empty((2, 0), np.intp)
        while len(tiles):
            checkpoint()
            high, wide = x[tiles, shapes], y[tiles, shapes]
            shrinks = high * self._a_bytes[tiles, 0] + wide * self._b_room[tiles, 0] > self._l2_bytes
            shrinks &= high * wide > 1
            x[tiles, shapes], y[tiles, shapes] = high - (shrinks & (high >= wide)), wide - (shrinks & (high < wide))
            tiles, shapes = tiles[shrinks], shapes[shrinks]
        most = 1 - self._misses(rows, columns)
        most[rows * self._a_bytes + columns * self._b_room > 1024 * self._l2_bytes] = 0.1
        hits = np.minimum(1 - self._misses(x, y), most)
        hits[hits == 0] = 0.5
        return hits
