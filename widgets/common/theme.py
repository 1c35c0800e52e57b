"""Colours by role, for light and dark. Widgets ask here and hold no colours of their own."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from ...engine.domain.selector import PALETTE_SIZE

MARGIN = 8


@dataclass(frozen=True, slots=True)
class Theme:
    window: str
    base: str
    stripe: str
    line: str
    text: str
    muted: str
    accent: str
    selection: str
    error: str
    warning: str
    good: str


LIGHT = Theme(
    "#f3f4f6",
    "#ffffff",
    "#f8f9fb",
    "#d5d9df",
    "#1b1f27",
    "#5d6675",
    "#0b63c5",
    "#d5e6fb",
    "#b3261e",
    "#9a5b00",
    "#11734b",
)
DARK = Theme(
    "#1f232a",
    "#16191e",
    "#1b1f25",
    "#383f4a",
    "#e4e7ec",
    "#9aa4b2",
    "#6cb2ff",
    "#24405f",
    "#ff8a80",
    "#f0b350",
    "#5fd39b",
)
INK, PAPER = "#14171c", "#ffffff"
"""These go over kernel colours, which are the same in both themes."""


def _rgb(colours: str) -> np.ndarray:
    return np.array([list(bytes.fromhex(colour)) for colour in colours.split()], float)


# Hues from Paul Tol's schemes for colour-blind readers, then paler ones.
_HUES = _rgb("77aadd ee8866 eedd88 44bb99 ffaabb 99ddff bbcc33 ba8db4 f6c141")
_CATEGORIES = np.concatenate([_HUES, _HUES[:-1] * 0.5 + 255 * 0.5]).astype(np.uint8)
# Stops along viridis, whose lightness rises evenly.
_RAMP = _rgb("440154 3b528b 21918c 5ec962 fde725")


def channels(colour: str) -> np.ndarray:
    return _rgb(colour.removeprefix("#"))[0].astype(np.uint8)


def category_colours(codes: np.ndarray) -> np.ndarray:
    return _CATEGORIES[codes % PALETTE_SIZE]


def category_colour(code: int) -> QColor:
    return QColor(*category_colours(np.array(code)).tolist())


def ramp_colours(fractions: np.ndarray) -> np.ndarray:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.stack([np.interp(fractions, stops, channel) for channel in _RAMP.T], axis=-1).astype(np.uint8)


def ink_on(colour: QColor) -> QColor:
    return QColor(INK if 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.5 else PAPER)


def current() -> Theme:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def icon(name: str) -> QIcon:
    import qtawesome

    return qtawesome.icon(f"mdi6.{name}", color=current().text, color_disabled=current().line)


def fixed_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(QApplication.font().pointSizeF())
    return font


def small_font() -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * 0.88)
    return font


def apply(scheme: str = "system") -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if scheme == "dark" or (scheme == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(theme.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.window, (role.Window, role.Button)),
        (theme.base, (role.Base, role.ToolTipBase)),
        (theme.stripe, (role.AlternateBase,)),
        (theme.line, (role.Mid,)),
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (theme.selection, (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    application.setPalette(palette)
    application.setStyleSheet(f"""
        QToolBar {{ border: none; border-bottom: 1px solid {theme.line}; padding: 3px; spacing: 4px; }}
        QDockWidget::title {{ padding: 5px {MARGIN}px; background: {theme.window}; }}
        QMainWindow::separator, QSplitter::handle {{ background: {theme.line}; width: 1px; height: 1px; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {theme.line}; }}
        QTabBar::tab {{ padding: 5px 12px; border: none; border-bottom: 2px solid transparent; color: {theme.muted}; }}
        QTabBar::tab:selected {{ border-bottom-color: {theme.accent}; color: {theme.text}; }}
        QTabBar QToolButton {{ padding: 0; margin: 0; color: {theme.muted}; max-width: 16px; max-height: 16px; }}
        QTableView, QTreeView, QListView, QTextBrowser {{ border: none; }}
        QLineEdit {{ border: 1px solid {theme.line}; border-radius: 2px; padding: 2px; }}
        QLineEdit:focus {{ border-color: {theme.accent}; }}
        QCheckBox::indicator:unchecked {{ border: 1px solid {theme.muted}; border-radius: 2px; }}
        QHeaderView {{ background: {theme.base}; }}
        QHeaderView::section {{
            background: {theme.base}; color: {theme.muted}; padding: 3px 6px;
            border: none; border-bottom: 1px solid {theme.line};
        }}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QStatusBar {{ border-top: 1px solid {theme.line}; }}
        QStatusBar::item {{ border: none; }}
        QProgressBar {{ border: none; background: {theme.line}; max-height: 6px; border-radius: 3px; }}
        QProgressBar::chunk {{ background: {theme.accent}; border-radius: 3px; }}
        QLabel[tone="muted"] {{ color: {theme.muted}; }}
        QLabel[tone="error"] {{ color: {theme.error}; }}
        QLabel[tone="warning"] {{ color: {theme.warning}; }}
        QLabel[tone="title"] {{ font-size: 20pt; font-weight: 600; }}
        QLabel[tone="heading"] {{ font-weight: 600; }}
        QFrame#veil {{ background: #a8{theme.base[1:]}; }}
        QFrame#banner {{ background: {theme.selection}; }}
        QPushButton#card {{
            text-align: left; padding: 9px 12px; border-radius: 6px;
            border: 1px solid {theme.line}; background: {theme.base};
        }}
        QPushButton#card:hover, QPushButton#card:focus {{ border-color: {theme.accent}; }}
    """)
