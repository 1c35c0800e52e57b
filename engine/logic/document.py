"""An opened logic file, with the questions that a program can ask it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..domain.devices import Device, find_device
from ..domain.gemm_type import GemmType
from ..domain.selector import Explanation
from ..domain.shape import Shape, Sizes
from ..plumbing.errors import InputError, Problem
from ..plumbing.lines import Lines
from .checks import check, summed_up
from .methods.origami.prediction import Prediction
from .parts.rows import Rows
from .parts.solutions import Entries
from .parts.spelt import typed
from .selector import LogicSelector, Pick
from .table import LogicTable
from .yaml.cuts import Root, read_root
from .yaml.fields import Fields

_MOST_OF_A_KIND = 5000
"""Beyond this, the collector's walks over the problems stall the window."""


class LogicFile(LogicTable):
    @classmethod
    def read(cls, source: bytes, path: Path | None = None, read_yaml: Callable[[Lines], Root] = read_root) -> Self:
        fields = Fields(read_yaml(lines := Lines(source)), lines)
        return cls(fields.contents(), path, fields)

    def problems(self, generation: str | None = None) -> list[Problem]:
        """`generation` names the release that is to build the file."""
        return summed_up(check(self, generation=generation))

    def quick_problems(self) -> list[Problem]:
        return summed_up(check(self, _MOST_OF_A_KIND))

    def to_data(self) -> Any:
        """The whole file as plain lists and dicts, with aliases resolved."""

        def plain(value: Any) -> Any:
            if isinstance(value, Entries):
                return [typed(value[position]) for position in range(len(value))]
            return [typed(row) for row in value] if isinstance(value, Rows) else typed(value)

        root = self.fields.root
        if root.is_list:
            return [plain(value) for value in root.values.values()]
        return {typed(key): plain(value) for key, value in root.values.items()}

    def selector(
        self, generation: str | None = None, device: Device | str | None = None, gemm_type: GemmType | None = None
    ) -> LogicSelector:
        """Without a generation, the release that the file points to decides."""
        device = find_device(device) if isinstance(device, str) else device
        return LogicSelector(self, generation, device, gemm_type)

    def select(
        self,
        shape: Shape,
        usable: ArrayLike | None = None,
        generation: str | None = None,
        device: Device | str | None = None,
    ) -> Pick | None:
        """The solution that this file gives a shape, or None if it gives none or does not decide alone.

        `usable`, one bool for each solution, replaces the predicates.
        """
        return self.selector(generation, device).allowing(usable).pick(shape)

    def select_many(
        self,
        *,
        m: ArrayLike,
        n: ArrayLike,
        k: ArrayLike,
        batch: ArrayLike = 1,
        usable: ArrayLike | None = None,
        generation: str | None = None,
        device: Device | str | None = None,
    ) -> np.ndarray:
        """Solution positions for sizes that broadcast together, with -1 for none."""
        sizes = Sizes.broadcast(m, n, k, batch)
        return self.selector(generation, device).allowing(usable).kernels_for(sizes.flat()).reshape(sizes.m.shape)

    def rank(
        self, shape: Shape, generation: str | None = None, device: Device | str | None = None
    ) -> list[tuple[int, float]]:
        """A Prediction table's solution positions with Origami's cycles, in its order and before any predicate.

        A solution that 7.2 bars but keeps has the largest finite float.
        """
        if not isinstance(self.method, Prediction):
            kind = self.header.library_type
            raise InputError(f"only a Prediction table ranks by latency, and this is {kind}", path=self.path)
        return self.method.latencies(Sizes.of(shape), self.selector(generation, device).search.setting)

    def explain(self, shape: Shape, generation: str | None = None, device: Device | str | None = None) -> Explanation:
        """Why the shape gets its solution, or why it gets none."""
        return self.selector(generation, device).explain(shape)
