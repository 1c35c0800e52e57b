"""Where AMD's benchmark clients are, and how a GEMM's sizes are told to them."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from ...errors import InputError, blaming
from ...files import read_json, user_folder, write_file
from ...gemm import Operation
from ...shape import Shape
from ...words import listed

HIPBLASLT, ROCBLAS = CLIENTS = ("hipblaslt-bench", "rocblas-bench")
_VERSION = 1


def saved_paths() -> dict[str, str]:
    path = user_folder() / "clients.json"
    saved = read_json(path, _VERSION) if path.exists() else {}
    return {client: saved[client] for client in CLIENTS if isinstance(saved.get(client), str)}


def save_path(client: str, program: str) -> None:
    """An empty path goes back to looking on PATH."""
    if client not in CLIENTS:
        raise InputError(f"only {listed(CLIENTS)} have a path, not {client!r}")
    path = Path(program).expanduser().absolute()
    if program and not (path.is_file() and os.access(path, os.X_OK)):
        raise InputError("this is not a program that can be run", path=path)
    paths = {name: old for name, old in saved_paths().items() if name != client} | (
        {client: str(path)} if program else {}
    )
    with blaming(user_folder()):
        user_folder().mkdir(parents=True, exist_ok=True)
    write_file(user_folder() / "clients.json", json.dumps({"version": _VERSION} | paths, indent=2).encode())


def client_path(client: str) -> str | None:
    return saved_paths().get(client) or shutil.which(client)


def option_words(options: dict[str, Any]) -> list[str]:
    return [str(word) for option in options.items() for word in option]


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
