"""Turns parsed options into frozen values, which are all that the code below a command sees."""

from argparse import Namespace
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from ...engine import Shape
from ...engine.requests.query import Query


@dataclass(frozen=True, slots=True)
class Focus:
    """The part of a document that a command is about. Every field but the query is the option of the same name."""

    query: Query
    shape: Shape | None = None
    shapes: tuple[Shape, ...] = ()
    kernel: int | None = None
    encoding: str | None = None
    data: Path | None = None
    sum_duplicates: bool = False
    kernel_from: Path | None = None
    schedule: str | None = None
    element: str = "f32"
    name: str = ""
    beside: Path | None = None
    cores: bool = False


def _given(options: Namespace, kind: type) -> dict[str, Any]:
    values = {field.name: getattr(options, field.name, None) for field in fields(kind)}
    return {name: tuple(each) if isinstance(each, list) else each for name, each in values.items() if each is not None}


def query_of(options: Namespace) -> Query:
    return Query(**_given(options, Query))


def focus_of(options: Namespace) -> Focus:
    return Focus(query_of(options), **_given(options, Focus))
