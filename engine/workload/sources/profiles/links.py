"""Finds the launch and the operator of each kernel in a trace."""

from array import array
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ....plumbing.progress import checkpoint
from .events import NONE, Events, Trace


def values_at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """`NONE` is the value at the place `NONE`."""
    return np.append(values, NONE)[places]


def where(events: Events, test: Callable[[Any], object], places: np.ndarray | None = None) -> np.ndarray:
    """Whether each event, or the one at each place, passes the test."""
    passes = np.array([*(bool(test(each)) for each in events.distinct), False])
    return passes[events.kinds if places is None else values_at(events.kinds, places)]


def _places(ids: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """An id that several events have identifies none."""
    order = np.argsort(ids, kind="stable")
    first, after = (np.searchsorted(ids[order], wanted, side) for side in ("left", "right"))
    return np.where((after - first == 1) & (wanted != NONE), values_at(order, first), NONE)


def launches_and_owners(trace: Trace) -> tuple[np.ndarray, np.ndarray]:
    launches = _places(trace.launches.correlations, trace.kernels.correlations)
    own = _places(trace.operators.external_ids, trace.kernels.external_ids)
    orphans = np.flatnonzero((own == NONE) & (launches != NONE))
    own[orphans] = _launchers(trace, launches[orphans])
    return launches, own


def _launchers(trace: Trace, rows: np.ndarray) -> np.ndarray:
    """The operator of each launch: the one with its id, or else the innermost that its thread was in."""
    launches, operators = trace.launches, trace.operators
    found = _places(operators.external_ids, launches.external_ids[rows])
    starts, threads = launches.starts[rows], launches.threads[rows]
    unlinked = np.flatnonzero(found == NONE)
    for own in runs(unlinked[np.argsort(starts[unlinked], kind="stable")], threads):
        found[own] = _innermost(operators, np.flatnonzero(operators.threads == threads[own[0]]), starts[own])
    return found


def _innermost(operators: Events, rows: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The times ascend."""
    rows = rows[np.argsort(-operators.microseconds[rows], kind="stable")]
    rows = rows[np.argsort(operators.starts[rows], kind="stable")]
    starts = operators.starts[rows]
    ends, begun = (starts + operators.microseconds[rows]).data, np.searchsorted(starts, times, "right")
    found, entered, seen = array("q"), array("q"), 0
    for time, count in zip(times.data, begun.data, strict=True):
        entered.extend(place for place in range(seen, count) if ends[place] >= time)
        seen = count
        while entered and ends[entered[-1]] < time:
            entered.pop()
        found.append(entered[-1] if entered else NONE)
    return values_at(rows, np.frombuffer(found, np.int64))


def runs(rows: np.ndarray, keys: np.ndarray) -> Iterator[np.ndarray]:
    """The rows with each key, in the order that they were given."""
    rows = rows[np.argsort(keys[rows], kind="stable")]
    edges = np.r_[0, np.flatnonzero(np.diff(keys[rows])) + 1, len(rows)].data if len(rows) else []
    for number, (start, end) in enumerate(pairwise(edges)):
        if number % 4096 == 0:
            checkpoint()
        yield rows[start:end]


class Capture:
    """The Tensile launches that were recorded into graphs. They have operators but never ran."""

    def __init__(self, trace: Trace) -> None:
        launches, self.operators = trace.launches, trace.operators
        has_run = np.isin(launches.correlations, trace.kernels.correlations)
        rows = np.flatnonzero(where(launches, lambda launch: launch.kernel_name) & ~has_run)
        rows = rows[np.argsort(launches.starts[rows], kind="stable")]
        self._owners = _launchers(trace, rows)
        # With a letter for each name, finding a graph is finding a word.
        self._letters: dict[str, str] = {}
        self._text = self._word([launches.distinct[kind].kernel_name for kind in launches.kinds[rows].tolist()])
        self._found: dict[str, np.ndarray | None] = {}

    def _word(self, names: list[str]) -> str:
        return "".join(self._letters.setdefault(name, chr(len(self._letters))) for name in names)

    def owners_of(self, names: list[str]) -> np.ndarray | None:
        """The operator of each of a graph's kernels, unless the names fit nowhere or fit different operators."""
        if (word := self._word(names)) not in self._found:
            self._found[word] = self._search(word)
        return self._found[word]

    def _search(self, word: str) -> np.ndarray | None:
        first, start, kinds = None, -1, values_at(self.operators.kinds, self._owners)
        while (start := self._text.find(word, start + 1)) >= 0:
            checkpoint()
            first = first or slice(start, start + len(word))
            if not np.array_equal(kinds[first], kinds[start : start + len(word)]):
                return None
        return self._owners[first] if first else None
