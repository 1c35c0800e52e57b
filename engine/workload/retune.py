"""Writes a search that can find better kernels for a workload's worst GEMMs."""

import shlex
from collections.abc import Iterator, Sequence

import numpy as np

from ..domain.clients import COLD_MIB, HIPBLASLT, client_arguments, cold_repeats, operation_for
from ..domain.gemm import cu_use, tile_fill, workgroups
from ..domain.shape import Shape, Sizes
from ..logic.choice import LogicChoice
from ..logic.export import tuning_text
from ..logic.table import LogicTable
from ..logic.tensile_selector import TensileSelector
from ..plumbing.errors import InputError
from ..plumbing.words import counted
from .coverage import Coverage

_SIBLINGS = 7
_TIME_ALL = ("--algo_method", "all", "--rotating", str(COLD_MIB), "--cold_iters", "20", "--print_kernel_info")
_MOST_REPEATS = 1000


def _selector(coverage: Coverage, rows: Sequence[int]) -> TensileSelector:
    if not isinstance(coverage.selector, TensileSelector):
        raise InputError("a search is for a logic file or a library; for a tree, run a sweep")
    if not rows:
        raise InputError("there is nothing to re-tune: every GEMM that has a table is tuned exactly")
    return coverage.selector


def _destination(selector: TensileSelector) -> LogicTable | None:
    """The first table of sizes that is asked, since a row there cannot be shadowed."""
    for search in selector.searches():
        if not search.table.source:
            raise InputError(
                "a compiled library keeps too few parameters to build kernels from; export the script instead"
            )
        if search.method.has_rows and not search.method.has_ranges and len(search.table.solutions):
            return search.table.origin(0)[0]
    return None


def _config_kind(file: LogicTable) -> tuple[str, str]:
    return file.header.library_type, file.header.dialect


def _candidates(selector: TensileSelector, shape: Shape, destination: LogicTable) -> Iterator[LogicChoice]:
    """The current pick, then usable kernels of other tiles and splits that fill their tiles and the CUs best."""
    sizes, scored = Sizes.of(shape), []
    pick = int(selector.kernels_for(sizes)[0])
    for step in selector.steps():
        if step.search and len(usable := step.search.usable(shape)):
            document = step.search.table
            tile_m, tile_n, depth = document.macro_tiles[:, usable]
            split = document.splits[usable]
            merit = tile_fill(sizes, tile_m, tile_n) * cu_use(
                workgroups(sizes, tile_m, tile_n, split), selector.gpu.cu_count or 1
            )
            # A larger tile reuses more of what it loads, and each split is one more pass over the output.
            merit *= np.log2(2 + tile_m * tile_n / (tile_m + tile_n)) / split**0.1
            forms = zip(tile_m.tolist(), tile_n.tolist(), depth.tolist(), split.tolist(), strict=True)
            scored += zip(np.nan_to_num(merit).tolist(), (usable + step.first_kernel).tolist(), forms, strict=True)
    seen = set()
    for _, kernel, form in sorted(scored, key=lambda each: (each[1] != pick, -each[0])):
        choice = selector.choice(kernel, shape)
        values = choice.document.solutions.parameters(choice.solution)
        # A handwritten kernel is for its own file's problem only.
        is_portable = (
            not (values.get("CustomKernelName") or values.get("CustomKernel")) or choice.document is destination
        )
        if form not in seen and is_portable and not np.isnan(sum(form)):
            seen.add(form)
            yield choice
            if len(seen) > _SIBLINGS:
                return


def search_config(coverage: Coverage, rows: Sequence[int]) -> str:
    deployed = _selector(coverage, rows)
    chosen: dict[LogicTable, list[LogicChoice]] = {}
    left_out = []
    for row in rows:
        entry = coverage.workload.entries[row]
        selector, gemm = deployed.for_type(entry.kind), f"{entry.shape} {entry.kind.completed(deployed.gemm_type)}"
        destination = selector and _destination(selector)
        first = next(iter(chosen), destination)
        if not (
            selector and destination and first and (choices := list(_candidates(selector, entry.shape, destination)))
        ):
            left_out.append(f"{gemm} has no table with a kernel that can run it")
        elif _config_kind(destination) != _config_kind(first):
            left_out.append(f"{gemm} needs a config of its own, for another library type")
        else:
            destination = next((file for file in chosen if file.path == destination.path), destination)
            chosen.setdefault(destination, []).extend(choices)
    if not chosen:
        raise InputError(left_out[0])
    kernels = sum(len({(each.document.path, each.solution) for each in choices}) for choices in chosen.values())
    timings, problems = counted(sum(map(len, chosen.values())), "timing"), counted(len(rows) - len(left_out), "GEMM")
    lines = [f"{counted(kernels, 'candidate kernel')} to build, and {timings}, for {problems}."]
    lines += [f"Merge the result into {str(file.path)!a}." for file in chosen]
    lines += [f"Left out: {each}." for each in left_out]
    return "".join(f"# {line}\n" for line in lines) + tuning_text(chosen)


def search_script(coverage: Coverage, rows: Sequence[int]) -> str:
    selector = _selector(coverage, rows)
    lines = ["#!/bin/sh", "# Times every installed solution, and needs no rebuild. The winners go to an override file."]
    lines += ['export HIPBLASLT_TUNING_FILE="${HIPBLASLT_TUNING_FILE:-hipblaslt-overrides.txt}"']
    for row in rows:
        entry = coverage.workload.entries[row]
        kind = entry.kind.completed(selector.gemm_type)
        words = [HIPBLASLT, *client_arguments(operation_for(HIPBLASLT, kind), entry.shape, kind.call), *_TIME_ALL]
        words += ["--iters", str(cold_repeats(kind.traffic(entry.shape), _MOST_REPEATS))]
        lines += ["", f"# {entry.shape}, {coverage.share[row]:.1%} of the time", shlex.join(words)]
    return "\n".join([*lines, ""])
