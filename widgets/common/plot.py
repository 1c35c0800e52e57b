"""A pyqtgraph plot that follows the theme."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent
from typing_extensions import override

from . import theme


class Plot(pg.PlotWidget):
    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(enableMenu=False, **options)
        self.setAccessibleName(name)
        self.item: Any = self.getPlotItem()
        self.box: Any = self.item.getViewBox()
        self.item.hideButtons()
        self.item.layout.setContentsMargins(2, 6, 8, 2)
        for side in ("left", "bottom"):
            self.item.getAxis(side).enableAutoSIPrefix(False)
        self._colour_axes()

    def _colour_axes(self) -> None:
        colours = theme.current()
        self.setBackground(colours.base)
        for side in ("left", "bottom"):
            self.item.getAxis(side).setPen(colours.line)
            self.item.getAxis(side).setTextPen(colours.muted)

    def recolour(self) -> None:
        """This runs when the theme changes."""

    @override
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.__dict__.get("plotItem") and "box" in self.__dict__:
            self._colour_axes()
            self.recolour()
