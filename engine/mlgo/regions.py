"""Bounds on the shapes that reach a node.

They are sound but not tight: a region that is reported empty holds no shape, while some empty ones go unnoticed.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..plumbing.progress import checkpoint
from .conditions import FEATURES, SIZE_FEATURES, Condition
from .tree import ROOT, Branch, Tree

Region = dict[str, tuple[float, float]]

EVERYTHING: Region = dict.fromkeys(FEATURES, (0.0, math.inf)) | dict.fromkeys(SIZE_FEATURES, (1.0, 2.0**32))
_ROUNDING = 1 + 1e-6
"""Float32 arithmetic moves a feature by less than this factor."""
_SURELY_EQUAL, _MAYBE_EQUAL = 0.00009, 0.00011
"""These lie on either side of the distance within which ACL's `==` holds."""


def narrowed(region: Region, condition: Condition, *, holds: bool) -> Region | None:
    feature, operator, threshold = condition
    low, high = region[feature]
    if operator == "==":
        if holds:
            low, high = max(low, threshold - _MAYBE_EQUAL), min(high, threshold + _MAYBE_EQUAL)
        else:
            low = threshold + _SURELY_EQUAL if abs(low - threshold) < _SURELY_EQUAL else low
            high = threshold - _SURELY_EQUAL if abs(high - threshold) < _SURELY_EQUAL else high
    else:
        is_upper_bound, is_inclusive = (operator in ("<", "<=")) == holds, (operator in ("<=", ">=")) == holds
        if is_upper_bound:
            high = min(high, threshold if is_inclusive else math.nextafter(threshold, -math.inf))
        else:
            low = max(low, threshold if is_inclusive else math.nextafter(threshold, math.inf))
    if low <= high and feature in SIZE_FEATURES:
        low, high = math.ceil(low), math.floor(high)
    region = region | {feature: (low, high)}
    return region if low <= high and _is_consistent(region) else None


def _is_consistent(region: Region) -> bool:
    (m, max_m), (n, max_n), (k, max_k), (b, max_b), mn, mk, nk, mnk, workload = region.values()
    implied = (
        (mn, m / max_n, max_m / n),
        (mk, m / max_k, max_m / k),
        (nk, n / max_k, max_n / k),
        (mnk, m * k / max_n, max_m * max_k / n),
        (workload, m * n * b / 20, max_m * max_n * max_b / 20),
        (mk, mn[0] * nk[0], mn[1] * nk[1]),
    )
    return not any(low > most * _ROUNDING or high * _ROUNDING < least for (low, high), least, most in implied)


def regions(tree: Tree, within: Region | None = None) -> Iterator[tuple[int, int, Region | None]]:
    """Yield each node, depth and region, parents first. `within` leaves out what none of its shapes reach."""
    pending: list[tuple[int, int, Region | None]] = [(ROOT, 0, within or EVERYTHING)]
    while pending:
        yield (found := pending.pop())
        at, depth, region = found
        if isinstance(node := tree.nodes[at], Branch) and (region or not within):
            checkpoint()
            for child, holds in ((node.if_false, False), (node.if_true, True)):
                pending.append((child, depth + 1, region and narrowed(region, node.condition, holds=holds)))


def region_of(tree: Tree, at: int) -> Region | None:
    region, path = EVERYTHING, tree.path_to(at)
    for parent, child in pairwise(path):
        branch = tree.nodes[parent]
        assert isinstance(branch, Branch)
        if (region := narrowed(region, branch.condition, holds=child == branch.if_true)) is None:
            return None
    return region
