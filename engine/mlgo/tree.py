"""A decision tree. Like the file, it is flat: nodes name their children by id, and the root is 0."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..domain.acl_configs import Value
from ..domain.shape import Shape, Sizes
from ..plumbing.progress import checkpoint
from .conditions import Condition, feature_values

ROOT = 0
MAX_NODES = 100_000
MAX_TREES = 100
MAX_COMPARISONS = 1001


class Branch(NamedTuple):
    condition: Condition
    if_true: int
    if_false: int


class Leaf(NamedTuple):
    value: Value | None
    """None stands for a node that a faulty file lacks."""


Node = Branch | Leaf


class Key(NamedTuple):
    ip: str
    data_type: str
    kind: str

    def __str__(self) -> str:
        return " ".join(self)


@dataclass(frozen=True, eq=False)
class Tree:
    id: int
    key: Key
    cores: int
    nodes: Mapping[int, Node]

    def walk(self, top: int = ROOT) -> Iterator[tuple[int, int]]:
        """Yield ids and depths: parents first, and the true side before the false."""
        pending = [(top, 0)]
        while pending:
            yield (found := pending.pop())
            if isinstance(node := self.nodes[found[0]], Branch):
                pending += [(node.if_false, found[1] + 1), (node.if_true, found[1] + 1)]

    @cached_property
    def parents(self) -> dict[int, int]:
        return {child: at for at, node in self.nodes.items() if isinstance(node, Branch) for child in node[1:]}

    @cached_property
    def depth(self) -> int:
        return max(depth for _, depth in self.walk())

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while path[-1] != ROOT:
            path.append(self.parents[path[-1]])
        return path[::-1]

    def values(self, top: int = ROOT) -> list[Value]:
        nodes = (self.nodes[at] for at, _ in self.walk(top))
        return list(dict.fromkeys(node.value for node in nodes if isinstance(node, Leaf) and node.value))

    def route(self, sizes: Sizes) -> Iterator[tuple[int, np.ndarray]]:
        """Yield each node with the shapes that reach it. ACL gives up on too long a path."""
        features = feature_values(sizes)
        pending = [(ROOT, 0, np.arange(len(sizes.m)))]
        while pending:
            at, depth, shapes = pending.pop()
            yield at, shapes
            if isinstance(node := self.nodes[at], Branch) and depth < MAX_COMPARISONS:
                checkpoint()
                holds = node.condition.holds(features[node.condition.feature].take(shapes))
                sides = (node.if_false, shapes[~holds]), (node.if_true, shapes[holds])
                pending += [(child, depth + 1, those) for child, those in sides if len(those)]

    def path_of(self, shape: Shape) -> list[int]:
        return [at for at, _ in self.route(Sizes.of(shape))]

    def leaves_for(self, sizes: Sizes) -> np.ndarray:
        """A shape that reaches no leaf gets -1."""
        leaves = np.full(len(sizes.m), -1)
        for at, shapes in self.route(sizes):
            if self.value(at):
                leaves[shapes] = at
        return leaves

    def value(self, at: int) -> Value | None:
        return node.value if isinstance(node := self.nodes[at], Leaf) else None
