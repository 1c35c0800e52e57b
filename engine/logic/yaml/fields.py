"""Finds the parts of a logic table in its YAML, whichever layout the file has."""

import re
from typing import Any, NoReturn, TypeVar

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.lines import Lines
from ...plumbing.words import counted, listed, shortened
from ..methods.method import Contents
from ..methods.registry import METHODS
from ..parts.header import Header
from ..parts.problem_type import Dialect, ProblemType
from ..parts.rows import Rows
from ..parts.solutions import Entries, Solutions
from ..parts.spelt import Items, Spelt, shown, typed
from .cuts import Root

_Compact = TypeVar("_Compact", Entries, Rows)
LIST_POSITIONS = {
    "MinimumRequiredVersion": 0,
    "ScheduleName": 1,
    "ArchitectureName": 2,
    "DeviceNames": 3,
    "ProblemType": 4,
    "Solutions": 5,
    "IndexOrder": 6,
    "ExactLogic": 7,
    "PerfMetric": 10,
    "DefaultSolution": 12,
}
LIBRARY_TYPE_POSITIONS = {"lite": 11, "classic": 12}
_SHORTEST_LIST = 9
_REQUIRED_KEYS = ("ArchitectureName", "ProblemType", "Solutions", "LibraryType")


class Fields:
    """The root's children go by their names in the mapping layout."""

    def __init__(self, root: Root, lines: Lines) -> None:
        self.root, self.lines = root, lines
        if root.is_list:
            version = root.values.get(0)
            if not isinstance(version, dict) or "MinimumRequiredVersion" not in version:
                self.refuse(0, "this is not a logic file: its first element should hold MinimumRequiredVersion")
            if len(root.values) < _SHORTEST_LIST:
                found = counted(len(root.values), "element")
                self._cut_short(f"it has {found} where a logic file has at least {_SHORTEST_LIST}")
        elif "BenchmarkProblems" in root.values:
            self.refuse("BenchmarkProblems", "this is a Tensile tuning config, not a logic file")
        elif missing := [key for key in _REQUIRED_KEYS if key not in root.values]:
            self._cut_short(f"it has no {listed(missing, 'or')}")

    def key(self, name: int | str) -> int | str:
        return LIST_POSITIONS.get(name, name) if self.root.is_list and isinstance(name, str) else name

    def get(self, name: int | str) -> Any:
        """An absent or null child gives None."""
        value = self.root.values.get(self.key(name))
        return None if isinstance(value, str) and typed(value) is None else value

    def line(self, name: int | str) -> int:
        return self.root.lines.get(self.key(name), 1)

    def refuse(self, name: int | str, message: str) -> NoReturn:
        raise InputError(message, line=self.line(name))

    def mapping(self, name: str) -> dict[str, Spelt]:
        value = self.get(name)
        if not isinstance(value, dict):
            self.refuse(name, f"{name} must be a mapping, not {shortened(shown(value or 'null'))}")
        return value

    def key_line(self, name: str, first: int) -> int:
        """Find the first line from `first` on that has this key."""
        found = self.lines.source.find(f" {name}:".encode(), self.lines.starts[first - 1])
        return int(first) if found < 0 else self.lines.at(found) + 1

    def child_lines(self, name: str) -> tuple[int, int]:
        return self.item_lines(np.array([self.line(name)]), 0)

    def item_lines(self, starts: np.ndarray, item: int) -> tuple[int, int]:
        """Give the first line of a list's item and the line after it, indexed from 0."""
        first = int(starts[item])
        later = [*starts[item + 1 : item + 2].tolist(), *self.root.lines.values(), len(self.lines) + 1]
        return first - 1, min(line for line in later if line > first) - 1

    def contents(self) -> Contents:
        header, defaults = self.header(), self.get("DefaultSolution")
        entries = self._list("Solutions", self.get("Solutions"), Entries)
        solutions = Solutions(entries, defaults if isinstance(defaults, dict) else {})
        if self.get("LibraryType") == "Matching":
            rows = self._list("Library", self.mapping("Library").get("table"), Rows)
        else:
            rows = self._list("ExactLogic", self.get("ExactLogic"), Rows)
        return Contents(header, solutions, rows, lambda: self._items("Library", self.get("Library")))

    def _list(self, name: str, value: Any, compact: type[_Compact]) -> _Compact:
        """A list that the reader could cut is compact already."""
        return value if isinstance(value, compact) else compact.of(*self._items(name, value))

    def _items(self, name: str, value: Any) -> tuple[list[Spelt], list[int]]:
        if value is not None and not isinstance(value, list):
            self.refuse(name, f"{name} must be a list, not {shortened(shown(value))}")
        items = value or []
        return items, items.lines if isinstance(items, Items) else [self.line(name)] * len(items)

    def header(self) -> Header:
        architecture, cu_count, is_apu = map(self.get, ("ArchitectureName", "CUCount", "IsAPU"))
        if isinstance(architecture, dict):
            architecture, cu_count, is_apu = map(architecture.get, ("Architecture", "CUCount", "IsAPU"))
        if not isinstance(architecture, str):
            self.refuse("ArchitectureName", "the architecture must be a name such as gfx942")
        cu_count = None if cu_count is None else typed(cu_count)
        if cu_count is not None and (type(cu_count) is not int or not 0 < cu_count < 2**31):
            place = "ArchitectureName" if self.root.is_list else "CUCount"
            self.refuse(place, f"CUCount must be a positive whole number, not {shortened(str(cu_count))}")
        problem_type = typed(self.mapping("ProblemType"))
        dialect = self._dialect(problem_type)
        chip_ids = re.findall(r"device ([0-9a-f]{4})\b", shown(self.get("DeviceNames") or []).lower())
        return Header(
            root="list" if self.root.is_list else "mapping",
            dialect=dialect,
            architecture=str(architecture),
            cu_count=cu_count,
            library_type=self._library_type(dialect),
            problem_type=ProblemType(problem_type, dialect),
            on_request=self._on_request(),
            is_apu=None if is_apu is None or typed(is_apu) is None else bool(typed(is_apu)),
            chip_ids=tuple(sorted(set(chip_ids))),
        )

    def _on_request(self) -> tuple[str, ...]:
        metric = self.get("PerfMetric")
        special = [str(metric)] if isinstance(metric, str) and metric != "DeviceEfficiency" else []
        for flag, position in (("Fp16AltImpl", 11), ("Fp16AltImplRound", 13)):
            if self.get(position) == flag if self.root.is_list else typed(self.get(flag) or "false"):
                special.append(flag)
        return tuple(special)

    def _dialect(self, problem_type: dict[str, Any]) -> Dialect:
        # Only TensileLite's problem types know of these.
        looks_lite = not problem_type.keys().isdisjoint(("UseBias", "Activation", "UseScaleAlphaVec", "GroupedGemm"))
        if self.root.is_list:
            marker = self.get(LIBRARY_TYPE_POSITIONS["lite"])
            if isinstance(marker, str) and marker != "Fp16AltImpl":
                return "lite"
            if looks_lite and len(self.root.values) <= LIBRARY_TYPE_POSITIONS["classic"]:
                self._cut_short(
                    "its problem type is TensileLite's, but the library type that ends such a file is absent"
                )
            return "classic"
        return "lite" if looks_lite or "ExactLogic" in self.root.values else "classic"

    def _library_type(self, dialect: Dialect) -> str:
        place = LIBRARY_TYPE_POSITIONS[dialect] if self.root.is_list else "LibraryType"
        name = self.get(place) or "Euclidean"
        if name == "Matching":
            place, name = "Library", self.mapping("Library").get("distance", "Euclidean")
        if not isinstance(name, str):
            self.refuse(place, "the library type must be a name such as GridBased")
        if name not in METHODS and any(known.startswith(name) for known in METHODS):
            self._cut_short(f"its library type breaks off at {name!r}")
        return str(name)

    def _cut_short(self, evidence: str) -> NoReturn:
        raise InputError(f"this logic file seems cut short: {evidence}", line=len(self.lines))
