"""Sorts a tensor's entries into an encoding's levels and counts the nodes, without building any level's arrays."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted
from .data.tensor import Tensor
from .levels import IMPLICIT_FORMATS, RANGED_FORMATS, LevelMap, Part

_INDEX_BITS = 64
_CHUNK = 1 << 15
"""Temporaries of this length stay in cache; whole ones cost more in page faults than in arithmetic."""


@dataclass(frozen=True, slots=True)
class Footprint:
    """All sizes are in bytes. Padding is the values that hold no entry."""

    positions: int
    coordinates: int
    values: int
    padding: int

    @property
    def total(self) -> int:
        return self.positions + self.coordinates + self.values + self.padding


def level_size(part: Part, shape: tuple[int, ...]) -> int:
    """The dimension counts as padded to whole blocks, which MLIR leaves to the user."""
    return part.block if part.operator == "mod" else -(-shape[part.dimension] // part.block)


class Layout:
    def __init__(self, encoding: LevelMap, tensor: Tensor) -> None:
        if encoding.rank != len(tensor.shape):
            raise InputError(f"the encoding has rank {encoding.rank}, but {tensor.name} has rank {len(tensor.shape)}")
        if encoding.symbol_count:
            raise InputError(
                "nothing gives the map's symbols a value, so it defines no layout and MLIR's sparsifier aborts on it"
            )
        self.encoding = encoding
        self.tensor = tensor
        self.parts = [part for level in encoding.levels if (part := level.part)]
        if missing := set(range(encoding.rank)) - {part.dimension for part in self.parts}:
            raise InputError(f"no level stores {encoding.names()[0][min(missing)]}, so the map defines no layout")
        self.sizes = [level_size(part, tensor.shape) for part in self.parts]
        if max(self.sizes) > 2**32:
            raise InputError(f"a level is larger than the limit of {2**32:,}")

    def _unsorted(self, part: Part, entries: slice | np.ndarray) -> np.ndarray:
        whole = self.tensor.coordinates[part.dimension, entries].view(np.uint64)
        if part.operator is None:
            return whole
        quotient = whole // np.uint64(part.block)
        return quotient if part.operator == "floordiv" else whole - quotient * np.uint64(part.block)

    @cached_property
    def sorted(self) -> tuple[np.ndarray, list[np.ndarray]]:
        """Give the entries' order, and each level's coordinates in that order.

        Sorting plain integers is several times as fast as an argsort, so levels are packed into words above each
        entry's own index. Levels that overflow one word take further passes, least significant first.
        """
        count = len(self.tensor)
        index_bits, bits = max(count - 1, 0).bit_length(), [(size - 1).bit_length() for size in self.sizes]
        groups: list[list[int]] = [[]]
        for level, width in enumerate(bits):
            if index_bits + sum(bits[each] for each in groups[-1]) + width > 64:
                groups.append([])
            groups[-1].append(level)
        chunks = [slice(start, min(start + _CHUNK, count)) for start in range(0, count, _CHUNK)]
        order, coordinates = np.empty(0, np.intp), {}
        for group in reversed(groups):
            checkpoint()
            shifts = {level: np.uint64(index_bits + sum(bits[level + 1 : group[-1] + 1])) for level in group}
            words = np.empty(count, np.uint64)
            for chunk in chunks:
                words[chunk] = np.arange(chunk.start, chunk.stop, dtype=np.uint64)
                for level in group:
                    entries = order[chunk] if coordinates else chunk
                    words[chunk] |= self._unsorted(self.parts[level], entries) << shifts[level]
            words.sort()
            unpacked = {level: np.empty(count, np.min_scalar_type(self.sizes[level] - 1)) for level in group}
            for chunk in chunks:
                for level in group:
                    unpacked[level][chunk] = words[chunk] >> shifts[level] & np.uint64((1 << bits[level]) - 1)
                words[chunk] &= np.uint64((1 << index_bits) - 1)
            step = words.view(np.int64)
            order = order.take(step) if coordinates else step
            coordinates = {level: found.take(step) for level, found in coordinates.items()} | unpacked
        return order, [coordinates[level] for level in range(len(bits))]

    @cached_property
    def opens_node(self) -> list[np.ndarray]:
        """Each level marks the sorted entries that start a node."""
        opens, above = [], np.zeros(len(self.tensor), bool)
        above[:1] = True
        for level, coordinates in zip(self.encoding.levels, self.sorted[1], strict=True):
            above = np.ones_like(above) if "nonunique" in level.properties else above.copy()
            above[1:] |= coordinates[1:] != coordinates[:-1]
            opens.append(above)
        return opens

    @cached_property
    def counts(self) -> list[int]:
        """Give 1, for the root, and then each level's count of nodes."""
        counts = [1]
        for at, level in enumerate(self.encoding.levels):
            if level.format in RANGED_FORMATS:
                counts.append(int(np.count_nonzero(self.opens_node[at])))
            elif level.format in IMPLICIT_FORMATS:
                counts.append(counts[-1] * self.sizes[at])
            else:
                counts.append(counts[-1] * (level.n if level.format == "structured" else 1))
        return counts

    @property
    def batch_shape(self) -> list[int]:
        return [size for size, level in zip(self.sizes, self.encoding.levels, strict=True) if level.format == "batch"]

    @property
    def stored_entries(self) -> int:
        """Duplicates count once unless a level is nonunique."""
        return int(np.count_nonzero(self.opens_node[-1]))

    @property
    def repeats(self) -> str | None:
        if not (lost := len(self.tensor) - self.stored_entries):
            return None
        cell = self.tensor.coordinates[:, self.sorted[0][~self.opens_node[-1]].min()]
        place = f"{tuple(cell.tolist())}, or {tuple((cell + 1).tolist())} counting from 1"
        return f"{counted(lost, 'entry repeats', 'entries repeat')} an earlier one, first at {place}"

    def position_count(self, at: int) -> int:
        """Each batch has its own positions, with one to spare."""
        name = self.encoding.levels[at].format
        if name not in RANGED_FORMATS:
            return 0
        return self.counts[at] * (2 if name == "loose_compressed" else 1) + math.prod(self.batch_shape)

    def coordinate_count(self, at: int) -> int:
        return 0 if self.encoding.levels[at].format in IMPLICIT_FORMATS else self.counts[at + 1]

    @cached_property
    def largest(self) -> tuple[int, int]:
        levels, batches = list(enumerate(self.encoding.levels)), math.prod(self.batch_shape)
        positions = [self.counts[at + 1] // batches for at, level in levels if level.format in RANGED_FORMATS]
        coordinates = [
            max(level.n - 1, int(self.sorted[1][at].max(initial=0)))
            for at, level in levels
            if level.format not in IMPLICIT_FORMATS
        ]
        return max(positions, default=0), max(coordinates, default=0)

    def footprint(self, element_bytes: int, widths: tuple[int, int] | None = None) -> Footprint:
        position_width, coordinate_width = widths or self.encoding.widths.values()
        levels, entries = range(len(self.sizes)), min(self.stored_entries, self.counts[-1])
        return Footprint(
            positions=sum(map(self.position_count, levels)) * (position_width or _INDEX_BITS) // 8,
            coordinates=sum(map(self.coordinate_count, levels)) * (coordinate_width or _INDEX_BITS) // 8,
            values=entries * element_bytes,
            padding=(self.counts[-1] - entries) * element_bytes,
        )

    def children_in_use(self, at: int) -> tuple[np.ndarray, np.ndarray]:
        """Each node in use above level `at` has a first entry and a child count."""
        firsts = np.flatnonzero(self.opens_node[at - 1]) if at else np.arange(min(len(self.tensor), 1))
        return firsts, np.add.reduceat(self.opens_node[at], firsts, dtype=np.intp) if len(firsts) else firsts

    def cell(self, sorted_entry: int) -> tuple[int, ...]:
        return tuple(self.tensor.coordinates[:, self.sorted[0][sorted_entry]].tolist())

    @cached_property
    def obstacle(self) -> str | None:
        levels, batches = self.encoding.levels, len(self.batch_shape)
        for at, level in enumerate(levels):
            if level.format == "structured" and level.n > self.sizes[at]:
                return f"level {at} has size {self.sizes[at]}, too small for {level.type_text}"
            if level.format == "structured" or (level.format == "singleton" and self.counts[at] < len(self.tensor)):
                firsts, children = self.children_in_use(at)
                most = level.n if level.format == "structured" else 1
                if len(crowded := np.flatnonzero(children > most)):
                    where = f"that of {self.cell(int(firsts[crowded[0]]))} has {children[crowded[0]]}"
                    advice = f"make level {at - 1} nonunique" if level.format == "singleton" else "prune the data first"
                    rule = f"{level.type_text} holds {most} in each {'block' if level.n else 'parent'}"
                    return f"{rule}, but {where} ({len(crowded):,} such in all); {advice}"
            if batches and level.format in RANGED_FORMATS and len(self.tensor):
                batch_starts = np.flatnonzero(self.opens_node[batches - 1])
                shares = np.add.reduceat(self.opens_node[at], batch_starts, dtype=np.intp)
                if len(shares) < self.counts[batches] or shares.min() != shares.max():
                    return f"every batch must have the same number of coordinates in level {at}; add stored zeros"
        return None
