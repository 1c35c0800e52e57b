"""The view of a library: a query, its map across all the tables asked, and the files."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit
from typing_extensions import override

from ...engine import InputError, Problem
from ...engine.domain.devices import Gpu
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Choice, Explanation
from ...engine.library.check import checking
from ...engine.library.document import Library
from ...engine.library.lookup import Found, find, queries_in
from ...engine.library.selector import LibrarySelector
from ...engine.logic.listings import solution_columns
from ...engine.logic.table import LogicTable
from ...engine.plumbing.columns import Column, Columns
from ...engine.plumbing.words import counted
from ...engine.requests.query import gemm_type_in
from ...engine.workload.gpus import default_gpu
from ..common.column_table import ColumnTable, ColumnView
from ..common.document_view import Place, ViewOptions
from ..common.folding_pages import FoldingPages
from ..common.parts import button, column, holding, row
from ..logic.caller import ReleaseChoice
from ..logic.details import Description, SolutionDetails, describe
from ..shape_map.selector_view import SelectorView
from ..state.services import Services
from .files import LibraryOutline, file_columns
from .query_bar import QueryBar

_NEEDS_GPU = "Choose the GPU at the top of the tab: logs do not name one, and the tables differ by CU count."
_LONGEST_SEARCH = 1 << 24
"""By default Qt drops what follows the first 60 or so names."""


def _listing(library: Library) -> tuple[Columns, list[Gpu]]:
    return file_columns(library), library.gpus()


def _selectors(library: Library, gpu: Gpu, kind: GemmType, generation: str | None) -> tuple[None, LibrarySelector]:
    return None, library.selector(gpu, kind, generation)


def _described(selector: LibrarySelector, kernel: int | None) -> Description:
    if kernel is None:
        return Description("")
    document, solution = selector.origin(kernel)
    return describe(document, solution_columns(document), [solution])


def _searched(library: Library, text: str, gpu: Gpu | None) -> tuple[list[str], list[Found], list[InputError]]:
    skipped: list[InputError] = []
    return queries_in(text), find(library, text, gpu, skipped.append), skipped


class LibraryView(SelectorView[Library, LibrarySelector]):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._found: list[Found] = []
        self._gpus: list[Gpu] = []
        self.context.workload_changed.connect(self._follow_workload)
        self.query = QueryBar()
        self.query.changed.connect(self._make_selector)
        self.release = ReleaseChoice()
        self.release.changed.connect(self._make_selector)
        self.map.controls.addWidget(self.release)
        self.files = ColumnTable(self.jobs, "Files", "GPU=gfx942 Types=bf16", always_shown=5)
        self.files.view.row_activated.connect(self._open_file)
        self.files.bar.addWidget(button("Check all", self.check))
        self.search = QLineEdit(
            placeholderText="Paste kernel names from a profile, or global indices from a log",
            clearButtonEnabled=True,
            maxLength=_LONGEST_SEARCH,
        )
        self.search.setAccessibleName("Find a kernel")
        self.search.returnPressed.connect(self._search)
        self.matches = ColumnView("Matching solutions", "Enter searches every file of the library.")
        self.matches.row_activated.connect(self._open_match)
        pages = {"Files": self.files, "Find a kernel": holding(column(row(self.search, margin=4), self.matches))}
        self._folding = FoldingPages("Shape map", self.map, pages, 62)
        self.setLayout(column(self.query, self._folding))
        self.outline, self.details = LibraryOutline(), SolutionDetails()
        self.panels = self.outline, self.explanation, self.details
        self.outline.narrowed.connect(self.files.filter.setText)
        self.explanation.kernel_clicked.connect(self._open_kernel)
        self.add_commands(None, [("&Check all files", "Ctrl+K", self.check)])

    @override
    def show_document(self, document: Library, saved: Library | None) -> None:
        self.document = document
        self.jobs.submit(self, "Listing files", partial(_listing, document), self._show_listing)

    def _show_listing(self, listing: tuple[Columns, list[Gpu]]) -> None:
        self.files.show_columns(listing[0])
        self.outline.show_columns(listing[0])
        self.query.show_library(self.document, listing[1], self.services.preferences.gpu)
        is_first, self._gpus = not self._gpus, listing[1]
        if is_first:
            self._take_workloads_gpu()

    def _take_workloads_gpu(self) -> None:
        if gpu := default_gpu(self.context.workload, self._gpus):
            self.query.set_gpu(gpu)

    def _follow_workload(self) -> None:
        if not self.query.gpu:
            self._take_workloads_gpu()

    def set_options(self, options: ViewOptions) -> None:
        self.query.set_gpu(gpu := self.document.gpu(options.query.device))
        self.query.set_kind(gemm_type_in(self.document, gpu, options.query))
        self.release.choose(options.query.generation)

    def show_type(self, gemm_type: GemmType) -> None:
        self.query.set_kind(gemm_type)

    @override
    def ask_call(self, gemm_type: GemmType) -> None:
        self.query.set_kind(gemm_type)

    @override
    def choices(self) -> list[Choice]:
        if not self.selector or not (answer := self.answer):
            raise InputError(self.lack or "the library is still being asked")
        if answer.kernel is None:
            raise InputError(f"the kernel for {answer.shape} is {answer.headline}")
        return [self.selector.choice(answer.kernel, answer.shape)]

    def check(self) -> None:
        work = partial(checking, self.document, self.release.generation)
        self.jobs.stream(self, "Checking every file", work, self._show_problems)

    def _show_problems(self, problems: list[Problem]) -> None:
        self.problems_found.emit(problems)
        self.messages.tell(f"Checked {counted(len(self.document.members), 'file')}.")

    def _make_selector(self) -> None:
        gpu, kind, generation = self.query.gpu, self.query.kind, self.release.generation
        self.services.preferences.gpu = gpu or self.services.preferences.gpu
        self.lack = "" if gpu else _NEEDS_GPU
        self.forget_selector()
        self._folding.show_picture(bool(gpu and kind))
        if gpu and kind:
            self.prepare(partial(_selectors, self.document, gpu, kind, generation))
        else:
            self.use_selector(None)
            self.details.show_description(Description(""))
            self.explanation.show_html(f"<p>{self.lack or 'No file is for this GPU.'}</p>")

    @override
    def show_answer(self, explanation: Explanation, traced: None, /) -> None:
        assert self.selector
        kernel = explanation.kernel
        self.map.canvas.light([] if kernel is None else [kernel], dim_others=False)
        self.jobs.submit(self, "Describing", partial(_described, self.selector, kernel), self.details.show_description)

    def _open_kernel(self, kernel: int) -> None:
        if self.selector:
            self._open_solution(*self.selector.origin(kernel))

    def _open_solution(self, table: LogicTable, solution: int) -> None:
        if table.source is None:
            self.open_requested.emit(table, Place(solution=solution))
        else:
            self.open_requested.emit(table.path, Place(table.solution_line(solution)))

    def _open_file(self, row: int) -> None:
        if (member := self.document.members[row]).is_compiled:
            self.jobs.submit(self, "Opening tables", member.read, self._open_tables)
        else:
            self.open_requested.emit(member.path, Place())

    def _open_tables(self, tables: Sequence[Document]) -> None:
        for table in tables:
            self.open_requested.emit(table, Place())

    def _search(self) -> None:
        self.jobs.submit(
            self, "Searching", partial(_searched, self.document, self.search.text(), self.query.gpu), self._show_matches
        )

    def _show_matches(self, result: tuple[list[str], list[Found], list[InputError]]) -> None:
        queries, self._found, skipped = result
        places, matched = {query: place for place, query in enumerate(queries, 1)}, {each.query for each in self._found}
        records = [
            (
                str(places[each.query]),
                each.table.label(each.solution),
                each.member.name,
                each.table.solution_name(each.solution),
            )
            for each in self._found
        ]
        records += [(str(places[each]), "no match", "", each) for each in queries if matched and each not in matched]
        self.matches.placeholder = "No solution matches."
        columns = Column.of_records(("Asked", "Solution", "File", "Name"), records)
        self.matches.show_rows(columns if len(queries) > 1 else columns[1:])
        count = counted(len(self._found), "solution matches", "solutions match")
        if len(queries) > 1:
            count += f" {len(matched):,} of the {len(queries):,} asked for"
        self.messages.tell(f"{count}. Enter opens one." if matched else f"{count}.")
        if skipped:
            self.messages.complain(f"{counted(len(skipped), 'file')} could not be searched: {skipped[0]}")

    def _open_match(self, row: int) -> None:
        if row < len(self._found):
            self._open_solution(self._found[row].table, self._found[row].solution)
