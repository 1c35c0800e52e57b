"""Conditions on the sizes that a solution needs, tested for many shapes and solutions at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ...domain.shape import Sizes


@dataclass(frozen=True)
class Term:
    """One kind of demand that some of a table's solutions make."""

    rule: str
    subject: Any
    """What the rule is about, such as a size's index or a matrix."""
    source: str
    """The parameter or predicate that makes the demand."""
    applies: np.ndarray
    arguments: Sequence[np.ndarray] = ()
    """Like `applies`, each has one element for each solution."""

    @cached_property
    def cases(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct argument tuples as columns, and for each solution its case or -1."""
        arguments = np.array([self.applies, *self.arguments], float)[:, self.applies]
        distinct, index = np.unique(arguments, axis=1, return_inverse=True)
        case_of = np.full(len(self.applies), -1)
        case_of[self.applies] = index.ravel()
        return distinct[1:], case_of


def joined_terms(parts: Sequence[Sequence[Term]], counts: Sequence[int]) -> list[Term]:
    """The terms of several tables whose solutions are numbered on from one to the next."""
    joined: dict[object, Term] = {}
    for terms, start, count in zip(parts, np.cumsum([0, *counts]), counts, strict=False):
        for term in terms:
            blank = replace(
                term, applies=np.zeros(sum(counts), bool), arguments=np.ones((len(term.arguments), sum(counts)))
            )
            whole = joined.setdefault((term.rule, term.subject, term.source), blank)
            for values, own in zip([whole.applies, *whole.arguments], [term.applies, *term.arguments], strict=True):
                values[start : start + count] = own
    return list(joined.values())


class Test(NamedTuple):
    holds: Callable[..., np.ndarray]
    """Takes sizes and a term's arguments, which broadcast."""
    requirement: Callable[..., str]
    """Takes one solution's arguments and completes "it needs …"."""
    is_limit: bool = False
    """Whether it holds for every shape smaller than one it holds for."""


class Predicate(NamedTuple):
    term: Term
    test: Test

    def holds(self, sizes: Sizes, solutions: np.ndarray) -> np.ndarray:
        arguments = (values.take(solutions) for values in self.term.arguments)
        return self.test.holds(sizes, *arguments) | ~self.term.applies.take(solutions)

    def requirement(self, solution: int) -> str:
        return self.test.requirement(*(values[solution] for values in self.term.arguments))


def never(requirement: Callable[..., str]) -> Test:
    return Test(lambda sizes, *_: sizes.m < 0, requirement, is_limit=True)


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Which solutions suit which shapes, in bits: they suit where no needed case has failed."""

    failed: np.ndarray
    """Words × shapes."""
    needed: np.ndarray
    """Words × solutions."""

    def usable(self, shapes: np.ndarray, solutions: np.ndarray) -> np.ndarray:
        """The indices broadcast."""
        clash = self.failed[0].take(shapes) & self.needed[0].take(solutions)
        for failed, needed in zip(self.failed[1:], self.needed[1:], strict=True):
            clash |= failed.take(shapes) & needed.take(solutions)
        return clash == 0

    def any_usable(self, solutions: np.ndarray) -> np.ndarray:
        """For each shape, whether one of the solutions suits it."""
        kinds = np.unique(self.needed[:, np.flatnonzero(np.bincount(solutions))], axis=1)
        hopeless = np.arange(self.failed.shape[1])
        for needed in kinds.T:
            hopeless = hopeless[(self.failed[:, hopeless] & needed[:, None]).any(axis=0)]
            if not len(hopeless):
                break
        return np.bincount(hopeless, minlength=self.failed.shape[1]) == 0

    def usable_counts(self) -> np.ndarray:
        """For each shape, how many solutions suit it."""
        counts = np.zeros(self.failed.shape[1], np.intp)
        kinds, repeats = np.unique(self.needed, axis=1, return_counts=True)
        for needed, repeat in zip(kinds.T, repeats, strict=True):
            counts += repeat * ~(self.failed & needed[:, None]).any(axis=0)
        return counts


class Conditions:
    """All the predicates of a file. The last position stands for "no solution" and suits nothing."""

    def __init__(self, predicates: Sequence[Predicate], solution_count: int) -> None:
        self.predicates = [predicate for predicate in predicates if predicate.term.applies.any()]
        self.solution_count = solution_count

    @classmethod
    def allowing(cls, usable: np.ndarray) -> Self:
        barred = Predicate(Term("", None, "usable", ~usable), never(lambda: "to be marked as usable by the caller"))
        return cls([barred], len(usable))

    def without(self, solution: int) -> "Conditions":
        others = Conditions.allowing(np.arange(self.solution_count) != solution)
        return Conditions([*self.predicates, *others.predicates], self.solution_count)

    def hold(self, sizes: Sizes, solutions: np.ndarray) -> np.ndarray:
        """Whether each solution suits the shape beside it."""
        suits = solutions < self.solution_count
        solutions = np.where(suits, solutions, 0)
        for predicate in self.predicates:
            suits &= predicate.holds(sizes, solutions)
        return suits

    def verdicts(self, sizes: Sizes) -> Verdicts:
        failed = [np.ones((1, len(sizes.m)), bool)]
        needed = [np.arange(self.solution_count + 1)[None] == self.solution_count]
        largest = Sizes(*(size.max(initial=1, keepdims=True) for size in sizes))
        for term, test in self.predicates:
            cases, case_of = term.cases
            doubtful = np.flatnonzero(
                np.broadcast_to(~test.holds(largest, *cases), cases.shape[1]) | (not test.is_limit)
            )
            fails = np.broadcast_to(~test.holds(sizes, *cases[:, doubtful, None]), (len(doubtful), len(sizes.m)))
            telling = fails.any(axis=1)
            failed.append(fails[telling])
            needed.append(np.append(case_of, -1) == doubtful[telling, None])
        return Verdicts(_words(np.concatenate(failed)), _words(np.concatenate(needed)))

    def unmet(self, sizes: Sizes, solution: int) -> list[str]:
        """What keeps a solution from running one shape."""
        return [
            f"{each.requirement(solution)} ({each.term.source})"
            for each in self.predicates
            if not each.holds(sizes, np.array([solution]))[0]
        ]


def _words(bits: np.ndarray) -> np.ndarray:
    """Pack each column of bits into 32-bit words."""
    words = np.zeros((-(-len(bits) // 32), bits.shape[1]), np.uint32)
    for bit in range(min(32, len(bits))):
        plane = bits[bit::32]
        words[: len(plane)] |= plane * np.uint32(1 << bit)
    return words
