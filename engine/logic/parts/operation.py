"""The GEMM that a table is for, in the words of AMD's benchmark clients."""

from dataclasses import replace

from ...calls.commands import ROCBLAS_FLAGS
from ...domain.clients import HIPBLASLT, ROCBLAS, client_type, hipblaslt_options, option_words, rocblas_options
from ...domain.gemm import Operation
from ...plumbing.errors import InputError
from .header import Header


def operation_of(header: Header, client: str | None = None) -> Operation:
    """The operation is for the given client, or else for the table's own library's if that can run it."""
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
    flags = sum(ROCBLAS_FLAGS.get(request, 0) for request in (*header.on_request, *kind.special))
    return rocblas_options(kind) + (["--flags", str(flags)] if flags else [])
