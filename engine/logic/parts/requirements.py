"""The predicates that Tensile derives from each solution's parameters, for packed strides."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from ...domain.gemm import tile_count
from ...domain.shape import Sizes
from .predicates import Conditions, Predicate
from .problem_type import ProblemType
from .solutions import Solutions
from .tiling import macro_tiles

KEY_AXES = ("m", "n", "batch", "k")
KEY_LABELS = ("M", "N", "batch", "K")
MULTIPLES = {0: "AssertFree0ElementMultiple", 1: "AssertFree1ElementMultiple", 3: "AssertSummationElementMultiple"}
_WORKSPACE_LIMIT = 128 << 20


def _divides(size: np.ndarray, divisor: np.ndarray) -> np.ndarray:
    return np.rint(size / divisor) * divisor == size  # Several times faster than a float remainder.


_COMPARISONS: dict[str, Callable[[Any, Any], np.ndarray]] = {
    "a multiple of": _divides,
    "at least": np.greater_equal,
    "exactly": np.equal,
    "above": np.greater,
    "below": np.less,
}
SIZE_ASSERTS = {
    "AssertSizeEqual": "exactly",
    "AssertSizeGreaterThan": "above",
    "AssertSizeLessThan": "below",
    "AssertSizeMultiple": "a multiple of",
}


def _on_size(source: str, index: int, relation: str, bound: np.ndarray, applies: np.ndarray) -> Predicate:
    return Predicate(
        source,
        applies,
        [np.where(applies, bound, 1)],
        lambda sizes, bound: _COMPARISONS[relation](getattr(sizes, KEY_AXES[index]), bound),
        lambda bound: f"{KEY_LABELS[index]} to be {relation} {bound:.0f}",
        is_limit=relation == "below",
    )


def conditions_of(solutions: Solutions, problem: ProblemType, cu_count: int | None) -> Conditions:
    derived = _Derivation(solutions, problem)
    predicates = [*derived.sizes(), *derived.strides(), *derived.intensity()]
    if problem.dialect == "lite":
        predicates += derived.launch_limits(cu_count)
    return Conditions(predicates, len(solutions))


class _Derivation:
    def __init__(self, solutions: Solutions, problem: ProblemType) -> None:
        self.number = number = solutions.numbers
        self.problem = problem
        self.lite = problem.dialect == "lite"
        self.tile_m, self.tile_n, self.depth = macro_tiles(solutions)
        self.tiled = ~np.isnan(self.tile_m + self.tile_n)
        self.split = number("GlobalSplitU", 1)
        self.stream_k = number("StreamK", 0) > 0
        self.width_name = "GlobalReadVectorWidth" if self.lite else "GlobalLoadVectorWidth"
        self.tile_is_contiguous = (not problem.transpose_a, problem.transpose_b)

    def sizes(self) -> Iterator[Predicate]:
        number, problem = self.number, self.problem
        for index, name in MULTIPLES.items():
            multiple = number(name, 1)
            yield _on_size(name, index, "a multiple of", multiple, multiple > 1)
        for index, operand in enumerate("AB"):
            if self.tile_is_contiguous[index] and problem.a.name != "i8x4":
                width = number(self.width_name + operand, 1)
                yield _on_size(self.width_name + operand, index, "at least", width, width > 1)
        accumulates = (number("_GlobalAccumulation", 0, lambda value: value is not None) > 0) & ~self.stream_k
        if self.lite:
            yield _on_size("GlobalSplitU", 3, "at least", 32 * self.split, accumulates & (self.split > 1))
        else:
            yield _on_size("GlobalSplitU", 3, "at least", number("MinKForGSU", 256) * self.split, accumulates)
        for name, relation in SIZE_ASSERTS.items():
            for index in range(4):
                bound = number(name, -1, itemgetter(index))
                yield _on_size(name, index, relation, bound, bound > (0 if name == "AssertSizeMultiple" else -1))
        batch = number("BatchSizeEqual")
        yield _on_size("BatchSizeEqual", 2, "exactly", batch, ~np.isnan(batch))
        if problem.values.get("SwizzleTensorB"):
            yield _on_size("SwizzleTensorB", 1, "a multiple of", self.tile_n, self.tiled)
        if problem.values.get("SwizzleTensorB") or (problem.values.get("SwizzleTensorA") and problem.transpose_b):
            yield _on_size("swizzled tensor", 3, "a multiple of", self.depth, ~np.isnan(self.depth))

    def strides(self) -> Iterator[Predicate]:
        number, problem = self.number, self.problem
        # Each matrix's contiguous index, then its other one, as positions in a key.
        layouts = {"A": (3, 0) if problem.transpose_a else (0, 3), "B": (1, 3) if problem.transpose_b else (3, 1)}
        layouts |= {"C": (0, 1), "D": (0, 1)}
        for matrix, layout in layouts.items():
            for dimension in range(3):
                stride = number(f"AssertStride{matrix}Equal", -1, itemgetter(dimension))
                yield Predicate(
                    f"AssertStride{matrix}Equal",
                    stride >= 0,
                    [stride],
                    partial(_stride_equals, layout[:dimension]),
                    partial("stride {} of {} to be {:.0f}".format, dimension, matrix),
                )
        loads = (number("BufferLoad", 1) > 0) & self.tiled
        for index, (matrix, data_type, tile) in enumerate(
            (("A", problem.a, self.tile_m), ("B", problem.b, self.tile_n))
        ):
            contiguous = self.tile_is_contiguous[index]
            width = number(self.width_name + matrix, 1)
            shift = width * (contiguous & (number(MULTIPLES[index], 1) < width))
            extent = self.depth if contiguous else tile
            yield _offset_limit("BufferLoad", matrix, layouts[matrix][0], extent, shift, data_type.bytes, loads)
        extent = self.tile_n
        if not self.lite:
            extent = np.minimum(extent, number("AssertSizeLessThan", np.inf, itemgetter(1)) - 1)
        stores = (number("BufferStore", 1) > 0) & self.tiled
        yield _offset_limit("BufferStore", "D", 0, extent, 0, problem.output.bytes, stores)

    def intensity(self) -> Iterator[Predicate]:
        a, b, c = self.problem.a.bytes, self.problem.b.bytes, self.problem.output.bytes

        def within(compare: np.ufunc, sizes: Sizes, bound: np.ndarray) -> np.ndarray:
            m, n, k, _ = sizes
            return compare(2 * m * n * k / np.maximum(m * k * a + k * n * b + m * n * c, 1), bound)

        for name, compare, words in (
            ("AssertAIGreaterThanEqual", np.greater_equal, "at least"),
            ("AssertAILessThanEqual", np.less_equal, "at most"),
        ):
            bound = self.number(name, -1)
            requirement = partial("{} {:g} operations for each byte of A, B and C".format, words)
            yield Predicate(name, bound > 0, [bound], partial(within, compare), requirement)

    def launch_limits(self, cu_count: int | None) -> Iterator[Predicate]:
        number = self.number
        yield Predicate(
            "KernArgsVersion",
            (number("InternalSupportParams", 1, itemgetter("KernArgsVersion")) >= 1) & ~self.stream_k & self.tiled,
            [self.tile_m, self.tile_n, np.maximum(self.split, 1)],
            lambda sizes, tile_m, tile_n, split: tile_count(sizes, tile_m, tile_n) * split * sizes.batch <= 2**24,
            lambda *_: f"at most {2**24:,} workgroups",
            is_limit=True,
        )
        single_kernel = number("GlobalSplitUAlgorithm", 0, lambda name: name == "MultipleBufferSingleKernel") > 0
        per_store = number("NumElementsPerBatchStore", 0)
        stores = np.where(per_store > 0, number("NumElementsPerThread", 1) // np.maximum(per_store, 1), 1)
        flags = number("MIWaveTile", 1, lambda tile: tile[0] * tile[1]) * (number("NumThreads", 64) // 64) * stores
        yield Predicate(
            "MultipleBufferSingleKernel",
            single_kernel & self.tiled & (flags > 0),
            [self.tile_m, self.tile_n, 409_600 // np.maximum(flags, 1)],
            lambda sizes, tile_m, tile_n, most: tile_count(sizes, tile_m, tile_n) <= most,
            lambda _m, _n, most: f"at most {most:,.0f} tiles",
            is_limit=True,
        )
        split = number("WorkspaceCheck", 1, itemgetter(2))
        yield Predicate(
            "WorkspaceCheck",
            split > 1,
            [number("WorkspaceCheck", 0, itemgetter(0)) * split],
            lambda sizes, per_output: sizes.m * sizes.n * sizes.batch * per_output <= _WORKSPACE_LIMIT,
            lambda per_output: f"its partial sums, {per_output:.0f} bytes for each output, to fit in 128 MiB",
            is_limit=True,
        )
        chiplets = np.maximum(number("WorkGroupMappingXCC", 1), 1)
        group = number("WorkGroupMappingXCCGroup")
        group = np.where(group == -1, cu_count or 0, group)
        yield Predicate(
            "WorkGroupMappingXCC",
            ~np.isnan(group) & ((np.log2(chiplets) % 1 != 0) | ~_divides(group, chiplets)),
            [chiplets, group],
            lambda sizes, chiplets, _: sizes.m < 0 * chiplets,
            lambda chiplets, group: (
                f"its chiplet count, {chiplets:.0f}, to be a power of two"
                + (f" that divides {group:.0f}" if group else "")
            ),
        )


def _stride_equals(inner: tuple[int, ...], sizes: Sizes, stride: np.ndarray) -> np.ndarray:
    packed = np.ones_like(sizes.m)
    for index in inner:
        packed = packed * getattr(sizes, KEY_AXES[index])
    return packed == stride


def _offset_limit(
    source: str, matrix: str, index: int, extent: np.ndarray, shift: Any, element_bytes: float, applies: np.ndarray
) -> Predicate:
    """(leading dimension × extent + shift) × bytes < 2³², solved for the leading dimension."""
    applies = applies & (extent > 0) & (element_bytes > 0)
    limit = np.ceil((2**32 / (element_bytes or 1) - shift) / np.where(applies, extent, 1))
    return _on_size(f"{source}: offsets in {matrix} have 32 bits", index, "below", limit, applies)


def undecided(parameters: dict[str, Any], problem: ProblemType, cu_count: int | None) -> list[str]:
    """The predicates of one solution that the sizes do not decide, each completing "it needs …"."""

    def above(name: str, floor: int) -> bool:
        return isinstance(value := parameters.get(name), int | float) and value > floor

    split = above("GlobalSplitU", 1)
    open_questions = {
        "the caller to give it enough workspace": (
            above("_WorkspaceSizePerElemC", 0) and (split or above("StreamK", 0) or problem.dialect == "classic")
        ),
        "the caller not to ask for deterministic results": (
            (split and parameters.get("_GlobalAccumulation") != "MultipleBuffer")
            or (above("StreamK", 0) and above("StreamKAtomic", 0))
        ),
        f"alpha to be {parameters.get('AssertAlphaValue')} (AssertAlphaValue)": parameters.get("AssertAlphaValue"),
        f"beta to be {parameters.get('AssertBetaValue')} (AssertBetaValue)": parameters.get("AssertBetaValue"),
        "C and D to be one buffer (AssertCEqualsD)": parameters.get("AssertCEqualsD"),
        "its bound on operations per byte to hold if beta is not 0; it was tested for beta = 0": (
            above("AssertAIGreaterThanEqual", 0) or above("AssertAILessThanEqual", 0)
        ),
        f"the CU count to be a multiple of {parameters.get('WorkGroupMappingXCC')}; choose a device to decide it": (
            above("WorkGroupMappingXCC", 1) and parameters.get("WorkGroupMappingXCCGroup") == -1 and not cu_count
        ),
        "a tile count that its persistent workgroups can index (PersistentKernel)": parameters.get("PersistentKernel"),
        "the limits set by the header of its assembly file to hold (CustomKernelName)": (
            parameters.get("CustomKernelName") or parameters.get("CustomKernel")
        ),
    }
    return [need for need, applies in open_questions.items() if applies]
