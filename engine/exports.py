"""The formats in which chosen configs leave."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .blas.training import Training
from .diff.document import Comparison
from .domain.acl_configs import KIND_OF
from .domain.selector import Choice
from .logic import commands, export
from .logic.choice import LogicChoice
from .mlgo import export as mlgo
from .mlgo.selector import LeafChoice, TreeSelector
from .plumbing.errors import InputError
from .plumbing.files import require_outputs, write_file
from .plumbing.records import to_csv, to_json
from .sparse.studies.study import Study
from .target.build import Build
from .target.parser import json_text, option_string


@dataclass(frozen=True, slots=True)
class ExportFormat:
    """A format for a list of choices."""

    description: str
    suffix: str
    takes: Callable[[Choice], bool]
    write: Callable[[Any], str]
    is_partial: bool = False
    """Whether it is one of a set of files, each of which takes its own choices and leaves the rest."""

    def text(self, choices: Sequence[Choice]) -> str:
        taken = [choice for choice in choices if self.takes(choice)]
        if not choices:
            raise InputError("there is nothing to export")
        if len(taken) < len(choices) and not (taken and self.is_partial):
            misfit = next(choice for choice in choices if not self.takes(choice))
            raise InputError(f"{self.description} cannot hold {misfit.label} of {misfit.document.name}")
        return self.write(taken)

    def content(self, choices: Sequence[Choice]) -> bytes:
        return self.text(choices).encode(errors="replace")


@dataclass(frozen=True, slots=True)
class SubjectFormat:
    """A format for what a view shows, such as one tree."""

    description: str
    suffix: str
    subject: type
    write: Callable[[Any], str | bytes]

    def content(self, subject: object) -> bytes:
        if not isinstance(subject, self.subject):
            raise InputError(f"this kind of file cannot be exported as: {self.description}")
        written = self.write(subject)
        return written.encode(errors="replace") if isinstance(written, str) else written


def require_exportable(path: Path, sources: Iterable[Path | None]) -> None:
    require_outputs([path], sources)


def write_export(path: Path, content: bytes, sources: Iterable[Path | None]) -> None:
    require_exportable(path, sources)
    write_file(path, content)


def table_text(suffix: str, records: Callable[[], Sequence[dict[str, Any]]], data: Callable[[], Any]) -> bytes:
    """CSV or JSON, as a file's suffix says."""
    if suffix.lower() not in (".csv", ".json"):
        raise InputError(f"the name must end in .csv or .json, not {suffix!r}")
    return (to_csv(records()) if suffix.lower() == ".csv" else to_json(data())).encode(errors="replace")


def _is_solution(choice: Choice) -> bool:
    return isinstance(choice, LogicChoice)


def _is_leaf(kind: str | None, choice: Choice) -> bool:
    return isinstance(choice, LeafChoice) and kind in (None, choice.key.kind)


def _records_as_json(choices: Sequence[Choice]) -> str:
    return to_json([choice.record() | choice.details() for choice in choices])


EXPORT_FORMATS = {
    "logic": ExportFormat("Logic file", ".yaml", _is_solution, export.logic_file),
    "tuning": ExportFormat("Tensile tuning config", ".yaml", _is_solution, export.tuning_config),
    "hipblaslt-bench": ExportFormat("hipblaslt-bench commands", ".sh", _is_solution, commands.hipblaslt_script),
    "rocblas-bench": ExportFormat("rocblas-bench commands", ".sh", _is_solution, commands.rocblas_script),
    "tuner-shapes": ExportFormat("GEMM tuner shapes", ".csv", partial(_is_leaf, None), mlgo.tuner_shapes),
    **{
        f"tuner-{family}": ExportFormat(
            f"GEMM tuner {family} configs", ".csv", partial(_is_leaf, kind), mlgo.tuner_configs, is_partial=True
        )
        for family, kind in KIND_OF.items()
    },
    "csv": ExportFormat("CSV", ".csv", bool, lambda choices: to_csv([choice.record() for choice in choices])),
    "json": ExportFormat("JSON", ".json", bool, _records_as_json),
}
SUBJECT_FORMATS = {
    "cpp": SubjectFormat("Tree as a C++ function", ".h", TreeSelector, mlgo.cpp_function),
    "tree-json": SubjectFormat("Tree as JSON", ".json", TreeSelector, lambda tree: to_json(mlgo.tree_data(tree))),
    "attribute": SubjectFormat("Encoding attribute", ".mlir", Study, lambda study: f"{study.encoding}\n"),
    "npz": SubjectFormat("Arrays for NumPy", ".npz", Study, Study.to_npz),
    "arrays-json": SubjectFormat("Arrays as JSON", ".json", Study, Study.to_json),
    "diff-markdown": SubjectFormat("Changes as Markdown", ".md", Comparison, Comparison.markdown),
    "diff-text": SubjectFormat("Changes as text", ".txt", Comparison, lambda changes: f"{changes}\n"),
    "diff-json": SubjectFormat("Changes as JSON", ".json", Comparison, lambda changes: to_json(changes.summary())),
    "rules-text": SubjectFormat("Rules as readable calls", ".txt", Training, lambda each: each.document.readable()),
    "rules-json": SubjectFormat("Analysis as JSON", ".json", Training, lambda each: to_json(each.document.summary())),
    "backward": SubjectFormat("Forward and backward GEMMs", ".csv", Training, lambda each: to_csv(each.records())),
    "ranking": SubjectFormat("Ranking of formats", ".csv", Study, lambda study: to_csv(study.ranking())),
    "object": SubjectFormat("Kernel as an object file", ".o", Build, lambda build: build.compiled().object_code),
    "assembly": SubjectFormat("Kernel as assembly", ".s", Build, lambda build: build.compiled().assembly),
    "header": SubjectFormat("Kernel's C header", ".h", Build, lambda build: build.compiled().header),
    "target-json": SubjectFormat("Target as JSON", ".json", Build, lambda build: f"{json_text(build.target)}\n"),
    "target-string": SubjectFormat(
        "Target as an option string", ".target", Build, lambda build: f"{option_string(build.target)}\n"
    ),
}
