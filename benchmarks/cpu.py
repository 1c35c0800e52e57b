"""`tuned_kernel` beside NumPy's BLAS in f32, against its targets. Packing is inside the timed call.

env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE .venv/bin/python benchmarks/cpu.py [inference] [odd] [large] [narrow]
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from harness import Report
from threadpoolctl import threadpool_info, threadpool_limits

from gemmscope.engine import Shape
from gemmscope.engine.bench import tuned_kernel
from gemmscope.engine.bench.arithmetic import ARITHMETIC
from gemmscope.engine.bench.benchmark import benchmark
from gemmscope.engine.bench.cpu.probes import Probes
from gemmscope.engine.bench.cpu.target import host_target
from gemmscope.engine.bench.operands import stored_shapes
from gemmscope.engine.domain.gemm import Gemm, Operation, Schedule
from gemmscope.engine.domain.timing import Roof

LAST_CACHE = 32 << 20
SHAPES = {
    "inference": "2x4096x4096 4x4096x4096 8x4096x4096 16x4096x4096 4x1024x1024 8x1024x1024 16x1024x1024 32x1024x1024 "
    "12x2048x512 3136x64x64 12544x64x32 49x1024x1024 128x128x64",
    "odd": "3x4001x4099 7x3999x4093 15x4111x3901 5x1001x1031 17x1021x997 33x1019x1033 11x2050x509 "
    "3001x67x61 127x131x65",
    "large": "1024x1024x1024 2048x2048x2048 4096x4096x4096 1000x999x1001",
}


def burst(call: Callable[[], object], pause: float) -> float:
    """The median of some calls in a row. The pause lets the other library's threads stop spinning."""
    time.sleep(pause)
    samples, start = [], time.perf_counter()
    while (now := time.perf_counter()) - start < 0.05:
        call()
        samples.append(time.perf_counter() - now)
    return statistics.median(samples)


def ceiling(shape: Shape, roof: Roof, seconds: float) -> float:
    """How many times faster than `seconds` any kernel could be. Only operands beyond the caches count as traffic."""
    size = 4 * (shape.m * shape.k + shape.k * shape.n + shape.m * shape.n)
    return seconds / max(shape.flops / roof.gflops, (size if size > LAST_CACHE else 0) / roof.gb_per_s) * 1e9


def narrow_types(report: Report) -> None:
    schedules = {str(each): each for each in (Schedule(1024, 1024, depth, 1024, 96) for depth in (256, 512, 1024))}
    fastest = {
        name: max(benchmark(Operation(name), Shape(1024, 1024, 1024), schedules).timings, key=lambda each: each.gflops)
        for name in ("f32", "bf16", "i8")
    }
    for name, target in (("bf16", 1.6), ("i8", 3)):
        ratio, dot = fastest[name].gflops / fastest["f32"].gflops, host_target().dot_product(name)
        if dot and dot.accumulates:
            report.at_least(f"{name} at 1024³ with {dot.name}", ratio, target, "× f32")
        else:
            print(f"{name} at 1024³: {ratio:.2f} × f32. This CPU has no such dot product, so no target applies.")


def race(shape: Shape, threads: int) -> tuple[float, float, float, str]:
    start = time.perf_counter()
    kernel = tuned_kernel(shape, threads)
    searched = time.perf_counter() - start
    random = np.random.default_rng(1)
    a, b, out = (random.random(size, np.float32) for size in stored_shapes(Gemm(shape)))
    with threadpool_limits(threads):
        kernel(a, b, out)
        np.testing.assert_allclose(out, a @ b, rtol=1e-4)
        calls = partial(kernel, a, b, out), partial(np.matmul, a, b, out=out)
        ours, theirs = np.median(
            [[burst(call, 0.15 if threads > 1 else 0) for call in calls] for _ in range(5)], axis=0
        )
    rates = f"{shape.flops / ours / 1e9:.0f} against {shape.flops / theirs / 1e9:.0f} GFLOP/s"
    return theirs / ours, searched, theirs, f"{shape} on {threads}: {rates}"


def main(groups: list[str]) -> int:
    report = Report()
    for pool in threadpool_info():
        print("NumPy runs", pool["internal_api"], pool["version"], pool["architecture"])
    roof = Probes(host_target(), ARITHMETIC["f32"], 1).roof()
    print("One core:", roof)
    for group in groups:
        if group == "narrow":
            narrow_types(report)
            continue
        ratios, searches, ceilings = [], [], []
        for threads in (1, os.cpu_count()) if group == "large" else (1,):
            for shape in map(Shape.parse, SHAPES[group].split()):
                ratio, searched, theirs, words = race(shape, threads)
                ceilings.append(ceiling(shape, roof, theirs))
                words += f", where the roofline allows {ceilings[-1]:.2f}×" if threads == 1 else ""
                report.at_least(words, ratio, 1 if group == "large" else 1.1, "× NumPy")
                ratios.append(ratio)
                searches.append(searched)
        if group != "large":
            words = f"geometric mean of the {group} shapes; the roofline's is {statistics.geometric_mean(ceilings):.2f}"
            report.at_least(words, statistics.geometric_mean(ratios), 2, "× NumPy")
            report.at_most("the longest search", max(searches), 3, "s")
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or [*SHAPES, "narrow"]))
