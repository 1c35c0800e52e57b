"""Reads a `hipblaslt-bench` or `rocblas-bench` command, or a line of either library's profile."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..domain.call import Call
from ..domain.clients import ROCBLAS_FLAGS
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.words import listed, shortened, some_of
from .spellings import KIND_KEYS, is_on, kind_of, type_name

CLIENT = re.compile(r"(?:hipblaslt|rocblas)-bench(?=\s|$)")
_OPTION = re.compile(r"\s--?(\w+)(?:[\s=]+(?!-[-a-z])(\S+))?")
_PAIR = re.compile(r"""(\w+): *["']?([^,"'} ]*)""")
_ROCBLAS_GEMM = re.compile(r"(?:rocblas_)?([sdhcz])?gemm(_batched|_strided_batched)?(?:_ex3?)?(?:_64)?")
STREAM_K_SWITCH = "TENSILE_SOLUTION_SELECTION_METHOD=2"
_EMPTY_GROUP_KEY = re.compile(r"grouped_gemm: +(?=m:)")
_SHELL_TAIL = re.compile(r"(?:\s(?:\d?>|#)|[|;&]).*", re.DOTALL)
_PER_GEMM = re.compile(r"(?:size)?[mnk]|ld[a-e]|stride_[a-e]")
_CALL_KEYS = (
    *KIND_KEYS,
    *("flags", "swizzlea", "swizzleb", "swizzle_a", "swizzle_b", "alpha", "beta", "outofplace"),
    *("compute_input_typea", "compute_input_typeb"),
    *("workspace", "atomics_allowed", "atomics_not_allowed", "atomics_mode", "bias_type", "aux_type", "bias_source"),
)
"""All that a GEMM's type depends on, but for how its matrices lie in memory."""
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
    rocblas_function atomics_mode call_count solution_name kernel_name batching pointer_batch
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
    members, library = values_of(command := plain_command(text[clients[0].start() :]))
    (shape, gemm_type), *others = (gemm_of(values, library) for values in members)
    if others:
        shapes = some_of([shape, *(each for each, _ in others)])
        raise InputError(f"this command groups {shapes}; give one at a time, or save it and open it as a workload")
    if STREAM_K_SWITCH in text[: clients[0].start()]:
        gemm_type = replace(gemm_type, requests=(*gemm_type.requests, "ExperimentalStreamK"))
    unread = [f"--{name}" for name, _ in _OPTION.findall(command) if name.lower() not in _KNOWN_OPTIONS]
    return BenchCommand(shape, gemm_type, tuple(unread))


def plain_command(text: str) -> str:
    """Take away what only a shell reads: continuations, quotes, and a pipe, redirection or comment at the end."""
    return _SHELL_TAIL.sub("", re.sub(r"""\\\s|["']""", " ", text))


def unknown_names(values: Mapping[str, str]) -> Iterable[str]:
    return values.keys() - _KNOWN_OPTIONS


def profile_pairs(text: str) -> list[tuple[str, str]]:
    return _PAIR.findall(_EMPTY_GROUP_KEY.sub("grouped_gemm: 1, ", text.lower().partition("}")[0]))


def values_of(text: str) -> tuple[list[dict[str, str]], str]:
    """The values by lower-case name of each GEMM in a command or a profile line, and the library."""
    if text[0] == "-":
        pairs = profile_pairs(text)
    else:
        pairs = [(name, value or "1") for name, value in _OPTION.findall(text.lower())]
    values = dict(pairs)
    if text.startswith("rocblas") or "rocblas_function" in values:
        return [with_rocblas_defaults(values)], "rocblas"
    values.setdefault("transa", values.get("transposea", "n"))
    has_repeats = len(values) < len(pairs)
    values.setdefault("r", "f16")
    if not has_repeats:
        return [values], "hipblaslt"
    sizes: dict[str, list[str]] = {}
    for name, value in pairs:
        if _PER_GEMM.fullmatch(name):
            sizes.setdefault(name, []).append(value)
    if is_on("grouped_gemm", values.get("grouped_gemm", "")):
        return group_members(values, sizes), "hipblaslt"
    if repeated := [name for name in "mnk" if len(sizes.get(name, ())) > 1]:
        raise InputError(f"it gives {repeated[0]} more than once, and is not a grouped call")
    return [values], "hipblaslt"


def group_members(shared: dict[str, str], own: Mapping[str, list[str]]) -> list[dict[str, str]]:
    """Each list in `own` has a value for every GEMM of a grouped call, or one for them all."""
    count = max(map(len, own.values()), default=1)
    for name, texts in own.items():
        if len(texts) not in (1, count):
            raise InputError(f"a group of {count} GEMMs gives {name} {len(texts)} times")
    return [shared | {name: texts[place % len(texts)] for name, texts in own.items()} for place in range(count)]


def is_rocblas_gemm(function: str) -> bool:
    return bool(_ROCBLAS_GEMM.fullmatch(function))


def with_rocblas_defaults(values: dict[str, str]) -> dict[str, str]:
    """Add what the function's name and the client's defaults say."""
    values.setdefault("transa", values.get("transposea", "n"))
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
    return values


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
    shape = Shape(m, n, k, whole_number(values, "batch_count", "batch", default=1))
    texts = tuple(map(values.get, _CALL_KEYS))
    packed = _gemm_type(texts, library, (0, 0, 0, 0), None)
    padding, gaps = _storage(values, library, shape, packed)
    return shape, _gemm_type(texts, library, padding, gaps) if gaps or any(padding) else packed


@lru_cache(4096)  # A log has few types and a great many sizes.
def _gemm_type(
    texts: tuple[str | None, ...], library: str, padding: tuple[int, ...], gaps: tuple[int, ...] | None
) -> GemmType:
    values = {key: text for key, text in zip(_CALL_KEYS, texts, strict=True) if text is not None}
    gemm_type = kind_of(values)
    flags = _flags(values.get("flags", "0"))
    special = [f"SwizzleTensor{side.upper()}" for side in "ab" if _says(values, f"swizzle{side}", f"swizzle_{side}")]
    special += [name for name in flags if name == "StochasticRounding"]
    if fed := [
        type_name(name) for side in "ab" if (name := values.get(f"compute_input_type{side}", "")).endswith("_r")
    ]:
        summed = gemm_type.compute_type.partition("_")[0]
        gemm_type = replace(gemm_type, compute_type=f"{summed}_{'/'.join(dict.fromkeys(fed))}").completed()
    requests = tuple(name for name in flags if name not in special)
    call = replace(_call(values, library, gemm_type), padding=padding, batch_gaps=gaps)
    return replace(gemm_type, special=tuple(special), requests=requests, call=call)


def _says(values: Mapping[str, str], *names: str) -> bool:
    return any(is_on(name, values.get(name, "")) for name in names)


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
    text = values.get(name, "")
    try:
        number = float((text[1:].partition(",")[0] if text.startswith("(") else text) or default)  # Or the real part.
    except ValueError:
        raise InputError(f"{name} must be a number, not {shortened(values[name])!r}") from None
    return default if math.isnan(number) else number  # A library logs NaN for a scalar that is on the device.


def _storage(
    values: Mapping[str, str], library: str, shape: Shape, gemm_type: GemmType
) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
    """The call's padding, and its gaps between batches."""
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
    return tuple(pitch - rows for pitch, (rows, _) in zip(leading, extents, strict=True)), gaps


def _call(values: Mapping[str, str], library: str, gemm_type: GemmType) -> Call:
    atomics = {"atomics_allowed": True, "atomics_not_allowed": False}
    said = [allows for name, allows in atomics.items() if _says(values, name) or values.get("atomics_mode") == name]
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
        is_in_place=not _says(values, "outofplace"),
        workspace_bytes=whole_number(values, "workspace") if "workspace" in values else None,
        allows_atomics=said[-1] if said else None,
        activation=values.get("activation_type", "") if gemm_type.activation else "",
        bias_source=source if gemm_type.bias and gemm_type.gradient and not gemm_type.activation else "d",
        bias_type="" if bias_type == gemm_type.usual_bias_type else bias_type,
        auxiliary_type="" if aux_type == gemm_type.output_type else aux_type,
        is_fnuz=any("fnuz" in values.get(f"{name}_type", "") for name in "abcd"),
    )
