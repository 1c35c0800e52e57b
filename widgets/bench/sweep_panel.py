"""The sweep in view: its heat map, one shape's times and the roofline."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QSplitter, QStackedWidget, QWidget

from ...engine.domain.timing import speed_words
from ...engine.plumbing.columns import Column
from ...engine.plumbing.words import counted, duration
from ...engine.sweep.results import Results, State
from ..common.column_table import ColumnView
from ..common.parts import ElidedLabel, button, column, combo, holding, label, refill, row, tabbed
from ..state.services import Services
from .heat_map import Heat, HeatLegend, HeatMap
from .roofline import RooflinePlot

_FASTEST, _PICK, _NONE = "Fastest", "Current pick", "None (GFLOP/s)"
_NO_TIME = {State.WAITING: "", State.BARRED: "cannot run", State.FAILED: "failed"}


def _heat(results: Results, baseline: str, candidate: int) -> Heat:
    columns = {_FASTEST: results.fastest(), _PICK: results.picks, _NONE: None}
    return Heat.of(results, columns.get(baseline, np.full(len(results.shapes), candidate)))


class SweepPanel(QWidget):
    new_requested, toggled, fit_requested, export_requested = Signal(), Signal(), Signal(), Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._context, self._jobs, self._messages = services.context, services.jobs, services.messages
        self.baseline = combo("Baseline", [], self._refresh)
        self.baseline.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.baseline.setMinimumContentsLength(12)
        self.status, self.caveat = ElidedLabel(""), ElidedLabel()
        self._baseline_row = holding(row(label("Baseline", "muted"), self.baseline))
        self._baseline_row.hide()
        new, self.toggle = button("New sweep…", self.new_requested.emit), button("Resume", self.toggled.emit)
        self._fit = button("Fit a tree…", self.fit_requested.emit)
        self._export = button("Export…", self.export_requested.emit, "Export the sweep's results…")
        bar = row(self.status, self._baseline_row, new, self.toggle, self._fit, self._export, margin=4)
        bar.setStretch(0, 1)
        hint = label("A sweep times many kernels on many shapes. Start one with New sweep (Ctrl+Shift+B).", "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(hint)
        self.setLayout(column(bar, self._pages, row(self.caveat, margin=4)))
        self._context.results_changed.connect(self._show_results)

    def show_state(self, *, is_running: bool, can_resume: bool) -> None:
        for each in (self._fit, self._export):
            each.setEnabled(self._context.results is not None)
        self.toggle.setText("Stop" if is_running else "Resume")
        self.toggle.setEnabled(is_running or can_resume)

    def _build(self) -> None:
        """Plots are slow to make and most launches never need these, so they wait for their first use."""
        self.heat_map, self._legend, self.roofline = HeatMap(), HeatLegend(), RooflinePlot()
        self.heat_map.cell_chosen.connect(self._choose)
        self.times = ColumnView("Times for one shape")
        self.times.rows_selected.connect(self._row_selected)
        self.times.row_activated.connect(self._use_as_baseline)
        self._figure = holding(column(self.heat_map, self._legend))
        self._details = tabbed({"Times": self.times, "Roofline": self.roofline})
        self._baseline_row.show()
        halves = QSplitter()
        halves.addWidget(self._figure)
        halves.addWidget(self._details)
        halves.setSizes([620, 360])
        self._pages.setCurrentIndex(self._pages.addWidget(halves))

    def pictures(self) -> dict[str, QWidget]:
        return {"sweep": self._figure, "sweep's roofline": self.roofline} if self._pages.count() > 1 else {}

    def _show_results(self) -> None:
        if not (results := self._context.results):
            return
        if self._pages.count() == 1:
            self._build()
        sweep = results.sweep
        offered = {_FASTEST: sweep.names_winners, _PICK: sweep.picks, _NONE: True}
        names = [*filter(offered.get, offered), *results.labels.values()]
        if names != [self.baseline.itemText(place) for place in range(self.baseline.count())]:
            refill(self.baseline, names)
        failed = int((results.states == State.FAILED).sum())
        done = f"{results.finished:,} of {counted(len(results.shapes), 'shape')}"
        parts = [f"{done} × {counted(len(results.labels), 'candidate')}"]
        if failed:
            parts.append(f"{failed:,} failed")
        self.status.show_text(f"{', '.join(parts)} · {sweep.title}")
        self.caveat.show_text(sweep.caveat)
        self._refresh()

    def _first_candidate(self) -> int:
        return self.baseline.findText(_NONE) + 1

    def _refresh(self) -> None:
        if results := self._context.results:
            work = partial(
                _heat, results, self.baseline.currentText(), self.baseline.currentIndex() - self._first_candidate()
            )
            self._jobs.submit(self, "Drawing the heat map", work, self._show_heat)

    def _show_heat(self, heat: Heat) -> None:
        if not self.heat_map.heat or self.heat_map.heat.results.sweep is not heat.results.sweep:
            self.heat_map.current = 0, max(0, int(heat.results.picks[0]))
        self._legend.heat = heat
        self._legend.update()
        self.heat_map.show_heat(heat)
        self._show_row(heat)

    def _choose(self, shape: int, candidate: int) -> None:
        if heat := self.heat_map.heat:
            self.heat_map.current = shape, candidate
            self._show_row(heat)
            self.times.select_rows([candidate])
            self._context.set_shape(heat.results.shapes[shape])
            self._messages.tell(heat.results.describe(shape, candidate, heat.baseline[shape]))

    def _row_selected(self, rows: np.ndarray) -> None:
        if len(rows):
            self._choose(self.heat_map.current[0], int(rows[0]))

    def _use_as_baseline(self, candidate: int) -> None:
        self.baseline.setCurrentIndex(self._first_candidate() + candidate)

    def _show_row(self, heat: Heat) -> None:
        results, (shape, candidate) = heat.results, self.heat_map.current
        seconds, noise, base = results.seconds[shape], results.noise[shape], heat.baseline[shape]

        def record(at: int, name: str) -> tuple[str, ...]:
            if (state := State(results.states[shape, at])) in _NO_TIME:
                return name, _NO_TIME[state], ""
            has_base = base >= 0 and not np.isnan(seconds[base])
            words = speed_words(seconds[at], noise[at], seconds[base], noise[base]) if has_base else ""
            return name, duration(seconds[at]), "baseline" if at == base else words

        records = [record(*each) for each in enumerate(results.labels.values())]
        order = np.argsort(seconds, kind="stable") if results.sweep.names_winners else None
        with QSignalBlocker(self.times):
            self.times.show_rows(Column.of_records(("Candidate", "Median", "Speed"), records), order)
        self.times.select_rows([candidate], scroll=False)
        self._details.setTabText(0, f"Times for {results.shapes[shape]}")
        sizes, (rows, columns) = results.sizes, np.nonzero(results.states >= State.SCREENED)
        gflops = (2e-9 * sizes.m * sizes.n * sizes.k * sizes.batch)[rows] / results.seconds[rows, columns]
        intensity = results.sweep.device.intensity(results.sweep.operation, sizes)[rows]
        self.roofline.show_results(results.roof, intensity, gflops, (rows == shape) & (columns == candidate))
        self.heat_map.viewport().update()
