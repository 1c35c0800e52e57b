"""The review of measured gains, from which the winners go to an override file or a logic file."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from ...engine import InputError
from ...engine.requests.gains import Gains
from ...engine.workload.overrides import OVERRIDE_FORMATS
from ..common.column_table import ColumnView
from ..common.form import choice
from ..common.parts import STRETCH, button, column, label, row


class GainsReview(QDialog):
    def __init__(
        self, parent: QWidget, gains: Gains, write: Callable[[bytes, str, str], bool], apply: Callable[[], bool]
    ) -> None:
        """`write` takes an override file's content, suffix and warning. Both say whether they went ahead."""
        super().__init__(parent)
        self._gains, self._write, self._apply = gains, write, apply
        self.setWindowTitle(f"Measured gains in {gains.results.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        headline, *notes = gains.notes()
        self.headline, self.error = label(headline, "heading", wrap=True), label(tone="error", wrap=True)
        self.error.hide()
        self.view = ColumnView("Measured gains", "Nothing was timed.")
        libraries = {winner.library for winner in gains.winners}
        formats = {name: text for name, text in OVERRIDE_FORMATS.items() if name.partition("-")[0] in libraries}
        unsettled = {} if gains.override_format else {"": "Choose the release"}
        self.formats = choice(unsettled | formats, gains.override_format or "")
        self.formats.setAccessibleName("The override file's format")
        self.version = QLineEdit(placeholderText="hipBLASLt's git version, or none")
        self.version.setAccessibleName("hipBLASLt's git version")
        self.write = button("Write an override file…", self._write_overrides)
        self.apply = button("Apply to a logic file…", self._apply_winners)
        for widget in (self.formats, self.write, self.apply):
            widget.setEnabled(bool(gains.winners))
        actions = row(self.formats, self.version, self.write, STRETCH, self.apply, button("Close", self.reject))
        explained = label(" ".join(notes), "muted", wrap=True)
        self.setLayout(column(self.headline, self.view, explained, self.error, actions, margin=10, spacing=8))
        self.version.setVisible("hipblaslt" in libraries and gains.git_version is None)
        self.resize(1120, 480)
        self.view.show_rows(list(gains.columns.columns))

    def _write_overrides(self) -> None:
        try:
            if not (form := self.formats.currentData()):
                raise InputError("choose the release that was timed, which source files do not say")
            overrides = self._gains.overrides()
            content = overrides.text(form, self.version.text()).encode()
            if self._write(content, ".csv" if "rocblas" in form else ".txt", " ".join(overrides.warnings(form))):
                self.accept()
        except InputError as error:
            self.error.setText(f"Nothing was written: {error}.")
            self.error.show()

    def _apply_winners(self) -> None:
        if self._apply():
            self.accept()
