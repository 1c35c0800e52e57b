"""Names one selector of any document, and finds it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from ..calls.spellings import kind_of
from ..domain.document import Document
from ..domain.gemm_type import GemmType
from ..domain.selector import Choice, Selector
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError, blaming
from ..readers import noun_of

if TYPE_CHECKING:
    from ..domain.devices import Gpu
    from ..library.document import Library
    from ..mlgo.document import HeuristicFile


@dataclass(frozen=True, slots=True)
class Query:
    """Each field is the option of the same name. A query need say only as much as leaves one selector."""

    device: str | None = None
    generation: str = "6.4"
    types: str | None = None
    transposes: str | None = None
    epilogue: tuple[str, ...] = ()
    scales: str | None = None
    ip: str | None = None
    data_type: str | None = None
    kind: str | None = None
    variable_rhs: bool = False


def gemm_type_in(library: "Library", gpu: "Gpu", query: Query, *, is_needed: bool = True) -> GemmType:
    """Find the library's one GEMM type that fits the query. If it is not needed, the first of several will do."""
    types = dict(zip(("a_type", "output_type", "compute_type"), (query.types or "").split(","), strict=False))
    a_type, _, b_type = types["a_type"].replace("×", "/").partition("/")
    features = dict.fromkeys(query.epilogue, "1") | {"scales": query.scales or ""}
    asked = kind_of(types | {"a_type": a_type, "b_type": b_type, "transposes": query.transposes or ""} | features)
    named = {"transposes": asked.transposes} | {name: getattr(asked, name) for name in types if types[name]}
    named |= {"b_type": asked.b_type} if a_type else {}
    named |= {part: True for part in query.epilogue if getattr(asked.plain, part)}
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


def _in_library(library: "Library", query: Query) -> Selector:
    gpu = library.gpu(query.device)
    return library.selector(gpu, gemm_type_in(library, gpu, query), query.generation)


def _in_heuristics(file: "HeuristicFile", query: Query) -> Selector:
    file.require_sound()
    return file.selector(file.tree(query.ip, query.data_type, query.kind), constant_rhs=not query.variable_rhs)


_RESOLVERS: dict[str, Callable[[Any, Query], Selector]] = {
    "logic": lambda file, query: file.selector(query.generation, query.device),
    "library": _in_library,
    "mlgo": _in_heuristics,
}
QUERY_FIELDS = {
    "logic": ("device", "generation"),
    "library": ("device", "generation", "types", "transposes", "epilogue", "scales"),
    "mlgo": ("ip", "data_type", "kind", "variable_rhs"),
}
"""The fields that apply to each `Document.kind`."""


def resolve(document: Document, query: Query) -> Selector:
    """A field for another kind of document is refused, since ignoring it would answer a different question."""
    noun = noun_of(document.kind)
    with blaming(document.path):
        if document.kind not in _RESOLVERS:
            raise InputError(f"{noun} does not select kernels; a logic file, a library or a heuristic file does")
        for field in fields(query):
            if getattr(query, field.name) and field.name not in ("generation", *QUERY_FIELDS[document.kind]):
                raise InputError(f"--{field.name.replace('_', '-')} does not apply to {noun}")
        return _RESOLVERS[document.kind](document, query)


def choices_in(document: Document, query: Query, shapes: Sequence[Shape], named: int | None = None) -> list[Choice]:
    """Pair each shape with the named kernel, or else with the one that is picked for it."""
    selector = resolve(document, query)
    if not shapes:
        raise InputError("name at least one shape, such as 6144x64x4096")

    def choice(shape: Shape) -> Choice:
        kernel = int(selector.kernels_for(Sizes.of(shape))[0]) if named is None else named
        if kernel < 0:
            raise InputError(f"{shape}: {selector.explain(shape).headline}; name a kernel with --kernel")
        return selector.choice(kernel, shape)

    with blaming(document.path):
        return list(map(choice, shapes))
