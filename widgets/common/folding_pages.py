"""The usual layout of a view: a picture above tabbed pages."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget
from typing_extensions import override

from .parts import tabbed

_LEAST_LINES = 10


class FoldingPages(QSplitter):
    """Where there is too little height for both, the picture becomes the first of the tabs."""

    def __init__(
        self, title: str, picture: QWidget, pages: Mapping[str, QWidget], percent: int, lines: int = 29
    ) -> None:
        """The picture starts with `percent` of the height. The two together need the height of `lines` of text."""
        super().__init__(Qt.Orientation.Vertical)
        self._title, self._picture, self._has_picture = title, picture, True
        self._height_for_both = lines * self.fontMetrics().height()
        self._shares = [10 * percent, 10 * (100 - percent)]
        self.tabs = tabbed(pages)
        self.tabs.setTabBarAutoHide(True)
        self._page = self.tabs.currentWidget()
        self.addWidget(picture)
        self.addWidget(self.tabs)
        self.setSizes(self._shares)
        self.setMinimumHeight(_LEAST_LINES * self.fontMetrics().height())

    @property
    def is_folded(self) -> bool:
        return self.tabs.indexOf(self._picture) >= 0

    def show_picture(self, has_picture: bool) -> None:
        self._has_picture = has_picture
        self._arrange()

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_in_tab = self.isVisible() and not self.isWindow()  # On its own, it is being drawn for a file.
        folds = self._has_picture and is_in_tab and self.height() < self._height_for_both
        if folds != self.is_folded:
            focused = QApplication.focusWidget()
            if folds:
                self._fold(focused)
            else:
                self._unfold()
            if focused and focused.isVisible():
                focused.setFocus()
        if not folds:
            self._picture.setVisible(self._has_picture)

    def _fold(self, focused: QWidget | None) -> None:
        self._page = self.tabs.currentWidget()
        is_in_use = self.tabs.currentIndex() > 0 or (focused and self.tabs.isAncestorOf(focused))
        self.tabs.insertTab(0, self._picture, self._title)
        self.tabs.setCurrentWidget(self._page if is_in_use else self._picture)

    def _unfold(self) -> None:
        if self.tabs.currentWidget() is self._picture:
            self.tabs.setCurrentWidget(self._page)
        self.tabs.removeTab(0)
        self.insertWidget(0, self._picture)
        self._picture.show()
        self.setSizes(self._shares)
