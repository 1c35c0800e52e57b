"""The window: tabs of documents, the current shape, and the panels around them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget
from typing_extensions import override

from ...engine import InputError, Problem
from ...engine.domain.devices import Device, load_devices, save_devices
from ...engine.domain.document import Document
from ...engine.plumbing.words import counted
from ...engine.target.build import Kernel
from ...engine.target.document import TargetFile
from ...widgets.bench.panel import BenchPanel
from ...widgets.bench.sweep_panel import SweepPanel
from ...widgets.common.context import Context
from ...widgets.common.document_view import DocumentView
from ...widgets.common.parts import SETTLING, Banner, ElidedLabel, ask, column, holding
from ...widgets.panels.chosen import ChosenPanel
from ...widgets.panels.devices_dialog import DevicesDialog
from ...widgets.panels.problems import Findings, ProblemsPanel
from ...widgets.panels.shape_bar import ShapeBar
from ...widgets.panels.start_page import StartPage
from ...widgets.workload.panel import WorkloadPanel
from .dialogs import ask_folder, ask_open_paths
from .docks import Drawer, SideDocks
from .document_tab import DocumentTab
from .engine_thread import EngineThread
from .exporter import ExportMenu
from .menus import Menus
from .progress_bar import JobProgress
from .recovery import Recovered, RecoveryFile
from .recovery_offer import RecoveryOffer
from .retuning import Retuning
from .settings import Settings
from .sweeper import Sweeper
from .tabs import DocumentTabs

_T = TypeVar("_T")
_NO_FINDINGS = Findings.of([])
_FRAME = QSize(16, 48)
"""Room for the window manager's decorations, which Qt cannot measure before they are shown."""


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.engine = EngineThread(self)
        self.context = Context(self.engine, self)
        self.engine.failed.connect(self.context.complain)
        self.banner = Banner()
        self.context.complaint.connect(self.banner.offer)
        self.context.shape_changed.connect(self.banner.hide)
        self.context.told.connect(self.banner.hide)
        self.shape_bar = ShapeBar(self.context)
        self.start_page = StartPage()
        self.start_page.open_requested.connect(self.ask_to_open)
        self.start_page.folder_requested.connect(self.ask_for_folder)
        self.context.open_requested.connect(self._open_at)
        self.start_page.path_chosen.connect(self.open)
        self.kernel_view: DocumentView | None = None
        """Of the open views that have kernels, the last that was in front."""
        self._targets_have_kernel = True
        self.tabs = DocumentTabs()
        self.tabs.changed.connect(self._show_current)
        self._recovery_folder = settings.folder / "recovery"
        self.recovery_offer = RecoveryOffer(self.context, self._recovery_folder)
        self.recovery_offer.restored.connect(self._restore)
        # The docks belong to an inner window, so that the start page has the whole of the outer one.
        self.workbench = QMainWindow()
        self.workbench.setWindowFlags(Qt.WindowType.Widget)
        self.workbench.setCentralWidget(self.tabs)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.workbench)
        self.setCentralWidget(holding(column(self.recovery_offer, self._pages, self.banner)))
        self._build_panels()
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 880)))
        settings.restore_layout(self, self.workbench)
        self.engine.submit(self, "Reading the device table", load_devices, self.context.set_devices)
        self._show_current()

    def _build_panels(self) -> None:
        self.export_menu = ExportMenu(self)
        self.problems = ProblemsPanel()
        self.problems.problem_chosen.connect(self._show_problem)
        self.problems.fix_requested.connect(self._fix)
        self.workload_panel = WorkloadPanel(self.context)
        self.benchmarks = BenchPanel(self.context)
        self.chosen = ChosenPanel(self.context, self.export_menu)
        self.chosen.changed.connect(self._count_chosen)
        self.side_docks = SideDocks(self.workbench)
        self.sweep_panel = SweepPanel(self.context)
        panels = {"Problems": self.problems, "Benchmarks": self.benchmarks, "Chosen configs": self.chosen}
        self.drawer = Drawer(self.workbench, panels | {"Sweep": self.sweep_panel, "Workload": self.workload_panel})
        self.sweeper, self.retuning = Sweeper(self), Retuning(self)
        self.start_page.demo_requested.connect(self.retuning.demo)
        self.status = ElidedLabel()
        self.context.told.connect(self.status.show_text)
        self.progress = JobProgress(self.engine)
        for button in self.drawer.buttons.values():
            self.statusBar().addPermanentWidget(button)
        self.statusBar().addPermanentWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().setSizeGripEnabled(False)

    @property
    def tab(self) -> DocumentTab | None:
        return self.tabs.current

    @property
    def view(self) -> DocumentView | None:
        return self.tab.view if self.tab else None

    @property
    def is_settled(self) -> bool:
        """Whether every view shows what it has been asked for."""
        return self.engine.is_idle and all(not timer.isActive() for timer in self.findChildren(QTimer, SETTLING))

    def open(self, path: Path) -> DocumentTab:
        path = path.absolute()
        tab = next((tab for tab in self.tabs if path == (tab.path or tab.opened_from)), None) or self._add_tab(path)
        self.settings.remember(path)
        if tab.document is None:
            tab.reload()
        self.tabs.setCurrentWidget(tab)
        return tab

    def _add_tab(self, path: Path | None, recovery: RecoveryFile | None = None) -> DocumentTab:
        tab = DocumentTab(self.context, path, recovery or RecoveryFile.new(self._recovery_folder))
        tab.checked.connect(self._open_problems)
        tab.moved.connect(self.chosen.follow_moves)
        return self.tabs.add(tab)

    def _open_problems(self) -> None:
        self.drawer.open(self.problems)

    def show_document(self, document: Document, *, is_precious: bool = False) -> DocumentTab:
        """One that was made here, and is not a file. A precious one counts as unsaved work."""
        (tab := self._add_tab(None)).start(document, is_precious=is_precious)
        return tab

    def open_made(self, title: str, make: Callable[[], Document]) -> None:
        self.engine.submit(self, title, make, self.show_document)

    def _open_at(self, what: Path | Document, line: int | None) -> None:
        tab = self.open(what) if isinstance(what, Path) else self.show_document(what)
        if line:
            tab.show_line(line)

    def ask_for_folder(self) -> None:
        if folder := ask_folder(self, "Open a library"):
            self.open(folder)

    def _restore(self, recovered: Recovered, file: RecoveryFile) -> None:
        for tab in self.tabs:
            if tab.path == recovered.path and tab.path and not tab.is_modified:
                self.tabs.close_tab(tab)
        self._add_tab(recovered.path, file).restore(recovered)

    def ask_to_open(self) -> None:
        for path in ask_open_paths(self, self.settings.recent[0].parent if self.settings.recent else None):
            self.open(path)

    def new(self, make: Callable[[], Document]) -> DocumentTab:
        return self.show_document(make())

    def save(self, *, ask_path: bool = False) -> None:
        if self.tab and (ask_path or self.tab.is_modified or not self.tab.path) and self.tab.save(ask_path=ask_path):
            assert self.tab.path
            self.settings.remember(self.tab.path)

    def step_history(self, by: int) -> None:
        if self.tab:
            self.tab.step(by)

    def reload(self) -> None:
        if self.tab:
            self.tab.reload()

    def benchmark(self) -> None:
        if tasks := self._from_view(lambda view: view.benchmarks()):
            self.benchmarks.run(tasks)
            self.drawer.open(self.benchmarks, 230)
            self.drawer.show_count(self.benchmarks, len(self.benchmarks.runs))

    def choose(self) -> None:
        if choices := self._from_view(lambda view: view.choices()):
            self.chosen.add(choices)
            self.drawer.open(self.chosen)

    def edit_devices(self) -> None:
        dialog = DevicesDialog(self, self.context.devices, self._save_devices)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def pictures(self) -> dict[str, QWidget]:
        pictures = self.view.pictures() if self.view else {}
        return pictures | self.benchmarks.pictures() | self.sweep_panel.pictures()

    def input_files(self) -> set[Path]:
        """Every file that something in the window was read from. No export may replace one."""
        chosen = {id(choice.document): choice.document for choice in self.chosen.choices}
        documents = [*(tab.document for tab in self.tabs), self.context.workload, *chosen.values()]
        files = [file for document in documents if document for file in document.source_paths()]
        files += [file for tab in self.tabs for file in tab.other_inputs]
        return {*files, *filter(None, (tab.path or tab.opened_from for tab in self.tabs)), self.sweeper.store_path}

    def _save_devices(self, devices: list[Device]) -> None:
        try:
            save_devices(devices, self.context.devices)
        finally:
            self.context.set_devices(load_devices())

    def _from_view(self, ask_view: Callable[[DocumentView], list[_T]]) -> list[_T]:
        self.shape_bar.commit()
        try:
            return ask_view(self.view) if self.view else []
        except InputError as error:
            self.context.complain(error)
            return []

    def _count_chosen(self) -> None:
        self.drawer.show_count(self.chosen, len(self.chosen.choices))

    def _show_problem(self, problem: Problem) -> None:
        if problem.path:
            self._open_at(problem.path, problem.line)
        elif self.tab and problem.line:
            self.tab.show_line(problem.line)

    def _fix(self, code: str) -> None:
        if self.view:
            self.view.fix(code)

    def _show_current(self) -> None:
        tab = self.tab
        if tab is None:
            self.start_page.show_recent(self.settings.recent)
        self._pages.setCurrentWidget(self.workbench if tab else self.start_page)
        self.setWindowTitle(f"{tab.name if tab.path else tab.title} – gemmscope" if tab else "gemmscope")
        self.side_docks.show_view(tab.page if tab else None)
        findings = tab.problems if tab else _NO_FINDINGS
        if findings is not self.problems.findings:
            self.problems.show_findings(findings, self.view.fixes if self.view else ())
            self.drawer.show_count(self.problems, findings.count)
            if findings.count and findings.problems[0].severity == "error" and not (tab and tab.is_modified):
                self._open_problems()
        if self.view and self.view.has_kernels:
            self.kernel_view, self._targets_have_kernel = self.view, False
        elif all(each.view is not self.kernel_view for each in self.tabs):
            self.kernel_view = None
        self.retuning.follow_view()
        self.menus.update_for_tab()
        self._hand_kernel_to_targets()

    def _hand_kernel_to_targets(self) -> None:
        """Only once a target is in front, since a large selection takes time to list."""
        if self.tab and isinstance(self.tab.document, TargetFile) and not self._targets_have_kernel:
            self._targets_have_kernel = True
            with suppress(InputError):  # The target's caption says which kernel it still has.
                for choice in self.kernel_view.choices()[:1] if self.kernel_view else ():
                    self.context.set_kernel(Kernel.of(choice))

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open(Path(url.toLocalFile()))

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        unsafe = set(self.chosen.choices) - self.export_menu.safe_choices
        if unsafe and not ask(self, f"Close without exporting {counted(len(unsafe), 'chosen config')}?", "Close"):
            event.ignore()
            return
        if not all(map(self.tabs.may_close, self.tabs)):
            event.ignore()
            return
        self.settings.save_layout(self, self.workbench)
        for tab in self.tabs:
            tab.release()
        self.recovery_offer.release()
        self.engine.stop()
