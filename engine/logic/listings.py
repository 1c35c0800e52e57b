"""A logic file's solutions and sizes as tables."""

import numpy as np

from ..domain.gemm import tile_fill
from ..domain.shape import Sizes
from ..plumbing.columns import Column, Columns
from ..plumbing.progress import checkpoint
from .parts.parameters import MEANINGS, main_first
from .parts.solutions import Solutions
from .parts.spelt import shown
from .table import LogicTable

LEADING_COLUMNS = 2
"""Columns of the solutions table that are not parameters."""


def parameter_column(solutions: Solutions, name: str) -> Column:
    checkpoint()
    values, index = solutions.column(name)
    labels = ["" if value is None else shown(value) for value in values]
    return Column.of_labels(name, labels, index, MEANINGS.get(name, ""))


def solution_columns(document: LogicTable) -> Columns:
    solutions = document.solutions
    uses = np.bincount(document.method.entry_solutions, minlength=len(solutions) + 1)[:-1]
    return Columns.of(
        [
            Column("Solution", np.arange(len(solutions)), meaning="Position in the file's list of solutions"),
            Column("Rows", uses, meaning="How many rows of the table name it"),
            *(parameter_column(solutions, name) for name in main_first(solutions.names)),
        ]
    )


def tile_column(document: LogicTable) -> Column:
    tiles = ["unknown" if np.isnan(m + n) else f"{m:.0f}×{n:.0f}" for m, n in document.macro_tiles[:2].T.tolist()]
    return Column.of_labels("Macro tile", tiles, np.arange(len(tiles)))


def size_columns(document: LogicTable) -> Columns:
    """The rows, in the order of the file."""
    labels = document.method.key_labels
    *keys, named, scores = document.rows.numbers(len(labels))
    count = len(document.solutions)
    solutions = np.where((named >= 0) & (named < count), named, count).astype(np.intp)
    tiles = [document.label(solution).partition(" ")[2] for solution in range(count)]
    columns = [
        Column("Row", np.arange(len(named)), meaning="Position in the file's table"),
        *map(Column, labels, keys),
        Column("Solution", named, meaning="Position in the file's list of solutions"),
        Column.of_labels("Tile", [*tiles, "no such solution"], solutions, "Macro tile and DepthU"),
        Column("Score", scores, meaning="The tuner's score. The file does not record its unit, and 0 means unrecorded"),
    ]
    if not document.method.has_ranges:
        tile_m, tile_n = (np.append(extents, np.nan)[solutions] for extents in document.macro_tiles[:2])
        fill = tile_fill(Sizes(np.maximum(keys[0], 1), np.maximum(keys[1], 1), keys[3], keys[2]), tile_m, tile_n)
        columns.append(
            Column("Fill", fill, meaning="The share of the tiles that lies inside the matrix", is_share=True)
        )
    return Columns.of(columns)
