"""The tab of a log or table of GEMMs: its text, and the lines that were not GEMMs. The table is in the drawer."""

from functools import partial
from html import escape

import numpy as np
from PySide6.QtGui import QShowEvent
from typing_extensions import override

from ...engine.plumbing.columns import Column
from ...engine.workload.document import Workload
from ..common.column_table import ColumnView
from ..common.document_view import DocumentView
from ..common.parts import Page, column, tabbed
from ..common.source_view import SourceView
from ..state.services import Services

_MOST_OTHER_LINES = 100_000
_NEXT = """
    <p>The Workload panel (Ctrl+5) lists these GEMMs beside whichever library, logic file or heuristic file is in front,
    and they are marked on its map.</p>
    <p>Click a row to see why it gets its kernel. From there, sweep the rows or export
    a search for the worst of them.</p>
"""


def _listed(workload: Workload) -> tuple[list[Column], list[Column]]:
    lines = workload.skipped[:_MOST_OTHER_LINES]
    others = [
        Column("Line", lines + 1),
        *Column.of_records(["Text"], [[workload.lines.text(line, 300)] for line in lines.tolist()]),
    ]
    kinds = Column.of_records(["Kind"], [[str(kind) or "not said"] for kind in workload.kinds])
    return others, [*kinds, Column("Shapes", np.array(list(map(len, workload.kinds.values()))))]


class WorkloadView(DocumentView[Workload]):
    panel_titles = ("Kinds", "Workload", "What next")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._workload: Workload | None = None
        self.source = SourceView(self.jobs)
        self.others = ColumnView("Lines that are not GEMMs", "Every line is a GEMM.")
        self.others.row_activated.connect(self._show_other)
        self._pages = tabbed({"Source": self.source, "Other lines": self.others})
        self.setLayout(column(self._pages))
        self._kinds, self._facts, page = ColumnView("Kinds", squeezed=0), Page("Workload"), Page("What next")
        self.panels = self._kinds, self._facts, page
        page.show_html(_NEXT)

    @override
    def show_document(self, document: Workload, saved: Workload | None) -> None:
        self._workload, summary = document, document.summary()
        self.source.text.show_lines(document.lines)
        self._pages.setTabText(1, f"Other lines ({len(document.skipped):,})")
        facts = {
            "Distinct GEMMs": "problem",
            "Calls": "call",
            "With a measured time": "measured",
            "Lines that are not GEMMs": "other_line",
        }
        self._facts.show_html(
            f"<h3>{escape(document.name)}</h3>"
            + "".join(f"<p>{name}: {summary[f'{key}_count']:,}</p>" for name, key in facts.items())
        )
        self.jobs.submit(self, "Listing lines", partial(_listed, document), self._show_lists)
        self.context.set_workload(document)

    def _show_lists(self, lists: tuple[list[Column], list[Column]]) -> None:
        self.others.show_rows(lists[0])
        self._kinds.show_rows(lists[1])

    def _show_other(self, row: int) -> None:
        self.show_line(int(self.others.table_model.columns[0].values[row]))

    @override
    def showEvent(self, event: QShowEvent) -> None:
        if self._workload:
            self.context.set_workload(self._workload)

    def show_line(self, line: int) -> None:
        self.source.text.mark(line - 1, line)
        self._pages.setCurrentWidget(self.source)
