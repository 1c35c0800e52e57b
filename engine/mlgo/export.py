"""Writes a tree as C++ or JSON, and chosen leaves as the files that ACL's GEMM tuner reads."""

import re
from collections.abc import Sequence
from typing import Any

from ..domain.acl_configs import FIELDS, named
from .conditions import FEATURES, spell
from .selector import LeafChoice, TreeSelector
from .tree import MAX_COMPARISONS, Branch, Tree

_CPP_FEATURES = {
    "m": "static_cast<float>(rows)",
    "n": "static_cast<float>(columns)",
    "k": "static_cast<float>(depth)",
    "b": "static_cast<float>(batch)",
    "r_mn": "m / n",
    "r_mk": "m / k",
    "r_nk": "n / k",
    "r_mnk": "m / (n / k)",
    "workload": "m * n * b / 20.0f",
}


def cpp_function(selector: TreeSelector) -> str:
    """The function is flat, with labels, because compilers limit nesting to far less than ACL does."""
    selector.document.require_sound()
    tree = selector.tree
    name = "mlgo_" + re.sub("[^A-Za-z0-9]+", "_", str(tree.key))
    fields = FIELDS.get(tree.key.kind)
    result = f"{name}_config" if fields else "const char*"
    lines = [
        "// Gives the raw leaf, or nothing where ACL's query fails. C++17; do not compile with -ffast-math.",
        *("#pragma once", "", "#include <cmath>", "#include <cstdint>", "#include <optional>", ""),
        *([f"struct {result} {{ int {', '.join(fields)}; }};", ""] if fields else []),
        f"inline std::optional<{result}> {name}(",
        "    std::uint32_t rows, std::uint32_t columns, std::uint32_t depth, std::uint32_t batch) {",
        *(f"    [[maybe_unused]] const float {feature} = {_CPP_FEATURES[feature]};" for feature in FEATURES),
    ]
    false_sides = set()
    for at, depth in tree.walk():
        if depth > MAX_COMPARISONS:
            continue
        node = tree.nodes[at]
        if at in false_sides:
            lines.append(f"node_{at}:")
        if not isinstance(node, Branch):
            value = node.value
            text = f"{result}{{{', '.join(map(str, value))}}}" if isinstance(value, tuple) else f'"{value}"'
            lines.append(f"    return {text};")
        elif depth == MAX_COMPARISONS:
            lines.append("    return std::nullopt;")
        else:
            feature, operator, threshold = node.condition
            test = f"{feature} {operator} {spell(threshold)}f"
            test = f"std::fabs({feature} - {spell(threshold)}f) < 0.0001f" if operator == "==" else test
            lines.append(f"    if (!({test})) goto node_{node.if_false};")
            false_sides.add(node.if_false)
    return "\n".join([*lines, "}", ""])


def tree_data(selector: TreeSelector) -> dict[str, Any]:
    selector.document.require_sound()
    tree = selector.tree
    return tree.key._asdict() | {"root": 0, "nodes": [_node_data(tree, at) for at, _ in tree.walk()]}


def _node_data(tree: Tree, at: int) -> dict[str, Any]:
    if isinstance(node := tree.nodes[at], Branch):
        return {"id": at, **node.condition._asdict(), "if_true": node.if_true, "if_false": node.if_false}
    return {"id": at, "value": named(tree.key.kind, node.value) if isinstance(node.value, tuple) else node.value}


def tuner_shapes(choices: Sequence[LeafChoice]) -> str:
    return _bare_csv([(each.shape.m, each.shape.n, each.shape.k, each.shape.batch) for each in choices])


def tuner_configs(choices: Sequence[LeafChoice]) -> str:
    return _bare_csv([choice.value for choice in choices])


def _bare_csv(rows: Sequence[Sequence[Any]]) -> str:
    """The tuner's shell script takes no header, spaces or CRs."""
    return "".join(",".join(map(str, row)) + "\n" for row in dict.fromkeys(rows))
