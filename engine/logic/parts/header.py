"""What a logic file says about itself, whichever layout it has."""

import re
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

import numpy as np

from ...domain.devices import Device
from ...plumbing.errors import InputError
from ...plumbing.words import counted, listed, shortened
from ..yaml.cuts import Root
from .problem_type import Dialect, ProblemType
from .spelt import Spelt, shown, typed

SIGNATURE = re.compile(rb"MinimumRequiredVersion|ArchitectureName|ScheduleName|ProblemType|SolutionIndex")
ANY_GPU = ("fallback", "gfx000")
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
_LIBRARY_TYPES = ("Equality", "GridBased", "Euclidean", "Range", "FreeSize", "Prediction", "DecisionTree")
_SHORTEST_LIST = 9
_REQUIRED_KEYS = ("ArchitectureName", "ProblemType", "Solutions", "LibraryType")


@dataclass(frozen=True, slots=True)
class Header:
    root: Literal["list", "mapping"]
    dialect: Dialect
    architecture: str
    cu_count: int | None
    library_type: str
    problem_type: ProblemType
    on_request: tuple[str, ...]
    """The metric and flags that a caller must ask for before the library looks in this file."""
    is_apu: bool | None = None

    @property
    def is_batched_grid(self) -> bool:
        """A classic grid ignores the batch. TensileLite's reads or folds it, and takes the last of tied rows."""
        return (self.library_type, self.dialect) == ("GridBased", "lite")

    def winners(self, first: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Of each run of equal keys in the sorted table, the place of the row that selection takes."""
        return end - 1 if self.is_batched_grid else first

    @property
    def key_columns(self) -> list[int]:
        """Which numbers of a key the search reads."""
        if self.library_type == "Range":
            return list(range(8))
        return [0, 1, 2, 3] if self.library_type == "Equality" or self.is_batched_grid else [0, 1, 3]

    @property
    def key_width(self) -> int:
        return self.key_columns[-1] + 1

    def summary(self) -> dict[str, Any]:
        problem = self.problem_type
        return {
            "architecture": self.architecture,
            "cu_count": self.cu_count,
            "library_type": self.library_type,
            "input_type": problem.inputs,
            "output_type": problem.output.name,
            "compute_type": problem.compute.name,
            "transposes": problem.transposes,
            "features": problem.features,
            "on_request": list(self.on_request),
            "dialect": self.dialect,
            "root": self.root,
        }

    def serves(self, device: Device) -> bool:
        is_built_for = self.architecture in (device.architecture, *ANY_GPU)
        return is_built_for and self.cu_count in (None, device.compute_units)


class Fields:
    """The root's children under the names of the mapping layout."""

    def __init__(self, root: Root, line_count: int) -> None:
        self.root = root
        self._line_count = line_count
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
        """The child as it was read, or None if it is absent or null."""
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
        return Header(
            root="list" if self.root.is_list else "mapping",
            dialect=dialect,
            architecture=str(architecture),
            cu_count=cu_count,
            library_type=self._library_type(dialect),
            problem_type=ProblemType(problem_type, dialect),
            on_request=self._on_request(),
            is_apu=None if is_apu is None or typed(is_apu) is None else bool(typed(is_apu)),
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
        if name not in _LIBRARY_TYPES and any(known.startswith(name) for known in _LIBRARY_TYPES):
            self._cut_short(f"its library type breaks off at {name!r}")
        return str(name)

    def _cut_short(self, evidence: str) -> NoReturn:
        raise InputError(f"this logic file seems cut short: {evidence}", line=self._line_count)
