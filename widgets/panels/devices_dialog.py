"""Edits the table of devices."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableWidget, QTableWidgetItem, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.domain.devices import Device
from ..common.parts import STRETCH, button, column, label, row

_HEADINGS = ("Name", "Architecture", "CUs", "Peak TFLOP/s", "TB/s", "Source", "Chip id")
_WHOLE_NUMBERS = {
    "clock_mhz": "MHz",
    "memory_clock_mhz": "Memory MHz",
    "lds_bytes": "LDS bytes",
    "l2_bytes": "L2 bytes",
}


class DevicesDialog(QDialog):
    def __init__(self, parent: QWidget, devices: list[Device], save: Callable[[list[Device]], None]) -> None:
        super().__init__(parent)
        self._save = save
        self._originals: list[Device | None] = []
        """Each row's device, which keeps the fields that have no column."""
        self.setWindowTitle("Devices")
        self.resize(1180, 520)
        self.table = QTableWidget(0, len(_HEADINGS) + len(_WHOLE_NUMBERS))
        self.table.setWordWrap(False)
        self.table.setAccessibleName("Devices")
        self.table.setHorizontalHeaderLabels([*_HEADINGS, *_WHOLE_NUMBERS.values()])
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.verticalHeader().hide()
        for device in devices:
            peaks = " ".join(f"{name}={rate}" for name, rate in device.peak_tflops.items())
            self._append(
                device,
                device.name,
                device.architecture,
                device.compute_units,
                peaks,
                device.memory_tb_per_s or "",
                device.source,
                device.chip_id,
                *(getattr(device, field) or "" for field in _WHOLE_NUMBERS),
            )
        for section, width in enumerate((130, 95, 50, 270, 55, 150, 60, 55, 100, 80)):
            self.table.setColumnWidth(section, width)
        self.error = label(tone="error", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        bar = row(button("Add", self.add_row), button("Remove", self._remove_row), STRETCH, buttons)
        self.setLayout(column(self.table, self.error, bar, margin=8, spacing=6))

    def add_row(self) -> None:
        self._append(None, *[""] * self.table.columnCount())
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.setFocus()

    def _append(self, original: Device | None, *cells: object) -> None:
        self._originals.append(original)
        self.table.insertRow(place := self.table.rowCount())
        for section, cell in enumerate(cells):
            self.table.setItem(place, section, QTableWidgetItem(str(cell)))

    def _remove_row(self) -> None:
        if (place := self.table.currentRow()) >= 0:
            del self._originals[place]
            self.table.removeRow(place)

    def _device(self, place: int) -> Device:
        items = (self.table.item(place, section) for section in range(self.table.columnCount()))
        texts = (item.text().strip() if item else "" for item in items)
        name, architecture, units, peaks, bandwidth, source, chip_id, *rest = texts
        try:
            rates = {kind: float(rate) for kind, rate in (peak.split("=") for peak in peaks.replace(",", " ").split())}
            numbers = int(units), rates, float(bandwidth) if bandwidth else None
            whole = {field: int(text) if text else None for field, text in zip(_WHOLE_NUMBERS, rest, strict=True)}
        except ValueError:
            raise InputError(
                f"row {place + 1}: CUs, clocks and bytes are whole numbers, TB/s is a number, "
                "and peaks read like f16=1307.4 f32=163.4"
            ) from None
        device = replace(Device(name, architecture, *numbers, source, chip_id.lower()), **whole)
        if original := self._originals[place]:
            return replace(device, last_cache_bytes=original.last_cache_bytes, hardware_source=original.hardware_source)
        return device

    @override
    def accept(self) -> None:
        try:
            self._save([self._device(place) for place in range(self.table.rowCount())])
        except InputError as error:
            self.error.setText(str(error))
        else:
            super().accept()
