"""Edits of one tree. Each gives a new tree, keeps the ids of what it does not touch, and refuses what ACL would."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from ..domain.acl_configs import FAMILIES, FIELDS, FLAGS, MAX_INT, TYPE_KIND, Value, named, presets, refusal
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError
from .conditions import SIZE_FEATURES, Condition, feature_values
from .regions import EVERYTHING, narrowed, region_of
from .tree import MAX_COMPARISONS, MAX_NODES, ROOT, Branch, Key, Leaf, Node, Tree


@dataclass(frozen=True, slots=True)
class Subtree:
    tree: Tree
    top: int = ROOT


def check_value(key: Key, value: Value) -> None:
    if key.kind == TYPE_KIND:
        if value not in FAMILIES:
            raise InputError(f"a {TYPE_KIND} leaf names a family, not {value}")
        return
    if not isinstance(value, tuple) or len(value) != len(FIELDS[key.kind]):
        raise InputError(f"a {key.kind} leaf holds {', '.join(FIELDS[key.kind])}")
    for name, number in named(key.kind, value).items():
        low, high = int(name == "v0"), 1 if name in FLAGS else MAX_INT
        if type(number) is not int or not low <= number <= high:
            raise InputError(f"{name} must be from {low} to {high}, not {number}")
    if refused := refusal(key.kind, key.data_type, value):
        raise InputError(f"for {key.data_type}, {refused.words(key.kind, value)}")


def check_fits(source: Subtree, key: Key) -> None:
    if source.tree.key.kind != key.kind:
        raise InputError(f"{source.tree.key.kind} leaves cannot go in a {key.kind} tree")
    for value in source.tree.values(source.top):
        check_value(key, value)


def _fresh_ids(tree: Tree) -> Iterator[int]:
    return (number for number in count(len(tree.nodes)) if number not in tree.nodes)


def _changed(tree: Tree, changes: Mapping[int, Node]) -> Tree:
    loose = replace(tree, nodes={**tree.nodes, **changes})
    depths = dict(loose.walk())
    if len(depths) > MAX_NODES:
        raise InputError(f"ACL takes at most {MAX_NODES:,} nodes in a tree")
    if (depth := max(depths.values())) > MAX_COMPARISONS and depth > tree.depth:
        raise InputError(f"ACL gives up on a path of over {MAX_COMPARISONS} comparisons")
    return replace(tree, nodes={at: loose.nodes[at] for at in depths})


def _relinked(tree: Tree, links: Mapping[int, int]) -> dict[int, Node]:
    changes: dict[int, Node] = {}
    for at, other in links.items():
        if at == ROOT:
            changes[ROOT] = tree.nodes[other]
        elif isinstance(parent := tree.nodes[tree.parents[at]], Branch):
            changes[tree.parents[at]] = Branch(parent.condition, *(links.get(child, child) for child in parent[1:]))
    return changes


def with_value(tree: Tree, at: int, value: Value) -> Tree:
    if not isinstance(tree.nodes[at], Leaf):
        raise InputError("a config goes on a leaf, not on a branch")
    check_value(tree.key, value)
    return replace(tree, nodes={**tree.nodes, at: Leaf(value)})


def _branch(tree: Tree, at: int) -> Branch:
    if not isinstance(node := tree.nodes[at], Branch):
        raise InputError("this is a leaf; choose a branch")
    return node


def with_condition(tree: Tree, at: int, condition: Condition) -> Tree:
    return replace(tree, nodes={**tree.nodes, at: _branch(tree, at)._replace(condition=Condition.of(*condition))})


def split(tree: Tree, at: int, condition: Condition) -> Tree:
    """The node becomes the new branch's true side, and its first sound leaf is copied to the false."""
    _, data_type, kind = tree.key
    runnable = (value for value in tree.values(at) if not refusal(kind, data_type, value))
    value = next(runnable, presets(kind, data_type)[0])
    fresh = _fresh_ids(tree)
    if_true, if_false = next(fresh), next(fresh)
    branch = Branch(Condition.of(*condition), if_true, if_false)
    return _changed(tree, {at: branch, if_true: tree.nodes[at], if_false: Leaf(value)})


def collapsed(tree: Tree, at: int, *, keep_true: bool) -> Tree:
    branch = _branch(tree, at)
    return _changed(tree, _relinked(tree, {at: branch.if_true if keep_true else branch.if_false}))


def without(tree: Tree, at: int) -> Tree:
    """The subtree's sibling takes their parent's place."""
    if at == ROOT:
        raise InputError("a tree cannot be left empty")
    parent = tree.parents[at]
    return collapsed(tree, parent, keep_true=_branch(tree, parent).if_false == at)


def grafted(tree: Tree, at: int, source: Subtree) -> Tree:
    check_fits(source, tree.key)
    fresh = _fresh_ids(tree)
    new_id = {old: next(fresh) if depth else at for old, depth in source.tree.walk(source.top)}
    copies = {new: source.tree.nodes[old] for old, new in new_id.items()}
    for new, node in copies.items():
        if isinstance(node, Branch):
            copies[new] = Branch(node.condition, new_id[node.if_true], new_id[node.if_false])
    return _changed(tree, copies)


def swapped(tree: Tree, first: int, second: int) -> Tree:
    """Neither node may lie under the other."""
    return _changed(tree, _relinked(tree, {first: second, second: first}))


def moved(tree: Tree, source: int, target: int) -> Tree:
    """The target must not lie under the source, whose gap closes."""
    parent = tree.parents[source]
    if target in tree.path_to(source):
        return _changed(tree, _relinked(tree, {target: source}))
    if tree.parents[target] == parent:
        return without(tree, target)
    closed = without(tree, source)
    return _changed(replace(closed, nodes={**tree.nodes, **closed.nodes}), _relinked(closed, {target: source}))


def threshold_at(feature: str, shape: Shape) -> float:
    value = float(feature_values(Sizes.of(shape))[feature][0])
    return value if feature in SIZE_FEATURES else float(f"{value:.3g}")


def dividing_condition(tree: Tree, at: int, feature: str, shape: Shape) -> Condition:
    """Test at the given shape or, if that would not divide the node's shapes, in their middle."""
    region = region_of(tree, at) or EVERYTHING
    condition = Condition.of(feature, "<=", threshold_at(feature, shape))
    if all(narrowed(region, condition, holds=holds) for holds in (True, False)):
        return condition
    low, high = region[feature]
    low = low or min(high, 1) / 16
    middle = math.sqrt(low * min(high, 16 * low))
    return Condition.of(feature, "<=", math.floor(middle) if feature in SIZE_FEATURES else f"{middle:.3g}")
