"""Prints results as text or as JSON."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from ...engine import InputError
from ...engine.plumbing.records import to_json


def printable(text: str) -> str:
    """Keep text from files from sending commands to the terminal, or failing in its encoding."""
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", text)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def write_out(content: str | bytes) -> None:
    """Write all of it to standard output, or raise `InputError`, as when the disk is full."""
    if isinstance(content, str):
        content = content.encode(sys.stdout.encoding or "utf-8", "backslashreplace")
    # Below the buffer, a short write shows, and nothing is left to fail again at exit.
    stream, rest = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer), memoryview(content)
    try:
        sys.stdout.flush()
        while rest:
            rest = rest[stream.write(rest) :]
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"the output cannot be written: {error.strerror or error}") from error


def wrapped(line: str, width: int, hang: int = 2) -> str:
    """Indent the later lines by `hang` more than the first. Paths and options stay whole."""
    if len(line) <= width:
        return line
    indent = " " * (len(line) - len(line.lstrip()) + hang)
    return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)


def _fitted(text: str, stream: TextIO) -> str:
    """Wrap text for a terminal. A pipe gets whole lines, for `grep` and editors."""
    if not stream.isatty():
        return text
    width = shutil.get_terminal_size().columns
    return "\n".join(wrapped(line, width) for line in text.split("\n"))


def say(text: object, *, wraps: bool = False) -> None:
    text = printable(str(text))
    write_out(f"{_fitted(text, sys.stdout) if wraps else text}\n")


def warn(message: object) -> None:
    print(_fitted(f"gemmscope: {printable(str(message))}", sys.stderr), file=sys.stderr)


def report(results: Iterable[tuple[Any, object]], *, as_json: bool, single: bool = True, wraps: bool = False) -> None:
    """Print each result's text as it comes, or all their data as JSON: an object for one input, else a list.

    If the reader has had enough, as `head` does, the command still gets to give its exit status.
    """
    with suppress(BrokenPipeError):
        if not as_json:
            for _, text in results:
                say(text, wraps=wraps)
        elif (data := [data for data, _ in results]) or not single:
            write_out(to_json(data[0] if single else data))


def each_file(paths: list[Path], describe: Callable[[Path], Any], *, as_json: bool, wraps: bool = False) -> int:
    """Report on every file, carrying on past those that cannot be read."""
    failures = []

    def results() -> Iterable[tuple[Any, str]]:
        for path in paths:
            try:
                yield describe(path)
            except InputError as error:
                failures.append(error)
                warn(error)

    report(results(), as_json=as_json, single=len(paths) == 1, wraps=wraps)
    return 2 if failures else 0
