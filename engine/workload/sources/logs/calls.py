"""Reads a log's calls, and counts each once although it may be logged in several forms."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from ....calls.commands import plain_command, unknown_names, values_of
from ....plumbing.errors import InputError
from ...entries import Entry
from .findings import MAY_BE_CUT, LogFindings
from .scanning import CALL, LoggedText
from .trace_lines import hipblaslt_trace_values, rocblas_trace_values
from .tunable import tunable_entry

_RAY_NOTE = re.compile(rb" ?\[repeated \d+x across cluster\].*")
_RAY_WARNING = (
    "Ray hid lines like this one, perhaps with other sizes, so calls are missing; record again with RAY_DEDUP_LOGS=0"
)
_MARKS = (b"-bench", b"function:", b"TunableOp_", b"rocblas_", b"Trace]")
"""Every call has one of these, and they are much quicker to look for."""
_MARK_BYTES = len(b"Trace][rocblaslt_matmul]")
_NEXT_PREFIX = re.compile(rb"(?:(?<!=)\[|\([A-Za-z]|\./).*")
_SHELL_MARK = re.compile(r"""["'|;&>#]""")
_KERNEL_NAME = re.compile(r"kernel_name: *[\"']?(\w+)")
_LOGGED_ROCBLAS = re.compile(r"-f gemm\w* (?:-r \w+ )?--transposeA \w --transposeB \w -m ")
_CLOSED = {
    "command": re.compile(r"--activation_type (?:none|[rg]elu|\w+ )|--flags 0|--atomics_\w*allowed"),
    "profile": re.compile("}"),
    "trace": re.compile("allowed|stream="),
    "tunable": re.compile("}"),
}
"""What shows that nothing which matters was cut from the end of a call."""


def _form_of(text: str) -> str:
    if text[0] == "-":
        return "profile"
    if text.startswith(("rocblas_", "Trace]")):
        return "trace"
    return "command" if text.startswith(("hipblaslt", "rocblas")) else "tunable"


def _pieces(text: bytes) -> list[bytes]:
    """Processes that share a stream can write several calls on one line."""
    if not any(text.find(mark, 16) >= 0 for mark in _MARKS):
        return [text]
    starts = [
        found.start()
        for found in CALL.finditer(text)
        if not (found[0].startswith(b"-") and text.endswith((b"BLAS_PARAMS: ", b",", b", ", b',"'), 0, found.start()))
    ]
    # What comes before a later call is its launcher's prefix, or the client's folder.
    earlier = (text[start:end] for start, end in pairwise(starts))
    return [*(each[:_MARK_BYTES] + _NEXT_PREFIX.sub(b"", each[_MARK_BYTES:]) for each in earlier), text[starts[-1] :]]


class Calls:
    def __init__(self, source: bytes, findings: LogFindings) -> None:
        self._source, self._findings = source, findings
        self._forms: dict[str, list[Entry]] = {"command": [], "profile": [], "trace": [], "tunable": []}
        self._has_warned_of_ray = False

    def add(self, record: LoggedText) -> bool:
        """Say whether the record holds a GEMM."""
        text, has_gemm = record.text, False
        if b"[repeated " in text and (note := _RAY_NOTE.search(text)):
            text = text[: note.start()]
            if not self._has_warned_of_ray:
                self._has_warned_of_ray = True
                self._findings.warn("hidden-calls", _RAY_WARNING, record.line)
        pieces = _pieces(text)
        for place, piece in enumerate(pieces, 1):
            form = _form_of(call := piece.decode(errors="replace").rstrip())
            is_ended = record.has_line_end and place == len(pieces)
            with self._findings.reading(record.line):
                entries = list(self._entries(form, call, record))
                if self._is_cut(form, call, is_ended=is_ended):
                    raise InputError("it is cut off before its end")
                self._forms[form] += entries
                has_gemm = True
                if not is_ended and not _CLOSED[form].search(call):
                    self._findings.warn("unended-call", MAY_BE_CUT, record.line)
        return has_gemm

    def _entries(self, form: str, text: str, record: LoggedText) -> Iterator[Entry]:
        findings = self._findings
        if form == "tunable":
            yield tunable_entry(text, record.line, record.repeats, findings)
        elif text.startswith("rocblas_"):
            yield findings.entry(rocblas_trace_values(text), "rocblas", record.line, record.repeats)
        elif form == "trace":
            yield findings.entry(hipblaslt_trace_values(text), "hipblaslt", record.line, record.repeats)
        else:
            members, library = values_of(
                plain_command(text) if form == "command" and _SHELL_MARK.search(text) else text
            )
            findings.unknown_names.update(unknown_names(members[0]))
            for values in members:
                if "kernel_name" in values or "solution_name" in values:  # The values are in lower case.
                    values["solution_name"] = ""
                    values["kernel_name"] = name[1] if (name := _KERNEL_NAME.search(text)) else ""
                yield findings.entry(values, library, record.line, record.repeats)

    @cached_property
    def _has_logged_commands(self) -> bool:
        return b"--algo_method index --solution_index" in self._source

    def _is_cut(self, form: str, text: str, *, is_ended: bool) -> bool:
        """A person may leave options out, but a library always writes its last ones."""
        if form != "command":
            return form == "profile" and "}" not in text
        if text.endswith("\\"):
            return True
        if text.startswith("hipblaslt-bench --api_method"):
            return "--compute_type" not in text and (not is_ended or self._has_logged_commands)
        if not _LOGGED_ROCBLAS.search(text):
            return False
        last = "--compute_type" if "_ex " in text else "--batch" if "_batched " in text else "--ldc"
        return last not in text and not is_ended

    @property
    def tuned(self) -> list[Entry]:
        return [entry for entry in self._forms["tunable"] if entry.seconds]

    def counted_once(self) -> list[Entry]:
        """A GEMM's calls come from the form that saw most of them, since a summary is written only at exit."""
        untimed = [entry for entry in self._forms["tunable"] if not entry.seconds]
        forms = [own for form, own in self._forms.items() if own and form != "tunable"]
        if len(forms) < 2:
            return [*(forms[0] if forms else []), *untimed]
        sightings: dict[object, dict[int, list[Entry]]] = {}
        for form, entries in enumerate(forms):
            for entry in entries:
                kind = entry.kind  # The forms agree on this much of it.
                key = entry.library, entry.shape, kind.transposes, kind.a_type, kind.output_type
                sightings.setdefault(key, {}).setdefault(form, []).append(entry)
        if any(len(each) > 1 for each in sightings.values()):
            self._findings.note("Calls that are logged in more than one form count once.")
        fullest = (
            max(each.values(), key=lambda own: (sum(entry.calls for entry in own), bool(own[0].kernel_names)))
            for each in sightings.values()
        )
        return [*(entry for entries in fullest for entry in entries), *untimed]
