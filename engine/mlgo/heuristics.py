"""The trees of a heuristic file, as ACL asks them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from ..domain.acl_configs import TYPE_KIND, Value
from ..domain.document import Document
from ..domain.shape import Shape
from .tree import Key, Tree


@dataclass(frozen=True, slots=True)
class LeafPick:
    value: Value
    leaf: int
    path: list[int]


class Heuristics(Document):
    trees: Sequence[Tree]

    @property
    @abstractmethod
    def is_sound(self) -> bool:
        """ACL loads only a sound file."""

    @abstractmethod
    def require_sound(self) -> None: ...

    @abstractmethod
    def line_of(self, tree: int, node: int | None = None) -> int | None:
        """With no node, give the line of the tree's row in the table."""

    def find(self, key: Key) -> Tree | None:
        return next((tree for tree in self.trees if tree.key == key), None)

    def select(self, shape: Shape, *, ip: str, data_type: str, kind: str = TYPE_KIND) -> LeafPick | None:
        """Give the raw leaf, or None where ACL's query fails."""
        if not self.is_sound or (tree := self.find(Key(ip, data_type, kind))) is None:
            return None
        path = tree.path_of(shape)
        return LeafPick(value, path[-1], path) if (value := tree.value(path[-1])) else None
