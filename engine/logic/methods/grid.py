"""The GridBased method: round M up, then N, and take the nearest K."""

from collections.abc import Iterator

import numpy as np

from ...domain.release import GENERATIONS
from ...domain.shape import Shape, Sizes
from ...plumbing.words import listed
from ..parts.rules import KEY_LABELS
from .grid_search import GridSearch, folded
from .method import Case, Contents, Setting
from .row_method import RowMethod


class GridBased(RowMethod):
    walks, folder = True, "gridbased"

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        # A classic grid ignores the batch. TensileLite's reads or folds it, and takes the last of tied rows.
        self._is_batched = self.has_generations = self.header.dialect == "lite"
        self.key_columns = (0, 1, 2, 3) if self._is_batched else (0, 1, 3)
        self._searches: dict[bool, GridSearch] = {}

    def _search(self, generation: str) -> GridSearch:
        if (older := generation == "2024") not in self._searches:
            self._searches[older] = GridSearch(self.table, older=older, batched=self._is_batched)
        return self._searches[older]

    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        return self._search(setting.generation).trace(sizes, setting.conditions).rows

    def _steps(self, case: Case) -> Iterator[str]:
        search, sizes, row = self._search(case.setting.generation), case.sizes, case.entry
        trace = search.trace(sizes, case.setting.conditions)
        query = folded(sizes) if trace.folds[0] else sizes
        if trace.folds[0]:
            axis, before, after = ("M", sizes.m, query.m) if query.m != sizes.m else ("N", sizes.n, query.n)
            yield f"The batch is folded into {axis}: {before[0]:.0f} × {sizes.batch[0]:.0f} = {after[0]:.0f}."
        first, end = search.blocks[trace.first_blocks[0] :][:2]
        m, n, batch, _ = self.table.keys[:, first]
        yield _rounded("M", query.m[0], m, "")
        yield _rounded("N", query.n[0], n, " with that M")
        if not search.older and (query.batch[0], batch) != (1, 1):
            yield _rounded("The batch", query.batch[0], batch, " with that M and N")
        if row < 0:
            return
        if first <= row < end:
            k, depths = self.table.keys[3, row], len(set(self.table.keys[3, first:end]))
            by = " by the 2024 search's relative distance" if search.older else ""
            nearest = f"goes to {k:.0f}, the nearest usable{by} of the {depths} tuned there"
            only = f"goes to {k:.0f}, the only one tuned there"
            yield f"K {query.k[0]:.0f} {'is tuned' if k == query.k[0] else nearest if depths > 1 else only}."
        else:
            way = "on to larger sizes" if row >= end else "on to the end of the table and then back"
            yield f"No row there is usable, so the search goes {way}."
        yield f"{self._winner(case)} {self._offsets(row, query, 'the folded' if trace.folds[0] else 'this')}"

    def _as_compared(self, sizes: Sizes, row_batch: np.ndarray) -> Sizes:
        return Sizes(*np.where(row_batch == 1, folded(sizes), sizes)) if self._is_batched else sizes

    def winners(self, first: np.ndarray, end: np.ndarray) -> np.ndarray:
        return end - 1 if self._is_batched else first

    def key_for(self, shape: Shape, generation: str = GENERATIONS[0]) -> list[int]:
        if generation != "2024" or not self._is_batched:
            return super().key_for(shape)
        m, n, k, batch = (int(size[0]) for size in folded(Sizes.of(shape)))  # That search folds every batch away.
        return [m, n, batch, k]

    def captured_by(self, place: int) -> str:
        among, key, parts = self.table.keys, self.table.keys[:, place], []
        shape = self.shape_of(list(map(int, key)))
        for column in self.key_columns:
            if KEY_LABELS[column] != "batch" or shape.batch != 1:
                parts.append(_rounding_to(key[column], among[column], KEY_LABELS[column]))
            among = among[:, among[column] == key[column]]
        if not self._is_batched:
            return f"{shape} captures {listed(parts)}, at any batch."
        return f"{shape} captures {listed(parts)}{', and batches that fold to those' if shape.batch == 1 else ''}."


def _rounded(label: str, size: float, tuned: float, among: str) -> str:
    if tuned == size:
        return f"{label} {size:.0f} is tuned{among}."
    if tuned > size:
        return f"{label} {size:.0f} rounds up to {tuned:.0f}, the next tuned{among}."
    return f"{label} {size:.0f} is above all that are tuned{among}, and takes the largest, {tuned:.0f}."


def _rounding_to(size: float, tuned: np.ndarray, label: str) -> str:
    below, above = tuned[tuned < size].max(initial=0), tuned[tuned > size].min(initial=np.inf)
    if label == "K":  # It goes to the nearest, and to the larger on a tie. The others round up.
        low, high = np.ceil((below + size) / 2) if below else 1, np.ceil((size + above) / 2) - 1
    else:
        low, high = below + 1, size if above < np.inf else above
    if high == np.inf:
        return f"any {label}" if low == 1 else f"{label} ≥ {low:.0f}"
    return f"{label} = {low:.0f}" if low == high else f"{label} {low:.0f}–{high:.0f}"
