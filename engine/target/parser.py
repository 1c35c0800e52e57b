"""Reads a target from a tag, JSON or an option string, and writes the last two."""

import json
import re
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from ..plumbing.errors import InputError
from ..plumbing.files import parse_json
from ..plumbing.words import listed, shortened
from .quoting import pieces, unquoted
from .target import Target

_COMMON = {"keys": tuple, "libs": tuple, "device": str, "tag": str, "model": str, "host": Target}
_COMMON |= {"from_device": int, "target_device_type": int}
_FAST_MATH = ("fast-math", *(f"fast-math-{part}" for part in ("nnan", "ninf", "nsz", "arcp", "contract", "reassoc")))
KINDS: dict[str, dict[str, type]] = {
    "llvm": _COMMON
    | dict.fromkeys(("mcpu", "mtriple", "mfloat-abi", "mabi", "jit"), str)
    | {"mattr": tuple, "cl-opt": tuple, "num-cores": int, "opt-level": int, "vector-width": int}
    | dict.fromkeys(_FAST_MATH, bool),
    "c": _COMMON | {"mcpu": str, "march": str, "workspace-byte-alignment": int, "constants-byte-alignment": int},
}
_PI_4 = {"kind": "llvm", "mtriple": "aarch64-linux-gnu", "mcpu": "cortex-a72", "mattr": ["+neon"], "num-cores": 4}
TAGS: dict[str, dict[str, Any]] = {"raspberry-pi/4b-aarch64": _PI_4 | {"host": _PI_4}}
_TYPE_NAMES = {str: "text", int: "an integer", bool: "true or false", tuple: "an array of text", Target: "a target"}
_MOST_HOSTS = 16
_MOST_CHARACTERS = 1 << 16


def parse_target(text: str) -> Target:
    """Raise `InputError` where TVM refuses the text."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"a target may have at most {_MOST_CHARACTERS:,} characters", line=1)
    try:
        return _from_text(text, 0)
    except InputError as error:
        error.line = error.line or 1
        raise


def json_text(target: Target) -> str:
    return json.dumps(target.to_data())


def option_string(target: Target) -> str:
    """Raise `InputError` for the few targets that only JSON can say."""
    for name, value in target.options.items():
        with suppress(InputError):
            if parse_target(str(alone := Target(target.kind, {name: value}))) == alone:
                continue
        raise InputError(f"an option string cannot hold this target's {name}; only JSON can")
    return str(target)


def _shown(text: object) -> str:
    return shortened(repr(text))


def _host(value: str | dict[str, Any], depth: int) -> Target:
    if depth >= _MOST_HOSTS:
        raise InputError(f"hosts are nested more than {_MOST_HOSTS} deep")
    return _from_text(value, depth + 1) if isinstance(value, str) else _from_data(value, depth + 1)


def _from_text(text: str, depth: int) -> Target:
    if text in TAGS:
        return _from_data(TAGS[text], depth)
    if text.startswith("{"):
        return _from_data(parse_json(text.encode(errors="replace")), depth, text)
    return _from_options(text, depth)


def _options_of(kind: object) -> dict[str, type]:
    if not isinstance(kind, str) or kind not in KINDS:
        known = listed([*KINDS, *TAGS])
        raise InputError(f"{_shown(kind)} is not a kind or tag that gemmscope reads; it reads {known}")
    return KINDS[kind]


def _type_of(name: str, kind: str, types: dict[str, type]) -> type:
    if name in types:
        return types[name]
    if other := next((each for each in KINDS if name in KINDS[each]), None):
        hint = f"it belongs to kind {other}"
    elif name == "features":
        hint = "TVM derives features, and refuses to be given them"
    elif close := get_close_matches(name, types, 1, 0.7):
        hint = f"did you mean {close[0]}?"
    else:
        hint = f"it has {listed(sorted(types))}"
    raise InputError(f"kind {kind} has no option {_shown(name)}: {hint}")


def _from_options(text: str, depth: int) -> Target:
    if not (words := pieces(text, " ")[::-1]):
        raise InputError("the target is empty; write one such as llvm -mcpu=cortex-m55")
    at, kind = words.pop()
    options: dict[str, Any] = {}
    try:
        types = _options_of(kind)
        while words:
            at, word = words.pop()
            if not word.startswith("-"):
                raise InputError(f"the option {_shown(word)} must start with a dash")
            name, equals, value = word.lstrip("-").partition("=")
            if not equals:
                value = words.pop()[1] if words and not words[-1][1].startswith("-") else "1"
            if not name or not value:
                raise InputError(f"the option {_shown(word)} has no {'value' if name else 'name'}")
            if name in options:
                raise InputError(f"{name} is given twice")
            options[name] = _from_word(name, value, _type_of(name, kind, types), depth)
    except InputError as error:
        raise InputError(error.message, column=at + 1) from None
    return Target(kind, options)


def _from_word(name: str, written: str, wanted: type, depth: int) -> Any:
    text = unquoted(written)
    if wanted is str:
        return text.strip(" ")
    if wanted is tuple:
        return tuple(_from_word(name, item, str, depth) for _, item in pieces(text, ","))
    if wanted is Target:
        return _host(text, depth)
    if text.lower() in ("true", "false"):
        return wanted(text.lower() == "true")
    digits = re.match(r"\s*([-+]?)0*([0-9]{1,11})", text)
    if not digits or not -(2**31) <= (number := int(digits[1] + digits[2])) < 2**31:
        raise InputError(f"{name} must be a 32-bit integer, true or false, not {_shown(text)}")
    return wanted(number)


def _from_data(data: dict[str, Any], depth: int, text: str = "") -> Target:
    if "kind" not in data and isinstance(tag := data.get("tag"), str) and tag in TAGS:
        data = TAGS[tag] | data
    if "kind" not in data:
        raise InputError('a JSON target needs "kind", such as "llvm"')
    name, kind, options = "kind", data["kind"], {}
    try:
        types = _options_of(kind)
        for name, value in data.items():
            if name != "kind" and not name.startswith("feature."):  # New TVM prints what it derived.
                options[name] = _from_json(name, value, _type_of(name, kind, types), depth)
    except InputError as error:
        if (at := text.find(f'"{name}"')) < 0:
            raise InputError(error.message) from None
        raise InputError(error.message, line=text.count("\n", 0, at) + 1, column=at - text.rfind("\n", 0, at)) from None
    return Target(kind, options)


def _from_json(name: str, value: Any, wanted: type, depth: int) -> Any:
    if wanted is Target and isinstance(value, str | dict):
        return _host(value, depth)
    if wanted is tuple and isinstance(value, list) and all(isinstance(item, str) for item in value):
        return tuple(value)
    if (wanted in (int, bool) and isinstance(value, int)) or (wanted is str and isinstance(value, str)):
        return wanted(value)
    raise InputError(f"{name} must be {_TYPE_NAMES[wanted]}, not {shortened(json.dumps(value))}")
