"""Removes what cannot change a tree's answers."""

from dataclasses import replace

from ..plumbing.errors import InputError
from .regions import Region, narrowed, regions
from .tree import MAX_COMPARISONS, ROOT, Branch, Leaf, Node, Tree


def simplified(tree: Tree) -> Tree:
    if tree.depth > MAX_COMPARISONS:
        raise InputError(f"paths of over {MAX_COMPARISONS} comparisons fail, so shortening them would change answers")
    while len((smaller := _one_pass(tree)).nodes) < len(tree.nodes):
        tree = smaller
    return tree


def _one_pass(tree: Tree) -> Tree:
    region_of = {at: region for at, _, region in regions(tree) if region}
    nodes = dict(tree.nodes)
    stand_in: dict[int, int] = {}
    # Equal subtrees get one number, so comparing them takes no walk.
    forms: dict[object, int] = {}
    form_of: dict[int, int] = {}
    for at in reversed(region_of):
        if isinstance(node := nodes[at], Leaf):
            stand_in[at], form_of[at] = at, forms.setdefault(node, len(forms))
            continue
        sides = [stand_in[child] for child in node[1:] if child in stand_in]
        if len(sides) == 2 and form_of[sides[0]] != form_of[sides[1]]:
            nodes[at] = branch = Branch(node.condition, *sides)
            stand_in[at] = _absorbing_child(at, branch, nodes, form_of, region_of[at])
            form_of[at] = forms.setdefault((node.condition, *(form_of[side] for side in sides)), len(forms))
        elif sides:
            stand_in[at] = sides[0]
    nodes[ROOT] = nodes[stand_in[ROOT]]
    return replace(tree, nodes={at: nodes[at] for at, _ in replace(tree, nodes=nodes).walk()})


def _absorbing_child(at: int, branch: Branch, nodes: dict[int, Node], form_of: dict[int, int], region: Region) -> int:
    """`m < 10 ? A : (m < 20 ? A : B)` needs only its inner test, which sends the outer A's shapes to an equal A."""
    for holds, side, other in ((True, branch.if_true, branch.if_false), (False, branch.if_false, branch.if_true)):
        if isinstance(inner := nodes[other], Branch) and (part := narrowed(region, branch.condition, holds=holds)):
            for inner_holds, twin in ((True, inner.if_true), (False, inner.if_false)):
                if form_of[twin] == form_of[side] and not narrowed(part, inner.condition, holds=not inner_holds):
                    return other
    return at
