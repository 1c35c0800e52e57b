"""Matches the names that profilers and clients print to a table's solutions.

A compiled table holds the real names. Those in a logic file are short and can be stale, so there the parameters decide.
"""

from collections import defaultdict
from typing import Any

import numpy as np

from ...domain.gemm_type import GemmType
from .header import ANY_GPU, Header
from .kernel_name import FEATURES, KernelName
from .problem_type import ProblemType
from .solutions import Solutions
from .spelt import typed
from .tiling import macro_tiles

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
_REWRITTEN = {"ISA", "TT", "WG", "AMAS", "VW", "ASEM", "GLVWA", "GLVWB", "PKA", "EPS", "NT", "AFC", "ONLL", "SNLL"}
"""The build derives these afresh, or spells them its own way, so a file's values need not be those in a name."""


def compiled_type(name: Any) -> str:
    return _COMPILED_TYPES.get(str(name).replace("_fnuz", ""), str(name))


def _abbreviated(value: Any) -> str | None:
    if isinstance(value, list):
        parts = [_abbreviated(part) for part in value]
        return None if None in parts or not parts else "_".join(map(str, parts))
    return str(int(value)).replace("-", "n") if isinstance(value, int) else None


def may_be_for(name: KernelName, kind: GemmType, architecture: str) -> bool:
    """Whether a table is worth reading, to judge by the way to it."""
    return name.is_custom or (
        name.transposes == kind.transposes.replace("C", "T")
        and name.a_type in (None, kind.a_type)
        and name.b_type in (None, kind.b_type)
        and name.output_type in (None, kind.output_type)
        and (name.architecture in (None, architecture) or architecture in ANY_GPU)
    )


def _is_for(name: KernelName, problem: ProblemType) -> bool:
    """Whether a logic file's problem type builds kernels with such a name."""
    kind = problem.kind
    offered = {feature for feature in FEATURES if getattr(kind, feature)}
    is_high_precision = bool(problem.values.get("HighPrecisionAccumulate"))
    return name.is_custom or (
        name.dialect in (None, problem.dialect)
        and name.multiply_type in (None, problem.multiply.name)
        and name.features <= offered
        and (not name.is_built or (name.features, name.is_high_precision) == (offered, is_high_precision))
    )


def solutions_named(header: Header, solutions: Solutions, text: str) -> np.ndarray:
    """The solutions that the first name in the text can stand for."""
    name = KernelName.parse(text) or KernelName.of(text.strip())
    return solutions_for(name, header, solutions)


def solutions_for(name: KernelName, header: Header, solutions: Solutions) -> np.ndarray:
    fits, is_compiled = bears(name, solutions), "GlobalIndex" in solutions.names
    if name.is_custom or (is_compiled and fits.any()) or not may_be_for(name, header.gemm_type, header.architecture):
        return np.flatnonzero(fits)
    if is_compiled:
        values, index = solutions.column("SolutionNameMin")
        tile = "_MT{}x{}x{}".format(*name.tile or ())
        fits = np.array([tile in str(each) and _is_alike(name, KernelName.of(str(each))) for each in values])[index]
    elif _is_for(name, header.problem_type):
        fits |= _agrees(name, solutions)
    return np.flatnonzero(fits)


def bears(name: KernelName, solutions: Solutions) -> np.ndarray:
    """For each solution, whether the table stores this very name for it."""
    fits = _custom_names(solutions) == name.text
    for key in ("SolutionNameMin", "KernelNameMin"):
        values, index = solutions.column(key)
        fits |= np.array([value == name.text for value in values], bool)[index]
    return fits & bool(name.text)


def _custom_names(solutions: Solutions) -> np.ndarray:
    """Empty for a generated kernel."""
    names = np.full(len(solutions), "", object)
    for key in ("CustomKernel", "CustomKernelName"):
        values, index = solutions.column(key)
        values = [value.get("name") if isinstance(value, dict) else value for value in values]
        own = np.array([str(each) if isinstance(each, str) and typed(each) else "" for each in values], object)[index]
        names = np.where(own != "", own, names)
    return names


def _is_alike(name: KernelName, stored: KernelName) -> bool:
    """Builds differ in which parameters they name, so only those in both are compared."""
    if name.is_built:
        is_same_problem = name.problem == stored.problem
    else:
        is_same_problem = name.output_type in (None, stored.output_type) and name.features <= stored.features
    return (
        is_same_problem
        and not stored.is_custom
        and name.tile == stored.tile
        and len({name.dialect, stored.dialect} - {None}) < 2
        and (name.instruction == stored.instruction or not (name.instruction or name.is_built))
        and all(
            stored.parameters.get(short, own)[: len(own)] == own
            for short, own in name.parameters.items()
            if short != "PKA"  # The compiler decides whether arguments can be preloaded.
        )
    )


def _agrees(name: KernelName, solutions: Solutions) -> np.ndarray:
    """For each generated solution, whether it has every numeric parameter of the name that the file gives."""
    fits = np.equal(macro_tiles(solutions).T, name.tile or 0).all(axis=1) & (_custom_names(solutions) == "")
    for place, wanted in enumerate(name.instruction[:2] if name.instruction else ()):
        fits &= solutions.numbers("MatrixInstruction", part=lambda sizes, place=place: sizes[place]) == wanted
    if not fits.any():
        return fits
    keys = defaultdict(list)
    for key in solutions.names:
        if not key.startswith("_"):
            with_digits = "".join(letter for letter in key if letter.isupper() or letter.isdigit())
            for short in {"".join(filter(str.isupper, key)), with_digits}:
                keys[short].append(key)
    for short in (name.parameters.keys() & keys.keys()) - _REWRITTEN:
        agrees, is_known = np.zeros(len(solutions), bool), np.zeros(len(solutions), bool)
        for key in keys[short]:
            values, index = solutions.column(key)
            spelt = [None if value is None else _abbreviated(typed(value)) for value in values]
            agrees |= np.array([each in name.parameters[short] for each in spelt])[index]
            is_known |= np.array([each not in (None, "n1") for each in spelt])[index]  # −1 asks the build to derive it.
        fits &= agrees | ~is_known
    return fits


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
    name = KernelName.of(origin["name"])
    fits = bears(name, solutions)
    if not name.is_custom and may_be_for(name, header.gemm_type, header.architecture):
        fits |= _agrees(name, solutions)
    named = np.flatnonzero(fits)
    found = named[solutions.numbers("SolutionIndex")[named] == origin["logic_index"]]
    return int(found[0]) if len(found) == 1 else None
