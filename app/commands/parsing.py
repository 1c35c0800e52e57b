"""A parser whose errors are short and suggest a spelling, and the types of the options' values."""

import re
import textwrap
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NoReturn

from ...engine import InputError, Shape
from ...engine.plumbing.sizes_text import rejoined
from ...engine.plumbing.words import listed
from .printing import wrapped


def suggestion(word: str, known: Iterable[str]) -> str | None:
    close = get_close_matches(word.lower(), list(known), 1)
    return f"did you mean {close[0]}?" if close else None


class _Formatter(HelpFormatter):
    """Keeps the line breaks of descriptions, and never breaks a name at its hyphen."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(wrapped(indent + line, width, hang=2 * ("\n" in text)) for line in text.strip().split("\n"))


class CommandParser(ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str | None = None) -> None:
        super().__init__(prog, usage, description, epilog, formatter_class=_Formatter)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removeprefix('argument ')}\nSee `{self.prog} --help`.")

    def options(self, words: Sequence[str]) -> Namespace:
        # First, because the value after a misspelt option would be taken for a shape and blamed in its place.
        for word in words[: words.index("--")] if "--" in words else words:
            name, known = word.partition("=")[0], self._option_string_actions
            if re.fullmatch(r"--[\w-]+", name) and not any(option.startswith(name) for option in known):
                self.error("; ".join(filter(None, [f"there is no option {name}", suggestion(name, known)])))
        return self.parse_intermixed_args(words)

    def _check_value(self, action: Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            hint = suggestion(value, action.choices) or f"choose {listed(action.choices, 'or')}"
            raise ArgumentError(action, f"there is no {value!r}; {hint}")


class EditStep(Action):
    """Collects several options in one list, in the order given."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: object, option_string: str | None = None
    ) -> None:
        namespace.steps = [*(namespace.steps or ()), (self.const, values)]


def shape(text: str) -> Shape:
    try:
        return Shape.parse(text)
    except InputError as error:
        raise ArgumentTypeError(error.message) from None


class Shapes(Action):
    """Reads a list of shapes, any of which the shell may have split into several words."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None
    ) -> None:
        try:
            namespace.shapes = [Shape.parse(text) for text in rejoined(values)]
        except InputError as error:
            raise ArgumentError(self, error.message) from None


def pixels(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{3,4})x([0-9]{3,4})", text)):
        raise ArgumentTypeError("write a width and a height from 100 to 9999, such as 1280x720")
    return int(found[1]), int(found[2])


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (limit := float(text)) < 1e9:
            return limit
    raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def count(text: str, least: int = 0) -> int:
    if not text.isdecimal() or len(text) > 9 or int(text) < least:
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to 999999999")
    return int(text)


def positive(text: str) -> int:
    return count(text, 1)
