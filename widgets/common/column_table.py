"""A table of engine columns that sorts and filters on the engine thread."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)
from typing_extensions import override

from ...engine.plumbing.columns import Column, Columns
from ...engine.plumbing.records import to_csv
from ...engine.plumbing.words import shortened
from ..state.jobs import Jobs
from .dragging import payload_of
from .parts import ElidedLabel, column, row, tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MAY_BE_CUT = 14
_MEASURED_CELLS = 600
_DISPLAY = Qt.ItemDataRole.DisplayRole
_DECORATION = Qt.ItemDataRole.DecorationRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole


class ColumnModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.rows = np.empty(0, np.intp)
        self.largest: dict[int, float] = {}
        """It has the places of the columns with bars."""
        self.item_flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        self.swatch: Callable[[int], Any] | None = None
        """This gives the colour or icon in a row's first column."""

    def show(self, columns: list[Column], rows: np.ndarray) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.largest = {at: np.fmax.reduce(each.values, initial=0) for at, each in enumerate(columns) if each.has_bars}
        self.endResetModel()

    @override
    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    @override
    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    @override
    def flags(self, index: _Index) -> Qt.ItemFlag:
        return self.item_flags if index.isValid() else Qt.ItemFlag.NoItemFlags

    @override
    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return shortened(self.columns[index.column()].text(self.rows[index.row()]), 400)
        if role == _TOOLTIP and len(text := self.columns[index.column()].text(self.rows[index.row()])) > _MAY_BE_CUT:
            return tooltip(shortened(text, 2000))
        if role == _DECORATION and self.swatch and index.column() == 0:
            return self.swatch(int(self.rows[index.row()]))
        return None

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TOOLTIP) and orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            return self.columns[section].name if role == _DISPLAY else tooltip(self.columns[section].meaning)
        return None


class _Bars(QStyledItemDelegate):
    """Draws a bar behind a number, in proportion to the largest of its column."""

    def __init__(self, model: ColumnModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    @override
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        model, cell = self._model, option.rect.adjusted(1, 3, -6, -3)
        if largest := model.largest.get(index.column()):
            value = float(model.columns[index.column()].values[model.rows[index.row()]])
            if value > 0:
                cell.setWidth(max(1, round(cell.width() * value / largest)))
                colour = option.palette.link().color()
                colour.setAlphaF(0.3)
                painter.fillRect(cell, colour)


class ColumnView(QTableView):
    """Rows are named by their place in the columns, whatever order they are shown in."""

    rows_selected = Signal(object)
    row_activated = Signal(int)
    copied = Signal()
    drag_started = Signal()
    dropped = Signal(int, object)
    """It carries the row, or −1 for none, and the payload."""

    def __init__(self, name: str, placeholder: str = "", *, squeezed: int | None = None) -> None:
        """`placeholder` shows while there are no rows. A `squeezed` column gives way, so that the rest stay in view."""
        super().__init__(showGrid=False, wordWrap=False)
        self.placeholder, self._squeezed = placeholder, squeezed
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.table_model = ColumnModel(self)
        self._bars = _Bars(self.table_model, self)
        self._is_quiet = False
        self._accepts: Callable[[object], bool] = lambda _: False
        self._wanted = np.empty(0, np.intp)
        """The selection outlives a filter that hides its rows."""
        self.setModel(self.table_model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        # To paint itself the header asks whether each column is wholly selected, which visits every row.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.table_model, self))
        self.horizontalHeader().setStretchLastSection(squeezed is None)
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.activated.connect(self._activated)

    def allow_drags(self, accepts: Callable[[object], bool] | None = None) -> None:
        self.setDragEnabled(True)
        self.table_model.item_flags |= Qt.ItemFlag.ItemIsDragEnabled
        if accepts:
            self.allow_drops(accepts)

    def allow_drops(self, accepts: Callable[[object], bool]) -> None:
        self._accepts = accepts
        self.setAcceptDrops(True)

    @override
    def startDrag(self, supportedActions: Qt.DropAction) -> None:
        self.drag_started.emit()

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    @override
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(is_taken := self._accepts(payload_of(event.mimeData())))
        if is_taken and (index := self.indexAt(event.position().toPoint())).isValid():
            self.select_rows([self.table_model.rows[index.row()]], scroll=False)

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        event.accept()
        target = int(self.table_model.rows[index.row()]) if index.isValid() else -1
        self.dropped.emit(target, payload_of(event.mimeData()))

    def show_rows(self, columns: list[Column], rows: np.ndarray | None = None) -> None:
        old_names = [each.name for each in self.table_model.columns]
        was_empty = not len(self.table_model.rows)
        self.table_model.show(columns, np.arange(len(columns[0].values)) if rows is None else rows)
        for place in range(max(len(old_names), len(columns))):
            self.setItemDelegateForColumn(place, self._bars if place in self.table_model.largest else None)  # pyright: ignore[reportArgumentType]
        if was_empty or old_names != [each.name for each in columns]:
            self.fit_columns()
        self.select_rows(self._wanted, scroll=was_empty)

    def clear_rows(self) -> None:
        self.table_model.show(self.table_model.columns, np.empty(0, np.intp))

    @override
    def paintEvent(self, e: QPaintEvent) -> None:
        super().paintEvent(e)
        if not len(self.table_model.rows):
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(8, 0, -8, 0), flags, self.placeholder)

    def fit_columns(self) -> None:
        """Fit to a sample, since Qt's own fitting asks for every cell."""
        metrics, rows = self.fontMetrics(), self.table_model.rows
        measured_rows = max(8, _MEASURED_CELLS // max(1, len(self.table_model.columns)))
        sample = rows[:: 1 + len(rows) // measured_rows].tolist() + rows[-1:].tolist()
        for section, each in enumerate(self.table_model.columns):
            longest = max((each.text(at) for at in sample), key=len, default="")[:80]
            swatch = 22 if section == 0 and self.table_model.swatch else 0
            width = max(metrics.horizontalAdvance(each.name) + 24, metrics.horizontalAdvance(longest) + 18 + swatch)
            self.setColumnWidth(section, width)
            if self._squeezed is not None:
                gives_way = section == min(self._squeezed, len(self.table_model.columns) - 1)
                modes = QHeaderView.ResizeMode
                self.horizontalHeader().setSectionResizeMode(section, modes.Stretch if gives_way else modes.Interactive)

    def selected_rows(self) -> np.ndarray:
        spans = [self.table_model.rows[span.top() : span.bottom() + 1] for span in self.selectionModel().selection()]  # pyright: ignore[reportGeneralTypeIssues]
        return np.concatenate([np.empty(0, np.intp), *spans])

    def select_rows(self, rows: list[int] | np.ndarray, *, scroll: bool = True) -> None:
        """Select without announcing it."""
        model, selection = self.table_model, QItemSelection()
        self._wanted = np.asarray(rows, np.intp)
        wanted = np.isin(model.rows, self._wanted)
        edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).tolist()
        for first, end in zip(edges[::2], edges[1::2], strict=True):
            selection.select(model.index(first, 0), model.index(end - 1, model.columnCount() - 1))
        self._is_quiet = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if edges and scroll:
            self.selectionModel().setCurrentIndex(model.index(edges[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(model.index(edges[0], max(0, self.columnAt(0))))
        self._is_quiet = False

    def _selection_changed(self) -> None:
        if not self._is_quiet:
            self._wanted = self.selected_rows()
            self.rows_selected.emit(self._wanted)

    def _activated(self, index: QModelIndex) -> None:
        self.row_activated.emit(int(self.table_model.rows[index.row()]))

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            records = [{each.name: each.text(at) for each in self.table_model.columns} for at in self.selected_rows()]
            QApplication.clipboard().setText(to_csv(records, "\t"))
            self.copied.emit()
        elif event.key() == Qt.Key.Key_Escape and self.selectionModel().hasSelection():
            self.clearSelection()
        else:
            super().keyPressEvent(event)


def _arranged(
    lookup: Callable[[str], np.ndarray | None], query: str, sort: tuple[str, bool] | None, columns: Columns
) -> np.ndarray:
    name, descending = sort or (None, False)
    name = name if any(each.name == name for each in columns.columns) else None
    return columns.arrange(query, name, descending=descending) if (found := lookup(query)) is None else found


class ColumnTable(QWidget):
    def __init__(
        self, jobs: Jobs, name: str, example: str, *, always_shown: int = 1, sort: tuple[str, bool] | None = None
    ) -> None:
        super().__init__()
        self._jobs = jobs
        self._always_shown = always_shown
        self._columns: Columns | None = None
        self._shown: Columns | None = None
        """The rows in view are of these columns, which lag while new ones are arranged."""
        self._sort = sort
        self.lookup: Callable[[str], np.ndarray | None] = lambda _: None
        """This finds rows, on the engine thread, for a filter that is not a list of terms."""
        self.view = ColumnView(name, "Listing…")
        self.filter = QLineEdit(placeholderText=f"Filter, such as {example}", clearButtonEnabled=True)
        self.filter.setAccessibleName(f"Filter {name.lower()}")
        self.filter.textChanged.connect(self._arrange)
        self.status = ElidedLabel()
        self.constants = QCheckBox("Constant columns")
        self.constants.toggled.connect(self._arrange)
        self.view.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.view.horizontalHeader().setSortIndicatorShown(True)
        self.bar = bar = row(self.filter, self.status, self.constants, margin=4)
        bar.setStretch(0, 3)
        bar.setStretch(1, 2)
        self.setLayout(column(bar, self.view))

    def show_columns(self, columns: Columns) -> None:
        self._columns = columns
        self._arrange()

    def arrangement(self) -> Callable[[Columns], np.ndarray]:
        """Return the present filter and order, for use on the engine thread."""
        return partial(_arranged, self.lookup, self.filter.text(), self._sort)

    def _sort_by(self, section: int) -> None:
        name = self.view.table_model.columns[section].name
        self._sort = name, self._sort == (name, False)
        self._arrange()

    def _arrange(self) -> None:
        if self._columns is not None:
            work = partial(self.arrangement(), self._columns)
            self._jobs.submit(
                self, "Sorting and filtering", work, partial(self._show_rows, self._columns), self._show_error
            )

    def _show_rows(self, columns: Columns, rows: np.ndarray) -> None:
        shown = [
            each
            for place, each in enumerate(columns.columns)
            if place < self._always_shown or self.constants.isChecked() or each.name in columns.varying
        ]
        self.view.placeholder = (
            "No row passes the filter." if len(columns) else f"No {self.view.accessibleName().lower()}."
        )
        self._shown = columns
        self.view.show_rows(shown, rows)
        name, descending = self._sort or (None, False)
        section = next((place for place, each in enumerate(shown) if each.name == name), -1)
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.view.horizontalHeader().setSortIndicator(section, order)
        self.status.show_text(f"{len(rows):,} of {len(columns):,}")

    def _show_error(self, error: Exception) -> None:
        self.status.show_text(str(error))
        if self._shown is not self._columns:  # Rows of the last table must not pass for this one's.
            self.view.placeholder = "Correct the filter to see the rows."
            self.view.clear_rows()
