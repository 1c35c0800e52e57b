"""Dialogs that show what an edit or a merge will change before it is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLayout, QWidget

from ...engine import InputError
from ...engine.diff.logic import affected_by, compared_selectors
from ...engine.domain.document import Document
from ...engine.library.shadows import shadowed_arrivals
from ...engine.logic.document import LogicFile
from ...engine.logic.edits import captured
from ...engine.logic.merge import Merge
from ...engine.logic.patching.draft import Edit
from ...engine.logic.selector import LogicSelector
from ...engine.plumbing.columns import Column
from ...engine.plumbing.lines import Lines
from ...engine.plumbing.words import counted, some_of
from ...engine.requests.merge import MergePolicy
from ...engine.workload.document import Workload
from ..common.column_table import ColumnView
from ..common.parts import STRETCH, button, column, label, row, tabbed
from ..common.source_view import SourceText
from ..shape_map.panel import MapPanel
from ..state.services import Services

_MOST_NOTES = 6


@dataclass(frozen=True, slots=True)
class Proposal:
    edit: Edit
    captures: list[str]
    lines: Lines
    selectors: tuple[LogicSelector, LogicSelector] | None

    @classmethod
    def of(cls, edit: Edit, workload: Workload | None) -> Self:
        """This is where the edited file is read, so it belongs on the engine thread."""
        _, captures = edit.after, captured(edit)
        affected = affected_by(edit.before, edit.after, workload) if captures and workload else []
        if rows := [change.subject for change in affected]:
            captures = [f"In the workload, this changes the kernel of {some_of(rows)}.", *captures]
        selectors = compared_selectors(edit.before, edit.after) if captures else None
        return cls(edit, captures, Lines(edit.preview().encode()), selectors)


class _Review(QDialog):
    def __init__(
        self, parent: QWidget, title: str, verb: str, then: Callable[[], object], *parts: QWidget | QLayout
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(then)
        self.setLayout(column(*parts, buttons, margin=10, spacing=8))
        self.resize(840, 540)


class EditReview(_Review):
    def __init__(self, parent: QWidget, services: Services, proposal: Proposal, apply: Callable[[], object]) -> None:
        more = ["And more."] if len(proposal.captures) > _MOST_NOTES else []
        warnings = proposal.edit.warnings
        notes = [*proposal.captures[:_MOST_NOTES], *more, *warnings[:_MOST_NOTES]]
        text, pages = SourceText(is_diff=True), {}
        text.show_lines(proposal.lines)
        if proposal.selectors:
            before, after = proposal.selectors
            pages["Shapes whose kernel changes"] = panel = MapPanel(services)
            panel.show_selector(after, after.colourings(), before)
        pages["Lines"] = text
        if len(warnings) > _MOST_NOTES:
            notes.append(f"The rest of the {len(warnings):,} notes are under Notes.")
            pages["Notes"] = listing = SourceText()
            listing.show_lines(Lines("\n".join(warnings).encode()))
        name, self.notes = proposal.edit.name, "\n".join(notes) or "These lines will change."
        super().__init__(parent, name, name, apply, label(self.notes, wrap=True), tabbed(pages))


@dataclass(frozen=True, slots=True)
class MergePlan:
    merge: Merge
    columns: list[Column]
    conflicts: np.ndarray
    shadowed_count: int

    @classmethod
    def of(cls, base: LogicFile, incoming: Document) -> Self:
        if not isinstance(incoming, LogicFile):
            raise InputError("a tuning result is a logic file, and this is not", path=incoming.path)
        shadows = shadowed_arrivals(merge := Merge(base, incoming))
        records = [
            [*("" if cell is None else str(cell) for cell in merge.record(each).values()), shadows.get(at, "")]
            for at, each in enumerate(merge.arrivals)
        ]
        headings = ("Size", "State", "Base", "Base score", "Result", "Result score", "Shadowed")
        conflicts = np.array([arrival.state == "conflict" for arrival in merge.arrivals], bool)
        return cls(merge, Column.of_records(headings, records), conflicts, len(shadows))


class MergeReview(_Review):
    def __init__(self, parent: QWidget, plan: MergePlan, apply: Callable[[MergePolicy], object]) -> None:
        self._merge, self._columns, self._conflicts, self._apply = plan.merge, plan.columns, plan.conflicts, apply
        self._rows, self._taken = np.argsort(~plan.conflicts, kind="stable"), np.ones(len(plan.conflicts), int)
        self.view = ColumnView("Sizes to merge", "The file has all of these sizes already, with the same kernels.")
        self.view.row_activated.connect(self._toggle)
        self._drop = QCheckBox("Drop unused solutions")
        choices = (("Take result", self._take), ("Keep base", self._keep), ("Higher score", self._by_score))
        buttons = [button(text, chosen) for text, chosen in choices]
        conflicts, new, same = int(plan.conflicts.sum()), int((~plan.conflicts).sum()), plan.merge.unchanged_count
        counts = f"{counted(conflicts, 'conflict')}, {counted(new, 'new size')}, {same:,} unchanged"
        text = f"{plan.merge.incoming.name}: {counts}. The buttons decide the selected rows, or else every conflict."
        if plan.shadowed_count:
            text += f" A table that is asked earlier shadows {plan.shadowed_count:,} of them."
        parts = label(text, wrap=True), self.view, row(*buttons, STRETCH, self._drop)
        super().__init__(parent, "Merge a tuning result", "Merge", self._merge_now, *parts)
        self._decide([], 1)

    def _decide(self, rows: np.ndarray | list[int], taken: np.ndarray | int) -> None:
        self._taken[rows] = taken
        self.view.show_rows([Column("Outcome", self._taken, ["keep base", "take result"]), *self._columns], self._rows)

    def _chosen(self) -> np.ndarray:
        return rows if len(rows := self.view.selected_rows()) else np.flatnonzero(self._conflicts)

    def _toggle(self, at: int) -> None:
        self._decide([at], 1 - self._taken[at])

    def _take(self) -> None:
        self._decide(self._chosen(), 1)

    def _keep(self) -> None:
        self._decide(self._chosen(), 0)

    def _by_score(self) -> None:
        self._decide(rows := self._chosen(), np.array([self._merge.arrivals[at].scores_higher for at in rows], int))

    def _merge_now(self) -> None:
        left_out = frozenset(np.flatnonzero(self._taken == 0).tolist())
        self._apply(MergePolicy(left_out=left_out, drop_unused=self._drop.isChecked()))
