"""Carries engine values through Qt's drag and drop."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QColor, QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from . import theme

MIME_TYPE = "application/x-gemmscope"


class DragPayload(QMimeData):
    """It holds the value itself, so it travels only within this process."""

    def __init__(self, payload: object) -> None:
        super().__init__()
        self.payload = payload
        self.setData(MIME_TYPE, b"")


def payload_of(data: QMimeData | None) -> object:
    return data.payload if isinstance(data, DragPayload) else None


def start_drag(source: QWidget, payload: object, text: str) -> None:
    metrics = source.fontMetrics()
    tag = QPixmap(metrics.horizontalAdvance(text) + 16, metrics.height() + 8)
    tag.fill(QColor(theme.current().selection))
    with QPainter(tag) as painter:
        painter.setPen(QColor(theme.current().text))
        painter.drawText(tag.rect(), Qt.AlignmentFlag.AlignCenter, text)
    drag = QDrag(source)
    drag.setMimeData(DragPayload(payload))
    drag.setPixmap(tag)
    drag.setHotSpot(-tag.rect().center() / 4)
    drag.exec(Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, Qt.DropAction.MoveAction)
