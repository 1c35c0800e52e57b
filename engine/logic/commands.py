"""Command lines that time a chosen shape with AMD's own benchmark clients.

None takes `--solution_index`: the clients want the installed build's global index, which a logic file does not hold.
"""

from collections.abc import Sequence

from ..calls.commands import STREAM_K_SWITCH
from ..domain.clients import (
    HIPBLASLT,
    ROCBLAS,
    client_arguments,
)
from .choice import LogicChoice
from .parts.operation import operation_of


def hipblaslt_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, HIPBLASLT)


def rocblas_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, ROCBLAS)


def _script(choices: Sequence[LogicChoice], client: str) -> str:
    lines = ["#!/bin/sh", "# Each command times the installed library's own pick, which may not be the solution named."]
    for choice in choices:
        header = choice.document.header
        words = [STREAM_K_SWITCH] if "ExperimentalStreamK" in header.on_request else []
        words += [client, *client_arguments(operation_of(header, client), choice.shape)]
        if client == HIPBLASLT:
            words.append("--print_kernel_info")
        # ascii() escapes line ends, so a file's name cannot leave the comment.
        lines += ["", f"# {choice.shape}: {choice.label} of {choice.document.name!a}", " ".join(words)]
    return "\n".join(lines) + "\n"
