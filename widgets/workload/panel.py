"""The workload's problems, each with the kernel that the document in front gives it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.mlgo.selector import TreeSelector
from ...engine.plumbing.columns import Columns
from ...engine.workload.coverage import Coverage, Deployment
from ...engine.workload.document import Workload
from ..common.column_table import ColumnTable
from ..common.context import Context
from ..common.parts import column, combo, label, row
from ..logic.commands import solutions_in

_WORST = 10
_HINT = "Open or paste a hipBLASLt, rocBLAS or TunableOp log, or a CSV of shapes, to see how well each GEMM is served."


def _covered(
    workload: Workload, server: Deployment | TreeSelector | None, by_family: bool
) -> tuple[Coverage, Columns, list[int] | None]:
    coverage = Coverage(workload, server)
    columns, leaders = coverage.families() if by_family else (coverage.columns, None)
    return coverage, columns, leaders


@dataclass(frozen=True, slots=True)
class TableRequest:
    """What the panel would show if it were open and up to date. Its methods run on the engine thread."""

    workload: Workload
    server: Deployment | TreeSelector | None
    lack: str
    by_family: bool
    arrange: Callable[[Columns], np.ndarray]
    selected: list[int]
    """The selected problems, if there are several."""

    def records(self) -> list[dict[str, object]]:
        _, columns, _ = _covered(self.workload, self.server, self.by_family)
        return columns.records(self.arrange(columns).tolist())

    def search(self, write: Callable[[Coverage, list[int]], str]) -> bytes:
        """For the selected problems, or else the worst that the filter shows."""
        if self.lack:
            raise InputError(self.lack)
        coverage, columns, _ = _covered(self.workload, self.server, self.by_family)
        shown = self.arrange(columns).tolist()
        return write(coverage, self.selected or coverage.worst(_WORST, None if self.by_family else shown)).encode()


class WorkloadPanel(QWidget):
    row_chosen = Signal(object, object)
    """A shape, and its kind."""
    dropped = Signal(object, object)
    """A shape, and a solution for it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._server: Deployment | TreeSelector | None = None
        self._lack = ""
        self._asked: tuple[object, ...] = ()
        self.coverage: Coverage | None = None
        """What the table shows. It is not kept up to date while the panel is closed; `request` is."""
        self._leaders: list[int] | None = None
        self.table = ColumnTable(context.jobs, "Workload", "N<=64 Tuned=no", always_shown=3, sort=("Share", True))
        self.table.constants.setChecked(True)
        self.table.constants.hide()
        self.table.view.rows_selected.connect(self._selected)
        self.table.view.allow_drops(lambda payload: bool(solutions_in(payload)))
        self.table.view.dropped.connect(self._dropped)
        self.grouping = combo("Rows", ["Problems", "Families"], self._refresh)
        self.table.bar.addWidget(self.grouping)
        self.notes = label(tone="muted", wrap=True)
        hint = label(_HINT, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(hint)
        self._pages.addWidget(self.table)
        self.setLayout(column(self._pages, row(self.notes, margin=4)))
        context.workload_changed.connect(self._refresh)

    def show_server(self, server: Deployment | TreeSelector | None, lack: str = "") -> None:
        """`lack` says what the user must choose before there is a server."""
        self._server, self._lack = server, lack
        self._refresh()

    def request(self) -> TableRequest | None:
        if not (workload := self._context.workload):
            return None
        rows = self.table.view.selected_rows()
        has_selection = self.coverage and self.coverage.workload is workload and len(rows) > 1
        selected = self._entries(rows) if has_selection else []
        return TableRequest(workload, self._server, self._lack, self._by_family, self.table.arrangement(), selected)

    @property
    def _by_family(self) -> bool:
        return self.grouping.currentIndex() == 1

    def _entries(self, rows: np.ndarray) -> list[int]:
        return [self._leaders[each] if self._leaders else each for each in rows.tolist()]

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        asked = self._context.workload, self._server, self._by_family
        if asked[0] and self.isVisible() and (*asked, self._lack) != self._asked:
            self._asked = *asked, self._lack
            self._context.jobs.submit(self, "Placing the workload", partial(_covered, asked[0], *asked[1:]), self._show)

    def _show(self, found: tuple[Coverage, Columns, list[int] | None]) -> None:
        if not self.coverage or self.coverage.workload is not found[0].workload or self._leaders != found[2]:
            self.table.view.select_rows([])
            self.table.view.clear_rows()  # Their numbers now mean other problems.
        self.coverage, columns, self._leaders = found
        self.table.show_columns(columns)
        self._pages.setCurrentWidget(self.table)
        lack = self._lack or "Open a library, a logic file or a heuristic file to see the kernels." * (not self._server)
        self.notes.setText(" ".join([lack, *self.coverage.notes()]).strip())

    def _selected(self, rows: np.ndarray) -> None:
        if self.coverage and len(rows) == 1:
            (at,) = self._entries(rows)
            self.row_chosen.emit(self.coverage.shape(at), self.coverage.workload.entries[at].kind)

    def _dropped(self, at: int, payload: object) -> None:
        if not self.coverage or at < 0:
            return
        (entry,), server = self._entries(np.array([at])), self.coverage.server
        kind = self.coverage.workload.entries[entry].kind
        if isinstance(server, Deployment) and not server.selector(kind).groups:
            self._context.complain(f"Nothing was changed: this file does not serve {kind}.")
        else:
            self.dropped.emit(self.coverage.shape(entry), payload)
