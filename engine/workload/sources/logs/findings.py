"""Turns a call's values into entries, and gathers what there is to say about a log."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ....calls.commands import NotAGemmError, gemm_of, whole_number
from ....plumbing.errors import InputError, Problem
from ....plumbing.words import shortened
from ...entries import Entry, global_index

MOST_PROBLEMS = 1000
MAY_BE_CUT = "this call has no line end, so its last value may be cut short"
_INDEX_NAMES = ("solution_index", "soulution_index", "solution index")
_KERNEL_NAMES = ("kernel name", "kernel_name", "solution name", "solution_name")


def _seconds(text: str, per_second: float) -> float | None:
    """The libraries write 0 for what they have not timed."""
    try:
        time = float(text.replace(",", "."))
    except ValueError:
        time = math.nan
    if not 0 <= time < math.inf:
        raise InputError(f"the time must be a finite number from 0 up, not {shortened(text)!r}")
    return time / per_second or None


class LogFindings:
    """Lines count from 0 here."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: dict[str, None] = {}
        self.unknown_names: set[str] = set()

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def warn(self, code: str, message: str, line: int) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem("warning", code, message, line + 1))

    @contextmanager
    def reading(self, line: int) -> Iterator[None]:
        """A call that cannot be read costs only itself."""
        try:
            yield
        except NotAGemmError:
            pass
        except InputError as error:
            self.warn("unread-call", f"this call is left out: {error.message}", line)

    def entry(self, values: Mapping[str, str], library: str, line: int, count: int = 1) -> Entry:
        """Read the lower-case names that the libraries use in commands, profiles and results alike."""
        shape, gemm_type = gemm_of(values, library)
        calls, seconds, index = whole_number(values, "call_count", default=1) * count, None, None
        if "us" in values or "ms" in values:
            try:
                seconds = _seconds(values["ms"], 1e3) if "ms" in values else _seconds(values["us"], 1e6)
            except InputError as error:
                self.warn("unread-time", f"this call counts as not timed: {error.message}", line)
        if text := next(filter(None, map(values.get, _INDEX_NAMES)), None):
            try:
                index = global_index(text, library)
            except InputError as error:
                self.warn("unread-index", f"this call has no global index: {error.message}", line)
        kernel = next(filter(None, map(values.get, _KERNEL_NAMES)), None)
        return Entry(shape, gemm_type, calls, seconds, index, line + 1, library, (kernel,) if kernel else ())
