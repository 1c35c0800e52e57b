"""The four fields that hold the current shape."""

import re

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from ..engine import InputError, Shape
from ..engine.shape import AXIS_LABELS
from .context import Context
from .parts import label, row

_THOUSANDS = re.compile(r"(?<!\d{4}),(?=\d{3}(?!\d))")


class ShapeBar(QWidget):
    """Any field also takes a whole shape, such as 6144x64x4096."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.fields = {axis: QLineEdit() for axis in AXIS_LABELS}
        layout = row(spacing=4)
        for axis, field in self.fields.items():
            field.setAccessibleName(AXIS_LABELS[axis])
            field.setToolTip("A size, or a whole shape such as 6144x64x4096")
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * (7 if axis == "batch" else 10)))
            field.editingFinished.connect(self.commit)
            layout.addWidget(label(f" {AXIS_LABELS[axis]}", "heading"))
            layout.addWidget(field)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        context.shape_changed.connect(self._write)
        self._write()

    def take_focus(self) -> None:
        self.fields["m"].setFocus()
        self.fields["m"].selectAll()

    def _write(self) -> None:
        for axis, field in self.fields.items():
            if field.text() != (text := str(getattr(self._context.shape, axis))) or field.isModified():
                field.setText(text)

    def commit(self) -> None:
        if not any(field.isModified() for field in self.fields.values()):
            return
        texts = [_THOUSANDS.sub("", field.text()).strip() for field in self.fields.values()]
        whole = next((text for text in texts if not text.isdecimal()), None)
        try:
            self._context.set_shape(Shape.parse("x".join(texts) if whole is None else whole))
        except InputError as error:
            self._context.complain(error)
        self._write()
