"""A workload's verdict as text for a terminal, and as Markdown."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..plumbing.columns import Columns
from ..plumbing.words import aligned, duration
from .coverage import Coverage
from .verdict.curves import curves_of
from .verdict.findings import percent

_FIRST, _BAR_CELLS, _MOST_CLIFFS, REPORTED_ROWS = 5, 10, 3, 40
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#@]|\b_|_\b|://|www\.")
_IN_WORDS = ("Why", "Next step")
_REPORTED = ("Rank", "Layer", "M", "N", "K", "batch", "Kind", "Recoverable us", "Share", "Roofline", *_IN_WORDS)
_REPORTED += ("Total us", "Time", "Ran", "Kernel", "Kernels along M", "Kernels along N")


class Report(NamedTuple):
    """The window's table, to be worked out on the engine thread."""

    cover: Callable[[], Coverage]
    arrange: Callable[[Columns], np.ndarray]
    by_family: bool

    def markdown(self) -> str:
        coverage = self.cover()
        columns = coverage.families()[0] if self.by_family else coverage.columns
        return markdown(coverage, columns, self.arrange(columns).tolist(), REPORTED_ROWS)


def cliff_lines(coverage: Coverage) -> Iterator[str]:
    """The steepest cliffs of the worst families."""
    for family in coverage.family_rows[:_FIRST]:
        curves = curves_of(coverage, family, coverage.leader_of(family))
        if curves.cliffs:
            yield f"{curves.title}: {'; '.join(map(str, curves.cliffs[:_MOST_CLIFFS]))}"


def first_fixes(coverage: Coverage, rows: Sequence[int]) -> list[str]:
    """Two lines for each of the first GEMMs among `rows`. The bar is its time, and the solid part is recoverable."""
    rows = [row for row in rows if row < len(coverage.findings) and coverage.findings[row].reason][:_FIRST]
    longest = max(coverage.share[rows], default=0) or 1
    heads, lines = [], []
    for row in rows:
        share, saved = coverage.share[row], coverage.recoverable[row]
        cells = max(1, round(_BAR_CELLS * share / longest))
        solid = max(1, round(cells * saved / (coverage.seconds[row] * coverage.calls[row]))) if saved > 0 else 0
        facts = f"{percent(share)} of the time, at {percent(coverage.roofline_share[row])} of the roofline"
        gain = f"{duration(saved)} recoverable" if saved > 0 else ""
        name = f"{coverage.workload.entries[row].layer} {coverage.shape(row)} {coverage.type_names[row]}".strip()
        bar = ("█" * solid).ljust(cells, "░")
        heads.append([f"{coverage.ranks[row]}.", bar, name, facts if coverage.roofline_share[row] > 0 else "", gain])
    for head, row in zip(aligned(heads), rows, strict=True):
        lines += [head, "    {}. {}.".format(*coverage.findings[row])]
    return lines


def table_lines(columns: Columns, rows: Sequence[int]) -> str:
    """The sentences would make the table too wide for a terminal."""
    return Columns.of([each for each in columns.columns if each.name not in _IN_WORDS]).text(rows)


def _plain(text: str) -> str:
    """Text from a file stays text in Markdown, and a solution's #12 does not become a link to an issue."""
    return " ".join(_code(word) if _MARKUP.search(word) else word for word in text.split())


def _code(word: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    return (f"{fence} {word} {fence}" if "`" in word else f"`{word}`").replace("|", "\\|")


def markdown(coverage: Coverage, columns: Columns, rows: Sequence[int], most: int) -> str:
    by_name = {each.name: each for each in columns.columns}
    shown = [by_name[name] for name in _REPORTED if name in by_name and any(map(by_name[name].text, rows[:most]))]
    table = [[each.name for each in shown], ["---" if each.labels else "---:" for each in shown]]
    table += [[_plain(each.text(row)) for each in shown] for row in rows[:most]]
    against = f" on {coverage.selector.document.name}" if coverage.selector else ""
    parts = [
        f"# GEMMs of {_plain(coverage.workload.name + against)}",
        f"**{coverage.verdict}**",
        _plain(" ".join(coverage.method)),
        "\n".join(f"| {' | '.join(cells)} |" for cells in table) if shown else "No row passes the filter.",
    ]
    if len(rows) > most:
        parts.append(f"And {len(rows) - most:,} more.")
    for title, lines in (("Estimated cliffs", list(cliff_lines(coverage))), ("Notes", coverage.notes())):
        if lines:
            parts += [f"## {title}", "\n".join(f"- {_plain(line)}" for line in lines)]
    return "\n\n".join(parts) + "\n"
