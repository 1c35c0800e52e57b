"""An opened heuristic file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, Self

from ..domain.acl_configs import DATA_TYPES, GPUS, KINDS, TYPE_KIND, presets
from ..plumbing.errors import InputError, Problem
from ..plumbing.lines import Lines
from ..plumbing.words import counted, listed
from .checks import check
from .edits import Subtree, check_fits
from .heuristics import Heuristics
from .selector import TreeSelector
from .text.parser import Parsed, parse
from .text.writer import EMPTY_FILE, write
from .tree import MAX_TREES, ROOT, Key, Leaf, Tree

_USUAL_CORES = 8
"""ACL reads the core count and discards it."""


class HeuristicFile(Heuristics):
    """It holds the text as it was read, and the trees as they are now."""

    kind, suffix = "mlgo", ".mlgo"

    def __init__(self, base: Parsed, trees: Sequence[Tree], path: Path | None) -> None:
        self._base = base
        self.trees = trees
        self.path = path

    @classmethod
    def read(cls, source: bytes, path: Path | None = None) -> Self:
        parsed = parse(source)
        document = cls(parsed, parsed.trees, path)
        if parsed.faults and not parsed.trees and not document.repair_offer:
            document.require_sound()
        return document

    @classmethod
    def new(cls) -> "HeuristicFile":
        return cls.read(EMPTY_FILE).with_new_tree(Key("g77", "f32", TYPE_KIND))

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> Self:
        return cls.read(write(parse(EMPTY_FILE), trees))

    @cached_property
    def lines(self) -> Lines:  # pyright: ignore[reportIncompatibleVariableOverride]
        return Lines(write(self._base, self.trees))

    @cached_property
    def parsed(self) -> Parsed:
        """It locates everything in the text that Save would write."""
        return self._base if self.trees is self._base.trees else parse(self.lines.source)

    def summary(self) -> dict[str, Any]:
        trees = [
            {"id": tree.id, **tree.key._asdict(), "nodes": len(tree.nodes), "depth": tree.depth} for tree in self.trees
        ]
        return {"kind": self.kind, "accepted": self.is_sound, "tree_count": len(trees), "trees": trees}

    def problems(self) -> list[Problem]:
        return self.errors() + check(self)

    def errors(self) -> list[Problem]:
        faults = self._base.faults
        return [Problem("error", fault.code, fault.message, *self.lines.place(fault.offset)) for fault in faults]

    @property
    def is_sound(self) -> bool:
        return not self._base.faults

    def require_sound(self) -> None:
        if not self.is_sound:
            fault = self._base.faults[0]
            line, column = self.lines.place(fault.offset)
            raise InputError(f"ACL rejects this file: {fault.message}", path=self.path, line=line, column=column)

    @property
    def repair_offer(self) -> str | None:
        if not (mendable := [fault for fault in self._base.faults if fault.repair]):
            return None
        first, others = mendable[0], len(self._base.faults) - len(mendable)
        offer = f"Line {self.lines.place(first.offset)[0]}: {first.message}. Repair mends "
        offer += f"this and {counted(len(mendable) - 1, 'other fault')}" if mendable[1:] else "this"
        if strays := sum(fault.code == "stray-node" for fault in mendable):
            offer += f", deleting {counted(strays, 'stray leaf', 'stray leaves')}"
        return f"{offer}, and leaves {counted(others, 'fault')} to mend by hand." if others else f"{offer}."

    def repaired(self) -> "HeuristicFile":
        """Mend every fault that has one safe repair."""
        return HeuristicFile.read(self._base.repaired(), self.path)

    def tree(self, ip: str | None = None, data_type: str | None = None, kind: str | None = None) -> Tree:
        """Find the one tree that fits what is given. The kind defaults to gemm-type."""
        wanted = (ip, data_type, kind)
        found = [
            tree for tree in self.trees if all(part in (None, own) for part, own in zip(wanted, tree.key, strict=True))
        ]
        if kind is None and len({tree.key[:2] for tree in found}) == 1:
            found = [tree for tree in found if tree.key.kind == TYPE_KIND] or found
        if len(found) == 1:
            return found[0]
        among = found or self.trees
        choices = [dict.fromkeys(tree.key[part] for tree in among) for part in range(3)]
        open_parts = [
            f"--{name} {listed(values, 'or')}"
            for name, values in zip(("ip", "data-type", "kind"), choices, strict=True)
            if len(values) > bool(found)
        ]
        start = "several trees fit" if found else "no tree fits"
        raise InputError(f"{start}; choose {'; '.join(open_parts)}" if open_parts else start, path=self.path)

    def selector(self, tree: Tree, *, constant_rhs: bool = True) -> TreeSelector:
        return TreeSelector(self, tree, constant_rhs)

    def _with(self, trees: Sequence[Tree]) -> "HeuristicFile":
        self.require_sound()
        return HeuristicFile(self._base, tuple(trees), self.path)

    def with_trees(self, *changed: Tree) -> "HeuristicFile":
        """Put edited trees in place of those that have their ids. If nothing differs, this gives the same document."""
        by_id = {tree.id: tree for tree in changed}
        trees = [by_id.get(tree.id, tree) for tree in self.trees]
        same = all(new is old or new.nodes == old.nodes for new, old in zip(trees, self.trees, strict=True))
        return self if same else self._with(trees)

    def without_tree(self, tree: Tree) -> "HeuristicFile":
        return self._with([each for each in self.trees if each.id != tree.id])

    def with_gpu_renamed(self, old: str, new: str) -> "HeuristicFile":
        renamed = {
            tree.id: replace(tree, key=tree.key._replace(ip=new)) for tree in self.trees if tree.key.ip == old != new
        }
        for tree in renamed.values():
            self._require_free(tree.key)
        return self._with([renamed.get(tree.id, tree) for tree in self.trees]) if renamed else self

    def _require_free(self, key: Key) -> None:
        for part, known in zip(key, (GPUS, DATA_TYPES, KINDS), strict=True):
            if part not in known:
                raise InputError(f"ACL never asks for {part!r}")
        if self.find(key):
            raise InputError(f"the file already has a tree for {key}")

    def with_new_tree(self, key: Key, copy_of: Tree | None = None) -> "HeuristicFile":
        self._require_free(key)
        if len(self.trees) >= MAX_TREES:
            raise InputError(f"ACL takes at most {MAX_TREES} trees")
        if copy_of:
            check_fits(Subtree(copy_of), key)
        taken = {*self._base.texts, *(tree.id for tree in self.trees)}
        cores = next((tree.cores for tree in self.trees if tree.key.ip == key.ip), _USUAL_CORES)
        nodes = copy_of.nodes if copy_of else {ROOT: Leaf(presets(key.kind, key.data_type)[0])}
        number = next(number for number in count() if number not in taken)
        return self._with([*self.trees, Tree(number, key, cores, nodes)])

    def line_of(self, tree: int, node: int | None = None) -> int | None:
        text = self.parsed.texts[tree]
        span = text.row if node is None else text.spans.get(node)
        return span and self.lines.place(span[0])[0]

    def node_on(self, line: int) -> tuple[int, int | None] | None:
        """Give the ids of the tree and node on a line."""
        start, end = self.lines.starts[[min(line - 1, len(self.lines)), min(line, len(self.lines))]].tolist()
        for number, text in self.parsed.texts.items():
            if start <= text.row[0] < end:
                return number, None
            if any(first < end and start < last for first, last in text.blocks):
                return number, next((at for at, span in text.spans.items() if start <= span[0] < end), None)
        return None
