"""Reads the logs and results of hipBLASLt, rocBLAS and TunableOp."""

import csv
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import attrgetter
from pathlib import Path

import numpy as np

from ...bench.amd.output import printed_results
from ...calls.commands import NotAGemmError, gemm_of, values_of, whole_number
from ...plumbing.errors import InputError, Problem
from ...plumbing.lines import Lines
from ...plumbing.progress import checkpoint
from ...plumbing.signatures import outside_comments
from ...plumbing.words import shortened
from ..entries import Entry, fastest, global_index
from ..override_keys import collisions
from .source import Reading, ReadOptions, Source

CALL = re.compile(
    rb"hipblaslt-bench +-|rocblas-bench +-|- \{ ?(?:rocblas_)?function:|"
    rb"ScaledGemm\w{0,20}TunableOp_|Gemm\w{0,20}TunableOp_"
)
"""Where a logged call starts. Launchers put a rank or a time before it."""
OVERRIDE_COLUMNS = """
    transA,transB,grouped_gemm,batch_count,m,n,k,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,ldd,stride_d,a_type,
    b_type,c_type,d_type,compute_type,scaleA,scaleB,scaleC,scaleD,amaxD,activation_type,bias_vector,bias_type,
    rotating_buffer,hipblaslt-Gflops,hipblaslt-GB/s,us,solution_index,gcnArchName,CUs
""".replace(",", " ").split()
"""ROCm 6.4 writes these with no header."""
_TUNABLE_TYPES = re.compile(r"Float[48]_e\dm\d(?:fn)?(?:uz|_x2)?|[^_]+")
_TUNABLE_SIZES = re.compile(r"([ntc]{2})_(\d+)_(\d+)_(\d+)(?:_B_(\d+))?")
_TUNABLE_LEADING = re.compile(r"_ld_(\d+)_(\d+)_(\d+)")
_OVERRIDE_ROW = re.compile(r"\s*[NTC],[NTC],")
_RESULT_FRAME = re.compile(r"\s*(?:(?:\[\d+\]:)?transA,|--(?:Solution|kernel) |Git Version:|Winner:)")
_INDEX_NAMES = ("solution_index", "soulution_index", "solution index")
_CHUNK_LINES = 1 << 14
MOST_PROBLEMS = 1000
_OTHER, _BLANK = range(2)

_Call = tuple[Entry, list[tuple[str, str]]]
"""With a problem's code and message for each part that it can do without and that could not be read."""


def _seconds(text: str, per_second: float) -> float | None:
    """The libraries write 0 for what they have not timed."""
    try:
        time = float(text.replace(",", "."))
    except ValueError:
        time = math.nan
    if not 0 <= time < math.inf:
        raise InputError(f"the time must be a finite number from 0 up, not {shortened(text)!r}")
    return time / per_second or None


def _call_of(values: Mapping[str, str], library: str, time_name: str = "us") -> _Call:
    """From the lower-case names that the libraries use, in commands, profiles and results alike."""
    shape, gemm_type = gemm_of(values, library)
    seconds, index, doubts = None, None, []
    if time_name in values:
        try:
            seconds = _seconds(values[time_name], 1e3 if time_name == "ms" else 1e6)
        except InputError as error:
            doubts.append(("unread-time", f"this call counts as not timed: {error.message}"))
    if text := next(filter(None, map(values.get, _INDEX_NAMES)), None):
        try:
            index = global_index(text, library)
        except InputError as error:
            doubts.append(("unread-index", f"this call has no global index: {error.message}"))
    calls = whole_number(values, "call_count", default=1)
    return Entry(shape, gemm_type, calls, seconds, index, library=library), doubts


def logged_call(text: str) -> Entry:
    """`text` starts where `CALL` matched. Raises `InputError`, saying why, if it is not a GEMM."""
    return _logged(text)[0]


def _logged(text: str) -> _Call:
    if "TunableOp_" in text[:64]:
        return _tunable(text)
    return _call_of(*values_of(text))


def _tunable(text: str) -> _Call:
    # A spreadsheet may have saved it again, with its own separator, quotes and decimal mark.
    separator = found[0] if (found := re.search("[,;\t]", text)) else ","
    cells = next(csv.reader([text[:4000].partition("\r")[0]], delimiter=separator, skipinitialspace=True))
    operator, signature, solution, milliseconds, *_ = *(cell.strip(' "') for cell in cells), "", "", ""
    name, _, types = operator.partition("TunableOp_")
    *types, _ = _TUNABLE_TYPES.findall(types) or [""]
    if not (sizes := _TUNABLE_SIZES.match(signature)) or len(types) not in (1, 3):
        raise InputError(f"{shortened(f'{operator},{signature}')} is not an operator with its sizes")
    values: dict[str, str] = dict(zip(("transposes", "m", "n", "k", "batch"), sizes.groups("1"), strict=True))
    values |= dict(zip(("a_type", "b_type", "d_type"), types, strict=False))
    if leading := _TUNABLE_LEADING.search(signature):
        values |= dict(zip(("lda", "ldb", "ldc"), leading.groups(), strict=True))
    if "StridedBatched" in name:
        values["batching"] = "_strided_batched"
    if types[0] == "tf32":
        values |= {"a_type": "f32", "compute_type": "xf32"}
    values["bias"] = "1" if "Bias" in name or re.search("_bias_(?!None)", signature) else ""
    values["scales"] = ("vector" if "_rw_1" in signature else "scalar") if name.startswith("Scaled") else ""
    if solution or milliseconds:  # An untuned file has neither.
        values["ms"] = milliseconds
    if chosen := re.fullmatch(r"Gemm_(Hipblaslt|Rocblas)_(?:[NT]{2}_)?(.+)", solution):
        values["solution_index"] = chosen[2]
    entry, doubts = _call_of(values, chosen[1].lower() if chosen else "", "ms")
    return entry._replace(kind=replace(entry.kind, call=replace(entry.kind.call, library=""))), doubts


class Log:
    """Parses each distinct call once, however often it is repeated."""

    def __init__(self, lines: Lines) -> None:
        self.is_used = np.zeros(len(lines), bool)
        self.faults: list[Problem] = []
        self._lines = lines
        calls = list(self._calls())
        has_results = not self.is_used.all() and (b"-Gflops" in lines.source or b"Git Version: " in lines.source)
        results = list(self._results()) if has_results else []
        self.faults.sort(key=attrgetter("line"))
        logged = {entry[:2] for entry in calls}
        self.entries = [*calls, *(entry._replace(calls=int(entry[:2] not in logged)) for entry in fastest(results))]

    def _entry(self, read: Callable[[], _Call], line: int) -> Entry | None:
        try:
            entry, doubts = read()
        except NotAGemmError:
            return None
        except InputError as error:
            entry, doubts = None, [("unread-call", f"this call is left out: {error.message}")]
        room = MOST_PROBLEMS - len(self.faults)
        self.faults += [Problem("warning", code, message, line + 1) for code, message in doubts[:room]]
        return entry and entry._replace(line=line + 1)

    def _calls(self) -> Iterator[Entry]:
        lines, number_of = self._lines, {b"": _OTHER, b" ": _BLANK}
        numbers = np.empty(len(lines), np.int32)

        def number(line: bytes) -> int:
            found = CALL.search(line)
            if not found:
                return _OTHER if line.strip() else _BLANK
            return number_of.setdefault(line[found.start() :].rstrip(), len(number_of))

        for start in range(0, len(lines), _CHUNK_LINES):
            checkpoint(start / len(lines) / 2)
            texts = lines.split(start, min(start + _CHUNK_LINES, len(lines)))
            numbered = {line: number(line) for line in dict.fromkeys(texts)}
            numbers[start : start + len(texts)] = list(map(numbered.__getitem__, texts))
        present, firsts, counts = (each.tolist() for each in np.unique(numbers, return_index=True, return_counts=True))
        is_gemm, texts = np.zeros(len(number_of), bool), list(number_of)
        is_gemm[_BLANK] = True  # Not worth counting or showing.
        for call, line, count in zip(present, firsts, counts, strict=True):
            checkpoint((1 + call / len(texts)) / 2)
            if call > _BLANK and (entry := self._entry(partial(_logged, texts[call].decode(errors="replace")), line)):
                is_gemm[call] = True
                yield entry._replace(calls=entry.calls * count) if count > 1 else entry
        self.is_used = is_gemm[numbers]

    def _results(self) -> Iterator[Entry]:
        others = np.flatnonzero(~self.is_used).tolist()
        texts = [self._lines.text(line, 4000) for line in others]
        found = dict(printed_results(texts))
        for place, text in enumerate(texts):
            checkpoint()
            is_row, has_header = bool(_OVERRIDE_ROW.match(text)), place > 0 and "transA" in texts[place - 1]
            is_repeat = is_row and has_header and place > 1 and texts[place - 2].startswith("Winner:")
            self.is_used[others[place]] = is_repeat or bool(_RESULT_FRAME.match(text))
            if is_row and not has_header and len(cells := text.strip().split(",")) == len(OVERRIDE_COLUMNS):
                found[place] = dict(zip(map(str.lower, OVERRIDE_COLUMNS), cells, strict=True))
        overrides: dict[str, list[Entry]] = {"hipblaslt": [], "hipblaslt-6.4": []}
        for place, values in sorted(found.items()):
            library = "rocblas" if "rocblas-gflops" in values else "hipblaslt"
            if entry := self._entry(partial(_call_of, values, library), others[place]):
                self.is_used[others[place]] = True
                if "gcnarchname" in values:
                    overrides["hipblaslt" if "transA" in texts[place - 1] else "hipblaslt-6.4"].append(entry)
                yield entry
        for form, rows in overrides.items():
            self.faults += islice(collisions(rows, form), MOST_PROBLEMS)


def _owns(head: bytes) -> bool:
    return bool(outside_comments(CALL, head) or outside_comments(_RESULTS, head))


def _may_own(content: bytes) -> bool:
    """A table's comment may name the program that its shapes came from."""
    return bool(_SIGNATURE.search(content) and _SIGNATURE.search(re.sub(rb"(?m)^(?:\xef\xbb\xbf)?#.*", b"", content)))


def _read(content: bytes, _path: Path | None, _options: ReadOptions) -> Reading:
    log = Log(lines := Lines(content))
    return Reading(
        log.entries, lines, ["Graph replay can hide calls from a log."], log.faults, np.flatnonzero(~log.is_used)
    )


_RESULTS = re.compile(rb"(?:hipblaslt|rocblas)-Gflops|Git Version: |Validator,PT_VERSION")
_SIGNATURE = re.compile(b"|".join([CALL.pattern, _RESULTS.pattern]))
SOURCE = Source("log", "*.log *.txt *.csv *.yaml", _read, _owns, _may_own)
