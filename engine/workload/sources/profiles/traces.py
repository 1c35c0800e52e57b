"""Makes a workload of the operators and kernels in PyTorch traces."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from contextvars import copy_context
from dataclasses import replace
from functools import lru_cache
from math import prod
from pathlib import Path

import msgspec
import numpy as np

from ....domain.devices import Gpu
from ....domain.shape import Shape
from ....logic.parts.kernel_name import KernelName
from ....plumbing.errors import InputError, Problem, blaming
from ....plumbing.progress import checkpoint, observed_by
from ....plumbing.words import counted, some_of
from ...entries import Entry, ShapelessKernel
from ..source import Reading
from .events import NONE, KernelEvent, Trace, parse_trace
from .kernels import added_up, amd_gpu, is_gemm, plain_name
from .links import Capture, launches_and_owners, runs, values_at, where
from .operators import GEMM_OPERATORS, NO_SHAPES, WRAPPERS, Operator, gemm_of
from .streams import pieces_of_file

_REPLAY = "graph replay"
_ARCHITECTURES = {(9, 4): "gfx942", (9, 5): "gfx950"}
"""Other versions, such as 9.0, stand for several architectures."""
_parsed_name = lru_cache(4096)(KernelName.parse)


def read_trace(pieces: Iterator[bytes], capture_path: Path | None) -> Reading:
    reading = _Tally(parse_trace(pieces), _capture(capture_path)).reading()
    return replace(reading, other_paths=[capture_path] if capture_path else [])


def _is_gzip_of(packed: Path, plain: Path) -> bool:
    """A gzip file ends with its content's checksum and then its size."""
    checksum = 0
    with plain.open("rb") as file:
        while piece := file.read(1 << 22):
            checkpoint()
            checksum = zlib.crc32(piece, checksum)
    with packed.open("rb") as file:
        file.seek(max(0, packed.stat().st_size - 8))
        return file.read(4) == checksum.to_bytes(4, "little")


def read_ranks(paths: Sequence[Path], capture_path: Path | None) -> Reading:
    """Calls and times add up over the ranks."""
    capture, parts = _capture(capture_path), {}
    left_out = [
        path
        for path in paths
        if (path.suffix == ".gz" and path.with_suffix("") in paths and _is_gzip_of(path, path.with_suffix("")))
        or (capture_path and path.samefile(capture_path))
    ]
    ranks, outer = [path for path in paths if path not in left_out], copy_context()
    for done, path in enumerate(ranks):
        with (
            blaming(path),
            observed_by(lambda share, done=done: outer.run(checkpoint, share and (done + share) / len(ranks))),
            closing(pieces_of_file(path)) as pieces,
        ):
            parts[path] = _Tally(parse_trace(pieces), capture).reading()
    notes = [f"Calls and times add up over {counted(len(ranks), 'trace')}."]
    if left_out:
        notes.append(f"Left out as a capture or a gzipped copy: {some_of([path.name for path in left_out])}.")
    gpus = {part.gpu for part in parts.values() if part.gpu_seconds}
    return Reading(
        [entry for part in parts.values() for entry in part.entries],
        notes=[*notes, *dict.fromkeys(note for part in parts.values() for note in part.notes)],
        problems=[replace(problem, path=path) for path, part in parts.items() for problem in part.problems],
        shapeless=added_up(kernel for part in parts.values() for kernel in part.shapeless),
        gpu=gpus.pop() if len(gpus) == 1 else None,
        gpu_seconds=sum(part.gpu_seconds or 0 for part in parts.values()),
        other_paths=[*paths, *([capture_path] if capture_path else [])],
    )


def _capture(path: Path | None) -> Capture | None:
    if not path:
        return None
    with blaming(path), closing(pieces_of_file(path)) as pieces:
        return Capture(parse_trace(pieces))


def _gpu(trace: Trace) -> Gpu | None:
    names = [_parsed_name(kernel.name) for kernel in trace.kernels.distinct if "Cijk_" in kernel.name]
    built_for = {name.architecture for name in names if name and name.architecture}
    architecture = built_for.pop() if len(built_for) == 1 else ""
    if not (device := trace.device):
        return amd_gpu("", architecture, 0)
    if trace.is_hip or names or device.warp_size == 64 or device.name.startswith("AMD"):
        architecture = architecture or _ARCHITECTURES.get((device.compute_major, device.compute_minor), "")
        return amd_gpu(device.name, architecture, device.num_sms)
    if not device.name.startswith(("NVIDIA", "Tesla", "Quadro")):
        return None
    return Gpu(f"sm_{device.compute_major}{device.compute_minor}", device.num_sms or None, device.name)


def _split(kernel: KernelEvent, name: KernelName | None, shape: Shape, counts_threads: bool) -> int | None:
    """The workgroups for each tile. Stream-K and persistent kernels choose their grids in other ways."""
    if not name or not name.tile or 0 in name.tile or name.stream_k or name.number("PK"):
        return None
    try:
        grid, block = (prod(msgspec.json.decode(each, type=list[int])) for each in (kernel.grid, kernel.block))
    except msgspec.DecodeError:
        return None
    tiles = -(-shape.m // name.tile[0]) * -(-shape.n // name.tile[1]) * shape.batch
    split, rest = divmod(grid, tiles * (max(block, 1) if counts_threads else 1))
    return split if split > 0 and not rest else None


class _Tally:
    """Gives each GEMM kernel of one trace either to an entry or to the kernels without a shape."""

    def __init__(self, trace: Trace, capture: Capture | None) -> None:
        self.trace, self.capture, self.gpu = trace, capture, _gpu(trace)
        self.launches, self.owners = launches_and_owners(trace)
        self.seconds = np.maximum(trace.kernels.microseconds, 0) / 1e6
        self.counts_threads = where(trace.launches, lambda each: "ExtModuleLaunch" in each.function, self.launches)
        self.calls: dict[tuple[Operator, tuple[int, ...], bool], list[float]] = defaultdict(list)
        """The seconds of each call, by its operator, its kernels and whether their grids count threads."""
        self.shapeless: list[ShapelessKernel] = []
        self.problems: list[Problem] = []

    def reading(self) -> Reading:
        trace, kernels = self.trace, self.trace.kernels
        is_timed = kernels.microseconds >= 0
        is_replayed = where(trace.launches, lambda launch: "GraphLaunch" in launch.function, self.launches) & is_timed
        is_owned = where(trace.operators, lambda each: each.name in GEMM_OPERATORS, self.owners)
        is_owned &= ~is_replayed & is_timed
        for rows in runs(np.flatnonzero(is_owned), self.owners):
            self._add_call(trace.operators.distinct[trace.operators.kinds[self.owners[rows[0]]]], rows)
        is_left = where(kernels, lambda kernel: is_gemm(kernel.name)) & ~is_owned & is_timed
        if self.capture:
            is_tensile = where(kernels, lambda kernel: "Cijk_" in kernel.name)
            is_left[self._join(self.capture, np.flatnonzero(is_replayed & is_tensile))] = False
        self._add_shapeless(np.flatnonzero(is_left & is_replayed), _REPLAY)
        causes = np.where(self.owners == NONE, NONE - (self.launches == NONE), self._owner_kinds())
        for rows in runs(np.flatnonzero(is_left & ~is_replayed), causes):
            self._add_shapeless(rows, self._reason(rows[0]))
        entries = list(self._entries())
        if untimed := int((~is_timed).sum()):
            self._warn("untimed-kernels", f"{counted(untimed, 'kernel')} with no duration could not be counted")
        if not len(kernels.kinds):
            self._warn("no-kernels", "the trace has no GPU kernels; record it with ProfilerActivity.CUDA, on AMD too")
        reasons = {kernel.reason for kernel in self.shapeless}
        if NO_SHAPES in reasons or (reasons and not len(trace.operators.kinds)):
            self._warn("no-shapes", "the trace has no shapes; record with record_shapes=True and ProfilerActivity.CPU")
        return Reading(
            entries,
            notes=self._notes(reasons),
            problems=self.problems,
            shapeless=added_up(self.shapeless),
            gpu=self.gpu,
            gpu_seconds=float(self.seconds.sum()),
        )

    def _owner_kinds(self) -> np.ndarray:
        return values_at(self.trace.operators.kinds, self.owners)

    def _notes(self, reasons: set[str]) -> list[str]:
        notes = ["A GEMM's time is that of all the kernels that its operator launched. Sizes are column-major."]
        if _REPLAY in reasons and not self.capture:
            notes.append("Kernels in a replayed graph have no shapes. A trace of the graph's capture can supply them.")
        if self.capture:
            notes.append("Replayed kernels take their shapes from the capture where names and order agree.")
        if not self.gpu:
            notes.append("The trace does not identify its GPU.")
        elif not self.gpu.name:
            notes.append(f"The trace does not name its GPU, which is a {self.gpu}.")
        return notes

    def _warn(self, code: str, message: str) -> None:
        self.problems.append(Problem("warning", code, message))

    def _reason(self, row: int) -> str:
        operators = self.trace.operators
        if not len(operators.kinds):
            return "the trace has no operators"
        if self.owners[row] == NONE:
            return "launched before recording began" if self.launches[row] == NONE else "launched outside any operator"
        name = operators.distinct[operators.kinds[self.owners[row]]].name
        return "convolution" if "conv" in name.replace("convert", "") else f"launched by {name}"

    def _add_call(self, operator: Operator, rows: np.ndarray) -> None:
        kinds = tuple(self.trace.kernels.kinds[rows].tolist())
        self.calls[operator, kinds, True in self.counts_threads[rows].tolist()].append(sum(self.seconds[rows].tolist()))

    def _add_shapeless(self, rows: np.ndarray, reason: str) -> None:
        kernels = self.trace.kernels
        for alike in runs(rows, kernels.kinds):
            name = plain_name(kernels.distinct[kernels.kinds[alike[0]]].name)
            self.shapeless.append(ShapelessKernel(name, len(alike), float(self.seconds[alike].sum()), reason))

    def _join(self, capture: Capture, replayed: np.ndarray) -> list[int]:
        """Give the kernels that found their operators."""
        kernels, joined, misses = self.trace.kernels, [], 0
        for graph in runs(replayed[np.argsort(kernels.starts[replayed], kind="stable")], self.launches):
            owners = capture.owners_of([kernels.distinct[kind].name for kind in kernels.kinds[graph].tolist()])
            if owners is None:
                misses += 1
                continue
            for places in runs(np.flatnonzero(owners != NONE), owners):
                operator = capture.operators.distinct[capture.operators.kinds[owners[places[0]]]]
                if operator.name in GEMM_OPERATORS:
                    self._add_call(operator, graph[places])
                    joined += graph[places].tolist()
        if misses:
            self._warn(
                "capture-mismatch",
                f"the kernels of {counted(misses, 'graph launch', 'graph launches')} are not in the capture in that "
                "order, or fit several of its graphs, so they have no shapes",
            )
        elif not len(replayed):
            self._warn("capture-unused", "the trace replays no Tensile kernel, so the capture was not used")
        return joined

    def _entries(self) -> Iterator[Entry]:
        disagreements: set[str] = set()
        for (operator, kinds, counts_threads), times in self.calls.items():
            checkpoint()
            kernels = [self.trace.kernels.distinct[kind] for kind in kinds]
            kernels.sort(key=lambda kernel: ("_MT" not in kernel.name, not is_gemm(kernel.name)))
            if operator.name in WRAPPERS and not is_gemm(kernels[0].name):
                continue  # It only prepared the inputs of an inner operator, which is counted itself.
            names = tuple(dict.fromkeys(plain_name(kernel.name) for kernel in kernels))
            name = _parsed_name(names[0]) if "Cijk_" in names[0] else None
            try:
                shape, kind = gemm_of(operator, name)
            except InputError as error:
                self.shapeless.append(ShapelessKernel(names[0], len(times), sum(times), error.message))
                continue
            if name and not name.is_custom and name.transposes != kind.transposes:
                disagreements.add(str(shape))
            split, mean = _split(kernels[0], name, shape, counts_threads), sum(times) / len(times)
            yield Entry(shape, kind, len(times), mean, kernel_names=names, split=split, gpu=self.gpu)
        if disagreements:
            self._warn("other-transposes", f"the kernels of {some_of(sorted(disagreements))} name other transposes")
