"""Draws a shape map on log axes, and turns the pointer's place into a shape."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsView
from typing_extensions import override

from ...engine.domain.shape import AXIS_LABELS, MAX_SIZE, Shape, Sizes
from ...engine.domain.shape_map import Axis, ShapeMap
from ..common import theme
from ..common.dragging import payload_of
from ..common.plot import Plot
from .image import PIXELS_PER_STEP, map_image
from .labels import draw_labels
from .marks import Marks

_MOST_STEPS = (560, 320)
_SNAP_PIXELS = 5
_ARROWS = {Qt.Key.Key_Left: (0, 0.5), Qt.Key.Key_Right: (0, 2), Qt.Key.Key_Down: (1, 0.5), Qt.Key.Key_Up: (1, 2)}


class _SizeAxis(pg.AxisItem):
    """Positions are base-2 logarithms, and ticks stand at round sizes."""

    @override
    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        room = max(2, size / (60 if self.orientation == "bottom" else 26))
        low, high = sorted((minVal, maxVal))
        if high - low > 3:
            stride = math.ceil((high - low) / room)
            return [(stride, list(range(math.ceil(max(low, 0) / stride) * stride, math.floor(high) + 1, stride)))]
        stride = 2 ** max(0, math.ceil(math.log2(max(2**high * (high - low) * math.log(2) / room, 1))))
        return [(1, [math.log2(at) for at in range(math.ceil(2**low / stride) * stride, int(2**high) + 1, stride)])]

    @override
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [str(round(2**value)) for value in values]


class MapCanvas(Plot):
    shape_picked = Signal(object)
    shape_hovered = Signal(object)
    """It carries None when the pointer leaves."""
    view_changed = Signal()
    dropped = Signal(object, object)

    def __init__(self) -> None:
        super().__init__("Shape map", axisItems={side: _SizeAxis(side) for side in ("left", "bottom")})
        self.shape_map: ShapeMap | None = None
        self._shape = Shape(1, 1, 1)
        self.accepts: Callable[[object], bool] = lambda _: False
        self.marks = Sizes.stack([])
        self.changed_sizes = Sizes.stack([])
        self._lit: Collection[int] = ()
        self._dim_others = False
        self._pixels = np.empty((0, 0, 3), np.uint8)
        self._image = pg.ImageItem(axisOrder="row-major")
        self.item.addItem(self._image)
        self.item.getAxis("left").setWidth(64)
        for side, axis in (("bottom", "M"), ("left", "N")):  # Titles that came later would resize the map.
            self.item.setLabel(side, axis)
        self.box.disableAutoRange()
        self.box.setLimits(xMin=-0.5, xMax=32, yMin=-0.5, yMax=32, minXRange=1e-4, minYRange=1e-4)
        self.box.sigRangeChanged.connect(self.view_changed)
        self.box.sigResized.connect(self.view_changed)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setAcceptDrops(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        scene: Any = self.scene()
        scene.sigMouseClicked.connect(self._clicked)

    def axes(self, x_name: str, y_name: str) -> tuple[Axis, Axis]:
        """Return what is in view, at the screen's resolution."""
        pixels = self.box.width(), self.box.height()
        x_steps, y_steps = np.clip(np.floor_divide(pixels, PIXELS_PER_STEP), 8, _MOST_STEPS).astype(int).tolist()
        (x_low, x_high), (y_low, y_high) = self.box.viewRange()
        return Axis(x_name, x_low, x_high, x_steps), Axis(y_name, y_low, y_high, y_steps)

    def show_map(self, shape_map: ShapeMap) -> None:
        self.shape_map = shape_map
        self.item.setLabel("bottom", AXIS_LABELS[shape_map.plane.x.name])
        self.item.setLabel("left", AXIS_LABELS[shape_map.plane.y.name])
        self.recolour()

    def show_shape(self, shape: Shape, axes: Sequence[str]) -> None:
        """The view widens to take in a new shape that is outside it."""
        places = np.log2([getattr(shape, axis) for axis in axes])
        low, high = np.array(self.box.viewRange()).T
        if shape != self._shape and ((places < low) | (places > high)).any():
            low, high = np.where(places < low, places - 0.5, low), np.where(places > high, places + 0.5, high)
            self.box.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0)
        self._shape = shape
        self.viewport().update()

    def light(self, kernels: Collection[int], *, dim_others: bool) -> None:
        if (kernels, dim_others) != (self._lit, self._dim_others):
            self._lit, self._dim_others = kernels, dim_others
            self.recolour()

    @override
    def recolour(self) -> None:
        if self.shape_map:
            x, y = self.shape_map.plane.x, self.shape_map.plane.y
            self._pixels = map_image(self.shape_map, self._lit, dim_others=self._dim_others)
            self._image.setImage(self._pixels, autoLevels=False)
            self._image.setRect(QRectF(x.low, y.low, x.high - x.low, y.high - y.low))

    def to_screen(self) -> QTransform:
        self.box.updateMatrix()
        return self.box.childGroup.sceneTransform()

    def position_of(self, shape: Shape) -> QPointF:
        return QPointF(*self._positions(Sizes.of(shape))[0])

    def shape_at(self, position: QPointF) -> Shape | None:
        """The mark of a tuned size or a workload's shape wins."""
        if not (shape_map := self.shape_map) or not self.box.sceneBoundingRect().contains(position):
            return None
        plane = shape_map.plane
        for sizes in (self.changed_sizes, self.marks, shape_map.dots.sizes):
            # Of several at one place, the one in this plane is meant.
            gaps = np.hypot(*(self._positions(sizes) - (position.x(), position.y())).T) - 0.01 * self._in_plane(sizes)
            if len(gaps) and gaps.min() <= _SNAP_PIXELS:
                return sizes.shape(int(gaps.argmin()))
        at = self.box.mapSceneToView(position)
        x_step, y_step = plane.x.step_at(at.x()), plane.y.step_at(at.y())
        return None if x_step is None or y_step is None else shape_map.shape_at(x_step, y_step)

    def _in_plane(self, sizes: Sizes) -> np.ndarray:
        assert self.shape_map
        fixed = self.shape_map.plane.fixed
        return np.logical_and.reduce([getattr(sizes, axis) == size for axis, size in fixed.items()])

    def _positions(self, shapes: Sizes) -> np.ndarray:
        assert self.shape_map
        screen, plane = self.to_screen(), self.shape_map.plane
        sizes = np.column_stack([getattr(shapes, axis.name) for axis in (plane.x, plane.y)])
        return np.log2(sizes) * (screen.m11(), screen.m22()) + (screen.dx(), screen.dy())

    def _clicked(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (shape := self.shape_at(event.scenePos())):
            self.shape_picked.emit(shape)

    @override
    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        super().mouseMoveEvent(ev)
        self.shape_hovered.emit(self.shape_at(ev.position()))

    @override
    def dragEnterEvent(self, ev: QDragEnterEvent) -> None:
        ev.setAccepted(self.accepts(payload_of(ev.mimeData())))

    @override
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted((shape := self.shape_at(event.position())) is not None)
        self.shape_hovered.emit(shape)

    @override
    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.shape_hovered.emit(None)

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        if shape := self.shape_at(event.position()):
            event.accept()
            self.shape_hovered.emit(None)
            self.dropped.emit(shape, payload_of(event.mimeData()))

    @override
    def leaveEvent(self, ev: QEvent) -> None:
        super().leaveEvent(ev)
        self.shape_hovered.emit(None)

    @override
    def keyPressEvent(self, ev: QKeyEvent) -> None:
        key = Qt.Key(ev.key())
        if self.shape_map and key in _ARROWS:
            along, factor = _ARROWS[key]
            name = (self.shape_map.plane.x, self.shape_map.plane.y)[along].name
            size = min(max(int(getattr(self._shape, name) * factor), 1), MAX_SIZE)
            self.shape_picked.emit(replace(self._shape, **{name: size}))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus) and self.shape_map:
            centre = self.box.mapSceneToView(self.position_of(self._shape))
            self.box.scaleBy([1.5 if key == Qt.Key.Key_Minus else 1 / 1.5] * 2, centre)
        else:
            ev.ignore()

    @override
    def paintEvent(self, ev: QPaintEvent) -> None:
        super().paintEvent(ev)
        if self.shape_map:
            with QPainter(self.viewport()) as painter:
                painter.setClipRect(self.box.sceneBoundingRect())
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_marks(painter, self.shape_map)
                self._draw_guides(painter)
                marks = Sizes(*np.hstack([self.marks, self.changed_sizes, Sizes.of(self._shape)]))
                draw_labels(painter, self.shape_map, self._pixels, self.to_screen(), self._positions(marks))
                self._draw_ring(painter)

    def _draw_marks(self, painter: QPainter, shape_map: ShapeMap) -> None:
        if not any(len(each.m) for each in (shape_map.dots.sizes, self.marks, self.changed_sizes)):
            return
        marks = Marks(self.viewport().size(), self.devicePixelRatioF())
        if len(shape_map.dots.in_plane):
            marks.add_dots(shape_map.dots, self._positions(shape_map.dots.sizes))
        if len((sizes := self.marks).m):
            marks.add_outlines(self._positions(sizes), self._in_plane(sizes), "diamond", theme.INK)
        if len((sizes := self.changed_sizes).m):
            marks.add_outlines(self._positions(sizes), self._in_plane(sizes), "square", theme.current().warning)
        painter.drawImage(0, 0, marks.image())

    def _draw_guides(self, painter: QPainter) -> None:
        centre, frame = self.position_of(self._shape), self.box.sceneBoundingRect()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.current().text), 0.8, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(frame.left(), centre.y(), centre.x(), centre.y()))
        painter.drawLine(QLineF(centre.x(), frame.bottom(), centre.x(), centre.y()))

    def _draw_ring(self, painter: QPainter) -> None:
        for colour, width in ((theme.PAPER, 5), (theme.INK, 2)):
            painter.setPen(QPen(QColor(colour), width))
            painter.drawEllipse(self.position_of(self._shape), 7, 7)
