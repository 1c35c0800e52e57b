"""Renders any widget as a PNG or SVG file's content."""

import math

from PySide6.QtCore import QBuffer, QIODevice, QPoint
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from ...engine import InputError

_PNG_SCALE = 2
_MOST_PIXELS, _LONGEST_SIDE = 2**27, 2**15 - 1


def render(widget: QWidget, suffix: str) -> bytes:
    """Call `QWidget.render` by name, since graphics views hide it with a method of their own."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix.lower() == ".svg":
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setSize(widget.size())
        svg.setViewBox(widget.rect())
        svg.setResolution(widget.logicalDpiX())
        svg.setTitle(widget.accessibleName())
        svg.setDescription("Drawn by gemmscope")
        with QPainter(svg) as painter:
            QWidget.render(widget, painter, QPoint())
    elif suffix.lower() == ".png":
        width, height = widget.width(), widget.height()
        scale = min(_PNG_SCALE, _LONGEST_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
        if scale < 0.7:
            raise InputError(f"at {width:,}×{height:,} points this is too large to read as a PNG; export an SVG")
        image = QImage(widget.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        QWidget.render(widget, image)
        image.save(buffer, "PNG")  # pyright: ignore[reportArgumentType, reportCallIssue] - the stub asks for bytes
    else:
        raise InputError(f"a picture's name must end in .png or .svg, not {suffix!r}")
    return bytes(buffer.data().data())
