"""Says in plain words why a shape gets its solution. Every fact comes from running the search itself."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...domain.devices import load_devices
from ...domain.gemm import cu_use, tile_fill, workgroups
from ...domain.release import is_rocm_7
from ...domain.roofline import roofline
from ...domain.selector import Explanation, Gauge, Statement
from ...domain.shape import Shape, Sizes
from ...plumbing.words import counted, duration, listed
from ..methods.method import Case
from ..parts.predicates import Conditions
from ..parts.requirements import undecided
from ..search import Search

_MOST_PASSED_OVER = 6


def explain(search: Search, shape: Shape) -> Explanation:
    story = _Story(search, shape)
    if not search.decides:
        return story.candidates()
    sections = {
        "How it was chosen": list(map(Statement, story.emptiness() or search.method.explain(story.case))),
        "Passed over": list(story.passed_over()),
        "Runner-up": list(story.runner_up()),
        "Not decided by the sizes": list(map(Statement, story.open_questions())),
    }
    kernel = story.solution
    unchecked = [] if kernel is None else search.table.unchecked(kernel)
    proviso = f", if it passes {listed(unchecked)}" if unchecked else ""
    return Explanation(
        shape,
        kernel,
        "this file gives no solution" if kernel is None else f"solution {search.table.label(kernel)}{proviso}",
        {title: statements for title, statements in sections.items() if statements},
        () if kernel is None else tuple(_gauges(search, shape, kernel)),
    )


def why_unanswered(search: Search, shape: Shape) -> str:
    """In short, why the table gives this shape no solution."""
    story = _Story(search, shape)
    misses = story.emptiness() or search.method.explain_miss(story.case)
    return " ".join([*misses, *(each.text for each in islice(story.passed_over(), 1))])


class _Story:
    def __init__(self, search: Search, shape: Shape) -> None:
        self.search, self.table, self.method = search, search.table, search.method
        self.sizes = Sizes.of(shape)
        entry = int(search.entries_for(self.sizes)[0])
        self.case = Case(shape, self.sizes, search.setting, entry, self.table.row_name, self._whereabouts)
        self.solution = None if entry < 0 else self._solution(entry)

    def _solution(self, entry: int) -> int:
        return int(self.method.entry_solutions[entry])

    def _whereabouts(self, entry: int) -> str:
        if (index := self.table.global_index(self._solution(entry))) is None:
            return f"on line {self.table.rows.lines[self.method.file_row(entry)]}"
        return f"whose solution has the global index {index}"

    def _about(self, entry: int, ending: str) -> Statement:
        solution = self._solution(entry)
        name = self.method.entry_name(entry, self.case)
        return Statement(f"{self.table.label(solution)}, from {name}{ending}", solution)

    def emptiness(self) -> list[str]:
        if not (self.method.decides and self.search.is_empty):
            return []
        return ["The table is empty." if len(self.table.solutions) else "The file has no solutions."]

    def candidates(self) -> Explanation:
        table, usable = self.table, self.search.usable(self.case.shape)
        fills = np.nan_to_num(tile_fill(self.sizes, *table.macro_tiles[:2, usable]))
        count = f"{len(usable):,} of its {counted(len(table.solutions), 'solution')} can run this shape."
        obstacle = self.search.obstacle
        steps = [f"There is no pick, because {obstacle}."] if obstacle else self.method.explain(self.case)
        sections = {"How it was chosen": list(map(Statement, [*steps, count]))}
        if len(usable):
            sections["Usable candidates"] = [
                Statement(table.label(solution) + (f", tile fill {fill:.0%}" if fill else ""), solution)
                for solution, fill in zip(usable.tolist(), fills, strict=True)
            ]
        headline = f"unknown, because {obstacle}" if obstacle else self.method.undecided_headline
        return Explanation(self.case.shape, None, headline, sections)

    def passed_over(self) -> Iterator[Statement]:
        """Rank with no predicates, and name each winner that they would have refused."""
        count = len(self.table.solutions)
        unconditional = self.search.under(Conditions([], count)).setting
        for place, entry in enumerate(() if self.search.is_empty else self.method.rank(self.sizes, unconditional)):
            if not (unmet := self.search.conditions.unmet(self.sizes, self._solution(entry))):
                return
            if place == _MOST_PASSED_OVER:
                refused = count - len(self.search.usable(self.case.shape))
                yield Statement(f"And more: {refused:,} of the {count:,} solutions cannot run this shape.")
                return
            yield self._about(entry, f", needs {listed(unmet)}.")

    def runner_up(self) -> Iterator[Statement]:
        if self.solution is None:
            return
        if (entry := next(islice(self.method.rank(self.sizes, self.search.setting), 1, None), None)) is None:
            yield Statement("None: without the winner, this file gives no solution.")
        else:
            yield self._about(entry, f". {self.method.why_behind(entry, self.case)}".rstrip())

    def open_questions(self) -> Iterator[str]:
        if self.solution is None:
            return
        parameters = self.table.solutions.parameters(self.solution)
        for name in self.table.unchecked(self.solution):
            yield f"It also needs the predicate {name} to hold, which gemmscope does not know."
        yield from (f"It also needs {need}." for need in undecided(parameters, self.search.caller.cu_count))
        if requests := self.table.header.on_request:
            yield f"The library looks in this file only when the caller asks for {listed(requests)}."
        caller, shape = self.search.caller, self.case.shape
        if caller.dialect == "classic" and is_rocm_7(caller.generation) and 1 in (shape.m, shape.n):
            yield "With M or N of 1, rocBLAS 7 may run gemv and no Tensile kernel."
        yield str(caller)


def _gauges(search: Search, shape: Shape, solution: int) -> Iterator[Gauge]:
    header = search.table.header
    if (tiling := search.table.tiling(solution)) is None:
        return
    schedule, sizes = tiling.schedule, Sizes.of(shape)
    across = f"{-(-shape.m // schedule.tile_m):,} × {-(-shape.n // schedule.tile_n):,}"
    fill = float(tile_fill(sizes, schedule.tile_m, schedule.tile_n)[0])
    yield Gauge("Tile fill", fill, f"{across} tiles of {schedule.tile_m}×{schedule.tile_n} cover {shape.m}×{shape.n}.")
    device, cu_count = search.setting.device, search.caller.cu_count
    if cu_count is None:
        device = next((known for known in load_devices() if known.architecture == header.architecture), None)
        cu_count = device and device.compute_units
    if not cu_count:
        return
    is_assumed = search.setting.is_device_assumed or not search.setting.device
    where = f"{cu_count} CUs" + (f" ({device.name}{', assumed' if is_assumed else ''})" if device else "")
    groups = int(workgroups(sizes, schedule.tile_m, schedule.tile_n, schedule.split_k)[0])
    rounds = -(-groups // cu_count)
    split = f" (split-K {schedule.split_k})" if schedule.split_k > 1 else ""
    text = f"{counted(groups, 'workgroup')}{split} on {where}: {counted(rounds, 'round')} of one for each CU."
    if tiling.stream_k:
        text += " Stream-K shares this work out again, so fewer CUs idle."
    if device and not np.isnan((floor := roofline(header.problem_type.kind, sizes, device)).seconds[0]):
        bound = "arithmetic" if floor.arithmetic[0] == floor.seconds[0] else "memory"
        text += f" At peak rates, {bound} alone takes {duration(floor.seconds[0])}."
    yield Gauge("CU use without Stream-K" if tiling.stream_k else "CU use", float(cu_use(groups, cu_count)), text)
