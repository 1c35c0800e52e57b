"""Writes each large region's name on a shape map, clear of the marks."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from ...engine.domain.selector import Categories
from ...engine.domain.shape_map import ShapeMap
from ..common import theme
from .image import PIXELS_PER_STEP

_CLEARANCE = 8
# Shares of a label's slack in its region, nearest the centre first.
_SHIFTS = np.array(sorted(np.mgrid[-2:3, -3:4].reshape(2, -1).T / (4, 6), key=np.linalg.norm))


def draw_labels(
    painter: QPainter, shape_map: ShapeMap, pixels: np.ndarray, screen: QTransform, marks: np.ndarray
) -> None:
    """`pixels` are the map's, and `marks` are points on the screen."""
    if not isinstance(layer := shape_map.layer, Categories):
        return
    marks = np.unique((marks / _CLEARANCE).round() @ [1, 1j]).view(float).reshape(-1, 2) * _CLEARANCE  # They crowd.
    painter.setFont(theme.small_font())
    metrics, x, y = painter.fontMetrics(), shape_map.plane.x, shape_map.plane.y
    for patch in shape_map.patches:
        corners = (
            QPointF(x.position_of(patch.x + side * patch.width), y.position_of(patch.y - side * patch.height))
            for side in (-0.5, 0.5)
        )
        room, name = QRectF(*map(screen.map, corners)), layer.labels.get(patch.code, "")
        for text in (name, name.split(" ")[0]) if patch.code >= 0 and name else ():
            size = np.array([metrics.horizontalAdvance(text) + 2, metrics.ascent()])
            if not (place := _clear_place(room, size, marks)):
                continue
            # The label takes the colour under it as its ground, so that no dot shows through.
            under = pixels[int(patch.y * PIXELS_PER_STEP), int(patch.x * PIXELS_PER_STEP) :][:5]
            painter.fillRect(place, ground := QColor(*np.median(under, axis=0).astype(int).tolist()))
            painter.setPen(theme.ink_on(ground))
            painter.drawText(place.adjusted(-4, -8, 4, 8), Qt.AlignmentFlag.AlignCenter, text)
            break


def _clear_place(room: QRectF, size: np.ndarray, marks: np.ndarray) -> QRectF | None:
    centre, extent = np.array([room.center().x(), room.center().y()]), np.array([room.width(), room.height()])
    if (size > extent - (2, 0)).any():
        return None
    centres = centre + _SHIFTS * (extent - size)
    near = marks[(abs(marks - centre) < extent / 2 + _CLEARANCE).all(axis=1)]
    is_covered = np.any(np.all(np.abs(centres[:, None] - near) < size / 2 + _CLEARANCE, axis=2), axis=1)
    return None if is_covered.all() else QRectF(*(centres[is_covered.argmin()] - size / 2), *size)
