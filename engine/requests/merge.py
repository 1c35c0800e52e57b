"""Decides which sizes of a tuning result a merge takes."""

from dataclasses import dataclass
from typing import Literal

from ..domain.shape import Shape
from ..logic.edits import rows_at
from ..logic.merge import Arrival, Merge
from ..logic.patching.draft import Edit
from ..plumbing.errors import InputError


@dataclass(frozen=True, slots=True)
class MergePolicy:
    conflicts: Literal["result", "base", "score"] = "result"
    keep: frozenset[Shape] = frozenset()
    take: frozenset[Shape] = frozenset()
    left_out: frozenset[int] = frozenset()
    """The base wins these places in `Merge.arrivals`. A review names places, since two ranges can share a shape."""
    drop_unused: bool = False

    def takes(self, place: int, arrival: Arrival) -> bool:
        if arrival.shape in self.take:
            return True
        if arrival.shape in self.keep or place in self.left_out:
            return False
        wins = self.conflicts == "result" or (self.conflicts == "score" and arrival.scores_higher)
        return wins or arrival.state == "new"


def merged(merge: Merge, policy: MergePolicy) -> Edit:
    for shape in (policy.keep | policy.take) - {arrival.shape for arrival in merge.arrivals}:
        if not len(rows_at(merge.incoming, merge.incoming.method.key_for(shape))):
            raise InputError(f"the result has no size {shape}", path=merge.incoming.path)
    kept = {place for place, arrival in enumerate(merge.arrivals) if not policy.takes(place, arrival)}
    return merge.edit(kept, drop_unused=policy.drop_unused)
