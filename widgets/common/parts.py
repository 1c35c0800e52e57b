"""Small building blocks. Qt reads markup in labels and ampersands in menus, so text from files passes through here."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTabWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)
from typing_extensions import override

from ...engine import InputError
from . import theme

STRETCH = None
SETTLING = "settling"
_Box = TypeVar("_Box", bound=QBoxLayout)


def label(text: str = "", tone: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("tone", tone)
    made.setWordWrap(wrap)
    return made


def tooltip(text: str) -> str:
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def paragraph(text: str, tone: str = "") -> str:
    return f'<p class="{tone}">{escape(text)}</p>'


def elided(widget: QWidget, text: str, width: float) -> str:
    return widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], name: str = "") -> QPushButton:
    """`name` says in full what a terse text does."""
    made = QPushButton(text)
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setAutoDefault(False)  # In a dialog, Enter belongs to the button that ends it.
    made.clicked.connect(clicked)
    return made


def ticked(text: str, tip: str) -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tip)
    made.setChecked(True)
    return made


def combo(name: str, items: Iterable[str], changed: Callable[[], object]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.addItems(list(items))
    made.currentIndexChanged.connect(changed)
    return made


def refill(box: QComboBox, items: Iterable[str]) -> None:
    """Replace the items without a signal, keeping the choice if it is still there."""
    with QSignalBlocker(box):
        chosen = box.currentText()
        box.clear()
        box.addItems(list(items))
        box.setCurrentText(chosen)


def pick_item(box: QComboBox, text: str | None) -> None:
    """Choose an item by name, in any case, for the command line."""
    if text is not None:
        if (place := box.findText(text, Qt.MatchFlag.MatchFixedString)) < 0:
            items = ", ".join(box.itemText(place) for place in range(min(box.count(), 12)))
            more = ", …" if box.count() > 12 else ""
            raise InputError(f"{box.accessibleName()}: {text!r} is not among {items}{more}")
        box.setCurrentIndex(place)


def _filled(box: _Box, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int) -> _Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def tabbed(pages: Mapping[str, QWidget]) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.tabBar().setDrawBase(False)
    made.tabBar().setAcceptDrops(True)
    made.tabBar().setChangeCurrentOnDrag(True)
    for title, page in pages.items():
        made.addTab(page, title)
    return made


def bring_forward(widget: QWidget) -> None:
    """Turn to the tabs that hold a widget."""
    while parent := widget.parentWidget():
        if isinstance(tabs := parent.parentWidget(), QTabWidget):
            tabs.setCurrentWidget(widget)
        widget = parent


def settling_timer(parent: QWidget, then: Callable[[], object]) -> QTimer:
    """Restart it on each change of a view, and `then` runs once the changes pause."""
    timer = QTimer(parent, singleShot=True, interval=25)
    timer.setObjectName(SETTLING)
    timer.timeout.connect(then)
    return timer


def ask(parent: QWidget, question: str, *answers: str) -> str | None:
    """Cancel gives None."""
    box = QMessageBox(QMessageBox.Icon.Question, "gemmscope", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.exec()
    box.deleteLater()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None)


class ElidedLabel(QLabel):
    """This label never widens its window."""

    def __init__(self, tone: str = "muted") -> None:
        super().__init__()
        self.full_text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str) -> None:
        self.full_text = text
        self.setToolTip(tooltip(text))
        self.setText(elided(self, text, self.width()))

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self.full_text)


class PaintedWidget(QWidget):
    def draw(self, painter: QPainter) -> None:
        """The background is filled already, and the pen is muted."""

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().base))
            painter.setPen(QColor(theme.current().muted))
            self.draw(painter)


class Banner(QFrame):
    """A banner offers at most one thing to do about its message."""

    accepted = Signal()
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.hide()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.action = button("", self._accept)
        self.bar = row(self.message, self.action, button("Dismiss", self._dismiss), margin=6)
        self.bar.setStretch(0, 1)
        self.setLayout(self.bar)

    def offer(self, message: str, action: str = "") -> None:
        self.message.setText(message)
        self.action.setText(action)
        self.action.setVisible(bool(action))
        self.show()

    def _dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()

    def _accept(self) -> None:
        self.hide()
        self.accepted.emit()


class Page(QTextBrowser):
    """A page shows rich text, so callers escape what came from files."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(theme.MARGIN)
        self._html = ""

    def show_html(self, html: str) -> None:
        self._html = html
        colours = theme.current()
        self.document().setDefaultStyleSheet(f"""
            h3 {{ margin: 0 0 4px 0; }} h4 {{ margin: 8px 0 2px 0; }} p {{ margin: 0 0 3px 0; }}
            a {{ color: {colours.accent}; text-decoration: none; }} .muted {{ color: {colours.muted}; }}
            .error {{ color: {colours.error}; }} .warning {{ color: {colours.warning}; }}
            .bar {{ background-color: {colours.accent}; font-size: 2px; }}
            .track {{ background-color: {colours.line}; font-size: 2px; }}
        """)
        self.setHtml(html)

    @override
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.show_html(self._html)
