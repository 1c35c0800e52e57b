"""The tensor: its entries, stored zeros and block boundaries. The engine bins them for whatever is in view."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from typing_extensions import override

from ...engine.sparse.studies.spy import ENTRY, FAULT, Scene, Window, plane_cells, raster
from ..common import theme
from ..common.parts import PaintedWidget, settling_timer
from ..state.jobs import Jobs

_LEAST_BIN = 2
_LARGEST_CELL = 44
_LEGIBLE_CELL = 19
_ARROWS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


def value_text(value: complex) -> str:
    return f"{value:.3g}"


def mark_colours(scene: Scene, marks: np.ndarray, *, by_order: bool) -> np.ndarray:
    """Return RGB for marks, of which -1 is none."""
    colours = theme.current()
    palette = np.array([theme.channels(each) for each in (colours.base, colours.line, colours.accent, colours.error)])
    kinds, present = np.zeros(marks.shape, np.intp), marks >= 0
    kinds[present] = scene.kinds[marks[present]]
    pixels = palette[kinds]
    if by_order and scene.slots is not None:
        ramp = theme.ramp_colours(np.linspace(0, 1, 256))
        pixels[kinds == ENTRY] = ramp[marks[kinds == ENTRY] * 255 // max(len(scene.slots) - 1, 1)]
    return pixels


class SpyPlot(PaintedWidget):
    slot_pointed = Signal(object)
    cell_clicked = Signal(object)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.scene: Scene | None = None
        self.fixed: tuple[int, ...] = ()
        self.by_order = False
        self._extent = (1, 1)
        self._scale, self._origin = 1.0, QPointF()
        self._is_fitted = True
        self._shown: tuple[Window, np.ndarray, QImage] | None = None
        self.lit = np.empty((2, 0))
        self._cursor: tuple[int, int] | None = None
        self._press: tuple[QPointF, QPointF] | None = None
        self._settling = settling_timer(self, self._request)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Tensor")

    def show_scene(self, scene: Scene | None) -> None:
        tensor = scene and scene.study.tensor
        extent = (1, *tensor.shape)[-2:] if tensor is not None else (1, 1)
        self.scene, self.lit = scene if tensor is not None else None, np.empty((2, 0))
        self._shown = self._shown and (self._shown[0], np.full_like(self._shown[1], -1), self._shown[2])
        if extent != self._extent or self.scene is None:
            self._extent, self._shown, self._cursor = extent, None, None
            self.fit()
        self._request()

    def set_slice(self, fixed: tuple[int, ...], *, by_order: bool) -> None:
        self.fixed, self.by_order = fixed, by_order
        self._request()

    def light(self, cells: np.ndarray) -> None:
        in_slice = (cells[: len(self.fixed)] == np.array(self.fixed)[:, None]).all(axis=0)
        self.lit = np.array(plane_cells(cells[:, in_slice])) if len(cells) else np.empty((2, 0))
        self.update()

    @property
    def _frame(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(
            self.fontMetrics().horizontalAdvance(f"name{self._extent[0]}") + 6, line + 4, -8, -line - 8
        )

    def fit(self) -> None:
        frame = self._frame
        self._scale = max(min(frame.height() / self._extent[0], frame.width() / self._extent[1], _LARGEST_CELL), 1e-12)
        self._origin, self._is_fitted = frame.topLeft(), True
        self._settling.start()
        self.update()

    def box_of(self, row: float, column: float, span: tuple[float, ...] = (1, 1)) -> QRectF:
        corner = self._origin + QPointF(column, row) * self._scale
        return QRectF(corner.x(), corner.y(), span[1] * self._scale, span[0] * self._scale)

    def _request(self) -> None:
        if self.scene is None:
            return
        step, frame = max(1, math.ceil(_LEAST_BIN / self._scale)), self._frame
        first, last = ((corner - self._origin) / self._scale for corner in (frame.topLeft(), frame.bottomRight()))
        top, left = (max(0, int(at) // step * step) for at in (first.y(), first.x()))
        rows, columns = (
            max(1, -(-(min(math.ceil(end), size) - start) // step))
            for start, end, size in zip((top, left), (last.y(), last.x()), self._extent, strict=True)
        )
        work = partial(raster, self.scene, Window(self.fixed, top, left, rows, columns, step))
        self._jobs.submit(self, "Drawing the tensor", work, self._show_raster)

    def _show_raster(self, found: tuple[Window, np.ndarray]) -> None:
        if self.scene:
            window, marks = found
            pixels = mark_colours(self.scene, marks, by_order=self.by_order)
            image = QImage(pixels.data, window.columns, window.rows, 3 * window.columns, QImage.Format.Format_RGB888)
            self._shown = window, marks, image.copy()
            self.update()

    def _cell_at(self, position: QPointF) -> tuple[int, int] | None:
        at = (position - self._origin) / self._scale
        is_inside = 0 <= at.y() < self._extent[0] and 0 <= at.x() < self._extent[1] and self._frame.contains(position)
        return (int(at.y()), int(at.x())) if is_inside else None

    def _point_at(self, cell: tuple[int, int] | None) -> None:
        slot = None
        if cell and self._shown and self.scene and self.scene.slots is not None:
            window, marks, _ = self._shown
            row, column = (cell[0] - window.top) // window.step, (cell[1] - window.left) // window.step
            if 0 <= row < window.rows and 0 <= column < window.columns and marks[row, column] >= 0:
                slot = int(self.scene.slots[marks[row, column]])
        self.slot_pointed.emit(slot)

    def _click(self, cell: tuple[int, int] | None) -> None:
        if cell and self.scene and self.scene.study.tensor is not None:
            self.cell_clicked.emit((*self.fixed, *cell)[-len(self.scene.study.tensor.shape) :])

    def _zoom(self, factor: float, centre: QPointF) -> None:
        factor = min(max(factor, 40 / max(self._extent) / self._scale), 2 * _LARGEST_CELL / self._scale)
        self._scale *= factor
        self._origin, self._is_fitted = centre + (self._origin - centre) * factor, False
        self._settling.start()
        self.update()

    @override
    def sizeHint(self) -> QSize:
        return QSize(380, 200)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_fitted:
            self.fit()
        self._settling.start()

    @override
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._request()

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(1.003 ** event.angleDelta().y(), event.position())

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press, self._cursor = (event.position(), self._origin), None

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press and (
            (moved := event.position() - self._press[0]).manhattanLength() > 5 or self._origin != self._press[1]
        ):
            self._origin = self._press[1] + moved
            self._zoom(1, QPointF())
        else:
            self._point_at(self._cell_at(event.position()))

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self._origin == self._press[1] and event.button() == Qt.MouseButton.LeftButton:
            self._click(self._cell_at(event.position()))
        self._press = None

    @override
    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in _ARROWS:
            moved = np.add(self._cursor or (0, 0), _ARROWS[key])
            row, column = np.clip(moved, 0, np.subtract(self._extent, 1)).tolist()
            self._cursor = row, column
            self._point_at(self._cursor)
            self.update()
        elif key == Qt.Key.Key_Space:
            self._click(self._cursor)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            around = self.box_of(*self._cursor) if self._cursor else self._frame
            self._zoom(0.5 if key == Qt.Key.Key_Minus else 2, around.center())
        else:
            super().keyPressEvent(event)

    @override
    def draw(self, painter: QPainter) -> None:
        if self.scene and self._shown:
            window, marks, image = self._shown
            self._draw_margins(painter, self.scene)
            painter.setClipRect(self._frame.intersected(self.box_of(0, 0, self._extent)).adjusted(-1, -1, 2, 2))
            span = window.rows * window.step, window.columns * window.step
            painter.drawImage(self.box_of(window.top, window.left, span), image)
            self._draw_grid(painter, self.scene, window)
            if self._scale >= _LEGIBLE_CELL and window.step == 1 and marks.size < 5000:
                self._draw_values(painter, self.scene, window, marks, image)
            self._draw_lit(painter)

    def _draw_grid(self, painter: QPainter, scene: Scene, window: Window) -> None:
        colours, whole = theme.current(), self.box_of(0, 0, self._extent).intersected(self._frame)
        blocks = (1, 1, *scene.study.encoding.blocks)[-2:]
        thin = QPen(QColor(colours.line))
        grids: list[tuple[tuple[int, ...], QPen]] = [((1, 1), thin)]
        if max(blocks) > 1:
            grids.append((blocks, QPen(QColor(colours.text), 2.5) if self._scale >= _LEGIBLE_CELL else thin))
        for (down, across), pen in grids:
            if min(down, across) * self._scale >= 6 and window.step == 1:
                painter.setPen(pen)
                rows = range(window.top // down * down, window.top + window.rows + 1, down)
                columns = range(window.left // across * across, window.left + window.columns + 1, across)
                ys, xs = [self.box_of(at, 0).top() for at in rows], [self.box_of(0, at).left() for at in columns]
                painter.drawLines([QLineF(whole.left(), y, whole.right(), y) for y in ys])
                painter.drawLines([QLineF(x, whole.top(), x, whole.bottom()) for x in xs])
        painter.setPen(QColor(colours.muted))
        painter.drawRect(whole)

    def _draw_values(self, painter: QPainter, scene: Scene, window: Window, marks: np.ndarray, image: QImage) -> None:
        for row, column in np.argwhere(marks >= 0).tolist():
            box, mark = self.box_of(window.top + row, window.left + column), marks[row, column]
            text = value_text(scene.values[mark].item()) + ("!" if scene.kinds[mark] == FAULT else "")
            painter.setPen(theme.ink_on(image.pixelColor(column, row)))
            if self.fontMetrics().horizontalAdvance(text) <= box.width():
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_lit(self, painter: QPainter) -> None:
        reach = max(0, 3 - self._scale / 2)
        boxes = [self.box_of(row, column).adjusted(-reach, -reach, reach, reach) for row, column in self.lit.T.tolist()]
        painter.setPen(QPen(QColor(theme.current().warning), 3 if len(boxes) < 200 else 1))
        painter.drawRects(boxes)
        if self._cursor and self.hasFocus():
            painter.setPen(QPen(QColor(theme.current().text), 1, Qt.PenStyle.DashLine))
            painter.drawRect(self.box_of(*self._cursor).adjusted(2, 2, -2, -2))

    def _draw_margins(self, painter: QPainter, scene: Scene) -> None:
        colours, frame, line, flags = theme.current(), self._frame, self.fontMetrics().height(), Qt.AlignmentFlag
        names = ("", "", *scene.study.encoding.names()[0])[-2:]
        if names[0]:
            painter.drawText(QRectF(4, frame.top(), frame.left(), frame.height()), flags.AlignTop, f"{names[0][:4]}\n↓")
        painter.drawText(QRectF(4, 2, frame.left(), line), flags.AlignLeft, f"{names[1][:4]} →")
        for axis, (start, end, origin) in enumerate(
            ((frame.top(), frame.bottom(), self._origin.y()), (frame.left(), frame.right(), self._origin.x()))
        ):
            gap = self.fontMetrics().horizontalAdvance(str(self._extent[1])) + 8 if axis else line
            stride = next(
                unit * 10**power for power in range(20) for unit in (1, 2, 5) if unit * 10**power * self._scale >= gap
            )
            first = max(0, math.ceil((start - origin) / self._scale / stride - 0.01)) * stride
            for at in range(first, min(self._extent[axis], int((end - origin) / self._scale + 0.5)), stride):
                middle = origin + (at + 0.5) * self._scale
                if axis:
                    painter.drawText(QRectF(middle - gap, 2, 2 * gap, line), flags.AlignCenter, str(at))
                else:
                    painter.drawText(QRectF(0, middle - line / 2, frame.left() - 4, line), flags.AlignRight, str(at))
        x, y = 6.0, self.height() - line - 3
        keys = {"entry": QColor(colours.accent), "stored zero": QColor(colours.line)}
        if self.by_order and scene.slots is not None:
            ends = theme.ramp_colours(np.array([0, 1])).tolist()
            keys = {"stored first": QColor(*ends[0]), "last": QColor(*ends[1]), "stored zero": keys["stored zero"]}
        for text, colour in (keys | ({"wrong count": QColor(colours.error)} if scene.has_faults else {})).items():
            painter.fillRect(QRectF(x, y + line / 2 - 5, 10, 10), colour)
            painter.drawText(QRectF(x + 14, y, 200, line), 0, text)
            x += self.fontMetrics().horizontalAdvance(text) + 24
