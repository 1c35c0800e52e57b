"""Measures a sweep shape by shape in a child process, which is started again if a kernel crashes or hangs it."""

import mmap
import os
import tempfile
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ..bench.backend import Built
from ..bench.benchmark import MOST_AT_ONCE
from ..bench.discovery import backend_class
from ..bench.sampling import Effort, Sampler, in_measuring_child, in_turn, sampled
from ..domain.recipes import EveryInstalled, Installed, Recipe, as_run, parse_recipe, spelling
from ..domain.shape import Shape
from ..domain.timing import Timing, closeness
from ..plumbing.child import ChildError
from ..plumbing.errors import InputError
from .plan import Cell, Progress, Sweep

Known = dict[Shape, dict[Recipe, Cell]]
_SCREENING, _FINAL, _AGAIN = Effort(3, 0, 0.02), Effort(7, 0.05, 0.3), Effort(15, 0.1, 1)
_MEASURED_AGAIN = "measured_again"
"""This fact marks a timing taken because the one before it was too noisy."""
_FINALISTS = 3
_CLOSE = 1.15
"""Others that screened within this factor of the fastest are timed again too."""
_MARK_BYTES = 256
_ROOF, _LOADING = "roof", "loading"


class Row:
    """Says what is left to do for one shape."""

    def __init__(self, sweep: Sweep, shape: Shape, cells: Mapping[Recipe, Cell]) -> None:
        self.shape, self.cells = shape, dict(cells)
        self._kernels = dict.fromkeys(filter(None, sweep.kernels(shape)))
        self._pick = (pick := sweep.picks.get(shape)) and as_run(pick, shape)

    def unscreened(self) -> list[Recipe]:
        return [kernel for kernel in self._kernels if kernel not in self.cells]

    def _ranked(self) -> list[tuple[Recipe, Timing]]:
        has_all = EveryInstalled() in self._kernels
        timed = [
            (kernel, cell.timing)
            for kernel, cell in self.cells.items()
            if cell.timing and (kernel in self._kernels or (has_all and isinstance(kernel, Installed)))
        ]
        return sorted(timed, key=lambda each: each[1].median)

    def finalists(self) -> list[Recipe]:
        """There are none once the fastest and the current pick have both been timed at length."""
        times = {kernel: timing.median for kernel, timing in self._ranked()}
        ranked, picks = list(times), [kernel for kernel in times if kernel == self._pick]
        if all(self.cells[kernel].is_final for kernel in ranked[:1] + picks):
            return []
        close = [kernel for kernel in ranked[: MOST_AT_ONCE - 1] if times[kernel] <= _CLOSE * times[ranked[0]]]
        return list(dict.fromkeys(ranked[:_FINALISTS] + close + picks))

    def doubtful(self) -> list[Recipe]:
        """List the fastest and those too noisy to tell from it, until all of them have been measured again."""
        if not (ranked := self._ranked()):
            return []
        (fastest, best), *others = ranked
        seconds, noise = best.median, best.noise
        rivals = [
            kernel
            for kernel, timing in others
            if not (_MEASURED_AGAIN in timing.facts and _MEASURED_AGAIN in best.facts)
            and closeness(timing.median, timing.noise, seconds, noise).is_noisy
        ]
        return [fastest, *rivals[: MOST_AT_ONCE - 1]] if rivals else []

    @property
    def is_ranked(self) -> bool:
        return not self.unscreened() and not self.finalists()

    @property
    def is_done(self) -> bool:
        return self.is_ranked and not self.doubtful()

    def failure(self, error: Exception, culprit: Recipe | None = None) -> Progress:
        """With no one kernel to blame, all that were to be timed next have failed."""
        lost = [culprit] if culprit else self.unscreened() or self.finalists() or self.doubtful()
        return Progress(tuple(Cell(self.shape, kernel, None, str(error)) for kernel in lost))


def measured_rows(
    sweep: Sweep, shapes: Sequence[Shape], known: Known, time_limit: float, *, needs_roof: bool
) -> Generator[Progress | None, None, None]:
    """Yields None while waiting."""
    left = {shape: dict(known.get(shape, {})) for shape in shapes}
    while left:
        with _mark_file() as (path, mark):
            try:
                for progress in in_measuring_child(
                    _measure, sweep, left.copy(), path, needs_roof, time_limit=time_limit
                ):
                    if progress:
                        needs_roof &= not progress.roof
                        _take(progress, left)
                    yield progress
            except (ChildError, InputError) as error:
                if not (culprit := mark.read().partition(b"\0")[0].decode()) or not left:
                    raise
                if culprit == _ROOF:
                    needs_roof = False
                    continue
                row = Row(sweep, *next(iter(left.items())))
                progress = row.failure(error, None if culprit == _LOADING else parse_recipe(culprit))
                _take(progress, left)
                yield progress


@contextmanager
def _mark_file() -> Iterator[tuple[Path, BinaryIO]]:
    """The child notes here what it is doing. A message for each sample would disturb the samples."""
    descriptor, name = tempfile.mkstemp(prefix="gemmscope-")
    try:
        with os.fdopen(descriptor, "r+b", buffering=0) as file:
            file.write(bytes(_MARK_BYTES))
            file.seek(0)
            yield Path(name), file
    finally:
        Path(name).unlink(missing_ok=True)


def _take(progress: Progress, left: Known) -> None:
    for cell in progress.cells:
        left[cell.shape][cell.kernel] = cell
    for shape in progress.finished:
        del left[shape]


def _measure(sweep: Sweep, known: Known, mark: Path, needs_roof: bool) -> Iterator[Progress | None]:
    with mark.open("r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
        with suppress(OSError):
            mark.unlink()  # Both sides have it open now, so even a kill leaves nothing behind.
        measurer = _Measurer(sweep, memory, needs_roof)
        for shape, cells in known.items():
            if not (row := Row(sweep, shape, cells)).is_done:
                yield from in_turn(measurer.hardware, measurer.row(row))
            measurer.note("")
            yield Progress(finished=(shape,))


class _Measurer:
    def __init__(self, sweep: Sweep, mark: mmap.mmap, needs_roof: bool) -> None:
        self._rig = backend_class(sweep.device.backend)(sweep.device, sweep.operation, cold=sweep.cold)
        self._mark, self._needs_roof = mark, needs_roof
        present = {(each.id, each.model): each for each in self._rig.devices(sweep.device.backend)}
        if not (device := present.get((sweep.device.id, sweep.device.model))):
            raise InputError(f"{sweep.device.name} is no longer {sweep.device.id}, or its software has changed")
        self.hardware = device.hardware  # A resumed sweep may be shown another GPU of the same model.

    def note(self, activity: str) -> None:
        self._mark[:] = activity.encode().ljust(_MARK_BYTES, b"\0")

    def row(self, row: Row) -> Iterator[Progress | None]:
        self.note(_LOADING)
        try:
            self._rig.load(row.shape)
        except InputError as error:
            yield row.failure(error)
            return
        if self._needs_roof:
            self.note(_ROOF)
            self._needs_roof = False
            yield Progress(roof=self._rig.roof())
        while True:
            if EveryInstalled() in (waiting := row.unscreened()):
                steps = self._survey(row)
            elif waiting:
                steps = self._time(row.shape, waiting[:MOST_AT_ONCE], _SCREENING)
            elif finalists := row.finalists():
                steps = self._time(row.shape, finalists, _FINAL)
            elif doubtful := row.doubtful():
                steps = self._time(row.shape, doubtful, _AGAIN)
            else:
                return
            for cells in steps:
                row.cells |= {cell.kernel: cell for cell in cells}
                yield Progress(tuple(cells)) if cells else None

    def _survey(self, row: Row) -> Iterator[list[Cell]]:
        self.note(spelling(EveryInstalled()))
        for kernel, found in self._rig.survey():
            cell = Cell(row.shape, kernel, None, found) if isinstance(found, str) else Cell(row.shape, kernel, found)
            yield [] if kernel in row.cells else [cell]
        yield [Cell(row.shape, EveryInstalled(), None)]

    def _time(self, shape: Shape, kernels: list[Recipe], effort: Effort) -> Iterator[list[Cell]]:
        built: dict[Recipe, Built] = {}
        for kernel in kernels:
            self.note(spelling(kernel))
            try:
                built[kernel] = self._rig.build(kernel)
                yield []
            except InputError as error:
                yield [Cell(shape, kernel, None, str(error))]
        if built:
            samplers = [self._noted(spelling(kernel), each.sample) for kernel, each in built.items()]
            blanks = [each.timing(str(kernel), shape) for kernel, each in built.items()]
            if effort is _AGAIN:
                blanks = [replace(blank, facts=blank.facts | {_MEASURED_AGAIN: True}) for blank in blanks]
            for report in sampled(samplers, blanks, effort):
                timings = zip(built, report[1], strict=True) if report and report[0] == 1 else ()
                yield [Cell(shape, kernel, timing, is_final=effort is not _SCREENING) for kernel, timing in timings]

    def _noted(self, activity: str, sample: Sampler) -> Sampler:
        def noted() -> float:
            self.note(activity)
            return sample()

        return noted
