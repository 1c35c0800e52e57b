"""Puts a workload to two libraries or logic files, and finds the GEMMs whose real pick changes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from ..domain.devices import Gpu
from ..domain.gemm_type import GemmType
from ..domain.shape import Sizes
from ..library.document import Library
from ..library.route import Route
from ..library.selector import LibrarySelector
from ..logic.advising.advice import Adviser, exceeds_error
from ..logic.document import LogicFile
from ..logic.parts.equivalence import pairing_names
from ..logic.tensile_selector import TensileSelector
from ..plumbing.errors import InputError, blaming
from ..plumbing.progress import checkpoint
from ..plumbing.words import capitalised, counted, listed
from ..workload.document import Workload
from ..workload.ran import LIBRARY_NAMES
from .impact import Impact, ImpactRow, Side, change_in_words
from .kernels import ComparedSolution, differences

_NO_TABLE = "no table"


@dataclass(frozen=True, slots=True)
class Question:
    """What both sides are asked, besides the workload."""

    gpu: Gpu | None = None
    """A logic file can do without."""
    gemm_type: GemmType = field(default_factory=GemmType)
    """It completes what the workload's rows leave unsaid."""
    generation: str | None = None
    """Without one, each side follows its own release."""

    def selector(self, document: Library | LogicFile) -> TensileSelector:
        with blaming(document.path):
            if isinstance(document, LogicFile):
                if self.gpu and not Route.of(document.header).runs_on(self.gpu):
                    raise InputError(f"this file is not for {self.gpu}")
                return document.selector(self.generation, self.gpu and self.gpu.device(), self.gemm_type)
            return LibrarySelector(document, self.gpu or document.gpu(None), self.gemm_type, self.generation)


class _Picks:
    """One side's answers, with an element for each entry of the workload."""

    def __init__(self, selector: TensileSelector, workload: Workload) -> None:
        count = len(workload.entries)
        self.selector = selector
        self.solutions: list[ComparedSolution | None] = [None] * count
        self.sides = [Side(_NO_TABLE)] * count
        self.seconds, self.errors = np.full(count, np.nan), np.full(count, np.nan)
        self.advisers: list[tuple[np.ndarray, Adviser]] = []
        self.doubts: dict[str, None] = {}
        self.is_unknown = np.zeros(count, bool)
        """Whether the query reaches a table whose answer cannot be told."""
        for kind, rows in sorted(workload.kinds.items(), key=lambda each: str(each[0].plain)):  # Tables are read once.
            checkpoint()
            if own := selector.for_type(kind):
                self._ask(own, rows, workload.sizes.take(rows))

    def _ask(self, selector: TensileSelector, rows: np.ndarray, sizes: Sizes) -> None:
        kernels = selector.kernels_for(sizes)
        found: dict[int, tuple[ComparedSolution | None, Side]] = {-1: (None, Side(selector.no_kernel))}
        for kernel in np.unique(kernels[kernels >= 0]).tolist():
            solution = ComparedSolution(*selector.origin(kernel))
            found[kernel] = solution, Side(solution.label, solution.name, str(solution.table.path or ""))
        for row, kernel in zip(rows.tolist(), kernels.tolist(), strict=True):
            self.solutions[row], self.sides[row] = found[kernel]
        unanswered = np.flatnonzero(kernels < 0)
        for step, shapes, _ in selector.answers(sizes.take(unanswered)):
            if step.obstacle and len(shapes):
                self.is_unknown[rows[unanswered[shapes]]] = True
                self.doubts[f"A pick is unknown at {step.name}: {step.obstacle}."] = None
        if (kernels >= 0).any():
            try:
                adviser = Adviser(selector)
            except InputError as error:
                self.doubts[f"{capitalised(error.message)}."] = None
                return
            self.seconds[rows], self.errors[rows] = adviser.estimate(kernels, sizes).seconds, adviser.errors.tail
            self.advisers.append((rows, adviser))
            if unfitted := adviser.model.extrapolations(is_lite=adviser.is_lite):
                self.doubts[f"The time model was not fitted on {listed(unfitted)}, so its error is widened."] = None

    def side(self, row: int) -> Side:
        return replace(self.sides[row], seconds=None if np.isnan(self.seconds[row]) else float(self.seconds[row]))

    def gains_on(self, other: "_Picks") -> np.ndarray:
        """Where its kernel is faster than the other's by more than the model's error."""
        found = np.zeros(len(self.seconds), bool)
        for rows, adviser in self.advisers:
            found[rows] = exceeds_error(other.seconds[rows] / self.seconds[rows], adviser.errors)
        return found


def _shares(workload: Workload, estimates: np.ndarray) -> np.ndarray:
    """A measured time counts first, then an estimate at the measured ones' scale, and then the arithmetic."""
    calls = np.array([entry.calls or 1 for entry in workload.entries], float)
    seconds = np.array([entry.seconds or np.nan for entry in workload.entries])
    shapeless = 0 if np.isnan(seconds).all() else sum(each.total_seconds for each in workload.reading.shapeless)
    for guess in (estimates, np.prod(workload.sizes, axis=0, dtype=float)):
        if np.isnan(seconds).all():
            seconds = guess
        elif (both := ~np.isnan(seconds * guess)).any():
            seconds = np.where(np.isnan(seconds), guess * seconds[both].sum() / guess[both].sum(), seconds)
    return calls * seconds / ((calls * seconds).sum() + shapeless or 1)


def _why_left_out(workload: Workload, row: int, picks: list[ComparedSolution | None]) -> str:
    entry, dialects = workload.entries[row], {each.table.header.dialect for each in picks if each}
    if entry.is_expert:
        return "experts run in fused kernels"
    if not dialects:
        return f"neither side has a known pick for {str(entry.kind) or 'them'}"
    dialect = "lite" if entry.library == "hipblaslt" else "classic"
    if entry.seconds and entry.library in LIBRARY_NAMES and dialect not in dialects:
        return f"run by {LIBRARY_NAMES[entry.library]}"
    return ""


def _releases(old: TensileSelector, new: TensileSelector) -> Iterator[str]:
    for when, side in (("Old", old), ("New", new)):
        rules = "" if old.release == new.release else f" {side.release}"
        yield f"{when}: {side.document.path or side.document.name}.{rules}"
    if old.release == new.release:
        yield str(old.release)
    yield from dict.fromkeys([*old.release.caveats, *new.release.caveats])


def _headline(rows: list[ImpactRow], asked: int, gpu: Gpu, slower: int, faster: int) -> str:
    on = f"On {gpu.name or gpu}"
    if not asked:
        return f"{on}, no GEMM of the workload could be compared."
    if not rows:
        return f"{on}, nothing changes: the kernel stays the same for {counted(asked, 'GEMM')}."
    share = sum(row.share for row in rows)
    start = f"{on}, the kernel changes for {len(rows):,} of {counted(asked, 'GEMM')}, with {share:.1%} of the time."
    if not (estimated := sum(row.ratio is not None for row in rows)):
        return start
    counts = {"slower": slower, "faster": faster, "within the model's error": estimated - slower - faster}
    return f"{start} Estimated: {listed(f'{count:,} {words}' for words, count in counts.items() if count)}."


def changed_picks(
    before: Library | LogicFile, after: Library | LogicFile, workload: Workload, question: Question
) -> Impact:
    old, new = (_Picks(question.selector(each), workload) for each in (before, after))
    pairing = cache(lambda one, other: pairing_names(one.solutions, other.solutions))
    differ = cache(lambda was, now: differences(was, now, pairing))
    shares, is_slower, is_faster = _shares(workload, old.seconds), old.gains_on(new), new.gains_on(old)
    rows, places, left_out, renamed = [], [], Counter[str](), 0
    for at in np.argsort(-shares, kind="stable").tolist():
        checkpoint()
        entry, was, now = workload.entries[at], old.solutions[at], new.solutions[at]
        if reason := _why_left_out(workload, at, [was, now]):
            left_out[reason] += 1
        elif old.is_unknown[at] or new.is_unknown[at]:
            left_out[f"the {'old' if old.is_unknown[at] else 'new'} side's pick is unknown"] += 1
        elif found := differ(was, now) if was and now else [f"only the {'old' if was else 'new'} side has a pick"]:
            kind = str(entry.kind.completed(new.selector.gemm_type))
            sides = old.side(at), new.side(at)
            row = ImpactRow(
                entry.shape, kind, entry.layer, entry.calls, float(shares[at]), *sides, found, "no estimate"
            )
            if row.ratio:
                error = float(max(old.errors[at], new.errors[at]))
                words = f"≈ {change_in_words(row.ratio)}" if is_slower[at] or is_faster[at] else "within error"
                row = replace(row, change=f"{words} (±{error:.0%})", error=error)
            rows.append(row)
            places.append(at)
        elif was and now:
            renamed += (was.position, old.sides[at].name) != (now.position, new.sides[at].name)
    notes = [f"{counted(count, 'GEMM')} left out: {reason}." for reason, count in left_out.items()]
    if renamed:
        notes.append(f"For {counted(renamed, 'GEMM')}, the same kernel has another position or spelling of its name.")
    if shapeless := workload.reading.shapeless:
        notes.append(f"{counted(len(shapeless), 'kernel')} left out: the workload gives no shape.")
    if any(row.ratio for row in rows):
        notes.append("Changes of time are estimates, not measurements. The ± is the model's 90th-percentile error.")
    if isinstance(after, LogicFile) and rows:
        notes.append("A single file is asked alone. Compare the folders to leave out what other tables shadow.")
    notes += [*(old.doubts | new.doubts), *_releases(old.selector, new.selector)]
    asked = len(workload.entries) - left_out.total()
    counts = int(is_slower[places].sum()), int(is_faster[places].sum())
    return Impact(_headline(rows, asked, new.selector.gpu, *counts), rows, notes)
