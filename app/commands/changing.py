"""The commands that compare and change files: diff, merge and edit."""

import difflib
import os
from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ...engine import InputError, Shape, load
from ...engine.diff.document import Comparison, compare
from ...engine.diff.picks import Question
from ...engine.domain.devices import Gpu
from ...engine.domain.document import Document
from ...engine.library.document import Library
from ...engine.library.shadows import shadowed_arrivals
from ...engine.logic import edits
from ...engine.logic.document import LogicFile
from ...engine.logic.fixes import fix
from ...engine.logic.merge import Merge
from ...engine.logic.patching.draft import Edit
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.files import is_same_file, read_file, replace_unchanged, require_outputs, stamp_of
from ...engine.plumbing.words import counted
from ...engine.repairs import repair
from ...engine.requests.merge import MergePolicy, merged
from ...engine.requests.query import QUERY_FIELDS, Query, asked_of_file, gemm_type_in
from ...engine.workload.document import Workload
from ...engine.workload.gpus import default_gpu
from ...engine.workload.sources.source import ReadOptions
from .options import query_of, read_options_of, workload_at
from .printing import report, say, warn

_GIT_ARGUMENT_COUNTS = (1, 7, 9)
_KINDS_WITH_REPAIRS = ("sparse", "mlgo")


def _workload(options: Namespace) -> Workload | None:
    if not options.workload and read_options_of(options) != ReadOptions():
        raise InputError("a model's options need the model: name it with --workload")
    return options.workload and workload_at(options.workload, options)


def _refuse_idle(query: Query, sides: tuple[Document, Document], workload: Workload | None) -> None:
    """To ignore an option would answer another question."""
    kinds = {side.kind for side in sides}
    if workload and "workload" in kinds:
        raise InputError("--workload does not apply to a comparison of measured times")
    usable = QUERY_FIELDS["library" if "library" in kinds else "logic"] if kinds <= {"library", "logic"} else ()
    for field in fields(query):
        if getattr(query, field.name) != field.default:
            option = f"--{field.name.replace('_', '-')}"
            if field.name not in usable:
                raise InputError(f"{option} does not apply to this comparison")
            if not workload and (field.name != "device" or "library" not in kinds):
                raise InputError(f"{option} does not apply to a comparison without --workload")


def _gpu(libraries: list[Library], workload: Workload | None, device: str | None) -> Gpu:
    """The upgrade may have dropped the GPU, or brought it."""
    if not device and (own := default_gpu(workload, [gpu for each in libraries for gpu in each.gpus()])):
        return own
    return Library(libraries[-1].path, [member for each in libraries for member in each.members]).gpu(device)


def _question(sides: tuple[Document, Document], workload: Workload | None, query: Query) -> Question | None:
    if libraries := [side for side in sides if isinstance(side, Library)]:
        gpu = _gpu(libraries, workload, query.device)
        if not workload:
            return Question(gpu)
        is_said = all(kind.a_type and (kind.transposes or query.transposes) for kind in workload.kinds)
        library = libraries[-1] if libraries[-1].kinds(gpu) else libraries[0]
        return Question(gpu, gemm_type_in(library, gpu, query, is_needed=not is_said), query.generation)
    if isinstance(file := sides[1], LogicFile) and query != Query():
        gpu = Library.of_file(file).gpu(query.device) if query.device else None
        return Question(gpu, asked_of_file(query), query.generation)
    return None


def compared(
    old: Document, new: Document, workload: Workload | None, query: Query, place: Path | None = None
) -> Comparison:
    """With a workload and a device, the table of its GEMMs is the whole answer."""
    if workload and workload.options.types and not any(isinstance(side, Library) for side in (old, new)):
        query = replace(query, types=None)  # They were the model's.
    _refuse_idle(query, (old, new), workload)
    if query == Query() and all(isinstance(side, Library) and not side.is_compiled for side in (old, new)):
        return compare(old, new, workload)
    question = _question((old, new), workload, query) if workload or query.device else None
    return compare(old, new, workload, place=place, question=question, with_files=not (workload and query.device))


def diff(options: Namespace) -> int | None:
    workload, query = _workload(options), query_of(options)

    def differ(old: Path, new: Path, place: Path | None = None) -> bool:
        found = compared(load(old), load(new), workload, query, place)
        text = found.markdown().removesuffix("\n") if options.markdown else found
        report(
            [(options.json and found.summary(), text)],
            as_json=options.json,
            wraps=not (options.markdown or found.impact),
        )
        if workload and found.of_folders and not found.impact:
            warn("these are each file's changes, on every GPU; add --device for the picks that really change")
        return found.differs

    if len(options.paths) in _GIT_ARGUMENT_COUNTS and (len(options.paths) > 1 or "GIT_DIFF_PATH_TOTAL" in os.environ):
        return _git_diff(differ, *options.paths)
    if len(options.paths) != 2:
        raise InputError("name the old file or folder, and then the new one")
    return int(differ(*options.paths))


def _git_diff(differ: Callable[[Path, Path, Path], bool], place: Path, *parts: Path) -> None:
    """Git sends every changed file here, and stops at any exit status but 0."""
    if not parts:
        say(f"{place}: not merged")
        return
    old, new, place = parts[0], parts[3], [*parts[6:], place][0]
    if Path(os.devnull) in (old, new):
        say(f"{place}: file {'added' if old == Path(os.devnull) else 'removed'}")
        return
    try:
        differ(old, new, place)
    except InputError as error:
        warn(f"{place}: compared line by line ({error.message})")
        was, now = (read_file(path).decode(errors="replace").splitlines() for path in (old, new))
        say("\n".join(difflib.unified_diff(was, now, f"a/{place}", f"b/{place}", lineterm="")))


def _logic(path: Path) -> LogicFile:
    return _as_logic(load(path))


def _as_logic(document: Document) -> LogicFile:
    if not isinstance(document, LogicFile):
        hint = "; open it in the window to edit its trees" if document.kind == "mlgo" else ""
        raise InputError(f"this is not a logic file{hint}", path=document.path)
    return document


class _Output:
    """Make this before reading the input, so that what another program writes meanwhile is not overwritten."""

    def __init__(self, path: Path | None, other_inputs: list[Path], *, as_json: bool) -> None:
        """The output may replace the file that is being changed, but none of `other_inputs`."""
        require_outputs([path], other_inputs)
        self._path, self._stamp, self._as_json = path, path and stamp_of(path), as_json

    def finish(self, after: Document, data: dict[str, Any], lines: list[str]) -> None:
        if path := self._path:
            replace_unchanged(path, after.to_bytes(), self._stamp)
        ending = f"Wrote {path}." if path else "Nothing was written; add --output to keep this."
        report([(data | {"written": path and str(path)}, "\n".join([*lines, ending]))], as_json=self._as_json)


def merge(options: Namespace) -> None:
    output, base = _Output(options.output, [options.result], as_json=options.json), _logic(options.base)
    policy = MergePolicy(
        options.conflicts, frozenset(options.keep), frozenset(options.take), drop_unused=options.drop_unused
    )
    with blaming(options.base):
        plan = Merge(base, _logic(options.result))
        edit = merged(plan, policy)
    shadows, records, lines = shadowed_arrivals(plan), [], []
    for place, arrival in enumerate(plan.arrivals):
        record = plan.record(arrival) | {"taken": policy.takes(place, arrival), "shadowed": shadows.get(place)}
        records.append(record)
        sides = " → ".join(filter(None, [record["base"], record["result"]]))
        kept = "" if record["taken"] else " (the base is kept)"
        shadow = f" SHADOWED: {shadows[place]}" if record["shadowed"] else ""
        lines.append(f"{arrival.state:8} {arrival.shape}: {sides}{kept}{shadow}")
    warnings = [*edits.captured(edit), *edit.warnings]
    taken, unchanged = sum(record["taken"] for record in records), plan.unchanged_count
    lines += [*warnings, f"{taken:,} of {counted(len(records) + unchanged, 'size')} taken, {unchanged:,} unchanged."]
    output.finish(edit.after, {"sizes": records, "unchanged_count": unchanged, "warnings": warnings}, lines)


def _step(document: LogicFile, action: str, words: list[str]) -> Edit:
    if action == "fix":
        return fix(document, words[0])
    if action == "set":
        return edits.with_parameter(document, _position(words[0]), *words[1:])
    shape = Shape.parse(words[0])
    if action == "assign":
        file, _, position = words[1].rpartition(":")
        return edits.assigned(
            document, [shape], edits.Solution(_logic(Path(file)) if file else document, _position(position))
        )
    wanted = document.method.key_for(shape)
    near = document.table.file_rows[edits.rows_at(document, wanted)]
    keys = zip(near.tolist(), document.rows.keys(near), strict=True)
    if not (rows := [row for row, key in keys if list(key[: len(wanted)]) == wanted]):
        raise InputError(f"no row is for {shape}")
    return edits.without_rows(document, rows)


def _position(text: str) -> int:
    if not text.removeprefix("#").isdecimal() or len(text) > 12:
        raise InputError(f"{text!r} is not a solution's number")
    return int(text.removeprefix("#"))


def edit(options: Namespace) -> None:
    if not options.steps:
        raise InputError("name a change: --assign, --remove, --set or --fix")
    donors = [Path(words[1].rpartition(":")[0]) for action, words in options.steps if action == "assign"]
    others = [path for path in donors if path.is_file() and not is_same_file(path, options.path)]
    output, document, steps = _Output(options.output, others, as_json=options.json), load(options.path), []
    with blaming(options.path):
        if document.kind in _KINDS_WITH_REPAIRS and all(action == "fix" for action, _ in options.steps):
            mended = repair(document, [words[0] for _, words in options.steps])
            steps.append({"edit": mended.name, "preview": mended.preview, "warnings": mended.warnings})
            document = mended.after
        else:
            for action, words in options.steps:
                made = _step(_as_logic(document), action, words)
                warnings = [*edits.captured(made), *made.warnings]
                steps.append({"edit": made.name, "preview": made.preview(), "warnings": warnings})
                document = made.after
    lines = [line for step in steps for line in (f"{step['edit']}:", step["preview"] or "no change", *step["warnings"])]
    output.finish(document, {"steps": steps}, lines)
