"""A zoomable, foldable drawing of a tree. It paints only what is in view, straight from arrays."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from . import theme
from .tree_layout import frontier, lay_out

_ROOT = 0
_UNFOLDED_AT_ONCE = 63
_MOST_DRAWN = 1500
_LEGIBLE_SCALE = 0.36
_KNOB = 7


class NodeLook(NamedTuple):
    title: str
    detail: str = ""
    colour: int | None = None
    """A category code; nodes without one are drawn plain."""


class Footnote(NamedTuple):
    """A line under a node, over a bar that fills this share of it."""

    text: str
    share: float


class TreeSource(Protocol):
    edge_names: Sequence[str]

    def __contains__(self, node: int) -> bool: ...
    def children(self, node: int) -> Sequence[int]: ...
    def path_to(self, node: int) -> list[int]: ...
    def look(self, node: int) -> NodeLook: ...


class TreeCanvas(QWidget):
    node_selected = Signal()
    node_activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: TreeSource | None = None
        self.selected: int | None = None
        self.folded: set[int] = set()
        self.path: Mapping[int, str] = {}
        """Lit nodes, each with a note."""
        self.targets: Collection[int] | None = None
        """While something is dragged, the nodes that can take it."""
        self.scale, self.offset = 1.0, QPointF()
        self._grabbed: QPointF | None = None
        self._layout = lay_out(_ROOT, lambda _: (), ())
        self.footnotes: Mapping[int, Footnote] = {}
        self._measure()
        self._widths = self._size[0] * np.ones(1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Tree")
        self.setMinimumHeight(120)

    def _measure(self) -> None:
        metrics, is_tall = self.fontMetrics(), bool(self.footnotes)
        self._size = np.array(
            [metrics.horizontalAdvance("0") * (19 + 4 * is_tall), (2 + is_tall) * metrics.height() + 6]
        )
        self._pitch = self._size + np.array([2.9 * metrics.height(), 7])

    def show_footnotes(self, footnotes: Mapping[int, Footnote]) -> None:
        self.footnotes = footnotes
        self._measure()
        self.relayout()

    def show_tree(self, source: TreeSource | None, *, is_new: bool) -> None:
        ancestors = self.source.path_to(self.selected) if self.source and self.selected is not None else []
        self.source = source
        if source and is_new:
            self.selected, self.path = None, {}
            self.folded = frontier(_ROOT, source.children, _UNFOLDED_AT_ONCE)
        elif source:
            self.folded = {node for node in self.folded if node in source and source.children(node)}
        self.selected = next((node for node in reversed(ancestors) if source and not is_new and node in source), None)
        self.relayout()

    def relayout(self, anchor: int = _ROOT) -> None:
        """Lay out again, keeping `anchor` where it is on screen."""
        anchor = anchor if anchor in self._layout.places else _ROOT
        before = self.box_of(anchor).topLeft()
        source = self.source
        self._layout = layout = lay_out(_ROOT, source.children if source else lambda _: (), self.folded)
        # The last nodes have nothing to their right, so they can be wider.
        is_last = np.bincount(layout.parents[1:], minlength=len(layout.ids)) == 0
        is_last[[layout.places[node] for node in self.folded if node in layout.places]] = False
        self._widths = self._size[0] * np.where(is_last, 1.75, 1)
        if anchor in layout.places:
            self.offset += (before - self.box_of(anchor).topLeft()) * self.scale
        self.update()

    @property
    def shown(self) -> list[int]:
        return self._layout.ids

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
        if node not in self._layout.places:
            path = self.source.path_to(node)
            hidden = (
                child for at in path[:-1] for child in self.source.children(at) if child not in self._layout.places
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
        places = [self._layout.places[node] for node in nodes if node in self._layout.places] or slice(None)
        left, top = self._layout.columns[places] * self._pitch[0], self._layout.rows[places] * self._pitch[1]
        corner = QPointF((left + self._widths[places]).max(), top.max() + self._size[1])
        return QRectF(QPointF(left.min(), top.min()), corner).adjusted(-14, -14, 24, 14)

    def fit(self, nodes: Collection[int] = (), *, least_scale: float = 0) -> None:
        bounds = self.bounds(nodes)
        self.scale = max(least_scale, min(1, self.width() / bounds.width(), self.height() / bounds.height()))
        self.offset = QRectF(self.rect()).center() - bounds.center() * self.scale
        self.update()

    def zoom(self, factor: float, centre: QPointF | None = None) -> None:
        centre = centre or QRectF(self.rect()).center()
        factor = min(max(factor, 1e-4 / self.scale), 3 / self.scale)
        self.scale *= factor
        self.offset = centre + (self.offset - centre) * factor
        self.update()

    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self.offset.x(), self.offset.y())

    def box_of(self, node: int) -> QRectF:
        place = self._layout.places[node]
        x, y = self._pitch * (self._layout.columns[place], self._layout.rows[place])
        return QRectF(x, y, self._widths[place], self._size[1])

    def node_at(self, position: QPointF, reach: float = 0) -> int | None:
        at = (position - self.offset) / self.scale
        x, y = at.x() - self._layout.columns * self._pitch[0], at.y() - self._layout.rows * self._pitch[1]
        inside = np.flatnonzero((x >= 0) & (x <= self._widths + reach) & (y >= 0) & (y <= self._size[1]))
        return self._layout.ids[inside[0]] if self.source and len(inside) else None

    @override
    def sizeHint(self) -> QSize:
        return QSize(600, 300)

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self.node_at(event.position(), 2 * _KNOB)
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
            self.offset = event.position() - self._grabbed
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
        key, keys, layout = event.key(), Qt.Key, self._layout
        node = self.selected if self.selected in layout.places else None
        if key in (keys.Key_Plus, keys.Key_Equal, keys.Key_Minus):
            self.zoom(0.8 if key == keys.Key_Minus else 1.25)
        elif not self.source or key not in (
            keys.Key_Left,
            keys.Key_Right,
            keys.Key_Up,
            keys.Key_Down,
            keys.Key_Space,
            keys.Key_Home,
        ):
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

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().base))
            if self.source:
                painter.setTransform(self.transform(), combine=True)
                self._draw(painter, self.source, self.transform().inverted()[0].mapRect(QRectF(self.rect())))

    def _draw(self, painter: QPainter, source: TreeSource, view: QRectF) -> None:
        layout, (_, height), colours = self._layout, self._size, theme.current()
        left, top = layout.columns * self._pitch[0], layout.rows * self._pitch[1]
        from_x, from_y = left[layout.parents] + self._size[0], top[layout.parents]
        across = (left + self._widths + self._pitch[0] >= view.left()) & (from_x - self._size[0] <= view.right())
        edges = np.flatnonzero(
            across & (np.maximum(top, from_y) + height >= view.top()) & (np.minimum(top, from_y) <= view.bottom())
        )
        nodes = np.flatnonzero(across & (top + height >= view.top()) & (top <= view.bottom()))
        is_legible = self.scale >= _LEGIBLE_SCALE
        if not is_legible:  # Nodes are now thinner than a pixel, or few.
            edges, nodes = (_thinned(places) for places in (edges, nodes))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_legible)
        lit = np.array([layout.places[node] for node in self.path if node in layout.places], np.intp)
        for places, pen in (
            (edges, QPen(QColor(colours.muted), 0)),
            (np.intersect1d(edges, lit), QPen(QColor(colours.accent), 2.5 / min(self.scale, 1))),
        ):
            places = places[places > 0]
            ends = np.column_stack(
                [from_x[places], from_y[places] + height / 2, left[places], top[places] + height / 2]
            )
            painter.setPen(pen)
            painter.drawLines([line for end in ends.tolist() for line in _elbow(*end)])
        boxes = np.column_stack([left[nodes], top[nodes], self._widths[nodes], np.full(len(nodes), height)])
        if not is_legible:
            self._draw_from_afar(painter, source, nodes, boxes)
            return
        for place, box in zip(nodes.tolist(), boxes.tolist(), strict=True):
            node, siblings = layout.ids[place], source.children(layout.ids[layout.parents[place]]) if place else ()
            edge_name = source.edge_names[siblings.index(node)] if siblings and source.edge_names else ""
            self._draw_node(painter, source, node, QRectF(*box), edge_name)

    def _draw_from_afar(self, painter: QPainter, source: TreeSource, places: np.ndarray, boxes: np.ndarray) -> None:
        """Bare boxes, in one call for each colour."""
        batches: dict[int | str, list[QRectF]] = defaultdict(list)
        colours, targets = theme.current(), self.targets
        for place, box in zip(places.tolist(), boxes.tolist(), strict=True):
            if (node := self._layout.ids[place]) == self.selected or node in self.path:
                colour = colours.accent
            elif source.children(node) or (targets is not None and node not in targets):
                colour = colours.line
            else:
                colour = source.look(node).colour or 0
            batches[colour].append(QRectF(*box))
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, batch in batches.items():
            painter.setBrush(QColor(colour) if isinstance(colour, str) else theme.category_colour(colour))
            painter.drawRects(batch)

    def _draw_node(self, painter: QPainter, source: TreeSource, node: int, box: QRectF, edge_name: str) -> None:
        colours, look, line = theme.current(), source.look(node), self.fontMetrics().height()
        painter.setOpacity(0.3 if self.targets is not None and node not in self.targets else 1)
        painter.setPen(QColor(colours.accent if node in self.path else colours.muted))
        painter.drawText(
            QRectF(box.left() - 40, box.center().y() - line - 1, 37, line), Qt.AlignmentFlag.AlignRight, edge_name
        )
        ground = QColor(colours.window) if look.colour is None else theme.category_colour(look.colour)
        if node == self.selected:
            painter.setPen(QPen(QColor(colours.text), 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 7, 7)
        is_target = self.targets is not None and node in self.targets
        outline = colours.good if is_target else colours.accent if node in self.path else colours.line
        painter.setPen(QPen(QColor(outline), 2.5 if is_target or node in self.path else 1))
        painter.setBrush(ground)
        painter.drawRoundedRect(box, 5, 5)
        note = self.path.get(node) or look.detail
        inner = box.adjusted(6, 3, -6, -3 - line * bool(self.footnotes))
        if self.footnotes:
            footnote = self.footnotes.get(node, Footnote("–", 0))
            self._draw_footnote(
                painter, footnote, QRectF(box.left() + 3, box.bottom() - line - 2, box.width() - 6, line)
            )
        for text, where in (
            (look.title, Qt.AlignmentFlag.AlignTop if note else Qt.AlignmentFlag.AlignVCenter),
            (note, Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setPen(QColor(colours.accent) if text and text == self.path.get(node) else theme.ink_on(ground))
            painter.drawText(
                inner,
                where | Qt.AlignmentFlag.AlignHCenter,
                self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(inner.width())),
            )
        if source.children(node):
            knob = QPointF(box.right() + _KNOB, box.center().y())
            painter.setPen(QPen(QColor(colours.muted), 1))
            painter.setBrush(QColor(colours.selection if node in self.folded else colours.base))
            painter.drawEllipse(knob, _KNOB - 1, _KNOB - 1)
            for arm in [QPointF(3, 0), QPointF(0, 3)][: 1 + (node in self.folded)]:
                painter.drawLine(knob - arm, knob + arm)
        painter.setOpacity(1)

    def _draw_footnote(self, painter: QPainter, footnote: Footnote, strip: QRectF) -> None:
        colours, bar = theme.current(), QColor(theme.current().error)
        bar.setAlphaF(0.35)
        painter.fillRect(strip, QColor(colours.base))
        painter.fillRect(QRectF(strip.left(), strip.top(), strip.width() * footnote.share, strip.height()), bar)
        painter.setPen(QColor(colours.text))
        text = self.fontMetrics().elidedText(footnote.text, Qt.TextElideMode.ElideRight, int(strip.width()))
        painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, text)


def _thinned(places: np.ndarray) -> np.ndarray:
    """An even scatter. A plain stride could fall in step with the tree and drop, say, every leaf."""
    return places[places * 0.618034 % 1 * len(places) < _MOST_DRAWN]


def _elbow(from_x: float, from_y: float, to_x: float, to_y: float) -> tuple[QLineF, QLineF]:
    bend = from_x + _KNOB
    return QLineF(bend, from_y, bend, to_y), QLineF(bend, to_y, to_x, to_y)


class TreePicture(TreeCanvas):
    """The whole of a canvas's tree as it is folded, for export."""

    def __init__(self, canvas: TreeCanvas) -> None:
        super().__init__()
        self.source, self.folded, self.path = canvas.source, canvas.folded, canvas.path
        self.show_footnotes(canvas.footnotes)
        self.resize(self.bounds().size().toSize().expandedTo(QSize(120, 120)))
        self.fit()
