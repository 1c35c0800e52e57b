"""A routine and its rules, with what Enzyme's analysis finds in them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .tablegen.records import SHADOWS, Dag, Record, SourcePlace

ARRAY_TYPES = ("vincData", "mldData", "ap")
STRIDED_TYPES = ("vincData", "mldData")
RETURN_A_NUMBER = ("dot", "asum", "nrm2", "iamax", "iamin", "inner_prod")


def rule_kind(dag: Dag) -> str:
    """Return `rule`, `inactive` if there is nothing to do, or `refused`."""
    if "InactiveArgSpec" not in dag.operator.classes:
        return "rule"
    return "refused" if dag.operator.fields["asserting"] else "inactive"


class ReverseRule(NamedTuple):
    argument: str
    dag: Dag
    uses: tuple[str, ...]
    inputs: tuple[str, ...]
    """The rule needs these arguments as they were on entry."""


@dataclass(frozen=True, eq=False)
class Routine:
    name: str
    types: Mapping[str, str]
    """The arguments are in the order of the call."""
    active: tuple[str, ...]
    mutable: tuple[str, ...]
    extents: Mapping[str, tuple[str, ...]]
    forward: Dag
    place: SourcePlace
    rules: tuple[ReverseRule, ...] = ()

    @property
    def has_active_return(self) -> bool:
        return self.name in RETURN_A_NUMBER

    def stride_of(self, name: str) -> str | None:
        names = list(self.types)
        return names[names.index(name) + 1] if self.types[name] in STRIDED_TYPES else None

    def users(self, name: str) -> list[str]:
        return [rule.argument for rule in self.rules if name in rule.uses]

    def rule_for(self, dag: Dag, argument: str) -> ReverseRule:
        found = set(self._uses(dag))
        leaves = (operand.value for each in dag.dags() for operand in each.operands)
        inputs = {leaf.fields["name"] for leaf in leaves if isinstance(leaf, Record) and "input" in leaf.classes}
        return ReverseRule(argument, dag, tuple(name for name in self.types if name in found), tuple(sorted(inputs)))

    def _uses(self, dag: Dag) -> list[str | None]:
        """Names that are no arguments have been reported, or are ignored as they are upstream."""
        if dag.operator.name in SHADOWS:
            shadowed = [each.name for each in dag.operands if each.name and each.name in self.types]
            return list(map(self.stride_of, shadowed)) if dag.operator.name == "Shadow" else []
        found: list[str | None] = []
        for value, name, _ in dag.operands:
            if isinstance(value, Dag):
                found += self._uses(value)
            elif isinstance(value, Record):
                if "transpose" in value.classes:
                    found.append(value.fields["name"])
                elif "input" in value.classes and self.types.get(value.fields["name"]) == "vincData":
                    found.append(self.stride_of(value.fields["name"]))
            elif name and name in self.types:
                found += [name, self.stride_of(name)]
            else:
                break  # Upstream stops at a loop's counter, and so misses the operands after it.
        return found

    def matrix_shape(self, name: str, values: Mapping[str, Any]) -> tuple[int, int]:
        """Return an array's stored rows and columns for these lengths and flags. A vector is one column."""
        extents = self.extents[name]
        flag, sizes = (extents[0], extents[1:]) if len(extents) == 3 else (None, extents)
        rows, columns = values[sizes[0]], values[sizes[-1]]
        if self.types[name] == "ap":
            return rows * (rows + 1) // 2, 1
        kind, letter = (self.types[flag], values[flag].upper()) if flag else ("", "")
        if (kind, letter) in (("trans", "T"), ("trans", "C"), ("side", "R")):
            rows, columns = columns, rows
        if self.types[name] == "vincData":
            return rows, 1
        return rows, rows if kind == "side" else columns

    def kept(self, active: Collection[str]) -> dict[str, bool]:
        """Map each array that the reverse pass reads to whether it is copied even if nothing overwrites it."""
        rules = [rule for rule in self.rules if rule.argument in active]
        copied = {name for rule in rules for name in rule.inputs}
        needed = copied.union(*(rule.uses for rule in rules))
        return {name: name in copied for name, kind in self.types.items() if kind in ARRAY_TYPES and name in needed}

    def summary(self) -> dict[str, Any]:
        layouts = [name for name, kind in self.types.items() if kind == "layout"]
        return {
            "level_2_or_3": bool(layouts),
            "active_return": self.has_active_return,
            "args": list(self.types),
            "types": list(self.types.values()),
            "active": list(self.active),
            "mutable": list(self.mutable),
            "related_lengths": {name: list(extents) for name, extents in self.extents.items()},
            "related_lengths_without_uplo": {
                name: [each for each in extents if self.types[each] != "uplo"] for name, extents in self.extents.items()
            },
            "rules": [
                {
                    "for": rule.argument,
                    "uses": list(rule.uses),
                    "level_2_or_3": any(name in rule.uses for name in layouts),
                    "kind": rule_kind(rule.dag),
                    "inputs": list(rule.inputs),
                }
                for rule in self.rules
            ],
            "arg_users": {name: self.users(name) for name in self.types},
            "has_forward_rule": rule_kind(self.forward) == "rule",
            "has_handler": any(rule_kind(rule.dag) == "rule" for rule in self.rules),
        }
