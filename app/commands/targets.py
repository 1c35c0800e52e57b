"""What `info`, `check`, `export` and `shot` do for a TVM target.

Every command imports this module, so the compiler is imported only where it is used.
"""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine import InputError, Shape, load
from ...engine.domain.document import Document
from ...engine.domain.gemm import Operation
from ...engine.domain.recipes import parse_recipe
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.words import aligned
from ...engine.requests.query import choices_in
from ...engine.target.document import TargetFile
from ...engine.target.parser import json_text
from .options import Focus

if TYPE_CHECKING:
    from ...engine.target.build import Kernel

_table = partial(aligned, indent="  ")


def opened(word: Path) -> Document:
    """Open a file, or a target typed in its place."""
    return TargetFile.typed(word) or load(word)


def target_file(word: Path) -> TargetFile:
    if not isinstance(document := opened(word), TargetFile):
        raise InputError("this is not a TVM target", path=word)
    return document


def kernel_for(focus: Focus, shape: Shape) -> "Kernel":
    from ...engine.target.build import Kernel

    if focus.kernel_from:
        with blaming(focus.kernel_from):
            return Kernel.of(choices_in(load(focus.kernel_from), focus.query, [shape], focus.kernel)[0])
    if focus.kernel is not None:
        raise InputError("--kernel needs --from, the file that holds it")
    operation = Operation(focus.element)
    if focus.schedule:
        return Kernel("a typed schedule", operation, parse_recipe(focus.schedule))
    return Kernel(operation=operation)


def described_target(document: TargetFile, focus: Focus) -> tuple[dict[str, Any], list[str]]:
    target, summary = document.target, document.summary()
    forms = {"option string": summary["option_string"] or "-", "JSON": json_text(target)}
    lines = [*_table([*target.facts()]), "", *_table([*forms.items(), ("compiled for", summary["compiled_for"])])]
    if focus.cores:
        from ...engine.target.cores import core_table

        summary["cores"] = cores = core_table()
        lines += ["", *_table([tuple(cores[0]), *(tuple(core.values()) for core in cores)])]
    if focus.shape:
        summary["kernels"], loops = _compiled(document, focus, focus.shape)
        lines += ["", *loops]
    elif focus.beside or focus.kernel_from or focus.schedule:
        raise InputError("a kernel is compiled for one shape; name it with --shape")
    return summary, lines


def _compiled(document: TargetFile, focus: Focus, shape: Shape) -> tuple[list[dict[str, Any]], list[str]]:
    kernel = kernel_for(focus, shape)
    targets = [document.target, *([target_file(focus.beside).target] if focus.beside else [])]
    from ...engine.target.build import Build

    listings = [Build(each, shape, kernel).compiled() for each in targets]
    facts = [each.facts() for each in listings]
    rows = [("", *(each.name for each in targets)), *((name, *(each[name] for each in facts)) for name in facts[0])]
    loops = zip_longest(*(each.aligned_loop.splitlines() for each in listings), fillvalue="")
    lines = [f"  {shape}, {kernel.operation}, from {kernel.label}", *_table(rows), "", *_table([*loops])]
    lines += [f"  warning: {warning}" for each in listings for warning in each.warnings]
    return [each.summary() | {"inner_loop": each.loop} for each in listings], lines
