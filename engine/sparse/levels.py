"""One level of an encoding."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .affine import Binary, Expression, Variable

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
    """A dimension, or the quotient or remainder of one."""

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
