"""The controls that say which GPU and which kind of GEMM a library is asked about."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ...engine.domain.devices import Gpu
from ...engine.domain.gemm_type import GemmType
from ...engine.library.document import Library
from ..common.parts import STRETCH, combo, refill, row

_CHOOSE = "Choose the GPU…"
_SCALES = {"No scales": "", "Scalar scales": "scalar", "Vector scales": "vector", "Block scales": "block"}


class QueryBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._gpus: dict[str, Gpu] = {}
        self._kinds: dict[str, GemmType] = {}
        self._others = GemmType()
        """This keeps a workload row's features that have no control here."""
        self.gpus = combo("GPU", [], self._list_kinds)
        self.kinds = combo("Types and transposes", [], self._edited)
        self.kinds.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.kinds.setMinimumContentsLength(12)
        self.kinds.view().setMinimumWidth(320)
        self.bias, self.activation = QCheckBox("Bias"), QCheckBox("Activation")
        for box in (self.bias, self.activation):
            box.toggled.connect(self._edited)
        self.scales = combo("Scales of A and B", _SCALES, self._edited)
        self.setLayout(row(self.gpus, self.kinds, self.bias, self.activation, self.scales, STRETCH, margin=4))

    @property
    def gpu(self) -> Gpu | None:
        return self._gpus.get(self.gpus.currentText())

    @property
    def kind(self) -> GemmType | None:
        plain = self._kinds.get(self.kinds.currentText())
        parts = {
            "bias": self.bias.isChecked(),
            "activation": self.activation.isChecked(),
            "scales": _SCALES[self.scales.currentText()],
        }
        return plain and replace(
            plain, **parts, output_scales=self._others.output_scales, alpha_vector=self._others.alpha_vector
        )

    def show_library(self, library: Library, gpus: list[Gpu], usual: Gpu | None) -> None:
        self._library, self._gpus, chosen = library, {str(gpu): gpu for gpu in gpus}, self.gpu or usual
        refill(self.gpus, self._gpus if len(gpus) == 1 else [_CHOOSE, *self._gpus])
        with QSignalBlocker(self.gpus):
            self.gpus.setCurrentText(str(chosen))
        self._list_kinds()

    def set_gpu(self, gpu: Gpu) -> None:
        if self._gpus.setdefault(str(gpu), gpu) and self.gpus.findText(str(gpu)) < 0:
            self.gpus.addItem(str(gpu))
        self.gpus.setCurrentText(str(gpu))

    def set_kind(self, kind: GemmType) -> None:
        if self.gpu and (kind := kind.completed(self.kind and self.kind.plain)) != self.kind:
            with QSignalBlocker(self):
                self._kinds[name := str(kind.plain)] = kind.plain
                refill(self.kinds, self._kinds)
                self.kinds.setCurrentText(name)
                self.bias.setChecked(kind.bias)
                self.activation.setChecked(kind.activation)
                self.scales.setCurrentIndex(list(_SCALES.values()).index(kind.scales))
            self._others = kind
            self.changed.emit()

    def _list_kinds(self) -> None:
        kinds = self._library.kinds(self.gpu) if self._library and self.gpu else []
        self._kinds = {str(kind): kind for kind in kinds}
        for control in (self.kinds, self.bias, self.activation, self.scales):
            control.setVisible(self.gpu is not None)
        usual = self.kinds.currentText() or "bf16 TN"
        refill(self.kinds, self._kinds)
        with QSignalBlocker(self.kinds):
            self.kinds.setCurrentText(usual)
        self._edited()

    def _edited(self) -> None:
        self._others = GemmType()
        self.changed.emit()
