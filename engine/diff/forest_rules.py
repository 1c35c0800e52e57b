"""A DecisionTree library as one ordered list of rules, and the boxes of feature values in which two lists differ."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ..domain.shape import AXIS_LABELS, MAX_SIZE
from ..logic.methods.decision_tree import NO, YES, DecisionTree, Region, YesNoTree
from ..logic.methods.method import interval
from ..logic.parts.rules import KEY_LABELS
from ..plumbing.progress import checkpoint

Box = dict[str, tuple[float, float]]
"""Each feature lies above its first number and at or below its second."""
SIZE_LABELS = tuple(AXIS_LABELS.values())


class TreeTest(NamedTuple):
    feature: str
    threshold: float
    at_most: int
    above: int


Tests = tuple[TreeTest, ...]
"""The first test is the root. A tree with none says yes."""


class ForestRule(NamedTuple):
    """Its kernel is tried where the shape is within the bounds and the tree says yes."""

    bounds: Tests
    tree: Tests
    kernel: int


def extent(box: Box, feature: str) -> tuple[float, float]:
    if feature in box:
        return box[feature]
    return (0, MAX_SIZE) if feature in SIZE_LABELS else (-math.inf, 1 if "Granularity" in feature else math.inf)


def box_words(box: Box) -> str:
    parts = []
    for name in [*SIZE_LABELS, *sorted(box.keys() - SIZE_LABELS)]:
        (low, high), (least, most) = extent(box, name), extent({}, name)
        if (low, high) == (least, most):
            continue
        if name in SIZE_LABELS:
            parts.append(interval(name, low + 1, high if high < most else math.inf))
        elif high == most:
            parts.append(f"{name} > {np.float32(low)!s}")
        else:
            upper = f"{name} ≤ {np.float32(high)!s}"
            parts.append(upper if low == least else f"{np.float32(low)!s} < {upper}")
    return ", ".join(parts) or "every shape"


def rules_of(forest: DecisionTree, identities: np.ndarray) -> list[ForestRule]:
    rules = []
    for region in forest.regions:
        bounds = _bounds(region)
        for row, tree in enumerate([*region.trees, None], region.first_entry):
            if (solution := forest.entry_solutions[row]) < len(identities) and (tree is None or len(tree.features)):
                rules.append(
                    ForestRule(bounds, () if tree is None else _tests(tree, region), int(identities[solution]))
                )
    return rules


def _bounds(region: Region) -> Tests:
    tests: list[TreeTest] = []
    for index, low, end in sorted(region.bounds):
        tests.append(TreeTest(KEY_LABELS[index], float(np.ceil(low)) - 1, NO, len(tests) + 1))
        tests.append(TreeTest(KEY_LABELS[index], float(np.ceil(end)) - 1, len(tests) + 1, NO))
    return (*tests[:-1], tests[-1]._replace(at_most=YES)) if tests else ()


def _tests(tree: YesNoTree, region: Region) -> Tests:
    names = [region.features[at].name for at in tree.features]
    return tuple(
        TreeTest(name, _threshold(name, threshold), *children)
        for name, threshold, children in zip(names, tree.thresholds, tree.children.tolist(), strict=True)
    )


def _threshold(feature: str, threshold: np.float32) -> float:
    """For a size, give the largest whole number that is within the threshold once rounded to 32 bits."""
    if np.isnan(threshold):
        return -math.inf
    if feature not in SIZE_LABELS or abs(threshold) > MAX_SIZE:
        return float(threshold)
    halfway = math.floor((float(threshold) + float(np.nextafter(threshold, np.float32(np.inf)))) / 2)
    return halfway - 1 if np.float32(halfway) > threshold else halfway


def leaves(tests: Tests, box: Box) -> Iterator[tuple[Box, bool]]:
    """Yield the parts into which a tree cuts a box, and whether it says yes in each."""
    waiting = [(0 if tests else YES, box)]
    while waiting:
        checkpoint()
        at, box = waiting.pop()
        if at < 0:
            yield box, at == YES
            continue
        feature, threshold, at_most, above = tests[at]
        low, high = extent(box, feature)
        if threshold < high:
            waiting.append((above, box | {feature: (max(low, threshold), high)}))
        if threshold > low:
            waiting.append((at_most, box | {feature: (low, min(high, threshold))}))


def _inside(tests: Tests, box: Box) -> Iterator[Box]:
    return (part for part, says_yes in leaves(tests, box) if says_yes)


def _disputed(old: Tests, new: Tests, box: Box) -> Iterator[Box]:
    for outer, was in leaves(old, box) if old != new else ():
        yield from (part for part, now in leaves(new, outer) if now != was)


def suspect_boxes(before: Sequence[ForestRule], after: Sequence[ForestRule]) -> Iterator[Box]:
    """Outside these, both lists try the same kernels in the same order. They may overlap and repeat."""
    every_bounds = dict.fromkeys(rule.bounds for rule in (*before, *after))
    for region in (box for bounds in every_bounds for box in _inside(bounds, {})):
        near = {bounds for bounds in every_bounds if list(_inside(bounds, region))}
        old, new = ([rule for rule in rules if rule.bounds in near] for rules in (before, after))
        kernels = [[rule.kernel for rule in rules] for rules in (old, new)]
        for tag, start, end, new_start, new_end in SequenceMatcher(None, *kernels, autojunk=False).get_opcodes():
            olds, news = old[start:end], new[new_start:new_end]
            if tag == "equal":
                for was, now in zip(olds, news, strict=True):
                    yield from _disputed(was.bounds, now.bounds, region)
                    for box in _inside(now.bounds, region):
                        yield from _disputed(was.tree, now.tree, box)
            else:
                for rule in (*olds, *news):
                    for box in _inside(rule.bounds, region):
                        yield from _inside(rule.tree, box)


def first_choices(rules: Sequence[ForestRule], box: Box) -> Iterator[tuple[Box, int | None]]:
    """Yield the parts of a box, each with the kernel that is tried first there."""
    waiting = [iter([(box, 0, False)])]

    def outcomes(at: int, box: Box) -> Iterator[tuple[Box, int, bool]]:
        for outer, is_within in leaves(rules[at].bounds, box):
            for part, says_yes in leaves(rules[at].tree, outer) if is_within else [(outer, False)]:
                yield part, at if says_yes else at + 1, says_yes

    while waiting:
        if (step := next(waiting[-1], None)) is None:
            waiting.pop()
        elif step[2] or step[1] == len(rules):
            yield step[0], rules[step[1]].kernel if step[2] else None
        else:
            waiting.append(outcomes(step[1], step[0]))
