"""Reads the lists of tests that the clients take with `--yaml`."""

from collections.abc import Iterator
from itertools import product
from math import prod

import yaml

from ....calls.commands import is_rocblas_gemm, unknown_names, with_rocblas_defaults
from ....plumbing.errors import InputError
from ....plumbing.progress import checkpoint
from ....plumbing.words import shortened
from ...entries import Entry
from .findings import LogFindings

_MOST_GEMMS = 100_000
_LABELS = {"name", "category", "unit_check", "norm_check", "timing", "gpu_arch", "os_flags"}
_Values = dict[str, str]


class _Expander:
    """A list offers alternatives, and a mapping gives several values at once whatever its key."""

    def __init__(self) -> None:
        self._room = 10 * _MOST_GEMMS

    def cases(self, node: yaml.Node, key: str = "") -> list[_Values]:
        self._spend(1)
        if isinstance(node, yaml.ScalarNode):
            return [{key.lower(): node.value.lower()}]
        if isinstance(node, yaml.SequenceNode) and key != "<<":
            return [case for item in node.value for case in self.cases(item, key)]
        if isinstance(node, yaml.SequenceNode):
            parts = [self.cases(item) for item in reversed(node.value)]
        else:
            pairs = sorted(node.value, key=lambda pair: pair[0].value != "<<")
            parts = [self.cases(value, str(name.value)) for name, value in pairs]
        self._spend(4 * prod(map(len, parts)))
        return [{name: text for part in choice for name, text in part.items()} for choice in product(*parts)]

    def _spend(self, steps: int) -> None:
        checkpoint()
        self._room -= steps
        if self._room < 0:
            raise InputError(f"the list makes too many combinations; keep it under {_MOST_GEMMS:,} GEMMs")


def _root_of(content: bytes) -> yaml.Node | None:
    try:
        return yaml.compose(content, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        hint = "; included files are not read, so copy its values in" if "alias" in str(error.problem) else ""
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"this list of tests cannot be read: {error.problem}{hint}", line=line) from None
    except yaml.YAMLError:
        raise InputError("this list of tests holds a character that YAML does not allow") from None


def _entry(values: _Values, line: int, findings: LogFindings) -> Entry:
    findings.unknown_names.update(set(unknown_names(values)) - _LABELS)
    function = values.get("rocblas_function") or values.get("function", "")
    if not function:
        raise InputError("it gives no function")
    if function != "matmul" and not is_rocblas_gemm(function):
        raise InputError(f"{shortened(function)!r} is not a GEMM function")
    if not (values.keys() & {"a_type", "precision"} or "rocblas_function" in values):
        raise InputError("it gives no a_type or precision")
    if function == "matmul":
        return findings.entry(values, "hipblaslt", line)
    if "a_type" in values:
        values.setdefault("precision", values["a_type"])
    return findings.entry(with_rocblas_defaults(values), "rocblas", line)


def _entries(root: yaml.Node | None, findings: LogFindings) -> Iterator[Entry]:
    sections = {str(key.value): node for key, node in root.value} if isinstance(root, yaml.MappingNode) else {}
    tests, expander = sections.get("Tests", root), _Expander()
    if not isinstance(tests, yaml.SequenceNode):
        raise InputError("Tests must be a list", line=tests.start_mark.line + 1 if tests else 1)
    if "include" in sections:
        findings.note("Included files are not read.")
    defaults = expander.cases(sections["Defaults"]) if "Defaults" in sections else [{}]
    if len(defaults) != 1:
        raise InputError("Defaults must give one value for each name", line=sections["Defaults"].start_mark.line + 1)
    for test in tests.value:
        for case in expander.cases(test):
            with findings.reading(line := test.start_mark.line):
                yield _entry(defaults[0] | case, line, findings)


def listed_tests(content: bytes, findings: LogFindings) -> list[Entry]:
    try:
        return list(_entries(_root_of(content), findings))
    except RecursionError:
        raise InputError("this list of tests is nested too deeply, or holds itself") from None
