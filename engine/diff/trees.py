"""Compares two heuristic files by the answers that their trees give, however the tests are arranged."""

import math
from collections.abc import Iterator
from itertools import islice

from ..domain.acl_configs import short
from ..mlgo.conditions import FEATURES, SIZE_FEATURES, brief
from ..mlgo.document import HeuristicFile
from ..mlgo.regions import EVERYTHING, Region, regions
from ..mlgo.tree import Tree
from ..workload.document import Workload
from .changes import Change, FileDiff, affected_rows

_MOST_REGIONS = 5000


def _words(region: Region) -> str:
    parts = []
    for name, (low, high) in region.items():
        words, (least, most) = FEATURES[name].words, EVERYTHING[name]
        # A strict bound is held as the next double, which no float32 is.
        above, below = (
            "≤" if name in SIZE_FEATURES or math.isinf(end) or _is_single(end) else "<" for end in (low, high)
        )
        if low == high:
            parts.append(f"{words} = {brief(low)}")
        elif (low, high) != (least, most):
            start = f"{brief(low)} {above} " if low > least else ""
            parts.append(start + words + (f" {below} {brief(high)}" if high < most else ""))
    return ", ".join(parts) or "every shape"


def _is_single(value: float) -> bool:
    return math.frexp(value)[0] * 2**24 % 1 == 0


def _changed_regions(before: Tree, after: Tree) -> Iterator[Change]:
    kind = after.key.kind
    for old, _, outer in regions(before) if before.nodes != after.nodes else ():
        if outer and (was := before.value(old)):
            for new, _, region in regions(after, within=outer):
                if region and (now := after.value(new)) and now != was:
                    yield Change("answer changed", _words(region), short(kind, was), short(kind, now))


def diff_trees(before: HeuristicFile, after: HeuristicFile, workload: Workload | None) -> list[FileDiff]:
    for document in (before, after):
        document.require_sound()
    found = []
    for key in dict.fromkeys(tree.key for tree in (*before.trees, *after.trees)):
        old, new = before.find(key), after.find(key)
        if not (old and new):
            found.append(FileDiff(str(key), [Change("tree added" if new else "tree removed", str(key))]))
        elif changes := list(islice(_changed_regions(old, new), _MOST_REGIONS)):
            pair = before.selector(old), after.selector(new)
            rows = list(affected_rows(pair, list(workload.shapes_for(pair[1].operation).items()))) if workload else []
            counts = {"regions_changed": len(changes), "workload_rows_affected": len(rows)}
            remarks = [f"Only the first {_MOST_REGIONS:,} regions are listed."] if len(changes) == _MOST_REGIONS else []
            found.append(FileDiff(str(key), changes + rows, counts, remarks, lambda pair=pair: pair))
    return found
