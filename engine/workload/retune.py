"""Writes a search that can find better kernels for a workload's worst GEMMs."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain

import numpy as np

from ..calls.commands import STREAM_K_SWITCH
from ..domain.clients import COLD_MIB, HIPBLASLT, ROCBLAS, client_arguments, cold_repeats, operation_for
from ..domain.gemm import cu_use, tile_fill, workgroups
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape, Sizes
from ..logic.advising.advice import Adviser
from ..logic.choice import LogicChoice
from ..logic.export import tuning_text
from ..logic.table import LogicTable
from ..logic.tensile_selector import TensileSelector
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted
from .coverage import Coverage
from .entries import Entry

_SIBLINGS = 7
_RIVALS = 10
_COLD = {
    HIPBLASLT: ("--rotating", str(COLD_MIB), "--cold_iters", "20", "--print_kernel_info"),
    ROCBLAS: ("--flush_memory_size", str(COLD_MIB << 20), "--cold_iters", "20"),
}
_MOST_REPEATS = 1000
_LABELS = ("-f", "--a_type", "--b_type", "--d_type", "--compute_type")
_BY_INDEX = """
# rocblas-bench prints neither the types nor the solution, so this does. For a release that negates indices, set SIGN=-.
by_index() {
    shown="${SIGN:-}$1" labels="$2"
    shift 2
    env "$@" --algo 1 --solution_index "$shown" | awk -v shown="$shown" -v labels="$labels" '
        is_row { sub(/^ */, ""); print labels "," $0; print "    --Solution index: " shown; is_row = 0; next }
        /rocblas-Gflops/ { sub(/^ */, ""); print "function,a_type,b_type,d_type,compute_type," $0; is_row = 1; next }
        { print }'
}"""


def _selector(coverage: Coverage, rows: Sequence[int]) -> TensileSelector:
    if not isinstance(coverage.selector, TensileSelector):
        raise InputError("a search needs a logic file or a library beside the workload; for a tree, run a sweep")
    if not rows:
        raise InputError("there is nothing to re-tune: none of these GEMMs has a table")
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


def _best_filled(selector: TensileSelector, shape: Shape) -> Iterator[int]:
    """Usable kernels of distinct tiles and splits, from those that fill their tiles and the CUs best."""
    sizes, scored = Sizes.of(shape), []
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
    for _, kernel, form in sorted(scored, key=lambda each: -each[0]):
        if form not in seen and not np.isnan(sum(form)):
            seen.add(form)
            yield kernel


def _candidates(
    selector: TensileSelector, adviser: Adviser | None, shape: Shape, destination: LogicTable
) -> Iterator[LogicChoice]:
    """The current pick, then the kernels of other tiles and splits that are estimated to be fastest."""
    pick, seen = int(selector.kernels_for(Sizes.of(shape))[0]), set()
    ranked = [kernel for kernel, _ in adviser.candidates(shape, 4 * _SIBLINGS)] if adviser else []
    for kernel in chain([pick] if pick >= 0 else [], ranked, _best_filled(selector, shape)):
        try:
            choice = selector.choice(kernel, shape)
        except InputError:
            continue  # Some tables pick a solution without asking whether it can run.
        table, values = choice.document, choice.document.solutions.parameters(choice.solution)
        form = *table.macro_tiles[:, choice.solution].tolist(), float(table.splits[choice.solution])
        # A handwritten kernel is for its own file's problem only.
        is_portable = not (values.get("CustomKernelName") or values.get("CustomKernel")) or table is destination
        if form not in seen and is_portable and not np.isnan(sum(form)):
            seen.add(form)
            yield choice
            if len(seen) > _SIBLINGS:
                return


def search_config(coverage: Coverage, rows: Sequence[int]) -> str:
    deployed = _selector(coverage, rows)
    chosen: dict[LogicTable, list[LogicChoice]] = {}
    left_out, advised = [], cache(partial(_advised, deployed))
    for row in rows:
        entry = coverage.workload.entries[row]
        (selector, adviser), gemm = advised(entry.kind), f"{entry.shape} {entry.kind.completed(deployed.gemm_type)}"
        destination = selector and _destination(selector)
        first = next(iter(chosen), destination)
        if not (
            selector
            and destination
            and first
            and (choices := list(_candidates(selector, adviser, entry.shape, destination)))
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


def _command(client: str, entry: Entry, kind: GemmType) -> str:
    words = [STREAM_K_SWITCH] if "ExperimentalStreamK" in kind.requests else []
    words += [client, *client_arguments(operation_for(client, kind), entry.shape, kind.call), *_COLD[client]]
    return shlex.join([*words, "--iters", str(cold_repeats(kind.traffic(entry.shape), _MOST_REPEATS))])


def _timings(selector: TensileSelector, adviser: Adviser | None, entry: Entry) -> list[str]:
    """The commands for one GEMM of a compiled library."""
    is_lite = next(selector.searches()).table.header.dialect == "lite"
    command = _command(HIPBLASLT if is_lite else ROCBLAS, entry, entry.kind.completed(selector.gemm_type))
    if not adviser and is_lite:
        return [f"{command} --algo_method all"]
    pick = int(selector.kernels_for(Sizes.of(entry.shape))[0])
    if adviser:
        ranked = [kernel for kernel, _ in adviser.candidates(entry.shape, _RIVALS + 1)]
    else:
        ranked = list(_best_filled(selector, entry.shape))
    kernels = [*([pick] if pick >= 0 else []), *[kernel for kernel in ranked if kernel != pick][:_RIVALS]]
    indices = dict.fromkeys(table.global_index(solution) or 0 for table, solution in map(selector.origin, kernels))
    # Where the files do not settle the pick, the client is left to make it.
    if is_lite:
        own = [] if pick >= 0 else [command]
        return own + [f"{command} --algo_method index --solution_index {index}" for index in indices]
    words = shlex.split(command)
    labels = ",".join(words[words.index(option) + 1] for option in _LABELS)
    shown = [*([] if pick >= 0 else [0]), *(index + 1 for index in indices)]
    return [f"by_index {index} {labels} {command}" for index in shown]


def _advised(deployed: TensileSelector, kind: GemmType) -> tuple[TensileSelector | None, Adviser | None]:
    own = deployed.for_type(kind)
    with suppress(InputError):
        return own, own and Adviser(own)
    return own, None


def search_script(coverage: Coverage, rows: Sequence[int]) -> str:
    deployed = _selector(coverage, rows)
    advised, body, commands, has_source = cache(partial(_advised, deployed)), [], [], False
    for row in rows:
        checkpoint()
        entry = coverage.workload.entries[row]
        selector, adviser = advised(entry.kind)
        body += ["", f"# {entry.shape}, {coverage.share[row]:.1%} of the time"]
        tables = [search.table for search in selector.searches()] if selector else []
        if selector and tables and not tables[0].source:
            if not adviser:
                body.append("# There is no estimate for it to rank the candidates by.")
            own = _timings(selector, adviser, entry)
        else:
            has_source |= bool(tables)
            own = [f"{_command(HIPBLASLT, entry, entry.kind.completed(deployed.gemm_type))} --algo_method all"]
        body += own
        commands += own
    gemms = counted(len(rows), "GEMM")
    if has_source:
        summary = (
            f"Times every installed solution for {gemms}, since source files have no global indices to name any by."
        )
    elif any(command.endswith(" all") for command in commands):
        summary = f"Times {gemms}, with every installed solution where there is no estimate to choose candidates by."
    else:
        summary = (
            f"{counted(len(commands), 'timing')} for {gemms}: each pick, and up to {_RIVALS} candidates worth timing."
        )
    lines = [
        "#!/bin/sh",
        f"# {summary}",
        "# Run it as `sh SCRIPT > results.txt`, then `gemmscope gains results.txt LIBRARY`.",
    ]
    lines.append("unset HIPBLASLT_TUNING_OVERRIDE_FILE ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH")
    if has_source:
        lines.append('export HIPBLASLT_TUNING_FILE="${HIPBLASLT_TUNING_FILE:-hipblaslt-overrides.txt}"')
    else:
        lines.append("unset HIPBLASLT_TUNING_FILE  # It would take each candidate for a winner.")
    if any(command.startswith("by_index") for command in commands):
        lines.append(_BY_INDEX)
    return "\n".join([*lines, *body, ""])
