"""The well-known formats."""

import re
from collections.abc import Sequence

from ..plumbing.errors import InputError
from ..plumbing.words import shortened
from .affine import dimension, divide, modulo
from .encoding import Encoding
from .levels import Level

_NONUNIQUE = frozenset({"nonunique"})
_BLOCK_NAME = re.compile(r"bs([rc]) ?([1-9][0-9]{0,8})[x×]([1-9][0-9]{0,8})")
_STRUCTURED_NAME = re.compile(r"([0-9]{1,3}):([1-9][0-9]{0,2})")


def usual_names(rank: int) -> tuple[str, ...]:
    return tuple("ijkl"[:rank]) if rank <= 4 else tuple(f"d{number}" for number in range(rank))


def _encoding(rank: int, levels: Sequence[Level]) -> Encoding:
    return Encoding(rank, tuple(levels), dimension_names=usual_names(rank))


def _plain(*formats: str, backwards: bool = False) -> Encoding:
    order = range(len(formats))[:: -1 if backwards else 1]
    return _encoding(len(formats), [Level(dimension(at), name) for at, name in zip(order, formats, strict=True)])


def _coo(rank: int) -> Encoding:
    levels = [Level(dimension(at), "singleton" if at else "compressed", _NONUNIQUE) for at in range(rank - 1)]
    return _encoding(rank, [*levels, Level(dimension(rank - 1), "singleton")])


def bsr(rows: int, columns: int, *, by_columns: bool = False) -> Encoding:
    blocks = list(enumerate((rows, columns)))
    outer = [divide("floordiv", dimension(at), size) for at, size in blocks][:: -1 if by_columns else 1]
    inner = [Level(modulo(dimension(at), size), "dense") for at, size in blocks if size > 1]
    return _encoding(2, [Level(outer[0], "dense"), Level(outer[1], "compressed"), *inner])


def structured(rank: int, n: int, m: int) -> Encoding:
    last = dimension(rank - 1)
    outer = [*map(dimension, range(rank - 1)), divide("floordiv", last, m)]
    return _encoding(rank, [*(Level(each, "dense") for each in outer), Level(modulo(last, m), "structured", n=n, m=m)])


def presets(rank: int) -> dict[str, Encoding]:
    found = {"Sparse vector": _plain("compressed")} if rank == 1 else {}
    if rank == 2:
        found = {
            "CSR": _plain("dense", "compressed"),
            "CSC": _plain("dense", "compressed", backwards=True),
            "DCSR": _plain("compressed", "compressed"),
            "DCSC": _plain("compressed", "compressed", backwards=True),
            "BSR": bsr(2, 2),
        }
    if rank > 2:
        found["CSF"] = _plain(*["compressed"] * rank)
    if rank > 1:
        found["COO"] = _coo(rank)
    return found | {"2:4": structured(rank, 2, 4), "Dense": _plain(*["dense"] * rank)}


def preset_named(rank: int, name: str) -> Encoding:
    """Any letter case is taken, and other sizes, as in `BSR 4x4` or `1:4`."""
    known, wanted = presets(rank), name.lower()
    for known_name, encoding in known.items():
        if known_name.lower() == wanted:
            return encoding
    if rank == 2 and (found := _BLOCK_NAME.fullmatch(wanted)):
        return bsr(int(found[2]), int(found[3]), by_columns=found[1] == "c")
    if found := _STRUCTURED_NAME.fullmatch(wanted):
        return structured(rank, int(found[1]), int(found[2]))
    sized = "BSR4x4 or 1:4" if rank == 2 else "1:4"
    raise InputError(
        f"{shortened(name)!r} is not a format of rank {rank}; give a name ({', '.join(known)}), "
        f"one with sizes ({sized}) or a whole #sparse_tensor.encoding<{{ … }}>"
    )


def name_of(encoding: Encoding) -> str | None:
    """Widths, values and the order within a level do not change the name."""

    def skeleton(each: Encoding) -> list[object]:
        return [(level.expression, level.format, level.n, "nonunique" in level.properties) for level in each.levels]

    known, last = presets(encoding.rank) if encoding.rank else {}, encoding.levels[-1]
    if encoding.rank == 2 and max(blocks := encoding.blocks) > 1:
        size = "×".join(map(str, blocks))
        known = {f"BSR {size}": bsr(*blocks), f"BSC {size}": bsr(*blocks, by_columns=True)} | known
        levels = bsr(*blocks).levels
        known[f"BSR {size}, column-major blocks"] = _encoding(2, [*levels[:2], *levels[:1:-1]])
    if last.format == "structured" and last.m > 1 and encoding.rank:
        known[f"{last.n}:{last.m}"] = structured(encoding.rank, last.n, last.m)
    if encoding.rank == 3:
        known["Batched CSR"] = _plain("batch", "dense", "compressed")
        runs = Level(dimension(1), "loose_compressed", _NONUNIQUE)
        known["Batched COO"] = _encoding(3, [Level(dimension(0), "dense"), runs, Level(dimension(2), "singleton")])
    return next((name for name, each in known.items() if skeleton(each) == skeleton(encoding)), None)
