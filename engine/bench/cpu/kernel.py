"""Compiles a plan and calls the result on NumPy arrays."""

import ctypes
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np

from ...plumbing.errors import InputError
from ..operands import aligned_empty, require_memory
from .codegen import kernel_module
from .guard import add_guard, expected_arrays
from .ir import Module
from .plan import CpuPlan
from .target import CpuTarget


class Compiled:
    """The machine code lives as long as this object does."""

    def __init__(self, source: Module, target: CpuTarget) -> None:
        from llvmlite import binding

        module = binding.parse_assembly(str(source))
        module.verify()
        self._code = binding.create_mcjit_compiler(module, target.machine(jit=True))
        self._code.finalize_object()

    def function(self, name: str, *arguments: Any, returns: Any = None) -> Any:
        return ctypes.CFUNCTYPE(returns, *arguments)(self._code.get_function_address(name))


class CpuKernel:
    """`kernel(a, b, out)` writes the product to `out`."""

    def __init__(self, plan: CpuPlan) -> None:
        self.plan = plan
        threads, scalar = min(plan.threads, plan.work_items), plan.arithmetic.output
        require_memory((threads * sum(plan.packed_elements) + plan.partial_elements) * np.dtype(scalar).itemsize)
        add_guard(module := kernel_module(plan), plan)
        self._code = Compiled(module, plan.target)
        pointer, index = ctypes.c_void_p, ctypes.c_int64
        arrays = [ctypes.py_object] * 3
        self._multiply = self._code.function("guarded", *arrays, pointer, pointer, index, index, returns=index)
        self._join = self._code.function("join", pointer, pointer)
        self._scratch = [aligned_empty((sum(plan.packed_elements),), scalar) for _ in range(threads)]
        self._scratch.append(aligned_empty((plan.partial_elements,), scalar))
        self._partials = self._scratch[-1].ctypes.data if plan.partial_elements else None
        bounds = [plan.work_items * thread // threads for thread in range(threads + 1)]
        self._own, *self._others = [
            (pointer(packed.ctypes.data), pointer(self._partials), *map(index, share))
            for packed, share in zip(self._scratch, pairwise(bounds), strict=False)
        ]
        self._helpers = ThreadPoolExecutor(plan.threads)
        self._in_use = threading.Lock()

    def __call__(self, a: np.ndarray, b: np.ndarray, out: np.ndarray) -> None:
        with self._in_use:  # Calls share the scratch memory.
            shares = [self._helpers.submit(self._share, a, b, out, *share) for share in self._others]
            has_run = self._multiply(a, b, out, *self._own)
            for share in shares:
                share.result()
            if has_run and self._partials:
                self._join(out.ctypes.data, self._partials)
        if not has_run:
            self(*self._plain(a, b, out))

    def _plain(self, *arrays: np.ndarray) -> list[np.ndarray]:
        """Give plain views of subclasses, such as memory maps, or raise why the arrays were refused."""
        expected = expected_arrays(self.plan)
        for name, array, (shape, dtype) in zip(("a", "b", "out"), arrays, expected, strict=True):
            fits = isinstance(array, np.ndarray) and (array.shape, array.dtype) == (shape, dtype)
            if not (fits and array.flags.c_contiguous):
                raise InputError(f"{name} must be a C-contiguous {dtype} array of shape {shape}")
        if not arrays[2].flags.carray:
            raise InputError("out must be writeable and aligned")
        if any(np.may_share_memory(array, arrays[2]) for array in arrays[:2]):
            raise InputError("out must not overlap a or b")
        return [np.asarray(array).view(dtype) for array, (_, dtype) in zip(arrays, expected, strict=True)]

    def _share(self, *arguments: Any) -> None:
        """This is a method so that the code and the scratch memory outlive a caller that is interrupted."""
        self._multiply(*arguments)
