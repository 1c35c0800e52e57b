"""Writes the files that tell an installed library which solution to use for a problem.

They name solutions by global index, which only measured results and compiled libraries know.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Self

import numpy as np

from ..calls.commands import parse_command
from ..domain.clients import (
    CLIENTS,
    HIPBLASLT,
    ROCBLAS,
    SCALE_MODES,
    client_type,
    has_only_fnuz,
    scalar_text,
    storage_of,
)
from ..domain.recipes import Installed
from ..domain.selector import Choice
from ..domain.shape import Sizes
from ..logic.choice import LogicChoice
from ..plumbing.errors import InputError
from ..plumbing.words import counted
from .coverage import Coverage
from .entries import Entry
from .override_keys import OVERRIDE_COLUMNS, collisions, compute_type_in, has_strides

if TYPE_CHECKING:
    from ..sweep.results import Results

OVERRIDE_FORMATS = {
    "hipblaslt-6.4": "hipBLASLt, ROCm 6.4",
    "hipblaslt": "hipBLASLt, later releases",
    "rocblas": "rocBLAS",
    "rocblas-negated": "rocBLAS, releases that negate indices",
}
NO_INDICES = (
    "an override file names solutions by the installed build's global index, which logic files and "
    "untimed logs do not settle; use results from AMD's client, or open the install's compiled library"
)
_GIT_VERSION = re.compile(rb"(?i)(?:git version: *|HIPBLASLT_VERSION,\d+-)([\w.-]*)")
_NO_VERSION = "none"
"""The user says this of a build whose git version is empty."""
_ARCHITECTURE = re.compile(rb"\b(gfx[0-9a-f]+(?::\w+[-+])*)(?:,(\d+))?")


@dataclass(frozen=True, slots=True)
class Overrides:
    entries: Sequence[Entry]
    git_version: str | None = None
    """None is one that is not known. A build may have an empty one."""
    architecture: str = ""
    cu_count: int = 0
    left_out: int = 0
    """Problems of the workload for which no solution is settled."""

    @classmethod
    def of_measured(cls, entries: Sequence[Entry], printed: bytes, left_out: int = 0) -> Self:
        """`printed` is the client's output, which names the build and the GPU."""
        version, gpu = (pattern.search(printed) for pattern in (_GIT_VERSION, _ARCHITECTURE))
        architecture, cu_count = (gpu[1].decode(), int(gpu[2] or 0)) if gpu else ("", 0)
        return cls(entries, version[1].decode() if version else None, architecture, cu_count, left_out)

    @classmethod
    def of_coverage(cls, coverage: Coverage, rows: Sequence[int]) -> Self:
        """What the workload measured, or else what a compiled library picks for it. Experts never reach it."""
        workload, selector = coverage.workload, coverage.selector
        entries = [workload.entries[row] for row in rows if not workload.entries[row].is_expert]
        if measured := [entry for entry in entries if entry.global_index is not None and entry.seconds]:
            return cls.of_measured(measured, workload.lines.source, len(entries) - len(measured))
        if not (selector and selector.gpu):
            raise InputError(NO_INDICES)
        picks, selector_for = [], cache(selector.for_type)
        for entry in entries:
            if (own := selector_for(entry.kind)) and (kernel := int(own.kernels_for(Sizes.of(entry.shape))[0])) >= 0:
                picks.append(_entry(own.choice(kernel, entry.shape))._replace(kind=entry.kind.completed(own.gemm_type)))
        return cls(picks, None, selector.gpu.architecture, selector.gpu.cu_count or 0, len(entries) - len(picks))

    @classmethod
    def of_choices(cls, choices: Sequence[Choice]) -> Self:
        entries = list(map(_entry, choices))
        header = choices[0].document.header if choices and isinstance(choices[0], LogicChoice) else None
        return cls(entries, None, header.architecture if header else "", (header and header.cu_count) or 0)

    @classmethod
    def of_results(cls, results: "Results") -> Self:
        """Each shape's fastest installed solution."""
        sweep, entries = results.sweep, []
        if sweep.device.backend not in CLIENTS:
            raise InputError(NO_INDICES)
        words = " ".join(sweep.operation.client_options)
        function = "-f gemm_ex " if sweep.device.backend == ROCBLAS else ""
        kind = parse_command(f"{sweep.device.backend} {function}-m 1 -n 1 -k 1 {words}").gemm_type
        for row in np.flatnonzero((fastest := results.fastest()) >= 0).tolist():
            cell = results.cell(row, int(fastest[row]))
            assert cell and cell.timing and isinstance(cell.kernel, Installed)
            index = cell.timing.facts.get("index", cell.kernel.index and abs(cell.kernel.index) - 1)
            if index is not None:
                entries.append(Entry(cell.shape, kind, 1, cell.timing.median, index, library=kind.call.library))
        gpu = _ARCHITECTURE.search(sweep.device.name.encode())
        versions = re.fullmatch(r"\d\S*\s*(\S*)\s*", sweep.device.generator)
        return cls(entries, versions[1] if versions else None, gpu[1].decode() if gpu else "")

    @property
    def formats(self) -> list[str]:
        return [name for name in OVERRIDE_FORMATS if self._own(name)]

    def _own(self, form: str) -> list[Entry]:
        own = [entry for entry in self.entries if entry.library == form.partition("-")[0]]
        if form == "hipblaslt" and has_only_fnuz(self.architecture):
            return [each._replace(kind=replace(each.kind, call=replace(each.kind.call, is_fnuz=True))) for each in own]
        return own

    def warnings(self, form: str) -> Iterator[str]:
        if form == "hipblaslt-6.4":
            skipped = (entry for entry in self._own(form) if entry.global_index == 0)
            yield from (f"{entry.shape}: this release skips rows with index 0." for entry in skipped)
        yield from (f"{problem.message}." for problem in collisions(self._own(form), form))
        if others := len(self.entries) - len(self._own(form)):
            yield f"{others:,} of the rows are the other library's, and are left out."
        if self.left_out:
            problems = counted(self.left_out, "GEMM is", "GEMMs are")
            yield f"{problems} left out, with no timed solution index and no pick. Time them with --print_kernel_info."

    def text(self, form: str, git_version: str | None = None) -> str:
        if not (entries := self._own(form)):
            raise InputError(f"none of these solutions is {OVERRIDE_FORMATS[form].partition(',')[0]}'s")
        if form.startswith("rocblas"):
            rows = [_rocblas_row(entry, form) for entry in entries]
            headers = [",".join(row) for row in rows]
            return "".join(
                ("" if header == before else f"{header}\n") + ",".join(map(str, row.values())) + "\n"
                for row, header, before in zip(rows, headers, ["", *headers], strict=False)
            )
        said = (git_version or "").strip()
        version = "" if said == _NO_VERSION else said or self.git_version
        if version is None or not re.fullmatch(r"[\w.-]*", version):
            raise InputError(
                "hipBLASLt ignores a file without its own git version; give the one that hipblaslt-bench prints, "
                f"or {_NO_VERSION!r} if that is empty"
            )
        header = f"    {','.join(OVERRIDE_COLUMNS)}\n" if form == "hipblaslt" else ""
        return f"Git Version: {version}\n" + "".join(
            f"{header}    {','.join(map(str, self._hipblaslt_row(entry, form)))}\n" for entry in entries
        )

    def _hipblaslt_row(self, entry: Entry, form: str) -> list[object]:
        """In the order of `OVERRIDE_COLUMNS`."""
        kind, shape, call, seconds = entry.kind, entry.shape, entry.kind.call, entry.seconds or np.inf
        problem = *kind.transposes, int(kind.grouped), shape.batch, shape.m, shape.n, shape.k
        a, b, c, d = storage_of(kind, shape)
        operands = scalar_text(call.alpha), *a, scalar_text(call.beta), *b, *c, *d
        names = kind.a_type, kind.b_type, kind.output_type, kind.output_type, compute_type_in(form, kind.compute_type)
        types = (client_type(HIPBLASLT, name, is_fnuz=call.is_fnuz) for name in names)
        scales = [SCALE_MODES.index(kind.scales)] * 2 + [int(kind.output_scales)] * 2
        activation = (call.activation or "relu") if kind.activation else "none"
        bias_type = (call.bias_type or kind.usual_bias_type) if kind.bias else "f32"
        epilogue, rotating_buffer = (int(kind.amax), activation, int(kind.bias), f"{bias_type}_r"), 0
        rates = (f"{amount / seconds / 1e9:g}" for amount in (shape.flops, kind.traffic(shape)))
        result = f"{(entry.seconds or 0) * 1e6:g}", entry.global_index, self.architecture or "unknown", self.cu_count
        return [*problem, *operands, *types, *scales, *epilogue, rotating_buffer, *rates, *result]


def _entry(choice: Choice) -> Entry:
    if not isinstance(choice, LogicChoice) or (index := choice.document.global_index(choice.solution)) is None:
        raise InputError(NO_INDICES)
    header = choice.document.header
    kind = header.problem_type.kind.plain
    return Entry(
        choice.shape,
        replace(kind, call=choice.gemm_type.call) if choice.gemm_type else kind,
        global_index=index,
        library="hipblaslt" if header.dialect == "lite" else "rocblas",
    )


def _rocblas_row(entry: Entry, form: str) -> dict[str, object]:
    kind, shape = entry.kind, entry.shape
    a, b, c, _ = storage_of(kind, shape)
    row: dict[str, object] = {"transA": kind.transposes[0], "transB": kind.transposes[1]}
    row |= {"M": shape.m, "N": shape.n, "batch_count": shape.batch, "K": shape.k}
    row |= {"alpha": scalar_text(kind.call.alpha), "beta": scalar_text(kind.call.beta)}
    row |= {"lda": a.leading, "ldb": b.leading, "ldc": c.leading}
    if has_strides(entry):
        row |= {"stride_a": a.stride, "stride_b": b.stride, "stride_c": c.stride}
    types = {"input": kind.a_type, "output": kind.output_type, "compute": compute_type_in(form, kind.compute_type)}
    row |= {f"{role}_type": client_type(ROCBLAS, name) for role, name in types.items()}
    index = (entry.global_index or 0) + 1
    return row | {"solution_index": -index if form.endswith("negated") else index}
