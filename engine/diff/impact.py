"""What a change means for one workload: a line, a table of the GEMMs that it touches, and notes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..domain.shape import Shape
from ..plumbing.columns import Column, Columns
from ..plumbing.words import duration, some_of


@dataclass(frozen=True, slots=True)
class Side:
    """What runs one GEMM, before or after."""

    label: str
    name: str = ""
    source: str = ""
    """The file that the kernel is in."""
    seconds: float | None = None
    """Of one call."""


@dataclass(frozen=True, slots=True)
class ImpactRow:
    shape: Shape | None
    kind: str
    layer: str
    calls: int
    share: float
    old: Side
    new: Side
    differences: Sequence[str]
    """Empty if the kernel stays, or is not known to change."""
    change: str
    """The change of time, in words."""
    error: float | None = None
    """The 90th percentile of an estimate's relative error."""

    @property
    def gemm(self) -> str:
        return f"{self.shape or 'no shape'} {self.kind}".strip()

    @property
    def ratio(self) -> float | None:
        return self.new.seconds / self.old.seconds if self.old.seconds and self.new.seconds else None


def change_in_words(ratio: float) -> str:
    """`ratio` is the new time over the old."""
    return f"{max(ratio, 1 / ratio):.2f}× {'slower' if ratio > 1 else 'faster'}"


@dataclass(frozen=True, slots=True)
class Impact:
    headline: str
    rows: Sequence[ImpactRow]
    notes: Sequence[str]
    is_measured: bool = False

    def columns(self) -> Columns:
        def texts(name: str, cells: list[str], meaning: str = "") -> Column:
            return Column.of_texts(name, cells, meaning)

        rows, shares = self.rows, np.array([row.share for row in self.rows])
        columns = [
            texts("GEMM", [row.gemm for row in rows], "M×N×K, the batch if any, and the type"),
            Column("Share", shares, meaning="Of the workload's GEMM time before the change", is_share=True),
            texts("Old kernel", [row.old.label for row in rows]),
            texts("New kernel", [row.new.label for row in rows]),
        ]
        # Sorting goes by the ratio, not by its words.
        order = np.argsort([row.ratio or 1 for row in rows], kind="stable")
        changes = [rows[at].change for at in order]
        columns.append(Column(f"{self._basis.capitalize()} change", order.argsort(), changes))
        if self.is_measured:
            for name, sides in (("Old time", [row.old for row in rows]), ("New time", [row.new for row in rows])):
                order = np.argsort([side.seconds or 0 for side in sides], kind="stable")
                times = [duration(seconds) if (seconds := sides[at].seconds) else "" for at in order]
                columns.append(Column(name, order.argsort(), times, "The mean of a call"))
        if any(row.layer for row in rows):
            columns.append(texts("Layer", [some_of(row.layer.split(", "), 2) for row in rows]))
        differences = [", ".join([*row.differences[:2], *(["…"] if row.differences[2:] else [])]) for row in rows]
        return Columns.of([*columns, texts("What differs", differences, "In the kernel")])

    @property
    def _basis(self) -> str:
        return "measured" if self.is_measured else "estimated"

    def _record(self, row: ImpactRow) -> dict[str, Any]:
        record: dict[str, Any] = asdict(row.shape) if row.shape else dict.fromkeys(("m", "n", "k", "batch"))
        record |= {"type": row.kind, "layer": row.layer, "calls": row.calls, "share": row.share}
        for when, side in (("old", row.old), ("new", row.new)):
            record |= {f"{when}_kernel": side.label, f"{when}_name": side.name, f"{when}_file": side.source}
            record[f"{when}_{self._basis}_us"] = side.seconds and side.seconds * 1e6
        record[f"{self._basis}_change"] = row.ratio and row.ratio - 1
        return record | {"error": row.error, "verdict": row.change, "differences": list(row.differences)}

    def summary(self) -> dict[str, Any]:
        found = {"headline": self.headline, "notes": list(self.notes)}
        found["workload"] = [self._record(row) for row in self.rows if row.differences]
        return found | ({"timings": list(map(self._record, self.rows))} if self.is_measured else {})

    def __str__(self) -> str:
        table = ["", self.columns().text(range(len(self.rows))), ""] if self.rows else []
        return "\n".join([self.headline, *table, *self.notes])
