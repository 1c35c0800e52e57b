"""What the shape map can show for a logic file."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..domain.gemm import tile_fill
from ..domain.selector import BY_KERNEL, Categories, Gradient
from ..domain.shape import Sizes
from ..plumbing.errors import InputError
from .listings import parameter_column
from .methods.grid import folded
from .methods.nearest import NearestSearch
from .parts.parameters import main_first
from .parts.predicates import Conditions

if TYPE_CHECKING:
    from .selector import LogicSelector

TILE_FILL = "Tile fill"
DISTANCE = "Distance from a tuned size"
USABLE = "Usable solutions"


def names(selector: "LogicSelector") -> list[str]:
    if not selector.search:
        return [USABLE]
    solutions = selector.document.solutions
    varying = [name for name in main_first(solutions.names) if len(solutions.column(name)[0]) > 1]
    return [BY_KERNEL, TILE_FILL, *[DISTANCE] * (selector.tuned_sizes() is not None), USABLE, *varying]


def paint(selector: "LogicSelector", sizes: Sizes, rows: np.ndarray, colouring: str) -> Categories | Gradient:
    document = selector.document
    kernels = selector.solutions_of(rows)
    if colouring == BY_KERNEL:
        present = np.flatnonzero(np.bincount(kernels[kernels >= 0])).tolist()
        return Categories(kernels, {kernel: document.label(kernel) for kernel in present})
    if colouring == TILE_FILL:
        tile_m, tile_n = (np.append(extents, np.nan)[kernels] for extents in document.macro_tiles[:2])
        return Gradient(100 * tile_fill(sizes, tile_m, tile_n), 0, 100, "%")
    if colouring == DISTANCE and selector.tuned_sizes() is not None:
        return Gradient(doublings(selector, sizes, rows), 0, 4, "doublings")
    if colouring == USABLE:
        count = len(document.solutions)
        return Gradient(
            selector.conditions.verdicts(sizes).usable_counts().astype(float), 0, max(count, 1), "solutions"
        )
    if colouring not in document.solutions.names:
        raise InputError(f"the map cannot be coloured by {colouring!r}; try {', '.join(names(selector)[:6])}")
    column = parameter_column(document.solutions, colouring)
    labels = {code: label or "absent" for code, label in enumerate(column.labels or ())}
    return Categories(np.append(column.values, -1)[kernels], labels, ordered=True)


def nearest_tuned(selector: "LogicSelector", sizes: Sizes) -> np.ndarray:
    """The rows nearest in ratio, whatever their solutions need."""
    table = selector.document.table
    logarithms = replace(table, keys=np.log2(np.maximum(table.keys, 1)), solutions=np.zeros(len(table), np.int32))
    return NearestSearch(logarithms)(Sizes(*np.log2(sizes)), Conditions([], 1))


def doublings(selector: "LogicSelector", sizes: Sizes, rows: np.ndarray) -> np.ndarray:
    """How often sizes must be doubled or halved to reach the winning row, or the nearest if none wins."""
    document = selector.document
    if len(unanswered := np.flatnonzero(rows < 0)):
        rows = rows.copy()
        rows[unanswered] = nearest_tuned(selector, sizes.take(unanswered))
    m, n, batch, k = np.maximum(document.table.keys[:, rows], 1)
    if document.header.is_batched_grid:
        sizes = Sizes(*np.where(batch == 1, folded(sizes), sizes))
    return np.abs(np.log2(np.array(sizes) / [m, n, k, batch])).sum(axis=0)
