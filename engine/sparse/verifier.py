"""MLIR's rules for an encoding, and the inverse map that it infers."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from .affine import Expression, add, dimension, multiply
from .encoding import WIDTHS, Encoding
from .levels import RANGED_FORMATS, Part

Breach = tuple[str | int, str]
"""A breach pairs a key or a level's number with a message."""


def _is_block_map(parts: Sequence[Part | None]) -> bool:
    blocks: dict[int, int | None] = {}
    for part in parts:
        if part is None:
            return False
        if blocks.get(part.dimension) != part.block if part.operator == "mod" else part.dimension in blocks:
            return False
        blocks[part.dimension] = part.operator and part.block
    return any(part and part.operator == "mod" for part in parts)


def true_inverse(encoding: Encoding) -> dict[int, Expression]:
    levels = reversed(list(enumerate(encoding.levels)))
    places = {part[:2]: (at, part.block) for at, level in levels if (part := level.part)}
    inverse: dict[int, Expression] = {}
    for number in range(encoding.rank):
        if (number, None) in places:
            inverse[number] = dimension(places[number, None][0])
        elif (number, "floordiv") in places and (number, "mod") in places:
            (outer, block), (inner, other_block) = places[number, "floordiv"], places[number, "mod"]
            if block == other_block:
                inverse[number] = add(multiply(dimension(outer), block), dimension(inner))
    return inverse


def inferred_inverse(encoding: Encoding) -> list[Expression] | None:
    """For blocks, MLIR lists the bare levels first, which is not always right."""
    parts, inverse = [level.part for level in encoding.levels], true_inverse(encoding)
    if encoding.symbol_count:
        return None
    if len(parts) == len(inverse) == encoding.rank and all(part and not part.operator for part in parts):
        return list(inverse.values())
    if not _is_block_map(parts):
        return None
    bare = [part.dimension for part in parts if part and not part.operator]
    return [inverse[number] for number in [*bare, *(number for number in inverse if number not in bare)]]


def breaches(encoding: Encoding, written_inverse: Sequence[Expression] = ()) -> Iterator[Breach]:
    """Breaches come in the order in which MLIR checks; it reports only the first."""
    for key, width in encoding.widths.items():
        if width not in WIDTHS:
            yield key, f"{key} must be 8, 16, 32 or 64, or 0 for the index type, not {width}"
    yield from _format_breaches(encoding)
    levels = encoding.levels
    if not levels:
        yield "map", "an encoding needs a map with at least one level, such as map = (i) -> (i : compressed)"
    inverse, recoverable = inferred_inverse(encoding), true_inverse(encoding)
    if inverse is None and not encoding.symbol_count:
        usage = "either bare or as `floordiv` with a later `mod` by the same constant above 1"
        yield "map", f"the map cannot be inverted: use each dimension once, {usage}"
    for at, level in enumerate(levels):
        if inverse is not None and level.part and level.part.dimension not in recoverable:
            name = encoding.names()[0][level.part.dimension]
            yield at, f"this level needs a later `{name} mod {level.part.block}`; without one MLIR crashes"
    if written_inverse and list(written_inverse) != inverse:
        yield "map", "the dimensions' expressions differ from the inverse that MLIR infers; they can be left out"
    if encoding.rank > len(levels):
        yield "map", f"{encoding.rank} dimensions need at least as many levels, not {len(levels)}"
    if encoding.slices and encoding.rank != len(levels):
        yield "map", "a map with slices needs exactly one level for each dimension"


def _format_breaches(encoding: Encoding) -> Iterator[Breach]:
    levels = encoding.levels
    formats = [level.format for level in levels]
    for name, run in groupby(range(len(levels)), formats.__getitem__):
        first, *rest = run
        if name == "singleton" and (first == 0 or formats[first - 1] not in RANGED_FORMATS):
            yield first, "a singleton level must follow a compressed or loose_compressed one, usually (nonunique)"
        if name == "singleton" and len({"soa" in levels[at].properties for at in (first, *rest)}) > 1:
            yield first, "give soa to all of these singleton levels or to none"
        if name == "batch" and first:
            yield first, "batch levels must come before all others"
    for at, level in enumerate(levels):
        if "soa" in level.properties and level.format != "singleton":
            yield at, "only singleton levels can be soa"
    if "structured" not in formats:
        return
    at, parts = formats.index("structured"), [level.part for level in levels]
    if at != len(levels) - 1:
        yield at, "a structured level must be the last"
    if set(formats[:at]) - {"dense"}:
        yield at, "every level before a structured one must be dense"
    blocks = {part.block for part in parts if part and part.operator == "mod"}
    if len(levels) != encoding.rank and (not _is_block_map(parts) or blocks != {levels[at].m}):
        yield at, f"{levels[at].type_text} needs blocks of {levels[at].m} and no others: `floordiv` first, then `mod`"


def use_breach(encoding: Encoding, sizes: Sequence[int | None] | None, element: str) -> str | None:
    """Say what is wrong with the encoding in a tensor type. Unranked tensors have no sizes."""
    if not sizes:
        return "a sparse tensor must have a known rank of at least 1"
    if len(sizes) != encoding.rank:
        return f"the tensor has rank {len(sizes)}, but the encoding has rank {encoding.rank}"
    for key, value in encoding.constants.items():
        if value and not element.startswith("!") and value.type != re.sub(r"\s", "", element):
            return f"{key} is {value.type}, but the elements are {element}"
    if encoding.implicit_value and encoding.implicit_value.value != 0:
        return "implicitVal must be zero"
    return None
