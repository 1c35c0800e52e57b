"""Builds spelt values from PyYAML's events, which alone decide what the text means."""

from collections.abc import Iterator
from contextlib import contextmanager
from sys import intern
from typing import Any, NamedTuple

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent
from yaml.reader import ReaderError

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from ..parts.spelt import DoubleQuoted, Items, SingleQuoted, Spelt

MAX_DEPTH = 100
_TOO_DEEP = f"nesting is deeper than the limit of {MAX_DEPTH} levels"
_MAX_ALIASED_VALUES = 1_000_000
_UNCOUNTED_ALIAS_USE = 300
"""A piece counts against the limit once however often it recurs, which is safe only while it adds little."""


class Child(NamedTuple):
    """A child is an item of the outermost list or mapping."""

    key: str | None
    value: Spelt
    line: int


class _Anchor(NamedTuple):
    value: Spelt
    size: int
    height: int


class Composer:
    """It reads one file's pieces in order, so that an alias finds an anchor of an earlier piece."""

    def __init__(self, file_size: int) -> None:
        self.first_alias: str | None = None
        self.needs_context = False
        """It is set once a piece could mean otherwise if it were moved, dropped or repeated."""
        self._file_size = file_size
        self._alias_limit = _MAX_ALIASED_VALUES + file_size
        self._aliased = 0
        self._anchors: dict[str, _Anchor] = {}
        self._first_line = 1
        self._next: Any = None
        self._whole = False

    @property
    def anchors(self) -> dict[str, Spelt]:
        return {name: anchor.value for name, anchor in self._anchors.items()}

    def children(self, text: bytes, first_line: int = 1, depth: int = 0) -> list[Child]:
        """`text` holds a list or mapping that sits `depth` levels below the root."""
        self._first_line = first_line
        self._whole = len(text) == self._file_size
        self._next = next_event = yaml.CBaseLoader(text).get_event
        with _syntax_errors(text, first_line):
            next_event()
            if type(next_event()) is yaml.StreamEndEvent:
                raise InputError("the file holds only comments", line=first_line)
            start = next_event()
            if type(start) not in (SequenceStartEvent, MappingStartEvent):
                raise self._error("this is not a logic file: expected a list or a mapping", start)
            children = list(self._children(type(start) is MappingStartEvent, depth + 1))
            self.needs_context |= self._next().explicit
            if type(after := next_event()) is not yaml.StreamEndEvent:
                raise self._error("a second YAML document starts here; a logic file holds one", after)
        return children

    def _children(self, keyed: bool, depth: int) -> Iterator[Child]:
        while type(event := self._next()) not in (SequenceEndEvent, MappingEndEvent):
            line = event.start_mark.line + self._first_line
            aliased = self._aliased
            key = self._key(event, depth) if keyed else None
            yield Child(key, self._value(self._next() if keyed else event, depth), line)
            if self._aliased > aliased + _UNCOUNTED_ALIAS_USE:
                self.needs_context = True

    def _value(self, event: Any, depth: int) -> Spelt:
        kind = type(event)
        if kind is ScalarEvent:
            if event.style:
                value = (SingleQuoted if event.style == "'" else DoubleQuoted)(event.value)
                self.needs_context |= event.style in "|>"
            else:
                value = intern(event.value)
        elif kind is AliasEvent:
            return self._alias(event, depth)
        elif depth >= MAX_DEPTH:
            raise self._error(_TOO_DEEP, event)
        elif kind is SequenceStartEvent:
            value = self._items(depth + 1) if depth == 1 else self._list(depth + 1)
        else:
            value = self._mapping(depth + 1)
        if event.anchor is not None:
            self.needs_context |= event.anchor in self._anchors
            self._anchors[event.anchor] = _Anchor(value, *_extent(value))
        return value

    def _list(self, depth: int) -> list[Spelt]:
        items = []
        while type(event := self._next()) is not SequenceEndEvent:
            items.append(self._value(event, depth))
        return items

    def _items(self, depth: int) -> Items:
        items = Items()
        while type(event := self._next()) is not SequenceEndEvent:
            checkpoint(event.start_mark.index / self._file_size if self._whole else None)
            items.lines.append(event.start_mark.line + self._first_line)
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Spelt]:
        mapping = {}
        while type(event := self._next()) is not MappingEndEvent:
            key = self._key(event, depth)
            mapping[key] = self._value(self._next(), depth)
        if "<<" in mapping:
            merged = mapping["<<"] if isinstance(mapping["<<"], list) else [mapping["<<"]]
            if all(isinstance(base, dict) for base in merged):
                del mapping["<<"]
                for base in merged:
                    mapping = base | mapping
        return mapping

    def _key(self, event: Any, depth: int) -> str:
        key = self._value(event, depth)
        if not isinstance(key, str):
            raise self._error("a mapping key must be a word or a number, not a list or a mapping", event)
        return key

    def _alias(self, event: Any, depth: int) -> Spelt:
        anchor = self._anchors.get(event.anchor)
        if anchor is None:
            raise self._error(f"the alias *{event.anchor} has no finished anchor before it", event)
        if depth + anchor.height > MAX_DEPTH:
            raise self._error(_TOO_DEEP, event)
        self._aliased += anchor.size
        if self._aliased > self._alias_limit:
            raise self._error(f"aliases expand past the limit of {self._alias_limit:,} values for this file", event)
        self.first_alias = self.first_alias or event.anchor
        return anchor.value

    def _error(self, message: str, event: Any) -> InputError:
        return InputError(message, line=event.start_mark.line + self._first_line, column=event.start_mark.column + 1)


def _extent(value: Spelt) -> tuple[int, int]:
    """Count the values and levels that an alias to `value` stands for."""
    if isinstance(value, str):
        return 1 + len(value) // 16, 0
    extents = [_extent(item) for item in ([*value, *value.values()] if isinstance(value, dict) else value)]
    return 1 + sum(size for size, _ in extents), 1 + max((height for _, height in extents), default=0)


@contextmanager
def _syntax_errors(text: bytes, first_line: int) -> Iterator[None]:
    try:
        yield
    except ReaderError as error:
        line = text.count(b"\n", 0, error.position) + first_line
        raise InputError(f"this is not UTF-8 text: {error.reason}", line=line) from None
    except yaml.MarkedYAMLError as error:
        mark, context = error.problem_mark, error.context_mark
        assert mark is not None
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and so meets its own limit before ours.
            raise InputError(_TOO_DEEP, line=mark.line + first_line) from None
        message = f"YAML syntax error: {error.problem}"
        if context is not None:
            message += f" {error.context} that starts on line {context.line + first_line}"
        last_line = text.count(b"\n", 0, len(text) - 1)
        if mark.line > last_line:
            raise InputError(f"{message}; the file seems cut short", line=last_line + first_line) from None
        raise InputError(message, line=mark.line + first_line, column=mark.column + 1) from None
