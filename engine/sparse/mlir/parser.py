"""Reads the `#sparse_tensor.encoding` attribute."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, TypeVar

from ...plumbing.words import listed
from ..affine import Expression, Variable, dimension
from ..data.numbers import Number, complex_number, number
from ..encoding import Encoding, Slice
from ..levels import FORMATS, FORMATS_WITH_PROPERTIES, PROPERTIES, Level
from ..verifier import breaches
from .expressions import MAX_DEPTH, ExpressionReader
from .scanner import ALIAS, IDENTIFIER, NUMBER, EncodingError, Scanner, Span, closing_bracket

_T = TypeVar("_T")
FIELD_OF = {
    "posWidth": "position_width",
    "crdWidth": "coordinate_width",
    "explicitVal": "explicit_value",
    "implicitVal": "implicit_value",
}
OLD_KEYS = (
    *("dimLevelType", "lvlTypes", "dimOrdering", "higherOrdering", "dimToLvl"),
    *("pointerBitWidth", "indexBitWidth", "slice", "dimSlices", "NEW_SYNTAX"),
)
OLD_FORMATS: dict[str, str] = dict.fromkeys(("compressed24", "block2_4"), "structured[2, 4]")


class OldSyntaxError(EncodingError):
    """MLIR once had this syntax."""


@dataclass(frozen=True, slots=True)
class ParsedEncoding:
    text: str
    encoding: Encoding
    spans: dict[str | int, Span]
    has_level_variables: bool


def parse_encoding(text: str) -> Encoding:
    """Raise `InputError`, with the line and column, where MLIR refuses the attribute."""
    return read_encoding(text).encoding


def read_encoding(text: str, aliases: Mapping[str, str] | None = None) -> ParsedEncoding:
    """`aliases` maps names such as `#Window` to the text of what they stand for."""
    return Parser(text, aliases or {}).reading()


class Parser:
    def __init__(self, text: str, aliases: Mapping[str, str], depth: int = 0) -> None:
        self.scanner = Scanner(text)
        self.spans: dict[str | int, Span] = {}
        self._aliases = aliases
        self._depth = depth
        self._level_variables: dict[str, Variable] = {}
        self._written_inverse: list[Expression] = []

    def reading(self) -> ParsedEncoding:
        scanner, encoding = self.scanner, Encoding(0, ())
        closers = self.opening()
        while scanner.text != "}":
            encoding = self.item(encoding)
            if not scanner.accept(",") and scanner.text != "}":
                raise scanner.unexpected("a comma or }")
        scanner.expect("}", *closers)
        if scanner.text:
            raise scanner.unexpected("nothing after the attribute")
        for where, message in breaches(encoding, self._written_inverse):
            raise scanner.error(message, self.spans.get(where, (0, len(scanner.source))))
        return ParsedEncoding(scanner.source, encoding, self.spans, bool(self._level_variables))

    def opening(self) -> str:
        scanner = self.scanner
        if scanner.text not in ("#sparse_tensor.encoding", "#sparse_tensor"):
            raise scanner.unexpected("#sparse_tensor.encoding<{ … }>")
        is_long_form = self._dialect_name() == "#sparse_tensor"
        if is_long_form:
            scanner.expect("encoding", "<")
        scanner.expect("{")
        return ">>" if is_long_form else ">"

    def _dialect_name(self) -> str:
        scanner = self.scanner
        if not scanner.source.startswith("<", scanner.span[1]):
            raise scanner.error(f"< must follow {scanner.text} directly, with no space")
        closing_bracket(scanner.source, scanner.span[1])
        name = scanner.advance()
        scanner.advance()
        return name

    def _word(self, words: Collection[str], what: str) -> str:
        scanner = self.scanner
        if scanner.kind == IDENTIFIER and scanner.text not in words:
            close = [word for word in words if word.lower() == scanner.text.lower()]
            close += get_close_matches(scanner.text, words, 1, 0.7)
            advice = f"did you mean {close[0]}?" if close else f"use {listed(words, 'or')}"
            raise scanner.error(f"{scanner.text} is not {what}; {advice}")
        return scanner.take(IDENTIFIER, f"{what} ({listed(words, 'or')})")

    def item(self, encoding: Encoding) -> Encoding:
        scanner, key_span = self.scanner, self.scanner.span
        if scanner.text in OLD_KEYS:
            raise OldSyntaxError(f"{scanner.text} is the syntax that `map` replaced in 2023", scanner.source, key_span)
        key = self._word(["map", *FIELD_OF], "a key")
        scanner.expect("=")
        start = scanner.span[0]
        if key == "map" and encoding.levels:
            raise scanner.error("an encoding has only one map", key_span)
        changes: dict[str, Any] = self.map() if key == "map" else {FIELD_OF[key]: self.number()}
        self.spans[key] = scanner.since(start)
        if key.endswith("Width"):
            if not isinstance(width := changes[FIELD_OF[key]].value, int):
                raise scanner.error(f"{key} must be a whole number of bits", self.spans[key])
            changes = {FIELD_OF[key]: width}
        return replace(encoding, **changes)

    def _aliased(self, read: Callable[["Parser"], _T]) -> _T:
        scanner = self.scanner
        if scanner.text not in self._aliases or self._depth > MAX_DEPTH:
            raise scanner.error(f"{scanner.text} is not defined above")
        try:
            value = read(Parser(self._aliases[scanner.text], self._aliases, self._depth + 1))
        except EncodingError as error:
            raise scanner.error(f"in {scanner.text}: {error.message}") from None
        scanner.advance()
        return value

    def number(self, type_name: str | None = None) -> Number:
        scanner, start = self.scanner, self.scanner.span[0]
        if scanner.text in ("true", "false") and not type_name:
            return number(str(int(scanner.advance() == "true")), "i1", negative=False)
        if scanner.text == "#complex.number" and not type_name:
            return self._complex()
        if scanner.kind == ALIAS and not type_name:
            return self._aliased(Parser.number)
        negative, literal = scanner.accept("-"), scanner.take(NUMBER, "a number, such as 1 or 1.0 : f32")
        if not type_name and scanner.accept(":"):
            type_name = scanner.take(IDENTIFIER, "a type, such as i32 or f32")
        try:
            return number(literal, type_name, negative=negative)
        except ValueError as error:
            raise scanner.error(str(error), scanner.since(start)) from None

    def _complex(self) -> Number:
        scanner = self.scanner
        self._dialect_name()
        scanner.expect(":")
        if not scanner.text.startswith(("f", "bf", "tf")):
            raise scanner.unexpected("a float type")
        type_name = scanner.advance()
        real = self.number(type_name)
        scanner.expect(",")
        value = complex_number(real, self.number(type_name))
        scanner.expect(">")
        if scanner.accept(":"):
            scanner.expect("complex", "<", type_name, ">")
        return value

    def slice(self) -> Slice:
        scanner = self.scanner
        if scanner.kind == ALIAS and not scanner.text.startswith("#sparse_tensor"):
            return self._aliased(Parser.slice)
        if scanner.text != "#sparse_tensor":
            raise scanner.unexpected("#sparse_tensor<slice(offset, size, stride)>")
        self._dialect_name()
        scanner.expect("slice")
        found = self.slice_parts()
        scanner.expect(">")
        return found

    def slice_parts(self) -> Slice:
        scanner, parts = self.scanner, []
        for before, name, least in zip("(,,", Slice._fields, (0, 1, 1), strict=True):
            scanner.expect(before)
            span, wanted = scanner.span, f"? or a slice's {name} of {least} or more"
            parts.append(None if scanner.accept("?") else scanner.integer(wanted))
            if parts[-1] == least - 1:
                raise scanner.error(f"expected {wanted}", span)
        scanner.expect(")")
        return Slice(*parts)

    def map(self) -> dict[str, Any]:
        scanner, declared = self.scanner, set()

        def declare() -> str:
            if scanner.text in declared:
                raise scanner.error(f"{scanner.text} is declared twice")
            declared.add(name := scanner.take(IDENTIFIER, "a name"))
            return name

        symbols = {declare(): Variable(True, at) for at, _ in enumerate(scanner.each("[", optional=True))}
        self._level_variables = {declare(): dimension(at) for at, _ in enumerate(scanner.each("{", optional=True))}
        dimensions, slices = {}, {}
        for at, _ in enumerate(scanner.each("(")):
            dimensions[declare()] = dimension(at)
            if scanner.accept("="):
                self._written_inverse.append(ExpressionReader(scanner, self._level_variables | symbols).sum())
            if scanner.accept(":"):
                slices[at] = self.slice()
        scanner.expect("->")
        start, scope, names = scanner.span[0], dimensions | symbols, list(self._level_variables)
        levels = tuple(self._level(at, scope, names) for at, _ in enumerate(scanner.each("(")))
        if names and len(levels) != len(names):
            message = f"{len(names)} level variables are declared for {len(levels)} levels"
            raise scanner.error(message, scanner.since(start))
        return {
            "rank": len(dimensions),
            "levels": levels,
            "symbol_count": len(symbols),
            "slices": tuple(slices.get(at, Slice()) for at in range(len(dimensions))) if slices else (),
            "dimension_names": tuple(dimensions),
            "symbol_names": tuple(symbols),
        }

    def _level(self, at: int, scope: Mapping[str, Variable], names: list[str]) -> Level:
        scanner, start = self.scanner, self.scanner.span[0]
        if names:
            if at >= len(names):
                raise scanner.unexpected("no more levels than level variables")
            if not scanner.accept(names[at]):
                raise scanner.unexpected(f"`{names[at]} =`, the next level variable")
            scanner.expect("=")
        expression = ExpressionReader(scanner, scope).sum()
        if not scanner.accept(":"):
            raise scanner.unexpected("a colon and the level's format")
        if today := OLD_FORMATS.get(scanner.text):
            raise OldSyntaxError(f"{scanner.text} is the old spelling of {today}", scanner.source, scanner.span)
        name, n, m = self._word(FORMATS, "a level format"), 0, 0
        if name == "structured":
            sizes_start, sizes = scanner.span[0], [scanner.integer("a whole number") for _ in scanner.each("[")]
            if len(sizes) != 2 or not sizes[0] <= sizes[1] < 2**32:
                advice = "write structured[n, m] with n ≤ m, such as structured[2, 4]"
                raise scanner.error(advice, scanner.since(sizes_start))
            n, m = (size % 256 for size in sizes)  # MLIR keeps each in 8 bits.
        properties = frozenset(self._word(PROPERTIES, "a level property") for _ in scanner.each("(", optional=True))
        self.spans[at] = scanner.since(start)
        if properties and name not in FORMATS_WITH_PROPERTIES:
            raise scanner.error(f"a {name} level takes no properties", self.spans[at])
        return Level(expression, name, properties, n, m)
