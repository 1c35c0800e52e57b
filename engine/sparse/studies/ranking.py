"""Ranks encodings for one tensor by their exact size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..data.tensor import Tensor
from ..encoding import Encoding
from ..layout import Footprint, Layout
from ..presets import bsr, name_of, presets
from ..storage import narrowest_width
from .hazards import of_encoding, of_layout

_BLOCKS = ((1, 2), (1, 4), (1, 8), (3, 3), (2, 4), (4, 2), (4, 4), (8, 8), (16, 16))
_CAVEATS = {
    "blocks-do-not-divide": "pad the shape first",
    "block-count": "fill blocks with stored zeros first",
    "duplicates": "sum duplicates first",
    "wrong-inverse": "MLIR infers a wrong inverse",
}


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    encoding: Encoding
    footprint: Footprint
    caveat: str

    def record(self) -> dict[str, Any]:
        size = self.footprint
        return {
            "Format": self.name,
            "Bytes": size.total,
            "Positions": size.positions,
            "Coordinates": size.coordinates,
            "Values": size.values,
            "Padding": size.padding,
            **{key: width or "" for key, width in self.encoding.widths.items()},
            "Note": self.caveat,
        }


def candidates(tensor: Tensor, element_bytes: int) -> Iterator[Candidate]:
    """Each candidate takes a sort, so they come one by one."""
    encodings = list(presets(len(tensor.shape)).values())
    if len(tensor.shape) == 2:
        encodings += [bsr(*block) for block in _BLOCKS if block[0] <= tensor.shape[0] and block[1] <= tensor.shape[1]]
    for encoding in encodings:
        if (layout := Layout(encoding, tensor)).obstacle:
            continue
        widths = narrowest_width(layout.largest[0]), narrowest_width(layout.largest[1])
        size = layout.footprint(element_bytes, widths)
        position_width, coordinate_width = widths[0] if size.positions else 0, widths[1] if size.coordinates else 0
        narrow = replace(encoding, position_width=position_width, coordinate_width=coordinate_width)
        hazards = *of_encoding(encoding), *of_layout(encoding, layout)
        caveats = dict.fromkeys(_CAVEATS[code] for code, _ in hazards if code in _CAVEATS)
        yield Candidate(name_of(encoding) or "", narrow, size, "; ".join(caveats))


def ranked(found: list[Candidate]) -> list[Candidate]:
    return sorted(found, key=lambda candidate: candidate.footprint.total)
