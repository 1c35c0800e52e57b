"""The comparison of two files or two folders, and its text, Markdown and JSON."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from ..document import Document
from ..errors import InputError, Problem
from ..library.document import Library
from ..library.members import Member
from ..lines import Lines
from ..logic.document import LogicFile
from ..mlgo.document import HeuristicFile
from ..progress import checkpoint
from ..workload.document import Workload
from .changes import Change, FileDiff
from .logic import diff_logic
from .trees import diff_trees

_MOST_IN_MARKDOWN = 100
"""Of each kind of change in a file, since a pull request's comments are limited in length."""


def _code(text: str) -> str:
    """Text from a file stays text in Markdown, and a solution's #12 does not become a link to an issue."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return text and f"{fence} {' '.join(text.split())} {fence}".replace("|", "\\|")


class Comparison(Document):
    kind, suffix, is_writable = "diff", "", False

    def __init__(self, title: str, files: Sequence[FileDiff]) -> None:
        self.path, self.lines, self._title, self.files = None, Lines(b""), title, files

    @property
    def title(self) -> str:
        return self._title

    @property
    def differs(self) -> bool:
        return any(file.changes for file in self.files)

    def summary(self) -> dict[str, Any]:
        def record(change: Change) -> dict[str, str]:
            return {name: value for name, value in change._asdict().items() if value and name != "shape"}

        files = [
            {"name": file.name, **file.counts, "remarks": file.remarks, "changes": list(map(record, file.changes))}
            for file in self.files
        ]
        return {"kind": self.kind, "differs": self.differs, "files": files}

    def problems(self) -> list[Problem]:
        return []

    def __str__(self) -> str:
        lines = []
        for file in self.files:
            lines += [f"{file.name}: {file.headline}", *(f"  {remark}" for remark in file.remarks)]
            lines += [f"  {change.kind} {change}" for change in file.changes]
        return "\n".join(lines + ["No difference in meaning."] * (not self.differs))

    def markdown(self) -> str:
        lines = []
        for file in self.files:
            lines += [
                f"### {_code(file.name)}",
                "",
                f"{file.headline}.",
                "",
                *(f"- {_code(remark)}" for remark in file.remarks),
                "",
            ]
            for kind, group in groupby(file.changes, lambda change: change.kind):
                changes = list(group)
                lines += [f"<details{' open' * (len(changes) <= 10)}><summary>{kind} ({len(changes):,})</summary>", ""]
                lines += ["| What | Before | After | Note |", "| --- | --- | --- | --- |"]
                lines += [f"| {' | '.join(map(_code, change[1:5]))} |" for change in changes[:_MOST_IN_MARKDOWN]]
                lines += [f"| and {len(changes) - _MOST_IN_MARKDOWN:,} more | | | |"] * (
                    len(changes) > _MOST_IN_MARKDOWN
                )
                lines += ["", "</details>", ""]
        return "\n".join(lines + ["No difference in meaning.", ""] * (not self.differs))


def compare(
    before: Document, after: Document, workload: Workload | None = None, *, place: Path | None = None
) -> Comparison:
    """`place` is where the new file lives, if it was read from elsewhere. Its neighbours there may shadow it."""
    name, title = str(place or after.name), f"Changes in {after.title or after.name}"
    if isinstance(before, LogicFile) and isinstance(after, LogicFile):
        library = Library.around(after, place or after.path, before.path)
        return Comparison(title, [diff_logic(name, before, after, library, workload, lambda: (before, after))])
    if isinstance(before, HeuristicFile) and isinstance(after, HeuristicFile):
        return Comparison(title, diff_trees(before, after, workload))
    if isinstance(before, Library) and isinstance(after, Library) and not (before.is_compiled or after.is_compiled):
        return Comparison(title, list(_folders(before, after, workload)))
    raise InputError("two logic files, two folders of them or two heuristic files can be compared, and these are not")


def _pairs(before: Library, after: Library) -> list[tuple[Member | None, Member | None]]:
    """By path, and then by route for files that have been moved or renamed."""
    left = {member.name: member for member in before.members}
    olds = [left.pop(member.name, None) for member in after.members]
    for place, member in enumerate(after.members):
        if not olds[place] and member.route:
            olds[place] = left.pop(next((name for name, old in left.items() if old.route == member.route), ""), None)
    return [*zip(olds, after.members, strict=True), *((member, None) for member in left.values())]


def _folders(before: Library, after: Library, workload: Workload | None) -> Iterator[FileDiff]:
    pairs = _pairs(before, after)
    for done, (old, new) in enumerate(pairs):
        checkpoint(done / len(pairs))
        if not (old and new):
            own = old or new
            assert own
            what = f"{own.route.gpu} {own.route.kind} {own.route.library_type}" if own.route else "unreadable"
            yield FileDiff(own.name, [Change("file added" if new else "file removed", what)])
        elif (
            old.size != new.size
            or old.path == new.path
            or old.error
            or new.error
            or not filecmp.cmp(old.path, new.path, shallow=False)
        ):

            def read(old: Member = old, new: Member = new) -> tuple[LogicFile, LogicFile]:
                return old.read()[0], new.read()[0]

            try:
                found = diff_logic(new.name, *read(), after, workload, read)
            except InputError as error:
                found = FileDiff(new.name, [Change("unreadable", str(error))])
            if found.changes:
                yield found
