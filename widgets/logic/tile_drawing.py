"""A solution's macro tile, divided into waves and instruction tiles, between the slices of A and B that it reads."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine.logic.parts.tiling import Tiling
from ...engine.plumbing.words import counted
from ..common import theme

_STRIP = 16
_MOST_WAVES = 256


class TileDrawing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiling: Tiling | None = None
        self.setMinimumHeight(8 * self.fontMetrics().height() + 16)
        self.setAccessibleName("Macro tile")

    def show_tiling(self, tiling: Tiling | None) -> None:
        self.tiling = tiling
        self.update()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().base))
            if tiling := self.tiling:
                room = min(self.height(), self.width() * 0.46) - 2 * theme.MARGIN - _STRIP - 3
                schedule = tiling.schedule
                scale = room / max(schedule.tile_m, schedule.tile_n)
                corner = theme.MARGIN + _STRIP + 3
                tile = QRectF(corner, corner, max(schedule.tile_n * scale, 14), max(schedule.tile_m * scale, 14))
                self._draw_tile(painter, tiling, tile)
                self._draw_key(painter, tiling, tile.right() + 12)

    def _draw_tile(self, painter: QPainter, tiling: Tiling, tile: QRectF) -> None:
        colours, schedule = theme.current(), tiling.schedule
        painter.setPen(QColor(colours.text))
        for name, strip in (
            ("A", QRectF(theme.MARGIN, tile.top(), _STRIP, tile.height())),
            ("B", QRectF(tile.left(), theme.MARGIN, tile.width(), _STRIP)),
        ):
            painter.fillRect(strip, QColor(colours.line))
            painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, name)
        down, across = tiling.waves
        if down * across <= _MOST_WAVES:
            width, height = tile.width() / across, tile.height() / down
            for wave in range(down * across):
                place = QRectF(tile.left() + wave // down * width, tile.top() + wave % down * height, width, height)
                painter.fillRect(place, theme.category_colour(wave))
        if tiling.unit:
            faint = QColor(theme.INK)
            faint.setAlpha(60)
            _rule(painter, tile, schedule.tile_m // tiling.unit[0], schedule.tile_n // tiling.unit[1], QPen(faint, 1))
        _rule(painter, tile, down, across, QPen(QColor(theme.INK), 1.5))

    def _draw_key(self, painter: QPainter, tiling: Tiling, left: float) -> None:
        schedule, (down, across) = tiling.schedule, tiling.waves
        split = tiling.local_split
        lines = [
            (f"Macro tile {schedule.tile_m}×{schedule.tile_n}", f"M down, N across, K {schedule.depth}"),
            (
                f"{counted(down * across * split, 'wave')} of {schedule.wave_m}×{schedule.wave_n}",
                "one colour each" if split == 1 else f"{split} to a colour, dividing K",
            ),
        ]
        if unit := tiling.unit:
            kind = f"instruction {tiling.instruction}" if tiling.instruction else "one for each thread"
            lines.append((f"Cells of {unit[0]}×{unit[1]}", kind))
        step, y = self.fontMetrics().height(), float(theme.MARGIN)
        for pair in lines:
            for text, colour in zip(pair, (theme.current().text, theme.current().muted), strict=True):
                painter.setPen(QColor(colour))
                room = QRectF(left, y, self.width() - left - 2, step)
                painter.drawText(
                    room, 0, self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
                )
                y += step
            y += step / 2


def _rule(painter: QPainter, tile: QRectF, down: int, across: int, pen: QPen) -> None:
    """Draw a grid, unless its lines would run together."""
    painter.setPen(pen)
    if 0 < down <= tile.height() / 2:
        heights = (tile.top() + tile.height() * step / down for step in range(down + 1))
        painter.drawLines([QLineF(tile.left(), y, tile.right(), y) for y in heights])
    if 0 < across <= tile.width() / 2:
        widths = (tile.left() + tile.width() * step / across for step in range(across + 1))
        painter.drawLines([QLineF(x, tile.top(), x, tile.bottom()) for x in widths])
