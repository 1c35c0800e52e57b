"""Leads from a kernel's name in a profile, or a global index in a log, to solutions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..domain.devices import Gpu
from ..logic.document import LogicFile
from ..logic.parts.names import KERNEL_NAME, is_for, transposes_in
from ..logic.parts.spelt import typed
from ..plumbing.errors import InputError
from ..plumbing.files import read_file
from ..plumbing.words import shortened
from .document import Library
from .members import Member
from .packed import unpacked
from .route import UNREAD


class Found(NamedTuple):
    member: Member
    table: LogicFile
    solution: int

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


def find(library: Library, text: str, gpu: Gpu | None = None) -> list[Found]:
    members = [each for each in library.members if each.route and (gpu is None or each.route.runs_on(gpu))]
    # Each GPU's tree may lead to the same lazily loaded fallback.
    members = list(
        {each.path if each.route and each.route.library_type == UNREAD else each: each for each in members}.values()
    )
    if (text := text.strip()).isdecimal() and len(text) < 12:
        if not library.is_compiled:
            raise InputError("only a compiled library holds global indices; open a ROCm install's library folder")
        return list(_by_index(library, members, int(text)))
    if not (name := KERNEL_NAME.search(text)):
        raise InputError(
            f"{shortened(text)!r} is neither a global index nor a name such as Cijk_Alik_Bljk_BBS_BH_MT256x192x64"
        )
    members = [each for each in members if _may_hold(each, name)]
    return [
        Found(member, table, solution)
        for member, table in library.readable_tables(members)
        for solution in table.solutions_named(text).tolist()
    ]


def _may_hold(member: Member, name: re.Match[str]) -> bool:
    """Most files are for other transposes or types, and need not be read."""
    if member.problem_type:
        return is_for(member.problem_type, name)
    return member.route is not None and member.route.kind.transposes.replace("C", "T") == transposes_in(name)


def _by_index(library: Library, members: list[Member], index: int) -> Iterator[Found]:
    stems = set()
    for mapping in {file for folder in {each.path.parent for each in members} for file in folder.glob("*Mapping.dat*")}:
        with suppress(InputError, ValueError):  # Without it, every file is searched.
            stem_of = {int(first): stem for first, stem in unpacked(read_file(mapping)).items()}
            stems.add(stem_of[max(first for first in stem_of if first <= index)])
    likely = [each for each in members if each.path.name.partition(".dat")[0] in stems]
    last = None
    for member, table in library.readable_tables([*likely, *(each for each in members if each not in likely)]):
        if last and member.path != last:
            return
        for solution in np.flatnonzero(table.solutions.numbers("GlobalIndex") == index).tolist():
            last = member.path
            yield Found(member, table, solution)
