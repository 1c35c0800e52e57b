"""An encoding: a map from a tensor's dimensions to storage levels, each with a format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.typing import ArrayLike

from .affine import Binary, Expression, Variable, printed
from .data.numbers import Number
from .data.tensor import Tensor
from .layout import Layout
from .levels import Level
from .storage import Storage

WIDTHS = (0, 8, 16, 32, 64)


class Slice(NamedTuple):
    """None is known only at run time."""

    offset: int | None = 0
    size: int | None = None
    stride: int | None = 1

    def __str__(self) -> str:
        return f"#sparse_tensor<slice({', '.join('?' if part is None else str(part) for part in self)})>"


@dataclass(frozen=True, slots=True)
class Encoding:
    """Equal encodings print alike: names are kept only to write edits in the user's own terms."""

    rank: int
    levels: tuple[Level, ...]
    symbol_count: int = 0
    slices: tuple[Slice, ...] = ()
    position_width: int = 0
    coordinate_width: int = 0
    explicit_value: Number | None = None
    implicit_value: Number | None = None
    dimension_names: tuple[str, ...] = field(default=(), compare=False)
    symbol_names: tuple[str, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        """MLIR's canonical print."""
        return self.text(canonical=True)

    def text(self, *, canonical: bool = False) -> str:
        items = {
            "map": self.map_text(canonical=canonical),
            "posWidth": self.position_width,
            "crdWidth": self.coordinate_width,
            "explicitVal": self.explicit_value,
            "implicitVal": self.implicit_value,
        }
        return (
            f"#sparse_tensor.encoding<{{ {', '.join(f'{key} = {value}' for key, value in items.items() if value)} }}>"
        )

    def names(self, *, canonical: bool = False) -> tuple[Sequence[str], Sequence[str]]:
        """Of the dimensions and of the symbols."""
        if self.dimension_names and not canonical:
            return self.dimension_names, self.symbol_names
        return [f"d{number}" for number in range(self.rank)], [f"s{number}" for number in range(self.symbol_count)]

    def expression_text(self, expression: Expression) -> str:
        return printed(expression, *self.names())

    def level_text(self, level: Level, *, canonical: bool = False) -> str:
        return f"{printed(level.expression, *self.names(canonical=canonical))} : {level.type_text}"

    def map_text(self, *, canonical: bool = False) -> str:
        dimensions, symbols = self.names(canonical=canonical)
        if self.slices:
            dimensions = [f"{name} : {part}" for name, part in zip(dimensions, self.slices, strict=True)]
        levels = ", ".join(self.level_text(level, canonical=canonical) for level in self.levels)
        return f"[{', '.join(symbols)}]" * bool(symbols) + f"({', '.join(dimensions)}) -> ({levels})"

    @property
    def blocks(self) -> list[int]:
        """Each dimension's block size, 1 if it is not blocked."""
        sizes = [1] * self.rank
        for level in self.levels:
            match level.expression:
                case Binary("floordiv", Variable(False, number), int(size)) if size > 0:
                    sizes[number] = size
        return sizes

    def store(self, shape: Sequence[int], coordinates: ArrayLike, values: ArrayLike) -> Storage:
        """The arrays that hold these entries. `coordinates` is entries × rank, from 0, in any order."""
        return Storage(Layout(self, Tensor.of(shape, coordinates, values)))
