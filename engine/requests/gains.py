"""Compares the kernels that a client timed with a library's picks, and takes the winners."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..domain.gemm_type import GemmType
from ..domain.selector import Selector
from ..domain.shape import Shape, Sizes
from ..estimates.model import Errors
from ..library.document import Library
from ..library.shadows import shadow_notes
from ..logic.advising.advice import Adviser
from ..logic.document import LogicFile
from ..logic.edits import Editor, Solution
from ..logic.parts.kernel_name import KernelName
from ..logic.parts.names import bears
from ..logic.patching.draft import Edit
from ..logic.table import LogicTable
from ..logic.tensile_selector import TensileSelector
from ..plumbing.columns import Column, Columns
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, shortened
from ..workload.document import Workload
from ..workload.entries import Entry
from ..workload.overrides import Overrides

LEAST_GAIN = 0.02
"""A smaller gain is put down to noise."""
_NEGATED_INDEX = re.compile(rb"(?i)--solution index: *-")


@dataclass(frozen=True, slots=True)
class Gain:
    """One GEMM's fastest candidate, beside the pick."""

    winner: Entry
    timed_count: int
    pick_label: str
    winner_label: str
    pick_seconds: float
    estimates: tuple[float, float]
    """The pick's and the winner's seconds, or NaN."""
    errors: Errors | None
    refusal: str
    """Why the winner is not taken, if it is not."""

    @property
    def seconds(self) -> float:
        return self.winner.seconds or math.nan

    @property
    def outcome(self) -> str:
        if self.refusal:
            return f"left: {self.refusal}"
        return "take: no time is known to be the pick's" if math.isnan(self.pick_seconds) else "take"


def _solutions_for(table: LogicTable, timed: Entry) -> np.ndarray:
    """An index holds for one build only, so a name that came with it must agree."""
    name = next(iter(timed.kernel_names), "")
    named = table.solutions_named(name) if name else np.empty(0, np.intp)
    if table.source or timed.global_index is None:
        return named
    if timed.library != ("hipblaslt" if table.header.dialect == "lite" else "rocblas"):
        return np.empty(0, np.intp)
    indexed = np.flatnonzero(table.solutions.numbers("GlobalIndex") == timed.global_index)
    return np.intersect1d(indexed, named) if name else indexed


def _kernel_of(selector: TensileSelector, timed: Entry) -> int:
    for step in selector.steps():
        if step.search and len(found := _solutions_for(step.search.table, timed)):
            return step.first_kernel + int(found[0])
    return -1


def _timings_of(table: LogicTable, solution: int, rivals: Sequence[Entry]) -> Iterator[Entry]:
    """Thousands may have been timed, so cheap tests come first."""
    index, tile = table.global_index(solution), "_MT{:.0f}x{:.0f}x{:.0f}".format(*table.macro_tiles[:, solution])
    for timed in rivals:
        name = next(iter(timed.kernel_names), "")
        if index is not None and timed.global_index is not None:
            may_be = index == timed.global_index
        else:
            may_be = tile in name or name == table.solution_name(solution)
        if may_be and solution in _solutions_for(table, timed):
            yield timed


def _label(selector: TensileSelector | None, kernel: int, timed: Entry | None) -> str:
    index, parts = timed.global_index if timed else None, []
    if selector and kernel >= 0:
        table, solution = selector.origin(kernel)
        index = table.global_index(solution) if index is None else index
        parts.append(table.label(solution) if index is None else table.label(solution).partition(" ")[2])
    elif timed and timed.kernel_names:
        name = KernelName.parse(timed.kernel_names[0])
        parts.append("×".join(map(str, name.tile)) if name and name.tile else shortened(timed.kernel_names[0]))
    return " ".join(parts if index is None else [*parts, f"[{index}]"]).strip() or "unknown"


def _gain(rivals: list[Entry], selector: TensileSelector | None, adviser: Adviser | None) -> Gain:
    """The fastest of `rivals` comes first."""
    checkpoint()
    winner, pick, best, timed_pick, is_missing = rivals[0], -1, -1, None, False
    if selector:
        pick, best = int(selector.kernels_for(Sizes.of(winner.shape))[0]), _kernel_of(selector, winner)
        if pick >= 0:
            table, solution = selector.origin(pick)
            timed_pick = next(_timings_of(table, solution, rivals), None)
            is_missing = timed_pick is None and not table.source
    best = pick if timed_pick is winner else best
    pick_seconds = (timed_pick and timed_pick.seconds) or math.nan
    refusals = {
        "the library has no table for it": selector is None,
        "the pick was not timed": is_missing,
        "it had no rival": len(rivals) < 2,
        "the pick is the fastest": timed_pick is winner,
        f"within {LEAST_GAIN:.0%} of the pick": pick_seconds < (1 + LEAST_GAIN) * (winner.seconds or 0),
        "it has no index or name": winner.global_index is None and not winner.kernel_names,
    }
    sizes = Sizes.stack([winner.shape] * 2)
    before, after = adviser.estimate(np.array([pick, best]), sizes).seconds.tolist() if adviser else (math.nan,) * 2
    return Gain(
        winner,
        len(rivals),
        _label(selector, pick, timed_pick),
        _label(selector, best, winner),
        pick_seconds,
        (before, after),
        adviser.errors if adviser else None,
        next((reason for reason, applies in refusals.items() if applies), ""),
    )


class Gains:
    def __init__(self, results: Workload, selector: Selector | None) -> None:
        if not isinstance(selector, TensileSelector):
            raise InputError("gains are measured against a library or a logic file")
        by_gemm: dict[object, list[Entry]] = {}
        for timed in sorted(results.reading.candidates, key=lambda each: each.seconds or 0):
            by_gemm.setdefault(timed.key, []).append(timed)
        if not by_gemm:
            raise InputError("it holds no times that hipblaslt-bench or rocblas-bench printed", path=results.path)
        self.results, self.selector, self._no_estimates = results, selector, {}
        build = Overrides.of_measured([], results.lines.source)
        self.git_version = build.git_version
        if (ran_on := build.architecture.partition(":")[0]) not in ("", selector.gpu.architecture):
            raise InputError(f"it was measured on {ran_on}, not on {selector.gpu.architecture}", path=results.path)
        judges = cache(self._judges)
        found = [_gain(rivals, *judges(rivals[0].kind)) for rivals in by_gemm.values()]
        self.rows = sorted(found, key=lambda gain: (-np.nan_to_num(gain.pick_seconds - gain.seconds), gain.winner.line))
        self.winners = [
            gain.winner._replace(kind=gain.winner.kind.completed(selector.gemm_type))
            for gain in self.rows
            if not gain.refusal
        ]

    def _judges(self, kind: GemmType) -> tuple[TensileSelector | None, Adviser | None]:
        own = self.selector.for_type(kind)
        try:
            return own, own and Adviser(own)
        except InputError as error:
            self._no_estimates[f"{error.message[:1].upper()}{error.message[1:]}."] = None
            return own, None

    @cached_property
    def columns(self) -> Columns:
        rows = self.rows
        pick, winner = np.array([(gain.pick_seconds, gain.seconds) for gain in rows]).T
        before, after = np.array([gain.estimates for gain in rows]).T
        kinds = [gain.winner.kind.completed(self.selector.gemm_type) for gain in rows]
        types = [", ".join(filter(None, [str(kind), str(kind.call)])) for kind in kinds]
        return Columns.of(
            [
                Column.of_texts("GEMM", [str(gain.winner.shape) for gain in rows]),
                Column.of_texts("Type", types),
                Column.of_texts("Pick", [gain.pick_label for gain in rows], "Its tile and [global index]"),
                Column("Pick us", pick * 1e6, meaning="Measured", decimals=1),
                Column.of_texts("Winner", [gain.winner_label for gain in rows], "The fastest that was timed"),
                Column("Winner us", winner * 1e6, meaning="Measured", decimals=1),
                Column("Measured speedup", pick / winner, meaning="The pick's time over the winner's", decimals=2),
                Column("Estimated speedup", before / after, meaning="The same, by the time model", decimals=2),
                Column("Timed", np.array([gain.timed_count for gain in rows], float), meaning="How many kernels"),
                Column.of_texts("Outcome", [gain.outcome for gain in rows]),
            ],
            {"winner_index": [gain.winner.global_index for gain in rows]},
        )

    def notes(self) -> list[str]:
        """The headline comes first."""
        lines = [f"{len(self.winners):,} of {counted(len(self.rows), 'GEMM has', 'GEMMs have')} a winner to take."]
        if known := [gain for gain in self.rows if not gain.refusal and not math.isnan(gain.pick_seconds)]:
            before, after = sum(gain.pick_seconds for gain in known), sum(gain.seconds for gain in known)
            which = "each" if len(known) == len(self.winners) else f"each of the {len(known):,} whose pick was timed"
            times = f"{before * 1e6:,.1f} µs → {after * 1e6:,.1f} µs"
            lines[0] += f" Measured, for one call of {which}: {times}, {before / after:.2f}× as fast."
        if errors := [gain.errors for gain in self.rows if gain.errors]:
            median, tail = max(errors)
            lines.append(f"An estimated time is typically {median:.0%} off, and nine in ten are within {tail:.0%}.")
        if any(gain.refusal == "the pick was not timed" for gain in self.rows):
            lines.append("Where the pick was not timed, the run was cut short, or is of another build, GPU or call.")
        if problems := self.results.reading.problems:
            lines.append(f"{counted(len(problems), 'line')} of the results gave trouble; `gemmscope check` says which.")
        return [*lines, *self._no_estimates]

    def _require_winners(self) -> None:
        if not self.winners:
            raise InputError("no GEMM has a winner to take")

    def overrides(self) -> Overrides:
        self._require_winners()
        if not (indexed := [winner for winner in self.winners if winner.global_index is not None]):
            raise InputError("no winner has a global index; time them with --print_kernel_info")
        return Overrides.of_measured(indexed, self.results.lines.source, len(self.winners) - len(indexed))

    @cached_property
    def override_format(self) -> str | None:
        """None if only source files say which release of hipBLASLt it is, since they may be of another."""
        if not self.winners:
            return None
        if self.winners[0].library == "rocblas":
            return "rocblas-negated" if _NEGATED_INDEX.search(self.results.lines.source) else "rocblas"
        own = self.selector.for_type(self.winners[0].kind)
        if not own or any(search.table.source for search in own.searches()):
            return None
        return "hipblaslt-6.4" if self.selector.generation in ("2024", "6.4") else "hipblaslt"

    def applied(self, logic: LogicFile) -> tuple[Edit, list[str]]:
        """Give each winner's size to the file's solution of that name. Also says which winners are left out."""
        self._require_winners()
        if logic.header.architecture != self.selector.gpu.architecture:
            raise InputError(f"it is for {logic.header.architecture}, and the times are for {self.selector.gpu}")
        if not logic.method.has_rows:
            raise InputError(f"a {logic.header.library_type} file has no table of sizes")
        editor, selector, given, unmatched = Editor(logic), logic.selector(), dict[Shape, int](), []
        for winner in self.winners:
            checkpoint()
            try:
                if not (own := selector.for_type(winner.kind)):
                    raise InputError("the file is for another type of GEMM")
                own.choice(solution := self._solution_in(logic, winner), winner.shape)  # Raises if it cannot run.
                if given.setdefault(winner.shape, solution) != solution:
                    raise InputError("another call of this size gains more from another solution")
                editor.assign(winner.shape, Solution(logic, solution))
            except InputError as error:
                unmatched.append(f"{winner.shape} {winner.kind}: {error.message}.")
        if shapes := list(given):
            shadowed = shadow_notes(Library.around(logic, logic.path), logic, Sizes.stack(shapes))
            editor.warnings += [f"{shapes[place]} is shadowed: {words}." for place, words in shadowed.items()]
        total = counted(len(self.winners), "winner")
        left_out = f"; {len(unmatched):,} cannot be" if unmatched else ""
        editor.warnings[:0] = [f"{len(self.winners) - len(unmatched):,} of {total} matched{left_out}.", *unmatched]
        return editor.done("Apply winners"), unmatched

    def _solution_in(self, logic: LogicFile, winner: Entry) -> int:
        name, built_from = next(iter(winner.kernel_names), ""), None
        own = self.selector.for_type(winner.kind)
        if own and (kernel := _kernel_of(own, winner)) >= 0 and not (origin := own.origin(kernel))[0].source:
            table, solution = origin
            name, built_from = table.solution_name(solution), table.solutions.numbers("LibraryLogicIndex")[solution]
        if not name:
            raise InputError("its winner has no name; time it with --print_kernel_info")
        found = logic.solutions_named(name)
        if len(exact := found[bears(KernelName.of(name), logic.solutions)[found]]):
            found = exact
        if len(same := found[logic.solutions.numbers("SolutionIndex")[found] == built_from]):
            found = same
        if len(found) != 1:
            fitting = f"{len(found):,} solutions fit" if len(found) else "no solution is"
            raise InputError(f"{fitting} {shortened(name, 70)}")
        return int(found[0])
