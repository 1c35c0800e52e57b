"""Times sparse × dense products with SciPy, beside the dense GEMM."""

import math
from functools import partial

import numpy as np

from ...bench.operands import require_memory
from ...bench.sampling import TIME_LIMIT, Reports, growing, in_turn, measured_in_child, sampler, wall_clock
from ...domain.gemm import round_up
from ...domain.shape import Shape
from ...domain.timing import Measurement, Measuring, Task, Timing
from ...plumbing.errors import InputError
from ..data.tensor import Tensor
from ..layout import Layout
from ..presets import bsr
from .study import Study

_MOST_DENSE_CELLS = 2**28


def product_task(study: Study, columns: int, time_limit: float = TIME_LIMIT) -> Task:
    tensor = study.require_tensor()
    if len(tensor.shape) != 2 or not len(tensor):
        raise InputError("only a matrix with entries can be benchmarked")
    shape = Shape(tensor.shape[0], columns, tensor.shape[1])
    return Task(shape, tensor.name, partial(_start, tensor, shape, study.encoding.blocks, time_limit))


def _start(tensor: Tensor, shape: Shape, blocks: list[int], time_limit: float) -> Measuring:
    block = (blocks[0], blocks[1]) if len(blocks) == 2 and max(blocks) > 1 else (2, 2)
    dense_cells = whole if (whole := shape.m * shape.k) <= _MOST_DENSE_CELLS else 0
    sparse_cells = Layout(bsr(*block), tensor).counts[-1] + 16 * len(tensor)
    cells = dense_cells + sparse_cells + 6 * (shape.m + shape.k + sum(block)) * shape.n
    require_memory(cells * (8 if tensor.values.dtype.kind == "c" else 4))
    return measured_in_child(_measure, tensor, shape, block, time_limit=time_limit)


def _measure(tensor: Tensor, shape: Shape, block: tuple[int, int]) -> Reports:
    import scipy
    from scipy.sparse import coo_array
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    values = tensor.values.astype(np.complex64 if tensor.values.dtype.kind == "c" else np.float32)
    padded = tuple(round_up(size, step) for size, step in zip(tensor.shape, block, strict=True))
    cells = tuple(tensor.coordinates.astype(np.int32 if max(padded) < 2**31 else np.int64))
    coo = coo_array((values, cells), tensor.shape)
    right = np.random.default_rng(0).random((padded[1], shape.n), np.float32).astype(values.dtype)
    matrices = {
        "CSR": coo.tocsr(),
        "CSC": coo.tocsc(),
        "COO": coo,
        f"BSR {block[0]}×{block[1]}": coo_array((values, cells), padded).tobsr(block),
    }
    flops = 2 * len(tensor) * shape.n
    timings = [Timing(f"SciPy {name}", f"SciPy {scipy.__version__}", flops) for name in matrices]
    calls = [partial(matrix.__matmul__, right[: matrix.shape[1]]) for matrix in matrices.values()]
    has_dense = math.prod(tensor.shape) <= _MOST_DENSE_CELLS
    if has_dense:
        timings.append(Timing("NumPy dense", "the same matrix with its zeros", flops))
        calls.append(partial(np.matmul, coo.toarray(), right[: shape.k]))
    caveat = f"SciPy's kernels, not MLIR's, in {values.dtype} on one thread of this CPU."
    caveat += " Rates count only the entries' operations."
    caveat += "" if has_dense else " The dense matrix is too large to time."
    facts = {"shape": str(shape), "backend": "scipy", "device": "one thread of this CPU"}
    blank = Measurement(f"{tensor.name} × {shape.k}×{shape.n}", [], None, caveat, facts)
    yield from in_turn("cpu", growing(blank, [sampler(wall_clock(call)) for call in calls], timings, len(matrices)))
