"""Turns declared commands into menus, a toolbar and shortcuts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QToolBar,
    QToolButton,
    QWidget,
)
from typing_extensions import override

from ...engine.mlgo.document import HeuristicFile
from ...engine.sparse.document import MlirFile
from ...engine.target.document import TargetFile
from ...engine.workload.document import Workload
from ...resources import SAMPLE_DESCRIPTIONS, SAMPLES
from ...widgets.common import theme
from ...widgets.common.parts import menu_text
from ...widgets.panels.command_palette import CommandPalette
from .comparing import compare_with_older, review_unsaved
from .settings import SCHEMES
from .tabs import DocumentTabs


class MenuCommand(NamedTuple):
    text: str
    run: Callable[[], object]
    shortcut: str = ""
    icon: str = ""
    is_possible: Callable[[], object] = lambda: True


Item = MenuCommand | QMenu | QAction | None
"""None is a separator."""


class Menus(QObject):
    """The menu bar starts with File and Edit, which act on the tabs."""

    def __init__(self, frame: QMainWindow, tabs: DocumentTabs, export_menu: QMenu) -> None:
        super().__init__(frame)
        self._frame, self._tabs, self._export_menu = frame, tabs, export_menu
        self._commands: dict[QAction, MenuCommand] = {}
        self.by_name: dict[str, QAction] = {}
        self._recent = self._path_menu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        samples = self._path_menu("Open sa&mple")
        for name, description in SAMPLE_DESCRIPTIONS.items():
            samples.addAction(description.replace("\n", ": ")).setData(str(SAMPLES / name))

        def can_save() -> object:
            return tabs.view and tabs.current and tabs.current.can_save

        def can_compare() -> object:
            return tabs.selector_view or (tabs.current and isinstance(tabs.current.document, Workload))

        def can_review() -> object:
            return tabs.selector_view and can_save()

        self.add(
            "&File",
            MenuCommand("&New heuristic file", lambda: tabs.show_document(HeuristicFile.new()), "Ctrl+N"),
            MenuCommand("New sparse enco&ding", lambda: tabs.show_document(MlirFile.new()), "Ctrl+Shift+N"),
            MenuCommand("New &target", lambda: tabs.show_document(TargetFile.new())),
            MenuCommand("&Open…", tabs.ask_to_open, "Ctrl+O", "folder-open-outline"),
            MenuCommand("Open a &folder…", tabs.ask_for_folder, "Ctrl+Shift+O"),
            self._recent,
            samples,
            MenuCommand("Re&load", tabs.reload, "F5", "", lambda: tabs.current and tabs.current.path),
            None,
            MenuCommand("&Save", tabs.save, "Ctrl+S", "content-save-outline", can_save),
            MenuCommand("Save &as…", partial(tabs.save, ask_path=True), "Ctrl+Shift+S", "", can_save),
            export_menu,
            None,
            MenuCommand("Com&pare with an older version…", partial(compare_with_older, tabs), is_possible=can_compare),
            MenuCommand("Re&view unsaved changes", partial(review_unsaved, tabs), is_possible=can_review),
            None,
            MenuCommand("&Close tab", tabs.close_current, "Ctrl+W", "", tabs.count),
            MenuCommand("&Quit", frame.close, "Ctrl+Q"),
        )
        undo = MenuCommand("&Undo", partial(tabs.step_history, -1), "Ctrl+Z", "undo")
        self._edit = self.add(
            "&Edit", undo, MenuCommand("&Redo", partial(tabs.step_history, 1), "Ctrl+Shift+Z", "redo")
        )
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch_field)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_scheme)

    def add(self, title: str, *items: Item) -> QMenu:
        menu = self._frame.menuBar().addMenu(title)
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
                self._commands[action] = item
                self.by_name[action.iconText()] = action
        return menu

    def add_view_menu(self, *panels: Item) -> None:
        palette = MenuCommand("Run a &command…", lambda: CommandPalette(self._frame.menuBar()).open(), "Ctrl+Shift+P")
        find = MenuCommand("&Find", self._find, "Ctrl+F", is_possible=lambda: self._tabs.view)
        self.add("&View", palette, find, None, *panels, None, self._scheme_menu())

    def add_toolbar(self, shape_bar: QWidget) -> None:
        bar = QToolBar("Toolbar", movable=False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(bar.iconSize() * 0.75)
        bar.toggleViewAction().setVisible(False)
        for name in ("Open", "Save", "Undo", "Redo"):
            bar.addAction(self.by_name[name])
            if name != "Open" and isinstance(button := bar.widgetForAction(self.by_name[name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        bar.addSeparator()
        bar.addWidget(shape_bar)
        bar.addSeparator()
        bar.addActions([self.by_name["Benchmark"], self.by_name["Choose"], self._export_menu.menuAction()])
        if isinstance(export := bar.widgetForAction(self._export_menu.menuAction()), QToolButton):
            export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._frame.addToolBar(bar)
        self._draw_icons()

    def refresh(self) -> None:
        for action, command in self._commands.items():
            action.setEnabled(bool(command.is_possible()))
        view, history = self._tabs.view, self._tabs.current and self._tabs.current.history
        for verb, name in (("Undo", history and history.undo_name), ("Redo", history and history.redo_name)):
            self.by_name[verb].setEnabled(bool(name))
            self.by_name[verb].setText(f"&{verb} {(name or '').lower()}".strip())
        if (commands := view.commands if view else []) != self._edit.actions()[2:]:
            for action in self._edit.actions()[2:]:
                self._edit.removeAction(action)
            self._edit.addActions(commands)

    def _watch_field(self, _left: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit) and focused.window() is self._frame:
            focused.installEventFilter(self)

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On X11, text fields would keep these keys for deleting, as Emacs does."""
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and QKeySequence(event.keyCombination()).toString() in ("Ctrl+D", "Ctrl+K")
        )

    def _draw_icons(self) -> None:
        self._export_menu.setIcon(theme.icon("export-variant"))
        for action, command in self._commands.items():
            if command.icon:
                action.setIcon(theme.icon(command.icon))

    def _path_menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._frame)
        menu.triggered.connect(self._open)
        return menu

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._tabs.settings.recent:
            self._recent.addAction(menu_text(str(path))).setData(str(path))

    def _open(self, action: QAction) -> None:
        self._tabs.open(Path(action.data()))

    def _find(self) -> None:
        fields = self._tabs.view.findChildren(QLineEdit) if self._tabs.view else []
        if field := next((each for each in fields if each.isVisible() and each.isClearButtonEnabled()), None):
            field.setFocus()
            field.selectAll()

    def _scheme_menu(self) -> QMenu:
        menu = QMenu("&Theme", self._frame)
        group = QActionGroup(menu)
        for scheme in SCHEMES:
            action = group.addAction(QAction(scheme.title(), menu, checkable=True))
            action.setChecked(scheme == self._tabs.settings.scheme)
        menu.addActions(group.actions())
        group.triggered.connect(self._choose_scheme)
        return menu

    def _choose_scheme(self, action: QAction) -> None:
        self._tabs.settings.scheme = action.iconText().lower()
        self._apply_scheme()

    def _apply_scheme(self) -> None:
        theme.apply(self._tabs.settings.scheme)
        self._draw_icons()
