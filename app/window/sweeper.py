"""Starts, stops, stores and fits the window's sweeps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ...engine import Shape
from ...engine.bench.benchmark import BenchOptions
from ...engine.domain.clients import CLIENTS, save_path, saved_paths
from ...engine.domain.gemm import Operation
from ...engine.exports import table_text, write_export
from ...engine.mlgo.document import HeuristicFile
from ...engine.plumbing.progress import CancelledError
from ...engine.requests.sweep import SweepRequest, fitted, swept
from ...engine.sweep.acl_tuner import import_tuner_results
from ...engine.sweep.candidates import Candidates
from ...engine.sweep.fitting import Fit, require_fittable
from ...engine.sweep.results import Results
from ...engine.sweep.run import Redo, stored_results
from ...engine.sweep.store import Store, StoredSweep
from ...engine.workload.document import Workload, read_workload
from ...widgets.bench.forms import SweepForm, backends_form, fit_form
from ...widgets.bench.sweep_panel import SweepPanel
from ...widgets.common.form import Form, choice
from .dialogs import ask_folder, ask_open_paths, ask_save_path
from .docks import Drawer
from .menus import Item, MenuCommand
from .tabs import DocumentTabs

_SWEEPING = "Sweeping"
_PANEL_HEIGHT = 330


def _around(shape: Shape, operation: Operation) -> dict[Shape, float]:
    """List the shape at fewer and fewer tokens, which are N in a column-major GEMM and M in a row-major one."""
    axis = "n" if operation.order == "column" else "m"
    return {replace(shape, **{axis: max(1, getattr(shape, axis) >> halvings)}): 1 for halvings in reversed(range(6))}


def _shapes_in(path: Path, operation: Operation) -> dict[Shape, float]:
    return read_workload(path).shapes_for(operation)


class Sweeper(QObject):
    state_changed = Signal()

    def __init__(self, tabs: DocumentTabs, drawer: Drawer, panel: SweepPanel) -> None:
        super().__init__(tabs)
        self._tabs, self._drawer, self._panel, services = tabs, drawer, panel, tabs.services
        self._context, self._jobs, self._messages = services.context, services.jobs, services.messages
        self._preferences, self._store = services.preferences, Store(tabs.settings.store_path)
        self._cluster: str | None = None
        self.is_running = False
        self.form: Form | None = None
        panel.new_requested.connect(self.ask_for_sweep)
        panel.toggled.connect(self._toggle)
        panel.fit_requested.connect(self.ask_to_fit)
        panel.export_requested.connect(self.export)
        self._context.results_changed.connect(self._update_buttons)
        self._update_buttons()

    def menu(self) -> list[Item]:
        return [
            MenuCommand("&New sweep…", self.ask_for_sweep, "Ctrl+Shift+B", is_possible=lambda: self._tabs.view),
            MenuCommand("&Stop sweep", self.stop, is_possible=lambda: self.is_running),
            MenuCommand("&Resume sweep", self.resume, is_possible=self.can_resume),
            MenuCommand("Measure &failed cells again", partial(self.resume, "failed"), is_possible=self.is_at_rest),
            MenuCommand("Measure &all cells again", partial(self.resume, "all"), is_possible=self.is_at_rest),
            None,
            MenuCommand("St&ored sweeps…", self.ask_for_stored),
            MenuCommand("&Import ACL tuner results…", self.ask_to_import),
            MenuCommand("&Export results…", self.export, is_possible=lambda: self._context.results),
            None,
            MenuCommand("Fit a &tree…", self.ask_to_fit, is_possible=lambda: self._context.results),
        ]

    def request(self) -> SweepRequest:
        view = self._tabs.selector_view
        return SweepRequest(self._store, view and view.selector, cluster=self._cluster)

    def _update_buttons(self) -> None:
        self._panel.show_state(is_running=self.is_running, can_resume=self.can_resume())
        self.state_changed.emit()

    def is_at_rest(self) -> bool:
        return self._context.results is not None and not self.is_running

    def can_resume(self) -> bool:
        results = self._context.results
        return self.is_at_rest() and results is not None and results.finished < len(results.shapes)

    def _ask(self, form: Form) -> None:
        self.form = form
        form.open()

    def _with_results(self, then: Callable[[Results], object]) -> None:
        with self._messages.complaining():
            if self._context.results:
                then(self._context.results)

    def edit_backends(self) -> None:
        self._jobs.submit(self, "Reading the settings", saved_paths, self._show_backends)

    def _show_backends(self, saved: dict[str, str]) -> None:
        def apply(device: str | None, cold: int, *paths: str) -> None:
            for client, path in zip(CLIENTS, paths, strict=True):
                if path.strip() != saved.get(client, ""):
                    save_path(client, path.strip())
            self._preferences.bench_options = BenchOptions(device, bool(cold))

        self._ask(
            backends_form(self._tabs, self._tabs.services, {name: saved.get(name, "") for name in CLIENTS}, apply)
        )

    def ask_for_sweep(self, *, shapes: dict[Shape, float] | None = None) -> None:
        operation = (request := self.request()).operation
        chosen = [each for each in self._context.chosen.choices if each.operation == operation]

        def load() -> None:
            for path in ask_open_paths(form, None, "Shapes to sweep")[:1]:
                work = partial(_shapes_in, path, operation)
                self._jobs.submit(form, "Reading shapes", work, form.show_shapes, form.refuse)

        def apply(
            device: str | None, cold: int, text: str, from_file: int, by_hand: int, searched: int, cluster: str
        ) -> None:
            typed = Workload.read(text.encode()).shapes_for(operation)
            picked = {each.recipe(): each.label for each in chosen if by_hand}
            options = self._preferences.bench_options = BenchOptions(device, bool(cold))
            self._cluster, candidates = cluster.strip() or None, Candidates(bool(from_file), picked, searched)
            self._run(replace(request, shapes=typed, candidates=candidates, options=options, cluster=self._cluster))

        form = SweepForm(self._tabs, self._tabs.services, len(chosen), load, apply, has_file=bool(request.selector))
        form.show_shapes(shapes or _around(self._context.shape, operation))
        self._ask(form)

    def _run(self, request: SweepRequest) -> None:
        self.is_running = True
        self._jobs.stream(self, _SWEEPING, partial(swept, request), self._context.set_results, self._ended)
        self._reveal()

    def _reveal(self) -> None:
        if not self._tabs.current:
            self._tabs.show_document(HeuristicFile.new())  # The panels show only beside a document.
        self._drawer.open(self._panel, _PANEL_HEIGHT)
        self._update_buttons()

    def _ended(self, error: Exception | None) -> None:
        self.is_running = False
        self._update_buttons()
        if isinstance(error, CancelledError):
            self._messages.tell("The sweep has stopped. Its results are stored, and Resume goes on from them.")
        elif error:
            self._messages.complain(f"The sweep stopped: {error}")

    def _toggle(self) -> None:
        self.stop() if self.is_running else self.resume()

    def stop(self) -> None:
        self._jobs.interrupt(owner=self, title=_SWEEPING)

    def resume(self, redo: Redo = "nothing") -> None:
        self._with_results(lambda results: self._run(replace(self.request(), resumed=results.sweep, redo=redo)))

    def ask_for_stored(self) -> None:
        self._jobs.submit(self, "Listing sweeps", self._store.sweeps, self._offer_stored)

    def _offer_stored(self, stored: list[StoredSweep]) -> None:
        if not stored:
            self._messages.complain("No sweep has been stored yet. Start one with Sweep ▸ New sweep.")
            return
        field = choice({str(each.number): str(each) for each in stored}, "")
        self._ask(Form(self._tabs, "Stored sweeps", {"Sweep": field}, lambda number: self._open_stored([int(number)])))

    def _open_stored(self, numbers: list[int]) -> None:
        credited = (selector := self.request().selector) and selector.document.credited
        self._jobs.cancel(self, _SWEEPING)
        self._ended(None)
        work = partial(stored_results, numbers[0], self._store, credited)
        self._jobs.submit(self, "Reading results", work, self._context.set_results)
        self._reveal()
        if numbers[1:]:
            self._messages.tell("The results for the other data types are under Sweep ▸ Stored sweeps.")

    def ask_to_import(self) -> None:
        if folder := ask_folder(self._tabs, "The folder of the GEMM tuner's results"):
            work = partial(import_tuner_results, [folder], self._store)
            self._jobs.submit(self, "Importing", work, self._open_stored)

    def export(self) -> None:
        def ask(results: Results) -> None:
            if path := ask_save_path(self._tabs, "Export results", "sweep.csv", [("CSV", ".csv"), ("JSON", ".json")]):
                sources = self._tabs.input_files()

                def write() -> str:
                    write_export(path, table_text(path.suffix, results.records, results.to_data), sources)
                    return f"Wrote {path}"

                self._jobs.submit(self, "Exporting results", write, self._messages.tell)

        self._with_results(ask)

    def ask_to_fit(self) -> None:
        def ask(results: Results) -> None:
            work = partial(fitted, results, self.request().selector)

            def start(leaves: int, ip: str | None) -> None:
                self._jobs.submit(self, "Fitting a tree", partial(work, leaves, ip), self._fitted)

            require_fittable(results.sweep)
            self._ask(fit_form(self._tabs, results.sweep.device.name, start))

        self._with_results(ask)

    def _fitted(self, found: Fit) -> None:
        self._tabs.show_document(found.document, is_saved=False).banner.offer(str(found))
