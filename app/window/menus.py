"""Declares each action once, for the menus, the toolbar and the shortcuts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QToolBar, QToolButton, QWidget
from typing_extensions import override

from ...engine.mlgo.document import HeuristicFile
from ...engine.sparse.document import MlirFile
from ...engine.target.document import TargetFile
from ...resources import SAMPLE_DESCRIPTIONS, SAMPLES
from ...widgets.common import theme
from ...widgets.common.control_menu import ControlMenu
from ...widgets.common.parts import menu_text
from ...widgets.panels.command_palette import CommandPalette
from .comparing import compare_with_older, review_unsaved
from .settings import SCHEMES

if TYPE_CHECKING:
    from .main_window import MainWindow


class _Entry(NamedTuple):
    text: str
    run: Callable[[], object]
    shortcut: str = ""
    icon: str = ""
    is_possible: Callable[[], object] = lambda: True


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._entries: dict[QAction, _Entry] = {}
        self.by_name: dict[str, QAction] = {}
        self._recent = self._path_menu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        samples = self._path_menu("Open sa&mple")
        for name, description in SAMPLE_DESCRIPTIONS.items():
            samples.addAction(description.replace("\n", ": ")).setData(str(SAMPLES / name))
        drawer, sweeper, retuning = window.drawer, window.sweeper, window.retuning

        def has_tab() -> object:
            return window.tab

        def has_view() -> object:
            return window.view

        def has_kernels() -> object:
            return window.view and window.view.has_kernels

        def has_results() -> object:
            return window.context.results

        def can_save() -> object:
            return window.view and window.tab and window.tab.document and window.tab.document.is_writable

        self._add_menu(
            "&File",
            _Entry("&New heuristic file", partial(window.new, HeuristicFile.new), "Ctrl+N"),
            _Entry("New sparse enco&ding", partial(window.new, MlirFile.new), "Ctrl+Shift+N"),
            _Entry("New &target", partial(window.new, TargetFile.new)),
            _Entry("&Open…", window.ask_to_open, "Ctrl+O", "folder-open-outline"),
            _Entry("Open a &folder…", window.ask_for_folder, "Ctrl+Shift+O"),
            self._recent,
            samples,
            _Entry("Re&load", window.reload, "F5", "", lambda: window.tab and window.tab.path),
            None,
            _Entry("&Save", window.save, "Ctrl+S", "content-save-outline", can_save),
            _Entry("Save &as…", partial(window.save, ask_path=True), "Ctrl+Shift+S", "", can_save),
            window.export_menu,
            None,
            _Entry("Com&pare with an older version…", partial(compare_with_older, window), is_possible=has_kernels),
            _Entry(
                "Re&view unsaved changes",
                partial(review_unsaved, window),
                is_possible=lambda: has_kernels() and can_save(),
            ),
            None,
            _Entry("&Close tab", window.tabs.close_current, "Ctrl+W", "", has_tab),
            _Entry("&Quit", window.close, "Ctrl+Q"),
        )
        self._edit = self._add_menu(
            "&Edit",
            _Entry("&Undo", partial(window.step_history, -1), "Ctrl+Z", "undo"),
            _Entry("&Redo", partial(window.step_history, 1), "Ctrl+Shift+Z", "redo"),
        )
        self._add_menu(
            "&Kernel",
            _Entry("Type a &shape", window.shape_bar.take_focus, "Ctrl+L"),
            _Entry(
                "&Benchmark",
                window.benchmark,
                "Ctrl+B",
                "speedometer",
                lambda: window.view and window.view.can_benchmark,
            ),
            _Entry("&Choose", window.choose, "Ctrl+D", "playlist-plus", has_kernels),
            _Entry("Cancel running &work", window.engine.interrupt, "Ctrl+."),
            None,
            _Entry("Back &ends…", sweeper.edit_backends),
            _Entry("&Devices…", window.edit_devices),
        )
        self._add_menu(
            "&Workload",
            _Entry("&Paste a workload", retuning.paste),
            _Entry("Workload of a &model…", retuning.from_model),
            _Entry("Open the &demo", retuning.demo),
            None,
            _Entry("S&weep the workload…", retuning.sweep, is_possible=has_view),
            *(_Entry(f"Export: {text}", run) for text, run in retuning.exports.items()),
        )
        self._add_menu(
            "&Sweep",
            _Entry("&New sweep…", sweeper.ask_for_sweep, "Ctrl+Shift+B", is_possible=has_view),
            _Entry("&Stop sweep", sweeper.stop, is_possible=lambda: sweeper.is_running),
            _Entry("&Resume sweep", sweeper.resume, is_possible=sweeper.can_resume),
            _Entry("Measure &failed cells again", partial(sweeper.resume, "failed"), is_possible=sweeper.is_at_rest),
            _Entry("Measure &all cells again", partial(sweeper.resume, "all"), is_possible=sweeper.is_at_rest),
            None,
            _Entry("St&ored sweeps…", sweeper.ask_for_stored),
            _Entry("&Import ACL tuner results…", sweeper.ask_to_import),
            _Entry("&Export results…", sweeper.export, is_possible=has_results),
            None,
            _Entry("Fit a &tree…", sweeper.ask_to_fit, is_possible=has_results),
        )
        window.menuBar().addMenu(ControlMenu(window, self._panels_in_view))
        self._add_menu(
            "&View",
            _Entry("Run a &command…", self._open_palette, "Ctrl+Shift+P"),
            _Entry("&Find", self._find, "Ctrl+F", is_possible=has_view),
            None,
            *(dock.toggleViewAction() for dock in window.side_docks.docks),
            *(
                _Entry(button.text(), partial(drawer.toggle, panel), f"Ctrl+{number}", "", has_tab)
                for number, (panel, button) in enumerate(drawer.buttons.items(), 1)
            ),
            None,
            self._scheme_menu(),
        )
        self._build_toolbar()
        sweeper.state_changed.connect(self.update_for_tab)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch_field)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_scheme)

    def update_for_tab(self) -> None:
        for action, entry in self._entries.items():
            action.setEnabled(bool(entry.is_possible()))
        view, history = self._window.view, self._window.tab and self._window.tab.history
        for verb, name in (("Undo", history and history.undo_name), ("Redo", history and history.redo_name)):
            self.by_name[verb].setEnabled(bool(name))
            self.by_name[verb].setText(f"&{verb} {(name or '').lower()}".strip())
        if (commands := view.commands() if view else []) != self._edit.actions()[2:]:
            for action in self._edit.actions()[2:]:
                self._edit.removeAction(action)
            self._edit.addActions(commands)
        for button in self._window.drawer.buttons.values():
            button.setEnabled(self._window.tab is not None)

    def _watch_field(self, _left: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit) and focused.window() is self._window:
            focused.installEventFilter(self)

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On X11, text fields would keep these keys for deleting, as Emacs does."""
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and QKeySequence(event.keyCombination()).toString() in ("Ctrl+D", "Ctrl+K")
        )

    def _panels_in_view(self) -> list[QWidget]:
        window = self._window
        return [window.tab, *(view.panels if (view := window.view) else ()), window.drawer.dock] if window.tab else []

    def _add_menu(self, title: str, *items: _Entry | QMenu | QAction | None) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, QMenu):
                menu.addMenu(item)
            elif isinstance(item, QAction):
                menu.addAction(item)
            else:
                action = menu.addAction(item.text, QKeySequence(item.shortcut), item.run)
                action.setToolTip(f"{action.iconText()} ({item.shortcut})")
                self._entries[action] = item
                self.by_name[action.iconText()] = action
        return menu

    def _build_toolbar(self) -> None:
        bar = QToolBar("Toolbar", movable=False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(bar.iconSize() * 0.75)
        bar.toggleViewAction().setVisible(False)
        for name in ("Open", "Save", "Undo", "Redo"):
            bar.addAction(self.by_name[name])
            if name != "Open" and isinstance(button := bar.widgetForAction(self.by_name[name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        bar.addSeparator()
        bar.addWidget(self._window.shape_bar)
        bar.addSeparator()
        bar.addActions([self.by_name["Benchmark"], self.by_name["Choose"], self._window.export_menu.menuAction()])
        if isinstance(export := bar.widgetForAction(self._window.export_menu.menuAction()), QToolButton):
            export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._window.addToolBar(bar)
        self._draw_icons()

    def _draw_icons(self) -> None:
        self._window.export_menu.setIcon(theme.icon("export-variant"))
        for action, entry in self._entries.items():
            if entry.icon:
                action.setIcon(theme.icon(entry.icon))

    def _path_menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        menu.triggered.connect(self._open)
        return menu

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.settings.recent:
            self._recent.addAction(menu_text(str(path))).setData(str(path))

    def _open(self, action: QAction) -> None:
        self._window.open(Path(action.data()))

    def _open_palette(self) -> None:
        CommandPalette(self._window.menuBar()).open()

    def _find(self) -> None:
        fields = self._window.view.findChildren(QLineEdit) if self._window.view else []
        if field := next((each for each in fields if each.isVisible() and each.isClearButtonEnabled()), None):
            field.setFocus()
            field.selectAll()

    def _scheme_menu(self) -> QMenu:
        menu = QMenu("&Theme", self._window)
        group = QActionGroup(menu)
        for scheme in SCHEMES:
            action = group.addAction(QAction(scheme.title(), menu, checkable=True))
            action.setChecked(scheme == self._window.settings.scheme)
        menu.addActions(group.actions())
        group.triggered.connect(self._choose_scheme)
        return menu

    def _choose_scheme(self, action: QAction) -> None:
        self._window.settings.scheme = action.iconText().lower()
        self._apply_scheme()

    def _apply_scheme(self) -> None:
        theme.apply(self._window.settings.scheme)
        self._draw_icons()
