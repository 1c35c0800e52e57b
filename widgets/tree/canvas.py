"""A tree that can be zoomed, folded and walked with the keys."""

from collections.abc import Collection, Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from .drawing import KNOB, Footnote, TreeDrawing, TreeSource
from .layout import frontier, lay_out

_ROOT = 0
_UNFOLDED_AT_ONCE = 63


class TreeCanvas(TreeDrawing):
    node_selected = Signal()
    node_activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._grabbed: QPointF | None = None
        self._framing: tuple[Collection[int], float] | None = None
        """The last arguments of `fit` hold until the user moves the view or edits."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Tree")
        self.setMinimumHeight(60)

    def show_footnotes(self, footnotes: Mapping[int, Footnote]) -> None:
        self.footnotes = footnotes
        self._measure()
        self.relayout()
        self._frame_again()

    def show_tree(self, source: TreeSource | None, *, is_new: bool) -> None:
        ancestors = self.source.path_to(self.selected) if self.source and self.selected is not None else []
        self.source, self._framing = source, None
        if source and is_new:
            self.selected, self.path = None, {}
            self.folded = frontier(_ROOT, source.children, _UNFOLDED_AT_ONCE)
        elif source:
            self.folded = {node for node in self.folded if node in source and source.children(node)}
        self.selected = next((node for node in reversed(ancestors) if source and not is_new and node in source), None)
        self.relayout()

    def relayout(self, anchor: int = _ROOT) -> None:
        """Lay out again, keeping `anchor` where it is on screen."""
        anchor = anchor if anchor in self.placed.places else _ROOT
        before = self.box_of(anchor).topLeft()
        source = self.source
        self.placed = layout = lay_out(_ROOT, source.children if source else lambda _: (), self.folded)
        # The last nodes have nothing to their right, so they can be wider.
        is_last = np.bincount(layout.parents[1:], minlength=len(layout.ids)) == 0
        is_last[[layout.places[node] for node in self.folded if node in layout.places]] = False
        self.widths = self.node_size[0] * np.where(is_last, 1.75, 1)
        if anchor in layout.places:
            self.offset += (before - self.box_of(anchor).topLeft()) * self.scale
        self.update()

    @property
    def shown(self) -> list[int]:
        return self.placed.ids

    def set_folded(self, node: int, *, folded: bool) -> None:
        if self.source and self.source.children(node) and folded != (node in self.folded):
            self.folded ^= {node}
            if not folded:
                self.folded |= frontier(node, self.source.children, _UNFOLDED_AT_ONCE)
            self.relayout(node)

    def unfold_all(self) -> None:
        self.folded = set()
        self.relayout()

    def reveal(self, node: int) -> None:
        """Unfold just the path to a node, and scroll it into view."""
        if not self.source:
            return
        if node not in self.placed.places:
            path = self.source.path_to(node)
            hidden = (
                child for at in path[:-1] for child in self.source.children(at) if child not in self.placed.places
            )
            self.folded = (self.folded | set(filter(self.source.children, hidden))) - set(path[:-1])
            self.relayout()
        box, room = self.transform().mapRect(self.box_of(node)), QRectF(self.rect()).adjusted(12, 12, -12, -12)
        self.offset += QPointF(
            max(room.left() - box.left(), min(0, room.right() - box.right())),
            max(room.top() - box.top(), min(0, room.bottom() - box.bottom())),
        )
        self.update()

    def select(self, node: int | None) -> None:
        if node is not None:
            self.reveal(node)
        self.selected = node
        self.update()
        self.node_selected.emit()

    def bounds(self, nodes: Collection[int] = ()) -> QRectF:
        places = [self.placed.places[node] for node in nodes if node in self.placed.places] or slice(None)
        left, top = self.placed.columns[places] * self.pitch[0], self.placed.rows[places] * self.pitch[1]
        corner = QPointF((left + self.widths[places]).max(), top.max() + self.node_size[1])
        return QRectF(QPointF(left.min(), top.min()), corner).adjusted(-14, -14, 24, 14)

    def fit(self, nodes: Collection[int] = (), *, least_scale: float = 0) -> None:
        bounds, self._framing = self.bounds(nodes), (nodes, least_scale)
        self.scale = max(least_scale, min(1, self.width() / bounds.width(), self.height() / bounds.height()))
        self.offset = QRectF(self.rect()).center() - bounds.center() * self.scale
        self.update()

    def _frame_again(self) -> None:
        if self._framing:
            self.fit(self._framing[0], least_scale=self._framing[1])
            if self.selected is not None and self.selected in self.placed.places:
                self.reveal(self.selected)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame_again()

    def zoom(self, factor: float, centre: QPointF | None = None) -> None:
        self._framing = None
        centre = centre or QRectF(self.rect()).center()
        factor = min(max(factor, 1e-4 / self.scale), 3 / self.scale)
        self.scale *= factor
        self.offset = centre + (self.offset - centre) * factor
        self.update()

    def box_of(self, node: int) -> QRectF:
        place = self.placed.places[node]
        x, y = self.pitch * (self.placed.columns[place], self.placed.rows[place])
        return QRectF(x, y, self.widths[place], self.node_size[1])

    def node_at(self, position: QPointF, reach: float = 0) -> int | None:
        at = (position - self.offset) / self.scale
        x, y = at.x() - self.placed.columns * self.pitch[0], at.y() - self.placed.rows * self.pitch[1]
        inside = np.flatnonzero((x >= 0) & (x <= self.widths + reach) & (y >= 0) & (y <= self.node_size[1]))
        return self.placed.ids[inside[0]] if self.source and len(inside) else None

    @override
    def sizeHint(self) -> QSize:
        return QSize(600, 300)

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self.node_at(event.position(), 2 * KNOB)
        if node is None or event.button() == Qt.MouseButton.MiddleButton:
            self._grabbed = event.position() - self.offset
        elif self.node_at(event.position()) is None:
            self.set_folded(node, folded=node not in self.folded)
        else:
            self.selected = node
            self.update()
            self.node_selected.emit()

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            self.offset, self._framing = event.position() - self._grabbed, None
            self.update()

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grabbed = None

    @override
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.node_at(event.position()) is not None:
            self.node_activated.emit()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, layout = event.key(), Qt.Key, self.placed
        node = self.selected if self.selected in layout.places else None
        arrows = keys.Key_Left, keys.Key_Right, keys.Key_Up, keys.Key_Down
        if key in (keys.Key_Plus, keys.Key_Equal, keys.Key_Minus):
            self.zoom(0.8 if key == keys.Key_Minus else 1.25)
        elif not self.source or key not in (*arrows, keys.Key_Space, keys.Key_Home):
            super().keyPressEvent(event)
        elif node is None or key == keys.Key_Home:
            self.select(_ROOT)
        elif key == keys.Key_Space:
            self.set_folded(node, folded=node not in self.folded)
        elif key == keys.Key_Left:
            self.select(layout.ids[layout.parents[layout.places[node]]])
        elif key == keys.Key_Right:
            self.select([*self.source.children(node), node][0])
        else:
            column = np.flatnonzero(layout.columns == layout.columns[layout.places[node]]).tolist()
            step = column.index(layout.places[node]) + (1 if key == keys.Key_Down else -1)
            self.select(layout.ids[column[min(max(step, 0), len(column) - 1)]])


def in_full(picture: QWidget) -> QWidget:
    """Return the picture, or for a tree canvas a new one that holds the whole tree as it is folded."""
    if not isinstance(picture, TreeCanvas):
        return picture
    whole = TreeCanvas()
    whole.source, whole.folded, whole.path = picture.source, picture.folded, picture.path
    whole.show_footnotes(picture.footnotes)
    whole.resize(whole.bounds().size().toSize().expandedTo(QSize(120, 120)))
    whole.fit()
    return whole
