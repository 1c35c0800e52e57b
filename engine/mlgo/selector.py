"""One heuristic tree as a selector. Its kernels are its leaves, by id."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..domain.acl_configs import FAMILIES, FAMILY_OF, FIELDS, KIND_OF, Value, named, refusal, short
from ..domain.assessment import Assessment
from ..domain.gemm import Operation, tile_fill
from ..domain.gemm_type import GemmType
from ..domain.recipes import AclConfig, Recipe
from ..domain.selector import (
    BY_KERNEL,
    PALETTE_SIZE,
    Categories,
    Choice,
    Explanation,
    Gauge,
    Gradient,
    Selector,
    StandIns,
    Statement,
)
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError
from .conditions import FEATURES, feature_values
from .heuristics import Heuristics
from .outcome import Outcome, configs_run
from .tree import MAX_COMPARISONS, Branch, Key, Tree

_BLOCK_FILL = "Block fill"


def colour_of(value: Value) -> int:
    """Only the value counts, so an edit recolours nothing else. Near neighbours differ."""
    if isinstance(value, str):
        return FAMILIES.index(value)
    weights = 1, 5, 7, 3, 11, 2, 13, 6, 4
    return sum(weight * number for weight, number in zip(weights, value, strict=False)) % PALETTE_SIZE


def compared(tree: Tree, shape: Shape) -> dict[int, str]:
    """Map each node on the shape's path to the value that it compares."""
    features, nodes = feature_values(Sizes.of(shape)), ((at, tree.nodes[at]) for at in tree.path_of(shape))
    return {at: f"{features[node.condition.feature][0]:.7g}" if isinstance(node, Branch) else "" for at, node in nodes}


@dataclass(eq=False)
class LeafChoice(Choice):
    document: Heuristics  # pyright: ignore[reportIncompatibleVariableOverride]
    shape: Shape
    key: Key
    value: Value

    @property
    def identity(self) -> Hashable:
        return self.shape, self.key, self.value

    @property
    def label(self) -> str:
        return f"{self.key.ip} {self.key.data_type} {short(self.key.kind, self.value)}"

    @property
    def operation(self) -> Operation:
        return Operation(self.key.data_type)

    def recipe(self) -> AclConfig:
        if isinstance(self.value, tuple):
            return AclConfig(FAMILY_OF[self.key.kind], self.value)
        ip, data_type, kind = key = self.key._replace(kind=KIND_OF[self.value])  # A family has a tree of its own.
        if (pick := self.document.select(self.shape, ip=ip, data_type=data_type, kind=kind)) is None:
            raise InputError(f"{self.value} has no schedule here, because no {kind} tree answers")
        _require_runnable(key, pick.value)
        return LeafChoice(self.document, self.shape, key, pick.value).recipe()

    def record(self) -> dict[str, Any]:
        leaf = {"family": self.value} if isinstance(self.value, str) else named(self.key.kind, self.value)
        return super().record() | self.key._asdict() | leaf


def _require_runnable(key: Key, value: Value) -> None:
    if refused := refusal(key.kind, key.data_type, value):
        raise InputError(refused.words(key.kind, value))


@dataclass(frozen=True, eq=False)
class TreeSelector(Selector):
    document: Heuristics  # pyright: ignore[reportIncompatibleVariableOverride]
    tree: Tree
    constant_rhs: bool = True
    order, no_kernel = "row", "no answer"

    @property
    def gemm_type(self) -> GemmType:  # pyright: ignore[reportIncompatibleVariableOverride]
        return GemmType(a_type=self.tree.key.data_type.replace("qasymm8", "i8"))

    @property
    def operation(self) -> Operation:
        return Operation(self.tree.key.data_type)

    def kernels_for(self, sizes: Sizes) -> np.ndarray:
        return self.tree.leaves_for(sizes)

    def label(self, kernel: int) -> str:
        return f"{short(self.tree.key.kind, self.tree.value(kernel))} (node {kernel})"

    def identity(self, kernel: int) -> Value | None:
        return self.tree.value(kernel)

    def outcome(self, shape: Shape) -> Outcome:
        return Outcome(self.document, self.tree.key.ip, self.tree.key.data_type, shape, constant_rhs=self.constant_rhs)

    def explain(self, shape: Shape) -> Explanation:
        tree, steps = self.tree, []
        values = compared(tree, shape)
        *branches, last = path = list(values)
        for at, taken in zip(branches, path[1:], strict=True):
            node = tree.nodes[at]
            assert isinstance(node, Branch)
            words, answer = FEATURES[node.condition.feature].words, "yes" if taken == node.if_true else "no"
            steps.append(Statement(f"{node.condition}, {answer}: {words} is {values[at]}.", at))
        if isinstance(tree.nodes[last], Branch):
            steps.append(Statement(f"ACL gives up after {MAX_COMPARISONS} comparisons."))
        sections = {
            "Tree": [Statement(str(tree.key))],
            "What ACL will really run": list(map(Statement, self.outcome(shape).steps)),
            "Path": steps or [Statement("The tree is one leaf.")],
        }
        if (value := tree.value(last)) is None:
            return Explanation(shape, None, "this tree gives no answer", sections)
        gauges = ()
        if isinstance(value, tuple) and value[0] and value[1]:
            text = f"{-(-shape.m // value[0]):,} × {-(-shape.n // value[1]):,} work-items of {value[0]}×{value[1]}."
            gauges = (Gauge(_BLOCK_FILL, float(tile_fill(Sizes.of(shape), value[0], value[1])[0]), text),)
        return Explanation(shape, last, self.label(last), sections, gauges)

    def choice(self, kernel: int, shape: Shape) -> LeafChoice:
        if kernel not in self.tree.nodes or (value := self.tree.value(kernel)) is None:
            raise InputError(f"node {kernel} is not a leaf of {self.tree.key}")
        _require_runnable(self.tree.key, value)
        return LeafChoice(self.document, shape, self.tree.key, value)

    def recipe(self, kernel: int) -> AclConfig:
        if isinstance((choice := self.choice(kernel, Shape(1, 1, 1))).value, str):
            raise InputError(f"node {kernel} names a family, not a config; choose a config tree with --kind")
        return choice.recipe()

    def facts(self, kernel: int | None, shape: Shape) -> dict[str, Any]:
        outcome = self.outcome(shape)
        leaf = {"leaf": kernel, "value": None if kernel is None else self.tree.value(kernel)}
        return self.tree.key._asdict() | leaf | {"runs": {"family": outcome.family, "config": outcome.config}}

    def assess(self, gemm_type: GemmType, sizes: Sizes) -> Assessment:
        found, leaves = Assessment.of_roofline(gemm_type, sizes, None), self.kernels_for(sizes)
        for leaf in np.unique(leaves).tolist():
            rows = np.flatnonzero(leaves == leaf)
            found.kernels[rows] = self.no_kernel if leaf < 0 else self.label(leaf)
            if leaf >= 0 and isinstance(value := self.tree.value(leaf), tuple) and all(value[:2]):
                found.fill[rows] = tile_fill(sizes.take(rows), *value[:2])
        for block in {value[:2] for value in self.tree.values() if isinstance(value, tuple) and all(value[:2])}:
            np.fmax(found.best_fill, tile_fill(sizes, *block), out=found.best_fill)
        return found

    def stand_ins(self, shapes: Sequence[Shape], picked: Mapping[Recipe, str], *, with_all: bool) -> StandIns:
        key, labels = self.tree.key, dict(picked)
        for tree in self.document.trees if with_all else ():
            for value in tree.values() if tree.key[:2] == key[:2] else ():
                if isinstance(value, tuple) and not refusal(tree.key.kind, key.data_type, value):
                    labels.setdefault(config := AclConfig(FAMILY_OF[tree.key.kind], value), str(config))
        picks = configs_run(self.document, key, Sizes.stack(shapes), constant_rhs=self.constant_rhs)
        return StandIns(picks, labels, {})

    def typical_shape(self) -> Shape:
        return Shape(196, 256, 512)

    def colourings(self) -> list[str]:
        fields = FIELDS.get(self.tree.key.kind, ())
        return [BY_KERNEL, _BLOCK_FILL, *fields] if fields else [BY_KERNEL]

    def paint(self, sizes: Sizes, colouring: str) -> tuple[np.ndarray, Categories | Gradient]:
        kind, leaves = self.tree.key.kind, self.kernels_for(sizes)
        present, index = np.unique(leaves, return_inverse=True)
        values = [None if leaf < 0 else self.tree.value(leaf) for leaf in present.tolist()]
        if colouring == BY_KERNEL or kind not in FIELDS:
            code_of = {
                value: colour_of(value) + PALETTE_SIZE * at for at, value in enumerate(dict.fromkeys(values)) if value
            }
            labels = {code: short(kind, value) for value, code in code_of.items()}
            codes = np.array([code_of[value] if value else -1 for value in values], int)
            return leaves, Categories(codes[index], labels)

        def field(name: str) -> np.ndarray:
            return np.array([named(kind, value)[name] if value else -1 for value in values], int)

        if colouring == _BLOCK_FILL:
            m0, n0 = (np.where(field(name) > 0, field(name), np.nan)[index] for name in ("m0", "n0"))
            return leaves, Gradient(100 * tile_fill(sizes, m0, n0), 0, 100, "%")
        numbers = sorted(set(field(colouring).tolist()) - {-1})
        codes = np.where(field(colouring) < 0, -1, np.searchsorted(numbers, field(colouring)))
        return leaves, Categories(codes[index], dict(enumerate(map(str, numbers))), ordered=True)
