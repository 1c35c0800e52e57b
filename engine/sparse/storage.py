"""Builds the arrays of a layout, and finds the way through them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from .layout import Layout
from .levels import IMPLICIT_FORMATS, RANGED_FORMATS

MAX_ELEMENTS = 2**28
MAX_GROWTH_BYTES = 2**30
WAY_TO_SUM = "sum them with --sum-duplicates or Data ▸ Sum repeated entries, or keep them under a nonunique level"


@dataclass(frozen=True, slots=True)
class LevelNodes:
    count: int
    fan_out: int
    """Each parent has this many children, unless `starts` is given."""
    starts: np.ndarray | None = None
    coordinates: np.ndarray | None = None

    def first_child(self, parent: int) -> int:
        return parent * self.fan_out if self.starts is None else int(self.starts[parent])

    def parents(self, nodes: np.ndarray) -> np.ndarray:
        return nodes // max(self.fan_out, 1) if self.starts is None else self.starts.searchsorted(nodes, "right") - 1

    def coordinates_of(self, nodes: np.ndarray) -> np.ndarray:
        return nodes % self.fan_out if self.coordinates is None else self.coordinates[nodes].astype(np.int64)


def too_narrow(layout: Layout) -> list[str]:
    if not any((widths := layout.encoding.widths).values()):
        return []
    return [
        f"{key} = {width} is too narrow for the {what} {largest:,}, "
        f"which MLIR wraps silently; use {narrowest_width(largest)}"
        for (key, width), what, largest in zip(widths.items(), ("position", "coordinate"), layout.largest, strict=True)
        if width and largest >> width
    ]


def narrowest_width(largest: int) -> int:
    return next(width for width in (8, 16, 32, 64) if not largest >> width)


def _require_room(layout: Layout) -> None:
    largest, tensor = max(layout.counts), layout.tensor
    if layout.encoding.levels[-1].format == "structured":  # It is worked out on a grid of all its coordinates.
        largest = max(largest, layout.counts[-2] * layout.sizes[-1])
    if largest > MAX_ELEMENTS:
        raise InputError(
            f"a level would have {largest:,} slots, over the limit of {MAX_ELEMENTS:,} for building arrays"
        )
    needed = layout.footprint(tensor.values.itemsize, (64, 64)).total
    if needed - tensor.coordinates.nbytes - tensor.values.nbytes > MAX_GROWTH_BYTES:
        raise InputError(
            f"building the arrays would take {needed:,} bytes, over the limit of {MAX_GROWTH_BYTES:,} more than "
            "the entries take; use compressed levels in place of dense ones, as DCSR and COO do"
        )


class Storage:
    """`positions` and `coordinates` map level numbers to arrays, as `sparse_tensor.print` shows them.

    Where MLIR would build corrupt arrays this raises `InputError`, except that it pads: a dimension to whole blocks,
    and an n:m block that has too few entries with zeros. Arrays that are only `for_drawing` may outgrow their widths,
    and keep the first of repeated entries.
    """

    def __init__(self, layout: Layout, *, for_drawing: bool = False) -> None:
        self.layout = layout
        self.level_sizes = layout.sizes
        encoding = layout.encoding
        if layout.obstacle:
            raise InputError(layout.obstacle)
        if not for_drawing:
            if layout.repeats:
                message = f"{layout.repeats}. Unique levels would drop values; {WAY_TO_SUM}"
                raise InputError(message, path=layout.tensor.path)
            if faults := too_narrow(layout):
                raise InputError(faults[0])
        _require_room(layout)
        self.levels: list[LevelNodes] = []
        slots = np.zeros(len(layout.tensor), np.intp)
        for at in range(len(encoding.levels)):
            checkpoint()
            slots = self._add_level(at, slots)
        kept = self._where(layout.opens_node[-1])
        self.entry_slots = slots[kept]
        """Each stored entry lies at this place in the values, in rising order."""
        entry_values = layout.tensor.values.take(layout.sorted[0])[kept]
        if len(entry_values) == layout.counts[-1]:
            self.flat_values = entry_values
        else:
            self.flat_values = np.zeros(layout.counts[-1], entry_values.dtype)
            self.flat_values[self.entry_slots] = entry_values
        self.values = self._batched(self.flat_values)
        widths = (0, 0) if for_drawing else encoding.widths.values()
        position_type, coordinate_type = (f"uint{width}" if width else "int64" for width in widths)
        self.positions = {at: array.astype(position_type, copy=False) for at, array in self._positions().items()}
        self.coordinates = {at: array.astype(coordinate_type, copy=False) for at, array in self._coordinates().items()}

    @staticmethod
    def _where(mask: np.ndarray) -> np.ndarray | slice:
        return slice(None) if mask.all() else mask

    def _add_level(self, at: int, parents: np.ndarray) -> np.ndarray:
        """Take each entry's node in the level above, and give its node in this one, reusing the array."""
        layout, level = self.layout, self.layout.encoding.levels[at]
        coordinates, size, count = layout.sorted[1][at], layout.sizes[at], layout.counts[at + 1]
        if level.format in IMPLICIT_FORMATS:
            self.levels.append(LevelNodes(count, size))
            parents *= size
            parents += coordinates
            return parents
        if level.format == "structured":
            taken = np.zeros((layout.counts[at], size), bool)
            taken[parents, coordinates] = True
            taken |= np.cumsum(~taken, axis=1, dtype=np.int32) <= level.n - taken.sum(axis=1, keepdims=True)
            cells = np.flatnonzero(taken)
            self.levels.append(LevelNodes(count, level.n, None, cells % size))
            return cells.searchsorted(parents * size + coordinates)
        firsts = self._where(layout.opens_node[at])
        if level.format == "singleton":
            self.levels.append(LevelNodes(count, 1, None, coordinates[firsts]))
            return parents
        starts = np.zeros(layout.counts[at] + 1, np.intp)
        np.add.at(starts[1:], parents[firsts], 1)
        np.cumsum(starts, out=starts)
        self.levels.append(LevelNodes(count, 0, starts, coordinates[firsts]))
        parents[:] = layout.opens_node[at]
        parents[:1] = 0
        return np.cumsum(parents, out=parents)

    def _batched(self, array: np.ndarray) -> np.ndarray:
        shape = self.layout.batch_shape
        return array.reshape(*shape, array.size // math.prod(shape))

    def _positions(self) -> dict[int, np.ndarray]:
        found = {}
        for at, nodes in enumerate(self.levels):
            is_loose = self.layout.encoding.levels[at].format == "loose_compressed"
            if nodes.starts is not None and not is_loose and not self.layout.batch_shape:
                found[at] = nodes.starts
            elif nodes.starts is not None:
                starts, ends = self._batched(nodes.starts[:-1]), self._batched(nodes.starts[1:])
                total = np.full((*starts.shape[:-1], 1), nodes.count // math.prod(starts.shape[:-1]))
                base = starts[..., :1]
                if is_loose:
                    starts = self._batched(np.stack([starts, ends], axis=-1))
                found[at] = np.concatenate([starts - base, total], axis=-1)
        return found

    def _coordinates(self) -> dict[int, np.ndarray]:
        found = {at: nodes.coordinates for at, nodes in enumerate(self.levels) if nodes.coordinates is not None}
        if shared := self.interleaved:
            found[shared[0]] = np.column_stack([found.pop(at) for at in shared])
        return {at: self._batched(found[at]) for at in sorted(found)}

    @cached_property
    def interleaved(self) -> range:
        levels = self.layout.encoding.levels
        if levels[-1].format != "singleton" or "soa" in levels[-1].properties:
            return range(0)
        return range(max(at for at, level in enumerate(levels) if level.format in RANGED_FORMATS), len(levels))

    def _position_steps(self, level: int) -> tuple[int, int]:
        is_loose = self.layout.encoding.levels[level].format == "loose_compressed"
        return max(1, self.layout.counts[level] // math.prod(self.layout.batch_shape)), 2 if is_loose else 1

    def position_cell(self, level: int, parent: int) -> int:
        """A parent's run starts at this cell of the level's flattened positions."""
        parents, cells = self._position_steps(level)
        return parent * cells + parent // parents

    def position_owner(self, level: int, cell: int) -> int:
        """Find the parent whose run a cell starts or ends, or -1."""
        parents, cells = self._position_steps(level)
        batch, within = divmod(cell, parents * cells + 1)
        return min(batch * parents + min(within // cells, parents - 1), self.layout.counts[level] - 1)

    def path(self, level: int, nodes: np.ndarray) -> list[np.ndarray]:
        path = [nodes]
        for above in self.levels[level:0:-1]:
            path.insert(0, above.parents(path[0]))
        return path

    def cells(self, slots: np.ndarray) -> np.ndarray:
        """Give these values' places in the tensor, as rank × slots."""
        cells = np.zeros((self.layout.encoding.rank, len(slots)), np.int64)
        parts = zip(self.layout.parts, self.levels, self.path(len(self.levels) - 1, slots), strict=True)
        for part, (level, nodes) in {part: (level, nodes) for part, level, nodes in parts}.items():
            cells[part.dimension] += level.coordinates_of(nodes) * (part.block if part.operator == "floordiv" else 1)
        return cells

    def spans(self, level: int, node: int) -> list[range]:
        spans = [range(at := int(each[0]), at + 1) for each in self.path(level, np.array([node]))]
        for below in self.levels[level + 1 :]:
            spans.append(range(below.first_child(spans[-1].start), below.first_child(spans[-1].stop)))
        return spans
