"""Collects changes to a logic file, and makes them by patching only their own lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.patches import Patch, patched
from ...plumbing.progress import checkpoint
from ...plumbing.words import counted
from ..document import LogicFile
from ..parts.equivalence import hashable
from ..parts.spelt import Spelt, spelt, to_flow, typed
from .blocks import Block, entry_patch, entry_spans, inserted_entry, lists_read_whole, mapping_column, require_editable

_MOST_PREVIEWED = 200
_MOST_HUNK_LINES = 12
_ANCHOR = re.compile(rb"(?<=[\s\[,])&([\w-]+)")
_ALIAS = re.compile(rb"\*(?<=[\s\[,]\*)([\w-]+)")


@dataclass(frozen=True)
class Edit:
    name: str
    before: LogicFile
    patches: Sequence[Patch]
    warnings: Sequence[str] = ()

    @cached_property
    def after(self) -> LogicFile:
        before = self.before
        return LogicFile.read(patched(before.lines.source, self.patches), before.path) if self.patches else before

    def preview(self) -> str:
        lines, hunks = self.before.lines, []
        for patch in sorted(self.patches):
            first, end = lines.at(patch.start), lines.at(max(patch.start, patch.end - 1)) + 1
            if patch.start == patch.end and patch.start in lines.starts[first : first + 2]:
                first = end = first + (patch.start != lines.starts[first])
            if hunks and first < hunks[-1][1]:
                hunks[-1][1:] = max(end, hunks[-1][1]), [*hunks[-1][2], patch]
            elif len(hunks) == _MOST_PREVIEWED:
                break
            else:
                hunks.append([first, end, [patch]])
        shown = []
        for first, end, patches in hunks:
            old, offset = lines.span(first, end), int(lines.starts[first])
            new = patched(old, [Patch(start - offset, stop - offset, text) for start, stop, text in patches])
            shown += [f"@@ line {first + 1}", *_marked("-", old), *_marked("+", new)]
        left = len(self.patches) - sum(len(patches) for *_, patches in hunks)
        return "\n".join([*shown, f"… and {counted(left, 'more change')}"] if left else shown)


def _marked(sign: str, text: bytes) -> Iterator[str]:
    lines = text.decode(errors="replace").splitlines()
    yield from (sign + line[:200] for line in lines[:_MOST_HUNK_LINES])
    if len(lines) > _MOST_HUNK_LINES:
        yield f"{sign} … {counted(len(lines) - _MOST_HUNK_LINES, 'more line')}"


def _list_at(data: Any, key: int | str) -> list[Any]:
    return (data.get(key) if isinstance(data, dict) else data[key]) or []


def _without(items: list[Any], removed: set[int]) -> list[Any]:
    return [item for place, item in enumerate(items) if place not in removed]


class Draft:
    """Solutions and rows keep their old numbers until `done`. Added solutions are numbered on from the last."""

    def __init__(self, document: LogicFile) -> None:
        require_editable(document)
        self.document = document
        self.warnings: list[str] = []
        self.new_solutions: list[dict[str, Spelt]] = []
        self.new_rows: dict[tuple[int, ...], tuple[int, str]] = {}
        self.reassigned: dict[int, tuple[int, str | None]] = {}
        """Each row has its new solution, and its score unless that stays."""
        self.values: dict[int, dict[str, Spelt]] = {}
        self.root_values: dict[str, dict[str, Spelt]] = {}
        """The keys are ProblemType and DefaultSolution."""
        self.removed_rows: set[int] = set()
        self.removed_solutions: set[int] = set()
        self.renumbers = False

    def set(self, solution: int, name: str, value: Spelt) -> None:
        self.values.setdefault(solution, {})[name] = value

    def named(self) -> np.ndarray:
        """Give the solution that each row names now."""
        named = self.document.rows.numbers(0)[0].astype(np.int64)
        named[list(self.reassigned)] = [solution for solution, _ in self.reassigned.values()]
        return named

    def drop_unused(self) -> None:
        used = set(np.delete(self.named(), list(self.removed_rows)).tolist())
        used.update(solution for solution, _ in self.new_rows.values())
        self.removed_solutions |= set(range(len(self.document.solutions))) - used

    def done(self, name: str) -> Edit:
        document, count = self.document, len(self.document.solutions) + len(self.new_solutions)
        position = list(accumulate((each not in self.removed_solutions for each in range(count)), initial=0))
        if self.removed_solutions or self.new_solutions:
            self._renumber_rows(position)
        if self.removed_solutions or self.new_solutions or self.renumbers:
            self._renumber_solutions(position)
        solutions, rows = Block(document, "Solutions"), Block(document, "ExactLogic")
        new_rows = [spelt([key, [position[each], score]]) for key, (each, score) in self.new_rows.items()]
        patches = [
            *self._value_patches(solutions),
            *solutions.patches(self.removed_solutions, self.new_solutions),
            *rows.patches(self.removed_rows, new_rows),
        ]
        for row, (solution, score) in self.reassigned.items():
            checkpoint()
            if row not in self.removed_rows:
                patches += rows.row_patches(row, position[solution], score)
        edit = Edit(name, document, [*patches, *self._unshared(patches)], list(dict.fromkeys(self.warnings)))
        if lists_read_whole(document) and not self._reads_as_meant(edit, position, new_rows):
            raise InputError(
                "changing only these lines would change other values too, because of how the file is laid out "
                "or shares values, so nothing was changed",
                line=document.lines.at(min(patches).start) + 1,
            )
        return edit

    def _reads_as_meant(self, edit: Edit, position: list[int], new_rows: list[Spelt]) -> bool:
        """Patches are placed by indentation, which YAML that could not be cut may belie."""
        document, key = self.document, self.document.fields.key
        data = document.to_data()
        solutions, rows = _list_at(data, key("Solutions")), _list_at(data, key("ExactLogic"))
        for solution, values in self.values.items():
            solutions[solution] |= typed(values)
        for name, values in self.root_values.items():
            data[key(name)] |= typed(values)
        for row, (solution, score) in self.reassigned.items():
            rows[row][1] = [position[solution], rows[row][1][1] if score is None else typed(score)]
        data[key("Solutions")] = _without(solutions, self.removed_solutions) + typed(self.new_solutions)
        data[key("ExactLogic")] = _without(rows, self.removed_rows) + typed(new_rows)
        try:
            found = edit.after.to_data()
        except InputError:
            return False
        for name in ("Solutions", "ExactLogic"):
            found[key(name)] = _list_at(found, key(name))
        return hashable(found) == hashable(data)

    def _renumber_rows(self, position: list[int]) -> None:
        for row, solution in enumerate(self.named().tolist()):
            if row in self.removed_rows or row in self.reassigned:
                continue
            if not 0 <= solution < len(self.document.solutions):
                line = int(self.document.rows.lines[row])
                raise InputError(
                    f"row {row}, on line {line}, names no solution; reassign or remove it first", line=line
                )
            if position[solution] != solution:
                self.reassigned[row] = solution, None

    def _renumber_solutions(self, position: list[int]) -> None:
        solutions = self.document.solutions
        values, index = solutions.column("SolutionIndex")
        for solution, at in enumerate(index.tolist()):
            if values[at] is not None and typed(values[at]) != position[solution]:
                self.set(solution, "SolutionIndex", str(position[solution]))
        for number, solution in enumerate(self.new_solutions, len(solutions)):
            solution["SolutionIndex"] = str(position[number])

    def _value_patches(self, solutions: Block) -> Iterator[Patch]:
        document = self.document
        for solution, values in self.values.items():
            checkpoint()
            if solution not in self.removed_solutions:
                yield from self._entry_patches(solutions.entries(solution), solutions.content_column(solution), values)
        for name, values in self.root_values.items():
            first, end = document.fields.child_lines(name)
            column = mapping_column(document, first, end)
            if not (spans := entry_spans(document, first, end, column)):
                raise InputError(f"{name} is not in block style, so it cannot be edited", line=first + 1)
            yield from self._entry_patches(spans, column, values)

    def _entry_patches(
        self, spans: dict[str, tuple[int, int]], column: int, values: dict[str, Spelt]
    ) -> Iterator[Patch]:
        for key, value in values.items():
            if key in spans:
                yield entry_patch(self.document, spans[key], column, key, value)
            else:  # It came from the defaults.
                stops = {name: stop for name, (_, stop) in spans.items()}
                end = max((stop for name, stop in stops.items() if name < key), default=min(stops.values()))
                yield inserted_entry(self.document, end, column, key, value)

    def _unshared(self, patches: Sequence[Patch]) -> Iterator[Patch]:
        """Where a patch takes an anchor away, the aliases that are left get its value written out."""
        source, root = self.document.lines.source, self.document.fields.root
        spans = sorted(patch[:2] for patch in patches) if root.first_alias else []
        lost = {name.decode() for span in spans for name in _ANCHOR.findall(source, *span)} & root.anchors.keys()
        texts = {name.encode(): to_flow(root.anchors[name]).encode() for name in lost}
        for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(source), 0)]) if lost else ():
            yield from (
                Patch(*use.span(), texts[use[1]]) for use in _ALIAS.finditer(source, start, end) if use[1] in texts
            )
