"""One table, as one caller searches it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..domain.devices import Device, load_devices
from ..domain.gemm_type import GemmType
from ..domain.shape import Shape, Sizes
from ..plumbing.progress import checkpoint
from .methods.method import Method, Setting
from .parts.predicates import Conditions
from .parts.rules import Caller, conditions_of
from .table import LogicTable

_CHUNK_SHAPES = 1 << 16


@dataclass(frozen=True, slots=True)
class Search:
    table: LogicTable
    caller: Caller
    setting: Setting
    obstacle: str
    """Why a method that decides cannot do so here, or nothing."""

    @classmethod
    def of(cls, table: LogicTable, generation: str, device: Device | None, gemm_type: GemmType | None = None) -> Self:
        """Without a GEMM type, the caller asks for the simplest that the table serves."""
        header, is_assumed = table.header, table.method.needs_device and not device
        if is_assumed:
            own = (each for each in load_devices() if each.architecture == header.architecture)
            device = next(filter(header.serves, own), None)
        architecture, cu_count = (
            (device.architecture, device.compute_units) if device else (header.architecture, header.cu_count)
        )
        caller = Caller(gemm_type or header.least_gemm_type, header.dialect, architecture, cu_count, generation)
        setting = Setting(conditions_of(table.terms, len(table.solutions), caller), generation, device, is_assumed)
        return cls(table, caller, setting, table.method.obstacle(setting) if len(table.solutions) else "")

    def under(self, conditions: Conditions) -> Self:
        """The same search, with other conditions on the solutions."""
        return replace(self, setting=self.setting._replace(conditions=conditions))

    @property
    def method(self) -> Method:
        return self.table.method

    @property
    def conditions(self) -> Conditions:
        return self.setting.conditions

    @property
    def decides(self) -> bool:
        return self.method.decides and not self.obstacle

    @property
    def is_empty(self) -> bool:
        return not len(self.method.entry_solutions) or not len(self.table.solutions)

    def entries_for(self, sizes: Sizes) -> np.ndarray:
        """Each shape's winning entry, or -1."""
        entries = np.full(len(sizes.m), -1)
        for start in range(0, 0 if self.is_empty or self.obstacle else len(entries), _CHUNK_SHAPES):
            checkpoint(start / len(entries))
            part = slice(start, start + _CHUNK_SHAPES)
            entries[part] = self.method.pick(sizes.take(part), self.setting)
        return entries

    def solutions_of(self, entries: np.ndarray) -> np.ndarray:
        return entries if self.is_empty else np.where(entries < 0, entries, self.method.entry_solutions.take(entries))

    def usable(self, shape: Shape) -> np.ndarray:
        """The solutions whose predicates hold."""
        everything = np.arange(len(self.table.solutions))
        return everything[self.conditions.hold(Sizes.of(shape), everything)]
