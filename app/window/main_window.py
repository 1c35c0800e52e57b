"""The window: tabs of documents, the current shape, and the panels around them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget
from typing_extensions import override

from ...engine import Problem
from ...engine.domain.devices import Device, load_devices, save_devices
from ...engine.library.installs import find_installs
from ...engine.plumbing.words import counted
from ...widgets.bench.panel import BenchPanel
from ...widgets.bench.sweep_panel import SweepPanel
from ...widgets.common.control_menu import ControlMenu
from ...widgets.common.document_view import CanBenchmark, CanFix, DocumentView, Place
from ...widgets.common.parts import SETTLING, Banner, ElidedLabel, ask, column, holding
from ...widgets.panels.chosen import ChosenPanel
from ...widgets.panels.devices_dialog import DevicesDialog
from ...widgets.panels.problems import Findings, ProblemsPanel
from ...widgets.panels.shape_bar import ShapeBar
from ...widgets.panels.start_page import StartPage
from ...widgets.state.services import Services
from ...widgets.workload.panel import WorkloadPanel
from .docks import Drawer, SideDocks
from .document_tab import DocumentTab
from .exporter import ExportMenu
from .menus import MenuCommand, Menus
from .progress_bar import JobProgress
from .recovery_offer import RecoveryOffer
from .retuning import Retuning
from .settings import Settings
from .sweeper import Sweeper
from .tabs import DocumentTabs

_NO_FINDINGS = Findings.of([])
_FRAME = QSize(16, 48)
"""This leaves room for the window manager's decorations, which Qt cannot measure before they are shown."""


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.services = settings, (services := Services(self))
        self.context, self.jobs, self.messages = services.context, services.jobs, services.messages
        self.chosen = self.context.chosen
        self.banner = Banner()
        self.messages.complaint.connect(self.banner.offer)
        self.messages.told.connect(self.banner.hide)
        self.context.shape_changed.connect(self.banner.hide)
        self.shape_bar, self.start_page, self.tabs = ShapeBar(services), StartPage(), DocumentTabs(services, settings)
        self.start_page.open_requested.connect(self.tabs.ask_to_open)
        self.start_page.folder_requested.connect(self.tabs.ask_for_folder)
        self.start_page.path_chosen.connect(self.tabs.open)
        self.tabs.changed.connect(self._show_current)
        self.tabs.checked.connect(self._open_problems)
        self.recovery_offer = RecoveryOffer(services, settings.recovery_folder)
        self.recovery_offer.restored.connect(self.tabs.restore)
        # The docks belong to an inner window, so that the start page has the whole of the outer one.
        self.workbench = QMainWindow()
        self.workbench.setWindowFlags(Qt.WindowType.Widget)
        self.workbench.setCentralWidget(self.tabs)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.workbench)
        self.setCentralWidget(holding(column(self.recovery_offer, self._pages, self.banner)))
        self._build_panels()
        self._build_menus()
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 880)))
        settings.restore_layout(self, self.workbench)
        self.jobs.submit(self, "Reading the device table", load_devices, services.preferences.set_devices)
        self.jobs.submit(self, "Looking for ROCm", find_installs, self.start_page.show_installs)
        self._show_current()

    def _build_panels(self) -> None:
        self.problems = ProblemsPanel()
        self.problems.problem_chosen.connect(self._show_problem)
        self.problems.fix_requested.connect(self._fix)
        self.workload_panel, self.sweep_panel = WorkloadPanel(self.services), SweepPanel(self.services)
        self.benchmarks, self.chosen_panel = BenchPanel(self.services), ChosenPanel(self.services)
        self.chosen.changed.connect(self._count_chosen)
        self.side_docks = SideDocks(self.workbench)
        panels = {"Problems": self.problems, "Benchmarks": self.benchmarks, "Chosen configs": self.chosen_panel}
        self.drawer = Drawer(self.workbench, panels | {"Sweep": self.sweep_panel, "Workload": self.workload_panel})
        self.export_menu = ExportMenu(self.tabs, self.pictures)
        self.export_menu.picture_needed.connect(self.drawer.open_holder_of)
        self.chosen_panel.export.setMenu(self.export_menu)
        self.sweeper = Sweeper(self.tabs, self.drawer, self.sweep_panel)
        self.retuning = Retuning(self.tabs, self.drawer, self.workload_panel, self.sweeper, self.export_menu)
        self.start_page.demo_requested.connect(self.retuning.demo)
        self.status = ElidedLabel()
        self.messages.told.connect(self.status.show_text)
        self.progress = JobProgress(self.jobs)
        for button in self.drawer.buttons.values():
            self.statusBar().addPermanentWidget(button)
        self.statusBar().addPermanentWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().setSizeGripEnabled(False)

    def _build_menus(self) -> None:
        self.menus = menus = Menus(self, self.tabs, self.export_menu)
        menus.add(
            "&Kernel",
            MenuCommand("Type a &shape", self.shape_bar.take_focus, "Ctrl+L"),
            MenuCommand(
                "&Benchmark", self.benchmark, "Ctrl+B", "speedometer", lambda: isinstance(self.view, CanBenchmark)
            ),
            MenuCommand("&Choose", self.choose, "Ctrl+D", "playlist-plus", lambda: self.tabs.selector_view),
            MenuCommand("Cancel running &work", self.jobs.interrupt, "Ctrl+."),
            None,
            MenuCommand("Back &ends…", self.sweeper.edit_backends),
            MenuCommand("&Devices…", self.edit_devices),
        )
        menus.add("&Workload", *self.retuning.menu())
        menus.add("&Sweep", *self.sweeper.menu())
        self.menuBar().addMenu(ControlMenu(self, self._panels_in_view))
        toggles = [
            MenuCommand(button.text(), partial(self.drawer.toggle, panel), f"Ctrl+{number}", "", self.tabs.count)
            for number, (panel, button) in enumerate(self.drawer.buttons.items(), 1)
        ]
        menus.add_view_menu(*(dock.toggleViewAction() for dock in self.side_docks.docks), *toggles)
        menus.add_toolbar(self.shape_bar)
        self.sweeper.state_changed.connect(menus.refresh)

    @property
    def tab(self) -> DocumentTab | None:
        return self.tabs.current

    @property
    def view(self) -> DocumentView | None:
        return self.tabs.view

    @property
    def is_settled(self) -> bool:
        """It is settled once every view shows what it has been asked for."""
        return self.jobs.is_idle and all(not timer.isActive() for timer in self.findChildren(QTimer, SETTLING))

    def benchmark(self) -> None:
        self.shape_bar.commit()
        with self.messages.complaining():
            if isinstance(view := self.view, CanBenchmark) and (tasks := view.benchmarks()):
                self.benchmarks.run(tasks)
                self.drawer.open(self.benchmarks, 230)
                self.drawer.show_count(self.benchmarks, len(self.benchmarks.runs))

    def choose(self) -> None:
        self.shape_bar.commit()
        with self.messages.complaining():
            if (view := self.tabs.selector_view) and (choices := view.choices()):
                self.chosen.add(choices)
                self.drawer.open(self.chosen_panel)

    def edit_devices(self) -> None:
        dialog = DevicesDialog(self, self.services.preferences.devices, self._save_devices)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def pictures(self) -> dict[str, QWidget]:
        pictures = self.view.pictures() if self.view else {}
        return pictures | self.benchmarks.pictures() | self.sweep_panel.pictures()

    def _save_devices(self, devices: list[Device]) -> None:
        try:
            save_devices(devices, self.services.preferences.devices)
        finally:
            self.services.preferences.set_devices(load_devices())

    def _panels_in_view(self) -> list[QWidget]:
        return [self.tab, *(self.view.panels if self.view else ()), self.drawer.dock] if self.tab else []

    def _open_problems(self) -> None:
        self.drawer.open(self.problems)

    def _count_chosen(self) -> None:
        self.drawer.show_count(self.chosen_panel, len(self.chosen.choices))

    def _show_problem(self, problem: Problem) -> None:
        if problem.path:
            self.tabs.open_at(problem.path, Place(problem.line))
        elif self.tab and problem.line:
            self.tab.go_to(Place(problem.line))

    def _fix(self, code: str) -> None:
        if isinstance(view := self.view, CanFix):
            view.fix(code)

    def _show_current(self) -> None:
        tab, view = self.tab, self.view
        if tab is None:
            self.start_page.show_recent(self.settings.recent)
        self._pages.setCurrentWidget(self.workbench if tab else self.start_page)
        self.setWindowTitle(f"{tab.name if tab.path else tab.file.title} – gemmscope" if tab else "gemmscope")
        self.side_docks.show_view(tab.page if tab else None)
        findings = tab.problems if tab else _NO_FINDINGS
        if findings is not self.problems.findings:
            self.problems.show_findings(findings, view.fixable_codes() if isinstance(view, CanFix) else ())
            self.drawer.show_count(self.problems, findings.count)
            if findings.count and findings.problems[0].severity == "error" and not (tab and tab.is_modified):
                self._open_problems()
        for button in self.drawer.buttons.values():
            button.setEnabled(tab is not None)
        self.menus.refresh()

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.tabs.open(Path(url.toLocalFile()))

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        unsafe = set(self.chosen.choices) - self.chosen.exported
        if unsafe and not ask(self, f"Close without exporting {counted(len(unsafe), 'chosen config')}?", "Close"):
            event.ignore()
            return
        if not all(map(self.tabs.may_close, self.tabs)):
            event.ignore()
            return
        self.side_docks.show_view(None)  # A dock that only made way is not stored as closed.
        self.settings.save_layout(self, self.workbench)
        for tab in self.tabs:
            tab.release()
        self.recovery_offer.release()
        self.jobs.stop()
