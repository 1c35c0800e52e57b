"""The list in which users collect kernels to export."""

from collections.abc import Iterable
from copy import copy

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ...engine.domain.document import Document
from ...engine.domain.selector import Choice
from ...engine.plumbing.columns import Column
from ..common.column_table import ColumnView
from ..common.context import Context
from ..common.dragging import start_drag
from ..common.parts import STRETCH, button, column, row


class ChosenPanel(QWidget):
    changed = Signal()

    def __init__(self, context: Context, export_menu: QMenu) -> None:
        super().__init__()
        self._context = context
        self.choices: list[Choice] = []
        self.view = ColumnView("Chosen configs", "Choose (Ctrl+D) adds the selected kernel with the current shape.")
        self.view.allow_drags()
        self.view.drag_started.connect(self._drag)
        self.view.copied.connect(self._copy)
        self._remove = button("Remove", self.remove_selected, "Remove the selected configs")
        export = QPushButton("Export")
        export.setMenu(export_menu)
        QShortcut(QKeySequence("Del"), self.view, self.remove_selected, context=Qt.ShortcutContext.WidgetShortcut)
        self.setLayout(column(self.view, row(STRETCH, self._remove, export, margin=4)))
        self._show()

    def add(self, choices: Iterable[Choice]) -> None:
        self.choices = list(dict.fromkeys([*self.choices, *choices]))
        self._show()

    def follow_moves(self, moves: list[tuple[Document, Document]]) -> None:
        """Each pair is a document before and after it was saved under another name."""
        new_of = {id(old): new for old, new in moves}
        for place, choice in enumerate(self.choices):
            if new := new_of.get(id(choice.document)):
                self.choices[place] = moved = copy(choice)
                moved.document = new
        self._show()

    def remove_selected(self) -> None:
        gone = set(self.view.selected_rows().tolist())
        self.view.clearSelection()
        self.choices = [choice for place, choice in enumerate(self.choices) if place not in gone]
        self._show()

    def _copy(self) -> None:
        if len(rows := self.view.selected_rows()):
            self._context.clipboard = self.choices[rows[0]]

    def _drag(self) -> None:
        choice = self.choices[self.view.currentIndex().row()]
        start_drag(self, choice, choice.label)

    def _show(self) -> None:
        records = [(str(choice.shape), choice.label, choice.document.name) for choice in self.choices]
        self.view.show_rows(Column.of_records(("Shape", "Kernel", "File"), records))
        self.view.fit_columns()
        self._remove.setEnabled(bool(records))
        self.changed.emit()
