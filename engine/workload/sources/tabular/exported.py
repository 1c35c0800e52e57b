"""Reads back the Kind, Call and GPU cells of a workload that gemmscope exported."""

import re
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from ....calls.spellings import type_name
from ....domain.call import Call
from ....domain.clients import ROCBLAS_FLAGS
from ....domain.devices import Gpu
from ....domain.gemm_type import GemmType
from ....plumbing.errors import InputError
from ....plumbing.words import shortened

_KIND = re.compile(r"(?:(?![NTC]{2}$)(\w+)(?:×(\w+))?)?(?:→(\w+))?(?: ?in (\w+))? ?([NTC]{2})?")
_SWITCHES = {field.name.replace("_", " "): field.name for field in fields(GemmType) if field.default is False}
_REQUESTS = ROCBLAS_FLAGS.keys() - {"StochasticRounding"}
_NUMBER = r"(-?(?:\d+(?:\.\d+)?(?:e[-+]\d{1,2})?|inf))"
_BYTE_UNITS = ("bytes", "kB", "MB", "GB", "TB")
_GPU = re.compile(r"(?:(.+) \()?(gfx\w+|unknown)(?::(\d{1,5}))?\)?")


def is_export(names: list[str]) -> bool:
    return {"kind", "calls", "share"} <= set(names)


@lru_cache(1024)
def exported_kind(text: str, call: str) -> GemmType:
    # An apostrophe keeps a spreadsheet from running `+bias` as a formula.
    types, *features = (part.strip() for part in text.removeprefix("'").removeprefix("not said").split("+"))
    if not (found := _KIND.fullmatch(types)):
        raise InputError(f"{shortened(text)!r} is not a kind of GEMM, such as bf16 TN +bias")
    a, b, output, compute = (type_name(word) if word else "" for word in found.groups()[:4])
    if a == "xf32":
        a, compute = "f32", "xf32"
    said: dict[str, Any] = {"special": (), "requests": ()}
    for feature in features:
        if feature in _SWITCHES:
            said[_SWITCHES[feature]] = True
        elif feature.endswith(" scales"):
            said["scales"] = feature.removesuffix(" scales")
        else:
            is_request = feature in _REQUESTS or feature.startswith("Experimental")
            said["requests" if is_request else "special"] += (feature,)
    return GemmType(found[5] or "", a, b, output or a, compute, **said, call=_call(call)).completed()


def _call(text: str) -> Call:
    call = Call()
    for part in filter(None, text.split(", ")):
        if found := re.fullmatch(f"(alpha|beta) {_NUMBER}", part):
            call = replace(call, **{found[1]: float(found[2])})
        elif found := re.fullmatch(r"ld([abcd]) \+(\d{1,18})", part):
            padding = dict(zip("abcd", call.padding, strict=True)) | {found[1]: int(found[2])}
            call = replace(call, padding=tuple(padding.values()))
        elif found := re.fullmatch(rf"workspace (\d{{1,3}}(?:\.\d+)?) ({'|'.join(_BYTE_UNITS)})", part):
            call = replace(call, workspace_bytes=round(float(found[1]) * 1000 ** _BYTE_UNITS.index(found[2])))
        elif found := re.fullmatch("bias of ([A-D])", part):
            call = replace(call, bias_source=found[1].lower())
        elif part.endswith(" bias"):
            call = replace(call, bias_type=type_name(part.removesuffix(" bias")))
        elif part in ("atomics", "no atomics"):
            call = replace(call, allows_atomics=part == "atomics")
        elif re.fullmatch(r"\w+", part):
            call = replace(call, activation=part)
        elif part != "unpacked batches":
            raise InputError(f"{shortened(part)!r} is not a known part of a call")
    return call


def exported_gpu(text: str) -> Gpu | None:
    if not text:
        return None
    if not (found := _GPU.fullmatch(text)):
        raise InputError(f"{shortened(text)!r} is not a GPU, such as gfx942:304")
    return Gpu(found[2], int(found[3]) if found[3] else None, found[1] or "")
