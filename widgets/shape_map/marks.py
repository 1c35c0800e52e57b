"""The marks over a shape map, as one picture: a call to Qt for each would have to wait for the engine thread."""

from typing import Literal

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from ...engine.domain.shape_map import Dots
from ..common import theme
from .image import coloured

_DOT_RADIUS = 3.3
_REACH = 9


class Marks:
    """Positions are points on the screen, one in each row."""

    def __init__(self, size: QSize, scale: float) -> None:
        self._scale, self._reach = scale, int(_REACH * scale)
        self._pixels = np.zeros((round(size.height() * scale), round(size.width() * scale)), np.uint32)
        down, across = np.mgrid[-self._reach : self._reach + 1, -self._reach : self._reach + 1].reshape(2, -1)
        self._down, self._across, self._offsets = down, across, down * self._pixels.shape[1] + across

    def image(self) -> QImage:
        """It shares this object's memory."""
        height, width = self._pixels.shape
        image = QImage(self._pixels.data, width, height, QImage.Format.Format_ARGB32)
        image.setDevicePixelRatio(self._scale)
        return image

    def _centres(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each position's pixel, and whether a mark there fits the picture."""
        (x, y), (height, width) = (positions * self._scale).astype(np.intp).T, self._pixels.shape
        reach = self._reach
        return y * width + x, (x >= reach) & (x < width - reach) & (y >= reach) & (y < height - reach)

    def _stamp(self, centres: np.ndarray, where: np.ndarray, words: np.ndarray) -> None:
        self._pixels.flat[centres[:, None] + self._offsets[where]] = words

    def add_dots(self, dots: Dots, positions: np.ndarray) -> None:
        """Draw a ring at each tuned size in the plane, and a speck at the others."""
        scale, down, across = self._scale, self._down, self._across
        radius, distances, (centres, fits) = _DOT_RADIUS * scale, np.hypot(down, across), self._centres(positions)
        ringed = fits & dots.in_plane
        speck = (np.minimum(down, across) >= -scale) & (np.maximum(down, across) < scale)
        self._stamp(centres[fits & ~ringed], speck, _word(theme.channels(theme.current().muted)))
        # The soft rim goes first, so that it never cuts into a neighbour.
        ink, cover = theme.channels(theme.INK), np.clip(radius + 0.5 - distances, 0, 1)
        self._stamp(centres[ringed], cover > 0, _word(ink, cover[cover > 0]))
        palette, codes = coloured(dots.layer)
        fill = np.clip(radius - scale / 2 - distances[cover == 1], 0, 1)[:, None]
        self._stamp(centres[ringed], cover == 1, _word(palette[:, None] * fill + ink * (1 - fill))[codes[ringed]])

    def add_outlines(
        self, positions: np.ndarray, in_plane: np.ndarray, form: Literal["diamond", "square"], colour: str
    ) -> None:
        """Marks in the plane are large enough to go around a tuned size's ring."""
        (centres, fits), (down, across) = self._centres(positions), np.abs([self._down, self._across]) / self._scale
        distances = (down + across) / 2**0.5 if form == "diamond" else np.maximum(down, across) / 1.2
        for chosen, radius, width in ((~in_plane, 2.1, 0.4), (in_plane, 4.95, 0.7)):
            if len(distinct := np.unique(centres[fits & chosen])):
                ink, edge = (
                    np.clip((half - np.abs(distances - radius)) * self._scale + 0.5, 0, 1)
                    for half in (width, width + 0.6)
                )
                rgb = theme.channels(colour) * ink[:, None] + theme.channels(theme.PAPER) * (1 - ink[:, None])
                self._stamp(distinct, edge > 0, _word(rgb, edge)[edge > 0])


def _word(rgb: np.ndarray, opacity: np.ndarray | float = 1) -> np.ndarray:
    return rgb.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32) | np.uint32(opacity * 255) << 24
