"""The open files and libraries that a workload's tab can be put to."""

from PySide6.QtCore import QObject, Signal


class OpenLibraries(QObject):
    """The tabs keep the list, and act on the requests."""

    changed = Signal()
    chosen = Signal(int)  # A place in `titles`, or -1 for none.
    opening_requested = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.titles: list[str] = []
        self.current = -1

    def offer(self, titles: list[str], current: int) -> None:
        if (titles, current) != (self.titles, self.current):
            self.titles, self.current = titles, current
            self.changed.emit()
