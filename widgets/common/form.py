"""A small dialog of labelled fields. It stays open, saying why, while what it asks for is refused."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)
from typing_extensions import override

from ...engine import InputError
from .parts import column, label

Field = QComboBox | QLineEdit | QSpinBox | QCheckBox | QPlainTextEdit


class Form(QDialog):
    def __init__(
        self, parent: QWidget, title: str, fields: dict[str, Field], apply: Callable[..., object], note: str = ""
    ) -> None:
        """`apply` takes the fields' values in order."""
        super().__init__(parent)
        self.fields = fields
        self._apply = apply
        self.setWindowTitle(title)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 46))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows = rows = QFormLayout()
        for name, field in fields.items():
            field.setAccessibleName(name)
            rows.addRow(name, field)
        self.error = label(tone="error", wrap=True)
        self.error.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.note = label(note, "muted", wrap=True)
        if not note:
            self.note.hide()
        self.setLayout(column(label(title, "heading"), rows, self.note, self.error, buttons, margin=10, spacing=6))

    def pop_up(self, corner: QPoint) -> None:
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setStyleSheet("QDialog { border: 1px solid palette(mid); }")
        self.setMinimumWidth(0)
        self.adjustSize()
        room = self.screen().availableGeometry().adjusted(0, 0, -self.width(), -self.height() - 60)
        self.move(min(corner.x(), room.right()), min(corner.y(), room.bottom()))
        self.show()
        fields = list(self.fields.values())
        field = next((each for each in fields if isinstance(each, QLineEdit)), fields[0])
        field.setFocus(Qt.FocusReason.TabFocusReason)

    @override
    def accept(self) -> None:
        try:
            self._apply(*map(_value, self.fields.values()))
        except InputError as error:
            self.refuse(error)
        else:
            super().accept()

    def refuse(self, error: Exception) -> None:
        is_in_typed_text = isinstance(error, InputError) and error.line and not error.path
        self.error.setText(f"Line {error}" if is_in_typed_text else str(error))
        self.error.show()
        self.adjustSize()


def _value(field: Field) -> Any:
    if isinstance(field, QComboBox):
        return field.currentData()
    if isinstance(field, QCheckBox):
        return int(field.isChecked())
    if isinstance(field, QPlainTextEdit):
        return field.toPlainText()
    return field.value() if isinstance(field, QSpinBox) else field.text()


def choice(items: Iterable[str] | dict[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    for item in items:
        box.addItem(items[item] if isinstance(items, dict) else item, item)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box
