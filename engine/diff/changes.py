"""What a comparison finds in one pair of files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..domain.selector import Selector
from ..domain.shape import Shape, Sizes
from ..plumbing.words import counted


class Change(NamedTuple):
    kind: str
    subject: str
    before: str = ""
    after: str = ""
    note: str = ""
    shape: Shape | None = None
    parameters: Callable[[], dict[str, dict[str, str]]] | None = None
    """It gives each one that differs, before and after. The note names only the first few."""
    scores: tuple[float | None, float | None] | None = None
    """A size's old and new score, as the files give them."""

    @property
    def score_text(self) -> str:
        return " → ".join(f"{score:.6g}" for score in self.scores or () if score is not None)

    def __str__(self) -> str:
        sides = " → ".join(filter(None, (self.before, self.after)))
        return ": ".join(filter(None, (self.subject, sides))) + (f" ({self.note})" if self.note else "")


def _counted(count: int, name: str) -> str:
    words = name.replace("_", " ")
    return f"{count:,} {words.replace('s ', ' ', 1) if count == 1 else words}"


@dataclass(frozen=True, slots=True)
class FileDiff:
    name: str
    changes: list[Change]
    counts: dict[str, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """These are worth knowing but are no difference in meaning."""
    selectors: Callable[[], tuple[Selector, Selector]] | None = None
    """The old and new selectors are made on demand, so that a folder's files are not all held."""

    @property
    def by_kind(self) -> dict[str, list[Change]]:
        groups: dict[str, list[Change]] = {}
        for change in self.changes:
            groups.setdefault(change.kind, []).append(change)
        return groups

    @property
    def headline(self) -> str:
        counts = (_counted(count, name) for name, count in self.counts.items() if count)
        return ", ".join(counts) or (self.changes[0].kind if self.changes else "no difference")


def affected_rows(pair: tuple[Selector, Selector], rows: Sequence[tuple[Shape, float]]) -> Iterator[Change]:
    sizes = Sizes.stack(shape for shape, _ in rows)
    kernels = [selector.kernels_for(sizes) for selector in pair]
    for row in np.flatnonzero(pair[1].differs_from(pair[0], sizes)).tolist():
        was, now = (
            selector.no_kernel if own[row] < 0 else selector.label(int(own[row]))
            for selector, own in zip(pair, kernels, strict=True)
        )
        shape, calls = rows[row]
        yield Change("workload row affected", str(shape), was, now, counted(int(calls), "call"), shape)
