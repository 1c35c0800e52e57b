"""A scored workload as tables: one row for each GEMM, or for each family."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from ..domain.gemm_type import GemmType
from ..plumbing.columns import Column, Columns
from .scores import Scores


def gemm_columns(scores: Scores) -> Columns:
    """A row for each entry, and after them one for each kernel that has no shape."""
    entries, shapeless = scores.workload.entries, scores.workload.reading.shapeless
    kinds = [*(entry.kind for entry in entries), *(GemmType() for _ in shapeless)]
    said = ("transposes", "a_type", "b_type", "output_type", "bias", "activation")
    unshown = {name: [getattr(kind, name) for kind in kinds] for name in said}
    unshown["kernel_names"] = [*(list(entry.kernel_names) for entry in entries), *([each.name] for each in shapeless)]
    return Columns.of([_padded(column, len(kinds)) for column in _columns(scores)], unshown)


def _padded(column: Column, count: int) -> Column:
    """Leave the rows of shapeless kernels blank where a column has nothing for them."""
    if not (missing := count - len(column.values)):
        return column
    if column.labels is None:
        return replace(column, values=np.append(column.values, np.full(missing, np.nan)))
    index = np.append(column.values, np.full(missing, len(column.labels))).astype(np.intp)
    return Column.of_labels(column.name, [*column.labels, ""], index, column.meaning)


def _columns(scores: Scores) -> Iterator[Column]:
    found, shapeless = scores.assessment, scores.workload.reading.shapeless
    yield from map(Column, ("M", "N", "K", "batch"), scores.sizes)
    yield Column.of_texts("Kind", scores.type_names.tolist(), "Types, transposes and epilogue")
    if any(calls := [str(entry.kind.call) for entry in scores.workload.entries]):
        yield Column.of_texts("Call", calls, "What else the caller said that a solution may test")
    counts = np.append(scores.calls, [each.calls for each in shapeless])
    mean = 1e6 * np.append(scores.seconds, [each.total_seconds / (each.calls or 1) for each in shapeless])
    yield Column("Calls", counts)
    yield Column("Share", np.append(scores.share, scores.shapeless_share), meaning="Of the GEMMs' time", is_share=True)
    yield Column("us", np.round(mean, 6), meaning="The mean microseconds of a call", decimals=1)
    yield Column("Total us", np.round(mean * counts, 6), meaning="The microseconds of all its calls", decimals=0)
    basis = np.append(np.where(scores.is_timed, scores.is_measured, 2), np.ones(len(shapeless), int))
    yield Column("Time", basis, ["estimate", "measured", "unknown"], "An estimate is the roofline time")
    if scores.selector:
        yield Column.of_texts("Kernel", found.kernels.tolist())
    if scores.gpu:
        tuned = np.where(np.isnan(found.distance), 0, 1 + (found.distance == 0))
        yield Column("Tuned", tuned, ["", "no", "yes"], "Whether the row that answers is for exactly this size")
        yield Column("Distance", np.round(found.distance, 2), meaning="Doublings and halvings to the row that answers")
    if scores.selector:
        yield Column("Fill", found.fill, meaning="The share of the tiles that lies inside the matrix", is_share=True)
        yield Column("Best", found.best_fill, meaning="The best fill that a usable kernel offers", is_share=True)
    if scores.gpu:
        yield Column("CUs", found.cu_use, meaning="The share of the compute units that work", is_share=True)
        yield Column.of_texts("Table", found.sources.tolist(), "The one that answers")
    indices = np.array(
        [np.nan if entry.global_index is None else entry.global_index for entry in scores.workload.entries]
    )
    if not np.isnan(indices).all():
        yield Column("Index", indices, meaning="The global solution index that the log gives")


def family_columns(scores: Scores) -> tuple[Columns, list[int]]:
    """Group the GEMMs that differ only in their tokens, the costliest first, and give each family's costliest row."""
    found = scores.assessment
    along, across = "mn" if scores.is_row_major else "nm"
    tokens, width = getattr(scores.sizes, along), getattr(scores.sizes, across)
    groups: dict[tuple[object, ...], list[int]] = {}
    for row in np.argsort(tokens, kind="stable").tolist():
        groups.setdefault(
            (width[row], scores.sizes.k[row], scores.sizes.batch[row], scores.type_names[row]), []
        ).append(row)
    families = sorted(groups.values(), key=lambda rows: -scores.share[rows].sum())

    def runs(rows: list[int]) -> Iterator[str]:
        for (kernel, _), run in groupby(rows, lambda row: (found.kernels[row], found.sources[row])):
            ends = dict.fromkeys(f"{tokens[row]:.0f}" for row in np.array(list(run))[[0, -1]])
            yield "–".join(ends) + (f": {kernel}" if kernel else "")

    leaders = [rows[int(scores.share[rows].argmax())] for rows in families]
    columns = [
        Column(across.upper(), width[leaders]),
        Column("K", scores.sizes.k[leaders]),
        Column("batch", scores.sizes.batch[leaders]),
        Column.of_texts("Kind", scores.type_names[leaders].tolist()),
        Column("Share", np.array([scores.share[rows].sum() for rows in families]), is_share=True),
        Column.of_texts(f"Kernels along {along.upper()}", [";  ".join(runs(rows)) for rows in families]),
    ]
    return Columns.of(columns), leaders
