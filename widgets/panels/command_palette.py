"""Finds any menu command by a few typed words, and runs it."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QMenuBar, QWidget
from typing_extensions import override

from ...engine.plumbing.columns import Column
from ..common.column_table import ColumnView
from ..common.parts import column

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -10, Qt.Key.Key_PageDown: 10}


def _menus_in(widget: QWidget) -> dict[QAction, QMenu]:
    return {menu.menuAction(): menu for menu in widget.findChildren(QMenu)}


def _walk(menu: QMenu | QMenuBar, trail: str, menus: dict[QAction, QMenu]) -> Iterator[tuple[str, QAction]]:
    for action in menu.actions():
        if action.isSeparator() or not (action.isEnabled() and action.isVisible()):
            continue
        if inner := menus.get(action):
            inner.aboutToShow.emit()  # Some menus are filled only then.
            yield from _walk(inner, f"{trail}{action.iconText()} ▸ ", menus | _menus_in(inner))
        else:
            yield trail + action.iconText(), action


class CommandPalette(QDialog):
    def __init__(self, bar: QMenuBar) -> None:
        super().__init__(bar.window())
        self.setWindowTitle("Run a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._commands = self._found = list(_walk(bar, "", _menus_in(bar.window())))
        self.search = QLineEdit(placeholderText="Type a few words of a command")
        self.search.setAccessibleName("Command")
        self.search.textChanged.connect(self._narrow)
        self.list = ColumnView("Commands", "No command has those words.", squeezed=0)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.row_activated.connect(self._run)
        self.setLayout(column(self.search, self.list, margin=8, spacing=6))
        self.resize(560, 400)
        self._narrow("")

    def _narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        self._found = [each for each in self._commands if all(word in each[0].casefold() for word in words)]
        native = QKeySequence.SequenceFormat.NativeText
        records = [(name, action.shortcut().toString(native)) for name, action in self._found]
        self.list.show_rows(Column.of_records(("Command", "Keys"), records))
        self.list.select_rows([0] if records else [])

    @override
    def keyPressEvent(self, arg__1: QKeyEvent) -> None:
        if arg__1.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and len(rows := self.list.selected_rows()):
            self._run(int(rows[0]))
        elif arg__1.key() in _STEPS:
            at = next(iter(self.list.selected_rows().tolist()), 0) + _STEPS[Qt.Key(arg__1.key())]
            self.list.select_rows([min(max(at, 0), len(self._found) - 1)] if self._found else [])
        else:
            super().keyPressEvent(arg__1)

    def _run(self, row: int) -> None:
        self.accept()
        self._found[row][1].trigger()
