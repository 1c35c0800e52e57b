"""Classic Tensile's DecisionTree library: in each region, the first usable solution whose tree says yes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...domain.shape import AXIS_LABELS, Sizes
from ...plumbing.errors import InputError
from ..parts.predicates import Conditions
from ..parts.requirements import KEY_AXES, KEY_LABELS
from ..parts.spelt import Spelt, typed

YES, NO = -2, -1
_SIZE_FEATURES = {"FreeSizeA": "m", "FreeSizeB": "n", "BatchSize": "batch", "BoundSize": "k"}


class TreeFeature(NamedTuple):
    name: str
    """Equal for features that compute the same. A plain size has its label."""
    of: Callable[[Sizes], np.ndarray]


@dataclass(frozen=True, slots=True)
class YesNoTree:
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    """Nodes × (at most, above)."""

    def says_yes(self, features: np.ndarray) -> np.ndarray:
        nodes = np.full(features.shape[1], 0 if len(self.features) else NO)
        active = np.flatnonzero(nodes >= 0)
        while len(active):
            at = nodes[active]
            above = ~(features[self.features[at], active] <= self.thresholds[at])
            nodes[active] = self.children[at, above.astype(np.intp)]
            active = active[nodes[active] >= 0]
        return nodes == YES


@dataclass(frozen=True, slots=True)
class Region:
    bounds: list[tuple[int, float, float]]
    """A key index with its lowest value and the first value past it."""
    features: list[TreeFeature]
    trees: list[YesNoTree]
    first_row: int
    line: int

    def contains(self, sizes: Sizes) -> np.ndarray:
        inside = np.ones(len(sizes.m), bool)
        for index, low, high in self.bounds:
            inside &= (low <= getattr(sizes, KEY_AXES[index])) & (getattr(sizes, KEY_AXES[index]) < high)
        return inside

    def __str__(self) -> str:
        return ", ".join(interval(KEY_LABELS[index], low, high - 1) for index, low, high in self.bounds) or "any size"


def interval(label: str, low: float, high: float) -> str:
    """Words for an inclusive interval, either of whose ends may be open."""
    if low == high != -1:
        return f"{label} = {low:.0f}"
    if high == -1 or high >= 2**53:
        return f"{label} ≥ {low:.0f}" if low > 1 else f"any {label}"
    return f"{low:.0f} ≤ {label} ≤ {high:.0f}" if low > 1 else f"{label} ≤ {high:.0f}"


class ForestSearch:
    """Its rows are each region's trees and then that region's fallback."""

    def __init__(self, library: list[Spelt], lines: list[int], solution_count: int) -> None:
        self.regions: list[Region] = []
        named: list[int] = []
        for region, line in zip(library, lines, strict=True):
            try:
                features = [_feature(feature) for feature in typed(region["features"])]
                trees = [_tree(tree["tree"], len(features)) for tree in region["trees"]]
                self.regions.append(
                    Region(list(map(_bound, typed(region["region"]))), features, trees, len(named), line)
                )
                named += [*(int(tree["solution"]) for tree in region["trees"]), int(region.get("fallback", -1))]
            except (LookupError, TypeError, ValueError, OverflowError) as error:
                cause = f"{error} is missing" if isinstance(error, KeyError) else error
                raise InputError(f"this region of the decision tree library is faulty: {cause}", line=line) from None
        self.solutions = np.array([at if 0 <= at < solution_count else solution_count for at in named], np.int32)

    def region_of(self, row: int) -> Region:
        return next(region for region in reversed(self.regions) if region.first_row <= row)

    def __call__(self, sizes: Sizes, conditions: Conditions) -> np.ndarray:
        found = np.full(len(sizes.m), -1)
        for region in self.regions:
            shapes = np.flatnonzero(region.contains(sizes) & (found < 0))
            inside = sizes.take(shapes)
            with np.errstate(all="ignore"):
                features = np.array([feature.of(inside) for feature in region.features], np.float32)
            features = features.reshape(len(region.features), len(shapes))  # A region may list none.
            for row, tree in enumerate([*region.trees, None], region.first_row):
                waiting = np.flatnonzero(found[shapes] < 0)
                if tree is not None and len(waiting):
                    waiting = waiting[tree.says_yes(features[:, waiting])]
                if len(waiting):
                    usable = conditions.hold(inside.take(waiting), np.full(len(waiting), self.solutions[row]))
                    found[shapes[waiting[usable]]] = row
        return found


def _bound(condition: dict[str, Any]) -> tuple[int, float, float]:
    index, value = range(4)[condition["index"]], condition["value"]
    if condition["type"] == "SizeEqual":
        return index, float(value), float(value) + 1
    if condition["type"] == "SizeInRange":
        bounds = {"min": 0, "max": np.inf} | value
        return index, float(bounds["min"]), float(bounds["max"])
    if condition["type"] == "SizeGreaterThan":
        return index, float(value) + 1, np.inf
    if condition["type"] == "SizeLessThan":
        return index, 0, float(value)
    raise ValueError(f"the condition {condition['type']} is unknown")


def _feature(feature: dict[str, Any]) -> TreeFeature:
    kind = feature["type"]

    def granularity(tiles: np.ndarray) -> np.ndarray:
        return tiles / np.ceil(tiles)

    if kind in _SIZE_FEATURES:
        return TreeFeature(AXIS_LABELS[_SIZE_FEATURES[kind]], lambda sizes: getattr(sizes, _SIZE_FEATURES[kind]))
    if kind in ("Tile0Granularity", "Tile1Granularity"):
        scale, axis = np.float32(float(feature["value"])), int(kind[4])
        return TreeFeature(_named(kind, scale), lambda sizes: granularity(sizes[axis].astype(np.float32) * scale))
    if kind not in ("CUGranularity", "WavesPerSIMD"):
        raise ValueError(f"the feature {kind} is unknown")
    per_m, per_n, per_cu = (np.float32(float(feature["value"][name])) for name in ("mt0", "mt1", "cus"))

    def tiles_per_cu(sizes: Sizes) -> np.ndarray:
        return np.ceil(sizes.m.astype(np.float32) * per_m) * np.ceil(sizes.n.astype(np.float32) * per_n) * per_cu

    if kind == "CUGranularity":
        return TreeFeature(_named(kind, per_m, per_n, per_cu), lambda sizes: granularity(tiles_per_cu(sizes)))
    wave_scale = np.float32(float(feature["value"]["ws"]))
    name = _named(kind, per_m, per_n, per_cu, wave_scale)
    return TreeFeature(name, lambda sizes: np.ceil(tiles_per_cu(sizes)) * wave_scale)


def _named(kind: str, *scales: np.float32) -> str:
    """Most scales are one over a tile's side or a CU count, and read better so."""

    def spelt(scale: np.float32) -> str:
        whole = round(1 / float(scale)) if 0 < scale < 1 else 0
        return f"1/{whole}" if whole and np.float32(1 / whole) == scale else str(scale)

    return f"{kind}({' '.join(map(spelt, scales))})"


def _tree(nodes: list[dict[str, Any]], feature_count: int) -> YesNoTree:
    features = np.array([int(node["featureIdx"]) for node in nodes], np.intp)
    children = np.array([(int(node["nextIdxLTE"]), int(node["nextIdxGT"])) for node in nodes], np.intp).reshape(-1, 2)
    if ((features < 0) | (features >= feature_count)).any():
        raise ValueError("a node names a feature that the region does not list")
    forward = (children > np.arange(len(nodes))[:, None]) & (children < len(nodes))
    if not (forward | (children == YES) | (children == NO)).all():
        raise ValueError("a node must lead to a later node, to -1 or to -2")
    with np.errstate(over="ignore"):
        return YesNoTree(features, np.array([float(node["threshold"]) for node in nodes], np.float32), children)
