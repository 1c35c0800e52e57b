"""Compares two DecisionTree libraries by the regions of shapes whose kernel changes.

The trees give the regions. Whether a shape lies in one, and whether a solution can run it, is no matter of intervals,
so both files are then asked about shapes from each region.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..domain.shape import Sizes
from ..logic.methods.decision_tree import DecisionTree
from ..logic.selector import LogicSelector
from .changes import Change
from .forest_rules import SIZE_LABELS, Box, box_words, extent, first_choices, rules_of, suspect_boxes

_MOST_SUSPECTS = 300
_MOST_PARTS = 24
"""A region that other trees cut into more parts is listed whole."""
_DRAWN_SHAPES = 1 << 13
_ASKED_SHAPES = 1 << 9
_USUAL_LIMIT = 1 << 15


class _Forests:
    def __init__(self, before: LogicSelector, after: LogicSelector) -> None:
        self._selectors = before, after
        self.rules, self._features, self._identities, self._conditional = [], {}, [], set()
        for selector in self._selectors:
            forest, identities = selector.document.method, selector.identities
            assert isinstance(forest, DecisionTree)
            assert identities is not None
            self.rules.append(rules_of(forest, identities))
            self._features |= {name: of for region in forest.regions for name, of in region.features}
            self._identities.append(np.append(identities, -1))
            for term, _ in selector.search.conditions.predicates:
                # What binds all solutions alike cannot pass a shape from one of them to another.
                if term.cases[1].any():
                    self._conditional.update(identities[term.applies].tolist())
        self._fractions = np.random.default_rng(0).random((len(SIZE_LABELS), _DRAWN_SHAPES))
        self._fractions[:, :16] = np.indices([2] * len(SIZE_LABELS)).reshape(-1, 16)  # The corners.

    def _shapes_in(self, box: Box) -> Sizes:
        """The smallest shape comes first."""
        columns = []
        for label, fractions in zip(SIZE_LABELS, self._fractions, strict=True):
            low, high = extent(box, label)
            sizes = np.rint((low + 1) * (min(high, max(_USUAL_LIMIT, 4 * low)) / (low + 1)) ** fractions)
            # Many solutions run only multiples of a power of two.
            rounded = np.ceil(sizes / 64) * 64
            columns.append(np.where((np.arange(len(sizes)) % 3 == 2) & (rounded <= high), rounded, sizes))
        shapes = Sizes(*columns)
        for name in box.keys() - SIZE_LABELS:
            with np.errstate(all="ignore"):
                values = self._features[name](shapes)
            shapes = shapes.take((values > box[name][0]) & (values <= box[name][1]))
        shapes = shapes.take(slice(_ASKED_SHAPES))
        return shapes.take(np.prod(shapes, axis=0).argsort(kind="stable"))

    def _parts(self, box: Box) -> list[Box]:
        """Cut the box by the kernels that each file tries first, and drop the parts whose pick cannot differ."""
        choices = (
            (part, was, now)
            for outer, was in first_choices(self.rules[0], box)
            for part, now in first_choices(self.rules[1], outer)
        )
        found = list(islice(choices, _MOST_PARTS + 1))
        if len(found) > _MOST_PARTS:
            return [box]
        parts = [part for part, was, now in found if was != now or was in self._conditional]
        is_uniform = len({(was, now) for _, was, now in found}) == 1
        return [box] if is_uniform and parts else parts

    def changes_in(self, box: Box) -> Iterator[Change]:
        if not (parts := self._parts(box)):
            return
        samples = [self._shapes_in(part) for part in parts]
        shapes, ends = Sizes(*np.hstack(samples)), np.cumsum([len(sample.m) for sample in samples])
        kernels = np.array([selector.kernels_for(shapes) for selector in self._selectors])
        changed = self._identities[0][kernels[0]] != self._identities[1][kernels[1]]
        if not changed.any():
            yield Change("kernel may change", box_words(box), note="the trees differ here, but no shape tried changes")
        for part, places in zip(parts, np.split(np.arange(ends[-1]), ends[:-1]), strict=True):
            moved = places[changed[places]]
            pairs, firsts, counts = np.unique(kernels[:, moved], axis=1, return_index=True, return_counts=True)
            for pair, first, count in zip(pairs.T.tolist(), moved[firsts], counts, strict=True):
                was, now = (
                    selector.no_kernel if kernel < 0 else selector.label(kernel)
                    for selector, kernel in zip(self._selectors, pair, strict=True)
                )
                shape = shapes.shape(first)
                note = f"such as {shape}" if count == len(places) else f"only some of these shapes, such as {shape}"
                yield Change("kernel changed", box_words(part), was, now, note, shape)


def changed_regions(before: LogicSelector, after: LogicSelector) -> list[Change]:
    """The selectors must have identities, by which their kernels are matched."""
    forests, seen, changes = _Forests(before, after), set(), {}
    rest = []
    for box in suspect_boxes(*forests.rules):
        if (words := box_words(box)) in seen:
            continue
        if len(seen) == _MOST_SUSPECTS:
            note = f"only the first {_MOST_SUSPECTS} places where the trees differ were examined"
            rest.append(Change("kernel may change", "other regions", note=note))
            break
        seen.add(words)
        changes |= {change[:4]: change for change in forests.changes_in(box)}
    return [*sorted(changes.values(), key=lambda change: change.shape is None), *rest]
