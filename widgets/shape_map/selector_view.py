"""The base of the views that answer shapes with kernels: a selector, its map and its explanation."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from typing_extensions import override

from ...engine import InputError, Shape
from ...engine.bench.benchmark import tasks_for
from ...engine.domain.gemm_type import GemmType
from ...engine.domain.selector import Choice, Explanation, Selector
from ...engine.domain.timing import Task
from ..common.document_view import D, DocumentView
from ..common.explanation_panel import ExplanationPanel
from ..state.services import Services
from .canvas import MapCanvas
from .panel import MapPanel

S = TypeVar("S", bound=Selector)


def _prepared(make: Callable[[], tuple[S | None, S]]) -> tuple[S, list[str], S | None, Shape]:
    baseline, selector = make()
    return selector, selector.colourings(), baseline, selector.typical_shape()


def _judged(selector: Selector, explanation: Explanation) -> Explanation:
    return replace(explanation, verdict=selector.verdict(explanation.shape))


def _answer(
    trace: Callable[[S, Shape], object], selector: S, shape: Shape, *, with_verdict: bool
) -> tuple[Explanation, object]:
    explanation = selector.explain(shape)
    return _judged(selector, explanation) if with_verdict else explanation, trace(selector, shape)


class SelectorView(DocumentView[D], Generic[D, S]):
    selector_changed = Signal()

    def __init__(self, services: Services, canvas: MapCanvas | None = None) -> None:
        super().__init__(services)
        self.selector: S | None = None
        self.last_selector: S | None = None  # The workload stays on it while the next is prepared.
        self.lack = ""  # What the user must choose before there is a selector.
        self._answer: Explanation | None = None
        # A selector's first verdict reads all its tables, so the pick does not wait for that one.
        self._has_judged = False
        self.map, self.explanation = MapPanel(services, canvas), ExplanationPanel()
        self.context.shape_changed.connect(self.follow_shape)
        self.context.call_pasted.connect(self._follow_call)

    @staticmethod
    def trace(selector: Any, shape: Shape) -> object:
        """Work out, on the engine thread, what `show_answer` needs beside the explanation."""

    def show_answer(self, explanation: Explanation, traced: Any, /) -> None:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        """Return the selected kernels, each with its shape, or raise `InputError` saying why there are none."""
        raise NotImplementedError

    @property
    def answer(self) -> Explanation | None:
        """The explanation of the current shape is None until it arrives."""
        return self._answer if self._answer and self._answer.shape == self.context.shape else None

    @override
    def pictures(self) -> dict[str, QWidget]:
        return {"map": self.map.figure} if self.last_selector else {}

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def benchmarks(self) -> list[Task]:
        return tasks_for(self.choices(), self.services.preferences.bench_options)

    def runnable(self, choose: Callable[[int], Choice], selected: Iterable[int]) -> list[Choice]:
        """Return the choices that can be made. Say how many cannot, or raise the reason if none can."""
        choices, refusals = [], []
        for each in selected:
            try:
                choices.append(choose(each))
            except InputError as error:
                refusals.append(error)
        if refusals and not choices:
            raise refusals[0]
        if refusals:
            self.messages.complain(f"{len(refusals):,} of the selection are left out. The first: {refusals[0]}")
        return choices

    def forget_selector(self) -> None:
        self.selector = self._answer = None
        for job in ("Preparing the search", "Selecting", "Estimating", "Describing"):
            self.jobs.cancel(self, job)

    def prepare(self, make: Callable[[], tuple[Any, Any]]) -> None:
        """`make` runs on the engine thread. It gives a baseline for the map, or None, and the selector."""
        self.jobs.submit(self, "Preparing the search", partial(_prepared, make), self._use_prepared)

    def _use_prepared(self, prepared: tuple[S, list[str], S | None, Shape]) -> None:
        if self.map.selector is None:
            self.context.suggest_shape(prepared[3])
        self.use_selector(*prepared[:3])

    def use_selector(self, selector: S | None, colourings: Iterable[str] = (), baseline: S | None = None) -> None:
        self.selector, self.last_selector, self._answer = selector, selector, None
        self._has_judged = False
        self.jobs.cancel(self, "Estimating")
        self._ask()
        if selector:
            self.map.show_selector(selector, colourings, baseline)
        self.selector_changed.emit()

    def _follow_call(self, gemm_type: GemmType) -> None:
        if self.isVisible():
            self.ask_call(gemm_type)

    def ask_call(self, gemm_type: GemmType) -> None:
        self.messages.tell("Only the command's sizes apply to this file.")

    def follow_shape(self) -> None:
        self._ask()

    def _ask(self) -> None:
        if self.selector and self.isVisible() and not self.answer:
            work = partial(_answer, self.trace, self.selector, self.context.shape, with_verdict=self._has_judged)
            self.jobs.submit(self, "Selecting", work, self._answered)
        else:
            self.jobs.cancel(self, "Selecting")

    def _answered(self, found: tuple[Explanation, object]) -> None:
        self._answer = found[0]
        self.explanation.show_explanation(self._answer)
        self.show_answer(*found)
        if self.selector and not self._has_judged:
            self.jobs.submit(self, "Estimating", partial(_judged, self.selector, found[0]), self._show_verdict)

    def _show_verdict(self, judged: Explanation) -> None:
        self._answer = judged
        # An answer that is on its way was asked for without a verdict, and must get its own.
        self._has_judged = judged.shape == self.context.shape
        if judged.verdict:
            self.explanation.show_explanation(judged)
