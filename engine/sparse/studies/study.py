"""One encoding on one tensor: everything that the views and exports show."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...plumbing.errors import InputError
from ..data.numbers import numpy_type
from ..data.tensor import Tensor
from ..encoding import Encoding
from ..layout import Footprint, Layout
from ..storage import Storage
from ..verifier import true_inverse
from . import hazards
from .array_json import arrays_as_json
from .ranking import candidates, ranked

MAX_JSON_NUMBERS = 50_000_000


@dataclass(frozen=True, eq=False)
class Study:
    encoding: Encoding
    tensor: Tensor | None
    declared_element: tuple[str, int] | None = None
    notes: Sequence[str] = ()

    @property
    def element(self) -> tuple[str, int]:
        values = np.empty(0) if self.tensor is None else self.tensor.values
        return self.declared_element or (str(values.dtype), values.itemsize)

    def require_tensor(self) -> Tensor:
        if self.tensor is None:
            raise InputError("no small example suits this encoding; load a tensor to see its layout")
        return self.tensor

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.encoding, self.require_tensor())

    @property
    def footprint(self) -> Footprint:
        return self.layout.footprint(self.element[1])

    def size_summary(self) -> dict[str, Any]:
        try:
            obstacle = self.layout.obstacle
        except InputError as error:
            obstacle = error.message
        if obstacle:
            return {"total": None, "reason": obstacle}
        return {"total": self.footprint.total} | asdict(self.footprint)

    def data_hazards(self) -> list[hazards.Hazard]:
        if self.encoding.symbol_count or len(true_inverse(self.encoding)) < self.encoding.rank:
            return []  # The map defines no layout, which is a hazard of the encoding.
        found = list(hazards.of_layout(self.encoding, self.layout))
        return found + [hazards.Hazard("element-type", each) for each in self._misfits()]

    def _misfits(self) -> Iterator[str]:
        """Floats may round to a narrower float, but no value may otherwise change on the way to the element type."""
        values, name = self.require_tensor().values, self.element[0]
        if values.dtype.kind == "c" and not name.startswith("complex"):
            yield f"complex values cannot be stored as {name}"
        elif self.declared_element and (dtype := numpy_type(name)):
            with np.errstate(all="ignore"):
                cast = values.astype(dtype)
            is_float = cast.dtype.kind in "fc"
            if (np.isfinite(cast) != np.isfinite(values) if is_float else cast != values).any():
                yield f"some values do not fit in {name}"

    def arrays(self) -> dict[str, np.ndarray]:
        for misfit in self._misfits():
            raise InputError(misfit)
        storage = Storage(self.layout)
        arrays = {"shape": np.array(self.layout.tensor.shape), "level_sizes": np.array(storage.level_sizes)}
        for kind, found in (("positions", storage.positions), ("coordinates", storage.coordinates)):
            arrays |= {f"{kind}_{level}": array for level, array in found.items()}
        value_type = numpy_type(self.element[0]) or storage.values.dtype
        return arrays | {"values": storage.values.astype(value_type, copy=False)}

    def to_npz(self) -> bytes:
        content, arrays = io.BytesIO(), {"encoding": np.array(str(self.encoding))} | self.arrays()
        np.savez(content, allow_pickle=False, **arrays)
        return content.getvalue()

    def to_json(self) -> bytes:
        """Complex values become pairs."""
        layout = self.layout
        indices = sum(layout.position_count(at) + layout.coordinate_count(at) for at in range(len(layout.sizes)))
        if (count := indices + layout.counts[-1]) > MAX_JSON_NUMBERS:
            raise InputError(
                f"the arrays would hold {count:,} numbers, over the limit of {MAX_JSON_NUMBERS:,} for JSON; "
                "export npz, or use a smaller encoding from the ranking"
            )
        arrays = {
            name: np.stack([np.real(array), np.imag(array)], -1) if array.dtype.kind == "c" else array
            for name, array in self.arrays().items()
        }
        head = {"encoding": str(self.encoding), "element": self.element[0], "bytes": asdict(self.footprint)}
        return arrays_as_json(head, arrays)

    def ranking(self) -> list[dict[str, Any]]:
        found = ranked(list(candidates(self.require_tensor(), self.element[1])))
        return [candidate.record() | {"Encoding": candidate.encoding.text()} for candidate in found]
