"""A family's time against its tokens, with its cliffs."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from typing_extensions import override

from ...engine.plumbing.words import duration
from ...engine.workload.verdict.curves import Curves
from ..common import theme
from ..common.plot import Plot

_MOST_LABELS = 3


class TokenChart(Plot):
    def __init__(self) -> None:
        super().__init__("Time against tokens")
        self.curves: Curves | None = None
        self.box.setMouseEnabled(False, False)
        self.item.setLabel("bottom", "Tokens")
        self._legend = self.item.addLegend(offset=(6, 1), verSpacing=-7, colCount=2)
        self.setMinimumSize(260, 130)

    def show_curves(self, curves: Curves | None) -> None:
        self.curves = curves
        self.recolour()

    @override
    def recolour(self) -> None:
        self.item.clear()
        curves, colours = self.__dict__.get("curves"), theme.current()
        if not curves:
            return
        self._legend.setLabelTextColor(colours.text)
        styles = Qt.PenStyle
        pens = (colours.accent, styles.SolidLine), (colours.good, styles.DashLine), (colours.muted, styles.DotLine)
        for (name, seconds), (colour, style) in zip(curves.lines.items(), pens, strict=False):
            pen = pg.mkPen(colour, width=2, style=style)
            self.item.plot(np.log2(curves.tokens), np.log10(seconds), pen=pen, name=name, connect="finite")
        name = "Measured" if curves.is_measured else "In the workload"
        self._mark(curves.own_tokens, curves.own_seconds, "o", colours.text, name)
        if curves.cliffs:
            tops = np.array([cliff.top for cliff in curves.cliffs])
            self._mark(tops[:, 0], tops[:, 1], "t", colours.error, "Cliff")
        labelled: list[float] = []
        for tokens, seconds in (cliff.top for cliff in curves.cliffs):
            place = np.log2(tokens)
            if len(labelled) < _MOST_LABELS and all(abs(place - other) > 1 for other in labelled):
                labelled.append(place)
                self.item.addItem(text := pg.TextItem(f"{tokens:,}", colours.error, anchor=(0.5, 1.1)))
                text.setPos(place, np.log10(seconds))
        self.setAccessibleDescription("; ".join(map(str, curves.cliffs)))
        self._set_axes(curves)

    def _mark(self, tokens: np.ndarray, seconds: np.ndarray, symbol: str, colour: str, name: str) -> None:
        known = ~np.isnan(seconds)
        style = {"symbol": symbol, "symbolSize": 9, "symbolBrush": colour, "symbolPen": None}
        self.item.plot(np.log2(tokens[known]), np.log10(seconds[known]), pen=None, name=name, **style)

    def _set_axes(self, curves: Curves) -> None:
        # A roofline far below the kernels would flatten their curves.
        times = np.log10(np.concatenate([curves.own_seconds, *list(curves.lines.values())[:2]]))
        times = times[np.isfinite(times)]
        low, high = (times.min(), times.max()) if len(times) else (-6, -3)
        last = np.log2(curves.tokens.max())
        # The legend needs the room above the curves.
        self.box.setRange(xRange=(-0.3, last + 0.6), yRange=(low - 0.4, high + 0.3 + (high - low) / 4), padding=0)
        self.item.getAxis("bottom").setTicks([[(power, f"{1 << power:,}") for power in range(0, int(last) + 2, 2)]])
        marks = np.outer(10.0 ** np.arange(-9, 4), [1, 3] if high - low < 1.5 else [1]).ravel()
        self.item.getAxis("left").setTicks([[(np.log10(mark), duration(mark)) for mark in marks]])
