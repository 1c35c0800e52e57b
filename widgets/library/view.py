"""The view of a library: a query, its map across all the tables asked, and the files."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from typing_extensions import override

from ...engine import InputError, Problem, Shape
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Choice, Explanation
from ...engine.library.check import checking
from ...engine.library.document import Library
from ...engine.library.lookup import Found, find
from ...engine.library.route import Gpu
from ...engine.library.selector import LibrarySelector
from ...engine.logic.listings import solution_columns
from ...engine.logic.selector import GENERATIONS
from ...engine.plumbing.columns import Column, Columns
from ...engine.plumbing.words import counted
from ...engine.workload.coverage import Deployment
from ..common.column_table import ColumnTable, ColumnView
from ..common.context import Context
from ..common.document_view import DocumentView
from ..common.explanation_panel import ExplanationPanel
from ..common.folding_pages import FoldingPages
from ..common.parts import button, column, combo, holding, row
from ..logic.details import Description, SolutionDetails, describe
from ..shape_map.panel import MapPanel
from .files import LibraryOutline, file_columns
from .query_bar import QueryBar

_NEEDS_GPU = "Choose the GPU at the top of the tab: logs do not name one, and the tables differ by CU count."


def _listing(library: Library) -> tuple[Columns, list[Gpu]]:
    return file_columns(library), library.gpus()


def _prepare(library: Library, gpu: Gpu, kind: GemmType, generation: str) -> tuple[LibrarySelector, Shape]:
    return (selector := library.selector(gpu, kind, generation)), selector.typical_shape()


def _described(selector: LibrarySelector, kernel: int | None) -> Description:
    if kernel is None:
        return Description("")
    document, solution = selector.origin(kernel)
    return describe(document, solution_columns(document), [solution])


class LibraryView(DocumentView):
    library: Library
    has_kernels = can_benchmark = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selector: LibrarySelector | None = None
        self._deployment: Deployment | None = None
        self._answer: Explanation | None = None
        self._found: list[Found] = []
        self._options: Mapping[str, Any] | None = None
        self.query = QueryBar()
        self.query.changed.connect(self._make_selector)
        self.map = MapPanel(context)
        self.generation = combo("Release whose search is followed", ["ROCm 6.4+", "2024"], self._make_selector)
        self.map.controls.addWidget(self.generation)
        self.files = ColumnTable(context.jobs, "Files", "GPU=gfx942 Types=bf16", always_shown=5)
        self.files.view.row_activated.connect(self._open_file)
        self.files.bar.addWidget(button("Check all", self.check))
        self.search = QLineEdit(
            placeholderText="Paste a Cijk_… name from a profile, or a global index from a log", clearButtonEnabled=True
        )
        self.search.setAccessibleName("Find a kernel")
        self.search.returnPressed.connect(self._search)
        self.matches = ColumnView("Matching solutions", "Enter searches every file of the library.")
        self.matches.row_activated.connect(self._open_match)
        pages = {"Files": self.files, "Find a kernel": holding(column(row(self.search, margin=4), self.matches))}
        self._folding = FoldingPages("Shape map", self.map, pages, 62)
        self.setLayout(column(self.query, self._folding))
        self.outline = self._outline = LibraryOutline()
        self._outline.narrowed.connect(self.files.filter.setText)
        self.explanation = self._explanation = ExplanationPanel()
        self._explanation.kernel_clicked.connect(self._open_kernel)
        self.details = self._details = SolutionDetails()
        self._actions = self.make_actions(None, [("&Check all files", "Ctrl+K", self.check)])
        context.shape_changed.connect(self._ask)

    @override
    def show_document(self, document: Document, saved: Document | None) -> None:
        assert isinstance(document, Library)
        self.library = document
        self.context.jobs.submit(self, "Listing files", partial(_listing, document), self._show_listing)

    def _show_listing(self, listing: tuple[Columns, list[Gpu]]) -> None:
        self.files.show_columns(listing[0])
        self._outline.show_columns(listing[0])
        self.query.show_library(self.library, listing[1], self.context.gpu)

    @override
    def set_options(self, options: Mapping[str, Any]) -> None:
        self.query.set_gpu(options["gpu"])
        self.query.set_kind(options["query"])
        self.generation.setCurrentIndex(GENERATIONS.index(options["generation"]))
        self._options = options
        self._make_selector()  # The map takes its options with a selector, even if the query is as it was.

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} if self._selector else {}

    @override
    def commands(self) -> list[QAction]:
        return self._actions

    @override
    def selector(self) -> LibrarySelector | None:
        return self._selector

    @override
    def server(self) -> Deployment | None:
        if not self.query.gpu:
            raise InputError(_NEEDS_GPU)
        return self._deployment

    @override
    def show_kind(self, kind: GemmType) -> None:
        self.query.set_kind(kind)

    @override
    def choices(self) -> list[Choice]:
        if not (self._selector and self._answer) or self._answer.shape != self.context.shape:
            raise InputError("the library is still being asked" if self.query.gpu else _NEEDS_GPU)
        if self._answer.kernel is None:
            raise InputError(f"the kernel for {self._answer.shape} is {self._answer.headline}")
        return [self._selector.choice(self._answer.kernel, self._answer.shape)]

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def check(self) -> None:
        self.context.jobs.stream(
            self, "Checking every file", partial(checking, self.library), self._show_problems, self._check_ended
        )

    def _show_problems(self, problems: list[Problem]) -> None:
        self.problems_found.emit(problems)
        self.context.tell(f"Checked {counted(len(self.library.members), 'file')}.")

    def _check_ended(self, error: Exception | None) -> None:
        if error:
            self.context.complain(error)

    def _make_selector(self) -> None:
        gpu, kind, generation = self.query.gpu, self.query.kind, GENERATIONS[self.generation.currentIndex()]
        self.context.gpu, self._selector, self._answer = gpu or self.context.gpu, None, None
        self._deployment = Deployment(self.library, gpu, kind.plain, generation) if gpu and kind else None
        for job in ("Reading tables", "Selecting", "Describing"):  # Their answers would be about the old query.
            self.context.jobs.cancel(self, job)
        self._folding.show_picture(bool(gpu and kind))
        self.server_changed.emit()
        if gpu and kind:
            self.context.jobs.submit(
                self, "Reading tables", partial(_prepare, self.library, gpu, kind, generation), self._use_selector
            )
        else:
            self._details.show_description(Description(""))
            self._explanation.show_html(f"<p>{'No file is for this GPU.' if gpu else _NEEDS_GPU}</p>")

    def _use_selector(self, prepared: tuple[LibrarySelector, Shape]) -> None:
        if not self.map.canvas.shape_map:
            self.context.suggest_shape(prepared[1])
        self._selector = prepared[0]
        self._ask()
        self.map.show_selector(self._selector, self._selector.colourings())
        if self._options:
            try:
                self.map.set_options(self._options)
            except InputError as error:
                self.context.complain(error)

    def _ask(self) -> None:
        if self._selector and self.isVisible():
            self.context.jobs.submit(
                self, "Selecting", partial(self._selector.explain, self.context.shape), self._show_answer
            )

    def _show_answer(self, answer: Explanation) -> None:
        if self._selector:
            self._answer = answer
            self._explanation.show_explanation(answer)
            self.map.canvas.light([] if answer.kernel is None else [answer.kernel], dim_others=False)
            self.context.jobs.submit(
                self, "Describing", partial(_described, self._selector, answer.kernel), self._details.show_description
            )

    def _open_kernel(self, kernel: int) -> None:
        if self._selector:
            document, solution = self._selector.origin(kernel)
            self.context.open_requested.emit(
                document.path if document.is_writable else document, int(document.solutions.lines[solution])
            )

    def _open_file(self, row: int) -> None:
        if (member := self.library.members[row]).is_compiled:
            self.context.jobs.submit(self, "Opening tables", member.read, self._open_tables)
        else:
            self.context.open_requested.emit(member.path, None)

    def _open_tables(self, tables: Sequence[Document]) -> None:
        for table in tables:
            self.context.open_requested.emit(table, None)

    def _search(self) -> None:
        self.context.jobs.submit(
            self, "Searching", partial(find, self.library, self.search.text(), self.query.gpu), self._show_matches
        )

    def _show_matches(self, found: list[Found]) -> None:
        self._found = found
        records = [
            (each.table.label(each.solution), each.member.name, each.table.solution_name(each.solution))
            for each in found
        ]
        self.matches.placeholder = "No solution matches."
        self.matches.show_rows(Column.of_records(("Solution", "File", "Name"), records))
        self.context.tell(
            f"{counted(len(found), 'solution matches', 'solutions match')}." + " Enter opens one." * bool(found)
        )

    def _open_match(self, row: int) -> None:
        found = self._found[row]
        self.context.open_requested.emit(found.table if found.member.is_compiled else found.member.path, found.line)
