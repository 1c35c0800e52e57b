"""A parser whose errors are short and suggest a spelling, and the types of the options' values."""

import math
import re
import shutil
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace, RawTextHelpFormatter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from typing import Any, NoReturn

from ...engine import InputError, Shape
from ...engine.calls.commands import CLIENT, parse_command
from ...engine.plumbing.sizes_text import rejoined
from ...engine.plumbing.words import listed
from .printing import wrapped

_HELP_COLUMN = 24


def suggestion(word: str, known: Iterable[str]) -> str | None:
    close = get_close_matches(word.lower(), list(known), 1)
    return f"did you mean {close[0]}?" if close else None


def _one_of(choices: Collection[str], convert: Callable[[str], str], text: str) -> str:
    if (value := convert(text)) in choices:
        return value
    hint = suggestion(value, choices) or f"choose {listed(choices, 'or')}"
    raise ArgumentTypeError(f"there is no {value!r}; {hint}")


def _filled(text: str, width: int) -> str:
    return "\n".join(wrapped(line, width, hang=2 if "\n" in text else 0) for line in text.strip().split("\n"))


class Adder:
    """Adds options to a parser or a group. It wraps their help, since argparse would break names at hyphens."""

    def __init__(self, group: Any, names: list[str], width: int) -> None:
        self._group, self._names, self._width = group, names, width

    def __call__(self, *names: str, help: str, **settings: Any) -> None:
        if "choices" in settings:
            settings["type"] = partial(_one_of, settings["choices"], settings.get("type", str))
        text = _filled(help, max(self._width - _HELP_COLUMN, 11))
        self._names += self._group.add_argument(*names, help=text, **settings).option_strings

    def group(self, title: str, description: str = "") -> "Adder":
        group = self._group.add_argument_group(title, _filled(description, self._width - 2) or None)
        return Adder(group, self._names, self._width)

    def exclusive(self) -> "Adder":
        return Adder(self._group.add_mutually_exclusive_group(), self._names, self._width)


class CommandParser(ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str = "") -> None:
        width = max(shutil.get_terminal_size().columns - 2, 11)
        description, epilog = _filled(description, width), _filled(epilog, width)
        super().__init__(prog, usage, description, epilog or None, formatter_class=RawTextHelpFormatter)
        self._known = ["--help"]
        self.add = Adder(self, self._known, width)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removeprefix('argument ')}\nSee `{self.prog} --help`.")

    def options(self, words: Sequence[str]) -> Namespace:
        # Names are checked first, because the value after a misspelt option would be blamed as a bad shape.
        known = [name for name in self._known if name.startswith("--")]
        for word in words[: words.index("--")] if "--" in words else words:
            name = word.partition("=")[0]
            if re.fullmatch(r"--[\w-]+", name) and not any(option.startswith(name) for option in known):
                self.error("; ".join(filter(None, [f"there is no option {name}", suggestion(name, known)])))
        return self.parse_intermixed_args(words)


class EditStep(Action):
    """Collects several options in one list, in the order given."""

    def __call__(self, parser: object, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        namespace.steps = [*(namespace.steps or ()), (self.const, values)]


def shape(text: str) -> Shape:
    try:
        return Shape.parse(text)
    except InputError as error:
        raise ArgumentTypeError(error.message) from None


class Shapes(Action):
    """Reads a list of shapes, any of which the shell may have split into several words."""

    def __call__(self, parser: object, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        try:
            namespace.shapes = [Shape.parse(text) for text in rejoined(values)]
        except InputError as error:
            raise ArgumentError(self, error.message) from None


class ShapesOrCommands(Action):
    """Reads shapes, and bench commands that are each quoted as one word."""

    def __call__(self, parser: object, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        try:
            namespace.gemms = [
                parse_command(text) if CLIENT.search(text) else Shape.parse(text) for text in rejoined(values)
            ]
        except InputError as error:
            raise ArgumentError(self, error.message) from None


def number(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return value
    raise ArgumentTypeError(f"{text!r} is not a number")


def byte_count(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,15}) ?(?:([KMG])(?:iB)?)?", text, re.IGNORECASE)):
        raise ArgumentTypeError(f"{text!r} is not a number of bytes, such as 33554432 or 32M")
    return int(found[1]) * 1024 ** " KMG".index((found[2] or " ").upper())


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
