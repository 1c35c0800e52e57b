"""The comparison of two files or two folders, and its text, Markdown and JSON."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..domain.devices import Gpu
from ..domain.document import Document
from ..library.document import Library
from ..library.members import Member
from ..library.route import Route
from ..logic.document import LogicFile
from ..mlgo.document import HeuristicFile
from ..plumbing.errors import InputError, Problem
from ..plumbing.lines import Lines
from ..plumbing.progress import checkpoint
from ..workload.document import Workload
from .changes import Change, FileDiff
from .impact import Impact
from .logic import diff_logic
from .picks import Question, changed_picks
from .timings import changed_timings
from .trees import diff_trees

_MOST_IN_MARKDOWN = 100
"""A pull request's comments are short, so each kind of change in a file is cut to this."""


def _code(text: str) -> str:
    """Text from a file stays text in Markdown, and a solution's #12 does not become a link to an issue."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return text and f"{fence} {' '.join(text.split())} {fence}".replace("|", "\\|")


def _plain(text: str) -> str:
    """A sentence that may quote a file."""
    return re.sub(r"[\\`*_\[\]<>#|&@~]", r"\\\g<0>", " ".join(text.split()))


def _impact_markdown(impact: Impact) -> list[str]:
    lines, columns = [f"**{_plain(impact.headline)}**", ""], impact.columns().columns
    if impact.rows:
        lines += [f"| {' | '.join(each.name for each in columns)} |", f"| {' | '.join('---' for _ in columns)} |"]
        shown = range(min(len(impact.rows), _MOST_IN_MARKDOWN))
        lines += [f"| {' | '.join(_code(each.text(row)) for each in columns)} |" for row in shown]
        if rest := len(impact.rows) - len(shown):
            lines.append(f"| and {rest:,} more |")
        lines.append("")
    return [*lines, *(f"- {_plain(note)}" for note in impact.notes), ""]


class Comparison(Document):
    kind, suffix, is_writable = "diff", "", False

    def __init__(
        self, title: str, files: Sequence[FileDiff], impact: Impact | None = None, *, of_folders: bool = False
    ) -> None:
        self.impact, self.of_folders = impact, of_folders
        self.path, self.lines, self._title, self.files = None, Lines(b""), title, files

    @property
    def title(self) -> str:
        return self._title

    @property
    def differs(self) -> bool:
        return any(file.changes for file in self.files) or bool(self.impact and self.impact.rows)

    def summary(self) -> dict[str, Any]:
        def record(change: Change) -> dict[str, Any]:
            values = change._asdict() | {"shape": None, "parameters": change.parameters and change.parameters()}
            return {name: value for name, value in values.items() if value}

        files = [
            {"name": file.name, **file.counts, "remarks": file.remarks, "changes": list(map(record, file.changes))}
            for file in self.files
        ]
        return {"kind": self.kind, "differs": self.differs, "files": files} | (
            self.impact.summary() if self.impact else {}
        )

    def problems(self) -> list[Problem]:
        return []

    def __str__(self) -> str:
        lines = [f"{self.impact}\n" if self.files else str(self.impact)] if self.impact else []
        for file in self.files:
            lines += [f"{file.name}: {file.headline}", *(f"  {remark}" for remark in file.remarks)]
            for change in file.changes:
                lines.append(
                    f"  {change.kind} {change}" + (f", score {change.score_text}" if change.score_text else "")
                )
        return "\n".join(lines if self.differs or self.impact else [*lines, "No difference in meaning."])

    def markdown(self) -> str:
        lines = _impact_markdown(self.impact) if self.impact else []
        for file in self.files:
            remarks = [f"- {_code(remark)}" for remark in file.remarks]
            lines += [f"### {_code(file.name)}", "", f"{file.headline}.", "", *remarks, ""]
            for kind, changes in file.by_kind.items():
                tag = "<details open>" if len(changes) <= 10 else "<details>"
                lines += [f"{tag}<summary>{kind} ({len(changes):,})</summary>", ""]
                lines += ["| What | Before | After | Note | Score |", "| --- | --- | --- | --- | --- |"]
                cells = ((*change[1:5], change.score_text) for change in changes[:_MOST_IN_MARKDOWN])
                lines += [f"| {' | '.join(map(_code, each))} |" for each in cells]
                if len(changes) > _MOST_IN_MARKDOWN:
                    lines.append(f"| and {len(changes) - _MOST_IN_MARKDOWN:,} more | | | | |")
                lines += ["", "</details>", ""]
        return "\n".join(lines if self.differs or self.impact else [*lines, "No difference in meaning.", ""])


def compare(
    before: Document,
    after: Document,
    workload: Workload | None = None,
    *,
    place: Path | None = None,
    question: Question | None = None,
    with_files: bool = True,
) -> Comparison:
    """`place` is where the new file lives, if it was read from elsewhere. Its neighbours there may shadow it.

    A workload is put to both sides if there is a `question`, which two logic files do not need. `with_files` also lists
    the changes in each source file.
    """
    name, title = str(place or after.name), f"Changes in {after.title or after.name}"
    if isinstance(before, HeuristicFile) and isinstance(after, HeuristicFile):
        return Comparison(title, diff_trees(before, after, workload))
    if isinstance(before, Workload) and isinstance(after, Workload):
        return Comparison(title, [], changed_timings(before, after))
    if isinstance(before, Library | LogicFile) and isinstance(after, Library | LogicFile):
        impact = changed_picks(before, after, workload, question) if workload and question else None
        if isinstance(before, LogicFile) and isinstance(after, LogicFile) and with_files:
            if workload and not impact:
                with suppress(InputError):  # A file that cannot select still has changes to list.
                    impact = changed_picks(before, after, workload, Question())
            library = Library.around(after, place or after.path, before.path)
            return Comparison(title, [diff_logic(name, lambda: (before, after), library, workload)], impact)
        if (
            isinstance(before, Library)
            and isinstance(after, Library)
            and with_files
            and not (before.is_compiled or after.is_compiled)
        ):
            files = list(_folders(before, after, workload, question and question.gpu))
            return Comparison(title, files, impact, of_folders=True)
        if impact:
            return Comparison(title, [], impact)
        cause = "only logic files and folders of them compare without a workload and a GPU (--workload, --device)"
    else:
        cause = "both must be logic files, libraries, heuristic files or workloads with measured times"
    raise InputError(f"{before.name} and {after.name} cannot be compared: {cause}")


def _pairs(before: Library, after: Library) -> list[tuple[Member | None, Member | None]]:
    """Pair files by path, and then moved or renamed ones by route."""
    left = {member.name: member for member in before.members}
    olds = [left.pop(member.name, None) for member in after.members]
    by_route: dict[Route | None, list[str]] = {}
    for member in reversed(left.values()):
        by_route.setdefault(member.route, []).append(member.name)
    for place, member in enumerate(after.members):
        if not olds[place] and member.route and (names := by_route.get(member.route)):
            olds[place] = left.pop(names.pop())
    return [*zip(olds, after.members, strict=True), *((member, None) for member in left.values())]


def _is_copy(old: Member, new: Member) -> bool:
    # At one path, one of them may be an edit that has not been saved.
    if old.error or new.error or old.size != new.size or old.path == new.path:
        return False
    return filecmp.cmp(old.path, new.path, shallow=False)


def _read_both(old: Member, new: Member) -> tuple[LogicFile, LogicFile]:
    return old.read()[0], new.read()[0]


def _folders(before: Library, after: Library, workload: Workload | None, gpu: Gpu | None) -> Iterator[FileDiff]:
    pairs = [
        pair
        for pair in _pairs(before, after)
        if not gpu or any(each and (not each.route or each.route.runs_on(gpu)) for each in pair)
    ]
    for done, (old, new) in enumerate(pairs):
        checkpoint(done / len(pairs))
        if not (old and new):
            own = old or new
            assert own
            what = f"{own.route.gpu} {own.route.kind} {own.route.library_type}" if own.route else "unreadable"
            yield FileDiff(own.name, [Change("file added" if new else "file removed", what)])
        elif not _is_copy(old, new):
            try:
                found = diff_logic(new.name, partial(_read_both, old, new), after, workload)
            except InputError as error:
                found = FileDiff(new.name, [Change("unreadable", str(error))])
            if found.changes:
                yield found
