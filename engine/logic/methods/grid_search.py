"""The GridBased search: round M up, then N, and take the nearest K.

A *slab* is a run of rows with one M, a *cell* has one M and N, and a *block* also has one batch.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...domain.shape import Sizes
from ..parts.predicates import Conditions, Verdicts
from ..parts.sorted_rows import Table, lower_bound, run_starts

_MAX_PAIRS = 1 << 18


def folded(sizes: Sizes) -> Sizes:
    """The batch multiplied into the larger of M and N."""
    m, n, k, batch = sizes
    into_m = m > n
    return Sizes(np.where(into_m, m * batch, m), np.where(into_m, n, n * batch), k, np.ones_like(batch))


class GridTrace(NamedTuple):
    rows: np.ndarray
    first_blocks: np.ndarray
    """Where the rounding led, before any predicate sent the search further."""
    folds: np.ndarray


class GridSearch:
    """Before ROCm 6.4 (`older`) every query was folded and a cell was one block. Classic Tensile ignores the batch."""

    def __init__(self, table: Table, *, older: bool, batched: bool) -> None:
        self._table = table
        self.older = older or not batched
        self._batched = batched
        m, n, batch, _ = table.keys
        self.blocks = run_starts(m, n) if self.older else run_starts(m, n, batch)
        self._block_batch = batch[self.blocks[:-1]]
        self._cells = run_starts(m[self.blocks[:-1]], n[self.blocks[:-1]])
        cell_rows = self.blocks[self._cells[:-1]]
        self._cell_n = n[cell_rows]
        self._slabs = run_starts(m[cell_rows])
        self._slab_m = m[cell_rows[self._slabs[:-1]]]

    def trace(self, sizes: Sizes, conditions: Conditions) -> GridTrace:
        folds = (sizes.batch != 1) & self._batched
        query = folded(sizes) if self.older and self._batched else sizes
        blocks = self._narrow(query)
        rows = self._hits(blocks, query, sizes, conditions)
        if not self.older and folds.any():
            query = folded(sizes)
            folds &= self._table.keys[2].take(np.maximum(rows, 0)) == 1
            again = np.flatnonzero(folds)
            blocks[again] = self._narrow(query.take(again))
            rows[again] = self._hits(blocks[again], query.take(again), sizes.take(again), conditions)
        if len(missed := np.flatnonzero(rows < 0)):
            rows[missed] = self._look_further(blocks[missed], query.take(missed), sizes.take(missed), conditions)
        return GridTrace(rows, blocks, folds)

    def _slab(self, query: Sizes) -> np.ndarray:
        return lower_bound(self._slab_m, np.zeros(len(query.m), np.intp), np.array([len(self._slab_m)]), query.m)

    def _narrow(self, query: Sizes) -> np.ndarray:
        slabs = self._slab(query)
        cells = lower_bound(self._cell_n, self._slabs.take(slabs), self._slabs.take(slabs + 1), query.n)
        return self._block_of(cells, query)

    def _block_of(self, cells: np.ndarray, query: Sizes) -> np.ndarray:
        return lower_bound(self._block_batch, self._cells.take(cells), self._cells.take(cells + 1), query.batch)

    def _hits(self, blocks: np.ndarray, query: Sizes, sizes: Sizes, conditions: Conditions) -> np.ndarray:
        """The nearest usable row of each block. Most often that is the nearest row, which is cheap to test."""
        rows = self._nearest(blocks, query, None)
        if len(refused := np.flatnonzero(~conditions.hold(sizes, self._table.solutions.take(rows)))):
            rows[refused] = self._nearest(
                blocks[refused], query.take(refused), conditions.verdicts(sizes.take(refused))
            )
        return rows

    def _nearest(self, blocks: np.ndarray, query: Sizes, verdicts: Verdicts | None) -> np.ndarray:
        first, last = self.blocks.take(blocks), self.blocks.take(blocks + 1) - 1
        found = np.empty(len(blocks), np.intp)
        # Blocks of like length are padded to one width by repeating their last row.
        octaves = np.frexp(last - first)[1]
        for octave in np.flatnonzero(np.bincount(octaves)):
            alike = np.flatnonzero(octaves == octave)
            steps = np.arange((last[alike] - first[alike]).max() + 1)[:, None]
            for part in np.array_split(alike, 1 + len(alike) * len(steps) // _MAX_PAIRS):
                rows = np.minimum(first[part] + steps, last[part])
                distances = self._distances(rows, query.take(part))
                if verdicts:
                    distances[~verdicts.usable(part, self._table.solutions.take(rows))] = np.inf
                least = distances.min(axis=0)
                tied = distances == least
                best = np.where(tied, rows, last[part]).min(axis=0) if self.older else (rows * tied).max(axis=0)
                found[part] = np.where(least < np.inf, best, -1)
        return found

    def _distances(self, rows: np.ndarray, query: Sizes) -> np.ndarray:
        m, n, batch, k = self._table.keys
        row_k = k.take(rows)
        if not self.older:
            return np.abs(row_k - query.k)
        # The base is the same for a whole cell, but it is so large that adding it rounds near distances into ties.
        m, n = np.maximum(m.take(rows[0]), 1), np.maximum(n.take(rows[0]), 1)
        steps_m = np.where(query.m > 32768, 1, np.ceil(query.m / m))
        steps_n = np.where(query.n > 32768, 1, np.ceil(query.n / n))
        base = np.where(
            (query.m <= 32768) & (query.n <= 32768),
            100 * steps_m * steps_n / (query.m * query.n / (steps_m * m * steps_n * n)) ** 2,
            10000 * steps_m * steps_n * np.hypot(query.m - m, query.n - n),
        )
        distances = np.floor(base + 0.5) + np.abs(row_k - query.k) / np.maximum(row_k + 8 * query.k, 1)
        if self._batched:
            distances += np.abs(batch.take(rows) - 1) / np.maximum(batch.take(rows) + 8, 1)
        return distances

    def _look_further(self, blocks: np.ndarray, query: Sizes, sizes: Sizes, conditions: Conditions) -> np.ndarray:
        """Try the later cells that the rounding allows, and then walk back from the table's last block."""
        verdicts = conditions.verdicts(sizes)
        solutions = self._table.solutions
        cell_of_block = np.repeat(np.arange(len(self._cell_n)), np.diff(self._cells))
        block_of_row = np.repeat(np.arange(len(self._block_batch)), np.diff(self.blocks))
        # A run is entered by the queries above the run before it, up to its own value; the last run has no upper end.
        n_ceiling, batch_ceiling = self._cell_n.copy(), self._block_batch.copy()
        n_ceiling[self._slabs[1:] - 1] = batch_ceiling[self._cells[1:] - 1] = np.inf
        batch_floor = np.roll(self._block_batch, 1)
        batch_floor[self._cells[:-1]] = -np.inf
        n_ceiling = n_ceiling[cell_of_block]

        def usable(shapes: np.ndarray, rows: np.ndarray) -> np.ndarray:
            return verdicts.usable(shapes, solutions.take(rows))

        def entered(shapes: np.ndarray, rows: np.ndarray) -> np.ndarray:
            block, batch = block_of_row.take(rows), query.batch.take(shapes)
            within = (batch_floor.take(block) < batch) & (batch <= batch_ceiling.take(block))
            return within & (query.n.take(shapes) <= n_ceiling.take(block)) & usable(shapes, rows)

        hopeful = np.flatnonzero(verdicts.any_usable(solutions))
        next_cells = np.maximum(cell_of_block[blocks] + 1, self._slabs[self._slab(query)])
        rows = np.full(len(blocks), -1)
        rows[hopeful] = _walk(hopeful, self.blocks[self._cells[next_cells[hopeful]]], 1, len(solutions), entered)
        ahead, behind = np.flatnonzero(rows >= 0), hopeful[rows[hopeful] < 0]
        subset = Verdicts(verdicts.failed[:, ahead], verdicts.needed)
        rows[ahead] = self._nearest(block_of_row[rows[ahead]], query.take(ahead), subset)
        last_cell = len(self._cell_n) - 1
        last_blocks = self._block_of(np.full(len(behind), last_cell), query.take(behind))
        last_blocks = np.where(cell_of_block[blocks[behind]] == last_cell, blocks[behind], last_blocks)
        rows[behind] = _walk(behind, self.blocks[last_blocks] - 1, -1, len(solutions), usable)
        return rows


def _walk(
    shapes: np.ndarray,
    start: np.ndarray,
    step: int,
    row_count: int,
    accept: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> np.ndarray:
    """For each shape, the first accepted row from `start` in one direction, or -1. The stride grows as it goes."""
    found = np.full(len(shapes), -1)
    active = np.arange(len(shapes))
    walked, width = 0, 8
    while len(active := active[(start[active] + step * walked >= 0) & (start[active] + step * walked < row_count)]):
        width = max(1, min(2 * width, _MAX_PAIRS // len(active)))
        rows = np.clip(start[active, None] + step * np.arange(walked, walked + width), 0, row_count - 1)
        accepted = accept(shapes[active, None], rows)
        first = accepted.argmax(axis=1)
        done = accepted[np.arange(len(active)), first]
        found[active[done]] = rows[done, first[done]]
        active = active[~done]
        walked += width
    return found
