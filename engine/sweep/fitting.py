"""Turns one device's results into a heuristic file, and says what any such file loses on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from ..domain.acl_configs import DATA_TYPES, FAMILY_OF, GPUS, KIND_OF, TYPE_KIND, UNNAMED, Value
from ..domain.recipes import AclConfig
from ..domain.shape import Sizes
from ..mlgo.conditions import feature_values
from ..mlgo.document import HeuristicFile
from ..mlgo.fit import Fitted, fitted_tree
from ..mlgo.heuristics import Heuristics
from ..mlgo.outcome import configs_run, outcomes
from ..mlgo.selector import TreeSelector
from ..mlgo.simplify import simplified
from ..mlgo.tree import Branch, Key, Leaf, Node, Tree
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, duration, listed
from .candidates import selectable
from .plan import Sweep
from .results import Results

MAX_LEAVES = 512
_FOLDS = 5
_UNMEASURED = 2
"""A config with no time counts as this many times the best, or as the slowest measured if that is more."""


def require_fittable(sweep: Sweep, leaves: int = 1) -> None:
    """Refuse, before anything is measured, what `fit` would refuse afterwards."""
    _require_configs(sweep)
    _require_size(len(sweep.shapes), leaves)


def _require_configs(sweep: Sweep) -> None:
    if (data_type := sweep.operation.data_type) not in DATA_TYPES:
        raise InputError(f"heuristic files are for {listed(DATA_TYPES)}, and this sweep is for {data_type}")
    if not any(selectable(data_type, recipe) for recipe in sweep.candidates):
        raise InputError("a tree is fitted to configs that a heuristic file can make ACL run, and this sweep has none")


def _require_size(shapes: int, leaves: int) -> None:
    if shapes < 2:
        raise InputError("a fit needs times for at least two shapes")
    if not 1 <= leaves <= MAX_LEAVES:
        raise InputError(f"a fitted tree has from 1 to {MAX_LEAVES} leaves, not {leaves}")


@dataclass(frozen=True, slots=True)
class Times:
    """These are the times of the configs that a file can make ACL run, on the shapes that have any."""

    data_type: str
    sizes: Sizes
    calls: np.ndarray
    configs: Sequence[AclConfig]
    seconds: np.ndarray
    """It is shapes × configs, with NaN where there is no time."""
    lookup: Callable[[int, AclConfig], float]
    """It gives a shape's time for any config, which it has if that config runs as one that was measured."""
    slowest: np.ndarray | float = 0
    """`lookup` gives no more than this for each shape."""

    @classmethod
    def of(cls, results: Results) -> Self:
        _require_configs(results.sweep)
        data_type = results.sweep.operation.data_type
        configs = {
            column: each
            for column, each in enumerate(results.labels)
            if isinstance(each, AclConfig) and selectable(data_type, each)
        }
        seconds = results.seconds[:, list(configs)]
        rows = np.flatnonzero(~np.isnan(seconds).all(axis=1) & (results.calls > 0))
        if not len(rows):
            raise InputError("these results have no time for any config that a heuristic file can make ACL run")
        shapes = [results.shapes[row] for row in rows]
        return cls(
            data_type,
            results.sizes.take(rows),
            results.calls[rows],
            list(configs.values()),
            seconds[rows],
            lambda row, config: results.seconds_of(shapes[row], config),
            np.array([results.slowest(shape) for shape in shapes], seconds.dtype),
        )

    @property
    def best(self) -> np.ndarray:
        return np.nanmin(self.seconds, axis=1)

    @property
    def penalty(self) -> np.ndarray:
        return np.maximum(np.maximum(np.nanmax(self.seconds, axis=1), self.slowest), _UNMEASURED * self.best)

    def under(self, document: Heuristics, key: Key) -> np.ndarray:
        """Give each shape's time with what ACL would really run."""
        column_of = {config: column for column, config in enumerate(self.configs)}
        return np.array(
            [
                np.nan
                if config is None
                else self.seconds[row, column_of[config]]
                if config in column_of
                else self.lookup(row, config)
                for row, config in enumerate(configs_run(document, key, self.sizes))
            ]
        )

    def charged(self, seconds: np.ndarray) -> np.ndarray:
        """Charge the penalty for each shape that has no time, so that the unknown never looks better than the known."""
        return np.where(np.isnan(seconds), self.penalty, seconds)

    def score(self, seconds: np.ndarray) -> "Score":
        share = self.calls @ np.fmin(self.best, seconds) / (self.calls @ self.charged(seconds))
        return Score(float(share), int(np.isnan(seconds).sum()))


class Score(NamedTuple):
    share: float
    """This is the total time with the best config for each shape, over the total time with these."""
    unmeasured: int

    def __str__(self) -> str:
        guessed = f" ({counted(self.unmeasured, 'shape')} with no time, counted as slow)"
        return f"{self.share:.1%}{guessed if self.unmeasured else ''}"


@dataclass(frozen=True, slots=True)
class Fit:
    document: HeuristicFile
    leaves: int
    shapes: int
    fitted: Score
    single: Score
    """These two score each shape by a fit from which it was left out."""
    single_config: AclConfig
    current: Score | None
    in_sample: Score
    """This scores the fitted tree on the very shapes that it was fitted to."""

    @property
    def is_worse(self) -> bool | None:
        """Say whether the open tree, if there is one, wins by enough to show in the report."""
        return self.current and round(self.fitted.share, 3) < round(self.current.share, 3)

    def __str__(self) -> str:
        lines = []
        if self.is_worse:
            lines.append(
                "The fit is worse than the open tree on held-out shapes. Keep that tree, or sweep more shapes."
            )
        lines += [
            f"Share of the best measured speed on {counted(self.shapes, 'shape')}:",
            f"  fitted tree ({counted(self.leaves, 'leaf', 'leaves')}), held-out: {self.fitted}; "
            f"in-sample: {self.in_sample}",
            f"  best single config ({self.single_config}), held-out: {self.single}",
        ]
        if self.current:
            lines.append(f"  the open tree, as it stands: {self.current}")
        lines.append(
            "Held-out scores each shape by a fit that never saw it. "
            "In-sample, which the tree's nodes show, flatters the fit."
        )
        if self.document.trees[0].key.ip == UNNAMED:
            lines.append("The file names no GPU, so ACL will not use it until you name one.")
        return "\n".join(lines)

    def to_data(self) -> dict[str, Any]:
        scores = {"fitted": self.fitted, "single": self.single, "current": self.current, "in_sample": self.in_sample}
        facts = {"leaves": self.leaves, "shapes": self.shapes, "single_config": str(self.single_config)}
        facts["worse_than_current"] = self.is_worse
        return facts | {name: score and score._asdict() for name, score in scores.items()}


def folds(shapes: int) -> list[np.ndarray]:
    """Mark the shapes that each fold leaves out."""
    order = np.random.default_rng(0).permutation(shapes) % _FOLDS
    return [order == fold for fold in range(min(_FOLDS, shapes))]


def fit(times: Times, leaves: int = 32, *, ip: str | None = None, current: TreeSelector | None = None) -> Fit:
    _require_size(len(times.calls), leaves)
    if ip not in (None, *GPUS):
        raise InputError(f"ACL never calls a GPU {ip!r}; it knows {listed(GPUS)}")
    costs = np.where(np.isnan(times.seconds), times.penalty[:, None], times.seconds)
    chosen, single = np.empty((2, len(costs)), np.intp)
    for done, out in enumerate(folds(len(costs))):
        checkpoint(done / (_FOLDS + 1))
        kept, calls = costs[~out], times.calls[~out]
        tree = fitted_tree(times.sizes.take(~out), kept, calls, leaves)
        chosen[out] = tree.choose(feature_values(times.sizes.take(out)))
        single[out] = (calls.astype(kept.dtype) @ kept).argmin()
    root, rows = fitted_tree(times.sizes, costs, times.calls, leaves), np.arange(len(costs))
    is_comparable = current and current.tree.key.data_type == times.data_type
    return Fit(
        _file(root, times.configs, ip or UNNAMED, times.data_type),
        len(list(root.leaves())),
        len(costs),
        times.score(times.seconds[rows, chosen]),
        times.score(times.seconds[rows, single]),
        times.configs[int((times.calls.astype(costs.dtype) @ costs).argmin())],
        times.score(times.under(current.document, current.tree.key)) if current and is_comparable else None,
        times.score(times.seconds[rows, root.choose(feature_values(times.sizes))]),
    )


def _file(root: Fitted, configs: Sequence[AclConfig], ip: str, data_type: str) -> HeuristicFile:
    """ACL asks one tree for the family and another for the config, so the fitted tree is cut down for each."""
    families = dict.fromkeys(configs[leaf.config].family for leaf in root.leaves())
    trees = []
    for number, kind in enumerate([TYPE_KIND, *map(KIND_OF.__getitem__, families)]):
        values = [each.family if kind == TYPE_KIND else each.values if each.kind == kind else None for each in configs]
        nodes: dict[int, Node] = {}
        _add(root, values, nodes, count())
        trees.append(simplified(Tree(number, Key(ip, data_type, kind), 8, nodes)))
    return HeuristicFile.of(trees)


def _add(node: Fitted, values: Sequence[Value | None], nodes: dict[int, Node], numbers: "count[int]") -> int:
    """A side whose leaves all belong to other trees is never reached in this one, so its test is left out."""
    sides = [side for side in node.sides if any(values[leaf.config] for leaf in side.leaves())]
    if len(sides) == 1:
        return _add(sides[0], values, nodes, numbers)
    at = next(numbers)
    if node.condition:
        nodes[at] = Branch(node.condition, *(_add(side, values, nodes, numbers) for side in sides))
    else:
        nodes[at] = Leaf(values[node.config])
    return at


class Traffic(NamedTuple):
    shapes: int
    lost: float
    """These seconds are lost over all calls, against the best config for each. Those with no time count as slow."""
    unmeasured: int

    def __str__(self) -> str:
        if self.unmeasured == self.shapes:
            return f"{counted(self.shapes, 'shape')}, not timed"
        if self.unmeasured:  # A node has no room for both a guess and the warning that it is one.
            return f"{counted(self.shapes, 'shape')}, {self.unmeasured:,} not timed"
        return f"{counted(self.shapes, 'shape')}, {f'{duration(self.lost)} lost' if self.lost else 'no loss'}"

    @property
    def caption(self) -> str:
        """Describe a whole tree from the traffic at its root."""
        scope = f"Nodes show the time lost on {counted(self.shapes, 'swept shape')}: in-sample, if fitted to them."
        if not self.unmeasured:
            return scope
        guess = f"{duration(self.lost)} with {counted(self.unmeasured, 'untimed shape')} counted as slow"
        return f"The loss is unknown: {guess}. {scope}"


def traffic(times: Times, selector: TreeSelector) -> dict[int, Traffic]:
    """Count the measured shapes that reach each node. A config tree is not asked about another family's shapes."""
    document, tree = selector.document, selector.tree
    if tree.key.data_type != times.data_type:
        return {}
    found, index = outcomes(document, tree.key, times.sizes)
    is_asked = [tree.key.kind == TYPE_KIND or each.family in (None, FAMILY_OF[tree.key.kind]) for each in found]
    rows = np.flatnonzero(np.array(is_asked)[index])
    seconds = times.under(document, tree.key)
    lost, is_untimed = (times.calls * np.maximum(times.charged(seconds) - times.best, 0))[rows], np.isnan(seconds)[rows]
    return {
        at: Traffic(len(shapes), float(lost[shapes].sum()), int(is_untimed[shapes].sum()))
        for at, shapes in tree.route(times.sizes.take(rows))
    }
