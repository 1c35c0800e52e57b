"""Applies a document's own repair to the problems that are named by their codes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .domain.document import Document
from .plumbing.errors import InputError
from .plumbing.words import counted, listed

_MOST_LISTED = 10


@dataclass(frozen=True, slots=True)
class Repair:
    after: Document
    name: str
    preview: str
    warnings: list[str]
    """These errors are left. Their lines are those in the repaired file."""


def repair(document: Document, codes: Sequence[str]) -> Repair:
    """A repair mends all that it can at once, so it is refused if that is more than the codes ask for."""
    after = document.repaired()
    found, left = document.problems(), after.problems()
    counts = Counter(problem.code for problem in found)
    mended = counts - Counter(problem.code for problem in left)
    if unasked := [code for code in mended if code not in codes]:
        options = " ".join(f"--fix {code}" for code in mended)
        raise InputError(f"this file's repair mends {listed(unasked)}; to apply it, give {options}")
    errors = [problem for problem in left if problem.severity == "error"]
    for code in codes:
        # A file that is already sound passes, so that one command can be run over many files.
        if code not in mended and (counts[code] or errors):
            raise InputError(f"{code} has no safe fix in this file; `check` lists what is left to mend by hand")
    return Repair(
        after,
        f"Repair {counted(mended.total(), 'problem')}",
        _some([f"line {problem.line}: {problem.message}" for problem in found if problem.code in mended]),
        [_some([f"still wrong on line {each.line}: {each.message}" for each in errors])] if errors else [],
    )


def _some(lines: list[str]) -> str:
    rest = len(lines) - _MOST_LISTED
    return "\n".join([*lines[:_MOST_LISTED], f"and {rest:,} more"] if rest > 0 else lines)
