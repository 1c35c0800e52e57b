"""What the headings of a table of shapes mean."""

import re
from collections import Counter
from collections.abc import Sequence

from ....calls.spellings import KIND_KEYS
from ....domain.shape import AXIS_LABELS
from ....plumbing.errors import InputError

_ALIASES = {
    "batch": "b batches batch_count batch_size",
    "calls": "call_count count weight frequency",
    "us": "μs time_us microseconds",
    "ms": "time_ms milliseconds",
    "shape": "mxnxk mxnxkxb size",
    "kernelname": "kernel_name",
    "kernelid": "kernel_id",
    "libtype": "lib_type",
    "scaleab": "scale_ab",
    "solidx": "sol_idx",
}
_NAMES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}
_ONLY_ONCE = {*AXIS_LABELS, *_ALIASES, *KIND_KEYS, "solution_index"}
_TIME = "(?:(?:avg|average|mean|median|kernel|gpu)_)*(?:(?:time|latency|duration|elapsed|runtime)_)?(?:in_)?"
_LOOSE_NAMES = {
    **{axis: re.compile(f"(?:dim|size|gemm)_?{axis}|{axis}_?(?:dim|size)") for axis in "mnk"},
    "shape": re.compile("(?:gemm_|problem_)?(?:shapes?|(?:shapes?_|sizes?_)?m[x_]*n[x_]*k(?:[x_]*b(?:atch)?)?)"),
    "calls": re.compile("(?:num|n|number_of)_?calls|occurrences|invocations"),
    "us": re.compile(_TIME + "(?:[uμ]s|usecs?|microseconds)"),
    "ms": re.compile(_TIME + "(?:ms|msecs?|milliseconds)"),
    "ns": re.compile(_TIME + "(?:ns|nsecs?|nanoseconds)"),
    "seconds": re.compile(_TIME + "(?:secs?|seconds)|(?:time|latency|duration)_s"),
    "total_us": re.compile("total_(?:time_)?[uμ]s"),
    "total_ms": re.compile("total_(?:time_)?ms"),
    "layer": re.compile("name|layer_name"),
    "output_type": re.compile("out(?:put)?_?dtype|out_type"),
}
"""These count only where no other column could mean the same."""


def plain_name(heading: str) -> str:
    return re.sub(r"\W+", "_", heading.casefold()).strip("_")


def names_of(headings: Sequence[str]) -> list[str]:
    names = [_NAMES.get(plain, plain) for plain in map(plain_name, headings)]
    loose = [next((meaning for meaning, form in _LOOSE_NAMES.items() if form.fullmatch(name)), name) for name in names]
    counts = Counter(loose)
    return [meaning if counts[meaning] == 1 else name for name, meaning in zip(names, loose, strict=True)]


def has_sizes(names: Sequence[str]) -> bool:
    return {*"mnk"} <= set(names)


def is_header(cells: Sequence[str]) -> bool:
    return has_sizes(names := names_of(cells)) or "shape" in names


def require_distinct(names: Sequence[str], line: int) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1 and name in _ONLY_ONCE]:
        raise InputError(f"two columns both mean {repeated[0]}", line=line)
