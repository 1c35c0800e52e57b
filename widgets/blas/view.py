"""The view of a rule file: its routines, one rule as a tree and as calls, and what training keeps and runs."""

from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine import Problem
from ...engine.blas.document import RuleFile
from ...engine.blas.readable import signature, titled_rules
from ...engine.blas.report import Verification
from ...engine.blas.routine import Routine
from ...engine.blas.training import ELEMENT_BYTES, Training
from ...engine.plumbing.columns import Column
from ...engine.plumbing.words import counted
from ...engine.workload.document import Workload
from ..common.column_table import ColumnView
from ..common.document_view import DocumentView
from ..common.folding_pages import FoldingPages
from ..common.parts import STRETCH, ElidedLabel, Page, button, column, combo, holding, refill, row
from ..common.source_view import SourceView
from ..state.services import Services
from ..tree.canvas import TreeCanvas
from .pages import rule_html, training_html, use_columns, verdict
from .rule_tree import RuleSource


def _verified(document: RuleFile) -> tuple[Verification, list[Problem]]:
    report = document.report()
    return report, document.problems_with(report)


class RulesView(DocumentView[RuleFile]):
    panel_titles = ("Routines", "The rule", "Training")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.routine: Routine | None = None
        self._routines: list[Routine] = []
        self._report: Verification | None = None
        self._source: RuleSource | None = None
        self._added: tuple[Workload | None, set[object]] = None, set()
        self.rules = combo("Rule", [], self._show_rule)
        self.signature = ElidedLabel()
        self.canvas = TreeCanvas()
        self.canvas.node_selected.connect(self._mark_node)
        self.canvas.node_activated.connect(self._show_source)
        self.uses, self.source = ColumnView("Arguments that each rule uses"), SourceView(self.jobs)
        folding = FoldingPages("Tree", self.canvas, {"Arguments and rules": self.uses, "Source": self.source}, 58)
        self.pages = folding.tabs
        bar = row(self.rules, self.signature, button("Verify", self.verify), margin=4)
        bar.setStretchFactor(self.signature, 1)
        self.setLayout(column(bar, folding))
        self.routines = ColumnView("Routines", squeezed=1)
        self.routines.rows_selected.connect(self._routine_selected)
        self.routines.clicked.connect(self._choose_faulty_rule)  # The routine may be selected already.
        self.rule_page = Page("The rule")
        self.transposes = combo("Transposes", ["NN", "NT", "TN", "TT"], self._ask)
        self.data_type = combo("Type", ELEMENT_BYTES, self._ask)
        self.training_page = Page("What training keeps and runs")
        controls = row(self.transposes, self.data_type, STRETCH, button("Add to workload", self.add_backward), margin=4)
        self.panels = self.routines, self.rule_page, holding(column(controls, self.training_page))
        commands = [
            ("&Verify the rules", "Ctrl+K", self.verify),
            ("Add &backward GEMMs to the workload", "", self.add_backward),
        ]
        self.add_commands(None, commands)
        self.context.shape_changed.connect(self._follow_shape)

    @override
    def show_document(self, document: RuleFile, saved: RuleFile | None) -> None:
        self.jobs.cancel(self, "Verifying")
        self.document, self._report, self._routines = document, None, list(document.routines.values())
        self.source.text.show_lines(document.lines)
        self._list_routines(self.routine.name if self.routine else "gemm")

    def show_line(self, line: int) -> None:
        if owners := [each for each in self._routines if not each.place.path and each.place.line <= line]:
            self._list_routines((owner := max(owners, key=lambda each: each.place.line)).name)
            starts = {dag.place.line: title for title, dag in titled_rules(owner).items() if dag.place.line <= line}
            inside = [start for start in starts if start >= owner.place.line]
            self.rules.setCurrentText(starts[max(inside)] if inside else "")
        self.source.text.mark(line - 1, line)
        self._show_source()

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"tree": self.canvas}

    def subject(self) -> Training:
        return Training(self.document, [self.context.shape], self.transposes.currentText())

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._follow_shape()

    def verify(self) -> None:
        self.jobs.submit(self, "Verifying", partial(_verified, self.document), self._show_report)

    def add_backward(self) -> None:
        training, workload = self.subject(), self.context.workload
        added = self._added[1] if workload is self._added[0] else set()
        if (key := (self.context.shape, training.transposes)) in added:
            self.messages.tell("The workload already has this shape's backward GEMMs.")
            return

        def use(grown: Workload) -> None:
            self._added = grown, {*added, key}
            self.context.set_workload(grown)

        self.jobs.submit(self, "Deriving backward GEMMs", partial(training.added_to, workload), use)

    def _show_report(self, found: tuple[Verification, list[Problem]]) -> None:
        self._report, problems = found
        wrong = [each for each in self._routines if verdict(self._report, each) == "wrong"]
        if shown := self.routine if self.routine in wrong or not wrong else wrong[0]:
            self._list_routines(shown.name)
        if problems:
            self.problems_found.emit(problems)
        rules = {(each.routine, each.mode, each.argument) for each in self._report.failures}
        self.messages.tell(f"{counted(len(rules), 'rule disagrees', 'rules disagree')} with finite differences.")

    def _list_routines(self, chosen: str) -> None:
        records = [[each.name, verdict(self._report, each)] for each in self._routines]
        self.routines.show_rows(Column.of_records(["Routine", "Verify"] if self._report else ["Routine"], records))
        if self._routines:
            at = next((at for at, each in enumerate(self._routines) if each.name == chosen), 0)
            self.routines.select_rows([at])
            self._routine_selected(np.array([at]))
        else:
            self.routine = None
            self.canvas.show_tree(None, is_new=True)
            self.rule_page.show_html(f"<p>No routine of {escape(self.document.name)} can be read. See Problems.</p>")

    def _routine_selected(self, rows: np.ndarray) -> None:
        if len(rows):
            self.routine = routine = self._routines[rows[0]]
            self.signature.show_text(signature(routine))
            self.uses.show_rows(use_columns(routine))
            refill(self.rules, titled_rules(routine))
            with QSignalBlocker(self.rules):
                self._choose_faulty_rule()
            self._show_rule()
            self._ask()

    def _choose_faulty_rule(self) -> None:
        """Choose a rule that earned the routine its verdict, unless the chosen one did."""
        if self.routine and (worst := verdict(self._report, self.routine)).startswith("wrong"):
            titles = [each for each in titled_rules(self.routine) if verdict(self._report, self.routine, each) == worst]
            if self.rules.currentText() not in titles:
                self.rules.setCurrentText(titles[0])

    def _show_rule(self) -> None:
        if self.routine and (dag := titled_rules(self.routine).get(title := self.rules.currentText())):
            self._source = RuleSource(dag)
            self.canvas.show_tree(self._source, is_new=True)
            self.canvas.fit(least_scale=0.75)
            self.rule_page.show_html(rule_html(self.routine, title, self._report))
            self._mark_node()

    def _mark_node(self) -> None:
        if self._source and not (place := self._source.nodes[self.canvas.selected or 0][0].place).path:
            self.source.text.mark(place.line - 1, place.line)

    def _show_source(self) -> None:
        self.pages.setCurrentWidget(self.source)

    def _follow_shape(self) -> None:
        entries = self.context.workload.entries if self.context.workload and self.isVisible() else ()
        logged = [each.kind.transposes for each in entries if each.shape == self.context.shape]
        if logged and self.transposes.currentText() not in logged:
            self.transposes.setCurrentText(logged[0])
        self._ask()

    def _ask(self) -> None:
        if self.routine and self.isVisible():
            work = partial(
                training_html, self.routine, self.subject(), self.context.shape, self.data_type.currentText()
            )
            self.jobs.submit(self, "Sizing the reverse pass", work, self.training_page.show_html)
