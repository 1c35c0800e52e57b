"""Prints results as text or as JSON."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ...engine import InputError
from ...engine.exports import to_json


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


def say(text: object) -> None:
    write_out(f"{printable(str(text))}\n")


def report(options: Namespace, results: Iterable[tuple[Any, object]], *, single: bool) -> None:
    """Print each result's text as it comes, or all their data as JSON: an object for one input, else a list."""
    if options.json:
        data = [data for data, _ in results]
        if data or not single:
            write_out(to_json(data[0] if single else data))
    else:
        for _, text in results:
            say(text)


def each_file(options: Namespace, describe: Callable[[Path], tuple[Any, str]]) -> int | None:
    """Report on every file, carrying on past those that cannot be read."""
    failures = []

    def results() -> Iterable[tuple[Any, str]]:
        for path in options.paths:
            try:
                yield describe(path)
            except InputError as error:
                failures.append(error)
                print(f"gemmscope: {printable(str(error))}", file=sys.stderr)

    report(options, results(), single=len(options.paths) == 1)
    return 2 if failures else None
