"""The workload's GEMMs, each with the kernel that the document in front gives it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.plumbing.columns import Columns
from ...engine.workload.coverage import Coverage
from ..common.column_table import ColumnTable
from ..common.parts import button, column, combo, label, row
from ..logic.commands import solutions_in
from ..state.services import Services

_WORST = 10
_NO_SELECTOR = "Open a library, a logic file or a heuristic file to see its picks."
_HINT = "Open a profile, a log, a table of shapes or a model to see how well each GEMM is served."


def _listed(cover: Callable[[], Coverage], by_family: bool) -> tuple[Coverage, Columns, list[int] | None]:
    coverage = cover()
    columns, leaders = coverage.families() if by_family else (coverage.columns, None)
    return coverage, columns, leaders


@dataclass(frozen=True, slots=True)
class TableRequest:
    """This is what the panel would show if it were open and up to date. Its methods run on the engine thread."""

    cover: Callable[[], Coverage]
    lack: str
    by_family: bool
    arrange: Callable[[Columns], np.ndarray]
    selected: list[int]  # It is empty unless several GEMMs are selected.

    def records(self, *, is_flat: bool = False) -> list[dict[str, object]]:
        _, columns, _ = _listed(self.cover, self.by_family)
        rows = self.arrange(columns).tolist()
        return columns.flat_records(rows) if is_flat else columns.records(rows)

    def search(self, write: Callable[[Coverage, list[int]], str]) -> bytes:
        """Write a search for the selected GEMMs, or else for the worst that the filter shows."""
        if self.lack:
            raise InputError(self.lack)
        coverage, columns, _ = _listed(self.cover, self.by_family)
        shown = self.arrange(columns).tolist()
        return write(coverage, self.selected or coverage.worst(_WORST, None if self.by_family else shown)).encode()


class WorkloadPanel(QWidget):
    row_chosen = Signal(object, object)  # A shape and its GEMM type.
    dropped = Signal(object, object)  # A shape and a solution for it.
    row_selected = Signal(int)  # It may be the row of a kernel that has no shape.
    listed = Signal(object)  # The coverage.
    sweep_requested = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._context, self._jobs, self._messages = services.context, services.jobs, services.messages
        self._asked: tuple[object, ...] = ()
        self.coverage: Coverage | None = None
        """The table shows this one, which is not kept up to date while the panel is closed."""
        self._leaders: list[int] | None = None
        self.table = ColumnTable(services.jobs, "Workload", "N<=64 Tuned=no", always_shown=3, sort=("Rank", False))
        self.table.constants.setChecked(True)
        self.table.constants.hide()
        self.table.view.rows_selected.connect(self._selected)
        self.table.view.allow_drops(lambda payload: bool(solutions_in(payload)))
        self.table.view.dropped.connect(self._dropped)
        self.grouping = combo("Rows", ["GEMMs", "Families"], self._refresh)
        self.export_menu, export = QMenu(self), QPushButton("Export")
        export.setMenu(self.export_menu)
        for each in (self.grouping, button("Sweep…", self.sweep_requested.emit, "Sweep the workload…"), export):
            self.table.bar.addWidget(each)
        self.notes = label(tone="muted", wrap=True)
        hint = label(_HINT, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(hint)
        self._pages.addWidget(self.table)
        self.setLayout(column(self._pages, row(self.notes, margin=4)))
        self._context.coverage_changed.connect(self._refresh)

    def request(self) -> TableRequest | None:
        context, rows = self._context, self.table.view.selected_rows()
        has_selection = self.coverage and self.coverage.workload is context.workload and len(rows) > 1
        selected, arrange = self._entries(rows) if has_selection else [], self.table.arrangement()
        return context.coverage and TableRequest(context.coverage, context.lack, self._by_family, arrange, selected)

    @property
    def _by_family(self) -> bool:
        return self.grouping.currentIndex() == 1

    @property
    def lack(self) -> str:
        """What the user must do before there are picks."""
        return "" if self.coverage and self.coverage.selector else self._context.lack or _NO_SELECTOR

    def selected_rows(self) -> list[int]:
        return self._table_rows(self.table.view.selected_rows())

    def _table_rows(self, rows: np.ndarray) -> list[int]:
        """A family stands for its worst GEMM."""
        return [self._leaders[each] if self._leaders else each for each in rows.tolist()]

    def _entries(self, rows: np.ndarray) -> list[int]:
        count = len(self.coverage.workload.entries) if self.coverage else 0
        return [each for each in self._table_rows(rows) if each < count]

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if (cover := self._context.coverage) and self.isVisible() and (cover, self._by_family) != self._asked:
            self._asked = cover, self._by_family
            self._jobs.submit(self, "Placing the workload", partial(_listed, cover, self._by_family), self._show)

    def _show(self, found: tuple[Coverage, Columns, list[int] | None]) -> None:
        if not self.coverage or self.coverage.workload is not found[0].workload or self._leaders != found[2]:
            self.table.view.select_rows([])
            self.table.view.clear_rows()  # Their numbers now mean other GEMMs.
        self.coverage, columns, self._leaders = found
        self.table.show_columns(columns)
        self._pages.setCurrentWidget(self.table)
        self.notes.setText(
            " ".join([self.lack, self.coverage.verdict, *self.coverage.notes(with_reading=False)]).strip()
        )
        self.listed.emit(self.coverage)

    def _selected(self, rows: np.ndarray) -> None:
        if self.coverage and len(rows) == 1:
            self.row_selected.emit(self._table_rows(rows)[0])
            for at in self._entries(rows):
                self.row_chosen.emit(self.coverage.shape(at), self.coverage.workload.entries[at].kind)

    def _dropped(self, at: int, payload: object) -> None:
        if not self.coverage or at < 0:
            return
        if not (entries := self._entries(np.array([at]))):
            self._messages.complain("Nothing was changed: that kernel has no shape.")
            return
        entry, selector = entries[0], self.coverage.selector
        kind = self.coverage.workload.entries[entry].kind
        if selector and selector.for_type(kind) is None:
            self._messages.complain(f"Nothing was changed: this file does not serve {kind}.")
        else:
            self.dropped.emit(self.coverage.shape(entry), payload)
