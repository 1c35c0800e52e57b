"""Storage levels, and the map from a tensor's dimensions to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .affine import Binary, Expression, Variable, printed

FORMATS = {
    "dense": "Every coordinate gets a slot, so none is stored",
    "compressed": "Only the coordinates in use; positions says where each parent's run starts",
    "loose_compressed": "Like compressed, with a start and an end for each parent, so runs may have gaps",
    "singleton": "Exactly one coordinate for each parent, so no positions",
    "structured": "Exactly n coordinates out of every m, so no positions",
    "batch": "A separate tensor for each coordinate",
}
PROPERTIES = {
    "nonunique": "A coordinate is repeated for each entry under it",
    "nonordered": "Coordinates may be in any order",
    "soa": "Its coordinates have an array of their own",
}
IMPLICIT_FORMATS = ("dense", "batch")
RANGED_FORMATS = ("compressed", "loose_compressed")
FORMATS_WITH_PROPERTIES = (*RANGED_FORMATS, "singleton")


class Part(NamedTuple):
    dimension: int
    operator: Literal["floordiv", "mod"] | None = None
    block: int = 1


@dataclass(frozen=True, slots=True)
class Level:
    expression: Expression
    format: str
    properties: frozenset[str] = frozenset()
    n: int = 0
    m: int = 0

    @property
    def type_text(self) -> str:
        if self.format == "structured":
            return f"structured[{self.n}, {self.m}]"
        properties = ", ".join(name for name in PROPERTIES if name in self.properties)
        return f"{self.format}({properties})" if properties else self.format

    @property
    def part(self) -> Part | None:
        match self.expression:
            case Variable(False, number):
                return Part(number)
            case Binary("floordiv" | "mod" as operator, Variable(False, number), int(block)) if block > 0:
                return Part(number, operator, block)
        return None


@dataclass(frozen=True, slots=True)
class LevelMap:
    """It alone decides an encoding's arrays. Names are not compared: they only serve to write edits."""

    rank: int
    levels: tuple[Level, ...]
    symbol_count: int = 0
    position_width: int = 0
    coordinate_width: int = 0
    dimension_names: tuple[str, ...] = field(default=(), compare=False)
    symbol_names: tuple[str, ...] = field(default=(), compare=False)

    @property
    def widths(self) -> dict[str, int]:
        return {"posWidth": self.position_width, "crdWidth": self.coordinate_width}

    @property
    def blocks(self) -> list[int]:
        sizes = [1] * self.rank
        for level in self.levels:
            if (part := level.part) and part.operator == "floordiv":
                sizes[part.dimension] = part.block
        return sizes

    def names(self, *, canonical: bool = False) -> tuple[Sequence[str], Sequence[str]]:
        if self.dimension_names and not canonical:
            return self.dimension_names, self.symbol_names
        return [f"d{number}" for number in range(self.rank)], [f"s{number}" for number in range(self.symbol_count)]

    def expression_text(self, expression: Expression) -> str:
        return printed(expression, *self.names())
