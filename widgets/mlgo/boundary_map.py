"""A shape map whose boundaries can be dragged to move the thresholds behind them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication
from typing_extensions import override

from ...engine.mlgo.conditions import Condition
from ...engine.mlgo.edits import threshold_at
from ...engine.mlgo.tree import Branch, Tree
from ..shape_map.canvas import MapCanvas

_REACH = 2
"""It counts steps of the map."""


class BoundaryMap(MapCanvas):
    boundary_moved = Signal(int, object)
    boundary_released = Signal(bool)
    """It carries whether to keep the move."""

    def __init__(self) -> None:
        super().__init__()
        self.tree: Tree | None = None
        """It is None while the tree cannot be edited."""
        self._held: tuple[int, Condition, QPointF] | None = None
        self._has_moved = False

    def show_tree(self, tree: Tree | None) -> None:
        """A drag that is under way belongs to the old tree, and ends."""
        self.tree, self._held = tree, None

    def branch_near(self, position: QPointF) -> tuple[int, Condition] | None:
        """Find the branch that divides the two leaves whose boundary passes here."""
        if not (shape_map := self.shape_map) or not (tree := self.tree):
            return None
        at = self.box.mapSceneToView(position)
        x, y = shape_map.plane.x.step_at(at.x()), shape_map.plane.y.step_at(at.y())
        if x is None or y is None:
            return None
        rows, columns = np.ogrid[
            max(y - _REACH, 0) : min(y + _REACH + 1, len(shape_map.ys)),
            max(x - _REACH, 0) : min(x + _REACH + 1, len(shape_map.xs)),
        ]
        here, near = int(shape_map.kernels[y, x]), shape_map.kernels[rows, columns]
        other = int(near.flat[np.where(near == here, np.inf, np.hypot(rows - y, columns - x)).argmin()])
        if here == other or here not in tree.nodes or other not in tree.nodes:
            return None
        shared = [one for one, two in zip(tree.path_to(here), tree.path_to(other), strict=False) if one == two]
        branch = tree.nodes[shared[-1]]
        if isinstance(branch, Branch) and branch.condition.operator != "==":
            return shared[-1], branch.condition
        return None

    @override
    def mousePressEvent(self, ev: QMouseEvent) -> None:
        if ev.button() == Qt.MouseButton.LeftButton and (found := self.branch_near(ev.position())):
            self.shape_hovered.emit(None)
            self._held, self._has_moved = (*found, ev.position()), False
        else:
            super().mousePressEvent(ev)

    @override
    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(ev)
            is_on_boundary = self.branch_near(ev.position())
            self.setCursor(Qt.CursorShape.SizeAllCursor if is_on_boundary else Qt.CursorShape.CrossCursor)
            return
        branch, condition, start = self._held
        self._has_moved |= (ev.position() - start).manhattanLength() >= QApplication.startDragDistance() / 2
        if self._has_moved and (shape := self.shape_at(ev.position())):
            self.boundary_moved.emit(branch, condition._replace(threshold=threshold_at(condition.feature, shape)))

    @override
    def mouseReleaseEvent(self, ev: QMouseEvent) -> None:
        if self._held is None:
            super().mouseReleaseEvent(ev)
            return
        self._held = None
        if self._has_moved:
            self.boundary_released.emit(True)
        elif shape := self.shape_at(ev.position()):
            self.shape_picked.emit(shape)

    @override
    def keyPressEvent(self, ev: QKeyEvent) -> None:
        if self._held and ev.key() == Qt.Key.Key_Escape:
            self._held = None
            self.boundary_released.emit(False)
        else:
            super().keyPressEvent(ev)
