"""The commands that compare and change files: diff, merge and edit."""

import difflib
import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...engine import InputError, Shape, load
from ...engine.diff.document import compare
from ...engine.domain.document import Document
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
from ...engine.workload.document import read_workload
from .printing import report, say, warn

_GIT_ARGUMENT_COUNTS = (1, 7, 9)
_KINDS_WITH_REPAIRS = ("sparse", "mlgo")


def diff(options: Namespace) -> int | None:
    def differ(old: Path, new: Path, place: Path | None = None) -> bool:
        found = compare(load(old), load(new), options.workload and read_workload(options.workload), place=place)
        text = found.markdown().removesuffix("\n") if options.markdown else found
        report([(options.json and found.summary(), text)], as_json=options.json, wraps=not options.markdown)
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
