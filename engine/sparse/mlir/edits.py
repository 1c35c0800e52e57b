"""Edits of an encoding, and how to make them in its text while touching as little as possible."""

from dataclasses import replace

from ...plumbing.errors import InputError
from ..affine import dimension, divide, modulo
from ..encoding import Encoding
from ..levels import FORMATS_WITH_PROPERTIES, Level
from ..verifier import breaches
from .parser import ParsedEncoding


def reordered(encoding: Encoding, source: int, target: int) -> Encoding:
    """Move a level's expression. Formats keep their places, so that CSR turns into CSC."""
    expressions = [level.expression for level in encoding.levels]
    expressions.insert(target, expressions.pop(source))
    pairs = zip(encoding.levels, expressions, strict=True)
    return replace(encoding, levels=tuple(replace(level, expression=new) for level, new in pairs))


def with_format(encoding: Encoding, at: int, name: str) -> Encoding:
    levels, old = list(encoding.levels), encoding.levels[at]
    kept = old.properties - {"soa"} if name in FORMATS_WITH_PROPERTIES else frozenset()
    levels[at] = Level(old.expression, name, kept)
    if name == "structured":
        m = old.part.block if old.part and old.part.operator == "mod" else 4
        levels[at] = replace(levels[at], n=max(1, m // 2), m=m)
    if name == "singleton" and at and levels[at - 1].format in FORMATS_WITH_PROPERTIES:
        levels[at - 1] = replace(levels[at - 1], properties=levels[at - 1].properties | {"nonunique"})
        levels[at] = replace(levels[at], properties=kept | levels[at - 1].properties & {"soa"})
    return replace(encoding, levels=tuple(levels))


def with_property(encoding: Encoding, at: int, name: str, *, present: bool) -> Encoding:
    """Singletons are `soa` all together or not at all."""
    levels = list(encoding.levels)
    for place, level in enumerate(levels):
        if place == at or (name == "soa" and level.format == "singleton"):
            properties = level.properties | {name} if present else level.properties - {name}
            levels[place] = replace(level, properties=properties)
    return replace(encoding, levels=tuple(levels))


def with_kept(encoding: Encoding, n: int) -> Encoding:
    """Set how many entries each block of the structured level keeps."""
    *rest, last = encoding.levels
    return replace(encoding, levels=(*rest, replace(last, n=min(n, last.m))))


def with_block(encoding: Encoding, number: int, size: int) -> Encoding:
    variable, levels, had_remainder = dimension(number), [], False
    for level in encoding.levels:
        if not level.part or level.part.dimension != number:
            levels.append(level)
        elif level.part.operator != "mod":
            levels.append(replace(level, expression=divide("floordiv", variable, size)))
        elif size > 1:
            had_remainder = True
            sizes = {"n": min(level.n, size), "m": size} if level.format == "structured" else {}
            levels.append(replace(level, expression=modulo(variable, size), **sizes))
    if size > 1 and not had_remainder:
        parts = [(at, level.part) for at, level in enumerate(levels) if level.part]
        later = (at for at, part in parts if part.operator == "mod" and part.dimension > number)
        outer = max((at for at, part in parts if part.dimension == number), default=-1)
        levels.insert(max(outer + 1, next(later, len(levels))), Level(modulo(variable, size), "dense"))
    return replace(encoding, levels=tuple(levels))


def with_preset(encoding: Encoding, preset: Encoding) -> Encoding:
    return replace(encoding, levels=preset.levels, symbol_count=0, symbol_names=())


def rewritten(reading: ParsedEncoding, new: Encoding) -> str:
    for _, message in breaches(new):
        raise InputError(f"MLIR would refuse that: {message}")
    if any(level.m > 255 for level in new.levels):
        raise InputError("MLIR keeps a structured level's sizes in 8 bits, so its blocks hold at most 255")
    old, spans, patches = reading.encoding, reading.spans, []
    same_outline = (len(old.levels), old.symbol_count) == (len(new.levels), new.symbol_count)
    if same_outline and not reading.has_level_variables:
        patches = [(spans[at], new.level_text(level)) for at, level in enumerate(new.levels) if level != old.levels[at]]
    elif (old.levels, old.symbol_count) != (new.levels, new.symbol_count):
        patches.append((spans["map"], new.map_text()))
    end, added = max(span[1] for span in spans.values()), ""
    for key, width in new.widths.items():
        if width != old.widths[key] and key in spans:
            patches.append((spans[key], str(width)))
        elif width != old.widths[key]:
            added += f", {key} = {width}"
    text = reading.text
    for (start, stop), replacement in sorted([*patches, ((end, end), added)], reverse=True):
        text = text[:start] + replacement + text[stop:]
    return text
