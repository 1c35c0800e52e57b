"""The controls for what a file cannot say: a model's tokens, a table's order, a replay's capture."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from ...engine import InputError
from ...engine.workload.document import Workload
from ...engine.workload.sources.model import token_counts
from ...engine.workload.sources.source import ReadOptions
from ..common.parts import STRETCH, button, column, combo, holding, label, row

_OWN_TYPE = "The model's own"
_TYPES = ("bf16", "f16", "f32", "f8", "i8")


def _degree(name: str) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=4096)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


class ReadControls(QWidget):
    """It shows only those that apply to the workload's source."""

    changed = Signal(object)  # The new `ReadOptions`.
    capture_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options = ReadOptions()
        self.tokens = QLineEdit(placeholderText="such as 1, 64, 8192")
        self.tokens.setAccessibleName("Token counts")
        self.tokens.editingFinished.connect(self._edited)
        self.tensor_parallel, self.expert_parallel = _degree("Tensor parallel"), _degree("Expert parallel")
        for box in (self.tensor_parallel, self.expert_parallel):
            box.valueChanged.connect(self._edited)
        self.types = combo("Type", [_OWN_TYPE, *_TYPES], self._edited)
        self.swap = QCheckBox("Swap M and N")
        self.swap.toggled.connect(self._edited)
        self.capture = button("Join a capture…", self.capture_requested.emit)
        self.capture.setToolTip("A graph replay has no shapes. The trace of the graph's capture gives them.")
        self._parts = {
            "tokens": holding(row(label("Tokens"), self.tokens)),
            "tensor_parallel": holding(row(label("Tensor parallel"), self.tensor_parallel)),
            "expert_parallel": holding(row(label("Expert parallel"), self.expert_parallel)),
            "types": self.types,
            "swaps_m_and_n": self.swap,
            "capture": self.capture,
        }
        self.error = label(tone="error", wrap=True)
        self.setLayout(column(row(*self._parts.values(), STRETCH, spacing=10), self.error, margin=4, spacing=4))
        self.hide()

    def show_workload(self, workload: Workload) -> None:
        self._options = options = workload.options
        applying = set(workload.source.options if workload.source else ())
        if not (options.capture or any("replay" in kernel.reason for kernel in workload.reading.shapeless)):
            applying.discard("capture")
        for name, part in self._parts.items():
            part.setVisible(name in applying)
        with QSignalBlocker(self):
            self.tokens.setText(", ".join(map(str, options.tokens)))
            self.tensor_parallel.setValue(options.tensor_parallel)
            self.expert_parallel.setValue(options.expert_parallel)
            self.types.setCurrentText(options.types or _OWN_TYPE)
            self.swap.setChecked(options.swaps_m_and_n)
        self._options = options
        self.error.hide()
        self.setVisible(bool(applying))

    def refuse(self, error: Exception) -> None:
        self.error.setText(f"The table is as it was: {error}")
        self.error.show()

    def _edited(self) -> None:
        try:
            tokens = tuple(token_counts(text)) if (text := self.tokens.text().strip()) else ()
        except InputError as error:
            self.refuse(error)
            return
        options = replace(
            self._options,
            tokens=tokens,
            tensor_parallel=self.tensor_parallel.value(),
            expert_parallel=self.expert_parallel.value(),
            types=self.types.currentText() if self.types.currentIndex() else None,
            swaps_m_and_n=self.swap.isChecked(),
        )
        if options != self._options or not self.error.isHidden():
            self._options = options
            self.changed.emit(options)
