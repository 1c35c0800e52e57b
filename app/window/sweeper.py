"""Starts, stops, stores and fits the window's sweeps."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ...engine import InputError, Shape
from ...engine.bench.benchmark import BenchOptions
from ...engine.bench.discovery import find_device
from ...engine.domain.clients import CLIENTS, save_path, saved_paths
from ...engine.domain.gemm import Operation
from ...engine.domain.selector import Selector
from ...engine.exports import table_text, write_export
from ...engine.mlgo.document import HeuristicFile
from ...engine.mlgo.selector import TreeSelector
from ...engine.plumbing.progress import CancelledError
from ...engine.sweep.acl_tuner import import_tuner_results
from ...engine.sweep.candidates import Candidates, plan_sweep
from ...engine.sweep.cluster import listings_at
from ...engine.sweep.fitting import Fit, Times, fit, require_fittable
from ...engine.sweep.plan import Sweep
from ...engine.sweep.results import Results
from ...engine.sweep.run import Redo, growing, stored_results, sweep_live
from ...engine.sweep.store import Store, StoredSweep
from ...engine.workload.document import Workload, read_workload
from ...widgets.bench.forms import SweepForm, backends_form, fit_form
from ...widgets.common.form import Form, choice
from ...widgets.common.parts import button
from .dialogs import ask_folder, ask_open_paths, ask_save_path

if TYPE_CHECKING:
    from .main_window import MainWindow

_SWEEPING = "Sweeping"
_PANEL_HEIGHT = 330
_Steps = Generator[Results | None, None, None]


def _running(sweep: Sweep, selector: Selector | None, store: Store, cluster: str | None, redo: Redo) -> _Steps:
    results = Results(sweep, selector and selector.document.credited)
    return growing(results, sweep_live(sweep, store, cluster=cluster, redo=redo))


def _starting(
    selector: Selector | None,
    shapes: dict[Shape, float],
    candidates: Candidates,
    options: BenchOptions,
    store: Store,
    cluster: str | None,
) -> _Steps:
    device = yield from find_device(options.device, _operation(selector), partial(listings_at, cluster))
    sweep = plan_sweep(selector, shapes, candidates, device, cold=options.cold)
    yield from _running(sweep, selector, store, cluster, "nothing")


def _operation(selector: Selector | None) -> Operation:
    return selector.operation if selector else Operation()


def _around(shape: Shape, operation: Operation) -> dict[Shape, float]:
    """The shape at fewer and fewer tokens, which are N in a column-major GEMM and M in a row-major one."""
    axis = "n" if operation.order == "column" else "m"
    return {replace(shape, **{axis: max(1, getattr(shape, axis) >> halvings)}): 1 for halvings in reversed(range(6))}


class Sweeper(QObject):
    state_changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._context, self._jobs = window, window.context, window.context.jobs
        self._store = Store(window.settings.folder / "results.sqlite")
        self._cluster: str | None = None
        self.is_running = False
        self.form: Form | None = None
        self.toggle = button("Resume", self._toggle)
        export = button("Export…", self.export, "Export the sweep's results…")
        self._needing_results = button("Fit a tree…", self.ask_to_fit), export
        for each in (button("New sweep…", self.ask_for_sweep), self.toggle, *self._needing_results):
            window.sweep_panel.bar.addWidget(each)
        self._context.results_changed.connect(self._update_buttons)
        self._update_buttons()

    @property
    def _selector(self) -> Selector | None:
        return self._window.view.selector() if self._window.view else None

    @property
    def store_path(self) -> Path:
        return self._store.path

    @property
    def operation(self) -> Operation:
        return _operation(self._selector)

    def _update_buttons(self) -> None:
        results = self._context.results
        for each in self._needing_results:
            each.setEnabled(results is not None)
        self.toggle.setText("Stop" if self.is_running else "Resume")
        self.toggle.setEnabled(self.is_running or self.can_resume())
        self.state_changed.emit()

    def is_at_rest(self) -> bool:
        """With results in view."""
        return self._context.results is not None and not self.is_running

    def can_resume(self) -> bool:
        results = self._context.results
        return self.is_at_rest() and results is not None and results.finished < len(results.shapes)

    def _ask(self, form: Form) -> None:
        self.form = form
        form.open()

    def _with_results(self, then: Callable[[Results], object]) -> None:
        try:
            if self._context.results:
                then(self._context.results)
        except InputError as error:
            self._context.complain(error)

    def edit_backends(self) -> None:
        self._jobs.submit(self, "Reading the settings", saved_paths, self._show_backends)

    def _show_backends(self, saved: dict[str, str]) -> None:
        def apply(device: str | None, cold: int, *paths: str) -> None:
            for client, path in zip(CLIENTS, paths, strict=True):
                if path.strip() != saved.get(client, ""):
                    save_path(client, path.strip())
            self._context.bench_options = BenchOptions(device, bool(cold))

        self._ask(backends_form(self._window, self._context, {name: saved.get(name, "") for name in CLIENTS}, apply))

    def ask_for_sweep(self, *, shapes: dict[Shape, float] | None = None) -> None:
        selector, operation = self._selector, self.operation
        chosen = [each for each in self._window.chosen.choices if each.operation == operation]

        def load() -> None:
            for path in ask_open_paths(form, None, "Shapes to sweep")[:1]:
                self._jobs.submit(
                    form,
                    "Reading shapes",
                    lambda path=path: read_workload(path).shapes_for(operation),
                    form.show_shapes,
                    form.refuse,
                )

        def apply(
            device: str | None, cold: int, text: str, from_file: int, by_hand: int, searched: int, cluster: str
        ) -> None:
            typed = Workload.read(text.encode()).shapes_for(operation)
            picked = {each.recipe(): each.label for each in chosen if by_hand}
            self._context.bench_options, self._cluster = BenchOptions(device, bool(cold)), cluster.strip() or None
            candidates = Candidates(bool(from_file), picked, searched)
            self._run(
                partial(_starting, selector, typed, candidates, self._context.bench_options, self._store, self._cluster)
            )

        form = SweepForm(self._window, self._context, len(chosen), load, apply, has_file=selector is not None)
        form.show_shapes(shapes or _around(self._context.shape, operation))
        self._ask(form)

    def _run(self, steps: Callable[[], _Steps]) -> None:
        self.is_running = True
        self._jobs.stream(self, _SWEEPING, steps, self._context.set_results, self._ended)
        self._reveal()

    def _reveal(self) -> None:
        if not self._window.tab:
            self._window.new(HeuristicFile.new)  # The panels show only beside a document.
        self._window.drawer.open(self._window.sweep_panel, _PANEL_HEIGHT)
        self._update_buttons()

    def _ended(self, error: Exception | None) -> None:
        self.is_running = False
        self._update_buttons()
        if isinstance(error, CancelledError):
            self._context.tell("The sweep has stopped. Its results are stored, and Resume goes on from them.")
        elif error:
            self._context.complain(f"The sweep stopped: {error}")

    def _toggle(self) -> None:
        self.stop() if self.is_running else self.resume()

    def stop(self) -> None:
        self._window.engine.interrupt(owner=self, title=_SWEEPING)

    def resume(self, redo: Redo = "nothing") -> None:
        self._with_results(
            lambda results: self._run(
                partial(_running, results.sweep, self._selector, self._store, self._cluster, redo)
            )
        )

    def ask_for_stored(self) -> None:
        self._jobs.submit(self, "Listing sweeps", self._store.sweeps, self._offer_stored)

    def _offer_stored(self, stored: list[StoredSweep]) -> None:
        if not stored:
            self._context.complain("No sweep has been stored yet.")
            return
        field = choice({str(each.number): str(each) for each in stored}, "")
        self._ask(
            Form(self._window, "Stored sweeps", {"Sweep": field}, lambda number: self._open_stored([int(number)]))
        )

    def _open_stored(self, numbers: list[int]) -> None:
        credited = (selector := self._selector) and selector.document.credited
        self._jobs.cancel(self, _SWEEPING)
        self._ended(None)
        self._jobs.submit(
            self,
            "Reading results",
            partial(stored_results, numbers[0], self._store, credited),
            self._context.set_results,
        )
        self._reveal()
        if numbers[1:]:
            self._context.tell("The results for the other data types are under Sweep ▸ Stored sweeps.")

    def ask_to_import(self) -> None:
        if folder := ask_folder(self._window, "The folder of the GEMM tuner's results"):
            self._jobs.submit(
                self, "Importing", partial(import_tuner_results, [folder], self._store), self._open_stored
            )

    def export(self) -> None:
        def ask(results: Results) -> None:
            if path := ask_save_path(self._window, "Export results", "sweep.csv", [("CSV", ".csv"), ("JSON", ".json")]):
                sources = self._window.input_files()

                def write() -> str:
                    write_export(path, table_text(path.suffix, results.records, results.to_data), sources)
                    return f"Wrote {path}"

                self._jobs.submit(self, "Exporting results", write, self._context.tell)

        self._with_results(ask)

    def ask_to_fit(self) -> None:
        def ask(results: Results) -> None:
            current = selector if isinstance(selector := self._selector, TreeSelector) else None

            def start(leaves: int, ip: str | None) -> None:
                self._jobs.submit(
                    self, "Fitting a tree", lambda: fit(Times.of(results), leaves, ip=ip, current=current), self._fitted
                )

            require_fittable(results.sweep)
            self._ask(fit_form(self._window, results.sweep.device.name, start))

        self._with_results(ask)

    def _fitted(self, fitted: Fit) -> None:
        self._window.show_document(fitted.document, is_precious=True).banner.offer(str(fitted))
