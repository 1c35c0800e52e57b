"""The storage: each level's arrays as a row of cells, joined to the next by the ranges that they mark out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF, QWheelEvent
from typing_extensions import override

from ...engine.sparse.storage import Storage
from ...engine.sparse.studies.spy import Scene
from ..common import theme
from ..common.parts import PaintedWidget, elided
from .level_map import dimension_colour
from .spy_plot import mark_colours, value_text

_WIDEST_CELL = 40


@dataclass(eq=False)
class _Row:
    level: int
    kind: str
    """It is positions, coordinates, implied or values."""
    title: str
    note: str
    length: int
    text: Callable[[int], str]
    least_width: float = 0
    first: int = 0
    """This cell is the first in view."""


def _number(array: np.ndarray, cell: int) -> str:
    return str(array[cell])


def _rows(storage: Storage) -> list[_Row]:
    rows, levels, shared = [], storage.layout.encoding.levels, storage.interleaved
    for at, nodes in enumerate(storage.levels):
        if at in storage.positions:
            positions = storage.positions[at].ravel()
            note = "start and end of runs" if levels[at].format == "loose_compressed" else "where each run starts"
            rows.append(_Row(at, "positions", f"positions[{at}]", note, len(positions), partial(_number, positions)))
        name = storage.layout.encoding.expression_text(levels[at].expression)
        if nodes.coordinates is None:
            kind, title, note = "implied", f"level {at}: {name}", f"{levels[at].format}, not stored"
        elif at in shared:
            kind, title, note = "coordinates", f"coordinates[{shared[0]}]", f"{name}, interleaved"
        else:
            kind, title = "coordinates", f"coordinates[{at}]"
            note = f"{name}, {nodes.fan_out} per parent" if nodes.fan_out else name
        rows.append(
            _Row(
                at, kind, title, note, nodes.count, lambda cell, nodes=nodes: str(nodes.coordinates_of(np.array(cell)))
            )
        )
    values = storage.flat_values
    padding = len(values) - len(storage.entry_slots)
    note = f"{padding:,} are padding" if padding > 0 else "no padding"
    rows.append(_Row(len(levels) - 1, "values", "values", note, len(values), lambda at: value_text(values[at].item())))
    return rows


class StoragePicture(PaintedWidget):
    node_pointed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self.rows: list[_Row] = []
        self.spans: list[range] = []
        self.message = ""
        self.by_order = False
        self._gutter = self.fontMetrics().horizontalAdvance("0" * 21)
        self.setMouseTracking(True)
        self.setAccessibleName("Storage")

    def show_scene(self, scene: Scene | None, message: str = "") -> None:
        self._scene, self.spans = scene, []
        self.message = f"No layout: {scene.obstacle}." if scene and scene.obstacle else message
        self.rows = _rows(scene.storage) if scene and scene.storage else []
        for row in self.rows:
            sample = {*range(min(row.length, 40)), *range(max(0, row.length - 5), row.length)}
            widths = (self.fontMetrics().horizontalAdvance(row.text(cell)) for cell in sample)
            row.least_width = max(widths, default=0) + 6
        self.setMinimumHeight(len(self.rows) * (2 * self.fontMetrics().height() + 1))
        self.update()

    def light(self, spans: list[range], *, keep: _Row | None = None) -> None:
        """Rows that are too long to show scroll to what is lit, except the one that the pointer is on."""
        self.spans = spans
        for row in self.rows:
            if row is not keep and (lit := self._lit_cells(row)) and lit.start not in self._in_view(row):
                self._scroll(row, lit.start - len(self._in_view(row)) // 3)
        self.update()

    @property
    def _storage(self) -> Storage:
        assert self._scene and self._scene.storage
        return self._scene.storage

    def _lit_cells(self, row: _Row) -> range:
        if not self.spans:
            return range(0)
        if row.kind != "positions":
            return self.spans[row.level]
        parents = self.spans[row.level - 1] if row.level else range(1)
        cell_of = self._storage.position_cell
        return (
            range(cell_of(row.level, parents.start), cell_of(row.level, parents.stop - 1) + 2) if parents else range(0)
        )

    def _pitch(self, row: _Row) -> float:
        """Short rows spread out over the width, so that each cell stands above what it leads to."""
        return max((self.width() - self._gutter - 24) / max(row.length, 1), row.least_width)

    def _in_view(self, row: _Row) -> range:
        fitting = int((self.width() - self._gutter - 24) / self._pitch(row) + 0.01)
        return range(row.first, min(row.length, row.first + fitting))

    def _scroll(self, row: _Row, first: int) -> None:
        row.first = 0
        row.first = min(max(first, 0), row.length - len(self._in_view(row)))

    def box_of(self, row: _Row, cell: int) -> QRectF:
        line, pitch = self.fontMetrics().height(), self._pitch(row)
        band, width = min(self.height() / len(self.rows), 4 * line), min(pitch, max(_WIDEST_CELL, row.least_width))
        left = self._gutter + 10 + (cell - row.first) * pitch + (pitch - width) / 2
        return QRectF(left, (self.rows.index(row) + 0.5) * band - line / 2 - 1, width, line + 2)

    def _row_at(self, position: QPointF) -> _Row | None:
        return min(
            self.rows, key=lambda row: abs(self.box_of(row, row.first).center().y() - position.y()), default=None
        )

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointed = None
        if row := self._row_at(event.position()):
            cell = row.first + int((event.position().x() - self._gutter - 10) // self._pitch(row))
            if cell in self._in_view(row):
                pointed = row.level, cell
                if row.kind == "positions":
                    pointed = row.level - 1, self._storage.position_owner(row.level, cell)
        self.node_pointed.emit((*pointed, row) if pointed and min(pointed) >= 0 else None)

    @override
    def leaveEvent(self, event: QEvent) -> None:
        self.node_pointed.emit(None)

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        row = self._row_at(event.position())
        if row and len(self._in_view(row)) < row.length and event.position().x() > self._gutter:
            notches = (event.angleDelta().y() or event.angleDelta().x()) / 120
            self._scroll(row, row.first - round(notches * max(1, len(self._in_view(row)) // 4)))
            self.update()
        else:
            event.ignore()

    @override
    def draw(self, painter: QPainter) -> None:
        if not self.rows:
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, self.message)
        for row in self.rows:
            self._draw_title(painter, row)
        painter.setClipRect(QRectF(self._gutter + 8, 0, self.width() - self._gutter - 20, self.height()))
        for upper, lower in pairwise(self.rows):
            self._draw_joins(painter, upper, lower)
        for row in self.rows:
            self._draw_cells(painter, row)

    def _draw_title(self, painter: QPainter, row: _Row) -> None:
        colours, middle = theme.current(), self.box_of(row, row.first).center().y()
        line, shown = self.fontMetrics().height(), self._in_view(row)
        note = row.note if len(shown) == row.length else f"{shown.start:,}… of {row.length:,}"
        for top, text, colour in ((middle - line, row.title, colours.text), (middle - 1, note, colours.muted)):
            painter.setPen(QColor(colour))
            painter.drawText(QRectF(6, top, self._gutter - 6, line), 0, elided(self, text, self._gutter - 8))
        if shown.start > 0:
            painter.drawText(QRectF(self._gutter, middle - line / 2, 10, line), 0, "‹")
        if shown.stop < row.length:
            painter.drawText(QRectF(self.width() - 12, middle - line / 2, 10, line), 0, "›")

    def _draw_joins(self, painter: QPainter, upper: _Row, lower: _Row) -> None:
        storage, colours, lit = self._storage, theme.current(), self._lit_cells(upper)
        nodes, far = storage.levels[lower.level], self._in_view(lower)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cell in self._in_view(upper):
            parent = cell
            if upper.kind == "positions":
                parent = storage.position_owner(upper.level, cell)
                if parent < 0 or storage.position_cell(upper.level, parent) != cell:
                    continue
            if lower.kind == "positions":
                below = range(at := storage.position_cell(lower.level, parent), at + 1)
            elif lower.kind == "values":
                below = range(cell, cell + 1)
            else:
                below = range(nodes.first_child(parent), nodes.first_child(parent + 1))
            if not (below := range(max(below.start, far.start), min(below.stop, far.stop))):
                continue
            top, first, last = self.box_of(upper, cell), self.box_of(lower, below[0]), self.box_of(lower, below[-1])
            is_lit = cell in lit and (upper.kind != "positions" or cell + 1 in lit)
            tint = QColor(colours.warning if is_lit else colours.muted)
            if len(below) == 1 and upper.kind != "positions":
                tint.setAlpha(255 if is_lit else 110)
                painter.setPen(QPen(tint, 2 if is_lit else 1))
                painter.drawLine(QPointF(top.center().x(), top.bottom()), QPointF(first.center().x(), first.top()))
            else:
                tint.setAlpha(120 if is_lit else 36 + 26 * (parent % 2))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(tint)
                painter.drawPolygon(QPolygonF([top.bottomLeft(), top.bottomRight(), last.topRight(), first.topLeft()]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _grounds(self, row: _Row, cells: range) -> list[QColor]:
        scene, colours = self._scene, theme.current()
        assert scene and scene.slots is not None
        if row.kind == "values":
            marks = np.minimum(scene.slots.searchsorted(cells), len(scene.slots) - 1)
            marks = np.where(scene.slots[marks] == cells, marks, -1) if len(scene.slots) else marks
            return [QColor(*rgb) for rgb in mark_colours(scene, marks, by_order=self.by_order).tolist()]
        if row.kind == "coordinates":
            return [dimension_colour(self._storage.layout.parts[row.level].dimension)] * len(cells)
        return [QColor(colours.base if row.kind == "implied" else colours.window)] * len(cells)

    def _draw_cells(self, painter: QPainter, row: _Row) -> None:
        colours, cells, lit = theme.current(), self._in_view(row), self._lit_cells(row)
        edge = QPen(QColor(colours.muted), 1, Qt.PenStyle.DotLine if row.kind == "implied" else Qt.PenStyle.SolidLine)
        for cell, ground in zip(cells, self._grounds(row, cells), strict=True):
            box = self.box_of(row, cell)
            painter.setPen(QPen(QColor(colours.warning), 3) if cell in lit else edge)
            painter.setBrush(ground)
            painter.drawRect(box.adjusted(1, 0, -1, 0) if cell in lit else box)
            painter.setPen(QColor(colours.muted) if row.kind == "implied" else theme.ink_on(ground))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, row.text(cell))
