"""Fixes for the kinds of problem that have one which leaves every pick as it is."""

from collections.abc import Callable

import numpy as np

from ..plumbing.errors import InputError
from ..plumbing.words import listed
from .checks import duplicate_solutions, is_mistyped, repeated_rows, retyped
from .document import LogicFile
from .edits import without_unused
from .parts.parameters import PROBLEM_VALUE_TYPES, VALUE_TYPES
from .patching.draft import Draft, Edit


def _repeats(document: LogicFile) -> Edit:
    """Searches that walk the table enter it from either side, so a repeat beyond another solution's row stays."""
    draft, table, (repeated, firsts) = Draft(document), document.table, repeated_rows(document)
    key_of = np.arange(len(table))
    key_of[repeated] = firsts
    walks, seen, previous = document.method.walks, set(), None
    for row, solution in zip(table.file_rows.tolist(), table.solutions.tolist(), strict=True):
        if walks and solution != previous:
            seen, previous = set(), solution
        if (pair := (key_of[row], solution)) in seen:
            draft.removed_rows.add(row)
        seen.add(pair)
    return draft.done("Remove repeated rows")


def _duplicates(document: LogicFile) -> Edit:
    draft, firsts = Draft(document), duplicate_solutions(document)
    draft.removed_solutions = set(np.flatnonzero(firsts != np.arange(len(firsts))).tolist())
    for row, solution in enumerate(draft.named().tolist()):
        if solution in draft.removed_solutions:
            draft.reassigned[row] = int(firsts[solution]), None
    return draft.done("Join duplicate solutions")


def _indices(document: LogicFile) -> Edit:
    (draft := Draft(document)).renumbers = True
    return draft.done("Renumber solutions")


def _types(document: LogicFile) -> Edit:
    draft, solutions = Draft(document), document.solutions
    mappings = [(draft.root_values, "ProblemType", document.fields.mapping("ProblemType"), PROBLEM_VALUE_TYPES)]
    mappings += [(draft.root_values, "DefaultSolution", solutions.defaults, VALUE_TYPES)]
    for changes, place, values, types in [
        *mappings,
        *((draft.values, each, solutions.entries[each], VALUE_TYPES) for each in range(len(solutions))),
    ]:
        for name, wanted in types.items():
            if is_mistyped(values.get(name), wanted) and (new := retyped(values[name], wanted)):
                changes.setdefault(place, {})[name] = new  # pyright: ignore[reportArgumentType]
    return draft.done("Correct types")


FIXES: dict[str, Callable[[LogicFile], Edit]] = {
    "repeated-key": _repeats,
    "unused-solution": without_unused,
    "duplicate-solution": _duplicates,
    "solution-index": _indices,
    "wrong-type": _types,
}


def fix(document: LogicFile, code: str) -> Edit:
    if code not in FIXES:
        raise InputError(f"{code} has no safe fix; {listed(FIXES)} have")
    return FIXES[code](document)
