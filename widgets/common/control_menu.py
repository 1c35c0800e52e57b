"""Mirrors the controls on screen as a menu, so that the keyboard and the command palette reach each by name."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QMenu, QPushButton, QSpinBox, QTabWidget, QWidget
from shiboken6 import isValid

from .parts import menu_text

_MOST_ITEMS = 30


def _pick(box: QComboBox, place: int) -> None:
    box.setCurrentIndex(place)
    box.activated.emit(place)


def _reading_order(control: QWidget) -> tuple[int, int]:
    """Controls in one row share their middle, but for rounding."""
    start = control.mapToGlobal(QPoint(0, min(control.height(), 2 * control.fontMetrics().height()) // 2))
    return round(start.y() / 8), start.x()


class ControlMenu(QMenu):
    def __init__(self, parent: QWidget, scopes: Callable[[], Iterable[QWidget]]) -> None:
        """Each scope's controls make a group."""
        super().__init__("&Controls", parent)
        self._scopes = scopes
        self._runs: dict[QAction, tuple[QWidget, Callable[[], object]]] = {}
        self._submenus: list[QMenu] = []
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for menu in self._submenus:
            menu.deleteLater()
        self._runs, self._submenus = {}, []
        for scope in self._scopes():
            in_use = (each for each in scope.findChildren(QWidget) if each.isVisible() and each.isEnabled())
            for control in sorted(in_use, key=_reading_order):
                self._mirror(control)
            self.addSeparator()
        if not self._runs:
            self.addAction("No controls are in view").setEnabled(False)

    def _mirror(self, control: QWidget) -> None:
        name = menu_text(control.accessibleName())
        if isinstance(control, QTabWidget):
            for place in filter(control.isTabVisible, range(control.count()) if control.count() > 1 else ()):
                self._add(self, f"Show {control.tabText(place)}", control, partial(control.setCurrentIndex, place))
        elif isinstance(control, QCheckBox):
            self._add(self, name or control.text(), control, control.click, is_on=control.isChecked())
        elif isinstance(control, QPushButton) and not control.menu():  # A button's menu is in the menu bar already.
            self._add(self, name or control.text(), control, control.click)
        elif isinstance(control, QComboBox) and 0 < control.count() <= _MOST_ITEMS:
            self._submenus.append(menu := QMenu(name, self))
            self.addMenu(menu)
            for place in range(control.count()):
                text, is_on = menu_text(control.itemText(place)), place == control.currentIndex()
                self._add(menu, text, control, partial(_pick, control, place), is_on=is_on)
        elif isinstance(control, QComboBox | QLineEdit | QSpinBox) and name:
            self._add(self, f"{name}…", control, control.setFocus)

    def _add(
        self, menu: QMenu, text: str, control: QWidget, run: Callable[[], object], *, is_on: bool | None = None
    ) -> None:
        action = menu.addAction(text, self._run)
        action.setCheckable(is_on is not None)
        action.setChecked(bool(is_on))
        self._runs[action] = control, run

    def _run(self) -> None:
        if isinstance(action := self.sender(), QAction) and isValid(self._runs[action][0]):
            self._runs[action][1]()
