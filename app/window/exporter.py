"""The Export menu: chosen configs in each format, what the view shows, and its pictures."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ...engine import InputError
from ...engine.domain.selector import Choice
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, write_export, write_exports
from ...widgets.common.document_view import HasSubject
from ...widgets.common.parts import bring_forward
from ...widgets.common.pictures import render
from ...widgets.tree.canvas import in_full
from .dialogs import ask_save_path
from .tabs import DocumentTabs


class ExportMenu(QMenu):
    picture_needed = Signal(object)

    def __init__(self, tabs: DocumentTabs, pictures: Callable[[], dict[str, QWidget]]) -> None:
        super().__init__("&Export", tabs)
        self._tabs, self._pictures = tabs, pictures
        self._chosen, self._messages = tabs.services.context.chosen, tabs.services.messages
        self.aboutToShow.connect(self._fill)
        self.triggered.connect(self._export)
        tabs.services.context.report_requested.connect(self._export_report)

    def _choices(self) -> list[Choice]:
        view = self._tabs.selector_view
        with suppress(InputError):
            return self._chosen.choices or (view.choices() if view else [])
        return []

    def _fill(self) -> None:
        self.clear()
        view, choices = self._tabs.view, self._choices()
        whose = "Chosen configs" if self._chosen.choices else "Selection"
        for name, form in EXPORT_FORMATS.items():
            if any(map(form.takes, choices)):
                self.addAction(f"{whose}: {form.description}…").setData(("choices", name))
        self.addSeparator()
        for name, form in SUBJECT_FORMATS.items():
            if isinstance(view, HasSubject) and isinstance(view.subject(), form.subject):
                self.addAction(f"{form.description}…").setData(("subject", name))
        for name in self._pictures():
            self.addAction(f"Picture of the {name}…").setData(("picture", name))
        if self.isEmpty():
            self.addAction("Nothing to export yet").setEnabled(False)

    def _export(self, action: QAction) -> None:
        kind, name = action.data()
        if kind == "choices":
            form, choices = EXPORT_FORMATS[name], self._choices()
            self.export(form.description, form.suffix, partial(form.contents, choices), choices=choices)
        elif kind == "subject":
            self._export_subject(name)
        elif picture := self._pictures().get(name):
            self._export_picture(name, picture)

    def _export_report(self) -> None:
        self._export_subject("workload-markdown")

    def _export_subject(self, name: str) -> None:
        whole, view = SUBJECT_FORMATS[name], self._tabs.view
        if isinstance(view, HasSubject) and isinstance(subject := view.subject(), whole.subject):
            self.export(whole.description, whole.suffix, partial(whole.content, subject))

    def _export_picture(self, name: str, picture: QWidget) -> None:
        # A picture that is out of view is not kept up to date.
        self.picture_needed.emit(picture)
        bring_forward(picture)
        if path := ask_save_path(self._tabs, "Export picture", name, [("PNG", ".png"), ("SVG", ".svg")]):
            with self._messages.complaining():
                self._write(path, render(in_full(picture), path.suffix), [])

    def export(
        self,
        description: str,
        suffix: str,
        make: Callable[[], bytes | dict[Path, bytes]],
        warning: str = "",
        choices: Sequence[Choice] = (),
    ) -> None:
        """The content comes first, so that nobody names a file only to hear that it cannot be written."""

        def save(content: bytes | dict[Path, bytes]) -> None:
            several = f", as a folder of {len(content)} files" if isinstance(content, dict) else ""
            title = f"Export: {description}{several}"
            if path := ask_save_path(self._tabs, title, f"export{suffix}", [(description, suffix)]):
                with self._messages.complaining():
                    self._write(path, content, choices)
                    if warning:
                        self._messages.complain(warning)

        self._tabs.services.jobs.submit(self, "Exporting", make, save)

    def _write(self, path: Path, content: bytes | dict[Path, bytes], choices: Sequence[Choice]) -> None:
        if isinstance(content, dict):
            # The dialog asked about replacing only the name that was typed.
            written = write_exports(path, content, self._tabs.input_files(), may_replace=False)
            sentences = [f"Wrote {len(written)} files in {os.path.commonpath(written)}"]
        else:
            write_export(path, content, self._tabs.input_files())
            sentences = [f"Wrote {path}", *(line.decode() for line in re.findall(rb"\A# (\d[ -~]*)", content))]
        self._chosen.exported.update(choices)
        self._messages.tell(". ".join(sentences))
