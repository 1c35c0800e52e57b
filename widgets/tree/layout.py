"""A tidy left-to-right layout: leaves on successive rows, and each parent midway between its outer children."""

from collections import deque
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

import numpy as np

Children = Callable[[int], Sequence[int]]


@dataclass(frozen=True, slots=True)
class TreeLayout:
    """Parents come before their children."""

    ids: list[int]
    places: dict[int, int]
    parents: np.ndarray
    """These are places, and the root is its own parent."""
    columns: np.ndarray
    rows: np.ndarray


def lay_out(root: int, children: Children, folded: Container[int]) -> TreeLayout:
    ids, parents, columns, rows = [], [], [], []
    pending, row_count = [(root, 0, 0)], 0
    while pending:
        node, parent, column = pending.pop()
        below = () if node in folded else children(node)
        pending += [(child, len(ids), column + 1) for child in reversed(below)]
        ids.append(node)
        parents.append(parent)
        columns.append(column)
        rows.append(-1.0 if below else row_count)
        row_count += not below
    first, last = {}, {}
    for place in reversed(range(len(ids))):
        if rows[place] < 0:
            rows[place] = (first[place] + last[place]) / 2
        first[parents[place]] = rows[place]
        last.setdefault(parents[place], rows[place])
    places = {node: place for place, node in enumerate(ids)}
    return TreeLayout(ids, places, np.array(parents), np.array(columns), np.array(rows, float))


def frontier(top: int, children: Children, budget: int) -> set[int]:
    """Find the nodes to fold so that about `budget` show from `top` down."""
    waiting, shown = deque([top]), 1
    while waiting and shown < budget:
        waiting += (below := children(waiting.popleft()))
        shown += len(below)
    return {node for node in waiting if children(node)}
