"""The values of a TableGen file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...plumbing.errors import InputError, Problem

SHADOWS = ("Shadow", "ShadowNoInc")


class SourcePlace(NamedTuple):
    path: Path | None
    """This is the included file, or None in the opened one."""
    line: int
    column: int

    def error(self, message: str) -> InputError:
        return InputError(message, path=self.path, line=self.line, column=self.column)

    def problem(self, severity: Literal["error", "warning", "note"], code: str, message: str) -> Problem:
        return Problem(severity, code, message, self.line, self.column, self.path)


@dataclass(frozen=True, eq=False)
class Record:
    """A record is a def, or an anonymous instance such as `Char<"N">`."""

    name: str
    """An instance is named after its class."""
    classes: frozenset[str]
    fields: Mapping[str, Any]
    """Each is an int, a str, a list, a `Record`, a `Dag` or, if it was given no value, None."""
    place: SourcePlace
    arguments: tuple[Any, ...] | None = None
    """Only an instance has arguments."""

    def __str__(self) -> str:
        return self.name if self.arguments is None else f"{self.name}<{', '.join(map(spelt, self.arguments))}>"


class Operand(NamedTuple):
    value: Any
    """A bare `$name` has the value None."""
    name: str | None
    place: SourcePlace

    def __str__(self) -> str:
        if self.value is None:
            return f"${self.name}"
        return f"{spelt(self.value)}:${self.name}" if self.name else spelt(self.value)


@dataclass(frozen=True, eq=False)
class Dag:
    operator: Record
    operands: tuple[Operand, ...]
    place: SourcePlace

    def __str__(self) -> str:
        return f"({self.operator} {', '.join(map(str, self.operands))})" if self.operands else f"({self.operator})"

    @cached_property
    def extent(self) -> tuple[int, int]:
        """Count its nodes and its depth, which template arguments can make far larger than the text."""
        inner = [each.value.extent if isinstance(each.value, Dag) else (1, 0) for each in self.operands]
        return 1 + sum(size for size, _ in inner), 1 + max((depth for _, depth in inner), default=0)

    @cached_property
    def shadows(self) -> frozenset[str | None]:
        found = (each for each in self.dags() if each.operator.name in SHADOWS)
        return frozenset(operand.name for each in found for operand in each.operands)

    def dags(self) -> Iterator["Dag"]:
        """Yield this DAG and then those within it, left to right."""
        yield self
        for operand in self.operands:
            if isinstance(operand.value, Dag):
                yield from operand.value.dags()


def spelt(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(spelt, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value)
