"""Paints a tree: only what is in view, straight from arrays."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from typing_extensions import override

from ..common import theme
from ..common.parts import PaintedWidget, elided
from .layout import lay_out

KNOB = 7
_MOST_DRAWN = 1500
_LEGIBLE_SCALE = 0.36


class NodeLook(NamedTuple):
    title: str
    detail: str = ""
    colour: int | None = None
    """Nodes without a category code are drawn plain."""


class Footnote(NamedTuple):
    """A bar behind the text fills this share of the node."""

    text: str
    share: float


class TreeSource(Protocol):
    edge_names: Sequence[str]

    def __contains__(self, node: int) -> bool: ...
    def children(self, node: int) -> Sequence[int]: ...
    def path_to(self, node: int) -> list[int]: ...
    def look(self, node: int) -> NodeLook: ...


class TreeDrawing(PaintedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.source: TreeSource | None = None
        self.selected: int | None = None
        self.folded: set[int] = set()
        self.path: Mapping[int, str] = {}  # Each lit node has a note.
        self.targets: Collection[int] | None = None  # These nodes can take what is being dragged.
        self.scale, self.offset = 1.0, QPointF()
        self.placed = lay_out(0, lambda _: (), ())
        self.footnotes: Mapping[int, Footnote] = {}
        self._measure()
        self.widths = self.node_size[0] * np.ones(1)

    def _measure(self) -> None:
        metrics = self.fontMetrics()
        letters, lines = (23, 3) if self.footnotes else (19, 2)
        self.node_size = np.array([metrics.horizontalAdvance("0") * letters, lines * metrics.height() + 6])
        self.pitch = self.node_size + np.array([2.9 * metrics.height(), 7])

    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self.offset.x(), self.offset.y())

    @override
    def draw(self, painter: QPainter) -> None:
        if self.source:
            painter.setTransform(self.transform(), combine=True)
            _draw_tree(self, painter, self.source, self.transform().inverted()[0].mapRect(QRectF(self.rect())))


def _draw_tree(canvas: TreeDrawing, painter: QPainter, source: TreeSource, view: QRectF) -> None:
    layout, (_, height), colours = canvas.placed, canvas.node_size, theme.current()
    left, top = layout.columns * canvas.pitch[0], layout.rows * canvas.pitch[1]
    from_x, from_y = left[layout.parents] + canvas.node_size[0], top[layout.parents]
    across = (left + canvas.widths + canvas.pitch[0] >= view.left()) & (from_x - canvas.node_size[0] <= view.right())
    edges = np.flatnonzero(
        across & (np.maximum(top, from_y) + height >= view.top()) & (np.minimum(top, from_y) <= view.bottom())
    )
    nodes = np.flatnonzero(across & (top + height >= view.top()) & (top <= view.bottom()))
    is_legible = canvas.scale >= _LEGIBLE_SCALE
    if not is_legible:  # Nodes are now thinner than a pixel, or few.
        edges, nodes = (_thinned(places) for places in (edges, nodes))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_legible)
    lit = np.array([layout.places[node] for node in canvas.path if node in layout.places], np.intp)
    for places, pen in (
        (edges, QPen(QColor(colours.muted), 0)),
        (np.intersect1d(edges, lit), QPen(QColor(colours.accent), 2.5 / min(canvas.scale, 1))),
    ):
        places = places[places > 0]
        ends = np.column_stack([from_x[places], from_y[places] + height / 2, left[places], top[places] + height / 2])
        painter.setPen(pen)
        painter.drawLines([line for end in ends.tolist() for line in _elbow(*end)])
    boxes = np.column_stack([left[nodes], top[nodes], canvas.widths[nodes], np.full(len(nodes), height)])
    if not is_legible:
        _draw_from_afar(canvas, painter, source, nodes, boxes)
        return
    for place, box in zip(nodes.tolist(), boxes.tolist(), strict=True):
        node, siblings = layout.ids[place], source.children(layout.ids[layout.parents[place]]) if place else ()
        edge_name = source.edge_names[siblings.index(node)] if siblings and source.edge_names else ""
        _draw_node(canvas, painter, source, node, QRectF(*box), edge_name)


def _draw_from_afar(
    canvas: TreeDrawing, painter: QPainter, source: TreeSource, places: np.ndarray, boxes: np.ndarray
) -> None:
    """Draw bare boxes, in one call for each colour."""
    batches: dict[int | str, list[QRectF]] = defaultdict(list)
    colours, targets = theme.current(), canvas.targets
    for place, box in zip(places.tolist(), boxes.tolist(), strict=True):
        if (node := canvas.placed.ids[place]) == canvas.selected or node in canvas.path:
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


def _draw_node(
    canvas: TreeDrawing, painter: QPainter, source: TreeSource, node: int, box: QRectF, edge_name: str
) -> None:
    colours, look, line = theme.current(), source.look(node), canvas.fontMetrics().height()
    painter.setOpacity(0.3 if canvas.targets is not None and node not in canvas.targets else 1)
    painter.setPen(QColor(colours.accent if node in canvas.path else colours.muted))
    painter.drawText(
        QRectF(box.left() - 40, box.center().y() - line - 1, 37, line), Qt.AlignmentFlag.AlignRight, edge_name
    )
    ground = QColor(colours.window) if look.colour is None else theme.category_colour(look.colour)
    if node == canvas.selected:
        painter.setPen(QPen(QColor(colours.text), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 7, 7)
    is_target = canvas.targets is not None and node in canvas.targets
    outline = colours.good if is_target else colours.accent if node in canvas.path else colours.line
    painter.setPen(QPen(QColor(outline), 2.5 if is_target or node in canvas.path else 1))
    painter.setBrush(ground)
    painter.drawRoundedRect(box, 5, 5)
    note = canvas.path.get(node) or look.detail
    inner = box.adjusted(6, 3, -6, -3 - line if canvas.footnotes else -3)
    if canvas.footnotes:
        footnote = canvas.footnotes.get(node, Footnote("–", 0))
        strip = QRectF(box.left() + 3, box.bottom() - line - 2, box.width() - 6, line)
        _draw_footnote(canvas, painter, footnote, strip)
    for text, where in (
        (look.title, Qt.AlignmentFlag.AlignTop if note else Qt.AlignmentFlag.AlignVCenter),
        (note, Qt.AlignmentFlag.AlignBottom),
    ):
        painter.setPen(QColor(colours.accent) if text and text == canvas.path.get(node) else theme.ink_on(ground))
        painter.drawText(inner, where | Qt.AlignmentFlag.AlignHCenter, elided(canvas, text, inner.width()))
    if source.children(node):
        knob = QPointF(box.right() + KNOB, box.center().y())
        painter.setPen(QPen(QColor(colours.muted), 1))
        painter.setBrush(QColor(colours.selection if node in canvas.folded else colours.base))
        painter.drawEllipse(knob, KNOB - 1, KNOB - 1)
        painter.drawLine(knob - QPointF(3, 0), knob + QPointF(3, 0))
        if node in canvas.folded:
            painter.drawLine(knob - QPointF(0, 3), knob + QPointF(0, 3))
    painter.setOpacity(1)


def _draw_footnote(canvas: TreeDrawing, painter: QPainter, footnote: Footnote, strip: QRectF) -> None:
    colours, bar = theme.current(), QColor(theme.current().error)
    bar.setAlphaF(0.35)
    painter.fillRect(strip, QColor(colours.base))
    painter.fillRect(QRectF(strip.left(), strip.top(), strip.width() * footnote.share, strip.height()), bar)
    painter.setPen(QColor(colours.text))
    painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, elided(canvas, footnote.text, strip.width()))


def _thinned(places: np.ndarray) -> np.ndarray:
    """Keep an even scatter. A plain stride could fall in step with the tree and drop every leaf."""
    return places[places * 0.618034 % 1 * len(places) < _MOST_DRAWN]


def _elbow(from_x: float, from_y: float, to_x: float, to_y: float) -> tuple[QLineF, QLineF]:
    bend = from_x + KNOB
    return QLineF(bend, from_y, bend, to_y), QLineF(bend, to_y, to_x, to_y)
