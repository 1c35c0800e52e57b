"""Reads an MLGO file as ACL does, but goes on after a fault so as to report them all."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ...domain.acl_configs import DATA_TYPES, FAMILIES, FIELDS, FLAGS, KINDS, TYPE_KIND, Value
from ...plumbing.patches import Patch, line_end, patched
from ...plumbing.progress import checkpoint
from ..conditions import FEATURES, OPERATORS, Condition, spell, to_float32
from ..tree import MAX_NODES, MAX_TREES, ROOT, Branch, Key, Leaf, Node, Tree
from .tokens import END, FLOAT, INT, WORD, TextFault, Tokens, UnexpectedError, whole_lines

Span = tuple[int, int]
_COMMENT = re.compile(rb"(?:#|//|;)[^\r\n]*|/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_LONE_CR = re.compile(rb"\r(?!\n)")
_EXPONENT_FORM = re.compile(rb"(?:[0-9]+\.?[0-9]*|\.[0-9]+)[eE][-+]?[0-9]{1,3}")
_DIGITS_AFTER_COMMA = re.compile(rb"[0-9]+,[0-9.]+[ ,]+[0-9]+[ ,]+[0-9]")
_TAG_WITHOUT_COMMA = re.compile(rb"<heuristic[ \t]+(?=[0-9])")


@dataclass(slots=True)
class TreeText:
    key: Key
    cores: int
    row: Span
    ip_span: Span
    nodes: dict[int, Node] = field(default_factory=dict)
    spans: dict[int, Span] = field(default_factory=dict)
    blocks: list[Span] = field(default_factory=list)
    closing_tag: int = 0
    is_garbled: bool = False


@dataclass(frozen=True, slots=True)
class Parsed:
    source: bytes
    texts: dict[int, TreeText]
    trees: tuple[Tree, ...]
    table_end: int
    faults: list[TextFault]

    def repaired(self) -> bytes:
        repairs = [fault.repair for fault in self.faults if fault.repair]
        # Offsets hold in the masked text too, which differs only in spans that repairs replace and in line ends.
        return patched(_LONE_CR.sub(b"\n", self.source), repairs)


def parse(source: bytes) -> Parsed:
    parsed = _Parser(source).parse()
    if parsed.faults:
        masked, slips = _masked(source)
        if slips and len((lenient := _Parser(masked).parse()).faults) <= len(parsed.faults):
            return replace(lenient, source=source, faults=sorted(slips + lenient.faults, key=_place))
    return parsed


def _place(fault: TextFault) -> int:
    return fault.offset


def _masked(source: bytes) -> tuple[bytes, list[TextFault]]:
    """Blank out what people add without knowing that ACL refuses it, keeping every offset."""
    slips = []
    if found := _LONE_CR.search(source):
        message = "lines end in CR alone, which ACL does not take as the end of a word"
        slips.append(TextFault(found.start(), "cr-line-ends", message, Patch(0, 0, b"")))
        source = _LONE_CR.sub(b"\n", source)
    if source.startswith(BOM_UTF8):
        message = "ACL reads the byte order mark as part of <header>"
        slips.append(TextFault(0, "byte-order-mark", message, Patch(0, 3, b"")))
        source = b"   " + source[3:]
    for comment in _COMMENT.finditer(source):
        start = comment.start() - (source[comment.start() - 1 : comment.start()] == b" ")
        repair = Patch(*whole_lines(source, start, comment.end()), b"")
        slips.append(TextFault(comment.start(), "comment", "the format has no comments", repair))
    return _COMMENT.sub(lambda comment: b" " * len(comment[0]), source), slips


class _Parser:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.tokens = Tokens(source)
        self.faults: list[TextFault] = []
        self.texts: dict[int, TreeText] = {}
        self.keys: set[Key] = set()
        self.garbled_rows: set[int] = set()
        self.thresholds: dict[bytes, float] = {}

    def fault(self, offset: int, code: str, message: str, repair: Patch | None = None) -> None:
        self.faults.append(TextFault(offset, code, message, repair))

    def fault_once(self, fault: TextFault) -> None:
        """One unexpected token can disappoint several rules in turn."""
        if not self.faults or self.faults[-1].offset != fault.offset:
            self.faults.append(fault)

    def recover(self, error: UnexpectedError, start: int, *words: bytes) -> None:
        tokens = self.tokens
        self.fault_once(error.fault)
        if tokens.start == start:
            tokens.advance()
        while tokens.kind != END and not (
            tokens.starts_line or tokens.text.startswith((b"<h", b"</")) or tokens.text in words
        ):
            tokens.advance()

    @contextmanager
    def recovering(self) -> Iterator[None]:
        start = self.tokens.start
        try:
            yield
        except UnexpectedError as error:
            self.recover(error, start)

    def parse(self) -> Parsed:
        tokens = self.tokens
        self.header()
        while tokens.kind != END and not tokens.text.startswith((b"</heuristics-table", b"<heuristic")):
            with self.recovering():
                self.row()
        table_end = tokens.start
        self.closing(b"</heuristics-table>")
        while tokens.kind != END:
            with self.recovering():
                self.tree()
        texts = self.texts.items()
        trees = tuple(Tree(number, text.key, text.cores, self.connected(number, text)) for number, text in texts)
        return Parsed(self.source, self.texts, trees, table_end, sorted(self.faults, key=_place))

    def header(self) -> None:
        tokens = self.tokens
        try:
            for word in (b"<header>", b"gemm-version", b"["):
                tokens.expect(word)
            for _ in range(3):
                tokens.integer("the version")
            tokens.expect(b"]")
            tokens.expect(b"ip-type")
            tokens.one_of(("gpu", "cpu"))
            tokens.expect(b"</header>")
            tokens.expect(b"<heuristics-table>")
        except UnexpectedError as error:
            self.faults.append(error.fault)
            if (table := self.source.find(b"<heuristics-table>", tokens.start)) >= 0:
                tokens.seek(table + len(b"<heuristics-table>"))

    def closing(self, tag: bytes) -> None:
        if not self.tokens.accept(tag):
            # At the end of the file more than the tag may be lost, so only a tag between two blocks is put back.
            start, fault = self.tokens.start, self.tokens.unexpected(tag.decode()).fault
            between = self.tokens.text.startswith(b"<heuristic")
            repair = Patch(start, start, tag + line_end(self.source)) if between else None
            self.fault_once(fault._replace(repair=repair))
            if not between:
                self.tokens.advance()

    def row(self) -> None:
        tokens, start = self.tokens, self.tokens.start
        number = tokens.integer("a tree's id")
        self.garbled_rows.add(number)
        ip_span = tokens.start, tokens.start + len(tokens.text)
        ip, cores = tokens.word("a GPU name, which cannot start with a digit"), tokens.integer("the core count")
        data_type = tokens.one_of(DATA_TYPES)
        tokens.one_of(("best-performance", "best-memory-usage"))
        tokens.one_of(("static", "dynamic"))
        key = Key(ip, data_type, tokens.one_of(KINDS))
        tokens.expect(b"[")
        while not tokens.accept(b"]"):
            tokens.word("a variable's name or ]")
        if number in self.texts:
            self.fault(start, "repeated-tree-id", f"an earlier row has the id {number}")
            return
        if key in self.keys:
            self.fault(start, "repeated-key", f"an earlier row is also for {key}")
        if len(self.texts) == MAX_TREES:
            self.fault(start, "too-many-trees", f"ACL takes at most {MAX_TREES} trees")
        self.keys.add(key)
        self.texts[number] = TreeText(key, cores, (start, tokens.previous_end), ip_span)

    def tree(self) -> None:
        tokens, start = self.tokens, self.tokens.start
        if tag := _TAG_WITHOUT_COMMA.match(self.source, start):
            self.fault(start, "syntax", "a comma must follow <heuristic", Patch(start, tag.end(), b"<heuristic, "))
            tokens.seek(tag.end())
        else:
            tokens.expect(b"<heuristic")
        number = tokens.integer("the tree's id")
        if tokens.text.startswith(b">") and tokens.text != b">":
            after = tokens.start + 1
            self.fault(after, "syntax", "a comma or line end must follow >", Patch(after, after, line_end(self.source)))
            tokens.seek(after)
        else:
            tokens.expect(b">")
        if (text := self.texts.get(number)) is None:
            if number not in self.garbled_rows:
                self.fault(start, "tree-without-row", f"the table has no row for tree {number}")
            text = TreeText(Key("", "", ""), 0, (0, 0), (0, 0))
        is_finished, count = bool(text.blocks), len(text.nodes)
        while tokens.kind != END and not tokens.text.startswith((b"</heuristic", b"<heuristic")):
            checkpoint((node_start := tokens.start) / len(self.source))
            try:
                self.node(text)
            except UnexpectedError as error:
                text.is_garbled = True
                self.recover(error, node_start, b"l")
        if is_finished and len(text.nodes) > count:
            text.is_garbled = True
            self.fault(start, "tree-defined-twice", f"tree {number} has been defined already")
        elif not is_finished:
            text.closing_tag = tokens.start
        self.closing(b"</heuristic>")
        text.blocks.append((start, tokens.previous_end))

    def node(self, text: TreeText) -> None:
        tokens, start = self.tokens, self.tokens.start
        tag = tokens.one_of(("b", "l"))
        number = tokens.integer("the node's id")
        is_new = number not in text.spans
        if is_new:
            text.spans[number] = start, start  # Even if the rest is garbled, the node is not missing.
        node = self.branch() if tag == "b" else Leaf(self.leaf(text.key.kind))
        if not is_new:
            text.is_garbled = True
            self.fault(start, "repeated-node-id", f"this tree has a node {number} already")
            return
        if len(text.nodes) == MAX_NODES:
            self.fault(start, "too-many-nodes", f"ACL takes at most {MAX_NODES:,} nodes in a tree")
        text.nodes[number], text.spans[number] = node, (start, tokens.previous_end)

    def branch(self) -> Branch:
        tokens = self.tokens
        tokens.expect(b"var")
        feature, operator = tokens.one_of(FEATURES, any_case=True), tokens.one_of(OPERATORS)
        tokens.expect(b"num")
        condition = Condition(feature, operator, self.threshold())
        return Branch(condition, tokens.integer("the true child"), tokens.integer("the false child"))

    def threshold(self) -> float:
        tokens, start, digits = self.tokens, self.tokens.start, self.tokens.text
        if tokens.kind not in (FLOAT, INT):
            raise tokens.unexpected("a threshold such as 2.5")
        if exponent := _EXPONENT_FORM.match(self.source, start):
            value = to_float32(exponent[0].decode())
            repair = Patch(*exponent.span(), spell(value).encode())
            self.fault(start, "threshold", "a threshold cannot have an exponent", repair)
            tokens.seek(exponent.end())
            return value
        if tokens.kind == INT and _DIGITS_AFTER_COMMA.match(self.source, start):
            raise UnexpectedError(TextFault(start, "threshold", "a threshold takes a decimal point, and no comma"))
        if tokens.kind == INT:
            repair = Patch(start, start + len(digits), digits + b".0")
            self.fault(start, "threshold", "a threshold needs a decimal point", repair)
        tokens.advance()
        if digits not in self.thresholds:
            self.thresholds[digits] = to_float32(f"0{digits.decode()}")
        return self.thresholds[digits]

    def leaf(self, tree_kind: str) -> Value | None:
        tokens, start = self.tokens, self.tokens.start
        kind = tokens.one_of(KINDS)
        if kind == TYPE_KIND:
            value = tokens.one_of(FAMILIES)
        else:
            tokens.expect(b"[")
            value = tuple([self.flag(name) if name in FLAGS else tokens.integer(name) for name in FIELDS[kind]])
            tokens.expect(b"]")
        if tree_kind and kind != tree_kind:
            self.fault(start, "leaf-kind", f"this leaf is {kind}, but its row in the table says {tree_kind}")
            return None
        return value

    def flag(self, name: str) -> int:
        tokens = self.tokens
        if tokens.kind == WORD and tokens.text.lower() in (b"true", b"false"):
            value = int(tokens.text.lower() == b"true")
            repair = Patch(tokens.start, tokens.start + len(tokens.text), b"%d" % value)
            self.fault(tokens.start, "flag", f"{name} must be 0 or 1", repair)
            tokens.advance()
            return value
        return min(tokens.integer(name), 1)

    def connected(self, number: int, text: TreeText) -> dict[int, Node]:
        """Report nodes that do not form one tree, and fill gaps with empty leaves."""
        if ROOT not in text.spans:
            if text.blocks and not (text.is_garbled and not text.nodes):
                self.fault(text.blocks[0][0], "no-root", f"tree {number} has no root, which is node 0")
            elif not text.blocks:
                self.fault(text.row[0], "row-without-tree", f"the file has no tree {number} for this row")
            return {ROOT: Leaf(None)}
        nodes: dict[int, Node] = {ROOT: text.nodes.get(ROOT, Leaf(None))}
        spare, faults_before, pending = max(text.spans), len(self.faults), [ROOT]
        while pending:
            if not isinstance(node := nodes[at := pending.pop()], Branch):
                continue
            children = []
            for child in node[1:]:
                if child in nodes and child in text.spans:
                    message = f"node {child} is reached twice; trees have no cycles or shared nodes"
                    self.fault(text.spans[at][0], "node-reached-twice", message)
                elif child not in text.spans:
                    self.fault(text.spans[at][0], "missing-child", f"there is no node {child} in this tree")
                is_usable = child in text.nodes and child not in nodes
                children.append(child if is_usable else (spare := spare + 1))
                nodes[children[-1]] = text.nodes[child] if is_usable else Leaf(None)
            if children != [node.if_true, node.if_false]:
                nodes[at] = Branch(node.condition, *children)
            pending += children
        if not text.is_garbled:
            # Beside a broken link, a stray node is probably the one that was meant, so it is not offered for removal.
            # Strays that form a subtree hold work that someone meant to keep.
            strays = text.nodes.keys() - nodes.keys()
            has_subtree = any(isinstance(text.nodes[at], Branch) for at in strays)
            removable = len(self.faults) == faults_before and not has_subtree
            for stray in strays:
                span = text.spans[stray]
                repair = Patch(*whole_lines(self.source, *span), b"") if removable else None
                self.fault(span[0], "stray-node", f"no branch under the root leads to node {stray}", repair)
        return nodes
