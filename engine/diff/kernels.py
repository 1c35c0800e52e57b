"""Tells what sets two kernels apart, whatever their indices and however their builds spell their names."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ..logic.parts.equivalence import IDENTITY_KEYS, hashable
from ..logic.parts.kernel_name import KernelName
from ..logic.parts.parameters import main_first
from ..logic.table import LogicTable
from ..plumbing.words import shortened

_AT_LAUNCH = ("GlobalSplitU", "StreamK", "WorkGroupMapping", "StaggerU")
"""A compiled table keeps these beside the name, which need not give them."""


class ComparedSolution(NamedTuple):
    table: LogicTable
    position: int

    @property
    def name(self) -> str:
        return self.table.solution_name(self.position)

    @property
    def is_compiled(self) -> bool:
        return self.table.global_index(self.position) is not None

    @property
    def parameters(self) -> dict[str, Any]:
        return self.table.solutions.parameters(self.position)

    @property
    def label(self) -> str:
        split = self.parameters.get("GlobalSplitU")
        return self.table.label(self.position) + (f" split {split}" if isinstance(split, int) and split > 1 else "")


def _changed(old: Mapping[str, Any], new: Mapping[str, Any], names: Iterable[str]) -> list[str]:
    sides = ((name, old.get(name, "absent"), new.get(name, "absent")) for name in names)
    return [
        f"{name} {shortened(str(was), 30)} → {shortened(str(now), 30)}"
        for name, was, now in sides
        if hashable(was) != hashable(now)
    ]


def _said(name: KernelName) -> dict[str, str]:
    tile, instruction = ("×".join(map(str, filter(None, each or ()))) for each in (name.tile, name.instruction))
    return {"tile": tile, "MI": instruction or "none", "problem": name.problem, "layout": name.transposes or ""}


def name_differences(old: str, new: str) -> list[str]:
    """Builds differ in which parameters they name, so only those in both names are compared."""
    if old == new:
        return []
    was, now = (KernelName.parse(text) or KernelName.of(text) for text in (old, new))
    if was.is_custom or now.is_custom:
        return [] if was.text == now.text else ["another kernel"]
    found = ["another library's kernel"] if len({was.dialect, now.dialect} - {None}) > 1 else []
    found += _changed(_said(was), _said(now), _said(was))
    for short, values in was.parameters.items():
        if short != "PKA":  # The compiler decides whether arguments can be preloaded.
            pairs = zip(values, now.parameters.get(short, ()), strict=False)
            found += [f"{short} {one} → {other}" for one, other in pairs if one != other]
    return found


def differences(
    old: ComparedSolution, new: ComparedSolution, pairing: Callable[[LogicTable, LogicTable], list[str]]
) -> list[str]:
    """Empty for the same kernel. `pairing` gives the parameters that count between two logic files."""
    was, now = old.parameters, new.parameters
    at_launch = _changed(was, now, [name for name in _AT_LAUNCH if name in was and name in now])
    if old.is_compiled and new.is_compiled:
        return name_differences(old.name, new.name) or at_launch
    if old.is_compiled or new.is_compiled:
        built, source = (old, new) if old.is_compiled else (new, old)
        if source.position in source.table.solutions_named(built.name):
            return at_launch
        return _changed(was, now, main_first((was.keys() & now.keys()) - IDENTITY_KEYS)) or ["another kernel"]
    found = _changed(was, now, main_first((was.keys() & now.keys()) - IDENTITY_KEYS))
    if not found and (one_sided := (was.keys() ^ now.keys()) - IDENTITY_KEYS):
        found = _changed(was, now, [name for name in pairing(old.table, new.table) if name in one_sided])
    kinds = [{"problem": str(each.table.header.problem_type.kind)} for each in (old, new)]
    return found + _changed(kinds[0], kinds[1], ["problem"])
