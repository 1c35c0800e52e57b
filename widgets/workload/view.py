"""The tab of a profile, log, table or model: the verdict, the ranked GEMMs, and the evidence for one."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSplitter, QWidget
from typing_extensions import override

from ...engine.plumbing.columns import Column
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload, read_workload
from ...engine.workload.report import Report
from ...engine.workload.sources.source import ReadOptions
from ...engine.workload.verdict.curves import Curves, curves_of
from ..common import theme
from ..common.column_table import ColumnView
from ..common.document_view import DocumentView
from ..common.parts import ElidedLabel, Page, button, column, combo, holding, label, paragraph, refill, row, tabbed
from ..common.source_view import SourceView
from ..logic.details import Description, SolutionDetails
from ..state.services import Services
from .chart import TokenChart
from .controls import ReadControls
from .details import describe_row
from .panel import WorkloadPanel

_MOST_OTHER_LINES = 100_000
_NEEDS_GPU = "Choose a library and its GPU in the list above."


def _other_lines(workload: Workload) -> list[Column]:
    lines = workload.skipped[:_MOST_OTHER_LINES]
    texts = [[workload.lines.text(line, 300)] for line in lines.tolist()]
    return [Column("Line", lines + 1), *Column.of_records(["Text"], texts)]


def _read_again(workload: Workload, options: ReadOptions) -> Workload:
    if workload.path:
        return read_workload(workload.path, options)
    return Workload.read(workload.lines.source, None, options)


def _evidence(coverage: Coverage, at: int) -> tuple[Description, Curves | None]:
    family = next((rows for rows in coverage.family_rows if at in rows), None)
    return describe_row(coverage, at), curves_of(coverage, family, at) if family else None


class WorkloadView(DocumentView[Workload]):
    capture_requested = Signal()
    panel_titles = ("", "", "")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._workload: Workload | None = None
        self._options: ReadOptions | None = None
        """The user chose these, so they outlast a reload."""
        self.headline, self.controls = label(tone="heading", wrap=True), ReadControls()
        font = self.headline.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.headline.setFont(font)
        self.method = label(tone="muted", wrap=True)
        self.method.setFont(theme.small_font())
        self.library = combo("The library that the workload is put to", [], self._choose_library)
        self.library.setMaximumWidth(320)
        self.context.libraries.changed.connect(self._list_libraries)
        self._list_libraries()
        self.controls.changed.connect(self._read_with)
        self.controls.capture_requested.connect(self.capture_requested)
        self.panel = WorkloadPanel(services)
        self.panel.notes.hide()  # They have a page here.
        self.panel.listed.connect(self._show_coverage)
        self.panel.row_selected.connect(self._describe)
        self.source = SourceView(self.jobs)
        self.others = ColumnView("Lines that are not GEMMs", "Every line is a GEMM.")
        self.others.row_activated.connect(self._show_other)
        self.details, self.notes = SolutionDetails(), Page("Notes")
        self.details.show_description(Description(""))
        self.chart, self.chart_title = TokenChart(), ElidedLabel("heading")
        self._pages = tabbed({"GEMMs": self._table_over_evidence(), "Source": self.source, "Other lines": self.others})
        opening = button("Open a library…", self.context.libraries.opening_requested.emit)
        top = row(self.method, self.library, opening, button("Report…", self.context.report_requested.emit))
        top.setStretch(0, 1)
        layout = column(column(self.headline, top, margin=8, spacing=4), self.controls)
        layout.addWidget(self._pages, 1)
        self.setLayout(layout)
        self.panels = QWidget(), QWidget(), QWidget()
        self.context.workload_changed.connect(self._stay_current)

    def _table_over_evidence(self) -> QSplitter:
        if isinstance(layout := self.details.layout(), QBoxLayout):
            layout.setDirection(QBoxLayout.Direction.RightToLeft)
        self.details.drawing.setFixedWidth(250)
        evidence, whole = QSplitter(), QSplitter(Qt.Orientation.Vertical)
        evidence.addWidget(holding(column(row(self.chart_title, margin=6), self.chart)))
        evidence.addWidget(tabbed({"This GEMM": self.details, "Notes": self.notes}))
        evidence.setSizes([5000, 5000])
        whole.addWidget(self.panel)
        whole.addWidget(evidence)
        whole.setSizes([5800, 4200])
        return whole

    def _list_libraries(self) -> None:
        refill(self.library, ["No library", *self.context.libraries.titles])
        with QSignalBlocker(self.library):
            self.library.setCurrentIndex(self.context.libraries.current + 1)

    def _choose_library(self) -> None:
        self.context.libraries.chosen.emit(self.library.currentIndex() - 1)

    def subject(self) -> Report | None:
        request = self.panel.request()
        return request and Report(request.cover, request.arrange, request.by_family)

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"verdict": self, "chart": self.chart}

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
        notes = coverage.notes()
        self.headline.setText(coverage.verdict)
        lack = [_NEEDS_GPU] if self.context.lack else []
        self.method.setText(" ".join([*lack, notes[0], *coverage.method]))
        self.notes.show_html("".join(map(paragraph, notes)) + paragraph(self.panel.lack, "muted"))
        selected = self.panel.selected_rows()
        self._describe(selected[0] if selected else int(coverage.ranks.argmin()))

    def _describe(self, at: int) -> None:
        if coverage := self.panel.coverage:
            self.jobs.submit(self, "Describing", partial(_evidence, coverage, at), self._show_evidence)

    def _show_evidence(self, found: tuple[Description, Curves | None]) -> None:
        description, curves = found
        self.details.show_description(description)
        self.chart.show_curves(curves)
        if curves:
            self.chart_title.show_text(f"{'Estimated time' if curves.lines else 'Time'} against tokens: {curves.title}")
        else:
            self.chart_title.show_text("A kernel with no shape has no chart.")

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
