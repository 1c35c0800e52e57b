"""Reads the lines in which rocBLAS and hipBLASLt trace their arguments."""

import re

from ....bench.amd.output import cells_of
from ....calls.commands import with_rocblas_defaults
from ....plumbing.errors import InputError
from ....plumbing.words import shortened

_DESCRIPTION = re.compile(r"(\w+)desc=\[([^\]]*)\]")
_SETTING = re.compile(r"(\w+)=([^\s\]]+)")
_TYPES = {
    **{"16f": "f16", "16bf": "bf16", "32f": "f32", "64f": "f64", "8i": "i8", "32i": "i32", "32xf": "xf32"},
    **{"8f_e4m3": "f8", "8f_e5m2": "bf8", "8f_e4m3_fnuz": "f8_fnuz", "8f_e5m2_fnuz": "bf8_fnuz"},
    **{"6f_e2m3": "f6", "6f_e3m2": "bf6", "4f_e2m1": "f4", "32f_16f": "f32_f16", "32f_16bf": "f32_bf16"},
}
_EPILOGUE_WORDS = {
    "default": {},
    "ext": {},
    "bias": {"bias_vector": "1"},
    "aux": {"use_e": "1"},
    "bgrad": {"bias_vector": "1", "gradient": "1"},
    **{f"bgrad{side}": {"bias_vector": "1", "gradient": "1", "bias_source": side} for side in "ab"},
    **{name: {"activation_type": name} for name in ("relu", "gelu", "swish", "clamp", "sigmoid")},
    **{f"d{name}": {"activation_type": name, "gradient": "1", "use_e": "1"} for name in ("relu", "gelu")},
}


def _rocblas_names(function: str) -> list[str]:
    """The arguments in the order of the function's declaration."""
    is_extended = "_ex" in function

    def matrix(name: str) -> list[str]:
        stride = [f"stride_{name}"] if "_strided" in function else []
        return [name, *([f"{name}_type"] if is_extended else []), f"ld{name}", *stride]

    names = ["rocblas_function", "transa", "transb", "m", "n", "k", "alpha", *matrix("a"), *matrix("b"), "beta"]
    names += matrix("c") + (matrix("d") if is_extended else []) + (["batch_count"] if "_batched" in function else [])
    return names + (["compute_type", "algo", "solution_index", "flags"] if is_extended else [])


def rocblas_trace_values(text: str) -> dict[str, str]:
    cells = cells_of(text.lower())
    names = _rocblas_names(cells[0])
    if cells[-1].startswith("atomics"):
        names.append("atomics_mode")
    if "gemmt" not in cells[0] and len(cells) != len(names):
        raise InputError(f"{cells[0]} has {len(names) - 1} arguments, and this line gives {len(cells) - 1}")
    values = dict(zip(names, cells, strict=False))
    values["outofplace"] = "1" if values.get("d", values.get("c")) != values.get("c") else ""
    return with_rocblas_defaults(values)


def _type_of(text: str) -> str:
    if not (name := _TYPES.get(text.partition("_")[2])):
        raise InputError(f"{shortened(text.upper())!r} is not a known data type")
    return f"{name}_r"


def hipblaslt_trace_values(text: str) -> dict[str, str]:
    text = text.lower()
    parts = {name: dict(_SETTING.findall(settings)) for name, settings in _DESCRIPTION.findall(text)}
    outer = dict(_SETTING.findall(_DESCRIPTION.sub("", text)))
    try:
        compute, a, d = parts["compute"], parts["a"], parts["d"]
        values = {f"trans{side}": compute[f"trans{side}"].removeprefix("op_") for side in "ab"}
        values |= {"m": d["rows"], "n": d["cols"], "k": a["cols" if values["transa"] == "n" else "rows"]}
        values |= {"alpha": outer["alpha"], "beta": outer["beta"], "batch_count": d.get("batch_count", "1")}
        values["compute_type"] = _type_of(compute["computetype"])
        for name in "abcd":
            values |= {f"{name}_type": _type_of(parts[name]["type"]), f"ld{name}": parts[name]["ld"]}
            if "batch_stride" in parts[name]:
                values[f"stride_{name}"] = parts[name]["batch_stride"]
        epilogue = compute["epilogue"]
    except KeyError as error:
        raise InputError(f"this trace line is not whole, since it lacks {error.args[0]!r}") from None
    for word in epilogue.removeprefix("epilogue_").split("_"):
        if word not in _EPILOGUE_WORDS:
            raise InputError(f"{shortened(epilogue.upper())!r} is not a known epilogue")
        values |= _EPILOGUE_WORDS[word]
    if "bias_vector" in values and compute.get("biastype", "").partition("_")[2] in _TYPES:
        values["bias_type"] = _type_of(compute["biastype"])
    if "workspacesizeinbytes" in outer:
        values["workspace"] = outer["workspacesizeinbytes"]
    values["outofplace"] = "1" if outer.get("c") != outer.get("d") else ""
    return values
