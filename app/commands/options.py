"""Turns parsed options into frozen values, which are all that the code below a command sees."""

from argparse import Namespace
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ...engine import Shape
from ...engine.requests.query import Query
from ...engine.workload.document import Workload, read_workload
from ...engine.workload.sources.model import token_counts
from ...engine.workload.sources.source import ReadOptions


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


def read_options_of(options: Namespace) -> ReadOptions:
    return ReadOptions(
        tokens=() if options.tokens is None else tuple(token_counts(options.tokens)),
        tensor_parallel=options.tensor_parallel,
        expert_parallel=options.expert_parallel,
        types=options.types if options.tokens else None,
        swaps_m_and_n=getattr(options, "swap_m_n", False),
        capture=getattr(options, "capture", None),
    )


def workload_at(path: Path, options: Namespace) -> Workload:
    """`--types` is a model's own option too. For any other source it only completes what the rows leave unsaid."""
    found = read_workload(path, asked := read_options_of(options))
    if options.types != asked.types and found.source and "types" in found.source.options:
        return read_workload(path, replace(asked, types=options.types))
    return found
