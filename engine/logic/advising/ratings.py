"""How each of a file's solutions would do on one shape, as columns."""

import numpy as np

from ...domain.gemm import cu_use, tile_fill, workgroups
from ...domain.shape import Shape, Sizes
from ...plumbing.columns import Column, Columns
from ...plumbing.errors import InputError
from ...plumbing.words import capitalised, listed
from ..listings import LEADING_COLUMNS
from ..search import Search
from .selector import AdvisedSelector

RATING_COLUMNS = 4


def rated(listing: Columns, selector: AdvisedSelector, shape: Shape) -> Columns:
    """The listing of a selector's only table, with the ratings before the parameters."""
    (search,), sizes, cu_count = selector.searches(), Sizes.of(shape), selector.gpu.cu_count
    tile_m, tile_n, _ = search.table.macro_tiles
    groups = workgroups(sizes, tile_m, tile_n, search.table.splits)
    ratings = [
        _estimates(selector, shape, len(listing)),
        Column("Fill", tile_fill(sizes, tile_m, tile_n), None, f"The share of the tiles inside {shape}", is_share=True),
        Column(
            "CU use",
            cu_use(groups, cu_count) if cu_count else np.full(len(listing), np.nan),
            meaning=f"Workgroups ÷ (rounds × CUs) for {shape} on {selector.gpu}, without Stream-K",
            is_share=True,
        ),
        Column.of_texts("Usable", _usability(search, sizes), f"Whether it can run {shape}, or what it needs"),
    ]
    columns = [*listing.columns[:LEADING_COLUMNS], *ratings, *listing.columns[LEADING_COLUMNS:]]
    return Columns(columns, listing.varying | Columns.of(ratings).varying)


def _estimates(selector: AdvisedSelector, shape: Shape, count: int) -> Column:
    try:
        seconds, error = selector.adviser.seconds(Sizes.of(shape))[0], selector.adviser.errors.tail
        meaning = f"An estimate for {shape} on {selector.gpu}, ±{error:.0%}. It is blank for an unusable solution"
    except InputError as lack:
        seconds, meaning = np.full(count, np.inf), capitalised(str(lack))
    return Column("Estimated µs", np.where(np.isinf(seconds), np.nan, seconds * 1e6), meaning=meaning, decimals=1)


def _usability(search: Search, sizes: Sizes) -> list[str]:
    solutions = np.arange(len(search.table.solutions))
    needs: list[list[str]] = [[] for _ in solutions]
    for predicate in search.conditions.predicates:
        for solution in np.flatnonzero(~predicate.holds(sizes, solutions)).tolist():
            needs[solution].append(predicate.requirement(solution))
    return [f"needs {listed(dict.fromkeys(own))}" if own else "yes" for own in needs]
