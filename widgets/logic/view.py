"""The view of a logic file: one shape and one selection feed the map, the tables, the source and the panels."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine import InputError, Shape
from ...engine.diff.logic import compared_selectors
from ...engine.domain.devices import Device
from ...engine.domain.document import Document
from ...engine.domain.selector import Choice, Explanation
from ...engine.logic.document import LogicFile
from ...engine.logic.fixes import FIXES
from ...engine.logic.listings import size_columns, solution_columns, tile_column
from ...engine.logic.parts.names import KERNEL_NAME, named_solutions
from ...engine.logic.selector import GENERATIONS, LogicSelector, Pick
from ...engine.plumbing.columns import Column, Columns
from ...engine.workload.coverage import Deployment
from ..common import theme
from ..common.column_table import ColumnTable
from ..common.context import Context
from ..common.document_view import DocumentView
from ..common.explanation_panel import ExplanationPanel
from ..common.folding_pages import FoldingPages
from ..common.parts import column, combo, pick_item, refill
from ..common.source_view import SourceView
from ..shape_map.panel import MapPanel
from .commands import LogicCommands
from .details import SolutionDetails, describe
from .outline import LogicOutline

_ANY_DEVICE = "Any device"


@dataclass(frozen=True, slots=True)
class _Listings:
    solutions: Columns
    sizes: Columns
    tiles: Column


class _Prepared(NamedTuple):
    selector: LogicSelector
    baseline: LogicSelector | None
    colourings: list[str]
    typical: Shape
    deployment: Deployment


def _prepare(document: LogicFile, saved: Document | None, generation: str, device: Device | None) -> _Prepared:
    if isinstance(saved, LogicFile) and saved is not document:
        baseline, selector = compared_selectors(saved, document, generation, device)
    else:
        baseline, selector = None, document.selector(generation, device)
    return _Prepared(selector, baseline, selector.colourings(), selector.typical_shape(), Deployment.of_file(selector))


def _named(document: LogicFile, text: str) -> np.ndarray | None:
    return named_solutions(document, text) if KERNEL_NAME.search(text) else None


def _list(document: LogicFile) -> _Listings:
    return _Listings(solution_columns(document), size_columns(document), tile_column(document))


def _answer(selector: LogicSelector, shape: Shape) -> tuple[Pick | None, Explanation]:
    return selector.pick(shape), selector.explain(shape)


class LogicView(DocumentView):
    document: LogicFile
    has_kernels = can_benchmark = True
    fixes = FIXES

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selector: LogicSelector | None = None
        self._saved: Document | None = None
        self._deployment: Deployment | None = None
        self._listings: _Listings | None = None
        self._answered: tuple[LogicSelector, Shape] | None = None
        self._shape_of_row: Shape | None = None
        self.selected: list[int] = []
        self._marked_line: int | None = None
        self.map = MapPanel(context)
        self.generation = combo("Release whose search is followed", ["ROCm 6.4+", "2024"], self._make_selector)
        self.device = combo("Device", [], self._make_selector)
        self.map.controls.addWidget(self.generation)
        self.map.controls.addWidget(self.device)
        self.solutions = ColumnTable(context.jobs, "Solutions", "MacroTile0>=128 DepthU=64, or a Cijk_… name")
        self.solutions.view.table_model.swatch = theme.category_colour
        self.solutions.view.rows_selected.connect(self._solutions_selected)
        self.solutions.view.row_activated.connect(self._show_source)
        self.sizes = ColumnTable(context.jobs, "Sizes", "N<=64 Fill<50%")
        self.sizes.view.rows_selected.connect(self._rows_selected)
        self.sizes.view.row_activated.connect(self._show_source)
        self.source = SourceView(context.jobs)
        pages = {"Solutions": self.solutions, "Sizes": self.sizes, "Source": self.source}
        self.setLayout(column(folding := FoldingPages("Shape map", self.map, pages, 64)))
        self.tables = folding.tabs
        self.outline = self._outline = LogicOutline()
        self._outline.solutions_chosen.connect(self.select)
        self.explanation = self._explanation = ExplanationPanel()
        self._explanation.kernel_clicked.connect(self._select_one)
        self.details = self._details = SolutionDetails()
        self.logic_commands = LogicCommands(self)
        context.shape_changed.connect(self._ask)
        context.shape_changed.connect(self._follow_shape)
        context.devices_changed.connect(self._list_devices)

    @override
    def show_document(self, document: Document, saved: Document | None) -> None:
        assert isinstance(document, LogicFile)
        if (document, saved) == (getattr(self, "document", None), self._saved):
            return
        self._saved, self._shape_of_row = saved, None
        self.solutions.lookup = partial(_named, document)
        self.document, self._listings, self._selector, self.selected = document, None, None, []
        self.source.text.show_lines(document.lines)
        for job in ("Listing solutions", "Selecting", "Describing"):  # Their answers would be about the old document.
            self.context.jobs.cancel(self, job)
        self.generation.setVisible(document.header.is_batched_grid)
        self.tables.setTabVisible(self.tables.indexOf(self.sizes), len(document.rows) > 0)
        self._list_devices()

    @override
    def show_line(self, line: int) -> None:
        self._marked_line = line
        self.source.text.mark(line - 1, line)
        self._show_source()

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} | ({"tile": self._details.drawing} if self._details.drawing.tiling else {})

    @override
    def set_options(self, options: Mapping[str, Any]) -> None:
        self.generation.setCurrentIndex(GENERATIONS.index(options["generation"]))
        if device := self.document.selector(device=options["device"]).device:
            pick_item(self.device, device.name)
        self.map.set_options(options)

    @override
    def choices(self) -> list[Choice]:
        if self._selector is None:
            raise InputError("the file is still being read")
        rows = self.sizes.view.selected_rows()
        shape, solutions = self.context.shape, self.selected
        if len(rows) > 1 or (len(rows) and shape == self._shape_of_row):
            return self.runnable(self._selector.row_choice, rows.tolist())
        if self._answered != (self._selector, shape):  # The answer is still on its way.
            solutions = [pick.solution] if (pick := self._selector.pick(shape)) else []
        if not solutions:
            raise InputError(f"this file gives {shape} no solution; select one in the Solutions table")
        return self.runnable(partial(self._selector.choice, shape=shape), solutions)

    @override
    def selector(self) -> LogicSelector | None:
        return self._selector

    @override
    def server(self) -> Deployment | None:
        return self._deployment

    @override
    def commands(self) -> list[QAction]:
        return self.logic_commands.actions

    @override
    def assign(self, shape: Shape, payload: object) -> None:
        self.logic_commands.assign(shape, payload)

    @override
    def fix(self, code: str) -> None:
        self.logic_commands.fix(code)

    @override
    def use_data(self, data: Document) -> None:
        self.logic_commands.merge(data)

    def select(self, solutions: np.ndarray | list[int]) -> None:
        """Select solutions as the user would in their table."""
        self.solutions.view.select_rows(solutions)
        self._solutions_selected(solutions)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _list_devices(self) -> None:
        refill(
            self.device,
            [_ANY_DEVICE, *(each.name for each in self.context.devices if self.document.header.serves(each))],
        )
        self.device.setVisible(self.device.count() > 1)
        self._make_selector()

    def _make_selector(self) -> None:
        device = next((each for each in self.context.devices if each.name == self.device.currentText()), None)
        work = partial(_prepare, self.document, self._saved, GENERATIONS[self.generation.currentIndex()], device)
        self.context.jobs.submit(self, "Preparing the search", work, self._use_selector)

    def _use_selector(self, prepared: _Prepared) -> None:
        if self._deployment is None:
            self.context.suggest_shape(prepared.typical)
        self._selector, self._deployment = prepared.selector, prepared.deployment
        self._ask()
        self.map.show_selector(prepared.selector, prepared.colourings, prepared.baseline)
        self.server_changed.emit()
        if self._listings is None:
            # This waits behind the map, so that its first painting has the interpreter to itself.
            self.context.jobs.later(self, "Listing solutions", self._make_listings)

    def _make_listings(self) -> None:
        self.context.jobs.submit(self, "Listing solutions", partial(_list, self.document), self._use_listings)

    def _use_listings(self, listings: _Listings) -> None:
        self._listings = listings
        self.solutions.show_columns(listings.solutions)
        self.sizes.show_columns(listings.sizes)
        self._outline.show_document(self.document, listings.tiles)
        self._describe()

    def _follow_shape(self) -> None:
        if self._selector:
            self._marked_line = None

    def _ask(self) -> None:
        if self._selector and self.isVisible() and self._answered != (self._selector, self.context.shape):
            self.context.jobs.submit(
                self, "Selecting", partial(_answer, self._selector, self.context.shape), self._show_answer
            )
        else:
            self.context.jobs.cancel(self, "Selecting")

    def _show_answer(self, answer: tuple[Pick | None, Explanation]) -> None:
        pick, explanation = answer
        assert self._selector
        self._answered = self._selector, explanation.shape
        self._explanation.show_explanation(explanation)
        if self._shape_of_row == explanation.shape:
            return  # The user chose this row, which need not be the one that wins.
        self._shape_of_row = None
        self._show_selection([pick.solution] if pick else [], dim_others=False)
        self.solutions.view.select_rows(self.selected)
        self.sizes.view.select_rows([pick.row] if pick and pick.row is not None else [])

    def _select_one(self, solution: int) -> None:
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
        self.source.text.mark(*self.document.row_lines(int(rows[0])))
        if len(rows) == 1:
            try:
                shape = self.document.row(int(rows[0]))[1]
            except InputError as error:
                self.context.complain(error)
            else:
                self._shape_of_row = shape
                self.context.set_shape(shape)

    def _show_selection(self, solutions: np.ndarray | list[int], *, dim_others: bool) -> None:
        self.selected = sorted(set(map(int, solutions)))
        self.map.canvas.light(self.selected, dim_others=dim_others and bool(self.selected))
        if dim_others:
            self._marked_line = None
        if self.selected and self._marked_line is None:  # A pick that arrives later does not move the source.
            self.source.text.mark(*self.document.solution_lines(self.selected[0]))
        self._describe()

    def _describe(self) -> None:
        if self._listings:
            work = partial(describe, self.document, self._listings.solutions, self.selected)
            self.context.jobs.submit(self, "Describing", work, self._details.show_description)

    def _show_source(self) -> None:
        self.tables.setCurrentWidget(self.source)
