"""What `info`, `check`, `export` and `shot` do for a TVM target."""

from argparse import Namespace
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ...engine import InputError, Shape, load
from ...engine.bench.recipes import parse_recipe
from ...engine.document import Document
from ...engine.errors import blaming
from ...engine.gemm import Operation
from ...engine.target.build import Build, Kernel
from ...engine.target.cores import core_table
from ...engine.target.document import TargetFile
from ...engine.target.parser import json_text
from .options import choice_of, selector_of

_FORMS = ("target-json", "target-string")


def opened(word: Path) -> Document:
    """A file, or a target typed in its place."""
    return TargetFile.typed(word) or load(word)


def target_file(word: Path) -> TargetFile:
    if not isinstance(document := opened(word), TargetFile):
        raise InputError("this is not a TVM target", path=word)
    return document


def kernel_of(options: Namespace, shape: Shape) -> Kernel:
    if options.kernel_from:
        selector = selector_of(load(options.kernel_from), options)
        with blaming(options.kernel_from):
            return Kernel.of(choice_of(selector, shape, Namespace(path=options.kernel_from, kernel=options.kernel)))
    if options.kernel is not None:
        raise InputError("--kernel needs --from, the file that holds it")
    kernel = Kernel(operation=Operation(options.element))
    return (
        replace(kernel, label="a typed schedule", recipe=parse_recipe(options.schedule)) if options.schedule else kernel
    )


def build_of(document: TargetFile, options: Namespace) -> Build:
    if len(options.shapes) != 1 and options.format not in _FORMS:
        raise InputError("a kernel is compiled for one shape; name one, such as 64x64x64")
    shape = next(iter(options.shapes), Shape(1, 1, 1))
    return Build(document.target, shape, kernel_of(options, shape), options.name)


def described(document: TargetFile, options: Namespace) -> tuple[dict[str, Any], list[str]]:
    target, summary = document.target, document.summary()
    lines = _aligned([*target.facts()])
    forms = {"option string": summary["option_string"] or "-", "JSON": json_text(target)}
    lines += ["", *_aligned([*forms.items(), ("compiled for", summary["compiled_for"])])]
    if options.cores:
        summary["cores"] = cores = core_table()
        lines += ["", *_aligned([tuple(cores[0]), *(tuple(core.values()) for core in cores)])]
    if options.shape:
        kernel = kernel_of(options, options.shape)
        targets = [target, *([target_file(options.beside).target] if options.beside else [])]
        listings = [Build(each, options.shape, kernel).compiled() for each in targets]
        summary["kernels"] = [each.summary() | {"inner_loop": each.loop} for each in listings]
        facts = [each.facts() for each in listings]
        rows = [("", *(each.name for each in targets)), *((name, *(each[name] for each in facts)) for name in facts[0])]
        loops = zip_longest(*(each.aligned_loop.splitlines() for each in listings), fillvalue="")
        lines += ["", f"  {options.shape}, {kernel.operation}, from {kernel.label}"]
        lines += [*_aligned(rows), "", *_aligned([*loops])]
        lines += [f"  warning: {warning}" for each in listings for warning in each.warnings]
    elif options.beside or options.kernel_from or options.schedule:
        raise InputError("a kernel is compiled for one shape; name it with --shape")
    return summary, lines


def _aligned(rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
