"""The parts that a window shares with its views and panels."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from ...engine import InputError
from ...engine.bench.benchmark import BenchOptions
from ...engine.domain.devices import Device, Gpu
from ...engine.plumbing.progress import CancelledError
from .context import Context
from .jobs import Jobs

TYPING = "Typing"
"""Edits of this name that follow closely merge into one undo step."""


class Messages(QObject):
    """News goes to the status bar, and complaints to the banner."""

    told = Signal(str)
    complaint = Signal(str)

    def tell(self, news: str) -> None:
        self.told.emit(news)

    def complain(self, error: object) -> None:
        if not isinstance(error, CancelledError):
            self.complaint.emit(str(error))

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.complain(error)


class Preferences(QObject):
    devices_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.devices: list[Device] = []
        self.bench_options = BenchOptions()
        self.gpu: Gpu | None = None  # A newly opened library starts with the last GPU chosen.

    def set_devices(self, devices: list[Device]) -> None:
        self.devices = devices
        self.devices_changed.emit()


class Clipboard:
    payload: object = None


class Services:
    def __init__(self, owner: QObject) -> None:
        self.context, self.jobs, self.messages = Context(owner), Jobs(owner), Messages(owner)
        self.preferences, self.clipboard = Preferences(owner), Clipboard()
        self.jobs.failed.connect(self.messages.complain)
        self.preferences.devices_changed.connect(self.context.renew_coverage)
