"""Small built-in tensors to learn from."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..domain.gemm import round_up
from .data.tensor import Tensor
from .encoding import Encoding

MOST_EXAMPLE_CELLS = 64 * 64
_Mask = Callable[[tuple[int, ...], np.random.Generator], np.ndarray]


def _clustered(shape: tuple[int, ...], random: np.random.Generator) -> np.ndarray:
    halves = np.indices(shape) // 2
    lively = random.random(tuple(halves.reshape(len(shape), -1).max(axis=1) + 1)) < 0.4
    return lively[tuple(halves)] & (random.random(shape) < 0.6)


def _n_of_m(shape: tuple[int, ...], random: np.random.Generator, n: int = 2, m: int = 4, axis: int = -1) -> np.ndarray:
    *outer, length = np.moveaxis(np.empty(shape), axis, -1).shape
    ranks = random.random((*outer, -(-length // m), m)).argsort(axis=-1)
    return np.moveaxis((ranks < n).reshape(*outer, -1)[..., :length], -1, axis)


PATTERNS: dict[str, _Mask] = {
    "Clustered": _clustered,
    "Scattered": lambda shape, random: random.random(shape) < 0.16,
    "Banded": lambda shape, _: np.ptp(np.indices(shape), axis=0) <= 1,
    "Block diagonal": lambda shape, _: np.ptp(np.indices(shape) // 2, axis=0) == 0,
    "Few rows": lambda shape, random: (np.indices(shape)[0] % 4 == 1) & (random.random(shape) < 0.6),
    "2:4 pruned": _n_of_m,
}


def _numbered(mask: np.ndarray, name: str) -> Tensor:
    return replace(Tensor.from_dense(mask * np.cumsum(mask).reshape(mask.shape).astype(np.float32)), name=name)


def pattern(name: str, shape: tuple[int, ...]) -> Tensor:
    """Entries are numbered in reading order, so each is easy to find in the arrays."""
    return _numbered(PATTERNS[name](shape, np.random.default_rng(3)), f"{name.lower()} example")


def example_shape(encoding: Encoding) -> tuple[int, ...] | None:
    rank = encoding.rank
    wanted = [16] if rank == 1 else [6, 8] if rank == 2 else [*[2] * (rank - 2), 4, 4]
    shape = [round_up(size, block) for size, block in zip(wanted, encoding.blocks, strict=False)]
    if (last := encoding.levels[-1]).m and last.part and not last.part.operator:
        shape[last.part.dimension] = last.m
    return tuple(shape) if shape and math.prod(shape) <= 16 * MOST_EXAMPLE_CELLS else None


def example_for(encoding: Encoding) -> Tensor | None:
    tensor = _fitting(encoding)
    if tensor is None or not encoding.explicit_value:
        return tensor
    return replace(tensor, values=np.full(len(tensor), encoding.explicit_value.value + 0.0))


def _fitting(encoding: Encoding) -> Tensor | None:
    if (shape := example_shape(encoding)) is None:
        return None
    last, random = encoding.levels[-1], np.random.default_rng(3)
    if last.m and last.part:
        return _numbered(_n_of_m(shape, random, last.n, last.m, last.part.dimension), f"{last.n}:{last.m} example")
    mask = _clustered(shape, random)
    for level in encoding.levels:
        if level.format == "batch" and level.part:  # Batches must be equally long.
            mask = np.broadcast_to(mask.take([0], level.part.dimension), shape)
    return _numbered(mask, "clustered example")
