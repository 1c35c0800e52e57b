"""Finds the kind of GEMM that the options name in a library."""

from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine import InputError
from ...engine.domain.gemm_type import GemmType
from ...engine.workload.entries import kind_of

if TYPE_CHECKING:
    from ...engine.library.document import Library
    from ...engine.library.route import Gpu


def kind_of_options(library: "Library", gpu: "Gpu", options: Namespace, *, is_needed: bool = True) -> GemmType:
    """Options need say only as much as it takes to leave one of the library's kinds."""
    types = dict(zip(("a_type", "output_type", "compute_type"), (options.types or "").split(","), strict=False))
    a_type, _, b_type = types["a_type"].replace("×", "/").partition("/")
    features = dict.fromkeys(options.epilogue or (), "1") | {"scales": options.scales or ""}
    asked = kind_of(types | {"a_type": a_type, "b_type": b_type, "transposes": options.transposes or ""} | features)
    named = {"transposes": asked.transposes} | {name: getattr(asked, name) for name in types if types[name]}
    named |= {"b_type": asked.b_type} if a_type else {}
    named |= {part: True for part in options.epilogue or () if getattr(asked.plain, part)}
    kinds = [
        kind for kind in library.kinds(gpu) if all(value in ("", getattr(kind, name)) for name, value in named.items())
    ]
    kinds = [kind for kind in kinds if not kind.features] or kinds
    if asked.is_complete and (len(kinds) != 1 or asked.plain in kinds):
        return asked
    if len(kinds) == 1 or not is_needed:
        return replace(asked, a_type="", b_type="", output_type="", compute_type="").completed([*kinds, asked][0])
    offered = ", ".join(map(str, (kinds or library.kinds(gpu))[:12])) or "nothing"
    raise InputError(f"say which GEMM, with --types and --transposes; for {gpu} there is {offered}", path=library.path)
