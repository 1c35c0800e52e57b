"""The view of a logic file: one shape and one selection feed the map, the tables, the source and the panels."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine import InputError, Shape
from ...engine.diff.logic import compared_selectors
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Choice, Explanation, Selector
from ...engine.logic.advising.ratings import RATING_COLUMNS, rated
from ...engine.logic.document import LogicFile
from ...engine.logic.fixes import FIXES
from ...engine.logic.listings import LEADING_COLUMNS, size_columns, solution_columns, tile_column
from ...engine.logic.parts.kernel_name import KERNEL_NAME
from ...engine.logic.selector import LogicSelector, Pick
from ...engine.plumbing.columns import Column, Columns
from ...engine.requests.query import Query, asked_of_file, resolve
from ..common import theme
from ..common.column_table import ColumnTable
from ..common.document_view import ViewOptions
from ..common.folding_pages import FoldingPages
from ..common.parts import column, combo, pick_item, refill
from ..common.source_view import SourceView
from ..shape_map.selector_view import SelectorView
from ..state.services import Services
from .caller import CallChip, ReleaseChoice
from .commands import LogicCommands
from .details import SolutionDetails, describe
from .outline import LogicOutline

_ANY_DEVICE = "Any device"


class _Listings(NamedTuple):
    solutions: Columns
    sizes: Columns
    tiles: Column


def _selectors(document: LogicFile, saved: LogicFile | None, query: Query) -> tuple[Selector | None, Selector]:
    if saved and saved is not document:
        return compared_selectors(saved, document, query.generation, query.device, asked_of_file(query))
    return None, resolve(document, query)


def _named(document: LogicFile, text: str) -> np.ndarray | None:
    return document.solutions_named(text) if KERNEL_NAME.search(text) else None


def _list(document: LogicFile) -> _Listings:
    return _Listings(solution_columns(document), size_columns(document), tile_column(document))


class LogicView(SelectorView[LogicFile, LogicSelector]):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._saved: LogicFile | None = None
        self._listings: _Listings | None = None
        self._wanted_solution: int | None = None
        self._shape_of_row: Shape | None = None
        self.selected: list[int] = []
        self._marked_line: int | None = None
        self._call: GemmType | None = None
        self.release, self.call = ReleaseChoice(), CallChip()
        self.release.changed.connect(self._make_selector)
        self.call.forgotten.connect(lambda: self.ask_call(None))
        self.device = combo("Device", [], self._make_selector)
        for control in (self.call, self.release, self.device):
            self.map.controls.addWidget(control)
        self.solutions = ColumnTable(
            self.jobs,
            "Solutions",
            "Usable=yes DepthU>=64, or a Cijk_… name",
            always_shown=LEADING_COLUMNS + RATING_COLUMNS,
        )
        self.solutions.view.table_model.swatch = theme.category_colour
        self.solutions.view.rows_selected.connect(self._solutions_selected)
        self.solutions.view.row_activated.connect(self._show_source)
        self.sizes = ColumnTable(self.jobs, "Sizes", "N<=64 Fill<50%")
        self.sizes.view.rows_selected.connect(self._rows_selected)
        self.sizes.view.row_activated.connect(self._show_source)
        self.source = SourceView(self.jobs)
        pages = {"Solutions": self.solutions, "Sizes": self.sizes, "Source": self.source}
        self.setLayout(column(folding := FoldingPages("Shape map", self.map, pages, 64)))
        self.tables = folding.tabs
        self.outline, self.details = LogicOutline(), SolutionDetails()
        self.panels = self.outline, self.explanation, self.details
        self.outline.solutions_chosen.connect(self.select)
        self.explanation.kernel_clicked.connect(self.show_solution)
        self.logic_commands = LogicCommands(self, self.solutions.view, self.sizes.view, self._selection)
        self.selector_changed.connect(self._list_later)
        services.preferences.devices_changed.connect(self._list_devices)

    @override
    def show_document(self, document: LogicFile, saved: LogicFile | None) -> None:
        if (document, saved) == (getattr(self, "document", None), self._saved):
            return
        self._saved, self._shape_of_row = saved, None
        self.solutions.lookup = partial(_named, document)
        self.document, self._listings, self.selected = document, None, []
        self.source.text.show_lines(document.lines)
        self.forget_selector()
        for job in ("Listing solutions", "Rating solutions"):
            self.jobs.cancel(self, job)
        self.tables.setTabVisible(self.tables.indexOf(self.source), document.source is not None)
        self.tables.setTabVisible(self.tables.indexOf(self.sizes), len(document.rows) > 0)
        self._list_devices()

    def show_line(self, line: int) -> None:
        self._marked_line = line
        self.source.text.mark(line - 1, line)
        self._show_source()

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} | ({"tile": self.details.drawing} if self.details.drawing.tiling else {})

    def set_options(self, options: ViewOptions) -> None:
        self.release.choose(options.query.generation)
        self.ask_call(asked_of_file(options.query))
        if device := self.document.selector(device=options.query.device).device:
            pick_item(self.device, device.name)

    @override
    def choices(self) -> list[Choice]:
        if self.selector is None:
            raise InputError("the file is still being read")
        rows = self.sizes.view.selected_rows()
        shape, solutions = self.context.shape, self.selected
        if len(rows) > 1 or (len(rows) and shape == self._shape_of_row):
            return self.runnable(self.selector.row_choice, rows.tolist())
        if not self.answer:  # It is still on its way.
            solutions = [pick.solution] if (pick := self.selector.pick(shape)) else []
        if not solutions:
            raise InputError(f"this file gives {shape} no solution; select one in the Solutions table")
        return self.runnable(partial(self.selector.choice, shape=shape), solutions)

    @override
    def ask_call(self, gemm_type: GemmType | None) -> None:
        with self.messages.complaining():
            self.document.header.require_serves(gemm_type or GemmType())
            self._call = gemm_type
            self.call.show_call(gemm_type, self.document.header.least_gemm_type)
            self.forget_selector()
            self._make_selector()

    def assign(self, shape: Shape, payload: object) -> None:
        self.logic_commands.assign(shape, payload)

    def fixable_codes(self) -> Collection[str]:
        return FIXES

    def fix(self, code: str) -> None:
        self.logic_commands.fix(code)

    def use_data(self, data: Document) -> None:
        self.logic_commands.merge(data)

    def select(self, solutions: np.ndarray | list[int]) -> None:
        """Select solutions as the user would in their table."""
        self.solutions.view.select_rows(solutions)
        self._solutions_selected(solutions)

    def _selection(self) -> list[int]:
        return self.selected

    def _list_devices(self) -> None:
        served = [each.name for each in self.services.preferences.devices if self.document.header.serves(each)]
        refill(self.device, [_ANY_DEVICE, *served])
        self.device.setVisible(bool(served))
        self._make_selector()

    def _make_selector(self) -> None:
        device = self.device.currentText() if self.device.currentIndex() > 0 else None
        query = Query(device, self.release.generation, call=self._call)
        self.prepare(partial(_selectors, self.document, self._saved, query))

    def _list_later(self) -> None:
        if self._listings is None:
            # This waits behind the map, so that its first painting has the interpreter to itself.
            self.jobs.later(self, "Listing solutions", self._make_listings)

    def _make_listings(self) -> None:
        self.jobs.submit(self, "Listing solutions", partial(_list, self.document), self._use_listings)

    def _use_listings(self, listings: _Listings) -> None:
        self._listings = listings
        self._rate()
        self.sizes.show_columns(listings.sizes)
        self.outline.show_document(self.document, listings.tiles)
        self._describe()
        if self._wanted_solution is not None:
            self.show_solution(self._wanted_solution)

    def _rate(self) -> None:
        if self._listings and self.selector:
            shape = (self._answer or self.context).shape
            work = partial(rated, self._listings.solutions, self.selector, shape)
            self.jobs.submit(self, "Rating solutions", work, self.solutions.show_columns)
        elif self._listings:
            self.solutions.show_columns(self._listings.solutions)

    @override
    def follow_shape(self) -> None:
        super().follow_shape()
        if self.selector:
            self._marked_line = None

    @override
    @staticmethod
    def trace(selector: LogicSelector, shape: Shape) -> Pick | None:
        return selector.pick(shape)

    @override
    def show_answer(self, explanation: Explanation, pick: Pick | None, /) -> None:
        self._rate()
        if self._shape_of_row == explanation.shape:
            return  # The user chose this row, which need not be the one that wins.
        self._shape_of_row = None
        self._show_selection([pick.solution] if pick else [], dim_others=False)
        self.solutions.view.select_rows(self.selected)
        self.sizes.view.select_rows([pick.row] if pick and pick.row is not None else [])

    def show_solution(self, solution: int) -> None:
        self._wanted_solution = None if self._listings else solution
        self.select([solution])

    def _solutions_selected(self, solutions: np.ndarray | list[int]) -> None:
        self.sizes.view.select_rows([])
        self._show_selection(solutions, dim_others=True)

    def _rows_selected(self, rows: np.ndarray) -> None:
        if not len(rows) or self._listings is None:
            return
        named = self._listings.sizes["Solution"].values[rows]
        self._show_selection(np.unique(named[(named >= 0) & (named < len(self.document.solutions))]), dim_others=True)
        self.solutions.view.select_rows(self.selected)
        if self.document.source is not None:
            self.source.text.mark(*self.document.row_lines(int(rows[0])))
        if len(rows) == 1:
            with self.messages.complaining():
                self._shape_of_row = self.document.row(int(rows[0]))[1]
                self.context.set_shape(self._shape_of_row)

    def _show_selection(self, solutions: np.ndarray | list[int], *, dim_others: bool) -> None:
        self.selected = sorted(set(map(int, solutions)))
        self.map.canvas.light(self.selected, dim_others=dim_others and bool(self.selected))
        if dim_others:
            self._marked_line = None
        # A pick that arrives later does not move the source.
        if self.selected and self._marked_line is None and self.document.source is not None:
            self.source.text.mark(*self.document.solution_lines(self.selected[0]))
        self._describe()

    def _describe(self) -> None:
        if self._listings:
            work = partial(describe, self.document, self._listings.solutions, self.selected)
            self.jobs.submit(self, "Describing", work, self.details.show_description)

    def _show_source(self) -> None:
        if self.document.source is not None:
            self.tables.setCurrentWidget(self.source)
