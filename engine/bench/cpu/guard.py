"""Writes the entry point that takes NumPy arrays, and multiplies only if they are the ones that the kernel is for.

Checking in Python would take a tenth as long as a small product. The fields read here are part of NumPy's ABI.
"""

import ctypes
import math
from itertools import count

import numpy as np

from ..operands import stored_shapes
from .ir import FLAG, INDEX, POINTER, Module, Type, Value
from .plan import CpuPlan


class _Array(ctypes.Structure):
    """`PyArrayObject`, as far as its flags."""

    _fields_ = (
        ("head", ctypes.c_char * (object.__basicsize__ - ctypes.sizeof(ctypes.c_void_p))),
        *((name, ctypes.c_void_p) for name in ("type", "data")),
        ("rank", ctypes.c_int),
        *((name, ctypes.c_void_p) for name in ("sizes", "strides", "base", "dtype")),
        ("flags", ctypes.c_int),
    )


_C_CONTIGUOUS, _ALIGNED_AND_WRITEABLE = 0x1, 0x500


def expected_arrays(plan: CpuPlan) -> list[tuple[tuple[int, ...], np.dtype]]:
    arithmetic = plan.arithmetic
    types = map(np.dtype, (arithmetic.input, arithmetic.input, arithmetic.output))
    return list(zip(stored_shapes(plan.gemm), types, strict=True))


def add_guard(module: Module, plan: CpuPlan) -> None:
    """`guarded` has the arguments of `multiply`, with array objects for the first three. It returns 1 if it ran."""
    f = module.function("guarded", *[POINTER] * 5, INDEX, INDEX, exported=True, returns=INDEX)

    def field(array: Value, name: str, kind: Type = INDEX) -> Value:
        return f.load(kind, f.offset(array, "i8", getattr(_Array, name).offset))

    def require(value: Value, wanted: int) -> None:
        f.return_unless(f.binary("icmp eq", value, wanted, FLAG))

    spans = []
    for place, array, (shape, dtype) in zip(count(), f.arguments, expected_arrays(plan)):
        flags = _C_CONTIGUOUS | (_ALIGNED_AND_WRITEABLE if place == 2 else 0)
        require(field(array, "type"), id(np.ndarray))
        require(field(array, "dtype"), id(dtype))
        require(field(array, "rank", Type("i32")), len(shape))
        require(f.binary("and", field(array, "flags", Type("i32")), flags), flags)
        for axis, size in enumerate(shape):
            require(f.load(INDEX, f.offset(field(array, "sizes", POINTER), "i64", axis)), size)
        spans.append((start := field(array, "data"), start + math.prod(shape) * dtype.itemsize))
    *inputs, (out_start, out_end) = spans
    for start, end in inputs:
        require(f.binary("and", start < out_end, out_start < end), 0)
    f.call("multiply", *(field(array, "data", POINTER) for array in f.arguments[:3]), *f.arguments[3:])
