"""Lets long work report how far it is, and be cancelled, without knowing who runs it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_observer: ContextVar[Callable[[float | None], None] | None] = ContextVar("observer", default=None)


class CancelledError(Exception):
    """An observer raises it to stop the work at its next checkpoint."""


def checkpoint(fraction: float | None = None) -> None:
    if observer := _observer.get():
        observer(fraction)


@contextmanager
def observed_by(observer: Callable[[float | None], None]) -> Iterator[None]:
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)
