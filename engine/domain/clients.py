"""Where AMD's benchmark clients are, and how a GEMM is told to them."""

import math
import os
import shlex
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..plumbing.errors import InputError
from ..plumbing.files import read_json, save_setting, saved_setting
from ..plumbing.words import listed
from .call import Call
from .gemm import Operation
from .gemm_type import GemmType
from .shape import Shape

HIPBLASLT, ROCBLAS = CLIENTS = ("hipblaslt-bench", "rocblas-bench")
ROCBLAS_FLAGS = {"CUEfficiency": 2, "Fp16AltImpl": 4, "Fp16AltImplRound": 16, "StochasticRounding": 32}
COLD_MIB = 512
"""Twice the last-level cache of MI300X and MI350, which is the largest that a GPU has."""
SCALE_MODES = ("", "scalar", "vector", "block")
_PLAIN_CALL = Call()
_SETTING, _VERSION = "clients.json", 1


def _saved() -> dict[str, str | list[str]]:
    """A program is saved as its path, and a command as its words."""
    saved = read_json(path, _VERSION) if (path := saved_setting(_SETTING)) else {}
    return {
        client: value
        for client in CLIENTS
        if (value := saved.get(client)) and isinstance(value, str | list) and all(isinstance(w, str) for w in value)
    }


def saved_paths() -> dict[str, str]:
    """Give each client's path or command as it would be typed."""
    return {client: value if isinstance(value, str) else shlex.join(value) for client, value in _saved().items()}


def _setting_for(text: str) -> str | list[str]:
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 - Path raises for an unknown user
    if os.path.isfile(path) and os.access(path, os.X_OK):  # noqa: PTH113 - Path raises for a long command
        return str(path)
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InputError(f"{text!r} cannot be read as a command: {str(error).lower()}") from None
    if len(words) < 2:
        raise InputError("this is not a program that can be run", path=path)
    if not shutil.which(launcher := os.path.expanduser(words[0])):  # noqa: PTH111
        raise InputError(f"neither {text!r} nor its first word is a program that can be run")
    if words[-1].startswith("-") or (" " in words[-1] and not words[-1].startswith("/")):
        raise InputError(f"a command must end with the client as a word of its own, not with {words[-1]!r}")
    return [str(Path(launcher).absolute()) if os.sep in launcher else launcher, *words[1:]]


def save_path(client: str, program: str) -> None:
    """`program` is a path, or a command that ends with the client. An empty one goes back to looking on PATH."""
    if client not in CLIENTS:
        raise InputError(f"only {listed(CLIENTS)} have a path, not {client!r}")
    own = {client: _setting_for(program)} if program else {}
    save_setting(_SETTING, _VERSION, lambda: {name: old for name, old in _saved().items() if name != client} | own)


def client_command(client: str) -> list[str]:
    """The last word is the client, and any before it are its launcher. There are none if it is not found."""
    found = _saved().get(client) or shutil.which(client) or []
    return [found] if isinstance(found, str) else found


class MatrixStorage(NamedTuple):
    """How one matrix lies in memory, in elements."""

    leading: int
    stride: int


def storage_of(kind: GemmType, shape: Shape) -> list[MatrixStorage]:
    """Describe A, B, C and D, with the call's padding and its gaps between batches."""
    parts = zip(kind.extents(shape), kind.call.padding, kind.call.batch_gaps or (0, 0, 0, 0), strict=True)
    return [
        MatrixStorage(rows + extra, max(0, (rows + extra) * columns + gap)) for (rows, columns), extra, gap in parts
    ]


def cold_repeats(call_bytes: float, most: int) -> int:
    """The clients rotate through no more buffers than they make calls, so a small GEMM needs many to be cold."""
    return min(max(50, math.ceil((COLD_MIB << 20) / max(call_bytes, 1))), most)


def has_only_fnuz(architecture: str) -> bool:
    """From ROCm 7, `f8_r` names a format that these GPUs lack."""
    return architecture.startswith("gfx94")


def scalar_text(number: float) -> str:
    return repr(number).removesuffix(".0")


def option_words(options: dict[str, Any]) -> list[str]:
    return [str(word) for option in options.items() for word in option]


def client_type(client: str, name: str, *, is_fnuz: bool = False) -> str:
    if client == ROCBLAS and name in ("c32", "c64"):
        return f"f{name[1:]}_c"
    lite_only = ("f8", "bf8", "xf32", "f32_f16", "f32_bf16") if client == HIPBLASLT else ()
    if name not in ("f64", "f32", "f16", "bf16", "i8", "i32", *lite_only):
        raise InputError(f"gemmscope knows no {client} option for {name}")
    return f"{name}_fnuz_r" if is_fnuz and name in ("f8", "bf8") else f"{name}_r"


def _shared_options(client: str, kind: GemmType) -> dict[str, Any]:
    if any(each.startswith("Sparse") for each in kind.special):
        raise InputError(f"{client} does not run sparse problems")
    call = kind.call
    types = {
        "a": kind.a_type,
        "b": kind.b_type,
        "c": kind.output_type,
        "d": kind.output_type,
        "compute": kind.compute_type,
    }
    options: dict[str, Any] = {
        f"--{role}_type": client_type(client, name, is_fnuz=call.is_fnuz) for role, name in types.items()
    }
    if call.alpha != 1:
        options["--alpha"] = scalar_text(call.alpha)
    if call.beta != 0:
        options["--beta"] = scalar_text(call.beta)
    if call.workspace_bytes is not None:
        options["--workspace"] = call.workspace_bytes
    return options


def hipblaslt_options(kind: GemmType, fed: tuple[str, ...] = ()) -> list[str]:
    """`fed` has the types to which A and B are converted, if the compute type does not say."""
    call, (summed, _, multiplied) = kind.call, kind.compute_type.partition("_")
    if fed := fed or ((*multiplied.split("/"), multiplied)[:2] if "f8" in multiplied else ()):
        kind = replace(kind, compute_type=summed)
    options = {"--transA": kind.transposes[0], "--transB": kind.transposes[1]} | _shared_options(HIPBLASLT, kind)
    if kind.scales:
        options |= dict.fromkeys(("--scaleA", "--scaleB"), SCALE_MODES.index(kind.scales))
    if kind.output_scales:
        options |= {"--scaleC": 1, "--scaleD": 1}
    if kind.activation:
        options["--activation_type"] = call.activation or ("gelu" if kind.gradient else "relu")
    if call.bias_source != "d":
        options["--bias_source"] = call.bias_source
    if kind.grouped:
        options["--api_method"] = "cpp"
    switches = {
        "--bias_vector": kind.bias,
        "--use_e": kind.auxiliary,
        "--gradient": kind.gradient,
        "--amaxD": kind.amax,
        "--grouped_gemm": kind.grouped,
        "--scaleAlpha_vector": kind.alpha_vector,
        **{f"--swizzle{side}": f"SwizzleTensor{side}" in kind.special for side in "AB"},
    }
    named = {"--bias_type": call.bias_type, "--aux_type": call.auxiliary_type}
    named |= {f"--compute_input_type{side}": name for side, name in zip("AB", fed, strict=False)}
    types = {option: client_type(HIPBLASLT, name, is_fnuz=call.is_fnuz) for option, name in named.items() if name}
    return [*option_words(options), *(flag for flag, is_on in switches.items() if is_on), *option_words(types)]


def rocblas_options(kind: GemmType) -> list[str]:
    options: dict[str, Any] = {"-f": "gemm_batched_ex"} if kind.pointer_batch else {}
    options |= {"--transposeA": kind.transposes[0], "--transposeB": kind.transposes[1]}
    if kind.compute_type == "xf32":
        kind, options = replace(kind, compute_type="f32"), options | {"--math_mode": 1}
    options |= _shared_options(ROCBLAS, kind)
    if flags := sum(ROCBLAS_FLAGS.get(name, 0) for name in {*kind.requests, *kind.special}):
        options["--flags"] = flags
    return option_words(options) + ([] if kind.call.is_in_place else ["--outofplace"])


def operation_for(client: str, kind: GemmType) -> Operation:
    options = rocblas_options(kind) if client == ROCBLAS else hipblaslt_options(kind)
    return Operation(kind.inputs, kind.transposes.replace("C", "T"), "column", client, tuple(options))


def operation_of_kind(kind: GemmType, *, is_classic: bool) -> Operation:
    """With no client if the library's own cannot run it."""
    with suppress(InputError):
        return operation_for(ROCBLAS if is_classic else HIPBLASLT, kind)
    return Operation(kind.inputs, kind.transposes.replace("C", "T"), "column")


def client_arguments(operation: Operation, shape: Shape, call: Call = _PLAIN_CALL) -> list[str]:
    """`call` gives the padding and strides, which an operation cannot hold since they change with the shape."""
    own, is_rocblas = operation.client_options, operation.client == ROCBLAS
    storage = dict(zip("abcd", storage_of(GemmType(operation.transposes, call=call), shape), strict=True))
    is_strided = "-f" not in own and (shape.batch > 1 or (is_rocblas and call.batch_gaps is not None))
    options: dict[str, Any] = {"-f": "gemm_strided_batched_ex" if is_strided else "gemm_ex"} if is_rocblas else {}
    options |= {"-m": shape.m, "-n": shape.n, "-k": shape.k}
    options |= {f"--ld{name}": each.leading for name, each in storage.items()} | {"--alpha": 1, "--beta": 0}
    if shape.batch > 1:
        options["--batch_count"] = shape.batch
    if is_strided:
        options |= {f"--stride_{name}": each.stride for name, each in storage.items()}
    words = option_words({name: value for name, value in options.items() if name not in own})
    if is_strided and not is_rocblas and min(call.batch_gaps or [0]) < 0:
        words.append("--any_stride")  # Or else the client raises a stride to the matrix's size.
    return [*words, *own]
