"""Builds kernels from recipes, checks them and times them."""

from typing import TYPE_CHECKING

from ..domain.shape import Shape

if TYPE_CHECKING:
    from .cpu.kernel import CpuKernel

__all__ = ["tuned_kernel"]


def tuned_kernel(shape: Shape, threads: int = 1) -> "CpuKernel":
    """The fastest f32 kernel found, as `kernel(a, b, out)` on row-major arrays.

    The search takes about 2.5 s, or as long as a dozen products if that is more.
    """
    from .cpu.search import fastest_kernel

    return fastest_kernel(shape, threads)
