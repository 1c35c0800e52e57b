"""The Euclidean search: the usable row nearest in (M, N, K).

The library scans the table for each query. Here queries are split into boxes, each box drops the rows that cannot
win anywhere inside it, and what is left is compared in full. The scan's order then settles ties.
"""

import numpy as np

from ...domain.shape import Sizes
from ..parts.predicates import Conditions, Verdicts
from ..parts.sorted_rows import Table

_COMPARED_PAIRS = 1 << 15


class NearestSearch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._points = table.keys[[0, 1, 3]]

    def __call__(self, sizes: Sizes, conditions: Conditions) -> np.ndarray:
        queries = np.array(sizes[:3])
        verdicts = conditions.verdicts(sizes)
        ties = []
        boxes = [(np.arange(len(sizes.m)), np.arange(len(self._table)))]
        while boxes:
            shapes, rows = boxes.pop()
            if len(shapes) > 1 and len(shapes) * len(rows) > _COMPARED_PAIRS:
                rows, halves = self._divide(queries.take(shapes, axis=1), verdicts, shapes, rows)
                if halves is not None:
                    boxes += [(shapes[halves], rows), (shapes[~halves], rows)]
                    continue
            if len(rows):
                ties.append(self._closest(queries.take(shapes, axis=1), verdicts, shapes, rows))
        found = np.full(len(sizes.m), -1)
        if ties:
            shapes, rows = np.concatenate(ties, axis=1)
            found[shapes] = rows
            several = np.bincount(shapes)[shapes] > 1
            self._settle(found, queries, shapes[several], rows[several])
        return found

    def _divide(
        self, queries: np.ndarray, verdicts: Verdicts, shapes: np.ndarray, rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """The rows that can still win for these shapes and, while there are too many, how to halve the shapes."""
        failed = verdicts.failed.take(shapes, axis=1)
        needed = verdicts.needed.take(self._table.solutions.take(rows), axis=1)
        possible = ~(needed & np.bitwise_and.reduce(failed, axis=1, keepdims=True)).any(axis=0)
        doubts = needed & np.bitwise_or.reduce(failed, axis=1, keepdims=True)
        certain = np.count_nonzero(doubts, axis=0) == 0
        low, high = queries.min(axis=1, keepdims=True), queries.max(axis=1, keepdims=True)
        points = self._points.take(rows, axis=1)
        from_centre = np.square(points - (low + high) / 2).sum(axis=0)
        pivot = np.where(certain, from_centre, np.inf).argmin()
        if certain[pivot]:
            # A row loses throughout the box if it loses to the pivot even at the corner most in its favour.
            corners = np.where(points > points[:, pivot, None], high, low)
            own, pivots = (
                np.square(corners - points).sum(axis=0),
                np.square(corners - points[:, pivot, None]).sum(axis=0),
            )
            possible &= own <= pivots * (1 + 1e-9)
        rows = rows[possible]
        if len(shapes) * len(rows) <= _COMPARED_PAIRS:
            return rows, None
        widths = (high - low)[:, 0]
        nearest = np.where(possible, from_centre, np.inf).argmin()
        if not certain[nearest] and (not certain[pivot] or from_centre[pivot] > from_centre[nearest] + widths @ widths):
            # A predicate, more than the size of the box, is what keeps the rows in play.
            word = doubts[:, nearest].argmax()
            bits = int(doubts[word, nearest])
            return rows, (failed[word] & np.uint32(bits & -bits)) > 0
        if not widths.any():
            return rows, np.arange(len(shapes)) < len(shapes) // 2
        along = queries[widths.argmax()]
        return rows, along < along.mean()

    def _closest(self, queries: np.ndarray, verdicts: Verdicts, shapes: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Pairs of a shape and each usable row at the least distance from it."""
        distances = np.zeros((len(rows), len(shapes)))
        for query, points in zip(queries, self._points.take(rows, axis=1), strict=True):
            difference = points[:, None] - query
            distances += np.square(difference, out=difference)
        usable = verdicts.usable(shapes, self._table.solutions.take(rows)[:, None])
        distances = np.where(usable, distances, np.inf)
        row, shape = np.divmod(np.flatnonzero((distances == distances.min(axis=0)) & usable), len(shapes))
        return np.array([shapes[shape], rows[row]])

    def _settle(self, found: np.ndarray, queries: np.ndarray, shapes: np.ndarray, rows: np.ndarray) -> None:
        """The scan runs forward from the query and then back. A later tie wins by a higher score, if it is reached."""
        dm, dn, dk = self._points[:, rows] - queries[:, shapes]
        forward = np.where(dm != 0, dm, np.where(dn != 0, dn, dk)) >= 0
        turn = np.where(forward, rows, 2 * len(self._table) - rows)
        first_turn = np.full(len(found), 3 * len(self._table))
        np.minimum.at(first_turn, shapes, turn)
        # The scan stops once the difference in M alone is as large as the best distance.
        reached = (turn == first_turn[shapes]) | (dm * dm < dm * dm + dn * dn + dk * dk) | (dm == 0)
        scores = np.where(reached, np.nan_to_num(self._table.scores[rows]), -np.inf)
        best_score = np.full(len(found), -np.inf)
        np.maximum.at(best_score, shapes, scores)
        best = scores == best_score[shapes]
        first_turn[:] = 3 * len(self._table)
        np.minimum.at(first_turn, shapes[best], turn[best])
        winners = turn == first_turn[shapes]
        found[shapes[winners]] = rows[winners]
