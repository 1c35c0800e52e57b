"""Lists what is wrong with the document in front. Many problems of one kind are one line, which opens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from ...engine import Problem
from ...engine.plumbing.columns import Column
from ...engine.plumbing.errors import grouped
from ...engine.plumbing.words import shortened
from ..common.column_table import ColumnView
from ..common.parts import button, column, holding, label, row

_MOST_UNGROUPED = 3


@dataclass(frozen=True, slots=True)
class Findings:
    """The sequences have one element for each line that can be shown."""

    problems: Sequence[Problem]
    parents: np.ndarray
    """A line in a group has the group's line here, and the rest have −1."""
    groups: frozenset[int]
    columns: list[Column]
    count: int

    @classmethod
    def of(cls, found: Sequence[Problem]) -> Self:
        problems, parents, groups, records = [], [], set(), []
        for group in grouped(found):
            parent = -1
            if (count := sum(each.count for each in group)) > _MOST_UNGROUPED:
                groups.add(parent := len(problems))
                problems.append(first := group[0])
                parents.append(-1)
                records.append((first.severity, "", "", f"{count:,} × {first.code}, such as: {first.message}"))
            problems += group
            parents += [parent] * len(group)
            records += [
                (
                    each.severity if parent < 0 else "",
                    each.path.name if each.path else "",
                    ":".join(str(part) for part in (each.line, each.column) if part),
                    each.message,
                )
                for each in group
            ]
        columns = Column.of_records(("Severity", "File", "Line", "Problem"), records)
        if not any(each.path for each in found):
            del columns[1]
        return cls(problems, np.array(parents, np.intp), frozenset(groups), columns, sum(each.count for each in found))


class ProblemsPanel(QWidget):
    problem_chosen = Signal(object)
    fix_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.findings = Findings.of([])
        self._fixable: Collection[str] = ()
        self._open: set[int] = set()
        self.view = ColumnView("Problems", "No problems have been found.", squeezed=3)
        self.view.rows_selected.connect(self._selected)
        self.view.row_activated.connect(self._activated)
        self.view.clicked.connect(self._clicked)
        self.fix = button("Fix these…", self._fix)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._footer = holding(footer := row(self.message, self.fix, margin=4))
        footer.setStretch(0, 1)
        self._footer.hide()
        self.setLayout(column(self.view, self._footer))

    def show_findings(self, findings: Findings, fixable: Collection[str]) -> None:
        self.findings, self._fixable, self._open = findings, fixable, set()
        self.view.select_rows([])
        self._footer.hide()
        self._show()

    def _show(self) -> None:
        findings, (severity, *others) = self.findings, self.findings.columns
        labels = list(severity.labels or ())
        for group in findings.groups:
            labels[group] = f"{'▾' if group in self._open else '▸'} {labels[group]}"
        rows = np.flatnonzero(np.isin(findings.parents, [-1, *self._open]))
        self.view.show_rows([Column(severity.name, severity.values, labels), *others], rows)
        self.view.fit_columns()

    def _current(self) -> int | None:
        return int(rows[0]) if len(rows := self.view.selected_rows()) else None

    def _selected(self) -> None:
        if (at := self._current()) is not None:
            problem = self.findings.problems[at]
            self.message.setText(shortened(problem.message, 400))
            self._footer.show()
            self.fix.setVisible(problem.code in self._fixable)
            self.fix.setText(f"Fix {problem.code}…")
            if at not in self.findings.groups and not problem.path:
                self.problem_chosen.emit(problem)

    def _clicked(self) -> None:
        if self.view.currentIndex().column() == 0 and (at := self._current()) in self.findings.groups:
            self._activated(at)

    def _activated(self, at: int) -> None:
        if at in self.findings.groups:
            self._open ^= {at}
            self._show()
            self.view.select_rows([at])
        else:
            self.problem_chosen.emit(self.findings.problems[at])

    def _fix(self) -> None:
        if (at := self._current()) is not None:
            self.fix_requested.emit(self.findings.problems[at].code)
