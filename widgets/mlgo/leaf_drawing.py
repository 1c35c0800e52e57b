"""A leaf's block of the output, and the order in which its operands lie in memory."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from typing_extensions import override

from ...engine.domain.acl_configs import reshaped_positions
from ...engine.plumbing.words import counted
from ..common import theme
from ..common.parts import PaintedWidget, elided

_MOST_BLOCKS = 4
_MOST_WIDTH = 32


class LeafDrawing(PaintedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, int] | None = None
        self.setAccessibleName("Block and memory layout")

    def show_config(self, fields: dict[str, int] | None) -> None:
        drawable = fields and all(0 < fields[name] <= _MOST_WIDTH for name in ("m0", "n0", "k0"))
        self.fields = fields if drawable else None
        sections = 1 + sum(name in (self.fields or ()) for name in ("v0", "h0"))
        self.setMinimumHeight(sections * 8 * self.fontMetrics().height())
        self.setVisible(self.fields is not None)
        self.update()

    @override
    def draw(self, painter: QPainter) -> None:
        if not (fields := self.fields):
            return
        sides = [side for side, name in (("RHS", "h0"), ("LHS", "v0")) if name in fields]
        height = self.height() / (1 + len(sides))
        areas = [
            QRectF(theme.MARGIN, place * height, self.width() - 2 * theme.MARGIN, height - 8) for place in range(3)
        ]
        self._draw_block(painter, fields, areas[0])
        for side, area in zip(sides, areas[1:], strict=False):
            self._draw_layout(painter, fields, side, area)

    def _caption(self, painter: QPainter, area: QRectF, text: str) -> None:
        """Write at the top of the area, and take that line from it."""
        painter.setPen(QColor(theme.current().muted))
        painter.drawText(area, 0, elided(self, text, area.width()))
        area.setTop(area.top() + self.fontMetrics().height() + 2)

    def _draw_block(self, painter: QPainter, fields: dict[str, int], area: QRectF) -> None:
        m0, n0, k0 = fields["m0"], fields["n0"], fields["k0"]
        self._caption(painter, area, f"One step: {m0}×{k0} of LHS · {k0}×{n0} of RHS → {m0}×{n0}")
        cell = min(18, area.height() / max(m0, k0), (area.width() - 48) / (k0 + 2 * n0))
        left = area.left()
        for rows, columns, colour, sign in ((m0, k0, 3, "·"), (k0, n0, 0, "→"), (m0, n0, 8, "")):
            block = np.full((rows, columns), colour)
            self._draw_cells(painter, QRectF(left, area.top(), cell, cell), block, np.zeros_like(block))
            left += columns * cell
            painter.setPen(QColor(theme.current().text))
            painter.drawText(QRectF(left, area.top(), 24, 20), Qt.AlignmentFlag.AlignCenter, sign)
            left += 24

    def _draw_layout(self, painter: QPainter, fields: dict[str, int], side: str, area: QRectF) -> None:
        is_rhs = side == "RHS"
        width, group = (fields["n0"], fields["h0"]) if is_rhs else (fields["m0"], fields["v0"])
        shown, k_contiguous = min(group or _MOST_BLOCKS, _MOST_BLOCKS), bool(fields["transpose_rhs"])
        interleaved = bool(fields[f"interleave_{side.lower()}"])
        positions = reshaped_positions(width, fields["k0"], shown, interleaved=interleaved, k_contiguous=k_contiguous)
        across, depth = np.divmod(np.arange(positions.size).reshape(positions.shape), fields["k0"])
        blocks, lines = across // width, across % width if k_contiguous else depth
        count = counted(shown, "block") if shown == group else f"as if {shown} of {group or 'all'} blocks"
        self._caption(painter, area, f"{side}, {count} ({'n' if is_rhs else 'm'} across, k down)")
        strip = 16
        room = area.height() - strip - self.fontMetrics().height() - 6
        cell = min(area.width() / len(positions), room / fields["k0"], 26)
        self._draw_cells(painter, QRectF(area.left(), area.top(), cell, cell), blocks.T, lines.T, positions.T)
        area.setTop(area.top() + cell * fields["k0"] + 4)
        self._caption(painter, area, f"In memory: {'line by line in turn' if interleaved else 'block after block'}")
        order = np.unravel_index([np.argsort(positions, axis=None)], positions.shape)
        first = QRectF(area.left(), area.top(), area.width() / positions.size, strip)
        self._draw_cells(painter, first, blocks[order], lines[order])

    def _draw_cells(
        self,
        painter: QPainter,
        first: QRectF,
        colours: np.ndarray,
        lines: np.ndarray,
        numbers: np.ndarray | None = None,
    ) -> None:
        """`first` is the top left cell. Every other line of a block is darker."""
        left, top, width, height = first.x(), first.y(), first.width(), first.height()
        font = self.font()
        font.setPixelSize(max(1, int(width * 0.5)))
        painter.setFont(font)
        painter.setPen(QColor(theme.INK))
        gap = 1 if width > 4 else 0
        shade_of = cache(lambda code, is_odd: theme.category_colour(code).darker(122 if is_odd else 100))
        for (y, x), code in np.ndenumerate(colours):
            box = QRectF(left + x * width, top + y * height, width - gap, height - gap)
            painter.fillRect(box, shade_of(int(code), int(lines[y, x]) % 2))
            if numbers is not None and width >= 15:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(numbers[y, x]))
        painter.setFont(self.font())
