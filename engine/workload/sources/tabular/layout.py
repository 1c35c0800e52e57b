"""Finds where a table starts and how its cells are divided."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....domain.shape import AXIS_LABELS
from ....plumbing.errors import InputError
from ....plumbing.sizes_text import parse_sizes, starts_a_shape
from ....plumbing.words import shortened
from .headings import has_sizes, is_header, names_of

MARKDOWN, SPACES = "|", " "
RULE = re.compile(r"[\s|:+=]*+[-=─]++[-\s|:+=─]*+")
_SEPARATED = ",;\t"
_MOST_TITLE_LINES = 50
_MOST_MARKDOWN_LINES = 1000
_MOST_CHARACTERS = 4000
_SIZE = re.compile(r"\d+(?:\.0+)?[kK]?")
_GIVES_VALUES = re.compile(r"[:=]|\s\d")
"""A line of YAML or a command may name M, N and K too."""
_COMMENT = re.compile(r"#(?!\d*$)")
_ORDER_OF_AXES = re.compile(r"(?i)(?<![a-z])([bmnk])\W{0,3}x?\W{0,3}([bmnk])\W{0,3}x?\W{0,3}([bmnk])(?![a-wyz])")


class SheetLayout(NamedTuple):
    delimiter: str
    start: int
    """The number of lines before the data."""
    headings: list[str]
    has_header: bool = True


def lines_of(content: bytes) -> list[str]:
    return [line.decode("utf-8-sig", "replace") for line in content.splitlines(keepends=True)]


def cells_of(text: str, delimiter: str) -> list[str]:
    if delimiter == MARKDOWN:
        inside = text.strip().removeprefix("|").removesuffix("|")
        return [cell.strip().strip("*`").replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inside)]
    if delimiter == SPACES:  # A unit in brackets belongs to the heading before it.
        return re.findall(r"\S+(?: [(\[]\w+[)\]])?", text)
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def is_filled(cells: list[str]) -> bool:
    return any(cells) and not _COMMENT.match(cells[0])


def find_layout(lines: list[str]) -> SheetLayout | None:
    head = [text[:_MOST_CHARACTERS] for text in lines[:_MOST_TITLE_LINES]]
    return next(_headed(head), None) or _markdown(lines) or _spaced(head) or _bare(head)


def _headed(head: list[str]) -> Iterator[SheetLayout]:
    for line, text in enumerate(head, 1):
        for delimiter in _SEPARATED:
            cells = cells_of(text, delimiter)
            if text.lstrip().startswith("|") or not is_header(cells):
                continue
            # Alone on its line, `M N K` or `# Shapes` may head spaced columns or be a title.
            is_alone = len(list(filter(None, cells))) == 1
            if not is_alone or _heads_shapes(head[line:], delimiter):
                yield SheetLayout(delimiter, line, cells)


def _heads_shapes(rest: list[str], delimiter: str) -> bool:
    rows = [cells for text in rest if is_filled(cells := cells_of(text, delimiter))]
    return not rows or (len(filled := list(filter(None, rows[0]))) == 1 and _is_shape(filled[0]))


def _markdown(lines: list[str]) -> SheetLayout | None:
    for line, text in enumerate(lines[:_MOST_MARKDOWN_LINES], 1):
        if "|" in text and is_header(cells := cells_of(text[:_MOST_CHARACTERS], MARKDOWN)):
            return SheetLayout(MARKDOWN, line, cells)
    return None


def _spaced(head: list[str]) -> SheetLayout | None:
    for line, text in enumerate(head, 1):
        if has_sizes(names_of(cells := cells_of(text, SPACES))) and not _GIVES_VALUES.search(text):
            below = next((each for each in head[line:] if each.strip() and not RULE.fullmatch(each)), "")
            if sum(bool(_SIZE.fullmatch(cell.replace(",", ""))) for cell in below.split()) >= 2:
                return SheetLayout(SPACES, line, cells)
    return None


def _is_shape(text: str) -> bool:
    """Bare numbers with only spaces between them are a FROSTT tensor's entry."""
    try:
        return bool(parse_sizes(text)) and not re.fullmatch(r"[-+.\deE\s]+", text)
    except InputError:
        return False


def _bare(head: list[str]) -> SheetLayout | None:
    for line, text in enumerate(head):
        for delimiter in _SEPARATED:
            cells = cells_of(text, delimiter)
            if not (filled := list(filter(None, cells))) or not cells[0]:
                continue
            if len(filled) == 1 and _is_shape(filled[0]):
                headings = ["shape"]
            elif len(filled) in (3, 4) and all(map(_SIZE.fullmatch, filled)):
                headings = list(AXIS_LABELS)
            else:
                continue
            # A row that cannot be read must be refused at its line, not passed over as a title.
            start = next((above for above in range(line) if _is_like_a_row(head[above], delimiter)), line)
            return SheetLayout(delimiter, start, headings, has_header=False)
    return None


def _is_like_a_row(text: str, delimiter: str) -> bool:
    cells = cells_of(text, delimiter)
    if not is_filled(cells):
        return False
    sizes = sum(bool(re.fullmatch(r"[-+]?[\d.,]+[kK]?", cell)) for cell in cells)
    return sizes >= 2 or (starts_a_shape(cells[0]) and bool(re.search(r"\d[kK]?\s?[xX×*]\s?\d|=", cells[0])))


def require_no_headings(lines: list[str], layout: SheetLayout) -> None:
    """Sizes are taken by position only if nothing above them could name them otherwise."""
    for line, text in enumerate(lines[: layout.start], 1):
        cells = list(filter(None, cells_of(text[:_MOST_CHARACTERS], layout.delimiter)))
        is_prose = bool(cells) and not is_filled(cells) and any(" " in cell.lstrip("# ") for cell in cells)
        order = _ORDER_OF_AXES.search(text[:_MOST_CHARACTERS])
        axes = "".join(order.groups()).lower() if order else ""
        if (len(cells) >= 3 and not is_prose) or (len(set(axes)) == 3 and axes != "mnk"):
            raise InputError(
                f"the headings {shortened(text.strip())!r} are not known: name the columns M, N and K", line=line
            )
