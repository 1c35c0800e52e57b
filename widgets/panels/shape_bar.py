"""The four fields that hold the current shape."""

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from ...engine.calls.commands import CLIENT, parse_command
from ...engine.domain.shape import AXIS_LABELS
from ..common.parts import label, row
from ..state.services import Services


class ShapeBar(QWidget):
    """Any field also takes a whole shape, such as 6144x64x4096, or a pasted bench command."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._context, self._messages = services.context, services.messages
        self.fields = {axis: QLineEdit() for axis in AXIS_LABELS}
        layout = row(spacing=4)
        for axis, field in self.fields.items():
            field.setAccessibleName(AXIS_LABELS[axis])
            field.setToolTip("A size such as 4k, a whole shape such as 6144x64x4096, or a pasted bench command")
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * (7 if axis == "batch" else 10)))
            field.editingFinished.connect(self.commit)
            layout.addWidget(label(f" {AXIS_LABELS[axis]}", "heading"))
            layout.addWidget(field)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._context.shape_changed.connect(self._write)
        self._write()

    def take_focus(self) -> None:
        self.fields["m"].setFocus()
        self.fields["m"].selectAll()

    def _write(self) -> None:
        for axis, field in self.fields.items():
            if field.text() != (text := str(getattr(self._context.shape, axis))) or field.isModified():
                field.setText(text)

    def commit(self) -> None:
        typed = {axis: field.text() for axis, field in self.fields.items() if field.isModified()}
        if not typed:
            return
        with self._messages.complaining():
            shape = self._context.shape
            if pasted := next(filter(CLIENT.search, typed.values()), None):
                typed, command = {}, parse_command(pasted)
                self._context.call_pasted.emit(command.gemm_type)
                shape = command.shape
                if command.warning:
                    self._messages.complain(command.warning)
            for axis, text in typed.items():
                shape = shape.retyped(axis, text)
            self._context.set_shape(shape)
        self._write()
