"""The row of open documents."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget, QToolButton

from ...widgets.common.parts import menu_text, tooltip
from .document_tab import DocumentTab

_LONGEST_TITLE = 44


class DocumentTabs(QTabWidget):
    changed = Signal()
    """Which tab is in front, or what any tab holds."""

    def __init__(self) -> None:
        super().__init__(documentMode=True, movable=True, elideMode=Qt.TextElideMode.ElideNone)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAcceptDrops(True)
        self.tabBar().setChangeCurrentOnDrag(True)
        self.currentChanged.connect(self._update)

    @property
    def current(self) -> DocumentTab | None:
        return tab if isinstance(tab := self.currentWidget(), DocumentTab) else None

    def __iter__(self) -> Iterator[DocumentTab]:
        return iter([tab for place in range(self.count()) if isinstance(tab := self.widget(place), DocumentTab)])

    def add(self, tab: DocumentTab) -> DocumentTab:
        close = QToolButton(autoRaise=True)
        close.setText("✕")
        close.setAccessibleName("Close tab")
        close.clicked.connect(tab.close_requested)
        tab.close_requested.connect(self._close_sender)
        tab.changed.connect(self._update)
        self.tabBar().setTabButton(self.addTab(tab, ""), QTabBar.ButtonPosition.RightSide, close)
        self.setCurrentWidget(tab)
        return tab

    def close_current(self) -> None:
        if self.current:
            self.close_tab(self.current)

    def may_close(self, tab: DocumentTab) -> bool:
        if tab.is_modified:
            self.setCurrentWidget(tab)
        return tab.may_close()

    def _close_sender(self) -> None:
        if isinstance(tab := self.sender(), DocumentTab):
            self.close_tab(tab)

    def close_tab(self, tab: DocumentTab) -> None:
        if self.may_close(tab):
            self.removeTab(self.indexOf(tab))
            tab.release()

    def _update(self) -> None:
        titles = Counter(tab.title for tab in self)
        for place, tab in enumerate(self):
            # Sibling files differ at the ends of their names.
            title = tab.title if titles[tab.title] == 1 else tab.name
            title = title if len(title) <= _LONGEST_TITLE else f"…{title[-_LONGEST_TITLE:]}"
            self.setTabText(place, menu_text(title) + " •" * tab.is_modified)
            self.setTabToolTip(place, tooltip(str(tab.path or "")))
        self.changed.emit()
