"""The tab of a TVM target: its text, what TVM makes of it, and a kernel's inner loop beside another target's."""

from collections.abc import Callable
from contextlib import suppress
from html import escape

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSplitter, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.plumbing.columns import Column
from ...engine.plumbing.lines import Lines
from ...engine.target import Target, parse_target
from ...engine.target.build import Build, Kernel
from ...engine.target.cores import CORES, core_table
from ...engine.target.document import TargetFile
from ...engine.target.parser import TAGS, json_text, option_string
from ..common import theme
from ..common.column_table import ColumnView
from ..common.document_view import DocumentView, ViewOptions
from ..common.parts import ElidedLabel, Page, button, column, label, paragraph, row, settling_timer, tabbed
from ..common.source_view import SourceView
from ..state.services import TYPING, Services
from .loop_pane import LoopPane

_TYPING_PAUSE_MS = 200
_EXAMPLES = [*(f"llvm -mcpu={name}" for name in (*CORES, "cortex-a7", "cortex-a76", "skylake-avx512")), *TAGS]


def _explained(document: TargetFile) -> str:
    warnings = "".join(paragraph(each.message, "warning") for each in document.quick_problems())
    facts = "".join(
        f'<p><b>{name}</b> {escape(value)} <span class="muted">— {escape(rule)}</span></p>'
        for name, value, rule in document.target.facts()
    )
    return f"<h3>{escape(document.target.name)}</h3>{facts}" + (warnings and f"<h4>TVM and LLVM</h4>{warnings}")


def _forms(document: TargetFile) -> str:
    summary = document.summary()
    forms = {
        "Option string (TVM before 0.24)": summary["option_string"] or "Only JSON can hold this target.",
        "JSON": json_text(document.target),
        "Compiled here for": summary["compiled_for"],
    }
    return "".join(f"<h4>{name}</h4><p>{escape(text)}</p>" for name, text in forms.items())


class TargetView(DocumentView[TargetFile]):
    panel_titles = ("Compare with", "What TVM makes of it", "Forms")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._document: TargetFile | None = None
        self.editor = QPlainTextEdit(placeholderText="An option string, JSON or a tag", tabChangesFocus=True)
        self.editor.setAccessibleName("Target")
        self.editor.setFont(theme.fixed_font())
        self.editor.setFixedHeight(2 * self.editor.fontMetrics().lineSpacing() + 14)
        self.other = QLineEdit("llvm -mcpu=cortex-m4", placeholderText="Another target", clearButtonEnabled=True)
        self.other.setAccessibleName("Target to compare with")
        self._typing = settling_timer(self, self._take_text)
        self._typing.setInterval(_TYPING_PAUSE_MS)
        self.editor.textChanged.connect(self._typing.start)
        self.other.textChanged.connect(self._pause)
        self._changing = settling_timer(self, self._compile)
        self.context.shape_changed.connect(self._changing.start)
        self.context.kernel_changed.connect(self._changing.start)
        self.caption = ElidedLabel()
        self.panes = LoopPane(self.jobs), LoopPane(self.jobs)
        self._loops = QSplitter(childrenCollapsible=False)
        for pane in self.panes:
            self._loops.addWidget(pane)
        self._loops.setSizes([1000, 1000])
        self.cores, cores = ColumnView("Cortex-M cores"), core_table()
        self.cores.show_rows(Column.of_records(list(cores[0]), [list(core.values()) for core in cores]))
        self.cores.row_activated.connect(self._compare_with)
        self.assembly = SourceView(self.jobs)
        self.panes[0].shown.connect(self._show_assembly)
        self._pages = tabbed({"Inner loops": self._loops, "Assembly": self.assembly, "Cortex-M cores": self.cores})
        own = row(self.editor, button("As JSON", self.write_json), button("As options", self.write_options))
        top = column(own, row(label("Beside"), self.other), self.caption, margin=6, spacing=4)
        self.setLayout(layout := column(top, self._pages))
        layout.setStretch(1, 1)
        self.examples = ColumnView("Targets to compare with", squeezed=0)
        self.examples.show_rows(Column.of_records(["Target"], [[each.rpartition("=")[2]] for each in _EXAMPLES]))
        self.examples.rows_selected.connect(self._example_selected)
        self.facts, self._forms = Page("What TVM makes of it"), Page("Forms")
        self.panels = self.examples, self.facts, self._forms
        self.add_commands(
            self, [("Write as &JSON", "", self.write_json), ("Write as an &option string", "", self.write_options)]
        )

    @override
    def show_document(self, document: TargetFile, saved: TargetFile | None) -> None:
        self._document = document
        if not self._editor_holds(document):
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(document.text.strip())
        self.facts.show_html(_explained(document))
        self._forms.show_html(_forms(document))
        self._compile()

    def write_json(self) -> None:
        self._rewrite(json_text, "Write as JSON")

    def write_options(self) -> None:
        self._rewrite(option_string, "Write as an option string")

    def _rewrite(self, form: Callable[[Target], str], name: str) -> None:
        def edit() -> None:
            if (document := self._typed()) and (text := form(document.target)) != document.text.strip():
                self.edited.emit(document.with_text(text), name)

        self.attempt(edit)

    def _typed(self) -> TargetFile | None:
        """Raise `InputError` while the editor holds no target. The document stays the last that it held."""
        if (document := self._document) is None or self._editor_holds(document):
            return document
        return document.with_text(self.editor.toPlainText())

    def _editor_holds(self, document: TargetFile) -> bool:
        return self.editor.toPlainText().strip() == document.text.replace("\r\n", "\n").strip()

    def _pause(self) -> None:
        self._typing.start()

    def _take_text(self) -> None:
        with suppress(InputError):  # The pane says why.
            if (document := self._typed()) is not self._document:
                self.edited.emit(document, TYPING)
        self._compile()

    def _compile(self) -> None:
        if not self._document or not self.isVisible():
            return
        shape, kernel = self.context.shape, self.context.kernel
        hint = ". A kernel selected in another tab takes its place." if kernel == Kernel() else ""
        self.caption.show_text(f"{shape}, {kernel.operation}, from {kernel.label}{hint}")
        for pane, text in zip(self.panes, (self.editor.toPlainText(), self.other.text()), strict=True):
            try:
                if pane is self.panes[0] or text.strip():
                    pane.compile(Build(parse_target(text.strip()), shape, kernel))
                else:
                    pane.refuse("Type a second target, or pick one from the list.", "muted")
            except InputError as error:
                place = f"Line {error.line}, column {error.column}: " if error.column else ""
                pane.refuse(place + error.message)

    def _show_assembly(self) -> None:
        listing = self.panes[0].listing
        self.assembly.text.show_lines(Lines(listing.assembly.encode() if listing else b""))

    def _example_selected(self, rows: np.ndarray) -> None:
        if len(rows):
            self._compare_with(int(rows[0]))

    def _compare_with(self, example: int) -> None:
        self.other.setText(_EXAMPLES[example])
        self._pages.setCurrentWidget(self._loops)
        self._compile()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._changing.start()

    def show_line(self, line: int) -> None:
        self.editor.setTextCursor(QTextCursor(self.editor.document().findBlockByNumber(line - 1)))
        self.editor.setFocus()

    def subject(self) -> Build | None:
        with suppress(InputError):
            if document := self._typed():
                return Build(document.target, self.context.shape, self.context.kernel)
        return None

    def set_options(self, options: ViewOptions) -> None:
        if options.beside:
            self.other.setText(options.beside)

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"loops": self._loops, "cores": self.cores}
