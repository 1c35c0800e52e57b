"""Reads a `hipblaslt-bench` or `rocblas-bench` command, or a line of either library's profile."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..domain.call import Call
from ..domain.clients import ROCBLAS_FLAGS
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.words import listed, shortened
from .spellings import kind_of, type_name

CLIENT = re.compile(r"(?:hipblaslt|rocblas)-bench(?=\s|$)")
_OPTION = re.compile(r"\s--?(\w+)(?:[\s=]+(?!-[-a-z])(\S+))?")
_PAIR = re.compile(r"""(\w+): *["']?([^,"'} ]*)""")
_ROCBLAS_GEMM = re.compile(r"(?:rocblas_)?([sdhcz])?gemm(_batched|_strided_batched)?(?:_ex3?)?(?:_64)?")
STREAM_K_SWITCH = "TENSILE_SOLUTION_SELECTION_METHOD=2"
_OFF = ("", "0", "false")
_KNOWN_OPTIONS = frozenset(
    """
    m n k sizem sizen sizek lda ldb ldc ldd lde stride_a stride_b stride_c stride_d stride_e alpha beta alphai betai f
    function r precision a_type b_type c_type d_type compute_type compute_input_typea compute_input_typeb scale_type
    transa transb transposea transposeb batch batch_count activation_type activation_arg1 activation_arg2 bias_vector
    bias_type bias_source scalea scaleb scalec scaled scalealpha_vector amaxd use_e aux_type gradient grouped_gemm
    swizzlea swizzleb c_equal_d outofplace workspace flags math_mode atomics_allowed atomics_not_allowed
    api_method algo algo_method solution_index requested_solution initialization i iters j cold_iters device rotating
    flush v verify hmm any_stride print_kernel_info use_gpu_timer log_function_name log_datatype use_user_args
    skip_slow_solution_ratio flush_batch_count flush_memory_size t test api fortran
    """.split()  # noqa: SIM905 - a list would take eighty lines
)
"""Those that are read, and then those that change no heuristic pick."""


class NotAGemmError(InputError):
    pass


class BenchCommand(NamedTuple):
    shape: Shape
    gemm_type: GemmType
    unread: tuple[str, ...] = ()
    """The options whose effect on the pick is not known."""

    @property
    def warning(self) -> str:
        return f"The effect of {listed(self.unread)} on the pick is not modelled." if self.unread else ""


def parse_command(text: str) -> BenchCommand:
    """Read a command as it is pasted: perhaps after a path or variables, and over several lines."""
    if len(clients := list(CLIENT.finditer(text))) != 1:
        cause = (
            "holds several commands; give one at a time"
            if clients
            else "is not a hipblaslt-bench or rocblas-bench command"
        )
        raise InputError(f"{shortened(text)!r} {cause}")
    command = re.sub(r"""\\\s|["']""", " ", text[clients[0].start() :])
    values, library = values_of(command)
    shape, gemm_type = gemm_of(values, library)
    if STREAM_K_SWITCH in text[: clients[0].start()]:
        gemm_type = replace(gemm_type, requests=(*gemm_type.requests, "ExperimentalStreamK"))
    unread = [f"--{name}" for name, _ in _OPTION.findall(command) if name.lower() not in _KNOWN_OPTIONS]
    return BenchCommand(shape, gemm_type, tuple(unread))


def values_of(text: str) -> tuple[dict[str, str], str]:
    """The values of a command or a profile line by lower-case name, with the client's defaults, and the library."""
    lower = text.lower()
    if lower[0] == "-":
        values = dict(_PAIR.findall(lower))
    else:
        values = {name: value or "1" for name, value in _OPTION.findall(lower)}
    values.setdefault("transa", values.get("transposea", "n"))
    if not (lower.startswith("rocblas") or "rocblas_function" in values):
        values.setdefault("r", "f16")
        return values, "hipblaslt"
    function = values.get("rocblas_function") or values.get("f") or values.get("function", "")
    if not (found := _ROCBLAS_GEMM.fullmatch(function)):
        raise NotAGemmError(f"{shortened(function) or 'this'} is not a GEMM")
    values["r"] = found[1] or values.get("r", "f32")
    if "_ex" not in function:
        values["compute_type"] = values.get("precision") or values["r"]
    values["batching"] = found[2] or ""
    values["pointer_batch"] = "1" if found[2] == "_batched" else ""
    if values.get("math_mode") == "1" and values.get("a_type", values["r"]) in ("f32_r", "f32", "s"):
        values["compute_type"] = "xf32"
    return values, "rocblas"


def whole_number(values: Mapping[str, str], *names: str, default: int | None = None) -> int:
    for name in names:
        if (text := values.get(name)) is not None:
            if not text.isdecimal() or len(text) > 19:
                raise InputError(f"{name} must be a whole number, not {shortened(text)!r}")
            return int(text)
    if default is None:
        raise InputError(f"it gives no {names[0]}")
    return default


def gemm_of(values: Mapping[str, str], library: str) -> tuple[Shape, GemmType]:
    """Read the lower-case names that the libraries use in commands, profiles and results alike."""
    m, n, k = (whole_number(values, axis, f"size{axis}") for axis in "mnk")
    shape, gemm_type = Shape(m, n, k, whole_number(values, "batch_count", "batch", default=1)), kind_of(values)
    flags = _flags(values.get("flags", "0"))
    special = [f"SwizzleTensor{side.upper()}" for side in "ab" if values.get(f"swizzle{side}", "") not in _OFF]
    special += [name for name in flags if name == "StochasticRounding"]
    if (fed := values.get("compute_input_typea", "")).endswith("_r"):
        gemm_type = replace(
            gemm_type, compute_type=f"{gemm_type.compute_type.partition('_')[0]}_{type_name(fed)}"
        ).completed()
    requests = tuple(name for name in flags if name not in special)
    return shape, replace(
        gemm_type, special=tuple(special), requests=requests, call=_call(values, library, shape, gemm_type)
    )


def _flags(text: str) -> list[str]:
    """A command gives rocBLAS's flags as bits, and a profile by name."""
    if text.isdecimal() and len(text) < 10:
        return [name for name, bit in ROCBLAS_FLAGS.items() if int(text) & bit]
    words = {
        word.replace("_", "").removeprefix("use").removesuffix("rnz") + ("round" if word.endswith("rnz") else "")
        for word in text.split("|")
    }
    return [name for name in ROCBLAS_FLAGS if name.lower() in words]


def _scalar(values: Mapping[str, str], name: str, default: float) -> float:
    try:
        number = float(values.get(name, "").lstrip("(") or default)
    except ValueError:
        raise InputError(f"{name} must be a number, not {shortened(values[name])!r}") from None
    return default if math.isnan(number) else number  # A library logs NaN for a scalar that is on the device.


def _call(values: Mapping[str, str], library: str, shape: Shape, gemm_type: GemmType) -> Call:
    extents = gemm_type.extents(shape)
    # A client raises a leading dimension that is too small, or 0, to the packed one.
    leading = [
        max(rows, whole_number(values, f"ld{name}", default=0)) for name, (rows, _) in zip("abcd", extents, strict=True)
    ]
    if "ldd" not in values:
        leading[3] = leading[2]
    gaps = None
    if values.get("batching") == "_strided_batched" or (shape.batch > 1 and "stride_a" in values):
        sizes = [pitch * columns for pitch, (_, columns) in zip(leading, extents, strict=True)]
        gaps = tuple(
            whole_number(values, f"stride_{name}", default=size) - size
            for name, size in zip("abcd", sizes, strict=True)
        )
        gaps = gaps if library == "rocblas" or any(gaps) else None
    atomics = {"atomics_allowed": True, "atomics_not_allowed": False}
    said = [
        allows
        for name, allows in atomics.items()
        if values.get(name, "") not in _OFF or values.get("atomics_mode") == name
    ]
    bias_type = type_name(values["bias_type"]) if gemm_type.bias and values.get("bias_type", "").endswith("_r") else ""
    aux_type = (
        type_name(values["aux_type"]) if gemm_type.auxiliary and values.get("aux_type", "").endswith("_r") else ""
    )
    if (source := values.get("bias_source") or "d") not in ("a", "b", "d"):
        raise InputError(f"bias_source must be a, b or d, not {shortened(source)!r}")
    return Call(
        library,
        _scalar(values, "alpha", 1),
        _scalar(values, "beta", 0),
        tuple(pitch - rows for pitch, (rows, _) in zip(leading, extents, strict=True)),
        gaps,
        is_in_place=values.get("outofplace", "") in _OFF,
        workspace_bytes=whole_number(values, "workspace") if "workspace" in values else None,
        allows_atomics=said[-1] if said else None,
        activation=values.get("activation_type", "") if gemm_type.activation else "",
        bias_source=source if gemm_type.bias and gemm_type.gradient and not gemm_type.activation else "d",
        bias_type="" if bias_type == gemm_type.usual_bias_type else bias_type,
        auxiliary_type="" if aux_type == gemm_type.output_type else aux_type,
        is_fnuz=any("fnuz" in values.get(f"{name}_type", "") for name in "abcd"),
    )
