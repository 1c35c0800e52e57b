"""The Export menu: chosen configs in each format, what the view shows, and its pictures."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ...engine import InputError
from ...engine.domain.selector import Choice
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, write_export
from ...widgets.common.parts import bring_forward
from ...widgets.common.pictures import render
from .dialogs import ask_save_path

if TYPE_CHECKING:
    from .main_window import MainWindow


class ExportMenu(QMenu):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__("&Export", window)
        self._window = window
        self.safe_choices: set[Choice] = set()
        """Those that have been written somewhere."""
        self.aboutToShow.connect(self._fill)
        self.triggered.connect(self._export)

    def _choices(self) -> list[Choice]:
        window = self._window
        with suppress(InputError):
            return window.chosen.choices or (window.view.choices() if window.view else [])
        return []

    def _fill(self) -> None:
        self.clear()
        view, choices = self._window.view, self._choices()
        whose = "Chosen configs" if self._window.chosen.choices else "Selection"
        for name, form in EXPORT_FORMATS.items():
            if any(map(form.takes, choices)):
                self.addAction(f"{whose}: {form.description}…").setData(("choices", name))
        self.addSeparator()
        for name, form in SUBJECT_FORMATS.items():
            if view and isinstance(view.subject(), form.subject):
                self.addAction(f"{form.description}…").setData(("subject", name))
        for name in self._window.pictures():
            self.addAction(f"Picture of the {name}…").setData(("picture", name))
        if self.isEmpty():
            self.addAction("Nothing to export yet").setEnabled(False)

    def _export(self, action: QAction) -> None:
        kind, name = action.data()
        view = self._window.view
        if kind == "choices":
            form, choices = EXPORT_FORMATS[name], self._choices()
            self.export(form.description, form.suffix, partial(form.content, choices), choices=choices)
        elif kind == "subject" and view:
            whole = SUBJECT_FORMATS[name]
            self.export(whole.description, whole.suffix, partial(whole.content, view.subject()))
        elif picture := self._window.pictures().get(name):
            self._export_picture(name, picture)

    def _export_picture(self, name: str, picture: QWidget) -> None:
        # A picture that is out of view is not kept up to date.
        self._window.drawer.open_holder_of(picture)
        bring_forward(picture)
        if path := ask_save_path(self._window, "Export picture", name, [("PNG", ".png"), ("SVG", ".svg")]):
            view = self._window.view
            try:
                self._write(path, render(view.for_export(picture) if view else picture, path.suffix), [])
            except InputError as error:
                self._window.context.complain(error)

    def export(
        self,
        description: str,
        suffix: str,
        make: Callable[[], bytes],
        warning: str = "",
        *,
        choices: Sequence[Choice] = (),
    ) -> None:
        """The content comes first, so that nobody names a file only to hear that it cannot be written."""

        def save(content: bytes) -> None:
            if path := ask_save_path(
                self._window, f"Export: {description}", f"export{suffix}", [(description, suffix)]
            ):
                try:
                    self._write(path, content, choices)
                except InputError as error:
                    self._window.context.complain(error)
                else:
                    if warning:
                        self._window.context.complain(warning)

        self._window.context.jobs.submit(self, "Exporting", make, save)

    def _write(self, path: Path, content: bytes, choices: Sequence[Choice]) -> None:
        write_export(path, content, self._window.input_files())
        self.safe_choices.update(choices)
        self._window.context.tell(
            f"Wrote {path}" + "".join(f". {line.decode()}" for line in re.findall(rb"\A# (\d[ -~]*)", content))
        )
