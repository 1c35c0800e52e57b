"""A read-only view of a file's text that draws only the lines on screen, so that size does not matter."""

import re
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QLineEdit, QWidget
from typing_extensions import override

from ...engine.plumbing.lines import Lines
from ..state.jobs import Jobs
from . import theme
from .parts import column, label, row

_LONGEST_SHOWN = 2000
_TOKENS = re.compile(r"(?P<muted>(?:^|\s)(?:#\s|//).*)|(?P<accent>\w+(?=:(?:\s|$))|^</?[\w-]+)")
_DIFF_LINES = re.compile(r"^(?:(?P<muted>@.*)|(?P<error>-.*)|(?P<good>\+.*))")


class SourceText(QAbstractScrollArea):
    def __init__(self, *, is_diff: bool = False) -> None:
        super().__init__()
        self._is_diff = is_diff
        self.lines = Lines(b"")
        self.marked = range(0)
        self._anchor = 0
        self._font = theme.fixed_font()
        self._metrics = QFontMetricsF(self._font)
        self._line_height = round(self._metrics.height()) + 1
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Source")

    def show_lines(self, lines: Lines) -> None:
        self.lines = lines
        self._fit_scroll_bars()
        self.viewport().update()

    def mark(self, first: int, end: int) -> None:
        """Highlight lines, indexed from 0, and bring the first into view."""
        self.marked, self._anchor = range(first, end), first
        self.verticalScrollBar().setValue(first - 2)
        self.viewport().update()

    def _fit_scroll_bars(self) -> None:
        visible = max(1, self.viewport().height() // self._line_height)
        self.verticalScrollBar().setRange(0, max(0, len(self.lines) - min(visible, 3)))
        self.verticalScrollBar().setPageStep(visible)
        self.horizontalScrollBar().setRange(0, _LONGEST_SHOWN)
        self.horizontalScrollBar().setPageStep(60)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        colours, advance = theme.current(), self._metrics.horizontalAdvance("0")
        gutter = advance if self._is_diff else (len(str(len(self.lines))) + 2) * advance
        top, skipped = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
        width = self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.setFont(self._font)
            for line in range(top, min(len(self.lines), top + self.viewport().height() // self._line_height + 1)):
                y = (line - top) * self._line_height
                if line in self.marked:
                    painter.fillRect(0, y, width, self._line_height, QColor(colours.selection))
                painter.setPen(QColor(colours.muted))
                number = "" if self._is_diff else str(line + 1)
                painter.drawText(QRectF(0, y, gutter - advance, self._line_height), Qt.AlignmentFlag.AlignRight, number)
                text = self.lines.text(line, 2 * _LONGEST_SHOWN).expandtabs()[skipped : skipped + int(width / advance)]
                x, done = gutter, 0
                runs = []
                for token in (_DIFF_LINES if self._is_diff else _TOKENS).finditer(text):
                    runs.append((text[done : token.start()], colours.text))
                    runs.append((token[0], getattr(colours, token.lastgroup or "")))
                    done = token.end()
                for run, colour in [*runs, (text[done:], colours.text)]:
                    painter.setPen(QColor(colour))
                    painter.drawText(QRectF(x, y, width, self._line_height), Qt.TextFlag.TextSingleLine, run)
                    x += self._metrics.horizontalAdvance(run)

    def _line_at(self, event: QMouseEvent) -> int:
        line = self.verticalScrollBar().value() + int(event.position().y() // self._line_height)
        return min(max(line, 0), len(self.lines) - 1)

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = self._line_at(event)
        self.mouseMoveEvent(event)

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        first, last = sorted((self._anchor, self._line_at(event)))
        self.marked = range(first, last + 1)
        self.viewport().update()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            end = min(self.marked.stop, len(self.lines))
            QApplication.clipboard().setText(self.lines.span(min(self.marked.start, end), end).decode(errors="replace"))
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.verticalScrollBar().setValue(0 if event.key() == Qt.Key.Key_Home else len(self.lines))
        else:
            super().keyPressEvent(event)


class SourceView(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.text = SourceText()
        self.search = QLineEdit(placeholderText="Find text, or go to :line", clearButtonEnabled=True)
        self.search.setAccessibleName("Find in source")
        self.search.returnPressed.connect(self._find)
        self._status = label(tone="muted")
        self.setLayout(column(row(self.search, self._status, margin=4), self.text))

    def _find(self) -> None:
        wanted = self.search.text()
        if re.fullmatch(r":[0-9]{1,10}", wanted):
            self._found(min(max(int(wanted[1:]), 1), len(self.text.lines)) - 1)
        elif wanted:
            first = self.text.marked.start + 1 if self.text.marked else 0
            self._jobs.submit(self, "Searching", partial(self.text.lines.find, wanted, first), self._found)

    def _found(self, line: int | None) -> None:
        self._status.setText("Not found" if line is None else "")
        if line is not None:
            self.text.mark(line, line + 1)
