"""Random inputs for a GEMM, and the product that a kernel must give."""

import math

import numpy as np

from ..domain.clients import COLD_MIB
from ..domain.gemm import Gemm
from ..plumbing.errors import InputError
from ..plumbing.words import byte_size
from .arithmetic import arithmetic_for

CACHE_LINE = 64
FLUSH_BYTES = COLD_MIB << 20
"""Reading this much pushes everything else out of the caches."""
UNWRITTEN = 2**30
"""Outputs start as this, so that one which is never written cannot pass."""


def require_memory(needed: int) -> None:
    import psutil

    if needed > 1 << 20 and needed > 0.8 * (available := psutil.virtual_memory().available):
        raise InputError(f"this needs about {byte_size(needed)} of memory, and {byte_size(available)} is free")


def aligned_empty(shape: tuple[int, ...], dtype: type = np.float32) -> np.ndarray:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.empty(size + CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)


def stored_shapes(gemm: Gemm) -> list[tuple[int, ...]]:
    m, n, k, batch = gemm.shape.m, gemm.shape.n, gemm.shape.k, gemm.shape.batch
    matrices = (k, m) if gemm.transpose_a else (m, k), (n, k) if gemm.transpose_b else (k, n), (m, n)
    return [(batch, *matrix) if batch > 1 else matrix for matrix in matrices]


class Operands:
    """The operands are those of the GEMM's row-major form."""

    def __init__(self, gemm: Gemm) -> None:
        self.gemm = gemm = gemm.transposed() if gemm.order == "column" else gemm
        self.arithmetic = arithmetic = arithmetic_for(gemm.data_type)
        shapes, random = stored_shapes(gemm), np.random.default_rng(0)
        # Each element, a copy on the device, and float64 for the reference and for the difference from it.
        require_memory(sum(map(math.prod, shapes)) * (16 + 2 * arithmetic.output_bytes))
        self.a, self.b, self.out = map(aligned_empty, shapes, (arithmetic.input, arithmetic.input, arithmetic.output))
        for operand in (self.a, self.b):
            arithmetic.fill_randomly(operand, random)
        self._expected = np.matmul(*self.factors(np.float64))

    def factors(self, dtype: type) -> tuple[np.ndarray, np.ndarray]:
        left, right = (self.arithmetic.widened(operand, dtype) for operand in (self.a, self.b))
        return left.mT if self.gemm.transpose_a else left, right.mT if self.gemm.transpose_b else right

    def checked(self) -> float:
        """Give the largest error in `out`, or raise if rounding cannot explain it."""
        difference = self._expected - self.out
        error = float(np.abs(difference, out=difference).max())
        if not error <= self.arithmetic.tolerance(self.gemm.shape.k):
            raise InputError(f"the result is wrong by {error:.1e} against float64, so it was not timed")
        return error
