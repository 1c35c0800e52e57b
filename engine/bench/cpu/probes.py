"""Two loops that find a processor's limits: one that only multiplies, and one that only reads."""

import ctypes
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from ...domain.timing import Roof
from ..arithmetic import Arithmetic
from ..operands import FLUSH_BYTES, aligned_empty
from .ir import INDEX, POINTER, Module, Type
from .kernel import Compiled
from .multiply import multiply_add
from .target import CpuTarget

_SUMS = 12
_STEPS = 1 << 20
_STREAMS = 8
"""One core keeps more reads in flight when it follows several streams."""


class Probes:
    def __init__(self, target: CpuTarget, arithmetic: Arithmetic, threads: int) -> None:
        dot, module = target.dot_product(arithmetic.name), Module()
        vector = Type(arithmetic.output_scalar, target.vector_bytes // arithmetic.output_bytes)
        self._threads, self._flops = threads, 2 * _SUMS * _STEPS * vector.lanes * (dot.group if dot else 1) * threads

        f = module.function("multiply", POINTER, INDEX, exported=True)
        places = [f.offset(f.arguments[0], vector.scalar, number * vector.lanes) for number in range(_SUMS)]
        sums = [f.load(vector, place) for place in places]
        with f.loop(0, _STEPS, carried=sums) as step:
            factor = f.load(vector, f.offset(places[0], vector.scalar, step % 2 * vector.lanes))
            # Separate integer products are kept apart by taking each from the sum beside it.
            is_fused = dot.accumulates if dot else vector.scalar != "i32"
            sums[:] = [
                multiply_add(f, dot, own, factor, factor if is_fused else sums[at - 1]) for at, own in enumerate(sums)
            ]
        for total, place in zip(sums, places, strict=True):
            f.store(total, place)

        f, line = module.function("read", POINTER, INDEX, exported=True), Type("i64", 8)
        (memory, size), seen = f.arguments, [f.zeros(line)]
        with f.loop(0, length := size // _STREAMS, 64, seen) as at:
            for stream in range(_STREAMS):
                seen[0] = f.binary("or", seen[0], f.load(line, f.offset(memory, "i8", length * stream + at)))
        f.store(seen[0], memory)
        self._code = Compiled(module, target)
        self._pool = ThreadPoolExecutor(threads)

    @cached_property
    def _memory(self) -> list[np.ndarray]:
        # An odd number of lines for each stream, so that the streams fall in different cache sets.
        size = (FLUSH_BYTES // self._threads // (64 * _STREAMS) | 1) * 64 * _STREAMS
        parts = [aligned_empty((size,), np.uint8) for _ in range(self._threads)]
        for part in parts:
            part.fill(0)
        return parts

    def _seconds(self, name: str) -> float:
        function: Any = self._code.function(name, ctypes.c_void_p, ctypes.c_int64)
        own, *others = [(part.ctypes.data, len(part)) for part in self._memory]
        start = time.perf_counter()
        shares = [self._pool.submit(function, *arguments) for arguments in others]
        function(*own)
        for share in shares:
            share.result()
        return time.perf_counter() - start

    def flush(self) -> None:
        self._seconds("read")

    def roof(self) -> Roof:
        multiplying, reading = (min(self._seconds(name) for _ in range(4)) for name in ("multiply", "read"))
        return Roof(self._flops / multiplying / 1e9, sum(map(len, self._memory)) / reading / 1e9)
