"""Checks what is read back from the results store, where SQLite lets any column hold anything."""

import json
import math
from collections.abc import Mapping
from types import NoneType
from typing import Any

import numpy as np

from ..domain.timing import Timing
from ..plumbing.errors import InputError

Types = type | tuple[type, ...]
NUMBER = int, float
_SECONDS = 1e-15, 1e15
_FACTS: dict[str, Types] = {"index": int, "origin": dict}
"""These facts are acted on. The rest are only shown."""
_ORIGIN: dict[str, Types] = {"architecture": str, "name": str, "problem_type": dict, "logic_index": (int, NoneType)}


def require_types(data: Mapping[str, Any], types: Mapping[str, Types], within: str = "") -> None:
    for name, wanted in types.items():
        if not isinstance(value := data.get(name), wanted) or (isinstance(value, float) and not math.isfinite(value)):
            place = f"'{name}' in '{within}'" if within else f"'{name}'"
            raise InputError(f"{place} is missing or of the wrong type")


def json_object(text: Any, name: str) -> dict[str, Any]:
    require_types({name: text}, {name: str})
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"'{name}' is not JSON") from None
    require_types({name: data}, {name: dict})
    return data


def stored_timing(name: str, flops: int, detail: Any, facts: Any, samples: Any) -> Timing:
    require_types({"detail": detail, "samples": samples}, {"detail": str, "samples": bytes})
    taken = () if len(samples) % 8 else tuple(np.frombuffer(samples, "<f8").tolist())
    timing = Timing(name, detail, flops, taken, json_object(facts, "facts"))
    if not taken or not all(0 <= seconds < _SECONDS[1] for seconds in taken) or timing.median < _SECONDS[0]:
        raise InputError("'samples' does not hold times")
    require_types(timing.facts, {fact: wanted for fact, wanted in _FACTS.items() if fact in timing.facts}, "facts")
    if "origin" in timing.facts:
        require_types(timing.facts["origin"], _ORIGIN, "facts")
    return timing
