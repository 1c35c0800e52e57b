"""A scored workload as tables: one row for each GEMM, or for each family."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ..plumbing.columns import Column, Columns
from .scores import Scores


def gemm_columns(scores: Scores) -> Iterator[Column]:
    found = scores.assessment
    yield from map(Column, ("M", "N", "K", "batch"), scores.sizes)
    yield Column.of_texts("Kind", scores.type_names.tolist(), "Types, transposes and epilogue")
    if any(calls := [str(entry.kind.call) for entry in scores.workload.entries]):
        yield Column.of_texts("Call", calls, "What else the caller said that a solution may test")
    yield Column("Calls", scores.calls)
    yield Column("Share", scores.share, meaning="Of the workload's time", is_share=True)
    yield Column("us", np.round(scores.seconds * 1e6, 1), meaning="Microseconds for one call")
    basis = np.where(scores.is_timed, scores.is_measured, 2)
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
