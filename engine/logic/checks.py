"""Faults that do not keep a logic file from opening."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..domain.call import Call
from ..domain.release import is_rocm_7
from ..plumbing.errors import Problem
from ..plumbing.words import counted, listed, shortened
from .methods.registry import METHODS
from .parts.equivalence import classes
from .parts.header import Header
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
_MOST_SERIOUS_FIRST = (
    *("bad-architecture", "unreadable", "alias", "no-such-solution", "unknown-predicate", "row-fails-predicate"),
    *("repeated-key", "colliding-rows", "shadowed-row", "infinite-score", "wrong-type", "folder-mismatch"),
    *("solution-index", "duplicate-solution", "unused-solution"),
)
"""What breaks a build, then what changes a pick, then what only upstream's tools mind."""


def check(document: LogicTable, most: int | None = None, generation: str | None = None) -> list[Problem]:
    """After `most` problems of one kind, one more stands for the rest. `summed_up` makes the result fit to show."""
    checks = _Checks(document, most)
    found = [*checks.missing_solutions(), *document.method.faults(), *checks.unknown_predicates()]
    if document.source:
        if fault := architecture_fault(document.header):
            found.append(replace(fault, line=document.fields.line("ArchitectureName")))
        found += [*checks.aliases(), *checks.wrong_types(generation), *checks.folder(), *checks.indices()]
    if document.method.has_rows:
        found += [*checks.refused_rows(), *checks.infinite_scores()]
    if not document.source:
        # The build joins files for different callers into one table, so its keys repeat by design.
        return found
    if document.method.has_rows:
        found += [*checks.repeats(), *checks.unused()]
    return [*found, *checks.duplicates()]


def summed_up(problems: Iterable[Problem]) -> list[Problem]:
    """The most serious first, and with one note for all the wrongly typed values of a parameter."""
    found: list[Problem] = []
    mistyped: dict[object, list[Problem]] = {}
    for each in problems:
        if each.code == "wrong-type":
            # Whoever has chosen a release that minds needs to know every file to mend.
            mistyped.setdefault((each.message.partition(":")[0], each.severity == "note" or each.path), []).append(each)
        else:
            found.append(each)
    for first, *others in mistyped.values():
        count, files = first.count + sum(each.count for each in others), {each.path for each in (first, *others)}
        where = f" in {len(files):,} files" if len(files) > 1 else ""
        extent = f" ({count:,} such values{where})" if count > 1 else ""
        found.append(replace(first, message=first.message + extent, count=1))
    ranks = {code: rank for rank, code in enumerate(_MOST_SERIOUS_FIRST)}
    severities = ("error", "warning", "note")
    return sorted(found, key=lambda each: (severities.index(each.severity), ranks.get(each.code, ranks["alias"])))


def architecture_fault(header: Header) -> Problem | None:
    if re.fullmatch(r"[\w:+.-]+", name := header.architecture):
        return None
    advice = "; remove the quotes" if name.startswith("{") else ""
    message = f"the architecture is the text {shortened(name)!r}, which names no GPU, so the build skips this file"
    return Problem("error", "bad-architecture", message + advice)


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

    def wrong_types(self, generation: str | None) -> Iterator[Problem]:
        """One for each parameter, which counts its values and leads to the first."""
        document, fields, solutions = self.document, self.document.fields, self.document.solutions
        if document.header.dialect != "lite":
            return
        severity = "warning" if generation and is_rocm_7(generation) else "note"

        def described(name: str, value: Spelt, wanted: type, first_line: int, count: int) -> Problem:
            message = f"{name}: {shown(value)}, where releases after ROCm 6.4 need {_TYPE_WORDS[wanted]}"
            return Problem(severity, "wrong-type", message, fields.key_line(name, first_line), count=count)

        problem = fields.mapping("ProblemType")
        for name, wanted in PROBLEM_VALUE_TYPES.items():
            if is_mistyped(problem.get(name), wanted):
                yield described(name, problem[name], wanted, fields.line("ProblemType"), 1)
        for name, wanted in VALUE_TYPES.items():
            values, index = solutions.column(name)
            if len(wrong := np.flatnonzero(np.array([is_mistyped(each, wanted) for each in values], bool)[index])):
                first = int(wrong[0])
                line = solutions.lines[first] if name in solutions.entries[first] else fields.line("DefaultSolution")
                yield described(name, values[index[first]], wanted, line, len(wrong))

    def folder(self) -> Iterator[Problem]:
        document, header = self.document, self.document.header
        for folder in document.path.absolute().parts[-4:-1] if document.path else ():
            if _FOLDER_TYPES.get(folder.lower(), header.library_type) != header.library_type:
                message = f"this file is {header.library_type}, but upstream's merge tool goes by its folder, {folder}"
                yield Problem("warning", "folder-mismatch", message, max(document.fields.root.lines.values()))
            if (
                (found := _FOLDER_CUS.search(folder))
                and int(found[1]) != header.cu_count
                and not architecture_fault(header)
            ):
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
