"""An opened file of BLAS derivative rules."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..domain.document import Document
from ..plumbing.errors import InputError, Problem
from ..plumbing.lines import Lines
from ..plumbing.progress import checkpoint
from .analysis import analysed
from .readable import routine_text, signature
from .routine import Routine
from .tablegen.parser import read_records
from .tablegen.tokens import tokens_of

if TYPE_CHECKING:
    from .report import Failure, Verification

SIGNATURE = re.compile(
    rb'CallBlasPattern|\bclass (?:BLASType\b|\w+ ?[<;])|(?m:^(?:\xef\xbb\xbf)?(?:def \w+ ?[:;]|include +"[^"\n]*\.td"))'
)


class RuleFile(Document):
    kind, suffix = "blas", ".td"

    def __init__(self, source: bytes, path: Path | None = None) -> None:
        self.lines, self.path = Lines(source), path
        self.routines: dict[str, Routine] = {}
        self.sound: dict[str, Routine] = {}
        """Only these routines can be evaluated."""
        self._analysis_problems: list[Problem] = []
        tokens = tokens_of(source, path)
        self._included = {token.place.path for token in tokens}
        for name, record in sorted(read_records(tokens).items()):
            if "CallBlasPattern" in record.classes:
                checkpoint()
                routine, problems, is_sound = analysed(record)
                self._analysis_problems += problems
                if routine:
                    self.routines[name] = routine
                    if is_sound:
                        self.sound[name] = routine
        if not self.routines and not self._analysis_problems:
            raise InputError("this TableGen file has no def of CallBlasPattern; open BlasDerivatives.td", line=1)

    def source_paths(self) -> list[Path]:
        return [*super().source_paths(), *filter(None, self._included)]

    def summary(self) -> dict[str, Any]:
        routines = {name: routine.summary() for name, routine in self.routines.items()}
        return {"kind": self.kind, "routine_count": len(routines), "routines": routines}

    def brief(self, summary: dict[str, Any]) -> dict[str, Any]:
        return {"kind": self.kind} | {name: signature(routine) for name, routine in self.routines.items()}

    def readable(self) -> str:
        return "\n".join(map(routine_text, self.routines.values()))

    def problems(self) -> list[Problem]:
        return self.problems_with(self.report())

    def problems_with(self, report: "Verification") -> list[Problem]:
        return [*self.quick_problems(), *report.problems(self.routines)]

    def quick_problems(self) -> list[Problem]:
        from .operand_counts import count_warnings

        return self._analysis_problems + [each for routine in self.sound.values() for each in count_warnings(routine)]

    def verify(self) -> "list[Failure]":
        """Return the rules that disagree with finite differences."""
        return self.report().failures

    def report(self) -> "Verification":
        from .numeric.verify import verify

        return verify(list(self.sound.values()))
