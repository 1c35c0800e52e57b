"""What a sweep measures, and what it gets for each shape and candidate."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..bench.backend import BenchDevice
from ..domain.gemm import Operation
from ..domain.recipes import Recipe, as_run, parse_recipe, spelling
from ..domain.shape import Shape
from ..domain.timing import Roof, Timing
from ..plumbing.errors import InputError
from .stored_data import NUMBER, json_object, require_types

MAX_CELLS = 20_000_000


@dataclass(frozen=True)
class Sweep:
    title: str
    device: BenchDevice
    operation: Operation
    shapes: Mapping[Shape, float]
    """Each shape has its number of calls."""
    candidates: Mapping[Recipe, str]
    cold: bool = False
    picks: Mapping[Shape, Recipe] = field(default_factory=dict)
    """The file chooses these now."""
    barred: Mapping[Shape, int] = field(default_factory=dict)
    """A candidate's bit is set if the file does not let it run the shape."""
    names_winners: bool = True

    @property
    def caveat(self) -> str:
        ranking = "" if self.names_winners else " No winner is named, since a stand-in cannot rank AMD's solutions."
        return self.device.caveat(self.operation, cold=self.cold) + ranking

    @cached_property
    def _recipes(self) -> list[Recipe]:
        return list(self.candidates)

    def kernels(self, shape: Shape) -> list[Recipe | None]:
        """Give what each candidate runs as, or None if it is barred."""
        barred = self.barred.get(shape, 0)
        return [None if barred >> place & 1 else as_run(each, shape) for place, each in enumerate(self._recipes)]

    def to_text(self) -> str:
        shapes = [
            [str(shape), calls, (pick := self.picks.get(shape)) and spelling(pick), hex(self.barred.get(shape, 0))]
            for shape, calls in self.shapes.items()
        ]
        candidates = {spelling(recipe): label for recipe, label in self.candidates.items()}
        flat = {"title": self.title, "cold": self.cold, "names_winners": self.names_winners}
        parts = {"device": asdict(self.device), "operation": asdict(self.operation)}
        return json.dumps(flat | parts | {"shapes": shapes, "candidates": candidates})

    @classmethod
    def from_text(cls, text: str) -> Self:
        data = json_object(text, "plan")
        require_types(data, {"title": str, "cold": bool, "names_winners": bool, "shapes": list})
        require_types(data, dict.fromkeys(("device", "operation", "candidates"), dict))
        require_types(data["device"], dict.fromkeys(("backend", "name", "generator", "hardware"), str))
        require_types(data["device"], {"number": int, "is_stand_in": bool})
        require_types(data["operation"], dict.fromkeys(("data_type", "transposes", "order", "client"), str))
        require_types(data["operation"], {"client_options": list})
        require_types(data["candidates"], dict.fromkeys(data["candidates"], str))
        if not all(isinstance(word, str) for word in data["operation"]["client_options"]):
            raise InputError("'client_options' must hold only text")
        if not data["shapes"] or not data["candidates"]:
            raise InputError("it has no shapes or no candidates")
        try:
            return cls._from_data(data)
        except InputError:
            raise
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise InputError("its shapes, device or operation are not as gemmscope writes them") from None

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Self:
        rows = [(Shape.parse(shape), *rest) for shape, *rest in data["shapes"]]
        if not all(isinstance(calls, NUMBER) and 0 <= float(calls) < math.inf for _, calls, _, _ in rows):
            raise InputError("each shape's calls must be a number of 0 or more")
        return cls(
            data["title"],
            BenchDevice(**data["device"]),
            Operation(**data["operation"] | {"client_options": tuple(data["operation"]["client_options"])}),
            {shape: calls for shape, calls, _, _ in rows},
            {parse_recipe(recipe): label for recipe, label in data["candidates"].items()},
            data["cold"],
            {shape: parse_recipe(pick) for shape, _, pick, _ in rows if pick},
            {shape: int(bits, 16) for shape, _, _, bits in rows if int(bits, 16)},
            data["names_winners"],
        )


class Cell(NamedTuple):
    shape: Shape
    kernel: Recipe
    """This is the candidate as it ran."""
    timing: Timing | None
    error: str = ""
    is_final: bool = False
    """A final cell was timed again, at length, beside the other best ones."""


class Progress(NamedTuple):
    cells: tuple[Cell, ...] = ()
    finished: tuple[Shape, ...] = ()
    roof: Roof | None = None
