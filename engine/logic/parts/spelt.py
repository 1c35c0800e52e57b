"""YAML as it was spelt, and its conversion to Python values and back to text.

A spelt value is a list, a dict or a string that holds a scalar's source text. Keeping the text lets an export write
`0.0`, `0` and `false` as it found them: Tensile's C++ reader throws on the wrong one.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import yaml

Spelt = Any


class SingleQuoted(str):
    __slots__ = ()


class DoubleQuoted(str):
    __slots__ = ()


class Items(list[Spelt]):
    """A list just below the root, which knows the line of each item."""

    def __init__(self) -> None:
        self.lines: list[int] = []


_BOOLEANS = {"true": True, "false": False}
_NULLS = ("null", "", "~")
_STYLES = {SingleQuoted: "'", DoubleQuoted: '"'}


def typed(value: Spelt) -> Any:
    """Plain Python data, typed as TensileLite's event loader types it: even a quoted '4' is a number."""
    if isinstance(value, str):
        return _scalar(value)
    if isinstance(value, list):
        return list(map(typed, value))
    return dict(zip(map(_scalar, value), map(typed, value.values()), strict=True))


@lru_cache(1024, typed=True)
def _scalar(value: str) -> Any:
    lower = value.lower()
    if lower in _BOOLEANS:
        return _BOOLEANS[lower]
    if lower in _NULLS and type(value) is str:
        return None
    try:
        return int(value) if value.lstrip("+-").isnumeric() else float(value)
    except ValueError:
        return str(value)


def spelt(value: Any) -> Spelt:
    """Spell Python data. Strings must be plain words or spelt already."""
    if isinstance(value, list | tuple):
        return [spelt(item) for item in value]
    if isinstance(value, dict):
        return {spelt(key): spelt(item) for key, item in value.items()}
    if isinstance(value, str):
        return value
    return "null" if value is None else str(value).lower()


def shown(value: Spelt) -> str:
    """One line for a table cell or a label."""
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown(item)}" for key, item in value.items()) + "}"
    return str(value) or ("null" if type(value) is str else "''")


def to_yaml(value: Spelt, *, is_block: bool = False) -> str:
    """Text in the layout of Tensile's own writer, with every alias written out."""
    return _emitted(_events(value, is_block), 120)


def to_flow(value: Spelt) -> str:
    """One line, which can stand wherever an alias can."""
    outer = yaml.SequenceStartEvent(None, None, True, flow_style=True)
    return _emitted([outer, *_events(value), yaml.SequenceEndEvent()], -1).rstrip()[1:-1]


def _emitted(body: Iterable[yaml.Event], width: int) -> str:
    start = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    end = [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    events = (event for part in (start, body, end) for event in part)
    return yaml.emit(events, Dumper=yaml.CDumper, width=width, allow_unicode=True)


def _events(value: Spelt, is_block: bool = False) -> Iterator[yaml.Event]:
    if isinstance(value, list):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=all(isinstance(item, str) for item in value))
        for item in value:
            yield from _events(item)
        yield yaml.SequenceEndEvent()
    elif isinstance(value, dict):
        short = not is_block and len(value) < 8 and all(isinstance(item, str) for item in value.values())
        yield yaml.MappingStartEvent(None, None, True, flow_style=short)
        for key, item in value.items():
            yield from _events(key)
            yield from _events(item)
        yield yaml.MappingEndEvent()
    else:
        style = _STYLES.get(type(value))
        yield yaml.ScalarEvent(None, None, (True, True), str(value) if value or style else "null", style=style)
