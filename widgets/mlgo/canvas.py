"""The tree canvas as an editor: subtrees are picked up from it, and payloads are dropped on it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication
from typing_extensions import override

from ...engine.domain.acl_configs import describe
from ...engine.mlgo.document import HeuristicFile
from ...engine.mlgo.drops import Config, Drop, Mode, Payload, Taken
from ...engine.mlgo.edits import Subtree
from ...engine.mlgo.selector import LeafChoice, colour_of
from ...engine.mlgo.tree import Branch, Tree
from ...engine.plumbing.words import capitalised
from ..common import theme
from ..common.dragging import payload_of, start_drag
from ..tree.canvas import TreeCanvas
from ..tree.drawing import NodeLook

_EDGE = 24
"""A drag this near an edge scrolls the canvas."""


class HeuristicSource:
    edge_names: Sequence[str] = ("yes", "no")

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._looks: dict[object, NodeLook] = {}

    def __contains__(self, node: int) -> bool:
        return node in self.tree.nodes

    def children(self, node: int) -> Sequence[int]:
        return self.tree.nodes[node][1:]  # pyright: ignore[reportReturnType] - a leaf has nothing after its value

    def path_to(self, node: int) -> list[int]:
        return self.tree.path_to(node)

    def look(self, node: int) -> NodeLook:
        if isinstance(found := self.tree.nodes[node], Branch):
            return NodeLook(str(found.condition))
        if found not in self._looks:
            colour = colour_of(found.value) if found.value else None
            self._looks[found] = NodeLook(*describe(self.tree.key.kind, found.value), colour)
        return self._looks[found]


def as_payload(carried: object) -> Payload | None:
    if isinstance(carried, LeafChoice):
        return Config(carried.key.kind, carried.value)
    return carried if isinstance(carried, Payload) else None


def _mode(event: QDropEvent) -> Mode:
    if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
        return "copy"
    return "move" if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else "swap"


class HeuristicCanvas(TreeCanvas):
    dropped = Signal(object, int)
    """It carries a `Drop` and its target, which may still refuse it."""

    def __init__(self) -> None:
        super().__init__()
        self.heuristic: tuple[HeuristicFile, Tree] | None = None
        self._pressed: QPointF | None = None
        self._drop: tuple[Mode, Drop] | None = None
        self.hint = ""
        self._is_refusal = False
        self.setAcceptDrops(True)

    def show_heuristic(self, document: HeuristicFile, tree: Tree | None, *, is_new: bool) -> None:
        self.heuristic = tree and (document, tree)
        self.show_tree(tree and HeuristicSource(tree), is_new=is_new)

    def taken(self) -> Taken | None:
        if self.heuristic is None or self.selected is None:
            return None
        return Taken(self.heuristic[0], Subtree(self.heuristic[1], self.selected))

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_on_node = event.button() == Qt.MouseButton.LeftButton and self.node_at(event.position()) is not None
        self._pressed = event.position() if is_on_node else None
        super().mousePressEvent(event)

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pressed = self._pressed
        if pressed is not None and (event.position() - pressed).manhattanLength() >= QApplication.startDragDistance():
            self._pressed = None
            if self.source and (taken := self.taken()):
                start_drag(self, taken, self.source.look(taken.subtree.top).title)

    def _drop_for(self, event: QDropEvent) -> Drop | None:
        if self.heuristic is None or (payload := as_payload(payload_of(event.mimeData()))) is None:
            return None
        if self._drop is None or self._drop[0] != _mode(event):
            drop = Drop(*self.heuristic, payload, _mode(event))
            self._drop = _mode(event), drop
            self.targets = {node for node in self.shown if not drop.refusal(node)}
        return self._drop[1]

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._drop = None
        self.dragMoveEvent(event)

    @override
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if (drop := self._drop_for(event)) is None:
            event.ignore()
            return
        # Even a bad target takes the drop, so that letting go there can say why nothing happened.
        event.acceptProposedAction()
        at = event.position()
        direction = QPointF(
            (at.x() < _EDGE) - (at.x() > self.width() - _EDGE), (at.y() < _EDGE) - (at.y() > self.height() - _EDGE)
        )
        if (target := self.node_at(at)) is None:
            self.offset += direction * 12
        refusal = drop.refusal(target) if target is not None else None if self.targets else drop.refusal(0)
        self._is_refusal = bool(refusal)
        self.hint = refusal or ("Drop on a lit node" if target is None else drop.name(target))
        if not refusal and drop.has_modes:
            self.hint += "   ·   Shift moves, Ctrl copies, Esc cancels"
        self.update()

    @override
    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._end_drag()

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        drop, target = self._drop_for(event), self.node_at(event.position())
        self._end_drag()
        if drop and target is not None:
            event.acceptProposedAction()
            self.setFocus()
            self.dropped.emit(drop, target)

    def _end_drag(self) -> None:
        self._drop, self.targets, self.hint = None, None, ""
        self.update()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = theme.current()
        with QPainter(self) as painter:
            if self.hint:
                metrics = self.fontMetrics()
                strip = QRectF(0, 0, metrics.horizontalAdvance(self.hint) + 24, metrics.height() + 8)
                strip.moveBottomLeft(QPointF(0, self.height()))
                painter.fillRect(strip, QColor(colours.error if self._is_refusal else colours.selection))
                painter.setPen(QColor(colours.base if self._is_refusal else colours.text))
                painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, capitalised(self.hint))
            elif self.source is None:
                painter.setPen(QColor(colours.muted))
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "This file has no trees. Add one with Edit ▸ Add tree."
                )
