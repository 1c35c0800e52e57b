"""A logic file at a glance: its facts, and its solutions grouped by macro tile."""

from html import escape

import numpy as np
from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtWidgets import QWidget

from ...engine.logic.document import LogicFile
from ...engine.plumbing.columns import Column
from ...engine.plumbing.words import shortened
from ..common.column_table import ColumnView
from ..common.parts import Page, column


class LogicOutline(QWidget):
    solutions_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._tile_of = np.empty(0, np.intp)
        self.facts = Page("Facts of the file")
        self.facts.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.facts.document().documentLayout().documentSizeChanged.connect(self._fit_facts)
        self.tiles = ColumnView("Macro tiles", squeezed=0)
        self.tiles.rows_selected.connect(self._choose)
        self.setLayout(column(self.facts, self.tiles))

    def show_document(self, document: LogicFile, tiles: Column) -> None:
        header, gemm = document.header, document.header.problem_type
        facts = {
            "GPU": f"{header.architecture}, {header.cu_count} CUs" if header.cu_count else header.architecture,
            "Types": f"{gemm.inputs} → {gemm.output.name}",
            "Compute": gemm.compute.name,
            "Layout": gemm.transposes,
            "Search": header.library_type,
            "Solutions": f"{len(document.solutions):,}",
            "Sizes": f"{len(document.rows):,}",
            "Dialect": header.dialect,
            "If asked": ", ".join(header.on_request),
            "Also": ", ".join(gemm.features),
        }
        rows = (
            f'<tr><td class="muted">{name}&nbsp;</td><td>{escape(shortened(fact, 80))}</td></tr>'
            for name, fact in facts.items()
            if fact
        )
        self.facts.show_html(f"<table>{''.join(rows)}</table>")
        self._tile_of = tiles.values
        counts = np.bincount(tiles.values)
        self.tiles.show_rows([Column(tiles.name, np.arange(len(counts)), tiles.labels), Column("Solutions", counts)])

    def _fit_facts(self, size: QSizeF) -> None:
        self.facts.setFixedHeight(int(size.height()))

    def _choose(self, rows: np.ndarray) -> None:
        self.solutions_chosen.emit(np.flatnonzero(np.isin(self._tile_of, rows)))
