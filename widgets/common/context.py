"""What all views share: the current shape, and a way to have the engine work for them."""

from collections.abc import Callable, Generator
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from ...engine import Shape
from ...engine.bench.benchmark import BenchOptions
from ...engine.domain.devices import Device
from ...engine.library.route import Gpu
from ...engine.plumbing.progress import CancelledError
from ...engine.sweep.results import Results
from ...engine.target.build import Kernel
from ...engine.workload.document import Workload

_T = TypeVar("_T")


class Jobs(Protocol):
    """Runs work on the engine thread. A new job cancels the last one of the same owner and title.

    `work` must not refer to any widget. The callbacks run on the GUI thread, and only while the owner lives.
    """

    def submit(
        self,
        owner: QObject,
        title: str,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None: ...

    def stream(
        self,
        owner: QObject,
        title: str,
        work: Callable[[], Generator[_T | None, None, None]],
        each: Callable[[_T], object],
        ended: Callable[[Exception | None], object],
    ) -> None:
        """For work that waits on a child process: while it yields None, other jobs run."""

    def later(self, owner: QObject, title: str, then: Callable[[], object]) -> None:
        """Call `then` on the GUI thread, in a turn of its own, once the jobs before it have answered."""

    def finish(self, work: Callable[[], object]) -> None:
        """Run work after the jobs before it, even if the window closes. Nobody hears of its result."""

    def cancel(self, owner: QObject | None = None, title: str | None = None) -> None: ...


class Context(QObject):
    shape_changed = Signal()
    devices_changed = Signal()
    results_changed = Signal()
    workload_changed = Signal()
    kernel_changed = Signal()
    file_saved = Signal(object)
    open_requested = Signal(object, object)
    """A path or a document, and a line to show or None."""
    complaint = Signal(str)
    told = Signal(str)

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = jobs
        self.shape = Shape(1024, 1024, 1024)
        self.devices: list[Device] = []
        self.bench_options = BenchOptions()
        self.results: Results | None = None
        """Of the sweep in view."""
        self.workload: Workload | None = None
        self.gpu: Gpu | None = None
        """The last one chosen for a library."""
        self.kernel = Kernel()
        """The one that targets compile."""
        self.clipboard: object = None
        self._shape_is_chosen = False

    def set_shape(self, shape: Shape) -> None:
        self._shape_is_chosen = True
        self._move_to(shape)

    def suggest_shape(self, shape: Shape) -> None:
        """Take a document's typical shape, unless the user has given one."""
        if not self._shape_is_chosen:
            self._move_to(shape)

    def set_devices(self, devices: list[Device]) -> None:
        self.devices = devices
        self.devices_changed.emit()

    def set_results(self, results: Results | None) -> None:
        self.results = results
        self.results_changed.emit()

    def set_workload(self, workload: Workload) -> None:
        if workload is not self.workload:
            self.workload = workload
            self.workload_changed.emit()

    def set_kernel(self, kernel: Kernel) -> None:
        if kernel != self.kernel:
            self.kernel = kernel
            self.kernel_changed.emit()

    def tell(self, news: str) -> None:
        self.told.emit(news)

    def complain(self, error: Any) -> None:
        if not isinstance(error, CancelledError):
            self.complaint.emit(str(error))

    def _move_to(self, shape: Shape) -> None:
        if shape != self.shape:
            self.shape = shape
            self.shape_changed.emit()
