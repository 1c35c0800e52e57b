"""A scored workload as tables: one row for each GEMM, or for each family."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from ..plumbing.columns import Column, Columns
from .ran import RanKernel
from .scores import Scores


def gemm_columns(scores: Scores) -> Columns:
    """A row for each entry, and after them one for each kernel that has no shape."""
    entries, shapeless = scores.workload.entries, scores.workload.reading.shapeless
    kinds = [*(entry.kind for entry in entries), *(RanKernel.named(each.name).kind for each in shapeless)]
    said = ("transposes", "a_type", "b_type", "output_type", "bias", "activation")
    unshown: dict[str, list[object]] = {name: [getattr(kind, name) for kind in kinds] for name in said}
    if scores.own_gpu:  # It would be the same in every row, so the headline has it instead.
        unshown["gpu"] = [str(scores.own_gpu)] * len(kinds)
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
    """The times stand next to the kernel that they measured, and the pick comes after both."""
    entries, shapeless = scores.workload.entries, scores.workload.reading.shapeless
    unshaped = [RanKernel.named(each.name) for each in shapeless]
    yield from map(Column, ("M", "N", "K", "batch"), scores.sizes)
    kinds = [*scores.type_names, *(str(each.kind.completed()) for each in unshaped)]
    yield Column.of_texts("Kind", kinds, "Types, transposes and epilogue")
    yield from _if_any("Layer", [entry.layer for entry in entries], "The model's layers that make this GEMM")
    experts = ["yes" if entry.is_expert else "" for entry in entries]
    yield from _if_any("Expert", experts, "Servers run an expert's GEMMs in fused kernels, outside these libraries")
    if not scores.own_gpu:
        yield from _if_any("GPU", [str(gpu or "") for gpu in scores.ran_on], "What it ran on")
    yield from _time_columns(scores)
    labels = [ran.label if ran else "" for ran in (*scores.ran, *unshaped)]
    yield from _if_any("Ran", labels, "The kernel that ran: its tile, matrix instruction and split of K")
    if scores.selector:
        yield Column.of_texts("Kernel", scores.assessment.kernels.tolist(), "The pick of the open file or library")
    if scores.gpu and any(scores.ran):
        same = np.nan_to_num(scores.agreement + 1).astype(int)
        yield Column("Same", same, ["", "no", "yes"], "Whether the pick is the kernel that ran")
    if any(ran and ran.tile for ran in scores.ran):
        rows = list(zip(scores.ran, entries, scores.ran_on, strict=True))
        fills = [ran.fill(entry.shape) if ran else np.nan for ran, entry, _ in rows]
        yield Column("Ran fill", np.array(fills), meaning="The tile fill of the kernel that ran", is_share=True)
        uses = [ran.cu_use(entry.shape, gpu) if ran else np.nan for ran, entry, gpu in rows]
        yield Column("Ran CUs", np.array(uses), meaning="The CU use of the kernel that ran", is_share=True)
    yield from _pick_columns(scores)
    reasons = [*("" for _ in entries), *(each.reason for each in shapeless)]
    yield from _if_any("No shape", reasons, "Why the source does not give the kernel's sizes")
    calls = [str(entry.kind.call) for entry in entries]
    yield from _if_any("Call", calls, "What else the caller said that a solution may test")
    indices = np.array([np.nan if entry.global_index is None else entry.global_index for entry in entries])
    if not np.isnan(indices).all():
        yield Column("Index", indices, meaning="The global solution index that the log gives")


def _if_any(name: str, texts: list[str], meaning: str) -> Iterator[Column]:
    if any(texts):
        yield Column.of_texts(name, texts, meaning)


def _time_columns(scores: Scores) -> Iterator[Column]:
    shapeless = scores.workload.reading.shapeless
    counts = np.append(scores.calls, [each.calls for each in shapeless])
    mean = 1e6 * np.append(scores.seconds, [each.total_seconds / (each.calls or 1) for each in shapeless])
    shares = np.append(scores.share if scores.has_shares else scores.share * np.nan, scores.shapeless_share)
    yield Column("Share", shares, meaning="Of the time of all the GEMMs", is_share=True)
    yield Column("Total us", np.round(mean * counts, 6), meaning="The microseconds of all its calls", decimals=1)
    yield Column("Calls", counts)
    yield Column("us", np.round(mean, 6), meaning="The mean microseconds of a call", decimals=1)
    basis = np.append(np.where(scores.is_timed, scores.is_measured, 2), np.ones(len(shapeless), int))
    yield Column("Time", basis, ["estimate", "measured", "unknown"], "An estimate comes from the roofline")


def _pick_columns(scores: Scores) -> Iterator[Column]:
    found = scores.assessment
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


def family_columns(scores: Scores) -> tuple[Columns, list[int]]:
    """Group the GEMMs that differ only in their tokens, the costliest first, and give each family's costliest row."""
    found = scores.assessment
    along, across = "mn" if scores.is_row_major else "nm"
    tokens, width = getattr(scores.sizes, along), getattr(scores.sizes, across)
    groups: dict[tuple[object, ...], list[int]] = {}
    for row in np.argsort(tokens, kind="stable").tolist():
        where = scores.ran_on[row], scores.workload.entries[row].is_expert
        key = width[row], scores.sizes.k[row], scores.sizes.batch[row], scores.type_names[row], *where
        groups.setdefault(key, []).append(row)
    kernels = found.kernels if scores.selector else [ran.label if ran else "" for ran in scores.ran]
    families = sorted(groups.values(), key=lambda rows: -scores.share[rows].sum())

    def runs(rows: list[int]) -> Iterator[str]:
        for (kernel, _), run in groupby(rows, lambda row: (kernels[row], found.sources[row])):
            ends = dict.fromkeys(f"{tokens[row]:.0f}" for row in np.array(list(run))[[0, -1]])
            yield "–".join(ends) + (f": {kernel}" if kernel else "")

    leaders = [rows[int(scores.share[rows].argmax())] for rows in families]
    columns = [
        Column(across.upper(), width[leaders]),
        Column("K", scores.sizes.k[leaders]),
        Column("batch", scores.sizes.batch[leaders]),
        Column.of_texts("Kind", scores.type_names[leaders].tolist()),
        *_if_any("Layer", [scores.workload.entries[row].layer for row in leaders], "Of its costliest GEMM"),
        Column("Share", np.array([scores.share[rows].sum() for rows in families]), is_share=True),
        Column.of_texts(f"Kernels along {along.upper()}", [";  ".join(runs(rows)) for rows in families]),
    ]
    return Columns.of(columns), leaders
