"""Leads from a kernel's name in a profile, or a global index in a log, to solutions."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..domain.devices import Gpu
from ..logic.document import LogicFile
from ..logic.parts.kernel_name import KERNEL_NAME, KernelName
from ..logic.parts.names import bears, may_be_for, solutions_for
from ..logic.parts.spelt import typed
from ..plumbing.errors import InputError
from ..plumbing.files import read_file
from ..plumbing.progress import checkpoint
from ..plumbing.words import shortened
from .document import Library
from .members import Member
from .packed import unpacked
from .route import UNREAD

_INDEX = re.compile(r"[0-9]{1,11}")
_WORD = re.compile(r"(?!Cijk_A)[A-Za-z][A-Za-z0-9]*_\w+", re.ASCII)
"""A hand-written kernel may have any name."""


class Found(NamedTuple):
    member: Member
    table: LogicFile
    solution: int
    query: str

    @property
    def line(self) -> int | None:
        return self.table.solution_line(self.solution)

    def to_data(self) -> dict[str, Any]:
        table, values = self.table, self.table.solutions.as_spelt(self.solution)
        place = {
            "file": self.member.name,
            "line": self.line,
            "solution": self.solution,
        }
        indices = {
            "global_index": table.global_index(self.solution),
            "logic_index": typed(values.get("LibraryLogicIndex", values.get("SolutionIndex", "null"))),
        }
        return (
            place
            | indices
            | {"label": table.label(self.solution), "table": table.title, "name": table.solution_name(self.solution)}
        )


def queries_in(text: str) -> list[str]:
    """A list of names and global indices, or else the names in any text, such as rows of a profiler's report."""
    words = [word.rstrip(",") for word in text.split()]
    if not all(_INDEX.fullmatch(word) or KERNEL_NAME.fullmatch(word) or _WORD.fullmatch(word) for word in words):
        words = KERNEL_NAME.findall(text)
    if not words:
        raise InputError(
            f"{shortened(text.strip())!r} is neither a global index nor a name such as "
            "Cijk_Alik_Bljk_BBS_BH_MT256x192x64"
        )
    return list(dict.fromkeys(words))


def find(
    library: Library, text: str, gpu: Gpu | None = None, skipped: Callable[[InputError], object] = lambda _: None
) -> list[Found]:
    """The solutions for each of the text's queries in turn. `skipped` hears of each file that cannot be searched."""
    queries, errors = queries_in(text), {}
    members = [each for each in library.members if not gpu or not each.route or each.route.runs_on(gpu)]
    # Each GPU's tree may lead to the same lazily loaded fallback.
    members = list(
        {each.path if each.route and each.route.library_type == UNREAD else each: each for each in members}.values()
    )

    def tables(members: list[Member]) -> Iterator[tuple[Member, LogicFile]]:
        for done, member in enumerate(members):
            checkpoint(done / len(members))
            try:
                yield from [(member, table) for table in library.tables(member)]
            except InputError as error:
                errors[member.path] = error

    indices = [query for query in queries if _INDEX.fullmatch(query)]
    if indices and not library.is_compiled:
        raise InputError("only a compiled library holds global indices; open a ROCm install's library folder")
    names = {query: KernelName.of(query) for query in queries if query not in indices}
    found = {query: list(_by_index(tables, members, query)) for query in indices}
    found |= _by_name(tables([each for each in members if _may_hold(each, names.values())]), names)
    for error in errors.values():
        skipped(error)
    return [each for query in queries for each in found[query]]


def _may_hold(member: Member, names: Iterable[KernelName]) -> bool:
    """Most files are for other transposes or types, and need not be read."""
    route = member.route
    return any(not route or may_be_for(name, route.kind, route.architecture) for name in names)


def _by_name(tables: Iterable[tuple[Member, LogicFile]], names: dict[str, KernelName]) -> dict[str, list[Found]]:
    """Where a compiled library has the very name, kernels that are only like it are left out."""
    exact: dict[str, list[Found]] = {query: [] for query in names}
    alike: dict[str, list[Found]] = {query: [] for query in names}
    for member, table in tables:
        for query, name in names.items():
            if solutions := solutions_for(name, table.header, table.solutions).tolist():
                is_exact = member.is_compiled and bears(name, table.solutions).any()
                (exact if is_exact else alike)[query] += [Found(member, table, each, query) for each in solutions]
    return {
        query: exact[query] + [each for each in alike[query] if not (exact[query] and each.member.is_compiled)]
        for query in names
    }


def _by_index(
    tables: Callable[[list[Member]], Iterator[tuple[Member, LogicFile]]], members: list[Member], query: str
) -> Iterator[Found]:
    index = int(query)
    stems = set()
    for mapping in {file for folder in {each.path.parent for each in members} for file in folder.glob("*Mapping.dat*")}:
        with suppress(InputError, ValueError):  # Without it, every file is searched.
            stem_of = {int(first): stem for first, stem in unpacked(read_file(mapping)).items()}
            stems.add(stem_of[max(first for first in stem_of if first <= index)])
    likely = [each for each in members if each.path.name.partition(".dat")[0] in stems]
    last = None
    for member, table in tables([*likely, *(each for each in members if each not in likely)]):
        if last and member.path != last:
            return
        for solution in np.flatnonzero(table.solutions.numbers("GlobalIndex") == index).tolist():
            last = member.path
            yield Found(member, table, solution, query)
