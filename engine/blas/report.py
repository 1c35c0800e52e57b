"""What verifying a file's rules found, and how that is worded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..plumbing.errors import Problem
from ..plumbing.words import listed
from .routine import Routine
from .tablegen.records import SourcePlace

NOT_VERIFIED = "not verified: "


@dataclass(frozen=True)
class Failure:
    routine: str
    mode: str
    """The mode is `reverse` or `forward`."""
    argument: str
    storage: str
    """This is `in_place` or `cached` in reverse, `col_major` in forward, or `row_major` in either."""
    call: str
    """This is the smallest call that fails."""
    reason: str
    place: SourcePlace

    def problem(self) -> Problem:
        code = "wrong-in-row-major" if self.storage == "row_major" else "wrong-derivative"
        when = ", when its arrays are cached" if self.storage == "cached" else ""
        rule = f"{self.routine}, {self.mode} rule for {self.argument}{when}"
        return self.place.problem("warning", code, f"{rule}: {self.reason}, on differentiating {self.call}")


@dataclass
class Verification:
    failures: list[Failure] = field(default_factory=list)
    outcomes: dict[tuple[str, str, str], str] = field(default_factory=dict)
    """(routine, mode, argument) maps to `ok`, `wrong`, `wrong in row-major`, `refused` or `not verified: <why>`."""

    def problems(self, routines: Mapping[str, Routine]) -> list[Problem]:
        """A rule that is wrong in the plainest call is not listed again for caching and for row-major calls."""
        plain = ("in_place", "col_major")
        wrong = {(each.routine, each.mode, each.argument) for each in self.failures if each.storage in plain}
        found = [
            each.problem()
            for each in self.failures
            if each.storage in plain or (each.routine, each.mode, each.argument) not in wrong
        ]
        return [*sorted(found, key=lambda problem: problem.code != "wrong-derivative"), *self._unverified(routines)]

    def _unverified(self, routines: Mapping[str, Routine]) -> Iterator[Problem]:
        arguments: dict[tuple[str, str], dict[str, None]] = {}
        for (name, _, argument), outcome in self.outcomes.items():
            if outcome.startswith(NOT_VERIFIED):
                arguments.setdefault((name, outcome), {})[argument] = None
        for (name, outcome), those in arguments.items():
            message = f"{name} is not verified for {listed(those)}: {outcome.removeprefix(NOT_VERIFIED)}"
            yield routines[name].place.problem("note", "not-verified", message)
