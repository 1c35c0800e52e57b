"""Edits the table of devices."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableWidget, QTableWidgetItem, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.domain.devices import Device
from ..common.parts import STRETCH, button, column, label, row

_HEADINGS = ("Name", "Architecture", "CUs", "Peak TFLOP/s", "TB/s", "Source")


class DevicesDialog(QDialog):
    def __init__(self, parent: QWidget, devices: list[Device], save: Callable[[list[Device]], None]) -> None:
        super().__init__(parent)
        self._save = save
        self.setWindowTitle("Devices")
        self.resize(980, 520)
        self.table = QTableWidget(0, len(_HEADINGS))
        self.table.setWordWrap(False)
        self.table.setAccessibleName("Devices")
        self.table.setHorizontalHeaderLabels(_HEADINGS)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.verticalHeader().hide()
        for device in devices:
            peaks = " ".join(f"{name}={rate}" for name, rate in device.peak_tflops.items())
            self._append(
                device.name,
                device.architecture,
                device.compute_units,
                peaks,
                device.memory_tb_per_s or "",
                device.source,
            )
        for section, width in enumerate((130, 95, 50, 330, 55)):
            self.table.setColumnWidth(section, width)
        self.error = label(tone="error", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        bar = row(button("Add", self.add_row), button("Remove", self._remove_row), STRETCH, buttons)
        self.setLayout(column(self.table, self.error, bar, margin=8, spacing=6))

    def add_row(self) -> None:
        self._append(*[""] * len(_HEADINGS))
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.setFocus()

    def _append(self, *cells: object) -> None:
        self.table.insertRow(place := self.table.rowCount())
        for section, cell in enumerate(cells):
            self.table.setItem(place, section, QTableWidgetItem(str(cell)))

    def _remove_row(self) -> None:
        self.table.removeRow(self.table.currentRow())

    def _device(self, place: int) -> Device:
        items = (self.table.item(place, section) for section in range(len(_HEADINGS)))
        name, architecture, units, peaks, bandwidth, source = (item.text().strip() if item else "" for item in items)
        try:
            rates = {kind: float(rate) for kind, rate in (peak.split("=") for peak in peaks.replace(",", " ").split())}
            numbers = int(units), rates, float(bandwidth) if bandwidth else None
        except ValueError:
            raise InputError(
                f"row {place + 1}: CUs and TB/s are numbers, and peaks read like f16=1307.4 f32=163.4"
            ) from None
        return Device(name, architecture, *numbers, source)

    @override
    def accept(self) -> None:
        try:
            self._save([self._device(place) for place in range(self.table.rowCount())])
        except InputError as error:
            self.error.setText(str(error))
        else:
            super().accept()
