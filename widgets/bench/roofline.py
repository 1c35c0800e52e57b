"""Results under the roof that their device's peak rate and bandwidth make."""

import numpy as np
import pyqtgraph as pg
from typing_extensions import override

from ...engine.domain.timing import Roof
from ..common import theme
from ..common.plot import Plot

_MOST_POINTS = 3000


class _DecadeAxis(pg.AxisItem):
    """Positions are logarithms."""

    @override
    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1, list(range(int(np.ceil(min(minVal, maxVal))), int(np.floor(max(minVal, maxVal))) + 1)))]

    @override
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{10.0**value:,g}" for value in values]


class RooflinePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Roofline", axisItems={side: _DecadeAxis(side) for side in ("left", "bottom")})
        self.item.setLabel("bottom", "FLOP per byte")
        self.item.setLabel("left", "GFLOP/s")
        self.item.setMouseEnabled(False, False)
        self._legend = self.item.addLegend(offset=(-2, -2), verSpacing=-8)
        self._roof = self.item.plot(name="Roof")
        self.points, self._selected = (
            self.item.plot(name=name, pen=None, symbol=symbol, symbolSize=size)
            for name, symbol, size in (("Results", "o", 5), ("Selected", "d", 11))
        )
        self.recolour()

    def show_results(self, roof: Roof | None, intensity: np.ndarray, gflops: np.ndarray, selected: np.ndarray) -> None:
        is_drawn = np.isfinite(intensity * gflops)
        x, y, selected = np.log10(intensity[is_drawn]), np.log10(gflops[is_drawn]), selected[is_drawn] > 0
        stride = 1 + len(x) // _MOST_POINTS
        self.points.setData(x[::stride], y[::stride])
        self._selected.setData(x[selected], y[selected])
        peak, bandwidth = np.log10([roof.gflops, roof.gb_per_s]) if roof else (y.max(initial=1), 0)
        left, right = x.min(initial=peak - bandwidth - 1) - 0.2, x.max(initial=peak - bandwidth + 1) + 0.2
        self._roof.setData(
            *np.array([[left, peak - bandwidth, right], [left + bandwidth, peak, peak]])[:, : 3 if roof else 0]
        )
        self._legend.getLabel(self._roof).setText(
            f"{roof.gflops:,.0f} GFLOP/s, {roof.gb_per_s:,.0f} GB/s" if roof else "No roof measured",
            color=theme.current().text,
        )
        self.box.setRange(
            xRange=(left, right), yRange=(y.min(initial=left + bandwidth) - 0.3, y.max(initial=peak) + 0.15), padding=0
        )

    @override
    def recolour(self) -> None:
        colours = theme.current()
        self._roof.setPen(colours.text, width=self.devicePixelRatioF())
        for points, colour in ((self.points, colours.accent), (self._selected, colours.warning)):
            points.setSymbolBrush(colour)
            points.setSymbolPen(None)
        for _, text in self._legend.items:
            text.setText(text.text, color=colours.text)
