"""The view of a comparison: the files that differ, one file's changes, and a map of the shapes whose kernel changes."""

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
from ..common.parts import Page, column, paragraph
from ..shape_map.panel import MapPanel
from ..state.services import Services


def _prepare(file: FileDiff) -> tuple[Columns, tuple[Selector, Selector] | None, list[str], Sizes]:
    fields = {"Change": "kind", "What": "subject", "Before": "before", "After": "after", "Note": "note"}
    columns = Columns.of(
        [Column.of_texts(name, [getattr(change, field) for change in file.changes]) for name, field in fields.items()]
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
        self.changes = ColumnTable(self.jobs, "Changes", "reassigned, or SHADOWED", always_shown=5)
        self.changes.view.rows_selected.connect(self._change_selected)
        self._folding = FoldingPages("Shape map", self.map, {"Changes": self.changes}, 55)
        self.setLayout(column(self._folding))
        self._folding.show_picture(False)
        self._files = ColumnView("Files that differ", "None.", squeezed=0)
        self._files.setTextElideMode(Qt.TextElideMode.ElideLeft)  # Sibling files differ at the ends of their names.
        self._files.rows_selected.connect(self._file_selected)
        self.explanation, self._change = Page("Summary"), Page("The change")
        self.panels = self._files, self.explanation, self._change

    @override
    def show_document(self, document: Comparison, saved: Comparison | None) -> None:
        self.document = document
        self._files.show_rows(Column.of_records(["File"], [[file.name.rpartition("/")[2]] for file in document.files]))
        self._files.select_rows([0])
        self.explanation.show_html("<h3>No difference in meaning</h3>")
        if not document.files:
            self.changes.view.placeholder = "No changes."
        self._file_selected(np.arange(min(1, len(document.files))))

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} if self._file and self._file.selectors else {}

    def subject(self) -> object:
        return self.document

    def _file_selected(self, rows: np.ndarray) -> None:
        if len(rows):
            self._file = file = self.document.files[rows[0]]
            parts = [paragraph(file.name, "muted")]
            if not file.changes:
                parts.append("<h3>No difference in meaning</h3>")
            for part in file.headline.split(", "):
                parts.append(paragraph(part, "warning" if "shadowed" in part else ""))
            parts += [paragraph(remark, "muted") for remark in file.remarks]
            self.explanation.show_html("".join(parts))
            self._change.show_html('<p class="muted">Select a change to see it in full, and on the map.</p>')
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
            self._change.show_html(f"<h3>{escape(change.kind.capitalize())}</h3>" + "".join(map(paragraph, texts)))
            if change.shape:
                self.context.set_shape(change.shape)
