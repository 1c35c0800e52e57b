"""The map: dimensions on the left, joined to the levels that they become. Levels can be dragged to reorder them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen
from typing_extensions import override

from ...engine.sparse.affine import printed, variables
from ...engine.sparse.encoding import Encoding
from ...engine.sparse.layout import level_size
from ...engine.sparse.studies.hazards import level_names
from ...engine.sparse.verifier import true_inverse
from ..common import theme
from ..common.parts import PaintedWidget, elided


def dimension_colour(number: int) -> QColor:
    return theme.category_colour(9 + number % 8)


class LevelMapPicture(PaintedWidget):
    level_moved = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self._encoding: Encoding | None = None
        self._shape: tuple[int, ...] | None = None
        self._lit: tuple[Sequence[int], Sequence[int]] = ((), ())
        self.selected = 0
        self._target: int | None = None
        self.setAccessibleName("Map from dimensions to levels")
        self.setToolTip("Drag a level up or down, or press Alt+Up or Alt+Down, to reorder")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_encoding(self, encoding: Encoding | None, shape: tuple[int, ...] | None) -> None:
        self._encoding, self._target = encoding, None
        self._shape = shape if encoding and shape and len(shape) == encoding.rank else None
        self.selected = min(self.selected, len(encoding.levels) - 1) if encoding else 0
        self.update()

    def light(self, dimensions: Sequence[int], levels: Sequence[int]) -> None:
        """Show these coordinates in place of the sizes."""
        self._lit = dimensions, levels
        self.update()

    def _card(self, place: float, count: int, left: float, width: float) -> QRectF:
        line = self.fontMetrics().height()
        room = self.height() - line - 8
        pitch = min(room / count, 2 * line + 22)
        top = line + 6 + (room - pitch * count) / 2 + place * pitch
        return QRectF(left * self.width(), top + 2, width * self.width(), pitch - min(10, pitch / 8))

    def level_box(self, at: int) -> QRectF:
        assert self._encoding
        return self._card(at, len(self._encoding.levels), 0.42, 0.56)

    def _level_near(self, position: QPointF) -> int:
        assert self._encoding
        return min(
            range(len(self._encoding.levels)), key=lambda at: abs(self.level_box(at).center().y() - position.y())
        )

    @override
    def sizeHint(self) -> QSize:
        return QSize(380, 200)

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._encoding and self.level_box(at := self._level_near(event.position())).contains(event.position()):
            self.selected = self._target = at
            self.update()

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._target is not None:
            self._target = self._level_near(event.position())
            self.update()

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._target is not None:
            self.move_selected(self._target)

    def move_selected(self, target: int) -> None:
        source, self._target = self.selected, None
        self.update()
        if self._encoding and source != target and 0 <= target < len(self._encoding.levels):
            self.selected = target
            self.level_moved.emit(source, target)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._target = None
        elif self._encoding and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.selected = (self.selected + (1 if event.key() == Qt.Key.Key_Down else -1)) % len(self._encoding.levels)
        else:
            super().keyPressEvent(event)
        self.update()

    @override
    def draw(self, painter: QPainter) -> None:
        if not (encoding := self._encoding):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colours, inverse, (cell, path) = theme.current(), true_inverse(encoding), self._lit
        for left, text in ((0.02, "Dimensions"), (0.42, "Levels, outermost first")):
            painter.drawText(QRectF(left * self.width(), 3, self.width(), 30), 0, text)
        boxes = [self._card(number, encoding.rank, 0.02, 0.28) for number in range(encoding.rank)]
        order = list(range(len(encoding.levels)))
        if self._target is not None:
            order.insert(self._target, order.pop(self.selected))
        for at, source in enumerate(order):
            box, moved, level = self.level_box(at), encoding.levels[source], encoding.levels[at]
            used = [variable.number for variable in variables(moved.expression) if not variable.is_symbol]
            for number in used:
                start = QPointF(boxes[number].right(), boxes[number].center().y())
                end = QPointF(box.left(), box.center().y())
                curve, bend = QPainterPath(start), QPointF((end.x() - start.x()) / 2, 0)
                curve.cubicTo(start + bend, end - bend, end)
                painter.strokePath(curve, QPen(dimension_colour(number).darker(135), 2))
            size = f"size {level_size(moved.part, self._shape):,}" if moved.part and self._shape else ""
            title = f"l{at} = {encoding.expression_text(moved.expression)}"
            is_held = source == self.selected and (self.hasFocus() or self._target is not None)
            ground = dimension_colour(used[0]) if used else QColor(colours.window)
            aside = f"is {path[at]}" if at < len(path) else size
            self._draw_card(painter, box, ground, title, aside, level.type_text, is_held=is_held)
        for number, (name, box) in enumerate(zip(encoding.names()[0], boxes, strict=True)):
            size = f"size {self._shape[number]:,}" if self._shape else ""
            aside = f"is {cell[number]}" if number < len(cell) else size
            has_inverse = number in inverse and not encoding.symbol_count
            back = f"= {printed(inverse[number], level_names(encoding))}" if has_inverse else ""
            self._draw_card(painter, box, dimension_colour(number), name, aside, back, is_held=False)

    def _draw_card(
        self, painter: QPainter, box: QRectF, ground: QColor, title: str, aside: str, detail: str, *, is_held: bool
    ) -> None:
        painter.setPen(QPen(QColor(theme.current().accent), 2) if is_held else QPen(ground.darker(125)))
        painter.setBrush(ground)
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(theme.ink_on(ground))
        metrics, inner, flags = self.fontMetrics(), box.adjusted(6, 0, -6, 0), Qt.AlignmentFlag
        room = int(inner.width() - metrics.horizontalAdvance(aside) - 4)
        if inner.height() >= 2 * metrics.height() - 2:
            lower = inner.adjusted(0, inner.height() / 2, 0, 0)
            painter.drawText(lower, flags.AlignTop, elided(self, detail, inner.width()))
            inner.setBottom(lower.top())
        else:
            title = f"{title}  {detail}"
        where = flags.AlignBottom if inner.height() < box.height() else flags.AlignVCenter
        painter.drawText(inner, where, elided(self, title, room))
        painter.drawText(inner, where | flags.AlignRight, aside)
