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


def report(options: Namespace, results: Iterable[tuple[Any, object]], *, single: bool) -> None:
    """Print each result's text as it comes, or all their data as JSON: an object for one input, else a list."""
    if options.json:
        data = [data for data, _ in results]
        if data or not single:
            print(to_json(data[0] if single else data), end="")
    else:
        for _, text in results:
            print(printable(str(text)), flush=True)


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
