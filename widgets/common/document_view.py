"""The base of every view, and the capabilities that a view gains by having their methods."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from ...engine import InputError, Shape
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.timing import Task
from ...engine.requests.query import Query
from ..state.services import Services

D = TypeVar("D", bound=Document)


class Place(NamedTuple):
    line: int | None = None
    solution: int | None = None  # A compiled table has no lines.


@dataclass(frozen=True, slots=True)
class ViewOptions:
    """The command line makes these choices in place of a view's controls."""

    query: Query
    is_unfolded: bool
    encoding: str | None
    data: Document | None
    sum_duplicates: bool
    by_order: bool
    beside: str | None


class DocumentView(QWidget, Generic[D]):
    """The view itself fills a tab, and its three panels go in the docks while that tab is in front."""

    edited = Signal(object, str)  # The new document, and the edit's name for Undo.
    open_requested = Signal(object, object)  # A path or document, and a `Place`.
    data_requested = Signal()
    problems_found = Signal(object)
    document: D
    panels: tuple[QWidget, QWidget, QWidget]
    panel_titles = ("Outline", "Why this kernel", "Kernel details")

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.context, self.jobs, self.messages = services.context, services.jobs, services.messages
        self.commands: list[QAction] = []
        self._runs: dict[QAction, Callable[[], object]] = {}

    def show_document(self, document: D, saved: D | None) -> None:
        """`saved` is what the file on disk holds."""
        raise NotImplementedError

    def pictures(self) -> dict[str, QWidget]:
        """Return what can be exported as an image, by a one-word name."""
        return {}

    def add_commands(self, scope: QWidget | None, *groups: Sequence[tuple[str, str, Callable[[], object]]]) -> None:
        """Add texts, keys and functions to the Edit menu. The keys work while the focus is in `scope`, or anywhere."""
        actions = []
        for group in groups:
            actions.append(separator := QAction(self))
            separator.setSeparator(True)
            for text, keys, run in group:
                actions.append(action := QAction(text, self, shortcut=QKeySequence(keys)))
                if scope:
                    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                action.triggered.connect(self._run_action)
                self._runs[action] = run
        (scope or self).addActions(actions)
        self.commands += actions

    def _run_action(self) -> None:
        if isinstance(action := self.sender(), QAction):
            self.attempt(self._runs[action])

    def commit(self, document: D, name: str) -> None:
        if document is not self.document:
            self.edited.emit(document, name)

    def attempt(self, edit: Callable[[], object]) -> bool:
        """Return whether an edit went through. If it was refused, say why."""
        try:
            edit()
        except InputError as error:
            self.messages.complain(f"Nothing was changed: {error.message}.")
            return False
        return True


@runtime_checkable
class ShowsLines(Protocol):
    def show_line(self, line: int) -> None: ...


@runtime_checkable
class ShowsTypes(Protocol):
    def show_type(self, gemm_type: GemmType) -> None: ...


@runtime_checkable
class HasSubject(Protocol):
    def subject(self) -> object:
        """Return what is shown, for the formats that export it whole."""


@runtime_checkable
class HasSolutions(Protocol):
    def show_solution(self, solution: int) -> None: ...
    def assign(self, shape: Shape, payload: object) -> None: ...


@runtime_checkable
class CanBenchmark(Protocol):
    def benchmarks(self) -> list[Task]: ...


@runtime_checkable
class CanFix(Protocol):
    def fixable_codes(self) -> Collection[str]: ...
    def fix(self, code: str) -> None: ...


@runtime_checkable
class TakesData(Protocol):
    def use_data(self, data: Document) -> None:
        """Take the file that the user chose after `data_requested`."""


@runtime_checkable
class TakesOptions(Protocol):
    def set_options(self, options: ViewOptions) -> None: ...
