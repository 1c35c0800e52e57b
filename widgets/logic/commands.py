"""Every edit of a logic file, by drag and drop and as a menu command."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from ...engine import InputError, Shape
from ...engine.domain.document import Document
from ...engine.logic import edits
from ...engine.logic.choice import LogicChoice
from ...engine.logic.document import LogicFile
from ...engine.logic.edits import Solution, TakenRows
from ...engine.logic.fixes import fix
from ...engine.logic.parts.equivalence import IDENTITY_KEYS
from ...engine.logic.parts.parameters import main_first
from ...engine.logic.parts.spelt import shown
from ...engine.logic.patching.draft import Edit
from ...engine.logic.selector import LogicSelector
from ...engine.plumbing.words import counted
from ...engine.requests.gains import Gains
from ...engine.requests.merge import merged
from ..common.column_table import ColumnView
from ..common.dragging import start_drag
from ..common.form import Form, choice
from ..shape_map.selector_view import SelectorView
from .review import EditReview, MergePlan, MergeReview, Proposal


def solutions_in(payload: object) -> list[Solution]:
    if isinstance(payload, LogicChoice) and isinstance(payload.document, LogicFile):
        return [Solution(payload.document, payload.solution)]
    return payload if isinstance(payload, list) and payload and isinstance(payload[0], Solution) else []


def is_payload(payload: object) -> bool:
    return isinstance(payload, TakenRows) or bool(solutions_in(payload))


class LogicCommands(QObject):
    def __init__(
        self,
        view: SelectorView[LogicFile, LogicSelector],
        solutions: ColumnView,
        sizes: ColumnView,
        selection: Callable[[], list[int]],
    ) -> None:
        super().__init__(view)
        self._view, self._solutions, self._sizes, self._selection = view, solutions, sizes, selection
        self._context, self._jobs, self._messages = view.context, view.jobs, view.messages
        whole_file = [
            ("&Merge a tuning result…", "Ctrl+M", view.data_requested.emit),
            ("&Drop unused solutions…", "", partial(self.fix, "unused-solution")),
        ]
        on_solution = [
            ("&Assign solution to the current shape", "Ctrl+Return", self._assign_selected),
            ("&Change a parameter…", "F2", self._ask_for_value),
        ]
        on_tables = [
            ("Remove selected si&zes", "Del", self._remove),
            ("&Paste solutions or sizes", "Ctrl+V", self._paste),
        ]
        view.add_commands(view, on_tables)
        view.add_commands(None, on_solution, whole_file)
        for table in (solutions, sizes):
            table.allow_drags(is_payload)
            table.drag_started.connect(self._drag)
            table.copied.connect(self._copy)
            table.dropped.connect(self._dropped_on_table)
        view.map.canvas.accepts = is_payload
        view.map.canvas.dropped.connect(self.assign)

    def _payload(self) -> tuple[object, str]:
        view = self._view
        if self.sender() is self._sizes:
            rows = self._sizes.selected_rows().tolist()
            return TakenRows(view.document, rows), counted(len(rows), "size")
        solutions = [Solution(view.document, each) for each in self._solutions.selected_rows().tolist()]
        is_one = len(solutions) == 1
        return solutions, view.document.label(solutions[0].position) if is_one else counted(len(solutions), "solution")

    def _drag(self) -> None:
        start_drag(self._view, *self._payload())

    def _copy(self) -> None:
        self._view.services.clipboard.payload = self._payload()[0]

    def _propose(self, make: Callable[[], Edit], *, is_reviewed: bool = False) -> None:
        workload = self._context.workload
        self._jobs.submit(
            self, "Editing", lambda: Proposal.of(make(), workload), partial(self._proposed, is_reviewed), self._refused
        )

    def _refused(self, error: Exception) -> None:
        self._messages.complain(f"Nothing was changed: {error.message}." if isinstance(error, InputError) else error)

    def _proposed(self, is_reviewed: bool, proposal: Proposal) -> None:
        if not proposal.edit.patches:
            self._messages.tell(
                "There is nothing that can safely be changed." if is_reviewed else "That changes nothing."
            )
        elif is_reviewed or proposal.captures:
            EditReview(
                self._view, self._view.services, proposal, partial(self._commit, proposal.edit, warns=False)
            ).open()
        else:
            self._commit(proposal.edit, warns=True)

    def _commit(self, edit: Edit, *, warns: bool) -> None:
        if edit.before is not self._view.document:
            self._messages.complain("Nothing was changed, because the file changed in the meantime.")
            return
        self._view.edited.emit(edit.after, edit.name)
        if warns and edit.warnings:
            self._messages.complain(" ".join(edit.warnings))

    def _one(self, payload: object) -> Solution:
        if len(solutions := solutions_in(payload)) != 1:
            raise InputError("a size takes one solution" if solutions else "select a solution first")
        return solutions[0]

    def assign(self, shape: Shape, payload: object) -> None:
        if isinstance(payload, TakenRows):
            self._bring(payload)
            return
        self._context.set_shape(shape)
        self._view.attempt(
            lambda: self._propose(partial(edits.assigned, self._view.document, [shape], self._one(payload)))
        )

    def _dropped_on_table(self, row: int, payload: object) -> None:
        if self.sender() is self._sizes and row >= 0 and not isinstance(payload, TakenRows):
            self._view.attempt(
                lambda: self._propose(partial(edits.reassigned, self._view.document, row, self._one(payload)))
            )
        else:
            self._bring(payload)

    def _bring(self, payload: object) -> None:
        if isinstance(payload, TakenRows):
            self._propose(partial(edits.with_rows, self._view.document, payload))
        else:
            self._propose(partial(edits.with_solutions, self._view.document, solutions_in(payload)))

    def _paste(self) -> None:
        view, payload = self._view, self._view.services.clipboard.payload
        if not is_payload(payload):
            raise InputError("copy solutions or sizes from a table first")
        if self._sizes.hasFocus() and len(rows := self._sizes.selected_rows()) and solutions_in(payload):
            shapes = [view.document.row(row)[1] for row in rows.tolist()]
            self._propose(partial(edits.assigned, view.document, shapes, self._one(payload)))
        else:
            self._bring(payload)

    def _selected(self) -> list[Solution]:
        return [Solution(self._view.document, each) for each in self._selection()]

    def _assign_selected(self) -> None:
        self.assign(self._context.shape, self._selected())

    def _remove(self) -> None:
        if not self._sizes.isVisible() or not len(rows := self._sizes.selected_rows()):
            raise InputError("select rows under Sizes first")
        self._sizes.select_rows([])
        self._propose(partial(edits.without_rows, self._view.document, rows.tolist()))

    def _ask_for_value(self) -> None:
        document, solution, table = self._view.document, self._one(self._selected()).position, self._solutions
        values = document.solutions.as_spelt(solution)
        columns = table.table_model.columns
        under_cursor = columns[max(0, table.currentIndex().column())].name if columns else ""
        names = choice(main_first([name for name in values if name not in IDENTITY_KEYS]), under_cursor)
        text = QLineEdit()
        names.currentTextChanged.connect(lambda name: text.setText(shown(values[name])))
        text.setText(shown(values.get(names.currentText(), "")))

        def apply(name: str, typed: str) -> None:
            edit = edits.with_parameter(document, solution, name, typed)
            self._propose(lambda: edit)

        Form(
            self._view, f"Change solution {document.label(solution)}", {"Parameter": names, "Value": text}, apply
        ).open()

    def fix(self, code: str) -> None:
        self._propose(partial(fix, self._view.document, code), is_reviewed=True)

    def apply_winners(self, gains: Gains) -> None:
        document = self._view.document

        def make() -> Edit:
            if not (edit := gains.applied(document)[0]).patches:
                raise InputError(" ".join(edit.warnings).removesuffix("."))
            return edit

        self._propose(make, is_reviewed=True)

    def merge(self, incoming: Document) -> None:
        self._jobs.submit(
            self, "Comparing", partial(MergePlan.of, self._view.document, incoming), self._review_merge, self._refused
        )

    def _review_merge(self, plan: MergePlan) -> None:
        MergeReview(self._view, plan, lambda policy: self._propose(partial(merged, plan.merge, policy))).open()
