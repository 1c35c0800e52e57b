"""Reads the results that AMD's clients print amid other text."""

import re
from collections.abc import Iterable, Iterator

_HEADER = re.compile(r"\s*(?:\[\d+\]:)?((?:function,)?transA,\s*transB,.*)")
_KERNEL_FACT = re.compile(r"\s*--(solution index|solution name|kernel name):\s*(\S+)", re.IGNORECASE)


def printed_results(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each result's line, and its columns by lower-case name with `solution index`, `solution name` and `kernel name`.

    Releases add and drop columns, so the header line decides. The repeat that follows `Winner:` is left out.
    """
    names: list[str] = []
    result: dict[str, str] = {}
    is_repeat, row = False, 0
    for number, line in enumerate(lines):
        if fact := _KERNEL_FACT.match(line):
            result |= {fact[1].lower(): fact[2]} if result else {}
            continue
        if result:
            yield row, result
            result = {}
        if header := _HEADER.match(line):
            names = [name.strip().lower() for name in header[1].split(",")]
        elif names and len(values := line.split(",")) == len(names):
            result = {} if is_repeat else dict(zip(names, map(str.strip, values), strict=True))
            names, is_repeat, row = [], False, number
        elif line.startswith("Winner:"):
            is_repeat = True
    if result:
        yield row, result
