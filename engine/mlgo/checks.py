"""What ACL loads without a word and then does not use as written."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Literal, Protocol

from ..domain import acl_configs as acl
from ..domain.shape import MAX_SIZE, Shape
from ..plumbing.errors import Problem
from .regions import Region, regions
from .tree import MAX_COMPARISONS, Tree

Finding = tuple[Literal["warning", "note"], str, str]


class TreeFile(Protocol):
    @property
    def trees(self) -> Sequence[Tree]: ...

    def line_of(self, tree: int, node: int | None) -> int | None: ...


def check(document: TreeFile) -> list[Problem]:
    problems = []
    for tree in document.trees:
        for at, (severity, code, message) in _findings(tree):
            place = tree.key if at is None else f"{tree.key}, node {at}"
            problems.append(Problem(severity, code, f"{place}: {message}", document.line_of(tree.id, at)))
    return problems


def _findings(tree: Tree) -> Iterator[tuple[int | None, Finding]]:
    ip, data_type, kind = tree.key
    if ip == acl.UNNAMED:
        yield None, ("warning", "unknown-gpu", "ACL will not use this tree until it names a GPU (Edit ▸ Name the GPU)")
    elif ip not in acl.GPUS:
        close = get_close_matches(ip.lower().removeprefix("mali-"), acl.GPUS, 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        yield None, ("warning", "unknown-gpu", f"ACL never calls a GPU {ip!r}{hint}")
    if reason := acl.ignored(kind, data_type):
        yield None, ("warning", "unused-tree", f"ACL never reads this tree: {reason}")
        return
    for at, depth, region in regions(tree):
        if depth == MAX_COMPARISONS and region and tree.value(at) is None:
            yield at, ("warning", "too-deep", f"ACL gives up here, after {MAX_COMPARISONS} comparisons")
        elif depth <= MAX_COMPARISONS and (value := tree.value(at)) and (finding := leaf_finding(tree, value, region)):
            yield at, finding


def leaf_finding(tree: Tree, value: acl.Value, region: Region | None) -> Finding | None:
    _, data_type, kind = tree.key
    if region is None:
        return "note", "unreachable-leaf", "no shape reaches this leaf"
    if reason := acl.ignored(kind, data_type, value):
        return "warning", "unused-answer", f"{value} has no effect: {reason}"
    if refused := acl.refusal(kind, data_type, value):
        code = "config-dropped" if refused.fate == "drops" else "config-crashes"
        message = refused.words(kind, value)
        if (
            kind == acl.KIND_OF[acl.ONLY_RHS]
            and data_type != acl.QUANTIZED
            and acl.refusal(acl.KIND_OF[acl.NATIVE], data_type, value[:3])
        ):
            message += "; the native kernel takes these sizes too, and fails with no fallback"
        return "warning", code, message
    if isinstance(value, tuple):
        # Nearly every leaf is clamped for some small shape, so only those that always are get a line.
        largest = Shape(*(int(min(region[size][1], MAX_SIZE)) for size in "mnk"))
        written, fitted = acl.named(kind, value), acl.clamped(kind, value, largest)
        if written.get("v0") == 0:
            return "warning", "config-clamped", "v0 = 0 runs as 1, and builds with asserts refuse it"
        for name in ("v0", "h0"):
            if written.get(name, 0) > fitted.get(name, 0):
                message = f"{name} = {written[name]} is cut to {fitted[name]} or less for every shape that reaches it"
                return "warning", "config-clamped", message
    return None
