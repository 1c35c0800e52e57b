"""Reads one line of a hipBLASLt, rocBLAS or TunableOp log."""

import math
import re
from collections.abc import Mapping

from ..errors import InputError
from ..shape import Shape
from ..words import shortened
from .entries import Entry, kind_of

CALL = re.compile(
    rb"hipblaslt-bench +-|rocblas-bench +-|- \{ ?(?:rocblas_)?function:|"
    rb"ScaledGemm\w{0,20}TunableOp_|Gemm\w{0,20}TunableOp_"
)
"""Where a logged call starts. Launchers put a rank or a time before it."""
OVERRIDE_COLUMNS = """
    transA,transB,grouped_gemm,batch_count,m,n,k,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,ldd,stride_d,a_type,
    b_type,c_type,d_type,compute_type,scaleA,scaleB,scaleC,scaleD,amaxD,activation_type,bias_vector,bias_type,
    rotating_buffer,hipblaslt-Gflops,hipblaslt-GB/s,us,solution_index,gcnArchName,CUs
""".replace(",", " ").split()
"""ROCm 6.4 writes these with no header."""
_OPTION = re.compile(r" --?(\w+)(?:[ =]+(?!-[-a-z])(\S+))?")
_PAIR = re.compile(r"""(\w+): *["']?([^,"'} ]*)""")
_ROCBLAS_GEMM = re.compile(r"(?:rocblas_)?([sdhcz])?gemm(_batched|_strided_batched)?(?:_ex3?)?(?:_64)?")
_TUNABLE_TYPES = re.compile(r"Float[48]_e\dm\d(?:fn)?(?:uz|_x2)?|[^_]+")
_TUNABLE_SIZES = re.compile(r"([ntc]{2})_(\d+)_(\d+)_(\d+)(?:_B_(\d+))?")


def _whole(values: Mapping[str, str], *names: str, default: int | None = None) -> int:
    for name in names:
        if (text := values.get(name)) is not None:
            if not text.isdecimal() or len(text) > 19:
                raise InputError(f"{name} must be a whole number, not {shortened(text)!r}")
            return int(text)
    if default is None:
        raise InputError(f"it gives no {names[0]}")
    return default


def entry_of(values: Mapping[str, str], library: str) -> Entry:
    """From the lower-case names that the libraries use, in commands, profiles and results alike."""
    m, n, k = (_whole(values, axis, f"size{axis}") for axis in "mnk")
    shape = Shape(m, n, k, _whole(values, "batch_count", "batch", default=1))
    texts = (values.get(name) for name in ("solution_index", "soulution_index", "solution index"))
    index = next((int(text) for text in texts if text and re.fullmatch(r"-?\d{1,10}", text)), None)
    if library == "rocblas":  # It shows Tensile's index plus 1, lately negated, and 0 for its own pick.
        index = abs(index) - 1 if index else None
    try:
        seconds = float(values["us"]) / 1e6 if "us" in values else None
    except ValueError:
        seconds = None
    seconds, index = seconds if seconds and 0 < seconds < math.inf else None, index if (index or 0) >= 0 else None
    return Entry(shape, kind_of(values), _whole(values, "call_count", default=1), seconds, index, library=library)


def logged_call(text: str) -> Entry:
    """`text` starts where `CALL` matched. Raises `InputError`, saying why, if it is not a GEMM."""
    if "TunableOp_" in text[:64]:
        return _tunable(text)
    lower = text.lower()
    pairs = _PAIR.findall(lower) if lower[0] == "-" else _OPTION.findall(lower)
    values = {name: value or "1" * (lower[0] != "-") for name, value in pairs}
    is_rocblas = lower.startswith("rocblas") or "rocblas_function" in values
    if is_rocblas:
        function = values.get("rocblas_function") or values.get("f") or values.get("function", "")
        if not (found := _ROCBLAS_GEMM.fullmatch(function)):
            raise InputError(f"{shortened(function) or 'this'} is not a GEMM")
        values["r"] = found[1] or values.get("r", "f32")
        if "_ex" not in function:
            values["compute_type"] = values.get("precision") or values["r"]
        values["pointer_batch"] = "1" * (found[2] == "_batched")
        if values.get("math_mode") == "1" and values.get("a_type", values["r"]) in ("f32_r", "f32", "s"):
            values["compute_type"] = "xf32"
    else:
        values.setdefault("r", "f16")
    values.setdefault("transa", values.get("transposea", "n"))
    return entry_of(values, "rocblas" if is_rocblas else "hipblaslt")


def _tunable(text: str) -> Entry:
    # A spreadsheet may have saved it again, with its own separator, quotes and decimal mark.
    separator = found[0] if (found := re.search("[,;\t]", text)) else ","
    operator, signature, solution, milliseconds, *_ = [
        *(cell.strip(' "\r\n') for cell in text.split(separator)),
        "",
        "",
        "",
    ]
    name, _, types = operator.partition("TunableOp_")
    *types, _ = _TUNABLE_TYPES.findall(types) or [""]
    if not (sizes := _TUNABLE_SIZES.match(signature)) or len(types) not in (1, 3):
        raise InputError(f"{shortened(f'{operator},{signature}')} is not an operator with its sizes")
    values: dict[str, str] = dict(zip(("transposes", "m", "n", "k", "batch"), sizes.groups("1"), strict=True))
    values |= dict(zip(("a_type", "b_type", "d_type"), types, strict=False))
    if types[0] == "tf32":
        values |= {"a_type": "f32", "compute_type": "xf32"}
    values["bias"] = "1" * bool("Bias" in name or re.search("_bias_(?!None)", signature))
    values["scales"] = ("vector" if "_rw_1" in signature else "scalar") * name.startswith("Scaled")
    if chosen := re.fullmatch(r"Gemm_(Hipblaslt|Rocblas)_(?:[NT]{2}_)?(-?\d+)", solution):
        values["solution_index"] = chosen[2]
    entry = entry_of(values | {"us": milliseconds.replace(",", ".")}, chosen[1].lower() if chosen else "")
    return entry._replace(seconds=entry.seconds and entry.seconds * 1e3)
