"""Where AMD's benchmark clients are, and how a GEMM is told to them."""

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..plumbing.errors import InputError
from ..plumbing.files import read_json, save_setting, saved_setting
from ..plumbing.words import listed
from .gemm import Operation
from .gemm_type import GemmType
from .shape import Shape

HIPBLASLT, ROCBLAS = CLIENTS = ("hipblaslt-bench", "rocblas-bench")
_PATHS, _VERSION = "clients.json", 1


def saved_paths() -> dict[str, str]:
    saved = read_json(path, _VERSION) if (path := saved_setting(_PATHS)) else {}
    return {client: saved[client] for client in CLIENTS if isinstance(saved.get(client), str)}


def save_path(client: str, program: str) -> None:
    """An empty path goes back to looking on PATH."""
    if client not in CLIENTS:
        raise InputError(f"only {listed(CLIENTS)} have a path, not {client!r}")
    path = Path(program).expanduser().absolute()
    if program and not (path.is_file() and os.access(path, os.X_OK)):
        raise InputError("this is not a program that can be run", path=path)

    def with_this_path() -> dict[str, str]:
        others = {name: old for name, old in saved_paths().items() if name != client}
        return others | ({client: str(path)} if program else {})

    save_setting(_PATHS, _VERSION, with_this_path)


def client_path(client: str) -> str | None:
    return saved_paths().get(client) or shutil.which(client)


def option_words(options: dict[str, Any]) -> list[str]:
    return [str(word) for option in options.items() for word in option]


def client_type(client: str, name: str) -> str:
    if client == ROCBLAS and name in ("c32", "c64"):
        return f"f{name[1:]}_c"
    lite_only = ("f8", "bf8", "xf32", "f32_f16", "f32_bf16") if client == HIPBLASLT else ()
    if name not in ("f64", "f32", "f16", "bf16", "i8", "i32", *lite_only):
        raise InputError(f"gemmscope knows no {client} option for {name}")
    return f"{name}_r"


def _type_options(client: str, kind: GemmType) -> dict[str, Any]:
    if any(each.startswith("Sparse") for each in kind.special):
        raise InputError(f"{client} does not run sparse problems")
    types = {
        "a": kind.a_type,
        "b": kind.b_type,
        "c": kind.output_type,
        "d": kind.output_type,
        "compute": kind.compute_type,
    }
    return {f"--{role}_type": client_type(client, name) for role, name in types.items()}


def hipblaslt_options(kind: GemmType) -> list[str]:
    options = {"--transA": kind.transposes[0], "--transB": kind.transposes[1]} | _type_options(HIPBLASLT, kind)
    if kind.scales:
        options |= dict.fromkeys(("--scaleA", "--scaleB"), ("scalar", "vector", "block").index(kind.scales) + 1)
    options |= {"--activation_type": "relu"} if kind.activation else {}
    switches = {
        "--bias_vector": kind.bias,
        "--use_e": kind.auxiliary,
        "--gradient": kind.gradient,
        "--amaxD": kind.amax,
    }
    switches |= {"--grouped_gemm": kind.grouped, "--scaleAlpha_vector": kind.alpha_vector}
    switches |= dict.fromkeys(("--scaleC", "--scaleD"), kind.output_scales)
    return [*option_words(options), *(flag for flag, is_on in switches.items() if is_on)]


def rocblas_options(kind: GemmType) -> list[str]:
    options: dict[str, Any] = {"-f": "gemm_batched_ex"} if kind.pointer_batch else {}
    options |= {"--transposeA": kind.transposes[0], "--transposeB": kind.transposes[1]}
    if kind.compute_type == "xf32":
        kind, options = replace(kind, compute_type="f32"), options | {"--math_mode": 1}
    return option_words(options | _type_options(ROCBLAS, kind))


def operation_of_kind(kind: GemmType, *, is_classic: bool) -> Operation:
    """With no client if the library's own cannot run it."""
    plain = Operation(kind.inputs, kind.transposes.replace("C", "T"), "column")
    with suppress(InputError):
        options = rocblas_options(kind) if is_classic else hipblaslt_options(kind)
        return replace(plain, client=ROCBLAS if is_classic else HIPBLASLT, client_options=tuple(options))
    return plain


def client_arguments(operation: Operation, shape: Shape) -> list[str]:
    gemm, (m, n, k) = operation.gemm(shape), (shape.m, shape.n, shape.k)
    options: dict[str, Any] = {}
    if operation.client == ROCBLAS and "-f" not in operation.client_options:
        options["-f"] = "gemm_strided_batched_ex" if shape.batch > 1 else "gemm_ex"
    options |= {"-m": m, "-n": n, "-k": k, "--lda": k if gemm.transpose_a else m}
    options |= {"--ldb": n if gemm.transpose_b else k, "--ldc": m, "--ldd": m, "--alpha": 1, "--beta": 0}
    if shape.batch > 1:
        options |= {"--batch_count": shape.batch, "--stride_a": m * k, "--stride_b": k * n}
        options |= {"--stride_c": m * n, "--stride_d": m * n}
    return [*option_words(options), *operation.client_options]
