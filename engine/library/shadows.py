"""Finds the sizes of a file that a table which is asked earlier answers first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import numpy as np

from ..domain.shape import Sizes
from ..logic.document import LogicFile
from ..logic.merge import Merge
from ..plumbing.words import listed
from .document import Library
from .members import Member
from .route import APU_CU_COUNTS, Gpu


def shadows(library: Library, member: Member, sizes: Sizes) -> Iterator[tuple[np.ndarray, str, bool]]:
    """Each earlier table's share of the sizes, the words for it, and whether it is the file's own Equality partner.

    The caller is one that needs none of the file's capabilities, on the file's own GPU.
    """
    if not (route := member.route) or not len(sizes.m):
        return
    gpu = Gpu(route.architecture, route.cu_count or (APU_CU_COUNTS.get(route.architecture) if route.is_apu else None))
    selector = library.selector(gpu, route.kind.plain)
    if not any(member in group for group in selector.groups):
        return  # It is rocBLAS's, and the tables are hipBLASLt's.
    selector.groups = list(takewhile(lambda group: member not in group, selector.groups))
    for step, shapes, _ in selector.answers(sizes):
        if len(shapes) and not step.obstacle and (other := step.members[0].route):
            spared = [word for word in route.kind.features if word not in other.kind.features]
            callers = f" for callers without {listed(spared, 'or')}" if spared else ""
            yield (
                shapes,
                f"{step.name} answers first{callers}",
                replace(other, library_type=route.library_type) == route,
            )


def shadow_notes(library: Library, document: LogicFile, sizes: Sizes) -> dict[int, str]:
    """By position in `sizes`."""
    member = next((each for each in library.members if each.path == document.path), library.members[0])
    return {shape: words for shapes, words, _ in shadows(library, member, sizes) for shape in shapes.tolist()}


def shadowed_arrivals(merge: Merge) -> dict[int, str]:
    """By the arrival's number. The result's own file is not one of the base's neighbours."""
    library = Library.around(merge.base, merge.base.path, merge.incoming.path)
    return shadow_notes(library, merge.base, Sizes.stack(arrival.shape for arrival in merge.arrivals))
