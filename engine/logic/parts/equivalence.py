"""Tells when two solutions are the same kernel."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ...plumbing.progress import checkpoint
from .parameters import main_first
from .solutions import Solutions
from .spelt import Spelt, typed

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
