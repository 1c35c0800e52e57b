"""The names under which libraries, logs and tables give the parts of a GEMM's type."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..domain.gemm_type import GemmType
from ..plumbing.errors import InputError
from ..plumbing.words import shortened

_SPELLINGS = {
    "f32": "s float float32 fp32 single",
    "f64": "d double float64 fp64",
    "f16": "h half float16 fp16",
    "bf16": "b bfloat16",
    "xf32": "x tf32 xfloat32",
    "f8": "fp8 f8_fnuz float8 float8_e4m3fn float8_e4m3fnuz float8_fnuz",
    "bf8": "b8 bf8_fnuz bfloat8 float8_e5m2 float8_e5m2fnuz bfloat8_fnuz",
    "i8": "int8 qasymm8",
    "i32": "int32",
    "c32": "c f32_c complexfloat c10::complex<float>",
    "c64": "z f64_c complexdouble c10::complex<double>",
    "f32_f16": "f32_fast_f16",
    "f32_bf16": "f32_fast_bf16",
    "f6": "fp6",
    "bf6": "",
    "f4": "fp4 float4_e2m1fn_x2",
    "i8x4": "int8x4",
    "i64": "int64",
}
_TYPES = {word: name for name, words in _SPELLINGS.items() for word in (name, *words.split())}
_TRANSPOSES = re.compile("[NTC]{2}", re.IGNORECASE)
_OFF = ("", "0", "false", "no", "n", "none", "off")
_ON = ("1", "true", "yes", "y", "x", "on")
_WHOLE = re.compile(r"(\d+)(?:[.,]0+)?")
_ACTIVATIONS = re.compile(
    r"d?(?:relu|gelu)|(?:clipped|leaky)_?relu|gelu_?scaling|swish|silu|sigmoid|tanh|clamp|abs|exp"
)
_SCALE_MODE = re.compile("[2-9]")
"""hipBLASLt numbers its block formats from 3."""
_ALSO_ON = {"activation": _ACTIVATIONS, "grouped": re.compile(r"\d+")}  # A result gives the number of GEMMs.


def type_name(word: str) -> str:
    """Ours, from any library's spelling."""
    plain = word.strip().lower().removeprefix("torch.").removeprefix("c_").removesuffix("_r")
    if plain not in _TYPES:
        raise InputError(f"{shortened(word)!r} is not a known data type, such as bf16 or f32_r")
    return _TYPES[plain]


def _plain(text: str) -> str:
    """A spreadsheet or a data frame may have saved 0 as 0.0."""
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text.lower()


def is_on(name: str, text: str, also_on: re.Pattern[str] | None = None) -> bool:
    if (word := _plain(text)) in _OFF:
        return False
    if word in _ON or (also_on and also_on.fullmatch(word)):
        return True
    known = "none or a known function, such as gelu" if also_on is _ACTIVATIONS else "on or off, such as 1 or false"
    raise InputError(f"{name} must be {known}, not {shortened(text)!r}")


_SWITCHES = {
    "bias": ("bias_vector", "bias"),
    "activation": ("activation_type", "activation"),
    "output_scales": ("scalec", "scaled", "output_scales"),
    "alpha_vector": ("scalealpha_vector", "alpha_vector"),
    "auxiliary": ("use_e", "auxiliary"),
    "gradient": ("gradient",),
    "grouped": ("grouped_gemm", "grouped"),
    "amax": ("amaxd", "amax"),
    "pointer_batch": ("pointer_batch",),
}
_TEXTS = {
    "a": ("transa", "transposea", "trans_a", "transpose_a"),
    "b": ("transb", "transposeb", "trans_b", "transpose_b"),
    "both": ("transposes", "trans", "layout"),
    "a_type": ("a_type", "input_type", "precision", "r", "data_type", "dtype", "type"),
    "b_type": ("b_type",),
    "output_type": ("d_type", "output_type", "c_type"),
    "compute_type": ("compute_type",),
    "scales": ("scalea", "scaleb", "scales"),
}
KIND_KEYS = tuple(key for table in (_TEXTS, _SWITCHES) for keys in table.values() for key in keys)
"""The lower-case names under which logs and tables give the parts of a kind."""


def kind_of(values: Mapping[str, str]) -> GemmType:
    return _kind_of(tuple(map(values.get, KIND_KEYS)))


@lru_cache(1024)
def _kind_of(texts: tuple[str | None, ...]) -> GemmType:
    values = {key: text.strip() for key, text in zip(KIND_KEYS, texts, strict=True) if text}
    for key, is_known in (
        ("type", lambda text: text.lower().removesuffix("_r") in _TYPES),
        ("layout", _TRANSPOSES.fullmatch),
    ):
        if not is_known(values.get(key, "")):  # These columns often describe the layer instead.
            values.pop(key, None)
    given = {name: next(filter(None, map(values.get, keys)), "") for name, keys in _TEXTS.items()}
    letters = [
        "T" if _plain(word) in _ON else "N" if word and _plain(word) in _OFF else word
        for word in (given["a"], given["b"])
    ]
    transposes = (given["both"] or ("".join(letter or "N" for letter in letters) if any(letters) else "")).upper()
    if transposes and not _TRANSPOSES.fullmatch(transposes):
        raise InputError(f"transposes are two of N, T and C, such as TN, not {shortened(transposes)!r}")
    types = {name: type_name(given[name]) for name in given if name.endswith("_type") and given[name]}
    switches = {
        name: True in {is_on(key, values.get(key, ""), _ALSO_ON.get(name)) for key in keys}
        for name, keys in _SWITCHES.items()
    }
    scales = _scales({_plain(values.get(key, "")) for key in _TEXTS["scales"]} - set(_OFF))
    return GemmType(transposes, **types, **switches, scales=scales).completed()  # pyright: ignore[reportArgumentType]


def _scales(modes: set[str]) -> str:
    if not modes:
        return ""
    if unknown := sorted(
        mode for mode in modes - {*_ON, "scalar", "vector", "block"} if not _SCALE_MODE.fullmatch(mode)
    ):
        raise InputError(f"scales are none, scalar, vector, block or a mode's number, not {shortened(unknown[0])!r}")
    if modes <= {*_ON, "scalar"}:
        return "scalar"
    return "vector" if modes <= {*_ON, "2", "vector"} else "block"
