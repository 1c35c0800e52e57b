"""A sweep's results as a table of shapes by candidates, which fills as they arrive."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import asdict
from enum import IntEnum
from typing import Any

import numpy as np

from ..bench.discovery import BACKENDS
from ..domain.recipes import EveryInstalled, Installed, Recipe, as_run, spelling
from ..domain.shape import Shape, Sizes
from ..domain.timing import Closeness, Roof, Timing, closeness, speed_words
from ..plumbing.progress import checkpoint
from ..plumbing.words import capitalised, counted, duration, some_of
from .plan import Cell, Progress, Sweep


class State(IntEnum):
    WAITING = 0
    BARRED = 1
    FAILED = 2
    SCREENED = 3
    FINAL = 4


class Results:
    def __init__(self, sweep: Sweep, credited: Callable[[Timing], Timing] | None = None) -> None:
        """`credited` renames the timings of installed kernels that are a document's own."""
        self.sweep = sweep
        self._credited = credited or (lambda timing: timing)
        self.shapes = list(sweep.shapes)
        self.sizes = Sizes.stack(self.shapes)
        self.calls = np.array(list(sweep.shapes.values()), float)
        self.labels = {recipe: label for recipe, label in sweep.candidates.items() if recipe != EveryInstalled()}
        self.roof: Roof | None = None
        self.finished = 0
        self.cells: dict[Shape, dict[Recipe, Cell]] = {shape: {} for shape in self.shapes}
        self._row_of = {shape: row for row, shape in enumerate(self.shapes)}
        self._planned = [recipe in self.labels for recipe in sweep.candidates]
        self.seconds, self.noise = np.full((2, len(self.shapes), len(self.labels)), np.nan, np.float32)
        self.states: np.ndarray = np.zeros(self.seconds.shape, np.uint8)
        column_of = {recipe: column for column, recipe in enumerate(self.labels)}
        self.picks = np.array([column_of.get(sweep.picks.get(shape), -1) for shape in self.shapes], np.intp)  # pyright: ignore[reportArgumentType, reportCallIssue]

    def add(self, progress: Progress) -> None:
        self.roof = progress.roof or self.roof
        self.finished += len(progress.finished)
        takes_all = EveryInstalled() in self.sweep.candidates
        changed: dict[Shape, set[Recipe]] = {}
        for cell in progress.cells:
            if timing := cell.timing:
                cell = cell._replace(timing=self._credited(timing))
            if cell.shape not in changed:  # Snapshots share the old one.
                self.cells[cell.shape] = dict(self.cells[cell.shape])
            self.cells[cell.shape][cell.kernel] = cell
            changed.setdefault(cell.shape, set()).add(cell.kernel)
            kernel = cell.kernel
            if isinstance(kernel, Installed) and kernel.index is not None and (takes_all or kernel in self.labels):
                self.labels[kernel] = cell.timing.name if cell.timing else self.labels.get(kernel, str(kernel))
        if more := len(self.labels) - self.states.shape[1]:
            self.seconds, self.noise, self.states = (
                np.pad(table, ((0, 0), (0, more)), constant_values=blank)
                for table, blank in ((self.seconds, np.nan), (self.noise, np.nan), (self.states, State.WAITING))
            )
        for shape, kernels in changed.items():
            self._fill(self._row_of[shape], kernels)

    def snapshot(self) -> "Results":
        """Make a copy that later results do not touch, for another thread."""
        other = copy(self)
        for name in ("labels", "cells", "seconds", "noise", "states"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def _kernels(self, row: int) -> list[Recipe | None]:
        planned = [each for each, kept in zip(self.sweep.kernels(self.shapes[row]), self._planned, strict=True) if kept]
        return [*planned, *list(self.labels)[len(planned) :]]

    def _fill(self, row: int, changed: set[Recipe]) -> None:
        cells = self.cells[self.shapes[row]]
        for column, kernel in enumerate(self._kernels(row)):
            if kernel is None:
                self.states[row, column] = State.BARRED
            elif kernel in changed:
                timing, place = cells[kernel].timing, (row, column)
                self.seconds[place], self.noise[place] = (timing.median, timing.noise) if timing else (np.nan, np.nan)
                self.states[place] = State.FAILED if not timing else State.SCREENED + cells[kernel].is_final

    def cell(self, row: int, column: int) -> Cell | None:
        kernel = self._kernels(row)[column]
        return kernel and self.cells[self.shapes[row]].get(kernel)

    def seconds_of(self, shape: Shape, recipe: Recipe) -> float:
        """A kernel with no time gives NaN."""
        cell = self.cells[shape].get(as_run(recipe, shape))
        return cell.timing.median if cell and cell.timing else np.nan

    def slowest(self, shape: Shape) -> float:
        """Every time stored for the shape counts, from this sweep or another."""
        return max((cell.timing.median for cell in self.cells[shape].values() if cell.timing), default=0)

    def fastest(self) -> np.ndarray:
        """Give each shape's column, or -1 if it has no time yet or if this sweep names no winners."""
        if not self.sweep.names_winners or not self.labels:
            return np.full(len(self.shapes), -1)
        times = np.nan_to_num(self.seconds, nan=np.inf)
        return np.where(np.isfinite(times).any(axis=1), times.argmin(axis=1), -1)

    def in_columns(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give the seconds and the noise in one column of each row, with NaN for -1."""
        rows = np.flatnonzero(columns >= 0)
        found = np.full((2, len(columns)), np.nan)
        found[:, rows] = self.seconds[rows, columns[rows]], self.noise[rows, columns[rows]]
        return found[0], found[1]

    def closeness_to(self, columns: np.ndarray) -> Closeness:
        """Compare the other cells of each row with the one in its column."""
        close = closeness(self.seconds, self.noise, *(each[:, None] for each in self.in_columns(columns)))
        is_other = np.arange(len(self.labels)) != columns[:, None]
        return Closeness(close.is_tie & is_other, close.is_noisy & is_other)

    def describe(self, row: int, column: int, baseline: int = -1) -> str:
        start, cell = f"{self.shapes[row]}, {list(self.labels.values())[column]}", self.cell(row, column)
        if cell is None:
            return f"{start}: {'cannot run this shape' if self.states[row, column] == State.BARRED else 'not measured'}"
        if not (timing := cell.timing):
            return f"{start}: failed: {cell.error}"
        text = f"{start}: {duration(timing.median)} ± {timing.noise:.1%}, {timing.gflops:,.1f} GFLOP/s"
        text += f", {counted(len(timing.samples), 'sample')}" + ("" if cell.is_final else " (screened only)")
        if baseline not in (-1, column) and (base := self.cell(row, baseline)) and base.timing:
            text += f"; against the baseline: {timing.against(base.timing)}"
        own = f" It is solution {timing.facts['solution']} of this file." if "solution" in timing.facts else ""
        return f"{text}. {capitalised(timing.detail)}.{own}"

    def lines(self) -> Iterator[str]:
        labels, fastest = list(self.labels.values()), self.fastest()
        ties, noisy = (each.sum(axis=1) for each in self.closeness_to(fastest))
        for row, (shape, best, pick) in enumerate(zip(self.shapes, fastest, self.picks, strict=True)):
            times, noise, parts = self.seconds[row], self.noise[row], []
            if best >= 0:
                rivals = {"tied with": ties[row], "too noisy to tell from": noisy[row]}
                doubts = ", ".join(f"{words} {counted(count, 'other')}" for words, count in rivals.items() if count)
                parts.append(f"fastest {labels[best]}, {duration(times[best])}" + (f" ({doubts})" if doubts else ""))
            elif len(timed := times[~np.isnan(times)]):
                parts.append(f"{counted(len(timed), 'time')} from {duration(timed.min())} to {duration(timed.max())}")
            if pick >= 0 and not np.isnan(times[pick]):
                versus = ""
                if best >= 0:
                    words = speed_words(times[pick], noise[pick], times[best], noise[best])
                    versus = ", a tie" if words == "tie" else ", " + words.replace("×", "× that speed")
                current = f"current pick {labels[pick]}, {duration(times[pick])}{versus}"
                parts.append("that is the current pick" if pick == best else current)
            yield f"{shape}: {'; '.join(parts) or 'no time'}"
        if unsettled := int(np.count_nonzero(noisy)):
            yield f"The times for {counted(unsettled, 'shape')} are too noisy to name a sure winner."
            if self.sweep.device.backend in BACKENDS:
                yield "When the machine is quiet, sweep again with --redo all."
        causes: dict[str, list[Cell]] = {}
        for cell in (cell for cells in self.cells.values() for cell in cells.values() if cell.error):
            causes.setdefault(cell.error, []).append(cell)
        for cause, cells in causes.items():
            yield f"Failed for {some_of([f'{cell.shape} {cell.kernel}' for cell in cells], 2)}: {cause}"

    def records(self, *, with_samples: bool = False) -> list[dict[str, Any]]:
        sweep, fastest, records = self.sweep, self.fastest(), []
        close, device = self.closeness_to(fastest), sweep.device
        least = [
            cell.timing.median if column >= 0 and (cell := self.cell(row, column)) and cell.timing else None
            for row, column in enumerate(fastest)
        ]
        where = {"data_type": sweep.operation.data_type, "transposes": sweep.operation.transposes}
        where |= {"backend": device.backend, "device": device.name, "generator": device.generator}
        where |= {"stand_in": device.is_stand_in, "caches": "cold" if sweep.cold else "warm"}
        for row, shape in enumerate(self.shapes):
            checkpoint(row / len(self.shapes))
            for column, (kernel, (recipe, label)) in enumerate(
                zip(self._kernels(row), self.labels.items(), strict=True)
            ):
                if not (cell := kernel and self.cells[shape].get(kernel)):
                    continue
                record = asdict(shape) | {"calls": sweep.shapes[shape], "candidate": label, "recipe": spelling(recipe)}
                record["state"] = State(self.states[row, column]).name.lower()
                record["current_pick"] = bool(column == self.picks[row])
                ratio = {}
                if timing := cell.timing:
                    if best := least[row]:
                        verdict = "tie" if close.is_tie[row, column] else "noisy" if close.is_noisy[row, column] else ""
                        record["verdict"] = "fastest" if column == fastest[row] else verdict
                        ratio = {"speed_ratio": best / timing.median}
                    figures = timing.to_data() | {"name": None}
                    record |= {
                        name: value
                        for name, value in figures.items()
                        if value is not None and (with_samples or not isinstance(value, tuple | dict))
                    }
                records.append(record | {"error": cell.error} | where | ratio)
        return records

    def to_data(self) -> dict[str, Any]:
        roof = self.roof and asdict(self.roof)
        cells = self.records(with_samples=True)
        return {"title": self.sweep.title, "caveat": self.sweep.caveat, "roof": roof, "cells": cells}
