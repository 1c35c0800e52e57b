"""What happens when something is dropped, or pasted, on a node."""

from dataclasses import dataclass
from typing import Literal

from ..domain.acl_configs import Value
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from . import edits
from .document import HeuristicFile
from .edits import Subtree
from .tree import ROOT, Leaf, Tree

Mode = Literal["swap", "move", "copy"]


@dataclass(frozen=True, slots=True)
class NewBranch:
    feature: str


@dataclass(frozen=True, slots=True)
class Config:
    kind: str
    value: Value


@dataclass(frozen=True, slots=True)
class Taken:
    document: HeuristicFile
    subtree: Subtree


Payload = NewBranch | Config | Taken


class Drop:
    """Whatever does not depend on the target node is worked out once."""

    def __init__(self, document: HeuristicFile, tree: Tree, payload: Payload, mode: Mode = "swap") -> None:
        self._document, self._tree, self._payload = document, tree, payload
        self._mode = mode
        self._own: set[int] = set()
        self._above: set[int] = set()
        self._refusal: str | None = None
        try:
            document.require_sound()
            self._examine(payload)
        except InputError as error:
            self._refusal = error.message

    def _examine(self, payload: Payload) -> None:
        key = self._tree.key
        if isinstance(payload, Config):
            if payload.kind != key.kind:
                raise InputError(f"a {payload.kind} leaf cannot go in a {key.kind} tree")
            edits.check_value(key, payload.value)
        elif isinstance(payload, Taken):
            payload.document.require_sound()
            source = payload.subtree
            if payload.document is not self._document:  # One gesture edits one document.
                self._mode = "copy"
            elif source.tree is self._tree:
                self._own = {at for at, _ in source.tree.walk(source.top)}
                self._above = set(source.tree.path_to(source.top))
            if source.tree is not self._tree or self._mode == "copy":
                edits.check_fits(source, key)
            if self._mode == "move" and source.top == ROOT and source.tree is not self._tree:
                raise InputError("moving a whole tree would leave it empty; swap or copy it")

    @property
    def has_modes(self) -> bool:
        return isinstance(self._payload, Taken) and self._payload.document is self._document

    def refusal(self, target: int) -> str | None:
        """This is quick enough to ask of every node. `apply` can still refuse, at ACL's limits."""
        if self._refusal:
            return self._refusal
        if target in self._own:
            return "a subtree cannot be dropped into itself"
        if isinstance(self._payload, Config) and not isinstance(self._tree.nodes[target], Leaf):
            return "a config goes on a leaf, not on a branch"
        return None

    def name(self, target: int) -> str:
        if not isinstance(self._payload, Taken):
            return "Set leaf" if isinstance(self._payload, Config) else "Split"
        if self._mode == "copy":
            return "Copy subtree"
        return "Move subtree" if self._mode == "move" or target in self._above else "Swap subtrees"

    def apply(self, target: int, shape: Shape) -> HeuristicFile:
        if refusal := self.refusal(target):
            raise InputError(refusal)
        return self._document.with_trees(*self._trees(target, shape))

    def _trees(self, target: int, shape: Shape) -> list[Tree]:
        tree, payload = self._tree, self._payload
        if isinstance(payload, Config):
            return [edits.with_value(tree, target, payload.value)]
        if isinstance(payload, NewBranch):
            return [edits.split(tree, target, edits.dividing_condition(tree, target, payload.feature, shape))]
        source = payload.subtree
        if self._mode == "copy":
            return [edits.grafted(tree, target, source)]
        moves = self._mode == "move" or target in self._above
        if source.tree is tree:
            return [(edits.moved if moves else edits.swapped)(tree, source.top, target)]
        if moves:
            remainder = edits.without(source.tree, source.top)
        else:
            remainder = edits.grafted(source.tree, source.top, Subtree(tree, target))
        return [edits.grafted(tree, target, source), remainder]
