"""Says in plain words why a shape gets its solution. Every fact comes from running the search itself."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ..domain.devices import load_devices
from ..domain.gemm import cu_use, tile_fill, workgroups
from ..domain.selector import Explanation, Gauge, Statement
from ..domain.shape import Shape, Sizes
from ..plumbing.words import counted, duration, listed
from .colourings import nearest_tuned
from .methods.decision_tree import Region, interval
from .methods.grid import GridSearch, folded
from .parts.predicates import Conditions
from .parts.requirements import KEY_AXES, KEY_LABELS, undecided

if TYPE_CHECKING:
    from .selector import LogicSelector

_MOST_PASSED_OVER = 6
_LEARNED = "A trained model ranks the solutions, and gemmscope does not run it."
_NOT_DECIDED = {
    "FreeSize": "A FreeSize file has no table. Its solutions run when asked for by index, or as a last resort.",
    "Prediction": "The Origami model ranks the solutions at run time, from the properties of the device.",
    "MLPClassification": _LEARNED,
    "EmbeddingSimilarity": _LEARNED,
}


def explain(selector: "LogicSelector", shape: Shape) -> Explanation:
    if selector.search is None:
        return _candidates(selector, shape)
    story = _Story(selector, shape)
    sections = {
        "How it was chosen": [Statement(text) for text in story.steps()],
        "Passed over": list(story.passed_over()),
        "Runner-up": list(story.runner_up()),
        "Not decided by the sizes": [Statement(text) for text in story.open_questions()],
    }
    kernel = story.solution
    return Explanation(
        shape,
        kernel,
        "this file gives no solution" if kernel is None else f"solution {selector.label(kernel)}",
        {title: statements for title, statements in sections.items() if statements},
        () if kernel is None else tuple(_gauges(selector, shape, kernel)),
    )


def why_unanswered(selector: "LogicSelector", shape: Shape) -> str:
    """In short, for a shape to which the file gives no solution."""
    if selector.search is None:
        return _why_undecided(selector.document.header.library_type)
    story = _Story(selector, shape)
    return " ".join([*story.misses(), *(each.text for each in islice(story.passed_over(), 1))])


def _why_undecided(kind: str) -> str:
    return _NOT_DECIDED.get(kind, f"gemmscope does not compute {kind}, which no shipped file that we know of uses.")


def _candidates(selector: "LogicSelector", shape: Shape) -> Explanation:
    document = selector.document
    kind = document.header.library_type
    usable = selector.usable(shape)
    fills = np.nan_to_num(tile_fill(Sizes.of(shape), *document.macro_tiles[:2, usable]))
    count = f"{len(usable):,} of its {counted(len(document.solutions), 'solution')} can run this shape."
    sections = {"How it was chosen": [Statement(_why_undecided(kind)), Statement(count)]}
    if len(usable):
        sections["Usable candidates"] = [
            Statement(document.label(solution) + f", tile fill {fill:.0%}" * bool(fill), solution)
            for solution, fill in zip(usable.tolist(), fills, strict=True)
        ]
    headline = "the file alone does not decide" if kind in _NOT_DECIDED else f"{kind} is not computed"
    return Explanation(shape, None, headline, sections)


class _Story:
    def __init__(self, selector: "LogicSelector", shape: Shape) -> None:
        self.selector = selector
        self.document = selector.document
        self.table = selector.document.table
        self.kind = selector.document.header.library_type
        self.shape, self.sizes = shape, Sizes.of(shape)
        self.is_empty = not len(selector.row_solutions) or not len(self.document.solutions)
        self.row = self._row(selector.conditions)
        self.solution = None if self.row < 0 else int(selector.row_solutions[self.row])

    def _row(self, conditions: Conditions) -> int:
        return int(self.selector.rows_for(self.sizes, conditions)[0])

    def _named(self, row: int) -> str:
        if forest := self.document.forest:
            region = forest.region_of(row)
            tree = row - region.first_row
            return "the region's fallback" if tree == len(region.trees) else f"tree {tree}"
        key = self.table.keys[:, row]
        if self.kind == "Range":
            sizes = ", ".join(map(interval, KEY_LABELS, key[::2], key[1::2]))
        else:
            sizes = f"{key[0]:.0f}x{key[1]:.0f}x{key[3]:.0f}" + f"x{key[2]:.0f}" * bool(key[2] != 1)
        return f"{self.document.row_name(int(self.table.file_rows[row]))} ({sizes})"

    def _offsets(self, row: int, query: Sizes) -> str:
        offsets = []
        for label, axis, tuned in zip(KEY_LABELS, KEY_AXES, self.table.keys[:, row], strict=True):
            if (size := getattr(query, axis)[0]) != tuned:
                offsets.append(f"{label} is {abs(tuned - size):.0f} {'larger' if tuned > size else 'smaller'}")
        if offsets:
            return f"Its {listed(offsets)}."
        return f"It is exactly {'this' if query is self.sizes else 'the folded'} size."

    def steps(self) -> Iterator[str]:
        search, query = self.selector.search, self.sizes
        if self.is_empty or (self.document.forest and self.row < 0):
            yield from self.misses()
            return
        if forest := self.document.forest:
            yield _in_region(forest.region_of(self.row))
            if (name := self._named(self.row)).startswith("tree"):
                yield f"The first that says yes and has a usable solution is {name}."
            else:
                yield "No tree with a usable solution says yes, so the region's fallback runs."
            return
        if isinstance(search, GridSearch):
            trace = search.trace(query, self.selector.conditions)
            yield from self._rounding(search, int(trace.first_blocks[0]), folds=bool(trace.folds[0]))
            query = folded(query) if trace.folds[0] else query
        elif self.kind == "Euclidean":
            yield "The usable row nearest in (M, N, K) wins, by straight-line distance. The batch is ignored."
        elif self.kind == "Range":
            yield "The first row, in sorted order, whose ranges hold the shape is the only one tried."
        else:
            yield "An Equality table answers only the exact sizes that it lists."
        if self.row >= 0:
            yield from self._winner(query)
        else:
            yield from self.misses()
            yield "The library goes on to its next table for this problem type."

    def _rounding(self, search: GridSearch, block: int, *, folds: bool) -> Iterator[str]:
        query = self.sizes
        if folds:
            query = folded(query)
            axis, before, after = (
                ("M", self.sizes.m, query.m) if query.m != self.sizes.m else ("N", self.sizes.n, query.n)
            )
            yield f"The batch is folded into {axis}: {before[0]:.0f} × {self.sizes.batch[0]:.0f} = {after[0]:.0f}."
        first, end = search.blocks[block : block + 2]
        m, n, batch, _ = self.table.keys[:, first]
        yield _rounded("M", query.m[0], m, "")
        yield _rounded("N", query.n[0], n, " with that M")
        if not search.older and (query.batch[0], batch) != (1, 1):
            yield _rounded("The batch", query.batch[0], batch, " with that M and N")
        if first <= self.row < end:
            k, depths = self.table.keys[3, self.row], len(set(self.table.keys[3, first:end]))
            by = " by the 2024 search's relative distance" * search.older
            nearest = f"goes to {k:.0f}, the nearest usable{by} of the {depths} tuned there"
            only = f"goes to {k:.0f}, the only one tuned there"
            yield f"K {query.k[0]:.0f} {'is tuned' if k == query.k[0] else nearest if depths > 1 else only}."
        elif self.row >= 0:
            way = "on to larger sizes" if self.row >= end else "on to the end of the table and then back"
            yield f"No row there is usable, so the search goes {way}."

    def _winner(self, query: Sizes) -> Iterator[str]:
        if (index := self.document.global_index(int(self.table.solutions[self.row]))) is None:
            where = f"on line {self.document.rows.lines[self.table.file_rows[self.row]]}"
        else:  # A compiled table's text is our own, so its lines mean nothing to the user.
            where = f"whose solution has the global index {index}"
        offsets = "" if self.kind == "Range" else f" {self._offsets(self.row, query)}"
        yield f"The winner is {self._named(self.row)}, {where}.{offsets}"
        if self.kind == "Euclidean":
            yield from self._ties()

    def misses(self) -> Iterator[str]:
        """Why there is no winner."""
        if self.is_empty:
            yield "The table is empty." if len(self.document.solutions) else "The file has no solutions."
        elif forest := self.document.forest:
            inside = [region for region in forest.regions if region.contains(self.sizes)[0]]
            yield from map(_in_region, inside)
            if inside:
                yield "No tree with a usable solution says yes, and there is no usable fallback."
            else:
                yield "No region of the decision tree library holds this shape."
        elif self._row(Conditions([], len(self.document.solutions))) >= 0:
            yield "No row that was tried has a solution that can run this shape."
        elif self.kind == "Equality":
            nearest = int(nearest_tuned(self.selector, self.sizes)[0])
            if self.table.keys[:, nearest].tolist() == [getattr(self.shape, axis) for axis in KEY_AXES]:
                yield f"This size is in {self._named(nearest)}, which names no solution."
            else:
                yield "No row has this size."
                yield f"The nearest by ratio is {self._named(nearest)}. {self._offsets(nearest, self.sizes)}"
        else:
            yield "No row with a solution holds this shape."

    def _ties(self) -> Iterator[str]:
        squares = np.square(self.table.keys[[0, 1, 3]] - np.array(self.sizes[:3])).sum(axis=0)
        tied = np.flatnonzero(squares == squares[self.row])
        tied = tied[self.selector.conditions.hold(self.sizes, self.table.solutions[tied]) & (tied != self.row)]
        if squares[self.row]:
            yield f"Its distance is {np.sqrt(squares[self.row]):,.1f}."
        if len(tied):
            scores = self.table.scores
            rivals = listed(f"{self._named(row)} with {scores[row]:g}" for row in tied[:3].tolist())
            yield (
                f"{counted(len(tied), 'other usable row is', 'other usable rows are')} as near. Of those that the scan "
                f"reaches, the first with the highest score wins: its {scores[self.row]:g} against {rivals}."
            )

    def passed_over(self) -> Iterator[Statement]:
        """Search with no predicates, and strike out each winner that they would have refused."""
        allowed = np.ones(len(self.document.solutions), bool)
        for count in range(_MOST_PASSED_OVER + 1):
            row = self._row(Conditions.allowing(allowed))
            if row < 0 or not (unmet := self.selector.conditions.unmet(self.sizes, self.selector.row_solutions[row])):
                return
            if count == _MOST_PASSED_OVER:
                refused = len(allowed) - len(self.selector.usable(self.shape))
                yield Statement(f"And more: {refused:,} of the {len(allowed):,} solutions cannot run this shape.")
                return
            solution = int(self.selector.row_solutions[row])
            yield Statement(
                f"{self.document.label(solution)}, from {self._named(row)}, needs {listed(unmet)}.", solution
            )
            allowed[solution] = False

    def runner_up(self) -> Iterator[Statement]:
        if self.solution is None:
            return
        row = self._row(self.selector.conditions.without(self.solution))
        if row < 0:
            yield Statement("None: without the winner, this file gives no solution.")
        else:
            solution = int(self.selector.row_solutions[row])
            yield Statement(f"{self.document.label(solution)}, from {self._named(row)}.", solution)

    def open_questions(self) -> Iterator[str]:
        if self.solution is None:
            return
        parameters = self.document.solutions.parameters(self.solution)
        if needs := undecided(parameters, self.document.header.problem_type, self.selector.cu_count):
            yield from (f"It also needs {need}." for need in needs)
        if requests := self.document.header.on_request:
            yield f"The library looks in this file only when the caller asks for {listed(requests)}."
        yield "Strides are taken to be packed."


def _in_region(region: Region) -> str:
    return f"The shape is in the region {region} (line {region.line}), which has {counted(len(region.trees), 'tree')}."


def _rounded(label: str, size: float, tuned: float, among: str) -> str:
    if tuned == size:
        return f"{label} {size:.0f} is tuned{among}."
    if tuned > size:
        return f"{label} {size:.0f} rounds up to {tuned:.0f}, the next tuned{among}."
    return f"{label} {size:.0f} is above all that are tuned{among}, and takes the largest, {tuned:.0f}."


def _gauges(selector: "LogicSelector", shape: Shape, solution: int) -> Iterator[Gauge]:
    header = selector.document.header
    if (tiling := selector.document.tiling(solution)) is None:
        return
    schedule, sizes = tiling.schedule, Sizes.of(shape)
    across = f"{-(-shape.m // schedule.tile_m):,} × {-(-shape.n // schedule.tile_n):,}"
    fill = float(tile_fill(sizes, schedule.tile_m, schedule.tile_n)[0])
    yield Gauge("Tile fill", fill, f"{across} tiles of {schedule.tile_m}×{schedule.tile_n} cover {shape.m}×{shape.n}.")
    device, cu_count = selector.device, selector.cu_count
    if device is None and cu_count is None:
        device = next((known for known in load_devices() if known.architecture == header.architecture), None)
        cu_count = device and device.compute_units
    if not cu_count:
        return
    where = f"{cu_count} CUs" + (f" ({device.name}{'' if selector.device else ', assumed'})" if device else "")
    groups = int(workgroups(sizes, schedule.tile_m, schedule.tile_n, schedule.split_k)[0])
    rounds = -(-groups // cu_count)
    split = f" (split-K {schedule.split_k})" * (schedule.split_k > 1)
    text = f"{counted(groups, 'workgroup')}{split} on {where}: {counted(rounds, 'round')} of one for each CU."
    if tiling.stream_k:
        text += " Stream-K shares this work out again, so fewer CUs idle."
    problem = header.problem_type
    if device and device.memory_tb_per_s and (peak := device.peak_tflops.get(problem.multiply.name)):
        traffic = problem.kind.traffic(shape)
        floor, bound = max((shape.flops / peak, "arithmetic"), (traffic / device.memory_tb_per_s, "memory"))
        text += f" At peak rates, {bound} alone takes {duration(floor / 1e12)}."
    yield Gauge("CU use without Stream-K" if tiling.stream_k else "CU use", float(cu_use(groups, cu_count)), text)
