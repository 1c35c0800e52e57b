import ctypes
import mmap
import random

import numpy as np
import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.bench import cpu_kernel, cpu_search, measure, tuned_kernel
from gemmscope.engine.bench.arithmetic import ARITHMETIC
from gemmscope.engine.bench.cpu_kernel import CpuKernel, stored_shapes
from gemmscope.engine.bench.cpu_plan import CpuPlan, Tactics, round_up
from gemmscope.engine.bench.cpu_target import host_target, host_targets
from gemmscope.engine.child import ChildError
from gemmscope.engine.gemm import Gemm, Schedule

SCHEDULE = Schedule(64, 64, 32, 32, 32)


def guarded(array, *, at_end):
    """A copy that ends, or starts, at a page which faults when touched."""
    size = round_up(array.nbytes, mmap.PAGESIZE)
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * mmap.PAGESIZE), np.uint8)
    for guard in (0, size + mmap.PAGESIZE):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + guard), mmap.PAGESIZE, 0) == 0
    copy = (
        memory[mmap.PAGESIZE + (size - array.nbytes) * at_end :][: array.nbytes].view(array.dtype).reshape(array.shape)
    )
    copy[...] = array
    return copy


@pytest.mark.parametrize("seed", range(120))
def test_kernel_agrees_with_the_reference_and_stays_inside_its_arrays(seed):
    draw = random.Random(seed)
    shape = Shape(*draw.choices([1, 2, 7, 16, 31, 33, 64, 65, 97, 130], k=3), draw.choice([1, 1, 3]))
    gemm = Gemm(shape, draw.random() < 0.5, draw.random() < 0.5, draw.choice([*ARITHMETIC, "f32", "f32"]), "column")
    tiles = draw.choices([4, 16, 24, 48, 64], k=2)
    waves = [tile // draw.choice([1, 2, 4]) for tile in tiles]
    order = draw.choice([1, 2, 5]), draw.choice([1, 2, 8]), draw.choice("mn")
    tile = draw.choice([None, None, (1, 1), (3, 2), (5, 3)])
    prefetch = draw.choice(["none", "pass", "strip"])
    tactics = Tactics(tile, draw.random() < 0.5, draw.random() < 0.5, prefetch, draw.choice([1, 1, 3]))
    target = draw.choice(host_targets())
    plan = CpuPlan.of(gemm, Schedule(*tiles, draw.choice([1, 8, 20, 64]), *waves, *order), target, tactics)
    arithmetic, at_end = plan.arithmetic, seed % 3 > 0
    a, b, out = map(np.zeros, stored_shapes(plan.gemm), (arithmetic.input, arithmetic.input, arithmetic.output))
    for operand in (a, b, out):
        (ARITHMETIC["i8"] if operand is out else arithmetic).fill_randomly(
            operand, np.random.default_rng(seed + operand.size)
        )
    a, b, out = (guarded(array, at_end=at_end) for array in (a, b, out))
    CpuKernel(plan)(a, b, out)
    # Column-major memory read as row-major is the transpose, and the kernel takes B first.
    left, right = b if gemm.transpose_a else b.mT, a if gemm.transpose_b else a.mT
    expected = arithmetic.widened(left, float) @ arithmetic.widened(right, float)
    assert np.abs(out.mT - expected).max() <= arithmetic.tolerance(shape.k) < np.abs(expected).max()


@pytest.mark.parametrize(
    ("shape", "threads"), [(Shape(5, 301, 67), 1), (Shape(203, 45, 300, 2), 2), (Shape(1, 1, 1), 4)]
)
def test_tuned_kernel_is_right(shape, threads, monkeypatch):
    monkeypatch.setattr(cpu_search, "SEARCH_SECONDS", 0.8)
    a, b, out = (np.random.default_rng(0).random(size, np.float32) for size in stored_shapes(Gemm(shape)))
    tuned_kernel(shape, threads)(a, b, out)
    np.testing.assert_allclose(out, a @ b, rtol=1e-5)


def test_kernel_refuses_arrays_that_would_corrupt_memory():
    kernel = CpuKernel(CpuPlan.of(Gemm(Shape(8, 8, 8)), SCHEDULE, host_target()))
    a, b, out = np.zeros((3, 8, 8), np.float32)
    for arrays in (
        (a[:4], b, out),
        (a.T, b, out),
        (a, b.astype(float), out),
        (a, b, a),
        (a.tolist(), b, out),
        (a, b, np.broadcast_to(out, (8, 8))),
    ):
        with pytest.raises(InputError):
            kernel(*arrays)


def test_benchmark_is_checked_timed_and_labelled():
    result = measure.benchmark(Gemm(Shape(100, 37, 65, 2), True, data_type="f8", order="column"), SCHEDULE)
    assert len(result.timings[0].samples) == len(result.baseline.samples) >= 5
    assert 0 < result.facts["largest_error"] < 1e-5
    assert "Stand-in" in str(result)
    assert "ran as f32, not f8" in str(result)


def test_a_wrong_kernel_is_never_timed(monkeypatch):
    ir = cpu_kernel.kernel_ir
    monkeypatch.setattr(cpu_kernel, "kernel_ir", lambda plan: ir(plan).replace("fadd", "fsub"))
    with pytest.raises(InputError, match="wrong by"):
        next(measure._measure(Gemm(Shape(64, 64, 64)), SCHEDULE, 10))
    with pytest.raises(InputError, match="wrong result"):
        tuned_kernel(Shape(16, 16, 600))


def test_limits_on_memory_and_time():
    with pytest.raises(InputError, match="of memory"):
        measure.benchmark(Gemm(Shape(10**6, 10**6, 10**6)), SCHEDULE)
    with pytest.raises(InputError, match="of memory"):
        tuned_kernel(Shape(10**6, 10**6, 10**6))
    with pytest.raises(ChildError, match="time limit"):
        measure.benchmark(Gemm(Shape(512, 512, 512)), SCHEDULE, time_limit=0.01)
