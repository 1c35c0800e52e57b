"""How well a library, a logic file or a heuristic tree serves each problem of a workload."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from ..domain.devices import Device, load_devices
from ..domain.gemm import cu_use, tile_fill, workgroups
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape, Sizes
from ..library.document import Library
from ..library.route import Gpu
from ..library.selector import LibrarySelector
from ..logic.colourings import doublings
from ..logic.selector import GENERATIONS, LogicSelector
from ..mlgo.selector import TreeSelector
from ..plumbing.columns import Column, Columns
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted
from .document import Workload

_UNKNOWN = "unknown"
_NO_TABLE = "none for this kind"


@dataclass(frozen=True, slots=True)
class Deployment:
    """What a workload runs on."""

    library: Library
    gpu: Gpu
    assumed: GemmType
    """For the entries that do not say their types or transposes."""
    generation: str = GENERATIONS[0]
    is_gpu_assumed: bool = False

    @classmethod
    def of_file(cls, selector: LogicSelector) -> Self:
        library, device = Library.of_file(selector.document), selector.device
        gpu = Gpu(device.architecture, device.compute_units, device.name) if device else library.gpus()[0]
        return cls(
            library, gpu, library.routes[0].kind.plain, selector.generation, device is None and len(library.gpus()) > 1
        )

    def selector(self, kind: GemmType) -> LibrarySelector:
        return self.library.selector(self.gpu, kind.completed(self.assumed), self.generation)


def _rated_device(gpu: Gpu | None) -> Device:
    """Shares depend only on the ratio of the rates, so another device's will do if this one has none."""
    devices = [
        each for each in (*load_devices(), *load_devices(built_in=True)) if each.memory_tb_per_s and each.peak_tflops
    ]
    return max(devices, key=lambda each: (each.name == gpu.name, each.architecture == gpu.architecture) if gpu else ())


def roofline_seconds(kind: GemmType, sizes: Sizes, device: Device) -> np.ndarray:
    rates = device.peak_tflops
    peak = (
        rates.get(kind.inputs) or rates.get(kind.a_type.replace("bf8", "f8")) or rates.get("f16") or max(rates.values())
    )
    flops = 2 * sizes.m * sizes.n * sizes.k * sizes.batch
    return np.maximum(flops / peak, kind.traffic(sizes) / (device.memory_tb_per_s or 1)) / 1e12


def _assumed_kind(server: Deployment | TreeSelector | None) -> GemmType:
    if isinstance(server, Deployment):
        return server.assumed
    return GemmType(a_type=server.tree.key.data_type.replace("qasymm8", "i8") if server else "f32")


class Coverage:
    """One element for each entry of the workload."""

    def __init__(self, workload: Workload, server: Deployment | TreeSelector | None) -> None:
        self.workload, self.server, entries = workload, server, workload.entries
        self.is_flipped = isinstance(server, TreeSelector) and workload.is_column_major
        m, n, k, batch = workload.sizes
        self.sizes = Sizes(n, m, k, batch) if self.is_flipped else workload.sizes
        self.kernels, self.tables = np.full((2, len(entries)), "", object)
        self.distance, self.fill, self.best_fill, self.cu_use, estimates = np.full((5, len(entries)), np.nan)
        deployment = server if isinstance(server, Deployment) else None
        self._rated = _rated_device(deployment and deployment.gpu)
        self._kinds = np.empty(len(entries), object)
        for kind, rows in workload.kinds.items():
            checkpoint()
            whole = kind.completed(_assumed_kind(server))
            self._kinds[rows] = str(whole)
            estimates[rows] = roofline_seconds(whole, workload.sizes.take(rows), self._rated)
            if deployment:
                self._ask_library(selector := deployment.selector(kind), rows)
                self._find_best_fill(selector, rows)
        if isinstance(server, TreeSelector):
            self._ask_tree(server)
        measured = np.array([entry.seconds or np.nan for entry in entries])
        self.is_measured, self.calls = ~np.isnan(measured), np.array([entry.calls for entry in entries], float)
        self.seconds = np.where(self.is_measured, measured, estimates)
        self.share = self.calls * self.seconds / (self.calls @ self.seconds or 1)
        self.order = np.argsort(-self.share, kind="stable")
        self.columns = Columns.of(list(self._columns()))

    def shape(self, row: int) -> Shape:
        """In the storage order of what serves it."""
        return self.sizes.shape(row)

    def _ask_library(self, selector: LibrarySelector, rows: np.ndarray) -> None:
        sizes = self.sizes.take(rows)
        self.kernels[rows], self.tables[rows] = _UNKNOWN, "none answers" if selector.groups else _NO_TABLE
        for step, shapes, found in selector.answers(sizes):
            these, own = rows[shapes], sizes.take(shapes)
            if step.obstacle or not step.selector or not len(shapes):
                self.tables[these] = f"{step.name}: {step.obstacle}"
                continue
            document, solutions = step.selector.document, step.selector.solutions_of(found)
            present, index = np.unique(solutions, return_inverse=True)
            self.kernels[these] = np.array([document.label(each) for each in present.tolist()], object)[index]
            self.tables[these] = np.array([step.source_of(each) for each in present.tolist()], object)[index]
            tile_m, tile_n, _ = document.macro_tiles[:, solutions]
            self.fill[these] = tile_fill(own, tile_m, tile_n)
            if selector.gpu.cu_count:
                groups = workgroups(own, tile_m, tile_n, document.splits[solutions])
                self.cu_use[these] = cu_use(groups, selector.gpu.cu_count)
            if step.selector.tuned_sizes() is not None:
                self.distance[these] = doublings(step.selector, own, found)

    def _find_best_fill(self, selector: LibrarySelector, rows: np.ndarray) -> None:
        sizes = self.sizes.take(rows)
        for table in (step.selector for step in selector.steps()):
            if table and len(table.document.solutions):
                tiles, tile_of = np.unique(np.nan_to_num(table.document.macro_tiles[:2]), axis=1, return_inverse=True)
                verdicts = table.conditions.verdicts(sizes)
                for place in np.flatnonzero(tiles.all(axis=0)):
                    checkpoint()
                    is_usable = verdicts.any_usable(np.flatnonzero(tile_of.ravel() == place))
                    fills = np.where(is_usable, tile_fill(sizes, *tiles[:, place]), np.nan)
                    self.best_fill[rows] = np.fmax(self.best_fill[rows], fills)

    def _ask_tree(self, selector: TreeSelector) -> None:
        leaves, tree = selector.kernels_for(self.sizes), selector.tree
        for leaf in np.unique(leaves).tolist():
            rows = np.flatnonzero(leaves == leaf)
            self.kernels[rows] = selector.no_kernel if leaf < 0 else selector.label(leaf)
            if leaf >= 0 and isinstance(value := tree.value(leaf), tuple) and all(value[:2]):
                self.fill[rows] = tile_fill(self.sizes.take(rows), *value[:2])
        for block in {value[:2] for value in tree.values() if isinstance(value, tuple) and all(value[:2])}:
            self.best_fill = np.fmax(self.best_fill, tile_fill(self.sizes, *block))

    def _columns(self) -> Iterator[Column]:
        yield from map(Column, ("M", "N", "K", "batch"), self.sizes)
        yield Column.of_texts("Kind", self._kinds.tolist(), "Types, transposes and epilogue")
        yield Column("Calls", self.calls)
        yield Column("Share", self.share, meaning="Of the workload's time", is_share=True)
        yield Column("us", np.round(self.seconds * 1e6, 1), meaning="Microseconds for one call")
        yield Column("Time", self.is_measured.astype(int), ["estimate", "measured"], "An estimate is the roofline time")
        if self.server:
            yield Column.of_texts("Kernel", self.kernels.tolist())
        if isinstance(self.server, Deployment):
            tuned = np.where(np.isnan(self.distance), 0, 1 + (self.distance == 0))
            yield Column("Tuned", tuned, ["", "no", "yes"], "Whether the row that answers is for exactly this size")
            yield Column(
                "Distance", np.round(self.distance, 2), meaning="Doublings and halvings to the row that answers"
            )
        if self.server:
            yield Column("Fill", self.fill, meaning="The share of the tiles that lies inside the matrix", is_share=True)
            yield Column("Best", self.best_fill, meaning="The best fill that a usable kernel offers", is_share=True)
        if isinstance(self.server, Deployment):
            yield Column("CUs", self.cu_use, meaning="The share of the compute units that work", is_share=True)
            yield Column.of_texts("Table", self.tables.tolist(), "The one that answers")
        indices = np.array(
            [np.nan if entry.global_index is None else entry.global_index for entry in self.workload.entries]
        )
        if not np.isnan(indices).all():
            yield Column("Index", indices, meaning="The global solution index that the log gives")

    def worst(self, count: int, among: Collection[int] | None = None) -> list[int]:
        """The problems that take the most time among those with no row of their own."""
        rows = self.order if among is None else self.order[np.isin(self.order, list(among))]
        return rows[(self.distance[rows] != 0) & (self.tables[rows] != _NO_TABLE)][:count].tolist()

    def families(self) -> tuple[Columns, list[int]]:
        """Problems that differ only in their tokens, with each family's costliest row. The costliest come first."""
        along, across = "mn" if isinstance(self.server, TreeSelector) else "nm"
        tokens, width = getattr(self.sizes, along), getattr(self.sizes, across)
        groups: dict[tuple[object, ...], list[int]] = {}
        for row in np.argsort(tokens, kind="stable").tolist():
            groups.setdefault((width[row], self.sizes.k[row], self.sizes.batch[row], self._kinds[row]), []).append(row)
        families = sorted(groups.values(), key=lambda rows: -self.share[rows].sum())

        def runs(rows: list[int]) -> Iterator[str]:
            for (kernel, _), run in groupby(rows, lambda row: (self.kernels[row], self.tables[row])):
                ends = dict.fromkeys(f"{tokens[row]:.0f}" for row in np.array(list(run))[[0, -1]])
                yield "–".join(ends) + f": {kernel}" * bool(kernel)

        leaders = [rows[int(self.share[rows].argmax())] for rows in families]
        columns = [
            Column(across.upper(), width[leaders]),
            Column("K", self.sizes.k[leaders]),
            Column("batch", self.sizes.batch[leaders]),
            Column.of_texts("Kind", self._kinds[leaders].tolist()),
            Column("Share", np.array([self.share[rows].sum() for rows in families]), is_share=True),
            Column.of_texts(f"Kernels along {along.upper()}", [";  ".join(runs(rows)) for rows in families]),
        ]
        return Columns.of(columns), leaders

    def notes(self) -> list[str]:
        workload, server, estimated = self.workload, self.server, int((~self.is_measured).sum())
        notes = [
            f"{counted(len(workload.entries), 'problem')} in {counted(int(self.calls.sum()), 'call')}"
            + (f" on {server.gpu}{', assumed' * server.is_gpu_assumed}." if isinstance(server, Deployment) else ".")
        ]
        if isinstance(server, Deployment) and (is_unknown := self.kernels == _UNKNOWN).any():
            count, share = counted(int(is_unknown.sum()), "problem"), self.share[is_unknown].sum()
            notes.append(f"The kernel is unknown for {count}, {share:.0%} of the time; Table says why.")
        if len(workload.skipped):
            notes.append(f"{counted(len(workload.skipped), 'line is not a GEMM', 'lines are not GEMMs')}.")
        if faults := workload.problems():
            more = f" Checking the file finds {len(faults) - 1:,} more." * (len(faults) > 1)
            notes.append(f"Line {faults[0].line}: {faults[0].message}.{more}")
        if estimated:
            times = counted(estimated, "time is an estimate", "times are estimates")
            notes.append(f"{times}: the roofline at {self._rated.name}'s rates.")
        if isinstance(server, Deployment) and not all(kind.is_complete for kind in workload.kinds):
            notes.append(f"Rows that give no types or transposes are taken as {server.assumed}.")
        notes += ["M and N are swapped, since the log is column-major and trees are row-major."] * self.is_flipped
        return notes + ["Graph replay can hide calls from a log."] * workload.is_log
