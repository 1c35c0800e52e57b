"""What the main window asks of the view of any document."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from ...engine import InputError, Shape
from ...engine.bench.benchmark import tasks_for
from ...engine.domain.document import Document
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Choice, Selector
from ...engine.domain.timing import Task
from ...engine.mlgo.selector import TreeSelector
from ...engine.workload.coverage import Deployment
from .context import Context

TYPING = "Typing"
"""Edits of this name that follow closely merge into one undo step."""


class DocumentView(QWidget):
    """The view itself fills a tab, and its three panels go in the docks while that tab is in front."""

    edited = Signal(object, str)
    """A new document, and the name of the edit for Undo."""
    data_requested = Signal()
    """The view wants the user to choose a file for `use_data`."""
    server_changed = Signal()
    problems_found = Signal(object)
    """By a check that the user asked for."""

    has_kernels = can_benchmark = False
    """Whether `choices` and `benchmarks` apply to this kind of document."""
    fixes: Collection[str] = ()
    """The codes of the problems that `fix` takes."""
    outline: QWidget
    explanation: QWidget
    details: QWidget
    panel_titles = ("Outline", "Why this kernel", "Kernel details")

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._runs: dict[QAction, Callable[[], object]] = {}

    @property
    def panels(self) -> tuple[QWidget, QWidget, QWidget]:
        return self.outline, self.explanation, self.details

    def show_document(self, document: Document, saved: Document | None) -> None:
        """`saved` is what the file on disk holds."""
        raise NotImplementedError

    def show_line(self, line: int) -> None:
        """For documents that have lines."""

    def pictures(self) -> dict[str, QWidget]:
        """What can be exported as an image, by a one-word name."""
        raise NotImplementedError

    def for_export(self, picture: QWidget) -> QWidget:
        """The picture itself, or a fuller one if it shows only a part of something."""
        return picture

    def set_options(self, options: Mapping[str, Any]) -> None:
        """Take the choices that the command line makes in place of this view's controls."""

    def commands(self) -> list[QAction]:
        """Actions of this kind of document, for the Edit menu."""
        return []

    def use_data(self, data: Document) -> None:
        raise NotImplementedError

    def benchmarks(self) -> list[Task]:
        return tasks_for(self.choices(), self.context.bench_options)

    def selector(self) -> Selector | None:
        """What a sweep takes its kernels and current picks from."""

    def server(self) -> Deployment | TreeSelector | None:
        """What a workload runs on. Raises `InputError` saying what the user must choose first."""

    def show_kind(self, kind: GemmType) -> None:
        """For a view that can be asked about several kinds of GEMM."""

    def assign(self, shape: Shape, payload: object) -> None:
        raise InputError("solutions can be assigned only in a logic file; open the file that is to change")

    def fix(self, code: str) -> None:
        raise NotImplementedError

    def make_actions(
        self, scope: QWidget | None, *groups: Sequence[tuple[str, str, Callable[[], object]]]
    ) -> list[QAction]:
        """Commands from their texts, keys and functions. The keys work while the focus is in `scope`, or anywhere."""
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
        return actions

    def _run_action(self) -> None:
        if isinstance(action := self.sender(), QAction):
            self.attempt(self._runs[action])

    def subject(self) -> object:
        """What is shown, for the formats that export it whole."""

    def attempt(self, edit: Callable[[], object]) -> bool:
        """Whether an edit went through. If it was refused, says why."""
        try:
            edit()
        except InputError as error:
            self.context.complain(f"Nothing was changed: {error.message}.")
            return False
        return True

    def runnable(self, choose: Callable[[int], Choice], selected: Iterable[int]) -> list[Choice]:
        """The choices that can be made. Says how many cannot, or raises the reason if none can."""
        choices, refusals = [], []
        for each in selected:
            try:
                choices.append(choose(each))
            except InputError as error:
                refusals.append(error)
        if refusals and not choices:
            raise refusals[0]
        if refusals:
            self.context.complain(f"{len(refusals):,} of the selection are left out. The first: {refusals[0]}")
        return choices

    def choices(self) -> list[Choice]:
        """The selected kernels, each with its shape. Raises `InputError` saying why if there are none."""
        raise InputError("this kind of document has no kernels to choose")
