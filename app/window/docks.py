"""The panels around the documents."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QToolButton, QWidget

from ...widgets.common.document_view import DocumentView

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


def _dock(window: QMainWindow, title: str, area: Qt.DockWidgetArea, content: QWidget) -> QDockWidget:
    dock = QDockWidget(title, window)
    dock.setObjectName(title)
    dock.setWidget(content)
    dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable | QDockWidget.DockWidgetFeature.DockWidgetMovable)
    window.addDockWidget(area, dock)
    return dock


class SideDocks:
    """Each dock holds one panel of every open view, and shows that of the view in front.

    A dock makes way for a view that has no title for it.
    """

    def __init__(self, window: QMainWindow) -> None:
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        self._set_aside: list[QDockWidget] = []
        self._stacks = [QStackedWidget() for _ in range(3)]
        places = zip(DocumentView.panel_titles, (_LEFT, _RIGHT, _RIGHT), self._stacks, strict=True)
        self.docks = [_dock(window, *place) for place in places]
        for stack, letters in zip(self._stacks, (22, 40, 40), strict=True):
            stack.addWidget(QWidget())
            stack.setMinimumWidth(stack.fontMetrics().horizontalAdvance("0" * letters))
        window.resizeDocks(self.docks[:2], [200, 330], Qt.Orientation.Horizontal)
        window.resizeDocks(self.docks[1:], [560, 440], Qt.Orientation.Vertical)

    def show_view(self, view: DocumentView | None) -> None:
        for place, (dock, stack) in enumerate(zip(self.docks, self._stacks, strict=True)):
            if view and stack.indexOf(view.panels[place]) < 0:
                stack.addWidget(view.panels[place])
            stack.setCurrentIndex(stack.indexOf(view.panels[place]) if view else 0)
            title = (view or DocumentView).panel_titles[place]
            dock.setWindowTitle(title or DocumentView.panel_titles[place])
            dock.toggleViewAction().setEnabled(bool(title))
            if not title and not dock.isHidden():
                self._set_aside.append(dock)
                dock.hide()
            elif title and dock in self._set_aside:
                self._set_aside.remove(dock)
                dock.show()


class Drawer:
    """One panel under the documents is open at a time, and each has a button with a count in the status bar."""

    def __init__(self, window: QMainWindow, panels: Mapping[str, QWidget]) -> None:
        self._titles = {panel: title for title, panel in panels.items()}
        self._window = window
        self._stack = QStackedWidget()
        self.dock = _dock(window, "Results", Qt.DockWidgetArea.BottomDockWidgetArea, self._stack)
        self.dock.setTitleBarWidget(QWidget())
        window.resizeDocks([self.dock], [170], Qt.Orientation.Vertical)
        self.dock.hide()
        self.buttons = {panel: QToolButton(autoRaise=True) for panel in panels.values()}
        for panel, button in self.buttons.items():
            self._stack.addWidget(panel)
            self.show_count(panel, 0)
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, panel=panel: self.toggle(panel))
        self.dock.visibilityChanged.connect(self._mark_open)

    def open(self, panel: QWidget, least_height: int = 0) -> None:
        self._stack.setCurrentWidget(panel)
        self.dock.show()
        if self.dock.height() < least_height:
            self._window.resizeDocks([self.dock], [least_height], Qt.Orientation.Vertical)
        self._mark_open()

    def open_holder_of(self, widget: QWidget) -> None:
        for panel in self.buttons:
            if panel.isAncestorOf(widget):
                self.open(panel)

    def toggle(self, panel: QWidget) -> None:
        if self.dock.isVisible() and self._stack.currentWidget() is panel:
            self.dock.hide()
        else:
            self.open(panel)

    def show_count(self, panel: QWidget, count: int) -> None:
        self.buttons[panel].setText(f"{self._titles[panel]} ({count:,})" if count else self._titles[panel])

    def _mark_open(self) -> None:
        for panel, button in self.buttons.items():
            button.setChecked(not self.dock.isHidden() and panel is self._stack.currentWidget())
