"""What the commands need from each kind of document. A reader is imported only if its kind of file is opened."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...engine import Problem, Shape, load
from ...engine.domain.document import Document
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.words import aligned
from ...engine.requests.query import resolve
from .options import Focus
from .targets import described_target, kernel_for

if TYPE_CHECKING:
    from ...engine.sparse.studies.study import Study


class Adapter:
    most_of_a_kind = 3
    """This many problems with one code are listed."""

    def __init__(self, document: Document, focus: Focus) -> None:
        self.document: Any = document
        self.focus = focus

    def described(self) -> tuple[dict[str, Any], list[str]]:
        """Give what `info` prints, as JSON and as lines."""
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
        """Give what a `SubjectFormat` exports."""
        return self.study() or resolve(self.document, self.focus.query)

    def study(self) -> "Study | None":
        return None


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


class _Tensor(Adapter):
    def described(self) -> tuple[dict[str, Any], list[str]]:
        summary, lines = super().described()
        if self.document.kind == "tensor" and not self.focus.encoding:
            lines.append("`gemmscope export PATH --format ranking` compares encodings for it.")
        return summary, lines

    def quick_problems(self) -> list[Problem]:
        return self.document.quick_problems() + self._hazards()

    def study(self) -> "Study":
        with blaming(self.document.path):
            data = load(self.focus.data) if self.focus.data else None
            encodings, site = self.document.workspace().chosen(
                self.focus.encoding, data, sum_duplicates=self.focus.sum_duplicates
            )
            return encodings.study(site)

    def _studies(self) -> "list[tuple[str, Study]]":
        return [(self.focus.encoding, self.study())] if self.focus.encoding else []

    def _summary(self) -> dict[str, Any]:
        sizes = [{"encoding": name} | study.size_summary() for name, study in self._studies()]
        return self.document.summary() | ({"bytes": sizes} if sizes else {})

    def problems(self) -> list[Problem]:
        # Whether repeated entries matter is for a named encoding to say.
        is_plain = not (self.focus.encoding or self.focus.sum_duplicates)
        return self.document.problems() + self._hazards() if is_plain else self.quick_problems()

    def _hazards(self) -> list[Problem]:
        return [
            Problem("warning", code, f"{name}: {message}")
            for name, study in self._studies()
            for code, message in study.data_hazards()
        ]


class _Encodings(_Tensor):
    def _studies(self) -> "list[tuple[str, Study]]":
        """`--data` alone is tried with every encoding of its rank."""
        if self.focus.data and not self.focus.encoding:
            document = self.document.with_data(load(self.focus.data))
            return (document.with_duplicates_summed() if self.focus.sum_duplicates else document).studies()
        return super()._studies()


class _Tables(Adapter):
    def problems(self) -> list[Problem]:
        return self.document.problems(self.focus.query.generation)


class _Rules(Adapter):
    most_of_a_kind = 50  # Each is a different rule to mend.

    def subject(self) -> object:
        from ...engine.blas.training import Training

        return Training(self.document, self.focus.shapes, self.focus.query.transposes or "NN")


class _Target(Adapter):
    def described(self) -> tuple[dict[str, Any], list[str]]:
        return described_target(self.document, self.focus)

    def subject(self) -> object:
        from ...engine.target.build import Build

        shape = next(iter(self.focus.shapes), Shape(1, 1, 1))
        return Build(self.document.target, shape, kernel_for(self.focus, shape), self.focus.name)


def adapters() -> dict[str, type[Adapter]]:
    plain = {"logic": _Tables, "library": _Tables, "mlgo": Adapter, "workload": Adapter}
    return plain | {"sparse": _Encodings, "tensor": _Tensor, "target": _Target, "blas": _Rules}


def adapted(document: Document, focus: Focus) -> Adapter:
    return adapters().get(document.kind, Adapter)(document, focus)
