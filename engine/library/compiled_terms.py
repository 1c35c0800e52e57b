"""Reads the predicates that the build gave each compiled solution."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..logic.parts.names import compiled_type
from ..logic.parts.predicates import Term
from ..logic.parts.rules import UNKNOWN

_Demand = tuple[str, Any, str, tuple[float, ...]]
"""A term's rule, subject and source, and one solution's arguments."""
_ROUTED = frozenset(
    """
    TruePred OperationIdentifierEqual TypesEqual HighPrecisionAccumulate Activation UseGradient UseBias UseE GroupedGemm
    UseScaleAB UseScaleCD Sparse F32XdlMathOp SwizzleTensorA SwizzleTensorB StochasticRounding MXBlockA MXBlockB
    DataTypeMXSA DataTypeMXSB KernelLanguageCompatible ArithmeticUnitCompatible PersistentKernelCheck
    """.split()  # noqa: SIM905 - a list would take twenty lines
)
"""The way to the table has tested these, or only Tensile's own client can make them fail."""
_ON_ONE_SIZE = {
    "Free0SizeMultiple": (0, "a multiple of"),
    "FreeSizeAMultiple": (0, "a multiple of"),
    "Free1SizeMultiple": (1, "a multiple of"),
    "FreeSizeBMultiple": (1, "a multiple of"),
    "BatchSizeMultiple": (2, "a multiple of"),
    "BoundSizeMultiple": (3, "a multiple of"),
    "LeadingFree0SizesGreaterOrEqual": (0, "at least"),
    "LeadingFree1SizesGreaterOrEqual": (1, "at least"),
    "BatchSizeEqual": (2, "exactly"),
}
_ON_ANY_SIZE = {
    "SizeEqual": "exactly",
    "SizeGreaterThan": "above",
    "SizeLessThan": "below",
    "SizeMultiple": "a multiple of",
}
_OFFERS: dict[str, tuple[str, Callable[[Any], list[str]]]] = {
    "StridedBatched": ("batch layout", lambda is_strided: ["strided" if is_strided else "pointer array"]),
    "AmaxDCheck": ("amax output", lambda is_on: ["on" if is_on else "off"]),
    "BiasDataTypeWhiteList": ("bias type", lambda names: [*map(compiled_type, names)]),
    "BiasSrcWhiteList": ("bias source", lambda tensors: ["abcd"[each] for each in tensors]),
    "ActivationEnumWhiteList": (
        "activation",
        lambda names: [*map(str.lower, names), *(["swish"] if "Silu" in names else [])],
    ),
    "ActivationComputeType": ("activation type", lambda name: [compiled_type(name)]),
    "DataTypeE": ("auxiliary type", lambda name: [compiled_type(name)]),
    "UseScaleAlphaVec": ("alpha vector", lambda sides: ["along M"] if sides & 1 else []),
    "SupportDeviceUserArguments": ("device arguments", lambda is_on: ["on" if is_on else "off"]),
}


def conjuncts(predicate: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if predicate["type"] in ("And", "AMDGPU"):
        for part in predicate["value"] if isinstance(predicate["value"], list) else [predicate["value"]]:
            yield from conjuncts(part)
    else:
        yield predicate


def compiled_terms(solutions: list[dict[str, Any]]) -> list[Term]:
    found: dict[tuple[str, Any, str], list[tuple[int, tuple[float, ...]]]] = defaultdict(list)
    for place, solution in enumerate(solutions):
        predicates = [solution["problemPredicate"], solution.get("taskPredicate") or {"type": "TruePred"}]
        for predicate in predicates:
            if (name := predicate["type"]) == "And":
                predicates += predicate["value"]
            elif name not in _ROUTED:
                for rule, subject, source, arguments in _demands(name, predicate, solution):
                    found[rule, subject, source].append((place, arguments))
    return [term for key, demands in found.items() for term in _terms(key, demands, len(solutions))]


def _terms(key: tuple[str, Any, str], demands: list[tuple[int, tuple[float, ...]]], count: int) -> Iterator[Term]:
    """A solution may make one kind of demand twice, and each time goes into another term."""
    places, arguments = (np.array(part) for part in zip(*demands, strict=True))
    while len(places):
        _, firsts = np.unique(places, return_index=True)
        applies, columns = np.zeros(count, bool), np.ones((arguments.shape[1], count))
        applies[places[firsts]], columns[:, places[firsts]] = True, arguments[firsts].T
        yield Term(*key, applies, list(columns))
        places, arguments = np.delete(places, firsts), np.delete(arguments, firsts, axis=0)


def _demands(name: str, predicate: dict[str, Any], solution: dict[str, Any]) -> list[_Demand]:
    value: Any = predicate.get("value")
    if name in _OFFERS:
        subject, offered = _OFFERS[name]
        return [("offers", (subject, tuple(offered(value))), name, ())]
    if name in _ON_ONE_SIZE:
        return [] if value == 1 and name != "BatchSizeEqual" else [("size", _ON_ONE_SIZE[name], name, (value,))]
    match name:
        case "ActivationNoGuard":
            return [("request", name, name, ())] if value else []
        case "BufferLoadOffsetLimitCheck":
            a, b = (value["DUorMT0"], value["ShiftPtrElemA"]), (value["DUorMT1"], value["ShiftPtrElemB"])
            return [("offsets", "A", name, a), ("offsets", "B", name, b)]
        case "BufferLoadOffsetLimitCheck_Beta" | "BufferStoreOffsetLimitCheck":
            return [("offsets", "C" if "Load" in name else "D", name, (value, 0))] if value > 0 else []
        case "WorkgroupNumberCheck":
            return [("workgroups", None, name, (value[0], value[1], max(value[2], 1)))]
        case "GlobalSplitUCheckMinK":
            least = value if isinstance(value, int) else value[0] * value[1] if value[1] > 1 else 0
            return [("size", (3, "at least"), name, (least,))] if least else []
        case "WorkgroupMappingXCCCheck":
            return [("chiplets", None, name, tuple(value))] if value[0] > 1 else []
        case "WorkspaceCheck":
            return _workspace(value, solution)
        case "SynchronizerSizeCheck":
            is_rocm_7 = len(value) > 5
            flags = value[2] * value[3] * (value[4] if is_rocm_7 else value[4] // 64)
            return [("synchroniser", is_rocm_7, name, (value[0], value[1], flags, value[5] if is_rocm_7 else 0))]
        case "DeterministicMode":
            return [("request", name, name, ()) if value else ("atomics", None, name, ())]
        case "StrideAEqual" | "StrideBEqual" | "StrideCEqual" | "StrideDEqual":
            is_met = (predicate["index"], value) == (0, 1)
            return [] if is_met else [("stride", (name[6], range(3)[predicate["index"]]), name, (value,))]
        case _ if name in _ON_ANY_SIZE:
            return [("size", (range(4)[predicate["index"]], _ON_ANY_SIZE[name]), name, (value,))]
        case "AIGreaterThanEqual" | "AILessThanEqual":
            return [("intensity", "at least" if "Greater" in name else "at most", name, (value,))]
        case "AlphaValue" | "BetaValue":
            return [] if value == "Any" else [("scalar", name.removesuffix("Value").lower(), name, (float(value),))]
        case "BetaZero" | "BetaOne":
            return [("scalar", "beta", name, (int(name == "BetaOne"),))]
        case "CEqualsD":
            return [("in_place", None, name, ())]
        case "CDStridesEqual" | "LDCEqualsLDD":
            return [("same_strides", None, name, ())]
        case "Fp16AltImpl" | "Fp16AltImplRound":
            return [("request", name, name, ())]
    return [(UNKNOWN, None, name, ())]


def _workspace(value: list[int] | None, solution: dict[str, Any]) -> list[_Demand]:
    """ROCm 6's hipBLASLt gives the predicate its numbers. Otherwise they are the solution's own."""
    sizes, problem = solution["sizeMapping"], solution["problemType"]
    if is_lite := "useBias" in problem:
        split = sizes["globalSplitU"] if sizes.get("globalAccumulation", 0) > 1 else 1
        per_output, per_bias, split = value or (
            sizes["workspaceSizePerElemC"],
            sizes["workspaceSizePerElemBias"],
            split,
        )
        needs = (per_output * split, per_bias * split) if split > 1 else (0, 0)
    else:
        needs = (0 if sizes.get("streamK") else sizes["workspaceSizePerElemC"], 0)
    if not needs[0] and not problem.get("useGradient"):
        return []
    units = sizes["macroTile"][:2] if is_lite and not value else (1, 1)
    return [("workspace", None, "WorkspaceCheck", (*units, *needs))]
