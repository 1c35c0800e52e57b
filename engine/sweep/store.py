"""Keeps results in SQLite, by device, back end and generator version, as they arrive."""

import json
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..domain.recipes import EveryInstalled, Recipe, parse_recipe, spelling
from ..domain.shape import Shape
from ..domain.timing import Roof
from ..plumbing.errors import InputError, blaming
from ..plumbing.files import user_folder
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, shortened
from .plan import Cell, Progress, Sweep
from .stored_data import NUMBER, stored_timing

_VERSION = 1
_APPLICATION = int.from_bytes(b"gemm")
_SCHEMA = (
    """CREATE TABLE setups (
        id INTEGER PRIMARY KEY, backend TEXT, device TEXT, generator TEXT, operation TEXT, cold INTEGER,
        peak_gflops REAL, gb_per_s REAL, UNIQUE (backend, device, generator, operation, cold))""",
    "CREATE TABLE sweeps (id INTEGER PRIMARY KEY, started REAL, summary TEXT, plan TEXT UNIQUE)",
    """CREATE TABLE cells (
        setup INTEGER REFERENCES setups, shape TEXT, kernel TEXT, is_final INTEGER, error TEXT, detail TEXT,
        facts TEXT, samples BLOB, PRIMARY KEY (setup, shape, kernel))""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {_VERSION}",
)
_SETUP = "backend = ? AND device = ? AND generator = ? AND operation = ? AND cold = ?"
_LATEST_START = 2**35


class StoredSweep(NamedTuple):
    number: int
    started: float
    summary: str

    def __str__(self) -> str:
        return f"{self.number}. {time.strftime('%Y-%m-%d %H:%M', time.localtime(self.started))}  {self.summary}"


def _key(sweep: Sweep) -> tuple[object, ...]:
    return *sweep.device.model, json.dumps(astuple(sweep.operation)), sweep.cold


def _cell(shape: Shape, kernel: Recipe, is_final: Any, error: Any, detail: Any, facts: Any, samples: Any) -> Cell:
    """A damaged cell counts as a failed one, so that it is named, and can be measured again."""
    try:
        if not isinstance(error, str) or is_final not in (0, 1):
            raise InputError("'error' or 'is_final' is of the wrong type")
        has_no_time = samples is None and (error or kernel == EveryInstalled())
        timing = None if has_no_time else stored_timing(str(kernel), shape.flops, detail, facts, samples)
    except InputError as cause:
        return Cell(shape, kernel, None, f"the stored cell is damaged ({cause}); --redo failed measures it again")
    return Cell(shape, kernel, timing, error, bool(is_final))


class Store:
    """Each call is one transaction on a connection of its own, so any thread or process may make it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder() / "results.sqlite"

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with blaming(self.path):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                    if not _is_ours(database):
                        database.execute("BEGIN IMMEDIATE")
                        for statement in () if _is_ours(database) else _SCHEMA:
                            database.execute(statement)
                    yield database
            except (sqlite3.Error, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise InputError(f"the results store cannot be used: {cause}") from None

    def begin(self, sweep: Sweep) -> int:
        """Return the sweep's number, which is the same each time that it is begun."""
        sizes = f"{counted(len(sweep.shapes), 'shape')} × {counted(len(sweep.candidates), 'candidate')}"
        summary = f"{sweep.title}: {sizes}, {sweep.operation.data_type}, on {sweep.device.backend} {sweep.device.name}"
        with self._opened() as database:
            database.execute("INSERT OR IGNORE INTO setups VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL)", _key(sweep))
            return database.execute(
                "INSERT INTO sweeps VALUES (NULL, ?, ?, ?) "
                "ON CONFLICT (plan) DO UPDATE SET started = excluded.started RETURNING id",
                (time.time(), summary, sweep.to_text()),
            ).fetchall()[0][0]

    def add(self, sweep: Sweep, progress: Progress) -> None:
        def record(cell: Cell) -> tuple[object, ...]:
            timing = cell.timing
            measured = timing and (timing.detail, json.dumps(timing.facts), np.array(timing.samples, "<f8").tobytes())
            return str(cell.shape), spelling(cell.kernel), cell.is_final, cell.error, *(measured or [None] * 3)

        with self._opened() as database:
            if not (found := database.execute(f"SELECT id FROM setups WHERE {_SETUP}", _key(sweep)).fetchone()):
                raise InputError("the results store was removed or replaced during the sweep")
            setup = found[0]
            records = ((setup, *record(cell)) for cell in progress.cells)
            database.executemany("INSERT OR REPLACE INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)", records)
            if roof := progress.roof:
                database.execute(
                    "UPDATE setups SET peak_gflops = ?, gb_per_s = ? WHERE id = ?", (*astuple(roof), setup)
                )

    def progress(self, sweep: Sweep) -> Progress:
        """Read all that is known for the sweep's shapes on its device, from any sweep."""
        cells, recipe = [], cache(parse_recipe)
        with self._opened() as database:
            found = database.execute(f"SELECT id, peak_gflops, gb_per_s FROM setups WHERE {_SETUP}", _key(sweep))
            setup, peak, bandwidth = found.fetchone() or (None, None, None)
            for shape in sweep.shapes:
                checkpoint()
                for spelt, *columns in database.execute(
                    "SELECT kernel, is_final, error, detail, facts, samples FROM cells WHERE setup = ? AND shape = ?",
                    (setup, str(shape)),
                ):
                    try:
                        kernel = recipe(str(spelt))
                    except InputError:
                        raise InputError(
                            f"a stored cell for {shape} is damaged: {shortened(repr(spelt))} is not a kernel"
                        ) from None
                    cells.append(_cell(shape, kernel, *columns))
        # A roof that is damaged is measured again, like one that is missing.
        has_roof = all(isinstance(rate, NUMBER) and 0 < rate < math.inf for rate in (peak, bandwidth))
        return Progress(tuple(cells), roof=Roof(peak, bandwidth) if has_roof else None)  # pyright: ignore[reportArgumentType]

    def sweeps(self) -> list[StoredSweep]:
        """The latest comes first."""
        with blaming(self.path):
            if not self.path.exists():
                return []
        with self._opened() as database:
            rows = database.execute("SELECT id, started, summary FROM sweeps ORDER BY started DESC").fetchall()
        return [
            StoredSweep(number, started, summary)
            if isinstance(started, NUMBER) and 0 <= started < _LATEST_START and isinstance(summary, str)
            else StoredSweep(number, 0, "a sweep whose date or summary is damaged")
            for number, started, summary in rows
        ]

    def sweep(self, number: int) -> Sweep:
        if number not in (stored.number for stored in self.sweeps()):
            raise InputError(f"there is no sweep {number}", path=self.path)
        with self._opened() as database:
            (plan,) = database.execute("SELECT plan FROM sweeps WHERE id = ?", (number,)).fetchone()
        try:
            return Sweep.from_text(plan)
        except InputError as error:
            raise InputError(f"sweep {number} is damaged: {error.message}", path=self.path) from None


def _is_ours(database: sqlite3.Connection) -> bool:
    """An empty database is not ours yet. Any other that is not ours is refused."""
    marks = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if marks != (0, 0, 0) and marks[:2] != (_APPLICATION, _VERSION):
        raise InputError(f"this release reads only its own results stores of version {_VERSION}")
    return any(marks)
