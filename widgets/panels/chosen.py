"""The list in which users collect kernels to export."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from ...engine.plumbing.columns import Column
from ..common.column_table import ColumnView
from ..common.dragging import start_drag
from ..common.parts import STRETCH, button, column, row
from ..state.services import Services


class ChosenPanel(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._chosen, self._clipboard = services.context.chosen, services.clipboard
        self._chosen.changed.connect(self._show)
        self.view = ColumnView("Chosen configs", "Choose (Ctrl+D) adds the selected kernel with the current shape.")
        self.view.allow_drags()
        self.view.drag_started.connect(self._drag)
        self.view.copied.connect(self._copy)
        self._remove = button("Remove", self.remove_selected, "Remove the selected configs")
        self.export = QPushButton("Export")
        QShortcut(QKeySequence("Del"), self.view, self.remove_selected, context=Qt.ShortcutContext.WidgetShortcut)
        self.setLayout(column(self.view, row(STRETCH, self._remove, self.export, margin=4)))
        self._show()

    def remove_selected(self) -> None:
        gone = set(self.view.selected_rows().tolist())
        self.view.clearSelection()
        self._chosen.remove(gone)

    def _copy(self) -> None:
        if len(rows := self.view.selected_rows()):
            self._clipboard.payload = self._chosen.choices[rows[0]]

    def _drag(self) -> None:
        choice = self._chosen.choices[self.view.currentIndex().row()]
        start_drag(self, choice, choice.label)

    def _show(self) -> None:
        records = [(str(choice.shape), choice.label, choice.document.name) for choice in self._chosen.choices]
        self.view.show_rows(Column.of_records(("Shape", "Kernel", "File"), records))
        self.view.fit_columns()
        self._remove.setEnabled(bool(records))
