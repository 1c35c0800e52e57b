"""Grows the tree that loses the least time, given each config's cost on each shape."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from ..domain.shape import Sizes
from ..plumbing.progress import checkpoint
from .conditions import Condition, feature_values

_BINS = 48
_LEAST_SHAPES = 8
"""A leaf holds at least this many shapes, or a fortieth of all if that is fewer."""
_LEAST_GAIN = 0.0002
"""A split that saves less than this share of the total time is fitting noise."""


@dataclass(eq=False)
class Fitted:
    config: int
    condition: Condition | None = None
    sides: list["Fitted"] = field(default_factory=list)

    def choose(self, features: dict[str, np.ndarray]) -> np.ndarray:
        if self.condition is None:
            return np.full(len(features["m"]), self.config)
        holds = self.condition.holds(features[self.condition.feature])
        return np.where(holds, *(side.choose(features) for side in self.sides))

    def leaves(self) -> Iterator["Fitted"]:
        yield from [leaf for side in self.sides for leaf in side.leaves()] or [self]


def _between(low: float, high: float) -> float:
    middle = math.sqrt(low * high)
    rounded = (float(np.float32(f"{middle:.{digits}g}")) for digits in range(2, 9))
    return next((each for each in rounded if low <= each < high), low)


class _Grower:
    def __init__(self, sizes: Sizes, lost: np.ndarray) -> None:
        self.features, self.lost = feature_values(sizes), lost
        self._names = list(self.features)
        self._bins = np.stack([self._binned(values) for values in self.features.values()])

    @staticmethod
    def _binned(values: np.ndarray) -> np.ndarray:
        if len(edges := np.unique(values)) > _BINS:
            edges = np.unique(np.quantile(values, np.linspace(0, 1, _BINS + 1)[1:], method="lower"))
        return np.searchsorted(edges, values)

    def best_split(self, rows: np.ndarray) -> tuple[float, Condition, np.ndarray] | None:
        """Give the time that the best split saves, its test, and which rows pass."""
        from scipy.sparse import csc_array

        bins, features = self._bins[:, rows], len(self._names)
        places = (bins + _BINS * np.arange(features)[:, None]).T.ravel()
        starts = np.arange(0, len(places) + 1, features)
        members = csc_array((np.ones(len(places), np.float32), places, starts), (features * _BINS, len(rows)))
        below = (members @ self.lost[rows]).reshape(features, _BINS, -1).cumsum(axis=1)
        counts = np.bincount(places, minlength=features * _BINS).reshape(features, _BINS).cumsum(axis=1)
        costs = below.min(axis=2) + (below[:, -1:] - below).min(axis=2)
        costs[np.minimum(counts, len(rows) - counts) < max(1, min(_LEAST_SHAPES, len(self.lost) // 40))] = np.inf
        feature, last = np.unravel_index(costs.argmin(), costs.shape)
        if costs[feature, last] == np.inf:
            return None
        passes, values = bins[feature] <= last, self.features[self._names[feature]][rows]
        threshold = _between(float(values[passes].max()), float(values[~passes].min()))
        saved = float(below[feature, -1].min() - costs[feature, last])
        return saved, Condition(self._names[feature], "<=", threshold), passes

    def leaf(self, rows: np.ndarray) -> Fitted:
        return Fitted(int(self.lost[rows].sum(axis=0).argmin()))


def fitted_tree(sizes: Sizes, seconds: np.ndarray, calls: np.ndarray, most_leaves: int) -> Fitted:
    """`seconds` is shapes × configs. The split that saves the most is always made next."""
    best = seconds.min(axis=1)
    grower = _Grower(sizes, ((seconds - best[:, None]) * (calls / (calls @ best))[:, None]).astype(np.float32))
    order, waiting = count(), []

    def grown(rows: np.ndarray) -> Fitted:
        checkpoint()
        node = grower.leaf(rows)
        if (split := grower.best_split(rows)) and split[0] > _LEAST_GAIN:
            heapq.heappush(waiting, (-split[0], next(order), node, rows, *split[1:]))
        return node

    root = grown(np.arange(len(calls)))
    for _ in range(most_leaves - 1):
        if waiting:
            _, _, node, rows, condition, passes = heapq.heappop(waiting)
            node.condition, node.sides = condition, [grown(rows[passes]), grown(rows[~passes])]
    return root
