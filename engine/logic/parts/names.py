"""Matches the `Cijk_…` names that profilers and clients print to a file's solutions.

The build abbreviates a parameter to its capital letters. Stored names can be stale, so parameters decide.
"""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from .header import Header
from .problem_type import ProblemType
from .solutions import Solutions
from .spelt import typed
from .tiling import macro_tiles

KERNEL_NAME = re.compile(r"Cijk_A(ilk|lik)C?_B(ljk|jlk)C?_\w*?MT(\d{1,9})x(\d{1,9})x(\d{1,9})(\w*)")
_PARAMETER = re.compile(r"_([A-Z]+)(n?\d+(?:_n?\d+(?![A-Za-z\d]))*)(?![A-Za-z\d])")
_COMPILED_TYPES = {
    "Float": "f32",
    "Double": "f64",
    "ComplexFloat": "c32",
    "ComplexDouble": "c64",
    "Half": "f16",
    "Int8x4": "i8x4",
    "Int32": "i32",
    "BFloat16": "bf16",
    "Int8": "i8",
    "Int64": "i64",
    "XFloat32": "xf32",
    "Float8": "f8",
    "BFloat8": "bf8",
    "Float8BFloat8": "f8/bf8",
    "BFloat8Float8": "bf8/f8",
    "Float6": "f6",
    "BFloat6": "bf6",
    "Float4": "f4",
    "E8": "e8m0",
    "E5M3": "e5m3",
}
_REWRITTEN = {"ISA", "TT", "WG", "AMAS", "VW"}
"""The build derives these afresh, or spells them its own way, so a file's values need not be those in a name."""


def compiled_type(name: Any) -> str:
    return _COMPILED_TYPES.get(str(name).replace("_fnuz", ""), str(name))


def _abbreviated(value: Any) -> str | None:
    if isinstance(value, list):
        parts = [_abbreviated(part) for part in value]
        return None if None in parts or not parts else "_".join(map(str, parts))
    return str(int(value)).replace("-", "n") if isinstance(value, int) else None


def is_for(problem: ProblemType, name: re.Match[str]) -> bool:
    return transposes_in(name) == problem.transposes and _has_types(problem, name[0])


def transposes_in(name: re.Match[str]) -> str:
    return "NT"[name[1] == "lik"] + "NT"[name[2] == "jlk"]


def _has_types(problem: ProblemType, name: str) -> bool:
    """The types come after the indices, as in HHS or, where all agree, S."""
    types = name.split("_")[3].replace("N", "")
    letters = (
        problem.data_type(*keys).letter.replace("N", "")
        for keys in (("DataTypeA", "DataType"), ("DataType", "MacDataTypeA"))
    )
    return types.startswith(("MT", *letters))


def solutions_named(problem: ProblemType, solutions: Solutions, name: str) -> np.ndarray:
    """The solutions that agree with every numeric parameter in the name that the file has."""
    found = KERNEL_NAME.search(name)
    if not found or not is_for(problem, found):
        return np.empty(0, np.intp)
    fits = np.equal(macro_tiles(solutions).T, list(map(int, found.groups()[2:5]))).all(axis=1)
    if instruction := re.search(r"_MI(\d{1,9})x(\d{1,9})x", found[6]):
        for place in range(2):
            size = solutions.numbers("MatrixInstruction", part=lambda sizes, place=place: sizes[place])
            fits &= size == int(instruction[place + 1])
    keys = defaultdict(list)
    for key in solutions.names:
        if not key.startswith("_"):
            keys["".join(filter(str.isupper, key))].append(key)
    for short, wanted in _PARAMETER.findall(found[6]):
        wanted = re.sub(r"(?<!\d)0+(?=\d)", "", wanted)  # Old releases pad numbers with zeros.
        agrees, is_known = np.zeros(len(solutions), bool), np.zeros(len(solutions), bool)
        for key in keys[short] if short not in _REWRITTEN else ():
            values, index = solutions.column(key)
            spelt = [None if value is None else _abbreviated(typed(value)) for value in values]
            agrees |= np.array([each == wanted for each in spelt])[index]
            is_known |= np.array([each not in (None, "n1") for each in spelt])[index]  # −1 asks the build to derive it.
        fits &= agrees | ~is_known
    # A name copied from the file itself counts, even if it is stale.
    for key in ("SolutionNameMin", "KernelNameMin"):
        values, index = solutions.column(key)
        fits |= np.array([value == found[0] for value in values])[index]
    return np.flatnonzero(fits)


def _is_same_problem(problem: ProblemType, compiled: dict[str, Any]) -> bool:
    types = [compiled_type(compiled.get(key)) for key in ("aType", "bType", "dType")]
    switches = ("UseBias", "UseE", "UseScaleAB", "UseScaleCD", "UseScaleAlphaVec", "GroupedGemm", "Sparse")
    return (
        types == [problem.a.name, problem.b.name, problem.output.name]
        and (compiled.get("f32XdlMathOp") == "XFloat32") == (problem.multiply.name == "xf32")
        and all(
            bool(compiled.get(key[0].lower() + key[1:])) == bool(problem.values.get(key))
            for key in (*switches, "HighPrecisionAccumulate")
        )
    )


def credited_solution(header: Header, solutions: Solutions, origin: dict[str, Any]) -> int | None:
    """The file's solution that a compiled one was built from. Many files share each index, so all else must agree."""
    if origin["architecture"] != header.architecture or not _is_same_problem(
        header.problem_type, origin["problem_type"]
    ):
        return None
    named = solutions_named(header.problem_type, solutions, origin["name"])
    found = named[solutions.numbers("SolutionIndex")[named] == origin["logic_index"]]
    return int(found[0]) if len(found) == 1 else None
