"""Command lines that time a chosen shape with AMD's own benchmark clients.

None takes `--solution_index`: the clients want the installed build's global index, which a logic file does not hold.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..bench.amd.clients import HIPBLASLT, ROCBLAS, client_arguments, option_words
from ..errors import InputError
from ..gemm import Operation
from .choice import LogicChoice
from .header import Header
from .problem_type import DataType

_HIPBLASLT_TYPES = {name: f"{name}_r" for name in ("f64", "f32", "f16", "bf16", "f8", "bf8", "i8", "i32")}
_ROCBLAS_TYPES = {name: f"{name}_r" for name in ("f64", "f32", "f16", "bf16", "i8", "i32")} | {
    "c32": "f32_c",
    "c64": "f64_c",
}
_ROCBLAS_FLAGS = {"CUEfficiency": 2, "Fp16AltImpl": 4, "Fp16AltImplRound": 16, "StochasticRounding": 32}
_STREAM_K_SWITCH = "TENSILE_SOLUTION_SELECTION_METHOD=2"


def hipblaslt_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, HIPBLASLT)


def rocblas_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, ROCBLAS)


def operation_of(header: Header, client: str | None = None) -> Operation:
    """With the given client, or else with that of the file's own library if it can run the problem."""
    problem = header.problem_type
    plain = Operation(problem.inputs, problem.transposes, "column")
    name = client or (HIPBLASLT if header.dialect == "lite" else ROCBLAS)
    try:
        options = _hipblaslt_options(header) if name == HIPBLASLT else _rocblas_options(header)
    except InputError:
        if client:
            raise
        return plain
    return replace(plain, client=name, client_options=tuple(options))


def _hipblaslt_options(header: Header) -> list[str]:
    problem = header.problem_type
    values = problem.values
    if values.get("Sparse"):
        raise InputError("hipblaslt-bench does not run sparse problems")

    def name(data_type: DataType) -> str:
        return _type_name("hipblaslt-bench", _HIPBLASLT_TYPES, data_type)

    options: dict[str, Any] = {"--transA": problem.transposes[0], "--transB": problem.transposes[1]}
    options |= {"--a_type": name(problem.a), "--b_type": name(problem.b)}
    options |= {"--c_type": name(problem.output), "--d_type": name(problem.output)}
    if problem.multiply.name == "xf32":
        options["--compute_type"] = "xf32_r"
    else:
        options["--compute_type"] = name(problem.compute)
        fed = [problem.multiply.of_operand(operand) for operand in range(2)]
        if (fed[0].name, fed[1].name) != (problem.a.name, problem.b.name):
            options |= {"--compute_input_typeA": name(fed[0]), "--compute_input_typeB": name(fed[1])}
    if scale := values.get("UseScaleAB"):
        options |= dict.fromkeys(("--scaleA", "--scaleB"), 2 if scale == "Vector" else 1)
    # Without these the library would answer from another file.
    switches = {"UseBias": "--bias_vector", "UseE": "--use_e", "Gradient": "--gradient", "OutputAmaxD": "--amaxD"}
    switches |= {"GroupedGemm": "--grouped_gemm"}
    flags = [flag for key, flag in switches.items() if values.get(key)]
    return [*option_words(options), *flags]


def _rocblas_options(header: Header) -> list[str]:
    problem = header.problem_type
    if problem.values.get("Sparse"):
        raise InputError("rocblas-bench does not run sparse problems")
    options: dict[str, Any] = {"-f": "gemm_batched_ex"} if problem.values.get("StridedBatched") is False else {}
    for operand, letter in zip("AB", problem.transposes, strict=True):
        options[f"--transpose{operand}"] = "C" if problem.values.get(f"ComplexConjugate{operand}") else letter
    types = {"a": problem.a, "b": problem.b, "c": problem.output, "d": problem.output, "compute": problem.compute}
    options |= {f"--{role}_type": _type_name("rocblas-bench", _ROCBLAS_TYPES, kind) for role, kind in types.items()}
    if problem.values.get("HighPrecisionAccumulate") and problem.compute.name in ("f16", "bf16"):
        options["--compute_type"] = "f32_r"
    requests = [
        *header.on_request,
        *["StochasticRounding"] * bool(problem.values.get("StochasticRounding")),
    ]
    if flags := sum(_ROCBLAS_FLAGS.get(request, 0) for request in requests):
        options["--flags"] = flags
    if problem.multiply.name == "xf32":
        options["--math_mode"] = 1
    return option_words(options)


def _type_name(client: str, names: dict[str, str], data_type: DataType) -> str:
    if data_type.name not in names:
        raise InputError(f"gemmscope knows no {client} option for {data_type.name}")
    return names[data_type.name]


def _script(choices: Sequence[LogicChoice], client: str) -> str:
    lines = ["#!/bin/sh", "# Each command times the installed library's own pick, which may not be the solution named."]
    for choice in choices:
        header = choice.document.header
        words = [_STREAM_K_SWITCH] * ("ExperimentalStreamK" in header.on_request)
        words += [client, *client_arguments(operation_of(header, client), choice.shape)]
        words += ["--print_kernel_info"] * (client == HIPBLASLT)
        # ascii() escapes line ends, so a file's name cannot leave the comment.
        lines += ["", f"# {choice.shape}: {choice.label} of {choice.document.name!a}", " ".join(words)]
    return "\n".join(lines) + "\n"
