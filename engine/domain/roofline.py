"""The least time in which a device could run a GEMM at its peak rates."""

from typing import NamedTuple

import numpy as np

from .devices import Device
from .gemm_type import GemmType
from .shape import Sizes


class Roofline(NamedTuple):
    """Each part is in seconds, and NaN if the device table lacks its rate."""

    arithmetic: np.ndarray
    memory: np.ndarray

    @property
    def seconds(self) -> np.ndarray:
        return np.fmax(self.arithmetic, self.memory)


def roofline(gemm_type: GemmType, sizes: Sizes, device: Device) -> Roofline:
    peak = device.peak_tflops.get(
        gemm_type.multiplied_as.partition("/")[0].replace("bf8", "f8").replace("bf6", "f6"), np.nan
    )
    flops = 2 * sizes.m * sizes.n * sizes.k * sizes.batch
    return Roofline(flops / peak / 1e12, gemm_type.traffic(sizes) / (device.memory_tb_per_s or np.nan) / 1e12)
