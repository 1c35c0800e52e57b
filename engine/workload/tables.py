"""A scored workload as tables: one row for each GEMM, or for each family."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from ..plumbing.columns import Column, Columns
from .ran import RanKernel
from .scores import Scores
from .verdict.findings import Finding

_RANK = "By recoverable time, and then by time above the roofline"

_call_words = lru_cache(256)(str)


def gemm_columns(scores: Scores, findings: Sequence[Finding]) -> Columns:
    """A row for each entry, and after them one for each kernel that has no shape."""
    entries, shapeless = scores.workload.entries, scores.workload.reading.shapeless
    kinds = [*(entry.kind for entry in entries), *(RanKernel.named(each.name).kind for each in shapeless)]
    said = ("transposes", "a_type", "b_type", "output_type", "bias", "activation")
    unshown: dict[str, list[object]] = {name: [getattr(kind, name) for kind in kinds] for name in said}
    if scores.own_gpu:  # It would be the same in every row, so the headline has it instead.
        unshown["gpu"] = [str(scores.own_gpu)] * len(kinds)
    unshown["kernel_names"] = [*(list(entry.kernel_names) for entry in entries), *([each.name] for each in shapeless)]
    return Columns.of([_padded(column, len(kinds)) for column in _columns(scores, findings)], unshown)


def _padded(column: Column, count: int) -> Column:
    """Leave the rows of shapeless kernels blank where a column has nothing for them."""
    if not (missing := count - len(column.values)):
        return column
    if column.labels is None:
        return replace(column, values=np.append(column.values, np.full(missing, np.nan)))
    index = np.append(column.values, np.full(missing, len(column.labels))).astype(np.intp)
    return Column.of_labels(column.name, [*column.labels, ""], index, column.meaning)


def _columns(scores: Scores, findings: Sequence[Finding]) -> Iterator[Column]:
    """The verdict comes first. The times stand next to the kernel that they measured, and the pick follows both."""
    entries, shapeless = scores.workload.entries, scores.workload.reading.shapeless
    unshaped = [RanKernel.named(each.name) for each in shapeless]
    yield Column("Rank", scores.ranks, meaning=_RANK)
    yield from _if_any("Layer", [entry.layer for entry in entries], "The model's layers that make this GEMM")
    yield from map(Column, ("M", "N", "K", "batch"), scores.sizes)
    yield from _recoverable(scores.recoverable)
    shares = np.append(scores.share if scores.has_shares else scores.share * np.nan, scores.shapeless_share)
    yield Column("Share", shares, meaning="Of the time of all the GEMMs", is_share=True, has_bars=True)
    if not np.isnan(scores.roofline_share).all():
        yield Column("Roofline", scores.roofline_share, meaning="The share of the roofline's speed", is_share=True)
    yield from _if_any("Why", [each.reason for each in findings], "Why it takes its time")
    yield from _if_any("Next step", [each.next_step for each in findings], "An estimated gain is worth timing")
    kinds = [*scores.type_names, *(str(each.kind.completed()) for each in unshaped)]
    yield Column.of_texts("Kind", kinds, "Types, transposes and epilogue")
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
    calls = [_call_words(entry.kind.call) for entry in entries]
    yield from _if_any("Call", calls, "What else the caller said that a solution may test")
    indices = np.array([np.nan if entry.global_index is None else entry.global_index for entry in entries])
    if not np.isnan(indices).all():
        yield Column("Index", indices, meaning="The global solution index that the log gives")


def _recoverable(seconds: np.ndarray) -> Iterator[Column]:
    if not np.isnan(seconds).all():
        meaning = "The microseconds that the best rival is estimated to save in all its calls"
        yield Column("Recoverable us", np.round(seconds * 1e6, 6), meaning=meaning, decimals=0, has_bars=True)


def _if_any(name: str, texts: list[str], meaning: str) -> Iterator[Column]:
    if any(texts):
        yield Column.of_texts(name, texts, meaning)


def _time_columns(scores: Scores) -> Iterator[Column]:
    shapeless = scores.workload.reading.shapeless
    counts = np.append(scores.calls, [each.calls for each in shapeless])
    mean = 1e6 * np.append(scores.seconds, [each.total_seconds / (each.calls or 1) for each in shapeless])
    yield Column("Total us", np.round(mean * counts, 6), meaning="The microseconds of all its calls", decimals=1)
    yield Column("Calls", counts)
    yield Column("us", np.round(mean, 6), meaning="The mean microseconds of a call", decimals=1)
    basis = np.append(np.where(scores.is_timed, scores.is_measured, 2), np.ones(len(shapeless), int))
    yield Column("Time", basis, ["estimate", "measured", "unknown"], "An estimate with no Error is a scaled roofline")
    if scores.is_modelled.any():
        errors = np.where(scores.is_modelled, scores.estimates.median_errors, np.nan)
        yield Column("Error", errors, meaning="The median error of such estimates", is_share=True)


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


def family_columns(scores: Scores, families: list[list[int]], leaders: list[int]) -> Columns:
    found, tokens, width = scores.assessment, scores.tokens, scores.widths
    along, across = "mn" if scores.is_row_major else "nm"
    kernels = found.kernels if scores.selector else [ran.label if ran else "" for ran in scores.ran]

    def runs(rows: list[int]) -> Iterator[str]:
        for (kernel, _), run in groupby(rows, lambda row: (kernels[row], found.sources[row])):
            ends = dict.fromkeys(f"{tokens[row]:.0f}" for row in np.array(list(run))[[0, -1]])
            yield "–".join(ends) + (f": {kernel}" if kernel else "")

    saved = [scores.recoverable[rows] for rows in families]
    columns = [
        Column("Rank", np.arange(1, len(families) + 1), meaning="By the rank of its worst GEMM"),
        Column(across.upper(), width[leaders]),
        Column("K", scores.sizes.k[leaders]),
        Column("batch", scores.sizes.batch[leaders]),
        Column.of_texts("Kind", scores.type_names[leaders].tolist()),
        *_if_any("Layer", [scores.workload.entries[row].layer for row in leaders], "Of its worst GEMM"),
        *_recoverable(np.array([np.nan if np.isnan(own).all() else np.nansum(own) for own in saved])),
        Column("Share", np.array([scores.share[rows].sum() for rows in families]), is_share=True, has_bars=True),
        Column.of_texts(f"Kernels along {along.upper()}", [";  ".join(runs(rows)) for rows in families]),
    ]
    return Columns.of(columns)
