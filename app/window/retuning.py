"""The window's commands around a workload: bringing one in, and exporting searches and overrides."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLineEdit

from ...engine import InputError, Shape
from ...engine.demo import Demo, demo
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Selector
from ...engine.exports import table_text, write_export
from ...engine.requests.gains import Gains
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload, read_workload
from ...engine.workload.overrides import NO_INDICES, OVERRIDE_FORMATS, Overrides
from ...engine.workload.retune import search_config, search_script
from ...widgets.common.document_view import HasSolutions, ShowsTypes
from ...widgets.common.form import Field, Form, choice
from ...widgets.logic.view import LogicView
from ...widgets.panels.gains import GainsReview
from ...widgets.workload.panel import TableRequest, WorkloadPanel
from ...widgets.workload.view import WorkloadView
from .dialogs import ask_open_paths, ask_save_path
from .docks import Drawer
from .exporter import ExportMenu
from .menus import Item, MenuCommand
from .sweeper import Sweeper
from .tabs import DocumentTabs

_PANEL_HEIGHT = 260


def _gains_in(path: Path, selector: Selector) -> Gains:
    return Gains(read_workload(path), selector)


class Retuning(QObject):
    def __init__(
        self, tabs: DocumentTabs, drawer: Drawer, panel: WorkloadPanel, sweeper: Sweeper, exports: ExportMenu
    ) -> None:
        super().__init__(tabs)
        self._tabs, self._drawer, self._panel, self._sweeper = tabs, drawer, panel, sweeper
        self._context, self._jobs, self._messages = tabs.services.context, tabs.services.jobs, tabs.services.messages
        self._export = exports.export
        self.form: Form | None = None
        search = self._export_search
        self._exports = {
            "&Tuning config for the worst…": partial(search, search_config, "Tensile tuning config", ".yaml"),
            "Bench &script for the worst…": partial(search, search_script, "Bench script", ".sh"),
            "&Override file…": self.export_overrides,
            "Table as &CSV…": partial(self._export_table, ".csv"),
            "Table as &JSON…": partial(self._export_table, ".json"),
        }
        self._adopt(panel)
        self._front: object = None
        self._is_panel_due = False
        """Whether the drawer is to show the workload once a tab of another kind is in front."""
        self._context.workload_changed.connect(self._reveal)
        tabs.changed.connect(self._follow_front)
        self._winners_due: tuple[object, Gains] | None = None
        tabs.changed.connect(self._propose_winners)

    def _adopt(self, panel: WorkloadPanel) -> None:
        for text, run in self._exports.items():
            panel.export_menu.addAction(text, run)
        panel.sweep_requested.connect(self.sweep)
        panel.row_chosen.connect(self._show_row)
        panel.dropped.connect(self._assign)

    def menu(self) -> list[Item]:
        return [
            MenuCommand("&Paste a workload", self.paste),
            MenuCommand("Workload of a &model…", self.from_model),
            MenuCommand("Open the &demo", self.demo),
            None,
            MenuCommand("S&weep the workload…", self.sweep, is_possible=lambda: self._tabs.view),
            *(MenuCommand(f"Export: {text}", run) for text, run in self._exports.items()),
            None,
            MenuCommand("Review measured &gains…", self.review_gains, is_possible=lambda: self._tabs.view),
        ]

    def _reveal(self) -> None:
        self._drawer.show_count(self._panel, len(self._context.workload.entries) if self._context.workload else 0)
        self._is_panel_due = True
        self._follow_front()

    def _follow_front(self) -> None:
        """A workload's own tab has the table, so the drawer makes way for it."""
        tab, view = self._tabs.current, self._tabs.view
        if isinstance(view, WorkloadView) and view.panel.export_menu.isEmpty():
            self._adopt(view.panel)
            view.capture_requested.connect(self._ask_for_capture)
        if not tab or not tab.document:
            return
        if isinstance(tab.document, Workload):
            if tab is not self._front and self._panel.isVisible():
                self._drawer.toggle(self._panel)
                self._is_panel_due = True
        elif self._is_panel_due:
            self._is_panel_due = False
            self._drawer.open(self._panel, _PANEL_HEIGHT)
        self._front = tab

    def _ask_for_capture(self) -> None:
        if isinstance(view := self._tabs.view, WorkloadView):
            folder = view.document.path and view.document.path.parent
            for path in ask_open_paths(self._tabs, folder, "The trace of the graph's capture")[:1]:
                view.join_capture(path)

    def _show_row(self, shape: Shape, gemm_type: GemmType) -> None:
        self._context.set_shape(shape)
        if isinstance(view := self._tabs.view, ShowsTypes):
            view.show_type(gemm_type)

    def _assign(self, shape: Shape, payload: object) -> None:
        if isinstance(view := self._tabs.view, HasSolutions):
            view.assign(shape, payload)
        else:
            self._messages.complain("Nothing was changed: only a logic file takes solutions. Open the file to change.")

    def paste(self) -> None:
        text = QApplication.clipboard().text().encode(errors="replace")
        self._tabs.open_made("Reading the clipboard", partial(Workload.read, text))

    def from_model(self) -> None:
        for path in ask_open_paths(self._tabs, None, "The model's config.json or checkpoint")[:1]:
            self._tabs.open(path)

    def demo(self) -> None:
        self._jobs.submit(self, "Reading the demo", demo, self._show_demo)

    def _show_demo(self, found: Demo) -> None:
        workload, self._tabs.services.preferences.gpu, documents, figure = found
        tabs = list(map(self._tabs.show_document, documents))
        self._tabs.setCurrentWidget(tabs[0])
        self._context.set_workload(workload)
        self._context.set_shape(max(workload.entries, key=lambda entry: entry.calls * entry.shape.m).shape)
        tabs[0].banner.offer(
            f"{figure} The Workload panel ranks what to fix in this synthetic library. "
            "The next tab is the library after the re-tune, and the last is what changed."
        )

    def _with_request(self, then: Callable[[TableRequest], object]) -> None:
        """Wait behind the view's own work, which an edit or another device may just have started."""

        def ask() -> None:
            panel = view.panel if isinstance(view := self._tabs.view, WorkloadView) else self._panel
            if request := panel.request():
                then(request)
            else:
                self._messages.complain("There is no workload yet: open a profile, a log or a model.")

        self._jobs.later(self, "Exporting", ask)

    def sweep(self) -> None:
        def ask(request: TableRequest) -> None:
            if workload := self._context.workload:
                shapes = workload.shapes_for(self._sweeper.request().operation, request.selected or None)
                self._sweeper.ask_for_sweep(shapes=shapes)

        if self._tabs.view:
            self._with_request(ask)

    def _export_search(self, write: Callable[[Coverage, list[int]], str], description: str, suffix: str) -> None:
        self._with_request(lambda request: self._export(description, suffix, partial(request.search, write)))

    def _export_table(self, suffix: str) -> None:
        self._with_request(
            lambda request: self._export(
                "Workload", suffix, partial(table_text, suffix, partial(request.records, is_flat=True), request.records)
            )
        )

    def review_gains(self) -> None:
        self._jobs.later(self, "Comparing with the picks", self._ask_for_results)

    def _ask_for_results(self) -> None:
        if not (selector := self._context.selector):
            self._messages.complain(self._context.lack or "Open the library or logic file that was timed first.")
            return
        for path in ask_open_paths(self._tabs, None, "What the bench script printed")[:1]:
            self._jobs.submit(self, "Comparing with the picks", partial(_gains_in, path, selector), self._show_gains)

    def _show_gains(self, gains: Gains) -> None:
        GainsReview(self._tabs, gains, partial(self._write_winners, gains), partial(self._apply_winners, gains)).open()

    def _write_winners(self, gains: Gains, content: bytes, suffix: str, warning: str) -> bool:
        path = ask_save_path(self._tabs, "Write an override file", f"overrides{suffix}", [("Override file", suffix)])
        if path:
            write_export(path, content, [*self._tabs.input_files(), *gains.results.source_paths()])
            self._messages.tell(f"Wrote {path}")
            if warning:
                self._messages.complain(warning)
        return bool(path)

    def _apply_winners(self, gains: Gains) -> bool:
        """They go to the logic file in front, or else to one that the user opens."""
        if not isinstance(self._tabs.view, LogicView):
            if not (paths := ask_open_paths(self._tabs, None, "The logic file to give the winners to")):
                return False
            self._tabs.open(paths[0])
        self._winners_due = self._tabs.current, gains
        self._propose_winners()
        return True

    def _propose_winners(self) -> None:
        """Wait until the tab has read its file, unless the user moves on."""
        if not self._winners_due:
            return
        (tab, gains), view = self._winners_due, self._tabs.view
        if tab is not self._tabs.current or view:
            self._winners_due = None
        if tab is self._tabs.current and isinstance(view, LogicView):
            self._jobs.later(view, "Applying the winners", partial(view.logic_commands.apply_winners, gains))
        elif tab is self._tabs.current and view:
            self._messages.complain("Nothing was changed: only a logic file takes winners.")

    def export_overrides(self) -> None:
        self._jobs.later(self, "Collecting indices", self._collect_overrides)

    def _collect_overrides(self) -> None:
        results, cover, chosen = self._context.results, self._context.coverage, list(self._context.chosen.choices)

        def sources() -> dict[str, Overrides]:
            coverage = cover and cover()
            found = {}
            for name, make in (
                ("The sweep's fastest", lambda: results and Overrides.of_results(results)),
                ("The workload", lambda: coverage and Overrides.of_coverage(coverage, range(len(coverage.order)))),
                ("Chosen configs", lambda: Overrides.of_choices(chosen)),
            ):
                with suppress(InputError):
                    found |= {name: own} if (own := make()) and own.formats else {}
            if not found:
                raise InputError(f"Nothing can be exported: {NO_INDICES}.")
            return found

        self._jobs.submit(self, "Collecting indices", sources, self._ask_for_overrides)

    def _ask_for_overrides(self, sources: dict[str, Overrides]) -> None:
        def apply(source: str, form: str, version: str) -> None:
            content = sources[source].text(form, version).encode()
            suffix, warning = ".csv" if "rocblas" in form else ".txt", " ".join(sources[source].warnings(form))
            self._export("Override file", suffix, lambda: content, warning)

        first = next(iter(sources.values()))
        hint = "none" if first.git_version == "" else first.git_version or "As hipblaslt-bench prints it, or none"
        fields: dict[str, Field] = {
            "Solutions": choice(list(sources), ""),
            "For": choice(OVERRIDE_FORMATS, first.formats[0]),
            "hipBLASLt's git version": QLineEdit(placeholderText=hint),
        }
        self.form = Form(self._tabs, "Export an override file", fields, apply)
        self.form.open()
