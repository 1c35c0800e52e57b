"""Command lines that time a chosen shape with AMD's own benchmark clients.

None takes `--solution_index`: the clients want the installed build's global index, which a logic file does not hold.
"""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from ..calls.commands import STREAM_K_SWITCH
from ..domain.clients import HIPBLASLT, ROCBLAS, client_arguments, has_only_fnuz, operation_for
from .choice import LogicChoice
from .parts.operation import operation_of

_BEFORE_FNUZ_NAMES = ("2024", "6.4")


def hipblaslt_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, HIPBLASLT)


def rocblas_script(choices: Sequence[LogicChoice]) -> str:
    return _script(choices, ROCBLAS)


def _script(choices: Sequence[LogicChoice], client: str) -> str:
    lines = ["#!/bin/sh", "# Each command times the installed library's own pick, which may not be the solution named."]
    for choice in choices:
        # ascii() escapes line ends, so a file's name cannot leave the comment.
        lines += ["", f"# {choice.shape}: {choice.label} of {choice.document.name!a}", *_command(choice, client)]
    return "\n".join(lines) + "\n"


def _command(choice: LogicChoice, client: str) -> list[str]:
    """Repeat the call that the pick was for. If only a shape was asked about, the table says the rest."""
    header = choice.document.header
    least = header.least_gemm_type
    kind = choice.gemm_type or least
    call = kind.call
    is_told = bool(call.library) or replace(kind, call=least.call, requests=least.requests) != least
    if not call.library and has_only_fnuz(header.architecture) and choice.generation not in _BEFORE_FNUZ_NAMES:
        call = replace(call, is_fnuz=True)
    operation = operation_for(client, replace(kind, call=call)) if is_told else operation_of(header, client, call)
    words = [STREAM_K_SWITCH] if "ExperimentalStreamK" in (*header.on_request, *kind.requests) else []
    words += [client, *client_arguments(operation, choice.shape, call)]
    if client == HIPBLASLT:
        words.append("--print_kernel_info")
    elif call.allows_atomics is not None:
        return ["# This runs with the client's own setting for atomics, not the call's.", shlex.join(words)]
    return [shlex.join(words)]
