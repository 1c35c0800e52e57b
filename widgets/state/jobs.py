"""The one thread on which the engine works for the window."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from ...engine import InputError
from ...engine.plumbing.child import ChildError
from ...engine.plumbing.progress import CancelledError, observed_by

_T = TypeVar("_T")
_IDLE_SECONDS = 0.01


@dataclass(eq=False)
class _Job:
    """This is all that the engine thread sees. It refers to no widget, so that none is ever freed on that thread."""

    number: int
    steps: Generator[Any, None, None]
    fraction: float | None = None
    is_cancelled: bool = False

    def observe(self, fraction: float | None) -> None:
        if self.is_cancelled:
            raise CancelledError("cancelled")
        if fraction is not None:
            self.fraction = fraction


@dataclass(frozen=True, slots=True)
class _Ticket:
    job: _Job
    owner: QObject
    title: str
    each: Callable[[Any], object]
    ended: Callable[[Exception | None], object]
    started: float


def _once(work: Callable[[], Any]) -> Generator[Any, None, None]:
    yield (work(),)  # A bare None would mean waiting.


def _lazily(work: Callable[[], Generator[Any, None, None]]) -> Generator[Any, None, None]:
    yield from work()


class Jobs(QObject):
    """A new job cancels the last one of the same owner and title, and what comes back from that one is dropped.

    `work` must not refer to any widget. The callbacks run on the GUI thread, and only while the owner lives.
    """

    failed = Signal(object)
    _returned = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._numbers = count()
        self._tickets: dict[int, _Ticket] = {}
        self._inbox: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._returned.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        # One answer for each turn of the event loop, so that input and painting are never held up by a burst.
        self._answers: deque[tuple[int, bool, Any]] = deque()
        self._turn = QTimer(self, singleShot=True, interval=1)
        self._turn.timeout.connect(self._deliver)
        # Jobs start after the repaint that their cause brings, so that the two do not fight over the interpreter.
        self._outbox: list[_Job] = []
        self._dispatch = QTimer(self, singleShot=True, interval=1)
        self._dispatch.timeout.connect(self._send)
        self._thread = threading.Thread(
            target=_serve, args=(self._inbox, self._returned.emit), name="engine", daemon=True
        )
        self._thread.start()

    def submit(
        self,
        owner: QObject,
        title: str,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        ended = failed and (lambda error: error and failed(error))
        self.stream(owner, title, lambda: _once(work), lambda found: done(*found), ended)

    def stream(
        self,
        owner: QObject,
        title: str,
        work: Callable[[], Generator[_T | None, None, None]],
        each: Callable[[_T], object],
        ended: Callable[[Exception | None], object] | None = None,
    ) -> None:
        """Run work that waits on a child process. While it yields None, other jobs run."""
        self.cancel(owner, title)
        job = _Job(next(self._numbers), _lazily(work))
        self._tickets[job.number] = _Ticket(job, owner, title, each, ended or self._report, time.monotonic())
        self._outbox.append(job)
        if not self._dispatch.isActive():
            self._dispatch.start()

    def later(self, owner: QObject, title: str, then: Callable[[], object]) -> None:
        """Call `then` on the GUI thread, in a turn of its own, once the jobs before it have answered."""
        self.submit(owner, title, lambda: None, lambda _: then())

    def _report(self, error: Exception | None) -> None:
        if error:
            self.failed.emit(error)

    def _send(self) -> None:
        for job in self._outbox:
            self._inbox.put(job)
        self._outbox.clear()

    def finish(self, work: Callable[[], object]) -> None:
        """Run work after the jobs before it, even if the window closes. Nobody hears of its result."""
        self._inbox.put(_Job(next(self._numbers), _once(work)))

    def cancel(self, owner: QObject | None = None, title: str | None = None) -> None:
        """Drop jobs without a word to their owners."""
        for number, ticket in list(self._tickets.items()):
            if not isValid(ticket.owner) or (owner in (None, ticket.owner) and title in (None, ticket.title)):
                self._tickets.pop(number).job.is_cancelled = True

    def interrupt(self, *, owner: QObject | None = None, title: str | None = None) -> None:
        """Cancel a job for the user, by default the longest-running. Its owner hears of it."""
        for ticket in self._tickets.values():
            if owner in (None, ticket.owner) and title in (None, ticket.title):
                ticket.job.is_cancelled = True
                return

    @property
    def is_idle(self) -> bool:
        return not self._tickets

    def progress(self) -> tuple[str, float | None, float] | None:
        """Return the title, fraction done and age in seconds of the longest-running job."""
        ticket = next(iter(self._tickets.values()), None)
        return ticket and (ticket.title, ticket.job.fraction, time.monotonic() - ticket.started)

    def stop(self) -> None:
        self.cancel()
        self._inbox.put(None)
        self._thread.join()

    def _receive(self, message: tuple[int, bool, Any]) -> None:
        self._answers.append(message)
        if not self._turn.isActive():
            self._turn.start()

    def _deliver(self) -> None:
        number, has_ended, value = self._answers.popleft()
        if self._answers:
            self._turn.start()
        ticket = self._tickets.pop(number, None) if has_ended else self._tickets.get(number)
        if ticket and isValid(ticket.owner):
            (ticket.ended if has_ended else ticket.each)(value)
            if has_ended and value and not isinstance(value, InputError | CancelledError | ChildError):
                raise value  # Our own fault: let the exception hook record it.


def _serve(inbox: "queue.SimpleQueue[_Job | None]", send: Callable[[tuple[int, bool, Any]], None]) -> None:
    """Take new jobs first, and between them give each waiting job a turn."""
    waiting: deque[_Job] = deque()
    while True:
        try:
            job = inbox.get(timeout=_IDLE_SECONDS if waiting else None)
        except queue.Empty:
            job = waiting.popleft()
        if job is None:
            for job in waiting:
                job.steps.close()
            return
        if _advance(job, send):
            waiting.append(job)
        del job  # It may hold a large document that has since been closed.


def _advance(job: _Job, send: Callable[[tuple[int, bool, Any]], None]) -> bool:
    """Run a job until it has to wait, which returns True, or until it ends."""
    try:
        with observed_by(job.observe):
            job.observe(None)
            for step in job.steps:
                if step is None:
                    job.observe(None)
                    return True
                send((job.number, False, step))
        send((job.number, True, None))
    except Exception as error:
        job.steps.close()
        send((job.number, True, error))
    return False
