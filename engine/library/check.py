"""Checks every file of a library, on several cores, holding only a few files at a time."""

import gc
import os
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from ..logic.checks import capped, check, summed_up
from ..logic.document import LogicFile
from ..plumbing.child import in_child
from ..plumbing.errors import InputError, Problem
from ..plumbing.progress import checkpoint
from .catalogue import Catalogue
from .members import Member
from .selector import shadows

MOST_OF_A_KIND = 20
"""This is for each file. The file's own check lists them all."""
_MOST_PROCESSES = 4
_WORTH_A_PROCESS = 20_000_000
_SECONDS_FOR_A_FILE = 600
_TURN_SECONDS = 0.1
_ENDED: list[Problem] = []


def checking(library: Catalogue, generation: str | None = None) -> Generator[list[Problem] | None, None, None]:
    """Yields None while it works, and then all the problems."""
    families: dict[object, list[Member]] = {}
    for member in library.members:
        # Only these can shadow one another.
        families.setdefault(member.route and (member.route.gpu, member.route.kind.plain), []).append(member)
    total = sum(member.size for member in library.members)
    # Compiled tables and edited files exist only in this process.
    is_here = library.is_compiled or library.title or total < _WORTH_A_PROCESS
    shares: list[list[list[Member]]] = [[] for _ in range(1 if is_here else min(os.cpu_count() or 1, _MOST_PROCESSES))]
    loads = [0] * len(shares)
    for family in sorted(families.values(), key=_size, reverse=True):
        shares[least := loads.index(min(loads))].append(family)
        loads[least] += _size(family)
    environment, done = os.environ | {"OPENBLAS_NUM_THREADS": "1"}, []
    resumed = time.monotonic()
    with ExitStack() as stack:
        running = [
            stack.enter_context(
                closing(
                    _check(share, generation)
                    if is_here
                    else in_child(
                        _check_alone, share, generation, time_limit=_SECONDS_FOR_A_FILE, environment=environment
                    )
                )
            )
            for share in shares
        ]
        while running:
            before = len(done)
            for steps in list(running):
                if (found := next(steps, _ENDED)) is _ENDED:
                    running.remove(steps)
                elif found is not None:
                    done.append(found)
            checkpoint(len(done) / max(len(library.members), 1))
            if len(done) == before or (is_here and time.monotonic() > resumed + _TURN_SECONDS):
                yield None
                resumed = time.monotonic()
    # Several GPUs' trees may lead to one lazily loaded file.
    problems = dict.fromkeys(problem for found in done for problem in found)
    yield summed_up(sorted(problems, key=lambda each: str(each.path)))


def _size(family: Sequence[Member]) -> int:
    return sum(member.size + 50_000 for member in family)


def _check_alone(
    families: Sequence[Sequence[Member]], generation: str | None
) -> Generator[list[Problem] | None, None, None]:
    # Reading makes many containers and few cycles, so frequent collections only take time.
    gc.freeze()
    gc.set_threshold(200_000)
    return _check(families, generation)


def _check(families: Sequence[Sequence[Member]], generation: str | None) -> Generator[list[Problem] | None, None, None]:
    for family in families:
        library = Catalogue(None, family)
        for member in sorted(family, key=lambda each: each.route.rank(each.route.gpu) if each.route else ()):
            try:
                found = [
                    problem
                    for table in library.tables(member)
                    for problem in (*check(table, MOST_OF_A_KIND, generation), *_shadowed(library, member, table))
                ]
                yield [replace(problem, path=member.path) for problem in found]
            except InputError as error:
                yield [Problem.of(error, member.path)]


def _shadowed(library: Catalogue, member: Member, document: LogicFile) -> Iterator[Problem]:
    table = document.table
    # Only in a logic file can a row that is never reached be moved or dropped.
    if member.is_compiled or document.method.has_ranges or len(library.members) == 1:
        return
    for places, words, is_partner in shadows(library, member, table.sizes()):
        # A grid is meant to lie under its own Equality table.
        is_meant = is_partner or document.method.walks
        rows = sorted(table.file_rows[places].tolist())
        yield from capped(rows, partial(_shadowed_row, document, words, is_meant), MOST_OF_A_KIND)


def _shadowed_row(document: LogicFile, words: str, is_meant: bool, row: int) -> Problem:
    message = f"row {row} is shadowed: {words}"
    return Problem("note" if is_meant else "warning", "shadowed-row", message, int(document.rows.lines[row]) or None)
