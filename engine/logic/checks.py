"""Faults that do not keep a logic file from opening."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from ..domain.call import Call
from ..plumbing.errors import Problem
from ..plumbing.words import counted, listed
from .methods.registry import METHODS
from .parts.equivalence import classes
from .parts.parameters import PROBLEM_VALUE_TYPES, VALUE_TYPES
from .parts.rules import UNKNOWN, conditions_of
from .parts.sorted_rows import run_starts
from .parts.spelt import SingleQuoted, Spelt, shown, typed
from .search import Search
from .table import LogicTable

_FOLDER_TYPES = {method.folder: name for name, method in METHODS.items() if method.folder}
_OF_THE_CALLER = ("offers", "atomics", "scalar", "in_place", "request")
_FOLDER_CUS = re.compile(r"(?i)(?:^|_)(\d{1,4})cu$")
_TYPE_WORDS = {bool: "true or false", int: "a whole number", float: "a number with a point", str: "text"}


def check(document: LogicTable, most: int | None = None) -> list[Problem]:
    """After `most` problems of one kind, one more stands for the rest."""
    checks = _Checks(document, most)
    found = [*checks.missing_solutions(), *document.method.faults(), *checks.unknown_predicates()]
    if document.source:
        found = [*checks.aliases(), *found, *checks.wrong_types(), *checks.folder(), *checks.indices()]
    if document.method.has_rows:
        found += [*checks.refused_rows(), *checks.repeats(), *checks.infinite_scores(), *checks.unused()]
    # A compiled solution keeps too few parameters to tell it from its siblings.
    return [*found, *checks.duplicates()] if document.source else found


def capped(
    items: Sequence[Any] | np.ndarray, describe: Callable[[Any], Problem], most: int | None
) -> Iterator[Problem]:
    shown_items = items[:most]
    yield from map(describe, shown_items.tolist() if isinstance(shown_items, np.ndarray) else shown_items)
    if rest := len(items) - len(shown_items):
        yield replace(describe(items[len(shown_items)]), message=f"and {rest:,} more like these", count=rest)


def repeated_rows(document: LogicTable) -> tuple[np.ndarray, np.ndarray]:
    """The rows whose whole key has already appeared, and the row where each did."""
    table = document.table
    sizes = np.diff(run_starts(*table.keys[list(document.method.key_columns)]))
    if not len(suspects := np.sort(table.file_rows[np.repeat(sizes > 1, sizes)])):
        return suspects, suspects
    keys, first_of = document.rows.keys(suspects), {}
    firsts = np.array([first_of.setdefault(key, row) for key, row in zip(keys, suspects.tolist(), strict=True)])
    return suspects[firsts != suspects], firsts[firsts != suspects]


def duplicate_solutions(document: LogicTable) -> np.ndarray:
    """For each solution, the first that has the same parameters."""
    (own,) = classes([document.solutions], document.solutions.varying_names)
    return np.unique(own, return_index=True)[1][own]


def is_mistyped(value: Spelt, wanted: type) -> bool:
    # The build's loader reads even a quoted '4' as a number, but quoting is all that a file can do.
    is_quoted = isinstance(value, str) and type(value) is not str
    return value is not None and type(typed(value)) is not wanted and not (wanted is str and is_quoted)


def retyped(value: Spelt, wanted: type) -> Spelt:
    """The same value in the wanted type, or None if there is none."""
    if not isinstance(old := typed(value), int | float) or not abs(old) < 2**53:
        return None
    return SingleQuoted(value) if wanted is str else str(wanted(old)).lower() if wanted(old) == old else None


class _Checks:
    def __init__(self, document: LogicTable, most: int | None) -> None:
        self.document, self.table, self.most = document, document.table, most
        self.count = len(document.solutions)
        self.named = np.empty(len(self.table), np.intp)
        self.named[self.table.file_rows] = self.table.solutions

    def _on_row(self, severity: Any, code: str, row: int, message: str) -> Problem:
        return Problem(severity, code, message, int(self.document.rows.lines[row]) or None)

    def _on_solution(self, severity: Any, code: str, solution: int, message: str) -> Problem:
        return Problem(severity, code, f"solution {solution} {message}", self.document.solution_line(solution))

    def aliases(self) -> Iterator[Problem]:
        document, alias = self.document, self.document.fields.root.first_alias
        if alias and document.header.dialect == "lite":
            found = re.search(rb"\*%b\b" % re.escape(alias.encode()), document.lines.source)
            message = f"TensileLite's loader crashes or hangs on aliases such as *{alias}; write the value out"
            yield Problem("error", "alias", message, found and document.lines.at(found.start()) + 1)

    def missing_solutions(self) -> Iterator[Problem]:
        has = f"the file has {counted(self.count, 'solution')}, numbered from 0"
        if len(rows := np.flatnonzero(self.named == self.count)):
            named = self.document.rows.numbers(0)[0]
            yield from capped(
                rows,
                lambda row: self._on_row(
                    "error", "no-such-solution", row, f"row {row} names solution {named[row]:.0f}, but {has}"
                ),
                self.most,
            )

    def unknown_predicates(self) -> Iterator[Problem]:
        for term in self.document.terms:
            if term.rule == UNKNOWN:
                first, *others = np.flatnonzero(term.applies).tolist()
                also = f", as do {counted(len(others), 'other')}" if others else ""
                message = f"has the predicate {term.source}{also}; gemmscope does not know it, and takes it to hold"
                yield self._on_solution("warning", "unknown-predicate", first, message)

    def wrong_types(self) -> Iterator[Problem]:
        document = self.document
        if document.header.dialect != "lite":
            return

        def words(name: str, value: Spelt, wanted: type) -> str:
            return f"{name}: {shown(value)}, where newer releases' C++ reader needs {_TYPE_WORDS[wanted]}"

        problem, first, faults = document.fields.mapping("ProblemType"), document.fields.line("ProblemType"), []
        for name, wanted in PROBLEM_VALUE_TYPES.items():
            if is_mistyped(problem.get(name), wanted):
                yield Problem(
                    "warning",
                    "wrong-type",
                    f"ProblemType has {words(name, problem[name], wanted)}",
                    document.fields.key_line(name, first),
                )
        for name, wanted in VALUE_TYPES.items():
            values, index = document.solutions.column(name)
            for at, value in enumerate(values):
                if is_mistyped(value, wanted):
                    faults += zip(
                        np.flatnonzero(index == at).tolist(), repeat(name), repeat(words(name, value, wanted))
                    )

        def described(fault: tuple[int, str, str]) -> Problem:
            solution, name, text = fault
            is_own = name not in document.solutions.defaults or name in document.solutions.entries[solution]
            line = document.fields.key_line(
                name, document.solutions.lines[solution] if is_own else document.fields.line("DefaultSolution")
            )
            return Problem("warning", "wrong-type", f"solution {solution} has {text}", line)

        yield from capped(faults, described, self.most)

    def folder(self) -> Iterator[Problem]:
        document, header = self.document, self.document.header
        for folder in document.path.absolute().parts[-4:-1] if document.path else ():
            if _FOLDER_TYPES.get(folder.lower(), header.library_type) != header.library_type:
                message = f"this file is {header.library_type}, but upstream's merge tool goes by its folder, {folder}"
                yield Problem("warning", "folder-mismatch", message, max(document.fields.root.lines.values()))
            if (found := _FOLDER_CUS.search(folder)) and int(found[1]) != header.cu_count:
                fate = (
                    f"is for {header.cu_count} CUs"
                    if header.cu_count
                    else f"has no CUCount, so it serves every {header.architecture}"
                )
                yield Problem(
                    "warning",
                    "folder-mismatch",
                    f"this file is under {folder} but {fate}",
                    document.fields.line("ArchitectureName"),
                )

    def indices(self) -> Iterator[Problem]:
        values, index = self.document.solutions.column("SolutionIndex")
        wrong = [
            each
            for each, at in enumerate(index.tolist())
            if values[at] not in (None, str(each)) and typed(values[at]) != each
        ]
        cause = "rows go by position, but upstream's merge tool by this"
        yield from capped(
            wrong,
            lambda each: self._on_solution(
                "warning", "solution-index", each, f"has SolutionIndex {shown(values[index[each]])}; {cause}"
            ),
            self.most,
        )

    def refused_rows(self) -> Iterator[Problem]:
        """One line for each solution, however many of its rows it cannot run."""
        document, table = self.document, self.table
        if document.method.has_ranges or not self.count or not len(table):
            return
        # A row may have been tuned for any caller, so only what the sizes decide counts against it.
        terms = [term for term in document.terms if term.rule not in _OF_THE_CALLER]
        offered = document.header.least_gemm_type
        roomy = replace(offered, call=Call(workspace_bytes=1 << 62))
        caller = Search.of(document, document.release.generation, None, roomy).caller
        conditions, sizes = conditions_of(terms, self.count, caller), table.sizes()
        refused = np.flatnonzero(~conditions.hold(sizes, table.solutions) & (table.solutions < self.count))
        solutions, firsts, repeats = np.unique(table.solutions[refused], return_index=True, return_counts=True)

        def described(at: int) -> Problem:
            solution, place = solutions[at], refused[firsts[at]]
            row = int(table.file_rows[place])
            others = f" or of {counted(repeats[at] - 1, 'other row')}" if repeats[at] > 1 else ""
            needs = listed(conditions.unmet(sizes.take([place]), solution))
            return self._on_row(
                "warning",
                "row-fails-predicate",
                row,
                f"solution {solution} cannot run the size of its row {row}{others}: it needs {needs}",
            )

        yield from capped(np.arange(len(solutions)), described, self.most)

    def repeats(self) -> Iterator[Problem]:
        """Rows that selection cannot tell apart. They matter if they name different solutions."""
        table, method = self.table, self.document.method
        starts = run_starts(*table.keys[list(method.key_columns)])
        if len(starts) > len(table):
            return
        run_of = np.empty(len(table), np.intp)
        run_of[table.file_rows] = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        first_of = np.minimum.reduceat(table.file_rows, starts[:-1])[run_of]
        winner_of = table.file_rows[method.winners(starts[:-1], starts[1:])][run_of]
        repeated, twins = repeated_rows(self.document)
        is_colliding = first_of != np.arange(len(table))
        is_colliding[repeated] = False
        first_of[repeated] = twins
        ignored = "its leading dimensions" if 2 in method.key_columns else "its batch or leading dimensions"
        collision = f"differs from row {{}} only in {ignored}, which selection does not read"

        def described(severity: str, code: str, relation: str, row: int) -> Problem:
            wins = f"row {winner_of[row]}, with solution {self.named[winner_of[row]]}, wins"
            return self._on_row(severity, code, row, f"row {row} {relation.format(first_of[row])}; {wins}")

        for code, rows, relation in (
            ("repeated-key", repeated, "repeats the key of row {}"),
            ("colliding-rows", np.flatnonzero(is_colliding), collision),
        ):
            differs = self.named[rows] != self.named[first_of[rows]]
            for severity, those in (("warning", rows[differs]), ("note", rows[~differs])):
                yield from capped(those, partial(described, severity, code, relation), self.most)

    def infinite_scores(self) -> Iterator[Problem]:
        rows = np.sort(self.table.file_rows[~np.isfinite(self.table.scores)])
        fate = "the build reads it as text" if self.document.header.dialect == "lite" else "it decides every tie"
        yield from capped(
            rows,
            lambda row: self._on_row(
                "warning", "infinite-score", row, f"the score of row {row} is not finite, and {fate}"
            ),
            self.most,
        )

    def unused(self) -> Iterator[Problem]:
        unused = np.flatnonzero(np.bincount(self.named, minlength=self.count + 1)[:-1] == 0)
        yield from capped(
            unused, lambda each: self._on_solution("note", "unused-solution", each, "is named by no row"), self.most
        )

    def duplicates(self) -> Iterator[Problem]:
        firsts = duplicate_solutions(self.document)
        yield from capped(
            np.flatnonzero(firsts != np.arange(self.count)),
            lambda each: self._on_solution(
                "note", "duplicate-solution", each, f"has the parameters of solution {firsts[each]}"
            ),
            self.most,
        )
