"""Saves trees by patching the text that they were read from, so that an edit changes only its own lines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...plumbing.patches import Patch, line_end, patched
from ..conditions import spell
from ..tree import Leaf, Node, Tree
from .parser import Parsed, Span, TreeText
from .tokens import whole_lines

EMPTY_FILE = b"<header>\ngemm-version, [1,2,1]\nip-type, gpu\n</header>\n<heuristics-table>\n</heuristics-table>\n"
_WORD_END = re.compile(rb"[ \t\r]*+[,\n]")


def node_text(number: int, node: Node, kind: str) -> str:
    if isinstance(node, Leaf):
        value = node.value if not isinstance(node.value, tuple) else f"[{','.join(map(str, node.value))}]"
        return f"l, {number}, {kind}, {value}"
    feature, operator, threshold = node.condition
    return f"b, {number}, var, {feature}, {operator}, num, {spell(threshold)}, {node.if_true}, {node.if_false}"


def _row_text(tree: Tree) -> str:
    ip, data_type, kind = tree.key
    return f"{tree.id}, {ip}, {tree.cores}, {data_type}, best-performance, static, {kind}, [m,n,k,b]"


def write(base: Parsed, trees: Sequence[Tree]) -> bytes:
    if trees is base.trees:
        return base.source
    patcher, as_read = _Patcher(base.source), {tree.id: tree for tree in base.trees}
    patches: list[Patch] = []
    for number in base.texts.keys() - {tree.id for tree in trees}:
        patches += map(patcher.remove, [base.texts[number].row, *base.texts[number].blocks])
    for tree in trees:
        if tree.id in as_read and tree is not as_read[tree.id]:
            patches += patcher.changes(base.texts[tree.id], tree)
    if added := [tree for tree in trees if tree.id not in as_read]:
        patches.append(patcher.insert(base.table_end, map(_row_text, added)))
        blocks = [] if base.source.endswith(b"\n") else [""]
        for tree in added:
            nodes = (node_text(at, tree.nodes[at], tree.key.kind) for at, _ in tree.walk())
            blocks += [f"<heuristic, {tree.id}>", *nodes, "</heuristic>"]
        patches.append(Patch(len(base.source), len(base.source), patcher.lines(blocks)))
    return patched(base.source, patches)


class _Patcher:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._line_end = line_end(source)

    def lines(self, lines: Iterable[str], indent: bytes = b"") -> bytes:
        return b"".join(indent + line.encode() + self._line_end for line in lines)

    def remove(self, span: Span) -> Patch:
        return Patch(*whole_lines(self._source, *span), b"")

    def insert(self, before: int, lines: Iterable[str]) -> Patch:
        """The lines go ahead of a closing tag, indented as it is."""
        start = self._source.rfind(b"\n", 0, before) + 1
        start = before if self._source[start:before].strip() else start
        return Patch(start, start, self.lines(lines, self._source[start:before]))

    def changes(self, text: TreeText, tree: Tree) -> Iterator[Patch]:
        if tree.key.ip != text.key.ip:
            yield Patch(*text.ip_span, tree.key.ip.encode())
        for number, old in text.nodes.items():
            if (new := tree.nodes.get(number)) is None:
                yield self.remove(text.spans[number])
            elif new != old:
                start, end = text.spans[number]
                line = node_text(number, new, tree.key.kind).encode()
                # What followed a number may not be enough to end a word.
                needs_comma = line[-1:].isalpha() and not _WORD_END.match(self._source, end)
                yield Patch(start, end, line + b"," if needs_comma else line)
        if added := sorted(tree.nodes.keys() - text.nodes.keys()):
            yield self.insert(text.closing_tag, (node_text(at, tree.nodes[at], tree.key.kind) for at in added))
