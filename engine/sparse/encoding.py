"""An encoding: a level map with its slices and values, and the text that MLIR prints for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from numpy.typing import ArrayLike

from .affine import printed
from .data.numbers import Number
from .data.tensor import Tensor
from .layout import Layout
from .levels import Level, LevelMap
from .storage import Storage

WIDTHS = (0, 8, 16, 32, 64)


class Slice(NamedTuple):
    """A part that is None is known only at run time."""

    offset: int | None = 0
    size: int | None = None
    stride: int | None = 1

    def __str__(self) -> str:
        return f"#sparse_tensor<slice({', '.join('?' if part is None else str(part) for part in self)})>"


@dataclass(frozen=True, slots=True)
class Encoding(LevelMap):
    slices: tuple[Slice, ...] = ()
    explicit_value: Number | None = None
    implicit_value: Number | None = None

    def __str__(self) -> str:
        return self.text(canonical=True)

    def text(self, *, canonical: bool = False) -> str:
        items = {"map": self.map_text(canonical=canonical), **self.widths, **self.constants}
        body = ", ".join(f"{key} = {value}" for key, value in items.items() if value)
        return f"#sparse_tensor.encoding<{{ {body} }}>"

    @property
    def constants(self) -> dict[str, Number | None]:
        return {"explicitVal": self.explicit_value, "implicitVal": self.implicit_value}

    def level_text(self, level: Level, *, canonical: bool = False) -> str:
        return f"{printed(level.expression, *self.names(canonical=canonical))} : {level.type_text}"

    def map_text(self, *, canonical: bool = False) -> str:
        dimensions, symbols = self.names(canonical=canonical)
        if self.slices:
            dimensions = [f"{name} : {part}" for name, part in zip(dimensions, self.slices, strict=True)]
        levels = ", ".join(self.level_text(level, canonical=canonical) for level in self.levels)
        symbol_list = f"[{', '.join(symbols)}]" if symbols else ""
        return f"{symbol_list}({', '.join(dimensions)}) -> ({levels})"

    def store(self, shape: Sequence[int], coordinates: ArrayLike, values: ArrayLike) -> Storage:
        """`coordinates` is entries × rank, counted from 0, in any order."""
        return Storage(Layout(self, Tensor.of(shape, coordinates, values)))
