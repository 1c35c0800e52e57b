"""The key under a shape map."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter
from typing_extensions import override

from ...engine.domain.selector import Categories, Gradient
from ...engine.domain.shape import AXIS_LABELS
from ...engine.domain.shape_map import ShapeMap
from ..common import theme
from ..common.parts import PaintedWidget
from .image import palette_of

_SWATCH = 11


class Legend(PaintedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(self.fontMetrics().height() + 6)

    def write(self, painter: QPainter, x: float, text: str) -> float:
        width = self.fontMetrics().horizontalAdvance(text)
        painter.drawText(QRectF(x, 0, width + 2, self.height()), Qt.AlignmentFlag.AlignVCenter, text)
        return x + width + 6

    def _swatch(self, x: float, width: float) -> QRectF:
        return QRectF(x, (self.height() - _SWATCH) / 2, width, _SWATCH)

    def draw_ramp(self, painter: QPainter, title: str, layer: Gradient) -> float:
        x = self.write(painter, theme.MARGIN, f"{title}   {layer.low:g}")
        ramp = QLinearGradient(QPointF(x, 0), QPointF(x + 90, 0))
        for stop in np.linspace(0, 1, 9):
            ramp.setColorAt(stop, QColor(*theme.ramp_colours(stop).tolist()))
        painter.fillRect(self._swatch(x, 90), ramp)
        beyond = "+" if (layer.values > layer.high).any() else ""
        return self.write(painter, x + 96, f"{layer.high:g}{beyond} {layer.unit}")


class MapLegend(Legend):
    _shape_map: ShapeMap | None = None
    has_marks = has_changed_sizes = False

    def show_map(self, shape_map: ShapeMap) -> None:
        self._shape_map = shape_map
        self.update()

    @override
    def draw(self, painter: QPainter) -> None:
        if not (shape_map := self._shape_map):
            return
        key = ", ".join(f"{AXIS_LABELS[axis]} = {size}" for axis, size in shape_map.plane.fixed.items())
        if len(shape_map.dots.in_plane):
            key = f"○ tuned  · elsewhere   {key}"
        if self.has_marks:
            key = f"◇ workload  {key}"
        if shape_map.marked is not None and shape_map.marked.any():
            key = f"▨ changed  {key}"
        if self.has_changed_sizes:
            key = f"□ changed row  {key}"
        end = self.width() - theme.MARGIN - self.fontMetrics().horizontalAdvance(key)
        self.write(painter, end, key)
        if isinstance(shape_map.layer, Gradient):
            self.draw_ramp(painter, shape_map.plane.colouring, shape_map.layer)
        else:
            self._draw_swatches(painter, shape_map.plane.colouring, shape_map.no_kernel, shape_map.layer, end - 16)

    def _draw_swatches(self, painter: QPainter, title: str, no_kernel: str, layer: Categories, end: float) -> None:
        areas = np.bincount(layer.codes[layer.codes >= 0])
        codes = np.flatnonzero(areas) if layer.ordered else np.argsort(-areas, kind="stable")[: np.count_nonzero(areas)]
        palette, metrics = palette_of(layer), self.fontMetrics()
        x: float = theme.MARGIN
        for text in [title, f"Blank: {no_kernel}."] if (layer.codes < 0).any() else [title]:
            if x + metrics.horizontalAdvance(text) <= end + 10:
                x = self.write(painter, x, text) + 4
        for shown, code in enumerate(codes.tolist()):
            more = f"+{len(codes) - shown} more"
            reserve = metrics.horizontalAdvance(more) if shown < len(codes) - 1 else 0
            if x + _SWATCH + 14 + metrics.horizontalAdvance(layer.labels[code]) + reserve > end:
                if x + metrics.horizontalAdvance(more) <= end + 10:
                    self.write(painter, x, more)
                return
            painter.fillRect(self._swatch(x, _SWATCH), QColor(*palette[code].tolist()))
            x = self.write(painter, x + _SWATCH + 4, layer.labels[code]) + 4
