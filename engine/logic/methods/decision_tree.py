"""Classic Tensile's DecisionTree library: in each region, the first usable solution whose tree says yes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...domain.shape import AXIS_LABELS, Sizes
from ...plumbing.errors import InputError, Problem
from ...plumbing.words import counted
from ..parts.rules import KEY_AXES, KEY_LABELS
from ..parts.spelt import typed
from .method import Case, Contents, Method, Setting, interval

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
    first_entry: int
    line: int
    """0 in a compiled library."""

    def contains(self, sizes: Sizes) -> np.ndarray:
        inside = np.ones(len(sizes.m), bool)
        for index, low, high in self.bounds:
            inside &= (low <= getattr(sizes, KEY_AXES[index])) & (getattr(sizes, KEY_AXES[index]) < high)
        return inside

    def __str__(self) -> str:
        return ", ".join(interval(KEY_LABELS[index], low, high - 1) for index, low, high in self.bounds) or "any size"


class DecisionTree(Method):
    """Its entries are each region's trees and then that region's fallback."""

    decides, is_joinable = True, False

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.regions: list[Region] = []
        named: list[int] = []
        for region, line in zip(*contents.library(), strict=True):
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
        count = len(self.solutions)
        self._named = np.array([at if 0 <= at < count else count for at in named], np.int32)

    @property
    def entry_solutions(self) -> np.ndarray:
        return self._named

    def _region_of(self, entry: int) -> Region:
        return next(region for region in reversed(self.regions) if region.first_entry <= entry)

    def entry_name(self, entry: int, case: Case) -> str:
        region = self._region_of(entry)
        tree = entry - region.first_entry
        return "the region's fallback" if tree == len(region.trees) else f"tree {tree}"

    def explain(self, case: Case) -> Iterator[str]:
        if case.entry < 0:
            yield from self.explain_miss(case)
            return
        yield _in_region(region := self._region_of(case.entry))
        if case.entry < region.first_entry + len(region.trees):
            yield f"The first that says yes and has a usable solution is {self.entry_name(case.entry, case)}."
        else:
            yield "No tree with a usable solution says yes, so the region's fallback runs."

    def explain_miss(self, case: Case) -> Iterator[str]:
        if inside := [region for region in self.regions if region.contains(case.sizes)[0]]:
            yield from map(_in_region, inside)
            yield "No tree with a usable solution says yes, and there is no usable fallback."
        else:
            yield "No region of the decision tree library holds this shape."

    def faults(self) -> Iterator[Problem]:
        has = f"the file has {counted(count := len(self.solutions), 'solution')}, numbered from 0"
        for region in self.regions:
            for tree in np.flatnonzero(self._named[region.first_entry :][: len(region.trees)] == count):
                message = f"tree {tree} of this region names a solution that does not exist; {has}"
                yield Problem("error", "no-such-solution", message, region.line or None)

    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        found = np.full(len(sizes.m), -1)
        for region in self.regions:
            shapes = np.flatnonzero(region.contains(sizes) & (found < 0))
            inside = sizes.take(shapes)
            with np.errstate(all="ignore"):
                features = np.array([feature.of(inside) for feature in region.features], np.float32)
            features = features.reshape(len(region.features), len(shapes))  # A region may list none.
            for entry, tree in enumerate([*region.trees, None], region.first_entry):
                waiting = np.flatnonzero(found[shapes] < 0)
                if tree is not None and len(waiting):
                    waiting = waiting[tree.says_yes(features[:, waiting])]
                if len(waiting):
                    usable = setting.conditions.hold(inside.take(waiting), np.full(len(waiting), self._named[entry]))
                    found[shapes[waiting[usable]]] = entry
        return found


def _in_region(region: Region) -> str:
    line = f" (line {region.line})" if region.line else ""
    return f"The shape is in the region {region}{line}, which has {counted(len(region.trees), 'tree')}."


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
