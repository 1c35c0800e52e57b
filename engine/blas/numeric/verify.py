"""Compares every rule with finite differences, and finds the smallest call at which a wrong one fails."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ...plumbing.progress import checkpoint
from ...plumbing.words import listed
from ..report import NOT_VERIFIED, Failure, Verification
from ..routine import Routine, rule_kind
from ..tablegen.records import Dag
from .calls import choices, matching_reference
from .memory import COLUMN_MAJOR, ROW_MAJOR, NoReferenceError, RefusedError, RuleError
from .trial import Trial

_STORAGES = {"reverse": ("in_place", "cached", "row_major"), "forward": ("col_major", "row_major")}
_COMPACT, _PADDED, _PADDED_OTHERWISE = (0, 0, 0), (1, 2, 3), (2, 1, 4)
"""These are added to the least strides of the arrays. The amounts differ so that a mix-up shows."""
_PROBES = (((1, 1, 1), _COMPACT), ((2, 3, 4), _PADDED), ((4, 3, 2), _PADDED_OTHERWISE), ((3, 4, 2), _COMPACT))
_LONGEST = 4


def verify(routines: Sequence[Routine]) -> Verification:
    report = Verification()
    with np.errstate(all="ignore"):  # A wrong rule may divide by zero.
        for done, routine in enumerate(routines):
            verifier = _Verifier(routine)
            for half, mode in enumerate(_STORAGES):
                checkpoint((done + half / 2) / len(routines))
                failures, outcomes = verifier.verify(mode)
                report.failures += failures
                report.outcomes |= {(routine.name, mode, name): outcome for name, outcome in outcomes.items()}
    checkpoint(1.0)
    return report


class _Case(NamedTuple):
    layout: str
    flags: tuple[str, ...]
    lengths: tuple[int, ...]
    padding: tuple[int, ...]


class _Verifier:
    def __init__(self, routine: Routine) -> None:
        self._routine = routine
        self._trials: dict[_Case, Trial] = {}

    def verify(self, mode: str) -> tuple[list[Failure], dict[str, str]]:
        routine = self._routine
        storages = [each for each in _STORAGES[mode] if each != "row_major" or "layout" in routine.types]
        failures: list[Failure] = []
        outcomes: dict[str, str] = {}
        for name in routine.active:
            try:
                if any(rule_kind(self._rule(mode, each)) == "refused" for each in (name, *routine.mutable)):
                    raise RefusedError
                for storage in storages:
                    failures += self._failures(mode, storage, [name])
                outcomes[name] = "ok"
            except RefusedError:
                outcomes[name] = "refused"
            except NoReferenceError as error:
                outcomes[name] = f"{NOT_VERIFIED}{error}"
        if mode == "reverse":
            failures = self._own_failures(failures, outcomes)
        # A fault already found would be blamed a second time, on an innocent argument.
        if all(failure.storage == "row_major" for failure in failures):
            passed = [name for name, outcome in outcomes.items() if outcome == "ok"]
            for storage in storages[:-1] if failures else storages:
                failures += self._failures_together(mode, storage, passed)
        for failure in sorted(failures, key=lambda failure: failure.storage != "row_major"):
            outcomes[failure.argument] = "wrong in row-major" if failure.storage == "row_major" else "wrong"
        return failures, outcomes

    def _own_failures(self, failures: list[Failure], outcomes: dict[str, str]) -> list[Failure]:
        """A written array's rule runs in every trial, so when it stops, the others are untested rather than wrong."""
        written = self._routine.mutable
        culprits = {(one.place, one.call, one.reason): one.argument for one in failures if one.argument in written}
        own = []
        for each in failures:
            culprit = culprits.get((each.place, each.call, each.reason))
            if culprit and each.argument not in written:
                outcomes[each.argument] = f"{NOT_VERIFIED}the reverse rule for {culprit} fails in the same pass"
            else:
                own.append(each)
        return own

    def _rule(self, mode: str, name: str) -> Dag:
        reverse = (rule.dag for rule in self._routine.rules if rule.argument == name and mode == "reverse")
        return next(reverse, self._routine.forward)

    def _failures_together(self, mode: str, storage: str, names: Sequence[str]) -> list[Failure]:
        """Rules that are right alone can disturb each other. The first argument that spoils it is blamed."""
        try:
            if len(names) < 2 or not (failures := self._failures(mode, storage, names)):
                return []
            fewer = (self._failures(mode, storage, names[:count]) for count in range(2, len(names)))
            return next(filter(None, fewer), failures)
        except (RefusedError, NoReferenceError):
            return []  # Only the combination is unsupported, and each argument has its outcome.

    def _failures(self, mode: str, storage: str, tested: Sequence[str]) -> list[Failure]:
        """Return at most one failure."""
        layout = ROW_MAJOR if storage == "row_major" else COLUMN_MAJOR
        if not (found := self._first_failure(mode, storage, tested, self._cases(layout, _PROBES))):
            return []
        # Each probe is among these, so the search ends no later than at the one that failed.
        lengths = sorted(product(range(1, _LONGEST + 1), repeat=len(self._lengths())), key=sum)
        ascending = self._cases(layout, product(lengths, (_COMPACT, _PADDED, _PADDED_OTHERWISE)))
        return [self._first_failure(mode, storage, tested, ascending) or found]

    def _first_failure(self, mode: str, storage: str, tested: Sequence[str], cases: Iterable[_Case]) -> Failure | None:
        for case in cases:
            checkpoint()
            trial = self._trial(case)
            try:
                if mode == "reverse":
                    trial.check_reverse(tested, cached=storage == "cached")
                else:
                    trial.check_forward(tested)
            except RuleError as error:
                reason = f"with {listed(tested)} active together, {error}" if tested[1:] else str(error)
                place = error.place or self._rule(mode, tested[-1]).place
                return Failure(self._routine.name, mode, tested[-1], storage, str(trial), reason, place)
        return None

    def _signature(self) -> Routine:
        return matching_reference(self._routine).signature

    def _flags(self) -> list[str]:
        signature = self._signature()
        return [name for name in signature.types if name != "layout" and choices(signature, name)]

    def _lengths(self) -> list[str]:
        signature = self._signature()
        extents = {name for each in signature.extents.values() for name in each}
        return [name for name, kind in signature.types.items() if kind == "len" and name in extents]

    def _cases(self, layout: str, sizes: Iterable[tuple[tuple[int, ...], tuple[int, ...]]]) -> Iterator[_Case]:
        letters, count = [choices(self._signature(), name) for name in self._flags()], len(self._lengths())
        for lengths, padding in sizes:
            for flags in product(*letters):
                yield _Case(layout, flags, lengths[:count], padding)

    def _trial(self, case: _Case) -> Trial:
        if case not in self._trials:
            signature = self._signature()
            settings: dict[str, Any] = {name: 0 for name, kind in signature.types.items() if kind in ("len", "info")}
            settings |= zip([*self._flags(), *self._lengths()], [*case.flags, *case.lengths], strict=True)
            settings["layout"] = case.layout
            for name, extra in zip(signature.extents, case.padding, strict=False):
                if stride := signature.stride_of(name):
                    least = signature.matrix_shape(name, settings)[case.layout == ROW_MAJOR]
                    settings[stride] = extra + (least if signature.types[name] == "mldData" else 1)
            self._trials[case] = Trial(self._routine, matching_reference(self._routine), settings)
        return self._trials[case]
