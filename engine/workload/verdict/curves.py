"""A family's time against its tokens, and the cliffs in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...domain.shape import Sizes
from ...estimates.model import Errors
from ...logic.advising.advice import exceeds_error
from ...plumbing.words import duration
from ..scores import Scores

_USUAL_MOST_TOKENS = 8192


class Cliff(NamedTuple):
    """Neighbouring token counts whose times differ by more than the tokens and the model's error explain."""

    tokens: tuple[int, int]
    seconds: tuple[float, float]

    @property
    def top(self) -> tuple[int, float]:
        side = int(self.seconds[1] > self.seconds[0])
        return self.tokens[side], self.seconds[side]

    def __str__(self) -> str:
        before, after = map(duration, self.seconds)
        return f"{self.tokens[0]:,} → {self.tokens[1]:,} tokens: {before} → {after}"


@dataclass(frozen=True, slots=True)
class Curves:
    title: str
    tokens: np.ndarray
    lines: dict[str, np.ndarray]
    """Seconds at each token count: of the kernel, of the best rival and of the roofline, or none of them."""
    cliffs: list[Cliff]
    """The steepest comes first."""
    own_tokens: np.ndarray
    own_seconds: np.ndarray
    """These are the family's GEMMs in the workload."""
    is_measured: bool


def families_of(scores: Scores) -> list[list[int]]:
    """The rows that differ only in their tokens, by ascending tokens. The family with the worst GEMM comes first."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for row in np.argsort(scores.tokens, kind="stable").tolist():
        where = scores.ran_on[row], scores.workload.entries[row].is_expert
        key = scores.widths[row], scores.sizes.k[row], scores.sizes.batch[row], scores.type_names[row], *where
        groups.setdefault(key, []).append(row)
    return sorted(groups.values(), key=lambda rows: scores.ranks[rows].min())


def _cliffs(tokens: np.ndarray, seconds: np.ndarray, errors: Errors) -> list[Cliff]:
    steepness = _steepness(tokens, seconds)
    places = sorted(np.flatnonzero(exceeds_error(steepness, errors)).tolist(), key=lambda at: -steepness[at])
    return [Cliff((int(tokens[at]), int(tokens[at + 1])), (seconds[at], seconds[at + 1])) for at in places]


def _steepness(tokens: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """A step may take as much longer as it has more tokens, and should not be faster."""
    growth = seconds[1:] / seconds[:-1]
    return np.maximum(growth / (tokens[1:] / tokens[:-1]), 1 / growth)


def _token_grid(own: np.ndarray) -> np.ndarray:
    """Four steps to each doubling, each with the count after it, since tiles and tuned sizes end at round numbers."""
    most = max(_USUAL_MOST_TOKENS, own.max())
    steps = np.outer(2.0 ** np.arange(np.log2(most) + 1), [1, 1.25, 1.5, 1.75]).round().ravel()
    grid = np.unique(np.concatenate([steps, steps + 1, own[:: 1 + len(own) // 64]]))
    return grid[grid <= most]


def curves_of(scores: Scores, family: list[int], row: int) -> Curves:
    """`row` is the member whose kernel is followed along the tokens, if that is not a library's pick."""
    own, estimates, shape = scores.tokens[family], scores.estimates, scores.shape(row)
    side = "N" if scores.is_row_major else "M"
    batch = f", batch {shape.batch}" if shape.batch > 1 else ""
    title = f"{scores.workload.entries[row].layer} {side} {scores.widths[row]:.0f}, K {shape.k}{batch}".strip()
    tokens, lines, cliffs = own, {}, []
    if group := estimates.group_of[row]:
        tokens = _token_grid(own)
        sizes = scores.sizes.take(np.full(len(tokens), row))._replace(n=tokens)
        if group.adviser:
            advice = group.adviser.advise(sizes)
            estimate = advice.estimate
            lines = {"The pick": estimate.seconds, "Best usable kernel": advice.best_seconds}
        else:
            traits = estimates.named[row]
            assert traits
            estimate = group.estimate(traits, sizes)
            rivals = group.estimate(estimates.stand_ins(group), Sizes(*(each[:, None] for each in sizes)))
            lines = {"The kernel that ran": estimate.seconds, "Best usual tiling": rivals.seconds.min(axis=1)}
        lines["Roofline"] = estimate.floor_seconds
        cliffs = _cliffs(tokens, estimate.seconds, group.gain_errors)
    return Curves(title, tokens, lines, cliffs, own, scores.seconds[family], bool(scores.is_measured[family].all()))
