"""A sweep's cells, with shapes along the bottom and candidates down the side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGraphicsView, QToolTip
from typing_extensions import override

from ...engine.domain.selector import Gradient
from ...engine.domain.shape import AXIS_LABELS
from ...engine.plumbing.words import shortened
from ...engine.sweep.results import Results, State
from ..common import theme
from ..common.parts import tooltip
from ..common.plot import Plot
from ..shape_map.legend import Legend

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_MARKS = " ●≈×?"
_LEAST_MARKED_PIXELS = 9


@dataclass(frozen=True, slots=True)
class Heat:
    results: Results
    baseline: np.ndarray
    """Each shape has a column here, or -1."""
    title: str
    layer: Gradient
    colours: np.ndarray
    marks: np.ndarray

    @classmethod
    def of(cls, results: Results, baseline: np.ndarray | None) -> Self:
        """With no baseline, the colour is the rate."""
        sizes, fastest = results.sizes, results.fastest()
        if baseline is None:
            baseline, title, unit = np.full(len(fastest), -1), "Rate", "GFLOP/s"
            values = (2e-9 * sizes.m * sizes.n * sizes.k * sizes.batch)[:, None] / results.seconds
        else:
            title, unit, values = "Speed", "× baseline", results.in_columns(baseline)[0][:, None] / results.seconds
        top = float(f"{np.nanmax(values, initial=1e-3):.3g}")
        colours = np.zeros((*values.shape, 4), np.uint8)
        colours[..., :3], colours[..., 3] = theme.ramp_colours(np.nan_to_num(values / top)), 255 * ~np.isnan(values)
        close = results.closeness_to(baseline)
        marked = {
            "●": np.arange(values.shape[1]) == fastest[:, None],
            "×": results.states == State.FAILED,
            "≈": close.is_tie,
            "?": close.is_noisy,
        }
        marks = np.select(list(marked.values()), [_MARKS.index(mark) for mark in marked])
        return cls(results, baseline, title, Gradient(np.empty(0), 0, top, unit), colours, marks)


class _NameAxis(pg.AxisItem):
    names: Sequence[str] = ()
    pitch = 1
    """One name needs this much room along the axis."""

    @override
    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = max(0, math.ceil(min(minVal, maxVal))), min(len(self.names) - 1, math.floor(max(minVal, maxVal)))
        stride = max(1, math.ceil(abs(maxVal - minVal) * self.pitch / max(size, 1)))
        return [(stride, list(range(-(-low // stride) * stride, high + 1, stride)))]

    @override
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.names[int(value)] for value in values]


class HeatMap(Plot):
    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__("Heat map", axisItems={side: _NameAxis(side) for side in ("left", "bottom")})
        self.heat: Heat | None = None
        self.current: tuple[int, int] = (0, 0)
        self._image = pg.ImageItem(axisOrder="col-major")
        self.item.addItem(self._image)
        self.box.invertY()
        self.item.setLabel("left", "Candidate")
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        scene: Any = self.scene()
        scene.sigMouseClicked.connect(self._clicked)

    def show_heat(self, heat: Heat) -> None:
        is_new = (
            not self.heat
            or self.heat.marks.shape != heat.marks.shape
            or self.heat.results.sweep is not heat.results.sweep
        )
        if is_new or (self.heat and self.heat.results.labels != heat.results.labels):
            self._name_axes(heat.results)
        self.heat, (shapes, candidates) = heat, heat.marks.shape
        self._image.setImage(heat.colours, autoLevels=False, levels=None)
        self._image.setRect(QRectF(-0.5, -0.5, shapes, candidates))
        if is_new:
            self.box.setLimits(xMin=-0.5, xMax=shapes - 0.5, yMin=-0.5, yMax=candidates - 0.5)
            self.box.setRange(xRange=(-0.5, shapes - 0.5), yRange=(-0.5, candidates - 0.5), padding=0)

    def _name_axes(self, results: Results) -> None:
        """Sizes that all shapes share stand once, in the axis's title."""
        sizes = dict(zip(AXIS_LABELS.values(), (each.astype(np.int64) for each in results.sizes), strict=True))
        varying = [name for name, each in sizes.items() if np.ptp(each)] or ["M", "N", "K"]
        fixed = ", ".join(f"{name} = {each[0]}" for name, each in sizes.items() if name not in varying)
        self.item.setLabel("bottom", "x".join(varying) + (f"  ({fixed})" if fixed else ""))
        font = theme.small_font()
        metrics, bottom, left = QFontMetrics(font), self.item.getAxis("bottom"), self.item.getAxis("left")
        bottom.names = ["x".join(map(str, each)) for each in zip(*(sizes[name] for name in varying), strict=True)]
        left.names = [shortened(name, 30) for name in results.labels.values()]
        bottom.pitch, left.pitch = metrics.horizontalAdvance(max(bottom.names, key=len)) + 10, metrics.ascent()
        left.setWidth(metrics.horizontalAdvance(max(left.names, key=len)) + 36)
        for axis in (bottom, left):
            axis.setTickFont(font)

    def _cell_at(self, position: QPointF) -> tuple[int, int] | None:
        if not self.heat or not self.box.sceneBoundingRect().contains(position):
            return None
        at = self.box.mapSceneToView(position)
        row, column = np.clip(np.round([at.x(), at.y()]), 0, np.array(self.heat.marks.shape) - 1)
        return int(row), int(column)

    def box_of(self, row: float, column: float) -> QRectF:
        return QRectF(*(self.box.mapViewToScene(QPointF(row + side, column + side)) for side in (-0.5, 0.5)))

    def _clicked(self, event: Any) -> None:
        if cell := self._cell_at(event.scenePos()):
            self.cell_chosen.emit(*cell)

    @override
    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        super().mouseMoveEvent(ev)
        if self.heat and (cell := self._cell_at(ev.position())):
            text = self.heat.results.describe(*cell, self.heat.baseline[cell[0]])
            QToolTip.showText(ev.globalPosition().toPoint(), tooltip(text), self)

    @override
    def keyPressEvent(self, ev: QKeyEvent) -> None:
        if self.heat and (step := _ARROWS.get(Qt.Key(ev.key()))):
            self.cell_chosen.emit(*np.clip(np.add(self.current, step), 0, np.array(self.heat.marks.shape) - 1).tolist())
        else:
            ev.ignore()

    @override
    def paintEvent(self, ev: QPaintEvent) -> None:
        super().paintEvent(ev)
        if heat := self.heat:
            with QPainter(self.viewport()) as painter:
                painter.setClipRect(self.box.sceneBoundingRect())
                self._draw_marks(painter, heat)
                for colour, width in ((theme.PAPER, 4), (theme.INK, 2)):
                    painter.setPen(QPen(QColor(colour), width))
                    painter.drawRect(self.box_of(*self.current))

    def _draw_marks(self, painter: QPainter, heat: Heat) -> None:
        first = self.box_of(0, 0)
        if (room := min(first.width(), first.height())) < _LEAST_MARKED_PIXELS / 2:
            return
        font = self.font()
        font.setPixelSize(int(min(13, max(room, 7))))
        painter.setFont(font)
        across, down = (slice(max(0, round(low)), round(high) + 1) for low, high in self.box.viewRange())
        corner = across.start, down.start
        is_pick = np.arange(heat.marks.shape[1])[down] == heat.results.picks[across, None]
        for row, column in (np.argwhere((heat.marks[across, down] > 0) | is_pick) + corner).tolist():
            *colour, alpha = heat.colours[row, column].tolist()
            painter.setPen(theme.ink_on(QColor(*colour) if alpha else QColor(theme.current().base)))
            box = first.translated(row * first.width(), column * first.height())
            painter.drawText(
                box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, _MARKS[heat.marks[row, column]]
            )
            if column == heat.results.picks[row]:
                painter.drawRect(box.adjusted(1, 1, -1, -1))


class HeatLegend(Legend):
    heat: Heat | None = None

    @override
    def draw(self, painter: QPainter) -> None:
        if heat := self.heat:
            key = "≈ tie  ? noisy  □ current pick  × failed"
            if heat.results.sweep.names_winners:
                key = f"● fastest  {key}"
            self.write(painter, self.draw_ramp(painter, heat.title, heat.layer) + 8, key)
