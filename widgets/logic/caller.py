"""The controls that say who asks a Tensile table: the release, and a pasted call."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...engine.domain.gemm_type import GemmType
from ...engine.domain.release import GENERATION_NAMES
from ...engine.plumbing.words import shortened
from ..common.parts import button, combo, row

_GENERATIONS = {"Release as found": None} | {name[0].upper() + name[1:]: key for key, name in GENERATION_NAMES.items()}


class ReleaseChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.names = combo("ROCm release whose rules apply", _GENERATIONS, lambda: self.changed.emit())
        self.setLayout(row(self.names))

    @property
    def generation(self) -> str | None:
        return _GENERATIONS[self.names.currentText()]

    def choose(self, generation: str | None) -> None:
        self.names.setCurrentIndex(list(_GENERATIONS.values()).index(generation))


class CallChip(QWidget):
    """Shows what a call says that no other control does. A click forgets it."""

    forgotten = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.button = button("", lambda: self.forgotten.emit(), "Forget the call")
        self.setLayout(row(self.button))
        self.hide()

    def show_call(self, gemm_type: GemmType | None, shown_elsewhere: GemmType) -> None:
        parts = [each for each in gemm_type.features if each not in shown_elsewhere.features] if gemm_type else []
        words = ", ".join(filter(None, [*parts, str(gemm_type.call) if gemm_type else ""]))
        self.button.setText(f"{shortened(words, 40).replace('&', '&&')}  ×")
        self.button.setAccessibleName(f"Forget the call's {words}")
        self.button.setToolTip("Click to go back to the library's defaults.")
        self.setVisible(bool(words))
