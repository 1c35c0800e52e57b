"""The GEMM that a table is for, in the words of AMD's benchmark clients."""

from dataclasses import replace

from ...domain.call import Call
from ...domain.clients import HIPBLASLT, ROCBLAS, hipblaslt_options, rocblas_options
from ...domain.gemm import Operation
from ...domain.gemm_type import GemmType
from ...plumbing.errors import InputError
from .header import Header


def operation_of(header: Header, client: str | None = None, call: Call | None = None) -> Operation:
    """The operation is for the given client, or else for the table's own library's if that can run it."""
    problem = header.problem_type
    plain = Operation(problem.inputs, problem.transposes, "column")
    name = client or (HIPBLASLT if header.dialect == "lite" else ROCBLAS)
    kind = replace(header.gemm_type, call=call or Call())
    try:
        options = _hipblaslt_options(header, kind) if name == HIPBLASLT else rocblas_options(kind)
    except InputError:
        if client:
            raise
        return plain
    return replace(plain, client=name, client_options=tuple(options))


def _hipblaslt_options(header: Header, offered: GemmType) -> list[str]:
    # Bias and scales stay, since without them the library would answer from another file.
    kind = replace(offered, activation=False, alpha_vector=False, output_scales=False)
    fed = tuple(header.problem_type.multiply.of_operand(operand).name for operand in range(2))
    return hipblaslt_options(kind, () if kind.compute_type == "xf32" or fed == (kind.a_type, kind.b_type) else fed)
