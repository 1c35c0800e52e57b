"""Finds nodes by the words that the file or the window uses for them."""

import re

from ..domain.acl_configs import FLAGS, describe, named, short
from .conditions import brief
from .tree import Branch, Node, Tree

_SPELLINGS = (("<=", "≤"), (">=", "≥"), ("==", "="), ("×", "x"), ("*", "·"))


def _plain(text: str) -> str:
    for typed, shown in _SPELLINGS:
        text = text.replace(typed, shown)
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(text.casefold().split()))


def _names(node: Node, kind: str) -> list[str]:
    if isinstance(node, Branch):
        feature, operator, threshold = node.condition
        return [str(node.condition), f"{feature} {operator} {brief(threshold)}"]
    fields = named(kind, node.value).items() if isinstance(node.value, tuple) else ()
    flags = [name for name, number in fields if name in FLAGS and number]
    sizes = [f"{name}={number}" for name, number in fields if name not in FLAGS]
    return [short(kind, node.value), *describe(kind, node.value), *flags, *sizes]


def find_node(tree: Tree, words: str, after: int | None) -> int | None:
    wanted = _plain(words)
    pattern = re.compile(rf"(?<![\w/·.-]){re.escape(wanted)}" + (r"(?![\w.-])" if wanted[-1:].isalnum() else ""))
    order = [at for at, _ in tree.walk()]
    start = order.index(after) + 1 if after is not None and after in tree.nodes else 0
    for at in order[start:] + order[:start]:
        if wanted == f"#{at}" or any(pattern.search(_plain(name)) for name in _names(tree.nodes[at], tree.key.kind)):
            return at
    return None
