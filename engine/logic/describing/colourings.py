"""What the shape map can show for a logic file."""

from collections.abc import Sequence

import numpy as np

from ...domain.gemm import tile_fill
from ...domain.selector import BY_KERNEL, Categories, Gradient
from ...domain.shape import Sizes
from ...plumbing.errors import InputError
from ..listings import parameter_column
from ..parts.parameters import main_first
from ..search import Search

TILE_FILL = "Tile fill"
DISTANCE = "Distance from a tuned size"
USABLE = "Usable solutions"


def names(search: Search, estimated: Sequence[str] = ()) -> list[str]:
    if not search.decides:
        return [USABLE]
    solutions = search.table.solutions
    varying = [name for name in main_first(solutions.names) if len(solutions.column(name)[0]) > 1]
    distance = [] if search.method.tuned_sizes() is None else [DISTANCE]
    return [BY_KERNEL, *estimated, TILE_FILL, *distance, USABLE, *varying]


def paint(search: Search, sizes: Sizes, entries: np.ndarray, colouring: str) -> Categories | Gradient:
    table = search.table
    kernels = search.solutions_of(entries)
    if colouring == BY_KERNEL:
        present = np.flatnonzero(np.bincount(kernels[kernels >= 0])).tolist()
        return Categories(kernels, {kernel: table.label(kernel) for kernel in present})
    if colouring == TILE_FILL:
        tile_m, tile_n = (np.append(extents, np.nan)[kernels] for extents in table.macro_tiles[:2])
        return Gradient(100 * tile_fill(sizes, tile_m, tile_n), 0, 100, "%")
    if colouring == DISTANCE and search.method.tuned_sizes() is not None:
        return Gradient(search.method.doublings(sizes, entries), 0, 4, "doublings")
    if colouring == USABLE:
        count = len(table.solutions)
        return Gradient(search.conditions.verdicts(sizes).usable_counts().astype(float), 0, max(count, 1), "solutions")
    if colouring not in table.solutions.names:
        raise InputError(f"the map cannot be coloured by {colouring!r}; try {', '.join(names(search)[:6])}")
    column = parameter_column(table.solutions, colouring)
    labels = {code: label or "absent" for code, label in enumerate(column.labels or ())}
    return Categories(np.append(column.values, -1)[kernels], labels, ordered=True)
