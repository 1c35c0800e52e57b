"""Each sample of one benchmark, as a rate."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from typing_extensions import override

from ...engine.domain.timing import Timing
from ..common import theme
from ..common.parts import label
from ..common.plot import Plot

# A colour's role, its dashes, and how the key spells them.
_LINES = (("accent", None, "━━"), ("good", (1, 2), "···"), ("error", (6, 2), "╍╍"), ("muted", (6, 2, 1, 2), "╺·╸"))
_BASELINE = "warning", (3, 2), "┅┅"


class SamplePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Benchmark samples")
        self._timings: Sequence[Timing] = ()
        self._baseline: Timing | None = None
        self.item.setLabel("bottom", "Sample")
        self.item.setLabel("left", "GFLOP/s")
        self.item.setMouseEnabled(False, False)
        self.curves: list[pg.PlotDataItem] = []
        self.key = label(wrap=True)
        self.key.setTextFormat(Qt.TextFormat.RichText)
        self.key.setIndent(theme.MARGIN)
        self.key.setBackgroundRole(QPalette.ColorRole.Base)
        self.key.setAutoFillBackground(True)

    def show_timings(self, timings: Sequence[Timing], baseline: Timing | None) -> None:
        self._timings, self._baseline = timings, baseline
        self.recolour()

    @override
    def recolour(self) -> None:
        if len(self.curves) != len(self._timings):
            self.item.clear()
            self.curves = [self.item.plot() for _ in self._timings]
        top, keys = 1e-9, []
        for place, (curve, timing) in enumerate(zip(self.curves, self._timings, strict=True)):
            role, dashes, stroke = _BASELINE if timing is self._baseline else _LINES[place % len(_LINES)]
            colour, rates = getattr(theme.current(), role), timing.flops / np.array(timing.samples) / 1e9
            pen = pg.mkPen(colour, dash=dashes, width=self.devicePixelRatioF())
            curve.setData(np.arange(1, len(rates) + 1), rates, pen=pen)
            top = max(top, rates.max())
            keys.append(f'<nobr><span style="color: {colour}">{stroke}</span> {escape(timing.name)}</nobr>')
        self.key.setText("&nbsp; ".join(keys))
        self.item.setYRange(0, 1.08 * top if keys else 1, padding=0)
