"""The tab of a profile, log, table or model: its GEMMs, the kernels that ran, and how it was read."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine.plumbing.columns import Column
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload, read_workload
from ...engine.workload.sources.source import ReadOptions
from ..common.column_table import ColumnView
from ..common.document_view import DocumentView
from ..common.parts import Page, column, label, paragraph, row, tabbed
from ..common.source_view import SourceView
from ..logic.details import Description, SolutionDetails
from ..state.services import Services
from .controls import ReadControls
from .details import describe_row
from .panel import WorkloadPanel

_MOST_OTHER_LINES = 100_000


def _other_lines(workload: Workload) -> list[Column]:
    lines = workload.skipped[:_MOST_OTHER_LINES]
    texts = [[workload.lines.text(line, 300)] for line in lines.tolist()]
    return [Column("Line", lines + 1), *Column.of_records(["Text"], texts)]


def _read_again(workload: Workload, options: ReadOptions) -> Workload:
    if workload.path:
        return read_workload(workload.path, options)
    return Workload.read(workload.lines.source, None, options)


class WorkloadView(DocumentView[Workload]):
    capture_requested = Signal()
    panel_titles = ("", "Kernel", "Notes")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._workload: Workload | None = None
        self._options: ReadOptions | None = None
        """The user chose these, so they outlast a reload."""
        self.headline, self.controls = label(tone="heading", wrap=True), ReadControls()
        self.controls.changed.connect(self._read_with)
        self.controls.capture_requested.connect(self.capture_requested)
        self.panel = WorkloadPanel(services)
        self.panel.notes.hide()  # They have a dock here.
        self.panel.listed.connect(self._show_coverage)
        self.panel.row_selected.connect(self._describe)
        self.source = SourceView(self.jobs)
        self.others = ColumnView("Lines that are not GEMMs", "Every line is a GEMM.")
        self.others.row_activated.connect(self._show_other)
        self._pages = tabbed({"GEMMs": self.panel, "Source": self.source, "Other lines": self.others})
        self.setLayout(column(row(self.headline, margin=6), self.controls, self._pages))
        self.details, self.notes = SolutionDetails(), Page("Notes")
        self.details.show_description(Description(""))
        self.panels = QWidget(), self.details, self.notes
        self.context.workload_changed.connect(self._stay_current)

    @override
    def show_document(self, document: Workload, saved: Workload | None) -> None:
        self.document = self._workload = document
        self.controls.show_workload(document)
        self.source.text.show_lines(document.lines)
        self._pages.tabBar().setVisible(bool(document.lines.source))
        self._pages.setTabText(2, f"Other lines ({len(document.skipped):,})")
        self._pages.setTabVisible(2, bool(len(document.skipped)))
        self.jobs.submit(self, "Listing lines", partial(_other_lines, document), self.others.show_rows)
        self.context.set_workload(document)
        if self._options and self._options != document.options:
            self._read_with(self._options)

    def join_capture(self, path: Path) -> None:
        self._read_with(replace(self.document.options, capture=path))

    def _read_with(self, options: ReadOptions) -> None:
        work = partial(_read_again, self.document, options)
        self.jobs.submit(self, "Reading again", work, self._use_reading, self.controls.refuse)

    def _use_reading(self, workload: Workload) -> None:
        self._options = workload.options
        self.commit(workload, "Read again")

    def _show_coverage(self, coverage: Coverage) -> None:
        headline, *notes = coverage.notes()
        self.headline.setText(headline)
        self.notes.show_html("".join(map(paragraph, notes)) + paragraph(self.panel.lack, "muted"))
        selected = self.panel.selected_rows()
        self._describe(selected[0] if selected else int(np.nanargmax(coverage.columns["Share"].values)))

    def _describe(self, at: int) -> None:
        if coverage := self.panel.coverage:
            self.jobs.submit(self, "Describing", partial(describe_row, coverage, at), self.details.show_description)

    def _show_other(self, at: int) -> None:
        self.show_line(int(self.others.table_model.columns[0].values[at]))

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._stay_current()

    def _stay_current(self) -> None:
        """The table follows the window's workload, which a tab that opens behind this one must not take over."""
        if self._workload and self.isVisible():
            self.context.set_workload(self._workload)

    def show_line(self, line: int) -> None:
        if self.document.lines.source:
            self.source.text.mark(line - 1, line)
            self._pages.setCurrentWidget(self.source)
