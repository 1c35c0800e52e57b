"""Our best OpenCL kernel beside CLBlast's SGEMM on the same device. It needs Debian's libclblast-dev.

.venv/bin/python benchmarks/opencl.py

Both are timed in turn by the wall clock, since CLBlast gives an event only for its last kernel. Every reshape counts.
"""

import ctypes
import ctypes.util
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import Report, medians

from gemmscope.engine import Shape
from gemmscope.engine.bench.opencl.backend import OpenClBackend
from gemmscope.engine.bench.opencl.launches import block_launches
from gemmscope.engine.domain.recipes import as_run
from gemmscope.engine.sweep.candidates import Candidates, plan_sweep
from gemmscope.engine.sweep.run import run_sweep
from gemmscope.engine.sweep.store import Store

SHAPES = "1024x1024x1024 1000x999x1001 196x256x512 3136x64x64 8x1024x1024"
ROW_MAJOR, NOT_TRANSPOSED = 101, 111


def clblast(backend: OpenClBackend, shape: Shape) -> None:
    library, size, handle = ctypes.CDLL(ctypes.util.find_library("clblast")), ctypes.c_size_t, ctypes.c_void_p
    a, b, c = (
        (handle(each.int_ptr), size(0), size(pitch))
        for each, pitch in zip(backend.buffers, (shape.k, shape.n, shape.n), strict=True)
    )
    sizes, queue = map(size, (shape.m, shape.n, shape.k)), ctypes.byref(handle(backend.queue.queue.int_ptr))
    status = library.CLBlastSgemm(
        ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, *sizes, ctypes.c_float(1), *a, *b, ctypes.c_float(0), *c, queue, None
    )
    assert status == 0, status
    backend.queue.queue.finish()


def main() -> int:
    os.environ.setdefault("POCL_AFFINITY", "1")  # As in a sweep, and for both.
    report, device = Report(), OpenClBackend.devices("opencl")[0]
    sweep = plan_sweep(None, dict.fromkeys(map(Shape.parse, SHAPES.split()), 1), Candidates(searched=40), device)
    with tempfile.TemporaryDirectory() as folder:
        results = run_sweep(sweep, Store(Path(folder) / "results.sqlite"))
    print(device.name, device.generator, results.roof)
    backend = OpenClBackend(device, sweep.operation, cold=False)
    for shape, column in zip(results.shapes, results.fastest(), strict=True):
        backend.load(shape)
        clblast(backend, shape)
        backend.queue.read(backend.operands.out, backend.buffers[2])
        backend.operands.checked()
        best = as_run(list(results.labels)[column], shape)
        launches = block_launches(backend.queue, backend.operands.gemm, best, backend.buffers)
        (call := partial(backend.queue.seconds, [launches.reshapes["rhs"], *launches.each_call]))()
        ours, theirs = medians(call, partial(clblast, backend, shape), rounds=15)
        rates = f"{shape.flops / ours / 1e9:.1f} against {shape.flops / theirs / 1e9:.1f} GFLOP/s"
        report.at_least(f"{shape}, {best}: {rates}", theirs / ours, 2, "× CLBlast")
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main())
