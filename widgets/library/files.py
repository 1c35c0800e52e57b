"""A library's files as a table, and the outline that narrows it."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ...engine.library.document import Library
from ...engine.plumbing.columns import Column, Columns

_LEVELS = ("GPU", "CUs", "Types", "Transposes", "Search")
_ROLE = Qt.ItemDataRole.UserRole


def file_columns(library: Library) -> Columns:
    records = [
        (
            route.architecture,
            str(route.cu_count or "any"),
            route.kind.types,
            route.kind.transposes,
            "unreadable" if member.error else route.library_type,
            ", ".join(route.kind.features),
            member.name,
        )
        if (route := member.route)
        else (
            "none" if member.fault else "unknown",
            "",
            "",
            "",
            "not built" if member.fault else "unreadable",
            "",
            member.name,
        )
        for member in library.members
    ]
    *facts, names = map(Column.of_texts, (*_LEVELS, "Also", "File"), zip(*records, strict=True))
    return Columns.of([*facts, Column("kB", np.array([-(-member.size // 1000) for member in library.members])), names])


class LibraryOutline(QTreeWidget):
    narrowed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setAccessibleName("Files by GPU, types, transposes and search")
        self.setIndentation(12)
        self._columns: Columns | None = None
        self.itemExpanded.connect(self._fill)
        self.currentItemChanged.connect(self._chosen)

    def show_columns(self, columns: Columns) -> None:
        self._columns = columns
        self.clear()
        everything = QTreeWidgetItem(self, [f"All files ({len(columns):,})"])
        everything.setData(0, _ROLE, "")
        item = everything
        while item:
            self._fill(item)
            item.setExpanded(True)
            item = item.child(0) if item.childCount() == 1 and item.data(0, _ROLE).count("=") < 2 else None

    def _fill(self, item: QTreeWidgetItem) -> None:
        terms = item.data(0, _ROLE).split()
        if self._columns and not item.childCount():
            level = self._columns[name := _LEVELS[len(terms)]]
            for code, count in zip(
                *np.unique(level.values[self._columns.arrange(" ".join(terms))], return_counts=True), strict=True
            ):
                text = (level.labels or ())[int(code)]
                child = QTreeWidgetItem(item, [f"{text}{' CUs' if name == 'CUs' else ''} ({count:,})"])
                child.setData(0, _ROLE, " ".join([*terms, f"{name}={''.join(text.split())}"]))
                if name != _LEVELS[-1]:
                    child.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)

    def _chosen(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.narrowed.emit(item.data(0, _ROLE))
