"""Where MLIR accepts an encoding and then goes wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...domain.gemm import round_up
from ...plumbing.words import counted, listed
from ..affine import printed
from ..encoding import Encoding
from ..layout import Layout
from ..storage import too_narrow
from ..verifier import inferred_inverse, true_inverse

_NAMED_BLOCKS = 3


class Hazard(NamedTuple):
    code: str
    message: str


def level_names(encoding: Encoding) -> list[str]:
    return [f"l{at}" for at in range(len(encoding.levels))]


def of_encoding(encoding: Encoding) -> Iterator[Hazard]:
    if encoding.symbol_count:
        yield Hazard(
            "symbols", "nothing gives the symbols a value, so the map has no layout and the sparsifier aborts on it"
        )
        return
    inferred, true = inferred_inverse(encoding) or [], true_inverse(encoding)
    if len(true) < encoding.rank:
        yield Hazard("dimension-not-stored", "a dimension has no level, so entries that differ only in it collide")
    elif inferred != list(true.values()):
        wrong, right = (
            ", ".join(printed(each, level_names(encoding)) for each in inverse) for inverse in (inferred, true.values())
        )
        yield Hazard(
            "wrong-inverse",
            f"MLIR infers the inverse ({wrong}), but it is ({right}); conversions can fail or swap dimensions",
        )
    parts, formats = [level.part for level in encoding.levels], [level.format for level in encoding.levels]
    if len(set(parts)) < len(parts):
        yield Hazard("repeated-mod", "a mod level is repeated, which aborts builds of MLIR with assertions")
    if (
        any(level.format == "singleton" and "soa" not in level.properties for level in encoding.levels)
        and formats[-1] != "singleton"
    ):
        yield Hazard("aos-not-last", "singletons share one array only if they are the last levels; give them soa")


def of_shape(encoding: Encoding, sizes: Sequence[int | None]) -> Iterator[Hazard]:
    for name, size, block in zip(encoding.names()[0], sizes, encoding.blocks, strict=True):
        if size and size % block and not encoding.symbol_count:
            message = (
                f"blocks of {block} do not divide {name} = {size:,}. MLIR does not pad, and loses values or crashes"
            )
            yield Hazard("blocks-do-not-divide", f"{message}; pad it to {round_up(size, block):,}")


def of_layout(layout: Layout) -> Iterator[Hazard]:
    for name, size, part in zip(layout.encoding.names()[0], layout.tensor.shape, layout.encoding.slices, strict=False):
        if (last := (part.offset or 0) + ((part.size or 1) - 1) * (part.stride or 1)) >= size:
            yield Hazard("slice-outside", f"the slice of {name} reaches {last:,}, outside its size of {size:,}")
    yield from of_shape(layout.encoding, layout.tensor.shape)
    yield from (Hazard("width-too-narrow", message) for message in too_narrow(layout))
    if message := layout.repeats:
        yield Hazard(
            "duplicates", f"{message}. Under unique levels MLIR does not sum them: it keeps one, or corrupts the arrays"
        )
    if layout.encoding.levels[-1].format == "structured":
        yield from _block_counts(layout)
    elif layout.obstacle:
        yield Hazard("does-not-fit", layout.obstacle)
    if (value := layout.encoding.explicit_value) and not np.isclose(layout.tensor.values, value.value, 1e-2, 0).all():
        yield Hazard("explicit-value", f"kernels take every value to be {value}, but the data has others")


def _block_counts(layout: Layout) -> Iterator[Hazard]:
    level, (firsts, counts) = layout.encoding.levels[-1], layout.children_in_use(len(layout.sizes) - 1)
    empty = (layout.counts[-2] - len(firsts)) * bool(level.n)
    wrong = counts != level.n
    firsts, counts = firsts[wrong], counts[wrong]
    if len(firsts) or empty:
        named = [
            f"that of {layout.cell(first)} has {count}"
            for first, count in zip(firsts[:_NAMED_BLOCKS], counts, strict=False)
        ]
        if empty:
            named.append(counted(empty, "is empty", "are empty"))
        wrong_blocks = counted(len(firsts) + empty, "block does", "blocks do")
        message = f"{wrong_blocks} not hold exactly {counted(level.n, 'entry', 'entries')}: {listed(named)}"
        yield Hazard("block-count", f"{message}. MLIR neither pads nor prunes, so values move to other blocks")
    if layout.sizes[-1] != level.m:
        yield Hazard("block-count", f"the structured level has size {layout.sizes[-1]:,}, not {level.m}")
