"""Starts a client here, or through a launcher such as ssh or docker exec."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

# With these a client would append to the user's tuning file, or time that file's choices as the library's own.
_LEFT_OUT = ("HIPBLASLT_TUNING_FILE", "HIPBLASLT_TUNING_OVERRIDE_FILE", "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH")
_FORWARDED = ("TENSILE_", "HIPBLASLT_", "ROCBLAS_", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")
_LOCAL_PATHS = ("PATH", "_FILE", "_DIR")
_JOINING_LAUNCHERS = ("ssh", "autossh", "rsh", "plink")
"""These join their arguments into one line for a shell, where others pass each on as it is."""


def client_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _LEFT_OUT}


def launch_words(command: Sequence[str], arguments: Sequence[str], environment: Mapping[str, str]) -> list[str]:
    """A launcher need not pass our environment on, so `env` sets the libraries' variables on its far side."""
    *launcher, program = command
    if not launcher:
        return [program, *arguments]
    already_set = {word.partition("=")[0] for word in launcher if "=" in word}
    variables = [
        f"{name}={value}"
        for name, value in environment.items()
        if name.startswith(_FORWARDED) and not name.endswith(_LOCAL_PATHS) and name not in already_set
    ]
    words = ["env", *(word for name in _LEFT_OUT for word in ("-u", name)), *variables, program, *arguments]
    for word in launcher:
        if Path(word).name.removesuffix(".exe") in _JOINING_LAUNCHERS:
            words = [f"~/{shlex.quote(each[2:])}" if each.startswith("~/") else shlex.quote(each) for each in words]
    return [*launcher, *words]
