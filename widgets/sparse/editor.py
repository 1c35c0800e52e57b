"""The text of one encoding, highlighted, with its error underlined and explained."""

import re

from PySide6.QtCore import QEvent, QSignalBlocker, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit
from typing_extensions import override

from ...engine.sparse.levels import FORMATS, PROPERTIES
from ...engine.sparse.mlir.scanner import EncodingError
from ..common import theme

_TOKENS = re.compile(
    rf"(?P<muted>//.*|#sparse_tensor[.\w]*)|\b(?:(?P<accent>{'|'.join(FORMATS)})|(?P<good>{'|'.join(PROPERTIES)})"
    r"|(?P<warning>floordiv|ceildiv|mod|[0-9][\w.]*))\b"
)


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


class _Highlighter(QSyntaxHighlighter):
    @override
    def highlightBlock(self, text: str) -> None:
        for token in _TOKENS.finditer(text):
            self.setFormat(token.start(), _qt_length(token[0]), QColor(getattr(theme.current(), token.lastgroup or "")))


class AttributeEditor(QPlainTextEdit):
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._line_end, self._text, self._text_as_shown = "\n", "", ""
        self._highlighter = _Highlighter(self.document())
        self.setAccessibleName("Encoding text")
        self.setFont(theme.fixed_font())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # The document's history covers the text and the pictures together.
        self.textChanged.connect(self._changed)

    def show_text(self, text: str, error: EncodingError | None) -> None:
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        if text != self._text:
            self._text = text
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._text_as_shown = self.toPlainText()
        self.setFixedHeight(self.fontMetrics().lineSpacing() * min(max(text.count("\n") + 1, 2), 6) + 12)
        marks = []
        if error:
            start, end = (_qt_length(text[:at].replace("\r\n", "\n")) for at in error.span)
            last = self.document().characterCount() - 1
            cursor, style = QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(max(0, min(start, last - 1)))
            cursor.setPosition(min(max(end, start + 1), last), QTextCursor.MoveMode.KeepAnchor)
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(tint := QColor(theme.current().error))
            tint.setAlpha(45)
            style.setBackground(tint)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = cursor, style  # pyright: ignore[reportAttributeAccessIssue]
        self.setExtraSelections(marks)

    def _changed(self) -> None:
        # Highlighting signals a change too, and Qt does not give back every character exactly as it got it.
        if self.toPlainText() != self._text_as_shown:
            self._text_as_shown = self.toPlainText()
            self._text = self._text_as_shown.replace("\n", self._line_end)
            self.typed.emit(self._text)

    @override
    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, (keys.Undo, keys.Redo)))
        ):
            return False
        if event.type() == QEvent.Type.PaletteChange and "_highlighter" in vars(self):
            self._highlighter.rehighlight()
        return super().event(event)
