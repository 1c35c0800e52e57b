"""The window's commands around a workload: bringing one in, and exporting searches and overrides."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPushButton, QSpinBox

from ...engine import InputError, Shape
from ...engine.demo import demo_documents
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.exports import table_text
from ...engine.library.route import Gpu
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload
from ...engine.workload.model import model_workload, token_counts
from ...engine.workload.overrides import NO_INDICES, OVERRIDE_FORMATS, Overrides
from ...engine.workload.retune import search_config, search_script
from ...widgets.common.form import Field, Form, choice
from ...widgets.common.parts import button
from ...widgets.workload.panel import TableRequest
from .dialogs import ask_open_paths

if TYPE_CHECKING:
    from .main_window import MainWindow

_PANEL_HEIGHT = 260


class Retuning(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._context, self._panel = window, window.context, window.workload_panel
        self.form: Form | None = None
        self.exports = {
            "&Tuning config for the worst…": partial(
                self._export_search, search_config, "Tensile tuning config", ".yaml"
            ),
            "All-solutions &script for the worst…": partial(
                self._export_search, search_script, "hipblaslt-bench script", ".sh"
            ),
            "&Override file…": self.export_overrides,
            "Table as &CSV…": partial(self._export_table, ".csv"),
            "Table as &JSON…": partial(self._export_table, ".json"),
        }
        export = QPushButton("Export")
        export.setMenu(menu := QMenu(export))
        for text, run in self.exports.items():
            menu.addAction(text, run)
        for each in (button("Sweep…", self.sweep, "Sweep the workload…"), export):
            self._panel.table.bar.addWidget(each)
        self._panel.row_chosen.connect(self._show_row)
        self._panel.dropped.connect(self._assign)
        self._context.workload_changed.connect(self._reveal)

    def follow_view(self) -> None:
        """A log's own tab, or one that is still being read, keeps the kernels of the tab before it."""
        tab, view = self._window.tab, self._window.view
        if tab and (not view or isinstance(tab.document, Workload)):
            view = self._window.kernel_view
        try:
            self._panel.show_server(view and view.server())
        except InputError as error:
            self._panel.show_server(None, error.message)

    def _reveal(self) -> None:
        self._window.drawer.show_count(
            self._panel, len(self._context.workload.entries) if self._context.workload else 0
        )
        self._window.drawer.open(self._panel, _PANEL_HEIGHT)

    def _show_row(self, shape: Shape, kind: GemmType) -> None:
        self._context.set_shape(shape)
        if self._window.view:
            self._window.view.show_kind(kind)

    def _assign(self, shape: Shape, payload: object) -> None:
        if view := self._window.view:
            view.attempt(lambda: view.assign(shape, payload))

    def paste(self) -> None:
        self._window.open_made(
            "Reading the clipboard", partial(Workload.read, QApplication.clipboard().text().encode(errors="replace"))
        )

    def from_model(self) -> None:
        for path in ask_open_paths(self._window, None, "The model's config.json")[:1]:
            fields: dict[str, Field] = {
                "Token counts": QLineEdit("1, 16, 64, 512, 8192"),
                "Tensor-parallel degree": QSpinBox(minimum=1, maximum=4096),
                "Type": choice(
                    {"": "The model's own", **{name: name for name in ("bf16", "f16", "f32", "f8", "i8")}}, ""
                ),
            }

            def apply(tokens: str, parallel: int, data_type: str, path: Path = path) -> None:
                self._window.show_document(model_workload(path, token_counts(tokens), parallel, data_type))

            self.form = Form(
                self._window, "Workload of a model", fields, apply, "One forward pass at each token count, on one GPU."
            )
            self.form.open()

    def demo(self) -> None:
        self._context.jobs.submit(self, "Reading the demo", demo_documents, self._show_demo)

    def _show_demo(self, found: tuple[Workload, Gpu, list[Document]]) -> None:
        workload, self._context.gpu, documents = found
        tabs = list(map(self._window.show_document, documents))
        self._window.tabs.setCurrentWidget(tabs[0])
        self._context.set_workload(workload)
        self._context.set_shape(max(workload.entries, key=lambda entry: entry.calls * entry.shape.m).shape)
        tabs[0].banner.offer(
            "Decode takes most of the time here, on tiles that it barely fills. "
            "The next tab is the same library after a re-tune."
        )

    def _with_request(self, then: Callable[[TableRequest], object]) -> None:
        """Waits behind the view's own work, which an edit or another device may just have started."""

        def ask() -> None:
            if request := self._panel.request():
                then(request)
            else:
                self._context.complain("There is no workload yet: open or paste a log.")

        self._context.jobs.later(self, "Exporting", ask)

    def sweep(self) -> None:
        def ask(request: TableRequest) -> None:
            sweeper = self._window.sweeper
            sweeper.ask_for_sweep(shapes=request.workload.shapes_for(sweeper.operation, request.selected or None))

        if self._window.view:
            self._with_request(ask)

    def _export_search(self, write: Callable[[Coverage, list[int]], str], description: str, suffix: str) -> None:
        export = self._window.export_menu.export
        self._with_request(lambda request: export(description, suffix, partial(request.search, write)))

    def _export_table(self, suffix: str) -> None:
        export = self._window.export_menu.export
        self._with_request(
            lambda request: export("Workload", suffix, partial(table_text, suffix, request.records, request.records))
        )

    def export_overrides(self) -> None:
        self._context.jobs.later(self, "Collecting indices", self._collect_overrides)

    def _collect_overrides(self) -> None:
        results, request, chosen = self._context.results, self._panel.request(), list(self._window.chosen.choices)

        def sources() -> dict[str, Overrides]:
            coverage = request and Coverage(request.workload, request.server)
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

        self._context.jobs.submit(self, "Collecting indices", sources, self._ask_for_overrides)

    def _ask_for_overrides(self, sources: dict[str, Overrides]) -> None:
        def apply(source: str, form: str, version: str) -> None:
            content = sources[source].text(form, version).encode()
            self._window.export_menu.export(
                "Override file",
                ".csv" if "rocblas" in form else ".txt",
                lambda: content,
                " ".join(sources[source].warnings(form)),
            )

        first = next(iter(sources.values()))
        fields: dict[str, Field] = {
            "Solutions": choice(list(sources), ""),
            "For": choice(OVERRIDE_FORMATS, first.formats[0]),
            "hipBLASLt's git version": QLineEdit(placeholderText=first.git_version or "As hipblaslt-bench prints it"),
        }
        self.form = Form(self._window, "Export an override file", fields, apply)
        self.form.open()
