"""The interface of a selection method: how it picks, ranks and explains, and what can be edited."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from ...domain.devices import Device
from ...domain.release import GENERATIONS
from ...domain.shape import Shape, Sizes
from ...plumbing.errors import Problem
from ..parts.header import Header
from ..parts.predicates import Conditions, Term
from ..parts.rows import Rows
from ..parts.rules import KEY_LABELS
from ..parts.solutions import Solutions
from ..parts.sorted_rows import Table
from ..parts.spelt import Spelt


class Contents(NamedTuple):
    """What a reader finds in one table, be it YAML or compiled."""

    header: Header
    solutions: Solutions
    rows: Rows
    library: Callable[[], tuple[list[Spelt], list[int]]] = lambda: ([], [])
    """Gives the items of the `Library` list with their lines, for a method whose rules are not rows."""
    terms: Callable[[], list[Term]] | None = None
    """Gives what the solutions demand of a call, unless that is to be derived from their parameters."""


class Setting(NamedTuple):
    """All that decides a pick besides the table and the sizes."""

    conditions: Conditions
    generation: str = GENERATIONS[0]
    device: Device | None = None
    is_device_assumed: bool = False


@dataclass(frozen=True, slots=True)
class Case:
    """One shape's search, to be put into words."""

    shape: Shape
    sizes: Sizes
    setting: Setting
    entry: int
    row_name: Callable[[int], str]
    """Names a row by its position in the file."""
    whereabouts: Callable[[int], str]
    """Says where an entry can be found, such as "on line 12"."""


class Method:
    """A method picks one of its *entries*, each of which names a solution. An entry may be a row, or a tree.

    This base class picks nothing, and stands for the methods that gemmscope does not compute.
    """

    decides: ClassVar[bool] = False
    """Whether gemmscope computes the pick."""
    needs_device: ClassVar[bool] = False
    """Whether the pick depends on the device's clocks and caches, so that one is assumed if none is chosen."""
    size_limit: ClassVar[str] = ""
    """Why the shapes that `is_beyond` marks get no answer."""
    may_answer: ClassVar[bool] = True
    """If so and it does not decide, nothing can be said of the tables that are asked after it."""
    priority: ClassVar[int] = 4
    """Of one GEMM type's tables, a library asks the lowest first."""
    folder: ClassVar[str] = ""
    """Upstream keeps such files in a folder of this name."""
    has_rows: ClassVar[bool] = False
    """Whether its entries are rows, which can be edited, merged and exported."""
    has_ranges: ClassVar[bool] = False
    """Whether a row's key is four ranges and not one size."""
    walks: ClassVar[bool] = False
    """Whether it goes on to other rows when the first one that it tries is not usable."""
    is_joinable: ClassVar[bool] = True
    """Whether the build makes one table of several such files."""
    key_labels: ClassVar[tuple[str, ...]] = KEY_LABELS
    generation: ClassVar[str | None] = None
    """The first generation that has the method, if that is later than 6.4."""
    has_generations = False
    """Whether the release changes the picks."""
    key_columns: tuple[int, ...] = (0, 1, 3)
    """Which numbers of a row's key the search reads."""

    def __init__(self, contents: Contents) -> None:
        self.header, self.solutions, self.rows = contents[:3]

    @property
    def key_width(self) -> int:
        return self.key_columns[-1] + 1

    @cached_property
    def table(self) -> Table:
        return Table.of(self.rows.numbers(self.key_width), self.key_columns, len(self.solutions))

    @property
    def entry_solutions(self) -> np.ndarray:
        """Each entry's solution. The solution count stands for none."""
        return self.table.solutions

    def obstacle(self, setting: Setting) -> str:
        """What keeps a method that decides from doing so in this setting, if anything does."""
        return ""

    def is_beyond(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        """For each shape, whether what the library does with it is unknown."""
        return np.zeros(len(sizes.m), bool)

    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        """Each shape's winning entry, or -1. It is called only if there are entries and solutions."""
        return np.full(len(sizes.m), -1)

    def rank(self, sizes: Sizes, setting: Setting) -> Iterator[int]:
        """For one shape, the winning entry, then the one that would win without that solution, and so on."""
        while (entry := int(self.pick(sizes, setting)[0])) >= 0:
            yield entry
            setting = setting._replace(conditions=setting.conditions.without(self.entry_solutions[entry]))

    def file_row(self, entry: int) -> int | None:
        """The entry's position among the file's rows, if it is a row."""
        return None

    def entry_name(self, entry: int, case: Case) -> str:
        return f"entry {entry}"

    def explain(self, case: Case) -> Iterator[str]:
        """The steps by which the shape gets its entry, or gets none."""
        return self.explain_miss(case)

    def why_behind(self, entry: int, case: Case) -> str:
        """Why a usable entry comes after the winner, unless its name says so."""
        return ""

    def explain_miss(self, case: Case) -> Iterator[str]:
        """In short, why there is no winner."""
        yield f"gemmscope does not compute {self.header.library_type}, which no shipped file that we know of uses."

    @property
    def undecided_headline(self) -> str:
        return f"{self.header.library_type} is not computed"

    def faults(self) -> Iterator[Problem]:
        """What is wrong with those entries that are not rows."""
        return iter(())

    def tuned_sizes(self) -> Sizes | None:
        return None

    def typical_shape(self) -> Shape | None:
        return None

    def doublings(self, sizes: Sizes, entries: np.ndarray) -> np.ndarray:
        """How often sizes must be doubled or halved to reach the winning tuned size, or the nearest if none wins."""
        return np.full(len(entries), np.nan)

    def winners(self, first: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Of each run of equal keys in the sorted table, the place of the row that selection takes."""
        return first

    def key_for(self, shape: Shape, generation: str = GENERATIONS[0]) -> list[int]:
        """The key, without leading dimensions, of a row that the search finds for this shape."""
        return [shape.m, shape.n, shape.batch, shape.k]

    def shape_of(self, key: list[int]) -> Shape:
        m, n, batch, k = key[:4]
        return Shape(m, n, k, batch)

    def captured_by(self, place: int) -> str | None:
        """Which other shapes round to the row at this place in the sorted table, if the method can say."""
        return None


def interval(label: str, low: float, high: float) -> str:
    """Words for an inclusive interval, either of whose ends may be open."""
    if low == high != -1:
        return f"{label} = {low:.0f}"
    if high == -1 or high >= 2**53:
        return f"{label} ≥ {low:.0f}" if low > 1 else f"any {label}"
    return f"{low:.0f} ≤ {label} ≤ {high:.0f}" if low > 1 else f"{label} ≤ {high:.0f}"
