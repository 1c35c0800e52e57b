"""One table of a Tensile library, whichever kind of file it was read from."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..domain.document import Document
from ..domain.gemm import Operation
from ..domain.release import ASSUMED, LATER_CHANGES, Release, installed_release
from ..domain.shape import Shape
from ..domain.timing import Timing
from ..plumbing.errors import InputError
from ..plumbing.lines import Lines
from .methods.method import Contents
from .methods.registry import method_named
from .parts.names import credited_solution, solutions_named
from .parts.operation import operation_of
from .parts.parameters import problem_inputs
from .parts.predicates import Term
from .parts.requirements import derived_terms
from .parts.rules import UNKNOWN
from .parts.sorted_rows import Table
from .parts.spelt import Spelt, spelt, typed
from .parts.tiling import Tiling, macro_tiles
from .yaml.fields import Fields


class LogicTable(Document):
    kind, suffix = "logic", ".yaml"

    def __init__(self, contents: Contents, path: Path | None, source: Fields | None) -> None:
        """`source` is the YAML that the table was read from, or None if it comes from a compiled library."""
        self.header, self.solutions, self.rows = contents[:3]
        self.path, self.source, self.is_writable = path, source, source is not None
        self.lines = source.lines if source else Lines(b"")
        self.method = method_named(self.header.library_type)(contents)
        self.rows.require_key_width(self.method.key_width)
        self._read_terms = contents.terms

    @property
    def fields(self) -> Fields:
        """The YAML, for work that cannot be done without it."""
        if self.source is None:
            raise InputError("a compiled library is read-only")
        return self.source

    @property
    def identity(self) -> object:
        """Equal for a file that has been read again."""
        return self.lines.source or (self.path, self.global_index(0) if len(self.solutions) else None)

    @property
    def table(self) -> Table:
        return self.method.table

    @cached_property
    def macro_tiles(self) -> np.ndarray:
        return macro_tiles(self.solutions)

    @cached_property
    def splits(self) -> np.ndarray:
        """For each solution, how many workgroups share a tile's K."""
        return np.maximum(self.solutions.numbers("GlobalSplitU", 1), 1)

    @cached_property
    def operation(self) -> Operation:
        return operation_of(self.header)

    @cached_property
    def terms(self) -> list[Term]:
        return self._read_terms() if self._read_terms else derived_terms(self.solutions, self.header.problem_type)

    def unchecked(self, solution: int) -> list[str]:
        """The solution's predicates that gemmscope does not know."""
        return [term.source for term in self.terms if term.rule == UNKNOWN and term.applies[solution]]

    @cached_property
    def release(self) -> Release:
        """The release that the file itself points to."""
        if found := self.path and not self.source and installed_release(self.path):
            return found
        if self.source and (self.header.root, self.header.dialect) == ("mapping", "lite"):
            return Release("2026", "since only the newest tools write this layout", (LATER_CHANGES,))
        if self.method.generation:
            return Release(self.method.generation, f"since earlier releases have no {self.header.library_type} tables")
        return ASSUMED

    def require_solution(self, solution: int) -> None:
        if not 0 <= solution < len(self.solutions):
            raise InputError(f"there is no solution {solution}; {self.name} has {len(self.solutions)}, from 0")

    def require_same_problem(self, other: "LogicTable", *, with_cu_count: bool) -> None:
        facts = {
            "architecture": [each.header.architecture for each in (self, other)],
            "dialect": [each.header.dialect for each in (self, other)],
            "problem type": [each.header.problem_type.kind for each in (self, other)],
            "CU count": [each.header.cu_count if with_cu_count else None for each in (self, other)],
        }
        for name, (ours, theirs) in facts.items():
            if ours != theirs:
                raise InputError(
                    f"{self.name} and {other.name} differ in {name}: {ours or 'any'}, and {theirs or 'any'}"
                )

    def problem_values(self) -> dict[str, Spelt]:
        """What the generator is told of the problem. It derives the rest."""
        problem = self.source.mapping("ProblemType") if self.source else spelt(self.header.problem_type.values)
        return {name: problem[name] for name in problem_inputs(self.header.dialect) if name in problem}

    def tiling(self, solution: int) -> Tiling | None:
        return Tiling.of(self.solutions.parameters(solution), self.macro_tiles[:, solution])

    def label(self, solution: int) -> str:
        tile = self.macro_tiles[:, solution]
        return f"#{solution}" + ("" if np.isnan(tile).any() else " {:.0f}×{:.0f}×{:.0f}".format(*tile))

    def solution_name(self, solution: int) -> str:
        entries = self.solutions.as_spelt(solution)
        names = (entries.get(key) for key in ("CustomKernelName", "SolutionNameMin", "KernelNameMin"))
        return next((str(name) for name in names if isinstance(name, str) and typed(name)), "")

    def global_index(self, solution: int) -> int | None:
        """The number by which logs and override files name the solution. Only a compiled table knows it."""
        return None if self.source else typed(self.solutions.as_spelt(solution)["GlobalIndex"])

    def solutions_named(self, name: str) -> np.ndarray:
        return solutions_named(self.header, self.solutions, name)

    def credited(self, timing: Timing) -> Timing:
        origin = timing.facts.get("origin")
        if not origin or (solution := credited_solution(self.header, self.solutions, origin)) is None:
            return timing
        return replace(
            timing, name=f"{self.label(solution)} ({timing.name})", facts=timing.facts | {"solution": solution}
        )

    def row(self, row: int) -> tuple[int, Shape]:
        """A row's solution and size. For a range, the smallest size in it."""
        key, (solution, _) = typed(self.rows[row])
        return solution, self.method.shape_of(key)

    def row_name(self, row: int) -> str:
        return f"row {row}"

    def origin(self, solution: int) -> tuple[Self, int]:
        """The file that a solution is written in, and its position there."""
        return self, solution

    def solution_line(self, solution: int) -> int | None:
        return int(self.solutions.lines[solution]) or None

    def solution_lines(self, solution: int) -> tuple[int, int]:
        return self.fields.item_lines(self.solutions.lines, solution)

    def row_lines(self, row: int) -> tuple[int, int]:
        return self.fields.item_lines(self.rows.lines, row)

    @property
    def title(self) -> str:
        header = self.header
        return (
            f"{header.architecture} {header.problem_type.inputs} {header.problem_type.transposes} {header.library_type}"
        )

    def summary(self) -> dict[str, Any]:
        counts = {"solution_count": len(self.solutions), "row_count": len(self.rows)}
        return {"kind": self.kind} | self.header.summary() | counts
