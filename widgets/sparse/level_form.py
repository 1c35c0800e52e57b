"""Controls for an encoding's formats, properties, block sizes and widths."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QFrame, QScrollArea, QSpinBox, QWidget

from ...engine.plumbing.words import shortened
from ...engine.sparse.encoding import WIDTHS, Encoding
from ...engine.sparse.levels import FORMATS, FORMATS_WITH_PROPERTIES, PROPERTIES
from ...engine.sparse.mlir import edits
from ..common.parts import STRETCH, holding, label, row

_Control = QComboBox | QCheckBox | QSpinBox
_NAMES = {"block": "Block size of dimension {}", "position_width": "posWidth", "coordinate_width": "crdWidth"}


class LevelForm(QScrollArea):
    """Controls are rebuilt only when their number changes, so that the keyboard's focus stays put."""

    changed = Signal(object, str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._encoding: Encoding | None = None
        self.controls: dict[tuple[str, int], _Control] = {}
        self._edits: dict[QWidget, tuple[str, Callable[[Encoding], Encoding]]] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_encoding(self, encoding: Encoding | None) -> None:
        old = self._encoding
        self.setEnabled(encoding is not None)
        if encoding is None:
            return
        self._encoding = encoding
        if old is None or (len(old.levels), old.names()) != (len(encoding.levels), encoding.names()):
            self._build(encoding)
        for (name, at), control in self.controls.items():
            with QSignalBlocker(control):
                self._fill(control, name, at, encoding)

    def _fill(self, control: _Control, name: str, at: int, encoding: Encoding) -> None:
        if isinstance(control, QCheckBox):
            level = encoding.levels[at]
            control.setChecked(name in level.properties)
            applies = level.format == "singleton" if name == "soa" else level.format in FORMATS_WITH_PROPERTIES
            control.setVisible(applies)
        elif isinstance(control, QSpinBox):
            control.setValue(min(encoding.blocks[at], control.maximum()) if name == "block" else encoding.levels[at].n)
            control.setVisible(name == "block" or encoding.levels[at].format == "structured")
        elif name == "format":
            control.setCurrentText(encoding.levels[at].format)
            control.setToolTip(FORMATS[encoding.levels[at].format])
        else:
            control.setCurrentIndex(WIDTHS.index(getattr(encoding, name)))

    def _build(self, encoding: Encoding) -> None:
        focused = next((key for key, control in self.controls.items() if control.hasFocus()), None)
        self.controls, self._edits, form = {}, {}, QFormLayout(verticalSpacing=3)
        for at in range(len(encoding.levels)):
            self._add_level(form, at)
        blocks = [self._block(number, name) for number, name in enumerate(encoding.names()[0])]
        for start in range(0, len(blocks), 2):
            form.addRow(label("" if start else "Blocks"), row(*blocks[start : start + 2], STRETCH))
        widths = row(self._width("position_width"), label("crdWidth"), self._width("coordinate_width"), STRETCH)
        form.addRow("posWidth", widths)
        if old := self.takeWidget():
            old.deleteLater()  # The control that made this edit is still in its handler.
        self.setWidget(holding(form))
        if focused in self.controls:
            self.controls[focused].setFocus()

    def _add_level(self, form: QFormLayout, at: int) -> None:
        box, kept = QComboBox(), QSpinBox(maximum=255, prefix="n = ")
        box.addItems(list(FORMATS))
        self._wire("format", at, box, "Change format", lambda old: edits.with_format(old, at, box.currentText()))
        self._wire("n", at, kept, "Change n", lambda old: edits.with_kept(old, kept.value()))
        form.addRow(f"l{at}", row(box, kept, STRETCH))
        form.addRow("", row(*(self._property(at, name) for name in PROPERTIES), STRETCH, spacing=6))

    def _property(self, at: int, name: str) -> QCheckBox:
        box = QCheckBox(name)
        box.setToolTip(PROPERTIES[name])
        self._wire(
            name, at, box, f"Change {name}", lambda old: edits.with_property(old, at, name, present=box.isChecked())
        )
        return box

    def _block(self, number: int, name: str) -> QSpinBox:
        box = QSpinBox(minimum=1, maximum=65536, prefix=f"{shortened(name, 6)}: ")
        self._wire("block", number, box, "Change block size", lambda old: edits.with_block(old, number, box.value()))
        return box

    def _width(self, name: str) -> QComboBox:
        box = QComboBox()
        box.addItems([str(width or "index") for width in WIDTHS])
        self._wire(name, 0, box, "Change width", lambda old: replace(old, **{name: WIDTHS[box.currentIndex()]}))
        return box

    def _wire(self, name: str, at: int, control: _Control, title: str, edit: Callable[[Encoding], Encoding]) -> None:
        self.controls[name, at], self._edits[control] = control, (title, edit)
        control.setAccessibleName(_NAMES.get(name, f"l{{}} {name}").format(at))
        if isinstance(control, QSpinBox):
            control.setKeyboardTracking(False)
        if isinstance(control, QComboBox):
            control.activated.connect(self._edit)
        else:
            (control.toggled if isinstance(control, QCheckBox) else control.valueChanged).connect(self._edit)

    def _edit(self) -> None:
        if self._encoding and isinstance(control := self.sender(), QWidget) and control in self._edits:
            title, edit = self._edits[control]
            self.changed.emit(edit(self._encoding), title)
