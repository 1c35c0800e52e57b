"""Finds the selector, kernels or encoding that the options name."""

from argparse import Namespace
from dataclasses import replace

from ...engine import InputError, Shape, load
from ...engine.document import Document
from ...engine.errors import blaming
from ...engine.kind import Kind
from ...engine.library.document import Library
from ...engine.library.route import Gpu
from ...engine.logic.document import LogicFile
from ...engine.mlgo.document import HeuristicFile
from ...engine.selector import Choice, Selector
from ...engine.shape import Sizes
from ...engine.sparse.document import MlirFile
from ...engine.sparse.study import Study
from ...engine.workload.entries import kind_of


def kind_of_options(library: Library, gpu: Gpu, options: Namespace, *, is_needed: bool = True) -> Kind:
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


def selector_of(document: Document, options: Namespace) -> Selector:
    with blaming(document.path):
        if isinstance(document, LogicFile):
            return document.selector(options.generation, options.device)
        if isinstance(document, Library):
            gpu = document.gpu(options.device)
            return document.selector(gpu, kind_of_options(document, gpu, options), options.generation)
        if isinstance(document, HeuristicFile):
            document.require_sound()
            tree = document.tree(options.ip, options.data_type, options.kind)
            return document.selector(tree, constant_rhs=not options.variable_rhs)
        raise InputError("this kind of file does not select kernels")


def choice_of(selector: Selector, shape: Shape, options: Namespace) -> Choice:
    with blaming(options.path):
        kernel = int(selector.kernels_for(Sizes.of(shape))[0]) if options.kernel is None else options.kernel
        if kernel < 0 and options.kernel is None:
            raise InputError(f"{shape}: {selector.explain(shape).headline}; name a kernel with --kernel")
        return selector.choice(kernel, shape)


def study_of(document: Document, options: Namespace) -> Study | None:
    """For an .mlir file or a tensor: the encoding that the options name, on the data that they name."""
    if not isinstance(workspace := document.workspace(), MlirFile):
        return None
    with blaming(document.path):
        workspace, site = workspace.chosen(options.encoding, load(options.data) if options.data else None)
        return workspace.study(site)


def studies_of(document: Document, options: Namespace) -> list[tuple[str, Study]]:
    """What `--encoding` names or, given only `--data`, every encoding of the data's rank."""
    if options.encoding:
        return [(options.encoding, study)] if (study := study_of(document, options)) else []
    if not options.data or not isinstance(document, MlirFile):
        return []
    return document.with_data(load(options.data)).studies()


def choices_of(document: Document, options: Namespace) -> list[Choice]:
    selector = selector_of(document, options)
    if not options.shapes:
        raise InputError("name at least one shape, such as 6144x64x4096")
    return [choice_of(selector, shape, options) for shape in options.shapes]
