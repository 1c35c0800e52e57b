"""Reads sizes as people type them, for the shape bar, the command line and tables."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from .errors import InputError
from .words import listed, shortened

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"\+?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][-+]?\d{1,2})?")
_KILO = re.compile(r"(\d{1,12}(?:\.\d{1,10})?)[kK]")
_TIMES = re.compile(r"[xX×*]")
_NAME = re.compile(r"(?i)(?:(?<![\w.])(m|n|k|b|batch|batch_count)\s*[=:]|(?<!\S)--?(m|n|k|batch_count)[=\s])")
_LIST_SEPARATORS = (re.compile(r"[,;]?\s+|;"), re.compile(r"\s*[,;]\s*|\s+"))
"""A comma with no space after it may group thousands, as the first takes it, or divide sizes, as the second does."""
_LABELS = ("M", "N", "K", "batch")
_MOST_CHARACTERS = 200


def parse_number(name: str, text: str) -> Decimal:
    if not _DECIMAL.fullmatch(text):
        raise InputError(f"{name} must be a number, not {shortened(text)!r}" if text else f"{name} is empty")
    return Decimal(text.replace(",", "."))


def parse_count(name: str, text: str, *, has_decimal_commas: bool = False) -> int:
    if grouped := _GROUPED.fullmatch(text):
        if re.fullmatch(r"\d+[.,]000", text) and (grouped[1] == "." or has_decimal_commas):
            readings = f"{text[:-4]} or {text[:-4]}000"
            raise InputError(f"{name} is {text}, which could be {readings}; write it with digits only")
        return int(parse_number(name, text.replace(grouped[1], "")))
    if "," in text and not has_decimal_commas and _DECIMAL.fullmatch(text):
        raise InputError(f"{name} must be one whole number, not {text}")
    return _whole(name, text, parse_number(name, text))


def parse_size(name: str, text: str, *, has_decimal_commas: bool = False) -> int:
    if kilo := _KILO.fullmatch(text):
        return _whole(name, text, Decimal(kilo[1]) * 1024)
    return parse_count(name, text, has_decimal_commas=has_decimal_commas)


def _whole(name: str, text: str, number: Decimal) -> int:
    if number != int(number):
        raise InputError(f"{name} must be a whole number, not {text}")
    return int(number)


def is_one_size(text: str) -> bool:
    """`4,096` and `1,000,000` are each one size, but `128,256,512` is a shape."""
    text = text.strip()
    return any(form.fullmatch(text) for form in (_GROUPED, _DECIMAL, _KILO)) and not _list_readings(text)


def parse_sizes(text: str) -> tuple[int, ...]:
    bare = text.strip().strip("()[]{}").strip()
    if len(bare) <= _MOST_CHARACTERS:
        if _NAME.match(bare):
            return _named_sizes(bare)
        if len(parts := _TIMES.split(bare)) in (3, 4):
            with suppress(InputError):
                return _sizes(parts)
        readings = _list_readings(bare)
        if len(readings) > 1:
            spellings = listed(["x".join(map(str, sizes)) for sizes in readings], "or")
            raise InputError(f"{text!r} could be {spellings}; write the one that you mean")
        if readings:
            return readings[0]
    raise InputError(f"{shortened(text)!r} is not a shape: write MxNxK or MxNxKxB, such as 6144x64x4096")


def _sizes(parts: list[str]) -> tuple[int, ...]:
    return tuple(parse_size(label, part.strip()) for label, part in zip(_LABELS, parts, strict=False))


def _list_readings(text: str) -> list[tuple[int, ...]]:
    readings = []
    for separator in _LIST_SEPARATORS:
        parts = separator.split(text)
        # The 096 of 4,096 is not a size of its own.
        if len(parts) in (3, 4) and not any(re.match(r"0\d", part) for part in parts):
            with suppress(InputError):
                readings.append(_sizes(parts))
    return list(dict.fromkeys(readings))


def _label(name: re.Match[str]) -> str:
    letter = (name[1] or name[2])[0].upper()
    return "batch" if letter == "B" else letter


def _named_sizes(text: str) -> tuple[int, ...]:
    names, values = list(_NAME.finditer(text)), {}
    for name, end in zip(names, [*(each.start() for each in names[1:]), len(text)], strict=True):
        if (label := _label(name)) in values:
            raise InputError(f"{text!r} gives {label} twice")
        values[label] = text[name.end() : end].strip().rstrip(",;")
    if missing := [label for label in _LABELS[:3] if label not in values]:
        raise InputError(f"{text!r} is not a whole shape: it lacks {listed(missing)}")
    return _sizes([values[label] for label in _LABELS if label in values])


def starts_a_shape(word: str) -> bool:
    return bool(re.match(r"[(\[]?\d", word) or _NAME.match(word))


def rejoined(words: Iterable[str]) -> list[str]:
    """Join the words that a shell split one shape into, as it does `4096, 1, 4096` and `m=8 n=1 k=8`."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined and starts_a_shape(joined[-1]) else ""
        name, named = _NAME.match(word), set(map(_label, _NAME.finditer(last)))
        if name and named:
            continues = _label(name) not in named
        else:
            continues = last and (word in ("x", "×") or (last.endswith((",", "x", "×")) and starts_a_shape(word)))
        if continues:
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined
