"""Declares each export format once, for the command line and the window."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .blas.training import Training
from .diff.document import Comparison
from .domain.acl_configs import KIND_OF
from .domain.selector import Choice
from .logic import commands, export
from .mlgo import export as mlgo
from .mlgo.selector import LeafChoice, TreeSelector
from .plumbing.errors import InputError, blaming
from .plumbing.files import require_outputs, write_file
from .plumbing.records import to_csv, to_json
from .sparse.studies.study import Study
from .target.build import Build
from .target.parser import json_text, option_string
from .workload.report import Report


@dataclass(frozen=True, slots=True)
class ExportFormat:
    """Writes a list of choices."""

    description: str
    suffix: str
    kinds: tuple[str, ...]
    """It holds choices from documents of these kinds."""
    write: Callable[[Any], str]
    tree_kind: str | None = None
    """If this is set, the format is one of a set of files, and leaves other trees' choices to the others."""
    is_per_source: bool = False
    """Whether the choices from each source file need a file of their own."""

    def takes(self, choice: Choice) -> bool:
        if isinstance(choice, LeafChoice) and self.tree_kind:
            return choice.key.kind == self.tree_kind
        return choice.document.kind in self.kinds

    def text(self, choices: Sequence[Choice]) -> str:
        taken = [choice for choice in choices if self.takes(choice)]
        if not choices:
            raise InputError("there is nothing to export")
        if len(taken) < len(choices) and not (taken and self.tree_kind):
            misfit = next(choice for choice in choices if not self.takes(choice))
            raise InputError(f"{self.description} cannot hold {misfit.label} of {misfit.document.name}")
        return self.write(taken)

    def content(self, choices: Sequence[Choice]) -> bytes:
        return self.text(choices).encode(errors="replace")

    def contents(self, choices: Sequence[Choice]) -> bytes | dict[Path, bytes]:
        """Several files are named and nested as their sources are, since Tensile's merge tool pairs files by name."""
        by_source: dict[Path, list[Choice]] = {}
        for choice in choices:
            source = choice.document.path or Path(choice.document.name)
            by_source.setdefault(Path(os.path.abspath(source)), []).append(choice)  # noqa: PTH100 - links keep their names
        if len(by_source) < 2 or not self.is_per_source:
            return self.content(choices)
        root = os.path.commonpath([source.parent for source in by_source])
        return {source.relative_to(root): self.content(own) for source, own in by_source.items()}


@dataclass(frozen=True, slots=True)
class SubjectFormat:
    """Writes the whole of what a view shows, such as one tree."""

    description: str
    suffix: str
    subject: type
    write: Callable[[Any], str | bytes]
    needs_one_shape: bool = False

    def content(self, subject: object) -> bytes:
        written = self.write(subject)
        return written.encode(errors="replace") if isinstance(written, str) else written


def write_export(path: Path, content: bytes, sources: Iterable[Path | None]) -> None:
    require_outputs([path], sources)
    write_file(path, content)


def write_exports(
    output: Path, contents: Mapping[Path, bytes], sources: Iterable[Path | None], *, may_replace: bool
) -> list[Path]:
    """Write the files into the folder that `output` names, less any suffix. Nothing is written if one is refused."""
    with blaming(output):
        folder = output if output.is_dir() else output.with_suffix("")
        files = {folder / name: content for name, content in contents.items()}
        require_outputs(existing := [path for path in files if path.exists()], sources)
        if existing and not may_replace:
            raise InputError("this file is there already; choose another name for the export", path=existing[0])
        if not folder.is_dir() and (folder.exists() or not folder.parent.is_dir()):
            raise InputError("the picks come from several files, and this cannot be made their folder", path=folder)
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
    require_outputs(files, [])
    for path, content in files.items():
        write_file(path, content)
    return list(files)


def table_text(suffix: str, records: Callable[[], Sequence[dict[str, Any]]], data: Callable[[], Any]) -> bytes:
    """Write CSV or JSON, as a file's suffix says."""
    if suffix.lower() not in (".csv", ".json"):
        raise InputError(f"the name must end in .csv or .json, not {suffix!r}")
    return (to_csv(records()) if suffix.lower() == ".csv" else to_json(data())).encode(errors="replace")


def _records_as_json(choices: Sequence[Choice]) -> str:
    return to_json([choice.record() | choice.details() for choice in choices])


def _compiled_format(description: str, suffix: str, part: str) -> SubjectFormat:
    return SubjectFormat(description, suffix, Build, lambda each: getattr(each.compiled(), part), needs_one_shape=True)


_AMD, _ACL = ("logic", "library"), ("mlgo",)
_SUBJECT_OF = {"mlgo": TreeSelector, "sparse": Study, "tensor": Study, "target": Build, "blas": Training}
EXPORT_FORMATS = {
    "logic": ExportFormat("Logic file", ".yaml", _AMD, export.logic_file, is_per_source=True),
    "tuning": ExportFormat("Tensile tuning config", ".yaml", _AMD, export.tuning_config, is_per_source=True),
    "hipblaslt-bench": ExportFormat("hipblaslt-bench commands", ".sh", _AMD, commands.hipblaslt_script),
    "rocblas-bench": ExportFormat("rocblas-bench commands", ".sh", _AMD, commands.rocblas_script),
    "tuner-shapes": ExportFormat("GEMM tuner shapes", ".csv", _ACL, mlgo.tuner_shapes),
    **{
        f"tuner-{family}": ExportFormat(f"GEMM tuner {family} configs", ".csv", _ACL, mlgo.tuner_configs, kind)
        for family, kind in KIND_OF.items()
    },
    "csv": ExportFormat("CSV", ".csv", _AMD + _ACL, lambda choices: to_csv([each.record() for each in choices])),
    "json": ExportFormat("JSON", ".json", _AMD + _ACL, _records_as_json),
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
    "workload-markdown": SubjectFormat("Report as Markdown", ".md", Report, Report.markdown),
    "rules-text": SubjectFormat("Rules as readable calls", ".txt", Training, lambda each: each.document.readable()),
    "rules-json": SubjectFormat("Analysis as JSON", ".json", Training, lambda each: to_json(each.document.summary())),
    "backward": SubjectFormat("Forward and backward GEMMs", ".csv", Training, lambda each: to_csv(each.records())),
    "ranking": SubjectFormat("Ranking of formats", ".csv", Study, lambda study: to_csv(study.ranking())),
    "object": _compiled_format("Kernel as an object file", ".o", "object_code"),
    "assembly": _compiled_format("Kernel as assembly", ".s", "assembly"),
    "header": _compiled_format("Kernel's C header", ".h", "header"),
    "target-json": SubjectFormat("Target as JSON", ".json", Build, lambda build: f"{json_text(build.target)}\n"),
    "target-string": SubjectFormat(
        "Target as an option string", ".target", Build, lambda build: f"{option_string(build.target)}\n"
    ),
}


def formats_for(kind: str) -> list[str]:
    """Name the formats in which a document of this `Document.kind` can be exported."""
    whole = [name for name, form in SUBJECT_FORMATS.items() if form.subject is _SUBJECT_OF.get(kind)]
    return whole + [name for name, form in EXPORT_FORMATS.items() if kind in form.kinds]
