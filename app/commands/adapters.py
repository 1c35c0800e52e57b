"""What the commands need from each kind of document, given the options that name a part of it.

Nothing here imports a reader, so that a command pays only for the kind of file that it opens.
"""

from argparse import Namespace
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from ...engine import InputError, Problem, Shape, load
from ...engine.blas.training import Training
from ...engine.domain.document import Document
from ...engine.domain.selector import Choice, Selector
from ...engine.domain.shape import Sizes
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.words import aligned
from .options import kind_of_options

if TYPE_CHECKING:
    from ...engine.blas.document import RuleFile
    from ...engine.library.document import Library
    from ...engine.logic.document import LogicFile
    from ...engine.mlgo.document import HeuristicFile
    from ...engine.sparse.document import MlirFile
    from ...engine.sparse.studies.study import Study

_LIBRARY_OPTIONS = ("types", "transposes", "epilogue", "scales")
_TREE_OPTIONS = ("ip", "data_type", "kind", "variable_rhs")


class Adapter:
    document: Any
    """Each subclass narrows it."""
    noun = "this kind of file"
    formats: ClassVar[tuple[str, ...]] = ()
    """What `export` can write for it."""
    foreign_options: ClassVar[tuple[str, ...]] = ()
    """Other kinds' ways to ask about a GEMM. To ignore one would answer a different question."""
    most_of_a_kind = 3
    """Of the problems that are listed."""

    def __init__(self, document: Document, options: Namespace) -> None:
        self.document, self.options = document, options

    def described(self) -> tuple[dict[str, Any], list[str]]:
        """What `info` prints, as JSON and as lines."""
        summary = self._summary()
        rows = [row for name, fact in self.document.brief(summary).items() for row in _rows(name, fact)]
        return summary, aligned(rows, "  ")

    def _summary(self) -> dict[str, Any]:
        return self.document.summary()

    def problems(self) -> list[Problem]:
        return self.document.problems()

    def quick_problems(self) -> list[Problem]:
        return self.document.quick_problems()

    def subject(self) -> object:
        """What an export that is not of chosen kernels is made from."""
        return self.selector()

    def study(self) -> "Study | None":
        return None

    def selector(self) -> Selector:
        with blaming(self.document.path):
            if given := [name for name in self.foreign_options if getattr(self.options, name)]:
                raise InputError(f"--{given[0].replace('_', '-')} does not apply to {self.noun}")
            return self._selector()

    def _selector(self) -> Selector:
        raise InputError(f"{self.noun} does not select kernels; a logic file, a library or a heuristic file does")

    def choices(self, shapes: list[Shape]) -> list[Choice]:
        selector, named = self.selector(), self.options.kernel
        if not shapes:
            raise InputError("name at least one shape, such as 6144x64x4096")

        def choice(shape: Shape) -> Choice:
            kernel = int(selector.kernels_for(Sizes.of(shape))[0]) if named is None else named
            if kernel < 0:
                raise InputError(f"{shape}: {selector.explain(shape).headline}; name a kernel with --kernel")
            return selector.choice(kernel, shape)

        with blaming(self.document.path):
            return list(map(choice, shapes))


def _rows(name: str, fact: Any) -> Iterator[tuple[str, str]]:
    """A list of records is a table beside its name."""
    lines = [_plain(fact)]
    if isinstance(fact, list) and fact and isinstance(fact[0], dict):
        columns = list(dict.fromkeys(key for record in fact for key in record))
        cells = [[_plain(record.get(column)) for column in columns] for record in fact]
        lines = aligned([[column.replace("_", " ") for column in columns], *cells])
    return (("" if place else name.replace("_", " "), line) for place, line in enumerate(lines))


def _plain(fact: Any) -> str:
    if isinstance(fact, dict):
        return ", ".join(f"{name}: {_plain(value)}" for name, value in fact.items())
    if isinstance(fact, list):
        return ", ".join(map(_plain, fact)) or "-"
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    return "-" if fact is None else str(fact)


class _Logic(Adapter):
    document: "LogicFile"
    noun, formats = "a logic file", ("logic", "tuning", "hipblaslt-bench", "rocblas-bench", "csv", "json")
    foreign_options = (*_LIBRARY_OPTIONS, *_TREE_OPTIONS)

    def _selector(self) -> Selector:
        return self.document.selector(self.options.generation, self.options.device)


class _Library(Adapter):
    document: "Library"
    noun, formats = "a library", _Logic.formats
    foreign_options = _TREE_OPTIONS

    def _selector(self) -> Selector:
        library, options = self.document, self.options
        gpu = library.gpu(options.device)
        return library.selector(gpu, kind_of_options(library, gpu, options), options.generation)


class _Heuristics(Adapter):
    document: "HeuristicFile"
    noun = "a heuristic file"
    foreign_options = ("device", *_LIBRARY_OPTIONS)
    formats = (
        *("cpp", "tree-json", "csv", "json"),
        *("tuner-shapes", "tuner-native", "tuner-reshaped-only-rhs", "tuner-reshaped"),
    )

    def _selector(self) -> Selector:
        options = self.options
        self.document.require_sound()
        tree = self.document.tree(options.ip, options.data_type, options.kind)
        return self.document.selector(tree, constant_rhs=not options.variable_rhs)


class _Tensor(Adapter):
    noun, formats = "a tensor", ("ranking", "attribute", "npz", "arrays-json")

    def described(self) -> tuple[dict[str, Any], list[str]]:
        summary, lines = super().described()
        is_bare = self.document.kind == "tensor" and not self.options.encoding
        return summary, lines + ["`gemmscope export PATH --format ranking` compares encodings for it."] * is_bare

    def quick_problems(self) -> list[Problem]:
        return self.document.quick_problems() + self._hazards()

    def study(self) -> "Study":
        """The encoding that the options name, on the data that they name."""
        with blaming(self.document.path):
            data = load(self.options.data) if self.options.data else None
            encodings, site = self.document.workspace().chosen(
                self.options.encoding, data, sum_duplicates=self.options.sum_duplicates
            )
            return encodings.study(site)

    def subject(self) -> object:
        return self.study()

    def _studies(self) -> "list[tuple[str, Study]]":
        return [(self.options.encoding, self.study())] if self.options.encoding else []

    def _summary(self) -> dict[str, Any]:
        sizes = [{"encoding": name} | study.size_summary() for name, study in self._studies()]
        return self.document.summary() | ({"bytes": sizes} if sizes else {})

    def problems(self) -> list[Problem]:
        # Whether repeated entries matter is for a named encoding to say.
        is_plain = not (self.options.encoding or self.options.sum_duplicates)
        return self.document.problems() + self._hazards() if is_plain else self.quick_problems()

    def _hazards(self) -> list[Problem]:
        return [
            Problem("warning", code, f"{name}: {message}")
            for name, study in self._studies()
            for code, message in study.data_hazards()
        ]


class _Encodings(_Tensor):
    document: "MlirFile"
    noun = "an .mlir file"

    def _studies(self) -> "list[tuple[str, Study]]":
        """Given only `--data`, every encoding of the data's rank."""
        if self.options.data and not self.options.encoding:
            document = self.document.with_data(load(self.options.data))
            return (document.with_duplicates_summed() if self.options.sum_duplicates else document).studies()
        return super()._studies()


class _Rules(Adapter):
    document: "RuleFile"
    noun, formats = "a rule file", ("rules-text", "rules-json", "backward")
    most_of_a_kind = 50  # Each is a different rule to mend.

    def subject(self) -> object:
        return Training(self.document, self.options.shapes, self.options.transposes or "NN")


class _Workload(Adapter):
    noun = "a workload"


@cache
def adapters() -> dict[str, type[Adapter]]:
    """By `Document.kind`."""
    from .targets import TargetAdapter  # It takes its kernel from another file's adapter.

    return {
        "logic": _Logic,
        "library": _Library,
        "mlgo": _Heuristics,
        "sparse": _Encodings,
        "tensor": _Tensor,
        "target": TargetAdapter,
        "blas": _Rules,
        "workload": _Workload,
    }


def adapted(document: Document, options: Namespace) -> Adapter:
    return adapters().get(document.kind, Adapter)(document, options)
