"""When two solutions, or two files' problems, are the same."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from .parameters import main_first, problem_inputs
from .solutions import Solutions
from .spelt import Spelt, typed

if TYPE_CHECKING:
    from ..document import LogicFile

IDENTITY_KEYS = frozenset(
    {"SolutionIndex", "ProblemType", "SolutionNameMin", "KernelNameMin", "SolutionName", "KernelName", "BaseName"}
    | {"GlobalIndex", "LibraryLogicIndex"}
)
"""These say what a solution is called and where it lives, not what it is."""


def hashable(value: Any) -> Hashable:
    """Equal for values that differ only in type, such as 0, 0.0 and false."""
    if isinstance(value, int):
        return value
    if isinstance(value, list):
        return tuple(map(hashable, value))
    if isinstance(value, dict):
        return frozenset((key, hashable(item)) for key, item in value.items())
    return "nan" if value != value else value


def all_names(before: Solutions, after: Solutions) -> list[str]:
    """The parameters that either file uses, the main ones first."""
    return main_first({*before.names, *after.names} - IDENTITY_KEYS)


def pairing_names(before: Solutions, after: Solutions) -> list[str]:
    """The parameters by which a comparison pairs two files' solutions.

    Another release adds and retires parameters throughout a file, so that no solution stays as it was. Only then are
    those that one file never uses left out.
    """
    names, shared = all_names(before, after), set(before.names).intersection(after.names)
    if shared.issuperset(names):
        return names
    old, new = classes([before, after], names)
    return names if np.isin(old, new).any() else [name for name in names if name in shared]


def classes(files: Iterable[Solutions], names: Iterable[str]) -> list[np.ndarray]:
    """For each file, a number for each solution that is equal for solutions which agree in the named parameters."""
    files, number_of = list(files), {}
    names = [name for name in names if name not in IDENTITY_KEYS]

    def number(value: Spelt) -> int:
        return number_of.setdefault(hashable(typed(value)), len(number_of))

    class_of: dict[bytes, int] = {}
    tables = (checkpoint() or solutions.numbered(names, number) for solutions in files)
    return [
        np.array([class_of.setdefault(each.tobytes(), len(class_of)) for each in table.T], np.intp) for table in tables
    ]


def problem_values(document: "LogicFile") -> dict[str, Spelt]:
    """What the generator is told of the problem. It derives the rest."""
    problem = document.fields.mapping("ProblemType")
    return {name: problem[name] for name in problem_inputs(document.header.dialect) if name in problem}


def require_same_problem(ours: "LogicFile", theirs: "LogicFile", *, with_cu_count: bool) -> None:
    def scope(document: "LogicFile") -> dict[str, Any]:
        header = document.header
        facts = {
            "architecture": header.architecture,
            "dialect": header.dialect,
            "problem type": header.problem_type.kind,
        }
        return facts | ({"CU count": header.cu_count} if with_cu_count else {})

    own, other = scope(ours), scope(theirs)
    for name in own:
        if own[name] != other[name]:
            raise InputError(
                f"{ours.name} and {theirs.name} differ in {name}: {own[name] or 'any'}, and {other[name] or 'any'}"
            )
