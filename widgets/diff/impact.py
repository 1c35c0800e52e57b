"""What a change means for a workload: one line, the GEMMs that it touches, and notes."""

from html import escape

from PySide6.QtWidgets import QWidget

from ...engine.diff.impact import Impact, ImpactRow
from ...engine.plumbing.words import duration
from ..common.column_table import ColumnTable
from ..common.parts import column, label, paragraph
from ..state.jobs import Jobs


class ImpactPage(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.headline = label(wrap=True)
        font = self.headline.font()
        font.setBold(True)
        self.headline.setFont(font)
        self.table = ColumnTable(jobs, "Changed rows", "slower, or Share>1%", always_shown=9)
        self.table.constants.hide()
        self.setLayout(column(column(self.headline, margin=8), self.table))

    def show_impact(self, impact: Impact) -> None:
        self.headline.setText(impact.headline)
        self.table.show_columns(impact.columns())


def row_html(row: ImpactRow, *, is_measured: bool) -> str:
    parts = [f"<h3>{escape(row.gemm)}</h3>", paragraph(row.change)]
    for title, side in (("Old", row.old), ("New", row.new)):
        parts.append(f"<h3>{title}: {escape(side.label)}</h3>")
        if side.seconds:
            parts.append(paragraph(f"{duration(side.seconds)} a call, {'measured' if is_measured else 'estimated'}"))
        parts += [paragraph(text, "muted") for text in (side.source, side.name) if text]
    if row.differences:
        parts += ["<h3>What differs</h3>", *map(paragraph, row.differences)]
    return "".join(parts)
