"""The terms that Tensile's build derives from each solution's parameters.

A file's own derived values can be stale, so they are used only where the parameters behind them are absent.
"""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from .predicates import Term
from .problem_type import ProblemType
from .rules import UNKNOWN, offers, on_size
from .solutions import Solutions
from .tiling import macro_tiles

MULTIPLES = {0: "AssertFree0ElementMultiple", 1: "AssertFree1ElementMultiple", 3: "AssertSummationElementMultiple"}
SIZE_ASSERTS = {
    "AssertSizeEqual": "exactly",
    "AssertSizeGreaterThan": "above",
    "AssertSizeLessThan": "below",
    "AssertSizeMultiple": "a multiple of",
}
_INTENSITIES = {"AssertAIGreaterThanEqual": "at least", "AssertAILessThanEqual": "at most"}
_KNOWN_ASSERTS = {
    *(*MULTIPLES.values(), *SIZE_ASSERTS, *_INTENSITIES, *(f"AssertStride{matrix}Equal" for matrix in "ABCD")),
    *("AssertAlphaValue", "AssertBetaValue", "AssertCEqualsD", "AssertMinApproxSize"),
}
_ACCUMULATIONS = ("SingleBuffer", "MultipleBuffer", "MultipleBufferSingleKernel")
_SINGLE, _MULTIPLE, _ONE_KERNEL = range(1, 4)


def derived_terms(solutions: Solutions, problem: ProblemType) -> list[Term]:
    derived = _Derivation(solutions, problem)
    terms = [*derived.sizes(), *derived.strides(), *derived.intensity(), *derived.caller()]
    if derived.lite:
        terms += [*derived.launch_limits(), *derived.epilogue()]
    for name in solutions.names:
        if name.startswith("Assert") and name not in _KNOWN_ASSERTS:
            terms.append(Term(UNKNOWN, None, name, solutions.numbers(name, 0, bool) > 0))
    return [term for term in terms if term.applies.any()]


class _Derivation:
    def __init__(self, solutions: Solutions, problem: ProblemType) -> None:
        self.number = number = solutions.numbers
        self.problem, self.lite = problem, problem.dialect == "lite"
        self.everywhere = np.ones(len(solutions), bool)
        self.tile_m, self.tile_n, self.depth = macro_tiles(solutions)
        self.tiled = ~np.isnan(self.tile_m + self.tile_n)
        self.split = number("GlobalSplitU", 1)
        self.stream_k = number("StreamK", 0) > 0
        self.width_name = "GlobalReadVectorWidth" if self.lite else "GlobalLoadVectorWidth"
        self.tile_is_contiguous = (not problem.transpose_a, problem.transpose_b)
        self.algorithm, stored = (
            number(name, np.nan, _accumulation) for name in ("GlobalSplitUAlgorithm", "_GlobalAccumulation")
        )
        converts = problem.compute.name != problem.output.name
        derived = np.where((self.algorithm == _SINGLE) & (not converts), 0, self.algorithm)
        self.accumulation = np.nan_to_num(np.where(np.isnan(derived) | (not self.lite), stored, derived))
        """How partial sums are kept: 0 for in the output itself."""

    def sizes(self) -> Iterator[Term]:
        number, problem = self.number, self.problem
        for index, name in MULTIPLES.items():
            multiple = self._depth_multiple() if index == 3 else number(name, 1)
            yield on_size(name, index, "a multiple of", multiple, multiple > 1)
        for index, operand in enumerate("AB"):
            if self.tile_is_contiguous[index] and problem.a.name != "i8x4":
                width = number(self.width_name + operand, 1)
                yield on_size(self.width_name + operand, index, "at least", width, width > 1)
        accumulates = (self.accumulation > 0) & ~self.stream_k
        if self.lite:
            yield on_size("GlobalSplitU", 3, "at least", 32 * self.split, accumulates & (self.split > 1))
        else:
            yield on_size("GlobalSplitU", 3, "at least", number("MinKForGSU", 256) * self.split, accumulates)
        for name, relation in SIZE_ASSERTS.items():
            for index in range(4):
                bound = number(name, -1, itemgetter(index))
                yield on_size(name, index, relation, bound, bound > (0 if name == "AssertSizeMultiple" else -1))
        batch = number("BatchSizeEqual")
        yield on_size("BatchSizeEqual", 2, "exactly", batch, ~np.isnan(batch))
        if problem.values.get("SwizzleTensorB"):
            yield on_size("SwizzleTensorB", 1, "a multiple of", self.tile_n, self.tiled)
        if problem.values.get("SwizzleTensorB") or (problem.values.get("SwizzleTensorA") and problem.transpose_b):
            yield on_size("swizzled tensor", 3, "a multiple of", self.depth, ~np.isnan(self.depth))

    def _depth_multiple(self) -> np.ndarray:
        multiple, problem = self.number(MULTIPLES[3], 1), self.problem
        if not self.lite:
            return multiple
        if problem.values.get("Sparse"):
            return np.full(len(multiple), 8.0)
        # A kernel that loads straight into registers has no tail loop in these layouts.
        direct = {"TT": "DirectToVgprA", "NN": "DirectToVgprB"}.get(problem.transposes, "")
        return np.where(self.number(direct, 0) > 0, np.fmax(multiple, self.depth), multiple)

    def strides(self) -> Iterator[Term]:
        number = self.number
        for matrix in "ABCD":
            for dimension in range(3):
                stride = number(name := f"AssertStride{matrix}Equal", -1, itemgetter(dimension))
                yield Term("stride", (matrix, dimension), name, stride >= 0, [stride])
        loads = (number("BufferLoad", 1) > 0) & self.tiled
        for index, (matrix, tile) in enumerate((("A", self.tile_m), ("B", self.tile_n))):
            contiguous, width = self.tile_is_contiguous[index], number(self.width_name + matrix, 1)
            shift = np.where(contiguous & (number(MULTIPLES[index], 1) < width), width, 0)
            yield offset_limit("BufferLoad", matrix, self.depth if contiguous else tile, shift, loads)
        extent, no_shift = self.tile_n, np.zeros(len(loads))
        if self.lite:
            yield offset_limit("BufferLoad", "C", extent, no_shift, loads)
        else:
            extent = np.minimum(extent, number("AssertSizeLessThan", np.inf, itemgetter(1)) - 1)
        yield offset_limit("BufferStore", "D", extent, no_shift, (number("BufferStore", 1) > 0) & self.tiled)

    def intensity(self) -> Iterator[Term]:
        for name, relation in _INTENSITIES.items():
            bound = self.number(name, -1)
            yield Term("intensity", relation, name, bound > 0, [bound])

    def caller(self) -> Iterator[Term]:
        number, is_split = self.number, self.split > 1
        layout = "pointer array" if self.problem.kind.pointer_batch else "strided"
        yield offers("batch layout", [layout], "StridedBatched", self.everywhere)
        for scalar in ("alpha", "beta"):
            value = number(name := f"Assert{scalar.title()}Value", 0)
            yield Term("scalar", scalar, name, value != 0, [value])
        yield Term("in_place", None, "AssertCEqualsD", number("AssertCEqualsD", 0) > 0)
        yield Term("atomics", None, "GlobalSplitU", is_split & (self.accumulation != _MULTIPLE))
        yield Term("atomics", None, "StreamKAtomic", self.stream_k & (number("StreamKAtomic", 0) > 0))
        compute_bytes = max(self.problem.compute.bytes, 4 if self.problem.values.get("HighPrecisionAccumulate") else 0)
        per_bias = np.zeros(len(is_split))
        if self.lite:
            split = np.where(self.algorithm >= _MULTIPLE, self.split, 1)
            split = np.where(np.isnan(self.algorithm), number("WorkspaceCheck", 1, itemgetter(2)), split)
            each = np.where(np.isnan(self.algorithm), number("WorkspaceCheck", 0, itemgetter(0)), compute_bytes)
            per_output = per_bias = np.where(split > 1, each * split, 0)
            applies = (per_output > 0) | self.problem.kind.gradient
        else:
            per_output = np.where(
                self.accumulation == _MULTIPLE, compute_bytes * self.split, number("_WorkspaceSizePerElemC", 0)
            )
            applies = (per_output > 0) & ~self.stream_k
        tiles, elements = np.nan_to_num([self.tile_m, self.tile_n], nan=1), np.ones((2, len(applies)))
        forms = {True: tiles, False: elements} if self.lite else {None: elements}
        for is_rocm_7_form, units in forms.items():
            yield Term("workspace", is_rocm_7_form, "WorkspaceCheck", applies, [*units, per_output, per_bias])

    def launch_limits(self) -> Iterator[Term]:
        number, tiles = self.number, [self.tile_m, self.tile_n]
        has_limit = number("InternalSupportParams", 1, itemgetter("KernArgsVersion")) >= 1
        applies = has_limit & ~self.stream_k & self.tiled
        yield Term("workgroups", None, "KernArgsVersion", applies, [*tiles, np.maximum(self.split, 1)])
        per_store = number("NumElementsPerBatchStore", 0)
        stores = np.where(per_store > 0, number("NumElementsPerThread", 1) // np.maximum(per_store, 1), 1)
        flags = number("MIWaveTile", 1, lambda tile: tile[0] * tile[1]) * (number("NumThreads", 64) // 64) * stores
        applies = (self.algorithm == _ONE_KERNEL) & ~self.stream_k & self.tiled & (flags > 0)
        yield Term("synchroniser", None, "MultipleBufferSingleKernel", applies, [*tiles, flags, self.split])
        count, group = np.maximum(number("WorkGroupMappingXCC", 1), 1), number("WorkGroupMappingXCCGroup")
        yield Term("chiplets", None, "WorkGroupMappingXCC", ~np.isnan(group) & (count > 1), [count, group])

    def epilogue(self) -> Iterator[Term]:
        problem, values, gemm = self.problem, self.problem.values, self.problem.kind
        offered = {("amax output", "OutputAmaxD"): ["on" if gemm.amax else "off"]}
        if gemm.bias:
            usual = [problem.data_type("DataType"), problem.compute, problem.output]
            named = values.get("BiasDataTypeList")
            types = (
                [*map(problem.type_of, named)]
                if isinstance(named, list)
                else [each for each in usual if each.bytes > 1]
            )
            offered["bias type", "BiasDataTypeList"] = list(dict.fromkeys(each.name for each in types))
            offered["bias source", "BiasSrc"] = [str(values.get("BiasSrc", "D")).lower()]
        if gemm.activation:
            computed = (
                problem.data_type("ActivationComputeDataType").name if "ActivationComputeDataType" in values else None
            )
            smooth = [] if gemm.compute_type == "i32" else ["gelu", "silu", "swish", "sigmoid"]
            offered["activation", "ActivationType"] = ["dgelu"] if gemm.gradient else ["relu", "clamp", *smooth]
            if computed:
                offered["activation type", "ActivationComputeDataType"] = [computed]
        if gemm.auxiliary:
            offered["auxiliary type", "DataTypeE"] = [problem.data_type("DataTypeE", "DestDataType", "DataType").name]
        if values.get("UseScaleAlphaVec") == 2:
            offered["alpha vector", "UseScaleAlphaVec"] = ["along N"]
        if gemm.grouped and values.get("SupportUserArgs") in (False, 0):
            offered["device arguments", "SupportUserArgs"] = ["off"]
        return (offers(subject, names, source, self.everywhere) for (subject, source), names in offered.items())


def _accumulation(name: Any) -> float | None:
    return _ACCUMULATIONS.index(name) + 1 if name in _ACCUMULATIONS else _SINGLE if name else None


def offset_limit(source: str, matrix: str, extent: np.ndarray, shift: np.ndarray, applies: np.ndarray) -> Term:
    applies = applies & (extent > 0)
    source = f"{source}: offsets in {matrix} have 32 bits"
    return Term("offsets", matrix, source, applies, [np.where(applies, extent, 1), shift])


def undecided(parameters: dict[str, Any], cu_count: int | None) -> list[str]:
    """What one solution needs that its table and the call do not decide, each completing "it needs …"."""

    def above(name: str, floor: int) -> bool:
        return isinstance(value := parameters.get(name), int | float) and value > floor

    open_questions = {
        "room in the workspace for Stream-K's partial tiles": above("StreamK", 0) and not above("StreamKAtomic", 0),
        f"the CU count to be a multiple of {parameters.get('WorkGroupMappingXCC')}; choose a device to decide it": (
            above("WorkGroupMappingXCC", 1) and parameters.get("WorkGroupMappingXCCGroup") == -1 and not cu_count
        ),
        "the limits set by the header of its assembly file to hold (CustomKernelName)": (
            "GlobalIndex" not in parameters and (parameters.get("CustomKernelName") or parameters.get("CustomKernel"))
        ),
    }
    return [need for need, applies in open_questions.items() if applies]
