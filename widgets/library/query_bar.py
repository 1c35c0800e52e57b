"""The controls that say which GPU and which kind of GEMM a library is asked about."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ...engine.domain.devices import Gpu
from ...engine.domain.gemm_type import GemmType
from ...engine.library.document import Library
from ..common.parts import STRETCH, combo, refill, row
from ..logic.caller import CallChip

_CHOOSE = "Choose the GPU…"
_UNCONTROLLED = ("output_scales", "alpha_vector", "amax", "pointer_batch", "call")
_SCALES = {"No scales": "", "Scalar scales": "scalar", "Vector scales": "vector", "Block scales": "block"}


class QueryBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._gpus: dict[str, Gpu] = {}
        self._kinds: dict[str, GemmType] = {}
        self._others = GemmType()
        """This keeps what a pasted call or a workload's row says that has no control here."""
        self._waiting: GemmType | None = None  # It was asked for before there was a GPU.
        self.call = CallChip()
        self.call.forgotten.connect(self._edited)
        self.gpus = combo("GPU", [], self._list_kinds)
        self.kinds = combo("Types and transposes", [], self._edited)
        self.kinds.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.kinds.setMinimumContentsLength(12)
        self.kinds.view().setMinimumWidth(320)
        self.bias, self.activation = QCheckBox("Bias"), QCheckBox("Activation")
        for box in (self.bias, self.activation):
            box.toggled.connect(self._edited)
        self.scales = combo("Scales of A and B", _SCALES, self._edited)
        self.setLayout(
            row(self.gpus, self.kinds, self.bias, self.activation, self.scales, self.call, STRETCH, margin=4)
        )

    @property
    def gpu(self) -> Gpu | None:
        return self._gpus.get(self.gpus.currentText())

    @property
    def _controlled(self) -> GemmType | None:
        plain, scales = self._kinds.get(self.kinds.currentText()), _SCALES[self.scales.currentText()]
        return plain and replace(
            plain, bias=self.bias.isChecked(), activation=self.activation.isChecked(), scales=scales or plain.scales
        )

    @property
    def kind(self) -> GemmType | None:
        others = {name: getattr(self._others, name) for name in _UNCONTROLLED}
        return self._controlled and replace(self._controlled, **others)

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
        self._waiting = None if self.gpu else kind
        if self.gpu and (kind := kind.completed(self.kind and replace(self.kind.plain, requests=()))) != self.kind:
            with QSignalBlocker(self):
                self._kinds[name := str(kind.plain)] = kind.plain
                refill(self.kinds, self._kinds)
                self.kinds.setCurrentText(name)
                self.bias.setChecked(kind.bias)
                self.activation.setChecked(kind.activation)
                self.scales.setCurrentIndex(list(_SCALES.values()).index(kind.scales))
            self._others = kind
            self.call.show_call(kind, self._controlled or kind)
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
        call = self._waiting or (self.kind if self._others != GemmType() else None)
        self._edited()
        if call:
            self.set_kind(call)

    def _edited(self) -> None:
        self._others = GemmType()
        self.call.hide()
        self.changed.emit()
