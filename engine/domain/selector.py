"""The interface between anything that maps shapes to kernels and the views written against it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from ..plumbing.words import capitalised
from .assessment import Assessment
from .devices import Gpu
from .document import Document
from .gemm import Operation
from .gemm_type import GemmType
from .recipes import Recipe
from .release import Release
from .shape import Shape, Sizes
from .timing import Expected

BY_KERNEL = "Kernel"
PALETTE_SIZE = 17
"""Category codes that differ by this share a colour. It is prime, which keeps regular steps apart."""


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    kernel: int | None = None
    """The kernel that it is about, for a view to link to."""


@dataclass(frozen=True, slots=True)
class Gauge:
    title: str
    fraction: float
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """How good a pick is estimated to be."""

    lead: str
    statements: tuple[Statement, ...]
    trust: str
    facts: dict[str, Any]

    @classmethod
    def lacking(cls, reason: str) -> "Verdict":
        return cls("", (), f"{capitalised(reason)}.", {"pick": None, "alternative": None, "reason": reason})

    @property
    def lines(self) -> list[str]:
        return list(filter(None, [self.lead, *(statement.text for statement in self.statements), self.trust]))


@dataclass(frozen=True, slots=True)
class Explanation:
    shape: Shape
    kernel: int | None
    headline: str
    sections: dict[str, list[Statement]]
    gauges: tuple[Gauge, ...] = ()
    verdict: Verdict | None = None
    """`explain` leaves it out, since it may need tables that the pick does not."""

    def __str__(self) -> str:
        lines = [f"{self.shape}: {self.headline}"]
        lines += [f"  {line}" for line in self.verdict.lines] if self.verdict else []
        lines += [f"  {gauge.title} {gauge.fraction:.0%}: {gauge.text}" for gauge in self.gauges]
        for title, statements in self.sections.items():
            lines += [f"  {title}", *(f"    {statement.text}" for statement in statements)]
        return "\n".join(lines)

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"Headline": self.headline}
        data |= {"Verdict": self.verdict.lines} if self.verdict else {}
        data |= {gauge.title: {"fraction": gauge.fraction, "text": gauge.text} for gauge in self.gauges}
        data |= {title: [statement.text for statement in statements] for title, statements in self.sections.items()}
        return {title.lower().replace(" ", "_").replace("-", "_"): value for title, value in data.items()}


@dataclass(frozen=True, slots=True)
class Categories:
    """A colouring by kind. Codes index the labels, and -1 is blank."""

    codes: np.ndarray
    labels: dict[int, str]
    ordered: bool = False


@dataclass(frozen=True, slots=True)
class Gradient:
    """A colouring by amount. NaN is blank."""

    values: np.ndarray
    low: float
    high: float
    unit: str


class Choice(ABC):
    """A kernel and the shape to run it on: what is benchmarked, collected and exported."""

    document: Document
    shape: Shape

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """Equal for the same choice, even from a file that has been read again."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choice) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    @property
    @abstractmethod
    def operation(self) -> Operation: ...

    @abstractmethod
    def recipe(self) -> Recipe:
        """Raises `InputError` if the file does not say how the kernel is tiled."""

    def expected(self) -> Expected | None:
        """None for a kind of kernel with no time model. Raises `InputError`, saying why, if this one has no time."""
        return None

    def record(self) -> dict[str, Any]:
        """Flat facts for a row of CSV or JSON."""
        return {"file": self.document.name} | asdict(self.shape)

    def details(self) -> dict[str, Any]:
        """What JSON adds to the record."""
        return {}


class StandIns(NamedTuple):
    """The kernels that a sweep builds in place of a selector's own."""

    picks: Sequence[Recipe | None]
    """Each shape's current kernel."""
    labels: dict[Recipe, str]
    barred: dict[Shape, int]
    """For a shape, one bit for each labelled recipe that may not run it."""


class Selector(ABC):
    """Kernels are numbered from 0, and -1 is no kernel."""

    document: Document
    gemm_type: GemmType
    """What it answers for, and what a workload's rows are taken to be if they do not say."""
    order: ClassVar[Literal["row", "column"]]
    no_kernel = "no kernel"
    gpu: Gpu | None = None
    is_gpu_assumed = False
    release: Release | None = None
    """The ROCm release whose rules it follows, if it is one of AMD's."""

    @property
    @abstractmethod
    def operation(self) -> Operation: ...

    @abstractmethod
    def kernels_for(self, sizes: Sizes) -> np.ndarray: ...

    @abstractmethod
    def label(self, kernel: int) -> str: ...

    @abstractmethod
    def explain(self, shape: Shape) -> Explanation: ...

    def verdict(self, shape: Shape) -> Verdict | None:
        """None for a kind of kernel with no time model."""
        return None

    @abstractmethod
    def choice(self, kernel: int, shape: Shape) -> Choice:
        """Raises `InputError` if the kernel cannot run the shape."""

    @abstractmethod
    def recipe(self, kernel: int) -> Recipe:
        """Raises `InputError` if the kernel has none that holds for every shape."""

    @abstractmethod
    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        """A pick as JSON, with nulls if there is none."""

    @abstractmethod
    def stand_ins(self, shapes: Sequence[Shape], picked: Mapping[Recipe, str], *, with_all: bool) -> StandIns:
        """The picked recipes and the current picks, and `with_all` every other kernel of the file too."""

    def for_type(self, gemm_type: GemmType) -> "Selector | None":
        """The selector that answers for GEMMs of another type, or None if there is no table for them."""
        return self

    @abstractmethod
    def assess(self, gemm_type: GemmType, sizes: Sizes) -> Assessment: ...

    def typical_shape(self) -> Shape:
        """A shape to start from."""
        return Shape(1024, 1024, 1024)

    def tuned_sizes(self) -> Sizes | None:
        return None

    @abstractmethod
    def colourings(self) -> list[str]: ...

    def most_shapes(self, colouring: str) -> int | None:
        """How many shapes a map has time for, if the colouring is a slow one."""
        return None

    @abstractmethod
    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        """Each shape's kernel, and its place in the colouring."""

    def identity(self, kernel: int) -> Hashable:
        """Equal for kernels of two selectors that are the same kernel."""
        return self.label(kernel)

    def differs_from(self, other: "Selector", sizes: Sizes) -> np.ndarray:
        number_of: dict[Hashable, int] = {}

        def identities(selector: Selector) -> np.ndarray:
            kernels, index = np.unique(selector.kernels_for(sizes), return_inverse=True)
            found = [None if kernel < 0 else selector.identity(kernel) for kernel in kernels.tolist()]
            return np.array([number_of.setdefault(identity, len(number_of)) for identity in found])[index]

        return identities(self) != identities(other)
