"""Finds the sizes of a file that a table which is asked earlier answers first."""

from ..domain.shape import Sizes
from ..logic.document import LogicFile
from ..logic.merge import Merge
from .document import Library
from .selector import shadows


def shadow_notes(library: Library, document: LogicFile, sizes: Sizes) -> dict[int, str]:
    """The words for each shadowed size, by its position in `sizes`."""
    member = next((each for each in library.members if each.path == document.path), library.members[0])
    return {shape: words for shapes, words, _ in shadows(library, member, sizes) for shape in shapes.tolist()}


def shadowed_arrivals(merge: Merge) -> dict[int, str]:
    """The words for each shadowed arrival, by its number. The result's own file is not a neighbour of the base."""
    library = Library.around(merge.base, merge.base.path, merge.incoming.path)
    return shadow_notes(library, merge.base, Sizes.stack(arrival.shape for arrival in merge.arrivals))
