"""What the user is looking at. Every view and panel follows it."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from functools import cache, partial

from PySide6.QtCore import QObject, Signal

from ...engine import Shape
from ...engine.domain.document import Document
from ...engine.domain.selector import Choice, Selector
from ...engine.sweep.results import Results
from ...engine.target.build import Kernel
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload
from .libraries import OpenLibraries


class ChosenKernels(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.choices: list[Choice] = []
        self.exported: set[Choice] = set()

    def add(self, choices: Iterable[Choice]) -> None:
        self.choices = list(dict.fromkeys([*self.choices, *choices]))
        self.changed.emit()

    def remove(self, places: Collection[int]) -> None:
        self.choices = [choice for place, choice in enumerate(self.choices) if place not in places]
        self.changed.emit()

    def follow_moves(self, moves: list[tuple[Document, Document]]) -> None:
        """Each pair is a document before and after it was saved under another name."""
        new_of = {id(old): new for old, new in moves}
        for place, choice in enumerate(self.choices):
            if new := new_of.get(id(choice.document)):
                self.choices[place] = moved = copy(choice)
                moved.document = new
        self.changed.emit()


class Context(QObject):
    shape_changed = Signal()
    call_pasted = Signal(object)  # The `GemmType` of a bench command, for the view in front.
    workload_changed = Signal()
    coverage_changed = Signal()
    report_requested = Signal()
    results_changed = Signal()
    kernel_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.shape, self._shape_is_chosen = Shape(1024, 1024, 1024), False
        self.selector: Selector | None = None
        self.lack = ""  # What the user must choose before there is a selector.
        self.workload: Workload | None = None
        self.coverage: Callable[[], Coverage] | None = None
        """This places the workload on the selector, once. Call it on the engine thread."""
        self.libraries = OpenLibraries(self)
        self.chosen = ChosenKernels(self)
        self.results: Results | None = None
        self.kernel = Kernel()  # Targets compile this one.

    def set_shape(self, shape: Shape) -> None:
        self._shape_is_chosen = True
        self._move_to(shape)

    def suggest_shape(self, shape: Shape) -> None:
        """Take a document's typical shape, unless the user has given one."""
        if not self._shape_is_chosen:
            self._move_to(shape)

    def _move_to(self, shape: Shape) -> None:
        if shape != self.shape:
            self.shape = shape
            self.shape_changed.emit()

    def set_selector(self, selector: Selector | None, lack: str = "") -> None:
        if selector is not self.selector or lack != self.lack:
            self.selector, self.lack = selector, lack
            self.renew_coverage()

    def set_workload(self, workload: Workload) -> None:
        if workload is not self.workload:
            self.workload = workload
            self.renew_coverage()
            self.workload_changed.emit()

    def renew_coverage(self) -> None:
        if self.workload:
            self.coverage = cache(partial(Coverage, self.workload, self.selector))
            self.coverage_changed.emit()

    def set_results(self, results: Results | None) -> None:
        self.results = results
        self.results_changed.emit()

    def set_kernel(self, kernel: Kernel) -> None:
        if kernel != self.kernel:
            self.kernel = kernel
            self.kernel_changed.emit()
