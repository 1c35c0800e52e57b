"""The selected solution's parameters and what they mean, or where several solutions differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
from PySide6.QtWidgets import QWidget

from ...engine.logic.listings import LEADING_COLUMNS
from ...engine.logic.parts.tiling import Tiling
from ...engine.logic.table import LogicTable
from ...engine.plumbing.columns import Column, Columns
from ...engine.plumbing.words import counted, shortened
from ..common.parts import Page, column
from .tile_drawing import TileDrawing

_MOST_SIDE_BY_SIDE = 5
_MOST_VALUES = 8


@dataclass(frozen=True, slots=True)
class Description:
    html: str
    tiling: Tiling | None = None


def describe(document: LogicTable, columns: Columns, solutions: Sequence[int]) -> Description:
    parameters = columns.columns[LEADING_COLUMNS:]
    if not solutions:
        return Description('<p class="muted">Select a solution to see its parameters, or several to compare them.</p>')
    if len(solutions) > 1:
        return Description(_differences(parameters, solutions))
    solution = solutions[0]
    rows = [
        f'<tr><td><b>{escape(each.name)}</b></td><td align="right">{escape(shortened(text))}</td></tr>'
        f'<tr><td colspan="2" class="muted" style="padding-bottom: 4px">{escape(each.meaning)}</td></tr>'
        for each in parameters
        if each.meaning and (text := each.text(solution))
    ]
    name = escape(shortened(document.solution_name(solution), 800))
    html = f'<h3>Solution {escape(document.label(solution))}</h3><table width="100%">{"".join(rows)}</table>'
    if name:
        html += f'<h4>Name</h4><p class="muted">{name}</p>'
    return Description(html, document.tiling(solution))


def _differences(parameters: Sequence[Column], solutions: Sequence[int]) -> str:
    chosen = np.array(solutions)
    differing = [each for each in parameters if each.varies(chosen)]
    title = f"<h3>{len(solutions):,} solutions differ in {counted(len(differing), 'parameter')}</h3>"
    if len(solutions) <= _MOST_SIDE_BY_SIDE:
        rows = [["", *(f"#{solution}" for solution in solutions)]]
        rows += [[each.name, *(each.text(solution) or "absent" for solution in solutions)] for each in differing]
    else:
        rows = [["", "Values"]]
        for each in differing:
            codes = np.unique(each.values[chosen]).tolist()
            values = [(each.labels or ())[int(code)] or "absent" for code in codes[:_MOST_VALUES]]
            rows.append([each.name, "; ".join(values) if len(codes) <= _MOST_VALUES else counted(len(codes), "value")])
    body = "".join(
        f'<tr><td class="muted" style="white-space: nowrap">{escape(shortened(name, 26))}</td>'
        + "".join(f"<td>{escape(shortened(cell, 70 // len(cells)))}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return f'{title}<table width="100%" cellspacing="3">{body}</table>'


class SolutionDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = TileDrawing()
        self.page = Page("Parameters")
        self.setLayout(column(self.drawing, self.page))

    def show_description(self, description: Description) -> None:
        self.drawing.show_tiling(description.tiling)
        self.drawing.setVisible(description.tiling is not None)
        self.page.show_html(description.html)
