"""Command lines that time a chosen shape with AMD's own benchmark clients.

None takes `--solution_index`: the clients want the installed build's global index, which a logic file does not hold.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..domain.clients import (
    HIPBLASLT,
    ROCBLAS,
    client_arguments,
    client_type,
    hipblaslt_options,
    option_words,
    rocblas_options,
)
from ..domain.gemm import Operation
from ..plumbing.errors import InputError
from .choice import LogicChoice
from .parts.header import Header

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
    # Bias and scales stay, since without them the library would answer from another file.
    kind = replace(problem.kind, activation=False, alpha_vector=False, output_scales=False)
    fed = [problem.multiply.of_operand(operand).name for operand in range(2)]
    if kind.compute_type == "xf32" or fed == [kind.a_type, kind.b_type]:
        return hipblaslt_options(kind)
    inputs = {f"--compute_input_type{side}": client_type(HIPBLASLT, name) for side, name in zip("AB", fed, strict=True)}
    return [*hipblaslt_options(replace(kind, compute_type=kind.compute_type.partition("_")[0])), *option_words(inputs)]


def _rocblas_options(header: Header) -> list[str]:
    kind = header.problem_type.kind
    flags = sum(_ROCBLAS_FLAGS.get(request, 0) for request in (*header.on_request, *kind.special))
    return [*rocblas_options(kind), *["--flags", str(flags)] * bool(flags)]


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
