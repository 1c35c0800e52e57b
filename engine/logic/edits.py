"""The edits of a logic file. Each gives an `Edit`, which can be shown before it is made."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.words import counted, listed, shortened, some_of
from .document import LogicFile
from .parts.equivalence import IDENTITY_KEYS
from .parts.parameters import DERIVED_FROM, tunable
from .parts.rows import UNRECORDED
from .parts.spelt import DoubleQuoted, SingleQuoted, Spelt, shown, typed
from .patching.draft import Draft, Edit
from .yaml.events import Composer

_MOST_CAPTURES = 20


@dataclass(frozen=True, slots=True)
class Solution:
    """One solution of some file, as it is dragged or copied."""

    document: LogicFile
    position: int


@dataclass(frozen=True, slots=True)
class TakenRows:
    document: LogicFile
    rows: Sequence[int]


class Editor(Draft):
    """A draft that speaks of sizes, and takes solutions from other files."""

    def __init__(self, document: LogicFile) -> None:
        super().__init__(document)
        self._adopted: dict[tuple[int, int], int] = {}
        self._known: dict[str, int] | None = None
        self._added: dict[tuple[int, ...], tuple[int, ...]] = {}

    def adopt(self, solution: Solution) -> int:
        """Its number here. It is copied unless the file has its like."""
        source, document = solution.document, self.document
        source.require_solution(solution.position)
        if source is document:
            return solution.position
        if (key := (id(source), solution.position)) not in self._adopted:
            document.require_same_problem(source, with_cu_count=False)
            self._adopted[key] = self._copied(source.solutions.as_spelt(solution.position))
        return self._adopted[key]

    def _copied(self, values: dict[str, Spelt]) -> int:
        solutions = self.document.solutions
        if self._known is None:
            self._known = {_essence(solutions.as_spelt(each)): each for each in reversed(range(len(solutions)))}
        if (essence := _essence(solutions.defaults | values)) not in self._known:
            if inherited := [name for name in solutions.defaults if name not in values and name not in IDENTITY_KEYS]:
                self.warnings.append(
                    f"The other file does not set {some_of(inherited)}, so this file's defaults apply."
                )
            self._known[essence] = len(solutions) + len(self.new_solutions)
            defaults = {name: repr(typed(value)) for name, value in solutions.defaults.items()}
            self.new_solutions.append(
                {name: value for name, value in values.items() if defaults.get(name) != repr(typed(value))}
            )
        return self._known[essence]

    def put(self, key: Sequence[int], solution: int, score: str = UNRECORDED) -> None:
        """Every row that selection cannot tell from this key is reassigned, or another of them could still win."""
        document = self.document
        if not document.method.has_rows:
            raise InputError(f"a {document.header.library_type} file has no table of sizes")
        places = rows_at(document, key)
        if not (rows := document.table.file_rows[places].tolist()):
            as_selected = tuple(key[column] for column in document.method.key_columns)
            self.new_rows[self._added.setdefault(as_selected, tuple(self._widened(key)))] = solution, score
        elif (document.table.solutions[places] != solution).any() or score != UNRECORDED or rows[0] in self.reassigned:
            self.reassigned |= dict.fromkeys(rows, (solution, score))
            if len(rows) > 1:
                self.warnings.append("Where several rows have a size, all of them are reassigned.")

    def _widened(self, key: Sequence[int]) -> list[int]:
        """Add packed leading dimensions, if the table's keys have them."""
        rows, problem = self.document.rows, self.document.header.problem_type
        if len(key) == 8 and self.document.method.has_ranges:
            return list(key)
        m, n, _, k = key[:4]
        strides = key[4:] or [m, m, k if problem.transpose_a else m, n if problem.transpose_b else k]
        return [*key[:4], *strides] if len(rows) and rows.widths[-1][-1] == 10 else list(key[:4])

    def assign(self, shape: Shape, solution: Solution) -> None:
        position = self.adopt(solution)
        solution.document.selector().choice(solution.position, shape)  # Raises if it cannot run the shape.
        self.put(self.document.method.key_for(shape), position)


def _essence(values: dict[str, Spelt]) -> str:
    return repr(sorted((name, typed(value)) for name, value in values.items() if name not in IDENTITY_KEYS))


def rows_at(document: LogicFile, key: Sequence[int]) -> np.ndarray:
    """The places in the sorted table of the rows that agree with a key in every column that selection reads."""
    keys, first, end = document.table.keys, 0, len(document.table)
    for column in document.method.key_columns:
        first, end = first + keys[column, first:end].searchsorted([key[column], key[column] + 0.5])
    return np.arange(first, end)


def assigned(document: LogicFile, shapes: Iterable[Shape], solution: Solution) -> Edit:
    editor = Editor(document)
    for shape in shapes:
        editor.assign(shape, solution)
    return editor.done("Add size" if editor.new_rows else "Assign solution")


def reassigned(document: LogicFile, row: int, solution: Solution) -> Edit:
    if not document.method.has_ranges:
        return assigned(document, [document.row(row)[1]], solution)
    (editor := Editor(document)).put(typed(document.rows[row])[0], editor.adopt(solution))
    return editor.done("Assign solution")


def with_solutions(document: LogicFile, solutions: Iterable[Solution]) -> Edit:
    editor = Editor(document)
    for solution in solutions:
        editor.adopt(solution)
    return editor.done("Copy solutions")


def with_rows(document: LogicFile, taken: TakenRows) -> Edit:
    """Each size comes with its solution. Its score was measured elsewhere, and stays behind."""
    editor, source = Editor(document), taken.document
    if source.method.has_ranges and not document.method.has_ranges:
        raise InputError("a range is not a size, so it can go only to another Range file")
    for row in taken.rows:
        position, shape = source.row(row)
        if source.method.has_ranges:
            editor.put(typed(source.rows[row])[0], editor.adopt(Solution(source, position)))
        else:
            editor.assign(shape, Solution(source, position))
    return editor.done("Copy sizes")


def without_rows(document: LogicFile, rows: Collection[int]) -> Edit:
    (draft := Draft(document)).removed_rows.update(rows)
    return draft.done("Remove sizes")


def without_unused(document: LogicFile) -> Edit:
    if not document.method.has_rows:
        raise InputError(f"a {document.header.library_type} file has no table, and all its solutions are in use")
    (draft := Draft(document)).drop_unused()
    if draft.removed_solutions:
        draft.warnings.append("Callers that ask for solutions by index lose these, and the later indices change.")
    return draft.done("Drop unused solutions")


def with_parameter(document: LogicFile, solution: int, name: str, text: str) -> Edit:
    draft = Draft(document)
    document.require_solution(solution)
    values = document.solutions.as_spelt(solution)
    if name not in values:
        raise InputError(f"solution {solution} has no parameter {shortened(name)}")
    if name in ("SolutionIndex", "ProblemType"):
        raise InputError(f"{name} follows from the solution's place in the file")
    try:
        (child,) = Composer(len(text)).children(f"- {text}\n".encode())
    except (InputError, ValueError):
        raise InputError(f"{shortened(text)!r} is not one YAML value") from None
    if repr(typed(new := _as_type_of(typed(values[name]), child.value, name))) != repr(typed(values[name])):
        if isinstance(new, str) and isinstance(values[name], SingleQuoted | DoubleQuoted):
            new = type(values[name])(new)  # To every other loader, the quotes are what make '4' text.
        draft.set(solution, name, new)
        draft.warnings += _stale(document, values, name)
    return draft.done(f"Change {name}")


def _as_type_of(old: Any, new: Spelt, name: str) -> Spelt:
    """`new`, spelt so that it has the old value's type: the C++ reader throws on 0 for false, or 1 for 1.0."""
    value = typed(new)
    if isinstance(old, dict) and isinstance(value, dict):
        return {key: _as_type_of(old.get(typed(key)), item, name) for key, item in new.items()}
    if old is None or (type(old) is type(value) and not (isinstance(old, list) and old)):
        return new
    if isinstance(old, list) and isinstance(value, list):
        return [_as_type_of(old[min(place, len(old) - 1)], item, name) for place, item in enumerate(new)]
    if (
        isinstance(old, int | float)
        and isinstance(value, int | float)
        and abs(value) < 2**53
        and type(old)(value) == value
    ):
        return str(type(old)(value)).lower()
    words = {bool: "true or false", int: "a whole number", float: "a number", str: "a word", list: "a list"}
    raise InputError(f"{name} must stay {words.get(type(old), 'a mapping')}, which {shortened(shown(new))} is not")


def _stale(document: LogicFile, values: dict[str, Spelt], name: str) -> Iterator[str]:
    if name in IDENTITY_KEYS:
        return
    if name not in tunable(document.header.dialect) and name not in DERIVED_FROM:
        yield f"The build derives {name} from other parameters, so it will ignore this value."
    elif derived := [key for key in values if key != name and key.startswith(DERIVED_FROM.get(name, ()))]:
        yield f"{some_of(derived)} may now be stale. The build derives them again; gemmscope does not."
    if names := [key for key in ("SolutionNameMin", "KernelNameMin") if values.get(key)]:
        yield f"{listed(names)} may no longer describe the solution, until the build names it again."


def captured(edit: Edit) -> list[str]:
    """For each size that the edit adds to a GridBased table, all the shapes that will round to it."""
    added = np.flatnonzero(edit.after.table.file_rows >= len(edit.before.rows))
    if not (lines := list(filter(None, map(edit.after.method.captured_by, added[:_MOST_CAPTURES])))):
        return []
    if rest := len(added) - len(lines):
        lines.append(f"{counted(rest, 'more size captures', 'more sizes capture')} shapes likewise.")
    return lines
