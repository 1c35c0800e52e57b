"""Runs a sweep, here or on a cluster, from wherever the store says that it stopped."""

import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Literal

from ..bench.discovery import BACKENDS
from ..bench.sampling import TIME_LIMIT
from ..domain.timing import Timing
from ..plumbing.child import waited
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from .cluster import cluster_rows
from .plan import Cell, Progress, Sweep
from .results import Results
from .rows import Known, Row, measured_rows
from .store import Store

_SNAPSHOT_SECONDS = 0.3
Redo = Literal["nothing", "failed", "all"]
_Steps = Generator[Progress | None, None, None]


def _by_shape(cells: Iterable[Cell]) -> Known:
    known: Known = defaultdict(dict)
    for cell in cells:
        known[cell.shape][cell.kernel] = cell
    return known


def _rows(sweep: Sweep, known: Known) -> Iterator[Row]:
    for shape, cells in known.items():
        checkpoint()
        yield Row(sweep, shape, cells)


def sweep_live(
    sweep: Sweep,
    store: Store | None = None,
    *,
    cluster: str | None = None,
    redo: Redo = "nothing",
    time_limit: float = TIME_LIMIT,
) -> _Steps:
    """Yields what is stored already, then each new result once it is stored too, and None while waiting."""
    if sweep.device.backend not in BACKENDS:
        raise InputError("these results were imported, so they cannot be measured here")
    store = store or Store()
    store.begin(sweep)
    stored = store.progress(sweep) if redo != "all" else Progress()
    kept = tuple(cell for cell in stored.cells if not (cell.error and redo == "failed"))
    known = _by_shape(kept)
    done = dict.fromkeys(row.shape for row in _rows(sweep, known) if row.is_done)
    yield Progress(kept, tuple(done), stored.roof)
    if not (shapes := [shape for shape in sweep.shapes if shape not in done]):
        return
    if cluster:
        steps = cluster_rows(cluster, sweep, shapes, known, time_limit, needs_roof=not stored.roof)
    else:
        steps = measured_rows(sweep, shapes, known, time_limit, needs_roof=not stored.roof)
    finished = len(done)
    with closing(steps):
        for progress in steps:
            if progress and (progress.cells or progress.roof):
                store.add(sweep, progress)
            finished += len(progress.finished) if progress else 0
            checkpoint(finished / len(sweep.shapes))
            yield progress


def growing(results: Results, steps: _Steps, *, snapshots: bool = True) -> Generator[Results | None, None, None]:
    """Yield the results as the steps fill them, a few times a second and once at the end, however that comes."""
    shown, is_stale = 0.0, False
    with closing(steps):
        try:
            for progress in steps:
                if progress:
                    results.add(progress)
                    is_stale = True
                if is_stale and time.monotonic() - shown > _SNAPSHOT_SECONDS:
                    shown, is_stale = time.monotonic(), False
                    yield results.snapshot() if snapshots else results
                elif not progress:
                    yield None
        except Exception:
            yield results
            raise
    yield results


def run_sweep(sweep: Sweep, store: Store | None = None, *, cluster: str | None = None) -> Results:
    results = Results(sweep)
    for progress in waited(sweep_live(sweep, store, cluster=cluster)):
        results.add(progress)
    return results


def stored_results(
    number: int, store: Store | None = None, credited: Callable[[Timing], Timing] | None = None
) -> Results:
    store = store or Store()
    results = Results(sweep := store.sweep(number), credited)
    stored = store.progress(sweep)
    ranked = (row.shape for row in _rows(sweep, _by_shape(stored.cells)) if row.is_ranked)
    results.add(stored._replace(finished=tuple(ranked if sweep.device.backend in BACKENDS else sweep.shapes)))
    return results
