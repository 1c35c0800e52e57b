"""The CPU back end."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ...domain.gemm import Schedule
from ...domain.recipes import AclConfig, Recipe
from ...domain.shape import Shape
from ...domain.timing import Roof
from ...plumbing.errors import InputError
from ..arithmetic import arithmetic_for
from ..backend import Backend, BenchDevice, Built
from ..operands import UNWRITTEN, Operands
from ..sampling import Sampler, sampler, wall_clock
from .kernel import CpuKernel
from .plan import CpuPlan, Tactics
from .probes import Probes
from .target import CpuTarget, host_targets

_GENERATOR = 1


def _setups() -> list[tuple[CpuTarget, int]]:
    best, *narrower = host_targets()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return [(best, threads) for threads in sorted({1, cores})] + [(target, 1) for target in narrower]


def _model() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text(errors="replace")):
            return found[1].strip()
    return "CPU"


class CpuBackend(Backend):
    @classmethod
    def devices(cls, backend: str) -> list[BenchDevice]:
        from llvmlite import binding

        generator = f"{_GENERATOR}, LLVM {'.'.join(map(str, binding.llvm_version_info))}"
        names = (
            f"{_model()} ({target.cpu}, {target.instruction_set}, {threads} thread{'s' if threads > 1 else ''})"
            for target, threads in _setups()
        )
        return [BenchDevice(backend, number, name, generator) for number, name in enumerate(names)]

    @cached_property
    def _setup(self) -> tuple[CpuTarget, int]:
        return _setups()[self.device.number]

    @cached_property
    def _probes(self) -> Probes:
        return Probes(self._setup[0], arithmetic_for(self.operation.data_type), self._setup[1])

    def load(self, shape: Shape) -> None:
        self._gemm = self.operation.gemm(shape)
        self._operands = Operands(self._gemm)

    def _sampler(self, call: Callable[[], object]) -> Sampler:
        return sampler(wall_clock(call), self._probes.flush if self.cold else None)

    def build(self, recipe: Recipe) -> Built:
        schedule = recipe.schedule if isinstance(recipe, AclConfig) else recipe
        if not isinstance(schedule, Schedule):
            raise InputError("only AMD's clients can time the installed library")
        (target, threads), operands = self._setup, self._operands
        plan = CpuPlan.of(self._gemm, schedule, target, Tactics(threads=threads))
        call = partial(CpuKernel(plan), operands.a, operands.b, operands.out)
        operands.out.fill(UNWRITTEN)
        call()
        return Built(self._sampler(call), f"{schedule}; {plan}", {"largest_error": operands.checked()})

    def rival(self) -> tuple[str, Built]:
        from threadpoolctl import threadpool_info, threadpool_limits

        threadpool_limits(self._setup[1])
        operands = self._operands
        dtype = np.float64 if operands.arithmetic.name == "f64" else np.float32  # BLAS has no others.
        names = (f"{pool['internal_api']} {pool.get('architecture', '')}".strip() for pool in threadpool_info())
        call = partial(np.matmul, *operands.factors(dtype), out=operands.out.view(dtype))
        return "NumPy", Built(self._sampler(call), f"{np.dtype(dtype)}, {next(names, 'BLAS')}")

    def roof(self) -> Roof:
        return self._probes.roof()
