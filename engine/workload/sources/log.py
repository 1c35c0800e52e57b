"""Reads the logs and results of hipBLASLt, rocBLAS and TunableOp, and the clients' lists of tests."""

import re
from pathlib import Path

import numpy as np

from ...plumbing.lines import Lines
from ...plumbing.signatures import outside_comments
from ...plumbing.words import shortened, some_of
from ..entries import fastest
from .logs.calls import Calls
from .logs.findings import LogFindings
from .logs.results import Result, read_results, rivals
from .logs.scanning import CALL, Scan, uncoloured
from .source import Reading, ReadOptions, Source

_RESULTS = re.compile(rb"(?:hipblaslt|rocblas)-Gflops|Git Version: |Validator,PT_VERSION")
_SIGNATURE = re.compile(b"|".join([CALL.pattern, _RESULTS.pattern]))
_LIST_HEAD_BYTES = 1 << 16
_TESTS = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?Tests:[ \t]*(?:#|$)")
_FUNCTION = rb"function:\s*(?:[-\[\"']\s*)?\w{0,20}(?:matmul|gemm)"
_ANY_FUNCTION = re.compile(_FUNCTION)
_BLOCK_FUNCTION = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[- ]+(?:rocblas_)?" + _FUNCTION)


def _is_test_list(content: bytes) -> bool:
    """A profile's lines are a list too, but they stand amid other output and are read one by one."""
    if b"function:" not in (head := content[:_LIST_HEAD_BYTES]):
        return False
    head = head.replace(b"\r", b"\n")
    return bool(_BLOCK_FUNCTION.search(head) or (_TESTS.search(head) and _ANY_FUNCTION.search(head)))


def _owns(head: bytes) -> bool:
    head = uncoloured(head)
    return bool(outside_comments(CALL, head) or outside_comments(_RESULTS, head)) or _is_test_list(head)


def _may_own(content: bytes) -> bool:
    """A table's comment may name the program that its shapes came from."""
    content = uncoloured(content)
    return bool(_SIGNATURE.search(content) and _SIGNATURE.search(re.sub(rb"(?m)^(?:\xef\xbb\xbf)?#.*", b"", content)))


def _read(content: bytes, _path: Path | None, _options: ReadOptions) -> Reading:
    lines, findings = Lines(content), LogFindings()
    if _is_test_list(content):
        from .logs.client_lists import listed_tests

        return Reading(listed_tests(content, findings), lines, _notes(findings), findings.problems)
    findings.note("Graph replay can hide calls from a log.")
    scan, calls = Scan(lines), Calls(content, findings)
    is_used = scan.used_lines([record.number for record in scan.records() if calls.add(record)])
    entries, results = calls.counted_once(), []
    if not is_used.all() and (b"-Gflops" in content or b"Git Version: " in content):
        results = read_results(lines, is_used, scan.unended_line, findings)
    if timed := [*map(Result, calls.tuned), *results]:
        logged = {entry.key for entry in entries}  # A result times these without being another call.
        entries += [entry._replace(calls=0) if entry.key in logged else entry for entry in fastest(rivals(timed))]
    entries.sort(key=lambda entry: entry.line)
    problems = sorted(findings.problems, key=lambda problem: problem.line or 0)
    candidates = rivals(result.by_solution() for result in results if result.entry.seconds)
    return Reading(entries, lines, _notes(findings), problems, np.flatnonzero(~is_used), candidates=candidates)


def _notes(findings: LogFindings) -> list[str]:
    if names := sorted(map(shortened, findings.unknown_names)):
        findings.note(f"The effect of {some_of(names)} on the pick is not modelled.")
    return list(findings.notes)


SOURCE = Source("log", "*.log *.txt *.csv *.yaml", _read, _owns, _may_own)
