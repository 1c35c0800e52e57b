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
from ..plumbing.words import listed
from ..readers import noun_of

if TYPE_CHECKING:
    from ..domain.devices import Gpu
    from ..library.document import Library
    from ..mlgo.document import HeuristicFile


@dataclass(frozen=True, slots=True)
class Query:
    """Each field is the option of the same name. A query need say only as much as leaves one selector."""

    device: str | None = None
    generation: str | None = None
    beta: float | None = None
    workspace: int | None = None
    atomics: bool | None = None
    call: GemmType | None = None
    """The type and call of a pasted bench command."""
    request: tuple[str, ...] = ()
    types: str | None = None
    transposes: str | None = None
    epilogue: tuple[str, ...] = ()
    scales: str | None = None
    ip: str | None = None
    data_type: str | None = None
    kind: str | None = None
    variable_rhs: bool = False


def _with_call(gemm_type: GemmType, query: Query) -> GemmType:
    """The options have the last word, even over a pasted command."""
    said = {"beta": query.beta, "workspace_bytes": query.workspace, "allows_atomics": query.atomics}
    call = replace(gemm_type.call, **{name: value for name, value in said.items() if value is not None})
    return replace(gemm_type, call=call, requests=tuple(dict.fromkeys([*gemm_type.requests, *query.request])))


def gemm_type_in(library: "Library", gpu: "Gpu", query: Query, *, is_needed: bool = True) -> GemmType:
    """Find the library's one GEMM type that fits the query. If it is not needed, the first of several will do."""
    offered = {request for kind in library.kinds(gpu) for request in kind.requests}
    if unknown := [request for request in query.request if request not in offered]:
        others = f"; it has {listed(sorted(offered))}" if offered else ""
        raise InputError(f"for {gpu} the library has no table on request for {unknown[0]}{others}", path=library.path)
    if query.call and (query.types or query.transposes or query.epilogue or query.scales):
        raise InputError("a bench command says its own types, transposes and epilogue; leave those options out")
    return _with_call(query.call or _named_type(library, gpu, query, is_needed=is_needed), query)


def _named_type(library: "Library", gpu: "Gpu", query: Query, *, is_needed: bool) -> GemmType:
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
    fewest = min((len(kind.features) for kind in kinds), default=0)
    kinds = [kind for kind in kinds if len(kind.features) == fewest]
    if asked.is_complete and (len(kinds) != 1 or asked.plain in kinds):
        return asked
    if len(kinds) == 1 or not is_needed:
        return replace(asked, a_type="", b_type="", output_type="", compute_type="").completed([*kinds, asked][0])
    offered = ", ".join(map(str, (kinds or library.kinds(gpu))[:12])) or "nothing"
    raise InputError(f"say which GEMM, with --types and --transposes; for {gpu} there is {offered}", path=library.path)


def asked_of_file(query: Query) -> GemmType:
    """A single logic file supplies whatever types this leaves unsaid."""
    return _with_call(query.call or GemmType(), query)


def _in_library(library: "Library", query: Query) -> Selector:
    gpu = library.gpu(query.device)
    return library.selector(gpu, gemm_type_in(library, gpu, query), query.generation)


def _in_heuristics(file: "HeuristicFile", query: Query) -> Selector:
    file.require_sound()
    return file.selector(file.tree(query.ip, query.data_type, query.kind), constant_rhs=not query.variable_rhs)


_RESOLVERS: dict[str, Callable[[Any, Query], Selector]] = {
    "logic": lambda file, query: file.selector(query.generation, query.device, asked_of_file(query)),
    "library": _in_library,
    "mlgo": _in_heuristics,
}
_OF_A_CALL = ("device", "generation", "beta", "workspace", "atomics", "call")
QUERY_FIELDS = {
    "logic": _OF_A_CALL,
    "library": (*_OF_A_CALL, "request", "types", "transposes", "epilogue", "scales"),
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
            is_given = getattr(query, field.name) != field.default
            if is_given and field.name not in ("generation", *QUERY_FIELDS[document.kind]):
                option = "a bench command" if field.name == "call" else f"--{field.name.replace('_', '-')}"
                raise InputError(f"{option} does not apply to {noun}")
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
