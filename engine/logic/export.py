"""Writes chosen solutions as a logic file of their own, or as a config that times them again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..domain.clients import COLD_MIB, cold_repeats
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from .choice import LogicChoice
from .methods.exact import Equality
from .methods.method import Contents
from .parts.parameters import tunable
from .parts.rows import UNRECORDED
from .parts.spelt import Spelt, spelt, to_yaml, typed
from .table import LogicTable
from .yaml.fields import LIBRARY_TYPE_POSITIONS

_INDEX_ORDER = [2, 3, 0, 1]
_WARM_UPS, _MOST_REPEATS = 20, 1000
# The generator writes what it derives over these, and refuses such values as input. Left out, they are derived again.
_ACCEPTED_INPUTS = {
    "StoreVectorWidth": [-1, 1, 2, 3, 4, 6, 8],
    "StaggerUStride": [2**power for power in range(4, 12)],
    **{f"LdsBlockSizePerPad{operand}": [0, *(2**power for power in range(6, 12))] for operand in "AB"},
}


def logic_file(choices: Sequence[LogicChoice]) -> str:
    """The first choice's file with only these solutions and sizes. Defaults are merged into each solution."""
    base = _common_source(choices)
    method = base.method
    if not method.has_rows:
        method = Equality(Contents(replace(base.header, library_type="Equality"), base.solutions, base.rows))
    kind, ignores_batch = method.header.library_type, 2 not in method.key_columns
    groups = _by_solution(choices)
    solutions = [
        group[0].document.solutions.as_spelt(group[0].solution) | {"SolutionIndex": str(position)}
        for position, group in enumerate(groups)
    ]
    rows: dict[tuple[object, ...], Spelt] = {}
    taken: dict[tuple[int, ...], int] = {}
    for position, group in enumerate(groups):
        for choice in group:
            if choice.row is not None and choice.document.header.library_type == kind:
                numbers, (_, score) = choice.document.rows[choice.row]
            else:
                numbers = method.key_for(choice.shape, choice.generation)
                score = _score(choice, _key(choice.shape) if method.has_ranges else numbers)
                if taken.setdefault(tuple(numbers[column] for column in method.key_columns), position) != position:
                    batch = " (this table ignores the batch)" if ignores_batch else ""
                    raise InputError(f"{choice.shape} is chosen with two solutions{batch}; a table gives it only one")
            rows.setdefault((*map(str, numbers), position), spelt([numbers, [position, score]]))
    index_order = list(range(8)) if method.has_ranges else _INDEX_ORDER
    return to_yaml(_root(base, kind, solutions, spelt(index_order), list(rows.values())))


def _root(base: LogicTable, kind: str, solutions: Spelt, index_order: Spelt, rows: Spelt) -> Spelt:
    fields, dialect = base.fields, base.header.dialect
    root = fields.root.values | {fields.key("Solutions"): solutions}
    if isinstance(fields.get("DefaultSolution"), dict):
        del root[fields.key("DefaultSolution")]
    if fields.root.is_list:
        root |= {fields.key("IndexOrder"): index_order, fields.key("ExactLogic"): rows, 8: "null"}
        if kind != base.header.library_type:
            root[LIBRARY_TYPE_POSITIONS[dialect]] = kind
        return list(root.values())
    if "ExactLogic" in root and fields.get("LibraryType") != "Matching":
        return root | {"IndexOrder": index_order, "ExactLogic": rows, "LibraryType": kind}
    root.pop("ExactLogic", None)
    return root | {"LibraryType": "Matching", "Library": {"indexOrder": index_order, "table": rows, "distance": kind}}


def tuning_config(choices: Sequence[LogicChoice]) -> str:
    """One benchmark group for each solution, so that each is built once and timed on its own sizes."""
    return tuning_text({_common_source(choices): choices})


def tuning_text(destinations: Mapping[LogicTable, Sequence[LogicChoice]]) -> str:
    """Each file's problem with the choices to try for it. The files are of one architecture and library type."""
    base = next(iter(destinations))
    fields, header = base.fields, base.header
    version = fields.get("MinimumRequiredVersion")
    if isinstance(version, dict):
        version = version.get("MinimumRequiredVersion")
    logic = {
        "ScheduleName": fields.get("ScheduleName") or header.architecture,
        "ArchitectureName": header.architecture,
        "DeviceNames": fields.get("DeviceNames") or [],
    }
    if header.dialect == "lite":
        logic["LibraryType"] = "GridBased" if header.library_type == "GridBased" else "Equality"
    least_bytes = min(
        file.header.gemm_type.traffic(choice.shape) for file, choices in destinations.items() for choice in choices
    )
    rotation = {"RotatingBufferSize": COLD_MIB} if header.dialect == "lite" else {"FlushMemorySize": COLD_MIB << 20}
    config = {
        "GlobalParameters": {
            "MinimumRequiredVersion": version or "4.33.0",
            "NumElementsToValidate": 0,
            "KernelTime": True,
            "NumWarmups": _WARM_UPS,
            "EnqueuesPerSync": cold_repeats(least_bytes, _MOST_REPEATS),
            **rotation,
        },
        "BenchmarkProblems": [
            [file.problem_values(), *(_benchmark_group(file, group) for group in _by_solution(choices))]
            for file, choices in destinations.items()
        ],
        "LibraryLogic": logic,
    }
    return to_yaml(spelt(config))


def _benchmark_group(destination: LogicTable, choices: list[LogicChoice]) -> dict[str, Any]:
    document, solution = choices[0].document, choices[0].solution
    header = document.header
    entries = document.solutions.as_spelt(solution)
    # Built-in defaults change between releases, so every input is written, whether it looks like a default or not.
    inputs = {name: entries[name] for name in sorted(tunable(header.dialect) & entries.keys())}
    for name, accepted in _ACCEPTED_INPUTS.items():
        if name in inputs and typed(inputs[name]) not in accepted:
            del inputs[name]
    custom_name = typed(inputs.pop("CustomKernelName", ""))
    parts = [entries.get(name) for name in ("MIBlock", "MIWaveTile", "MIWaveGroup")]
    if inputs.get("MatrixInstruction") and all(isinstance(part, list) for part in parts):
        inputs["MatrixInstruction"] = entries["MIBlock"][:5] + entries["MIWaveTile"] + entries["MIWaveGroup"]
        inputs.pop("ThreadTile", None)
    final: list[Any] = [{"ProblemSizes": [{"Exact": key} for key in dict.fromkeys(_key(c.shape) for c in choices)]}]
    problem = destination.header.problem_type.values
    if problem.get("UseBias"):
        final.append({"BiasTypeArgs": problem.get("BiasDataTypeList") or [problem.get("ComputeDataType", 0)]})
    if problem.get("Activation"):
        final.append({"ActivationArgs": [[{"Enum": "none"}]]})
    if custom_name:
        return {"CustomKernels": [entries["CustomKernelName"]], "BenchmarkFinalParameters": final}
    if not inputs or document.tiling(solution) is None:
        raise InputError(f"solution {solution} of {document.name} has too few parameters for Tensile to build it")
    return {
        "BenchmarkCommonParameters": [{"KernelLanguage": [inputs.pop("KernelLanguage", "Assembly")]}],
        "ForkParameters": [{name: [value]} for name, value in inputs.items()],
        "BenchmarkFinalParameters": final,
    }


def _common_source(choices: Sequence[LogicChoice]) -> LogicTable:
    for other in dict.fromkeys(choice.document for choice in choices):
        if not other.is_writable:
            raise InputError("a compiled library keeps too few parameters to build its solutions again")
        choices[0].document.require_same_problem(other, with_cu_count=True)
    return choices[0].document


def _by_solution(choices: Sequence[LogicChoice]) -> list[list[LogicChoice]]:
    groups: dict[tuple[bytes, int], list[LogicChoice]] = {}
    for choice in choices:
        groups.setdefault((choice.document.lines.source, choice.solution), []).append(choice)
    return list(groups.values())


def _key(shape: Shape) -> tuple[int, int, int, int]:
    return shape.m, shape.n, shape.batch, shape.k


def _score(choice: LogicChoice, key: Sequence[int]) -> str:
    """The file's score if it measured this solution at this size."""
    table = choice.document.table
    if len(table.keys) == 4:
        first, end = table.keys[0].searchsorted([key[0], key[0] + 1])
        same = np.equal(table.keys[:, first:end].T, key).all(axis=1) & (table.solutions[first:end] == choice.solution)
        if len(rows := first + np.flatnonzero(same)):
            return choice.document.rows[int(table.file_rows[rows[0]])][1][1]
    return UNRECORDED
