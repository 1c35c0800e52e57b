"""Reduces a tensor's entries and stored zeros to a grid that fits on screen."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from ..layout import Footprint
from ..storage import Storage
from . import hazards
from .study import Study

_MOST_PADDING_SHOWN = 2**24
_CHUNK = 1 << 19
EMPTY, STORED_ZERO, ENTRY, FAULT = range(4)


@dataclass(frozen=True)
class Scene:
    study: Study
    warnings: list[str]
    footprint: Footprint | None
    storage: Storage | None
    obstacle: str | None
    cells: np.ndarray
    """The cells are rank × marks. A mark is an entry or a stored zero."""
    kinds: np.ndarray
    slots: np.ndarray | None
    values: np.ndarray

    @cached_property
    def has_faults(self) -> bool:
        return bool(self.kinds.max(initial=EMPTY) == FAULT)


def scene_of(study: Study) -> Scene:
    warnings, footprint = [hazard.message for hazard in hazards.of_encoding(study.encoding)], None
    try:
        warnings += [hazard.message for hazard in study.data_hazards()]
        footprint = None if study.layout.obstacle else study.footprint
        storage = Storage(study.layout, for_drawing=True)
    except InputError as error:
        cells, values = np.empty((0, 0), np.int64), np.empty(0)
        if study.tensor is not None:
            cells, values = study.tensor.coordinates, study.tensor.values
        kinds = _kinds(values)
        with suppress(InputError):
            kinds[study.layout.sorted[0][_in_wrong_blocks(study)]] = FAULT
        return Scene(study, warnings, footprint, None, error.message, cells, kinds, None, values)
    count = len(storage.flat_values)
    slots = np.arange(count) if count - len(storage.entry_slots) <= _MOST_PADDING_SHOWN else storage.entry_slots
    cells = np.empty((study.encoding.rank, len(slots)), np.int64)
    for start in range(0, len(slots), _CHUNK):
        checkpoint(start / len(slots))
        cells[:, start : start + _CHUNK] = storage.cells(slots[start : start + _CHUNK])
    values = storage.flat_values[slots]
    kinds = _kinds(values)
    kinds[slots.searchsorted(storage.entry_slots[_in_wrong_blocks(study)[study.layout.opens_node[-1]]])] = FAULT
    return Scene(study, warnings, footprint, storage, None, cells, kinds, slots, values)


def _kinds(values: np.ndarray) -> np.ndarray:
    return np.where(values != 0, ENTRY, STORED_ZERO).astype(np.int8)


def _in_wrong_blocks(study: Study) -> np.ndarray:
    layout, last = study.layout, study.encoding.levels[-1]
    if last.format != "structured":
        return np.zeros(len(layout.tensor), bool)
    firsts, counts = layout.children_in_use(len(layout.sizes) - 1)
    return np.repeat(counts != last.n, np.diff(firsts, append=len(layout.tensor)))


@dataclass(frozen=True, slots=True)
class Window:
    """It covers the last two dimensions in bins of `step` cells; the others are `fixed`."""

    fixed: tuple[int, ...]
    top: int
    left: int
    rows: int
    columns: int
    step: int


def plane_cells(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return cells[-2] if len(cells) > 1 else np.zeros_like(cells[-1]), cells[-1]


def raster(scene: Scene, window: Window) -> tuple[Window, np.ndarray]:
    """Each bin shows one mark, or -1. Faults hide entries, which hide stored zeros."""
    shown = np.full(window.rows * window.columns, -1)
    count = max(len(scene.kinds), 1)
    for start in range(0, len(scene.kinds), _CHUNK):
        checkpoint()
        cells = scene.cells[:, start : start + _CHUNK]
        rows, columns = plane_cells(cells)
        rows, columns = (rows - window.top) // window.step, (columns - window.left) // window.step
        inside = (rows >= 0) & (rows < window.rows) & (columns >= 0) & (columns < window.columns)
        for coordinates, wanted in zip(cells, window.fixed, strict=False):
            inside &= coordinates == wanted
        marks = np.flatnonzero(inside)
        ranks = scene.kinds[start + marks].astype(np.int64) * count + start + marks
        np.maximum.at(shown, rows[marks] * window.columns + columns[marks], ranks)
    return window, np.where(shown < 0, -1, shown % count).reshape(window.rows, window.columns)
