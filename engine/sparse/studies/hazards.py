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
        message = "nothing gives the symbols a value, so the map has no layout and the sparsifier aborts on it"
        yield Hazard("symbols", message)
        return
    inferred, true = inferred_inverse(encoding) or [], true_inverse(encoding)
    if len(true) < encoding.rank:
        yield Hazard("dimension-not-stored", "a dimension has no level, so entries that differ only in it collide")
    elif inferred != list(true.values()):
        names = level_names(encoding)
        wrong, right = (", ".join(printed(each, names) for each in inverse) for inverse in (inferred, true.values()))
        message = f"MLIR infers the inverse ({wrong}), but it is ({right}); conversions can fail or swap dimensions"
        yield Hazard("wrong-inverse", message)
    levels = encoding.levels
    if len({level.part for level in levels}) < len(levels):
        yield Hazard("repeated-mod", "a mod level is repeated, which aborts builds of MLIR with assertions")
    shares_array = any(level.format == "singleton" and "soa" not in level.properties for level in levels)
    if shares_array and levels[-1].format != "singleton":
        yield Hazard("aos-not-last", "singletons share one array only if they are the last levels; give them soa")


def of_shape(encoding: Encoding, sizes: Sequence[int | None]) -> Iterator[Hazard]:
    for name, size, block in zip(encoding.names()[0], sizes, encoding.blocks, strict=True):
        if size and size % block and not encoding.symbol_count:
            fault = f"blocks of {block} do not divide {name} = {size:,}. MLIR does not pad, and loses values or crashes"
            yield Hazard("blocks-do-not-divide", f"{fault}; pad it to {round_up(size, block):,}")


def of_layout(encoding: Encoding, layout: Layout) -> Iterator[Hazard]:
    for name, size, part in zip(encoding.names()[0], layout.tensor.shape, encoding.slices, strict=False):
        if (last := (part.offset or 0) + ((part.size or 1) - 1) * (part.stride or 1)) >= size:
            yield Hazard("slice-outside", f"the slice of {name} reaches {last:,}, outside its size of {size:,}")
    yield from of_shape(encoding, layout.tensor.shape)
    yield from (Hazard("width-too-narrow", message) for message in too_narrow(layout))
    if message := layout.repeats:
        effect = "Under unique levels MLIR does not sum them: it keeps one, or corrupts the arrays"
        yield Hazard("duplicates", f"{message}. {effect}")
    if encoding.levels[-1].format == "structured":
        yield from _block_counts(layout)
    elif layout.obstacle:
        yield Hazard("does-not-fit", layout.obstacle)
    if (value := encoding.explicit_value) and not np.isclose(layout.tensor.values, value.value, 1e-2, 0).all():
        yield Hazard("explicit-value", f"kernels take every value to be {value}, but the data has others")


def _block_counts(layout: Layout) -> Iterator[Hazard]:
    level, (firsts, counts) = layout.encoding.levels[-1], layout.children_in_use(len(layout.sizes) - 1)
    empty = layout.counts[-2] - len(firsts) if level.n else 0
    wrong = counts != level.n
    firsts, counts = firsts[wrong], counts[wrong]
    if len(firsts) or empty:
        examples = zip(firsts[:_NAMED_BLOCKS], counts, strict=False)
        named = [f"that of {layout.cell(first)} has {count}" for first, count in examples]
        if empty:
            named.append(counted(empty, "is empty", "are empty"))
        wrong_blocks = counted(len(firsts) + empty, "block does", "blocks do")
        message = f"{wrong_blocks} not hold exactly {counted(level.n, 'entry', 'entries')}: {listed(named)}"
        yield Hazard("block-count", f"{message}. MLIR neither pads nor prunes, so values move to other blocks")
    if layout.sizes[-1] != level.m:
        yield Hazard("block-count", f"the structured level has size {layout.sizes[-1]:,}, not {level.m}")
