"""Reads what the time model needs from a kernel's name, or from a table's solutions."""

import math
import re
from functools import lru_cache

import numpy as np

from ...estimates.traits import Traits
from .kernel_name import KernelName
from .problem_type import Dialect
from .solutions import Solutions
from .tiling import macro_tiles

_USUAL_THREADS, _USUAL_PREFETCH, _USUAL_WIDTH = 256, 2, 4
_ONLY_IN_A_NAME = re.compile(r"_(?:M[TI]\d[\dx]*|WG\d+(?:_\d+)*|(?:G[RL]VW[AB]|PGR)n?\d+)(?![^_])")


def traits_of_name(name: KernelName, split: int | None = None) -> Traits | None:
    """None if the name gives no tile. `split` is the one that ran, since hipBLASLt's names leave it out."""
    if name.tile is None or 0 in name.tile:
        return None
    is_lite, group = name.dialect == "lite" or name.is_custom, name.parameters.get("WG", ("",))[0].split("_")
    widths = (name.number(f"GRVW{side}") or name.number(f"GLVW{side}") or _USUAL_WIDTH for side in "AB")
    prefetch = name.number("PGR")
    return Traits(
        *name.tile,
        max(split or name.split or (0 if is_lite else 1), 0),
        bool(name.stream_k),
        name.instruction[0] if name.instruction else 0,
        (math.prod(map(int, group)) if all(map(str.isdecimal, group)) else 0) or _USUAL_THREADS,
        name.parameters.get("ISA") == ("000",),
        is_lite,
        _USUAL_PREFETCH if prefetch is None else prefetch,
        *(width if width > 0 else _USUAL_WIDTH for width in widths),
    )


@lru_cache(8192)
def _traits_of_parts(parts: str) -> Traits | None:
    """Reading only the parts that matter is many times faster than reading a whole name."""
    name = KernelName.parse(f"Cijk{parts}")
    return name and traits_of_name(name)


def traits_of_solutions(solutions: Solutions, dialect: Dialect) -> Traits:
    """Arrays with an element for each solution. The tile is NaN where the table does not give it."""
    number, is_lite = solutions.numbers, dialect == "lite"
    names, name_of = solutions.column("SolutionNameMin")
    # A compiled solution keeps most of its parameters only in its name.
    is_compiled = "GlobalIndex" in solutions.names
    parts = ["".join(_ONLY_IN_A_NAME.findall(name)) if is_compiled and name else "" for name in names]
    usual = Traits(0, 0, 0, 0, 0, 0, _USUAL_THREADS, 0, is_lite, _USUAL_PREFETCH, _USUAL_WIDTH, _USUAL_WIDTH)
    named = Traits(*np.array([_traits_of_parts(each) or usual for each in parts], float).reshape(-1, len(usual)).T)
    named = named.take(name_of)

    def own(found: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
        return np.where(found > 0, found, otherwise)

    width_name = "GlobalReadVectorWidth" if is_lite else "GlobalLoadVectorWidth"
    prefetch = number("PrefetchGlobalRead")
    tile_m, tile_n, depth = macro_tiles(solutions)
    return Traits(
        tile_m,
        tile_n,
        depth,
        np.maximum(number("GlobalSplitU", 1), 0),
        number("StreamK", 0) > 0,
        own(number("MatrixInstruction", part=lambda sizes: sizes[0]), named.instruction_m),
        own(number("WorkGroup", part=math.prod), named.threads),
        (number("KernelLanguage", 0, lambda name: name == "Source") > 0) | (number("SourceKernel", 0) > 0),
        np.full(len(solutions), is_lite),
        np.where(np.isnan(prefetch), named.prefetch, prefetch),
        own(number(f"{width_name}A"), named.load_width_a),
        own(number(f"{width_name}B"), named.load_width_b),
    )
