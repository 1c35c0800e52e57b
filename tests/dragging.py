"""The offscreen platform has no drag loop, so the tests play its part. `pick_up` starts a drag with real events."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication


def hover(widget, data, position, modifier=Qt.KeyboardModifier.NoModifier, events=(QDragEnterEvent, QDragMoveEvent)):
    for event in events:
        button = Qt.MouseButton.LeftButton
        QApplication.sendEvent(widget, event(QPointF(position), Qt.DropAction.MoveAction, data, button, modifier))


def drop_at(widget, data, position):
    hover(widget, data, position, events=(QDragEnterEvent, QDragMoveEvent, QDropEvent))
