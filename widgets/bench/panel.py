"""Runs benchmarks one after another, and shows their samples as they arrive."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QSplitter, QWidget

from ...engine.domain.timing import Measurement, Task, Timing
from ...engine.plumbing.columns import Column
from ...engine.plumbing.progress import CancelledError
from ...engine.plumbing.words import duration
from ..common.column_table import ColumnView
from ..common.parts import button, column, holding, label, row, tabbed, tooltip
from ..state.services import Services
from .roofline import RooflinePlot
from .sample_plot import SamplePlot

_ESTIMATE = "GPU estimate"
_HEADINGS = ("Shape", "Timed", _ESTIMATE, "Median", "Spread", "GFLOP/s", "vs baseline", "Status")


@dataclass(eq=False)
class Run:
    task: Task
    status: str = "Waiting"
    measurement: Measurement | None = None

    @property
    def timings(self) -> list[Timing]:
        found = self.measurement
        return [*found.timings, *filter(None, [found.baseline])] if found else []


class BenchPanel(QSplitter):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._jobs = services.jobs
        self.runs: list[Run] = []
        self._rows: list[tuple[Run, int]] = []
        self._baseline: tuple[Run, int] | None = None
        self._running: Run | None = None
        self.view = ColumnView("Benchmarks", "Benchmark (Ctrl+B) times the selected kernels at the current shape.")
        self.view.rows_selected.connect(self._show_selected)
        self.view.row_activated.connect(self.use_as_baseline)
        self.plot, self.roofline = SamplePlot(), RooflinePlot()
        self.headline = label(wrap=True)
        self.headline.setMargin(4)
        self.headline.setStyleSheet("font-weight: bold")
        self.headline.hide()
        self.caveat = label(tone="muted", wrap=True)
        self._baseline_button = baseline = button("Use as baseline", self.use_as_baseline)
        baseline.setToolTip("Compare every result with the selected one. Again goes back to each run's own baseline")
        footer = row(self.caveat, baseline, margin=4)
        footer.setStretch(0, 1)
        self.addWidget(holding(column(self.headline, self.view, footer)))
        self._samples = holding(column(self.plot, self.plot.key))
        self._plots = tabbed({"Samples": self._samples, "Roofline": self.roofline})
        self.addWidget(self._plots)
        self.setSizes([760, 200])
        self._show()

    def pictures(self) -> dict[str, QWidget]:
        return {"benchmark": self._samples, "roofline": self.roofline} if self.runs else {}

    def use_as_baseline(self) -> None:
        if len(rows := self.view.selected_rows()) and (chosen := self._rows[rows[0]])[0].timings:
            self._baseline = None if chosen == self._baseline else chosen
            self._show()

    def run(self, tasks: Iterable[Task]) -> None:
        self.runs += map(Run, tasks)
        self._start_next()

    def _start_next(self) -> None:
        if self._running is None and (run := next((run for run in self.runs if run.status == "Waiting"), None)):
            self._running, run.status = run, "Building"
            self._jobs.stream(self, f"Benchmarking {run.task.shape}", run.task.start, self._sampled, self._ended)
            self._show()
            self.view.select_rows([self._rows.index((run, 0))])
        self._show()

    def _sampled(self, measurement: Measurement) -> None:
        assert self._running
        self._running.measurement, self._running.status = measurement, "Timing"
        self._show()

    def _ended(self, error: Exception | None) -> None:
        assert self._running
        self._running.status = "Done" if error is None else f"Failed: {error}"
        if isinstance(error, CancelledError):
            for run in self.runs:
                if run is self._running or run.status == "Waiting":
                    run.status = "Cancelled"
        self._running = None
        self._start_next()

    def _record(self, run: Run, place: int) -> tuple[str, ...]:
        shape = str(run.task.shape)
        if not (found := run.measurement):
            return shape, run.task.label, *[""] * 5, run.status
        timing = run.timings[place]
        base = self._baseline[0].timings[self._baseline[1]] if self._baseline else found.baseline or found.timings[0]
        is_stand_in = found.facts.get("stand_in") and timing is not found.baseline
        name = f"{timing.name} (stand-in)" if is_stand_in else timing.name
        estimate = found.estimate_for(timing)
        figures = duration(timing.median), f"{timing.spread:.1%}", f"{timing.gflops:,.1f}"
        comparison = "baseline" if timing is base else timing.against(base)
        return shape, name, estimate.brief if estimate else "", *figures, comparison, run.status

    def _show(self) -> None:
        self._rows = [(run, place) for run in self.runs for place in range(len(run.timings) or 1)]
        columns = Column.of_records(_HEADINGS, [self._record(*each) for each in self._rows])
        self.view.show_rows([each for each in columns if each.name != _ESTIMATE or any(each.labels or ())])
        self.view.fit_columns()
        for each in (self._plots, self._baseline_button):
            each.setVisible(bool(self.runs))
        self._show_selected()

    def _show_selected(self) -> None:
        if not len(rows := self.view.selected_rows()):
            return
        run, place = self._rows[rows[0]]
        found = run.measurement
        self.headline.setText(found.headline_for(run.timings[place]) if found else "")
        self.headline.setVisible(bool(self.headline.text()))
        self.plot.show_timings(run.timings, found and found.baseline)
        self.caveat.setText("\n".join([*found.failures, found.caveat]) if found else run.status)
        self.caveat.setToolTip(tooltip(run.timings[place].detail if found else ""))
        alike = [
            (each.measurement.intensity, timing.gflops, each is run and at == place)
            for each in self.runs
            if found and each.measurement and each.measurement.caveat == found.caveat
            for at, timing in enumerate(each.timings)
        ]
        self.roofline.show_results(found and found.roof, *np.array(alike).reshape(-1, 3).T)
