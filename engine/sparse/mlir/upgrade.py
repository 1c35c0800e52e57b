"""Rewrites the syntax that MLIR once had in today's."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..affine import Expression, Variable, dimension
from ..encoding import Encoding
from ..levels import Level
from ..presets import usual_names
from .expressions import ExpressionReader
from .parser import OLD_FORMATS, OLD_KEYS, Parser, read_encoding
from .scanner import IDENTIFIER, STRING, Scanner

_RENAMED = re.compile(r"\b(?:pointerBitWidth|indexBitWidth|NEW_SYNTAX)(?=\s*=)")
_NEW_NAMES = {"pointerBitWidth": "posWidth", "indexBitWidth": "crdWidth", "NEW_SYNTAX": "map"}
_OLD_FORMAT = re.compile(rf"//[^\r\n]*+|(:(?:\s|//[^\r\n]*+)*+)({'|'.join(OLD_FORMATS)})\b")
"""Comments match too, so that they are passed over whole."""
_OLD_TYPE = re.compile(r'"(?:(compressed24|block2_4)|(dense|compressed|singleton)([-_]hi)?([-_]nu)?([-_]no)?)"')
_AffineMap = tuple[tuple[str, ...], tuple[str, ...], list[Expression]]


def upgraded(text: str, aliases: Mapping[str, str] | None = None) -> str:
    text = _RENAMED.sub(lambda key: _NEW_NAMES[key[0]], text)
    text = _OLD_FORMAT.sub(lambda found: found[1] + OLD_FORMATS[found[2]] if found[2] else found[0], text)
    parser, encoding = Parser(text, aliases or {}), Encoding(0, ())
    scanner, types, maps, slices = parser.scanner, [], {}, ()
    parser.opening()
    while scanner.text != "}":
        if scanner.text not in OLD_KEYS:
            encoding = parser.item(encoding)
        else:
            key = scanner.advance()
            scanner.expect("=")
            if key in ("dimLevelType", "lvlTypes"):
                types = [_level(scanner) for _ in scanner.each("[")]
            elif key in ("slice", "dimSlices"):
                slices = tuple(parser.slice_parts() for _ in scanner.each("["))
            else:
                source = Scanner(aliases[scanner.advance()]) if aliases and scanner.text in aliases else scanner
                maps[key] = _affine_map(source)
        scanner.accept(",")
    if types:
        identity = usual_names(len(types)), (), [dimension(at) for at in range(len(types))]
        written = maps.get("dimToLvl") or maps.get("higherOrdering") or maps.get("dimOrdering")
        dimensions, symbols, results = written or identity
        if "higherOrdering" in maps and "dimOrdering" in maps:
            order = [each.number for each in maps["dimOrdering"][2] if isinstance(each, Variable)]
            if sorted(order) != list(range(len(results))):
                raise scanner.error("dimOrdering must permute the results of higherOrdering", (0, len(text)))
            results = [results[at] for at in order]
        if len(results) != len(types) or len(slices) not in (0, len(dimensions)):
            raise scanner.error("the numbers of level types, map results and slices do not agree", (0, len(text)))
        levels = tuple(replace(level, expression=result) for level, result in zip(types, results, strict=True))
        encoding = replace(encoding, rank=len(dimensions), dimension_names=dimensions, levels=levels, slices=slices)
        encoding = replace(encoding, symbol_count=len(symbols), symbol_names=symbols)
        comments = "".join(f" {comment}" for comment in re.findall(r"//[^\n]*\n", text))
        text = encoding.text().replace("<{", "<{" + comments, 1)
    return read_encoding(text, aliases).text


def _level(scanner: Scanner) -> Level:
    if not (found := _OLD_TYPE.fullmatch(scanner.text)):
        raise scanner.unexpected('a level type such as "compressed-nu"')
    scanner.take(STRING, "a level type")
    structured, name, loose, repeats, unordered = found.groups()
    if structured:
        return Level(0, "structured", n=2, m=4)
    properties = frozenset(each for each, suffix in (("nonunique", repeats), ("nonordered", unordered)) if suffix)
    return Level(0, "loose_compressed" if loose else name, properties)


def _affine_map(scanner: Scanner) -> _AffineMap:
    scanner.expect("affine_map", "<")
    dimensions = tuple(scanner.take(IDENTIFIER, "a name") for _ in scanner.each("("))
    symbols = tuple(scanner.take(IDENTIFIER, "a name") for _ in scanner.each("[", optional=True))
    scope = {name: Variable(names is symbols, at) for names in (dimensions, symbols) for at, name in enumerate(names)}
    scanner.expect("->")
    results = [ExpressionReader(scanner, scope).sum() for _ in scanner.each("(")]
    scanner.expect(">")
    return dimensions, symbols, results
