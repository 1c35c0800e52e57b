"""How well a selector serves an array of shapes."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from .devices import Device, Gpu, load_devices
from .gemm_type import GemmType
from .roofline import roofline
from .shape import Sizes

UNKNOWN = "unknown"
NO_TABLE = "none for this kind"


@dataclass(frozen=True, slots=True, eq=False)
class AssessedPick:
    """What tells whether a picked solution is the one that a source saw run."""

    library: str
    """hipblaslt or rocblas."""
    global_index: int | None
    bears: Callable[[str], bool]
    """Whether a profiler's name can be this solution's."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """Each array has one element for each shape. A number that is not known is NaN."""

    kernels: np.ndarray
    """The label of the kernel that runs."""
    sources: np.ndarray
    """The table that answers, or why none does."""
    picks: np.ndarray
    """A `Pick` where a Tensile table answers, and otherwise None."""
    seconds: np.ndarray
    distance: np.ndarray
    """Doublings and halvings to the tuned size that answers."""
    fill: np.ndarray
    best_fill: np.ndarray
    """The best tile fill that any usable kernel offers."""
    cu_use: np.ndarray

    @classmethod
    def blank(cls, count: int) -> Self:
        kernels, sources = np.full((2, count), "", object)
        return cls(kernels, sources, np.full(count, None), *np.full((5, count), np.nan))

    @classmethod
    def of_roofline(cls, gemm_type: GemmType, sizes: Sizes, gpu: Gpu | None) -> Self:
        """All that can be said without knowing the kernels."""
        found = cls.blank(len(sizes.m))
        if gemm_type.a_type and (device := rated_device(gpu)):
            found.seconds[:] = roofline(gemm_type, sizes, device).seconds
        return found

    def put(self, rows: np.ndarray, part: "Assessment") -> None:
        for field in fields(self):
            getattr(self, field.name)[rows] = getattr(part, field.name)


def rated_device(gpu: Gpu | None) -> Device | None:
    """The device whose rates give estimates: the GPU's own or none. With no GPU at all, a reference stands in."""
    if gpu is None:
        return next(each for each in (*load_devices(), *load_devices(built_in=True)) if each.has_rates)
    device = gpu.device()
    return device if device and device.has_rates else None
