"""The view of a comparison: what it means for a workload, the files that differ, one file's changes, and a map."""

from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine.diff.changes import FileDiff
from ...engine.diff.document import Comparison
from ...engine.domain.selector import Selector
from ...engine.domain.shape import Sizes
from ...engine.plumbing.columns import Column, Columns
from ..common.column_table import ColumnTable, ColumnView
from ..common.document_view import DocumentView
from ..common.folding_pages import FoldingPages
from ..common.parts import Page, column, paragraph, tabbed
from ..shape_map.panel import MapPanel
from ..state.services import Services
from .impact import ImpactPage, row_html


def _prepare(file: FileDiff) -> tuple[Columns, tuple[Selector, Selector] | None, list[str], Sizes]:
    fields = {
        "Change": "kind",
        "What": "subject",
        "Before": "before",
        "After": "after",
        "Score": "score_text",
        "Note": "note",
    }
    if not any(change.scores for change in file.changes):
        del fields["Score"]
    columns = Columns.of(
        [Column.of_texts(name, [getattr(each, field) for each in file.changes]) for name, field in fields.items()]
    )
    pair = file.selectors() if file.selectors else None
    sizes = Sizes.stack([each.shape for each in file.changes if each.shape])
    return columns, pair, pair[1].colourings() if pair else [], sizes


class DiffView(DocumentView[Comparison]):
    panel_titles = ("Files", "Summary", "The change")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._file: FileDiff | None = None
        self.map = MapPanel(services)
        self.changes = ColumnTable(self.jobs, "Changes", "reassigned, or SHADOWED", always_shown=6)
        self.changes.view.rows_selected.connect(self._change_selected)
        self._folding = FoldingPages("Shape map", self.map, {"Changes": self.changes}, 55)
        self.impact = ImpactPage(self.jobs)
        self.impact.table.view.rows_selected.connect(self._gemm_selected)
        self.pages = tabbed({"Your workload": self.impact, "File by file": self._folding})
        self.pages.currentChanged.connect(self._show_summary)
        self.setLayout(column(self.pages))
        self._folding.show_picture(False)
        self._files = ColumnView("Files that differ", "None.", squeezed=0)
        self._files.setTextElideMode(Qt.TextElideMode.ElideLeft)  # Sibling files differ at the ends of their names.
        self._files.rows_selected.connect(self._file_chosen)
        self.explanation, self._change = Page("Summary"), Page("The change")
        self.panels = self._files, self.explanation, self._change

    @override
    def show_document(self, document: Comparison, saved: Comparison | None) -> None:
        self.document = document
        self._files.show_rows(Column.of_records(["File"], [[file.name.rpartition("/")[2]] for file in document.files]))
        self._files.select_rows([0])
        if not document.files:
            self.changes.view.placeholder = "No changes."
        self._file_selected(np.arange(min(1, len(document.files))))
        if document.impact:
            self.impact.show_impact(document.impact)
            if not document.files:
                self._files.placeholder = "No source file is listed."
        self.pages.tabBar().setVisible(bool(document.impact and document.files))
        opens_on_impact = document.impact and (document.of_folders or not document.files)
        self.pages.setCurrentWidget(self.impact if opens_on_impact else self._folding)
        self._show_summary()

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} if self._file and self._file.selectors else {}

    def subject(self) -> object:
        return self.document

    def _show_summary(self) -> None:
        impact, file = self.document.impact, self._file
        if impact and self.pages.currentWidget() is self.impact:
            parts, hint = list(map(paragraph, impact.notes)), "Select a GEMM to see both of its kernels in full."
        else:
            parts, hint = [], "Select a change to see it in full, and on the map."
            if not (file and file.changes):
                parts.append("<h3>No difference in meaning</h3>")
            if file:
                parts.insert(0, paragraph(file.name, "muted"))
                parts += [
                    paragraph(part, "warning" if "shadowed" in part else "") for part in file.headline.split(", ")
                ]
                parts += [paragraph(remark, "muted") for remark in file.remarks]
            if self.document.of_folders and not impact:
                parts.append(
                    paragraph("To see what changes for a workload, open it, choose a GPU and compare again.", "muted")
                )
        self.explanation.show_html("".join(parts))
        self._change.show_html(paragraph(hint, "muted"))

    def _gemm_selected(self, rows: np.ndarray) -> None:
        if (impact := self.document.impact) and len(rows):
            row = impact.rows[rows[0]]
            self._change.show_html(row_html(row, is_measured=impact.is_measured))
            if row.shape:
                self.context.set_shape(row.shape)

    def _file_chosen(self, rows: np.ndarray) -> None:
        self._file_selected(rows)
        self.pages.setCurrentWidget(self._folding)
        self._show_summary()

    def _file_selected(self, rows: np.ndarray) -> None:
        if len(rows):
            self._file = file = self.document.files[rows[0]]
            self.jobs.submit(self, "Listing changes", partial(_prepare, file), self._show_file)

    def _show_file(self, prepared: tuple[Columns, tuple[Selector, Selector] | None, list[str], Sizes]) -> None:
        columns, pair, colourings, sizes = prepared
        self.changes.view.select_rows([])
        self.changes.show_columns(columns)
        self._folding.show_picture(pair is not None)
        if pair:
            self.context.suggest_shape(sizes.shape(0) if len(sizes.m) else pair[1].typical_shape())
            self.map.show_changed_sizes(sizes)
            self.map.show_selector(pair[1], colourings, pair[0])
            self.map.fit()

    def _change_selected(self, rows: np.ndarray) -> None:
        if self._file and len(rows) and rows[0] < len(self._file.changes):
            change = self._file.changes[rows[0]]
            texts = [change.subject, " → ".join(filter(None, change[2:4])), *change.note.split("; ")]
            texts += [f"Score {change.score_text}"] if change.score_text else []
            self._change.show_html(f"<h3>{escape(change.kind.capitalize())}</h3>" + "".join(map(paragraph, texts)))
            if change.shape:
                self.context.set_shape(change.shape)
