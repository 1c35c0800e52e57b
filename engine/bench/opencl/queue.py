"""One OpenCL device: its programs, its buffers and its clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyopencl as cl

from ....resources import FOLDER
from ...domain.gemm import round_up
from ...domain.timing import Roof
from ...plumbing.errors import InputError
from ...plumbing.words import byte_size
from ..arithmetic import Arithmetic
from ..operands import FLUSH_BYTES, require_memory

_TYPES = {np.float32: "float", np.float64: "double", np.int8: "char", np.int32: "int"}
_PROBE = {"SUMS": 12, "STEPS": 2048, "STREAMS": 8}


@dataclass(frozen=True, slots=True)
class Launch:
    """A launch keeps its buffers alive, which OpenCL does not."""

    kernel: Any
    arguments: Sequence[Any]
    global_size: tuple[int, ...]
    local_size: tuple[int, ...]


class Queue:
    def __init__(self, device: Any, arithmetic: Arithmetic) -> None:
        if arithmetic.name == "f64" and not device.double_fp_config:
            raise InputError(f"{device.name.strip()} does not compute in f64")
        self.device, self.arithmetic = device, arithmetic
        self.context = cl.Context([device])
        self.queue = cl.CommandQueue(self.context, properties=cl.command_queue_properties.PROFILING_ENABLE)
        self._programs: dict[tuple[str, ...], dict[str, Any]] = {}

    @property
    def width(self) -> int:
        widths = {"float": "float", "double": "double", "i32": "int"}
        return min(16, max(1, getattr(self.device, f"native_vector_width_{widths[self.arithmetic.output_scalar]}")))

    def kernels(self, source: str, macros: Mapping[str, int]) -> dict[str, Any]:
        arithmetic = self.arithmetic
        types = {"IN": _TYPES.get(arithmetic.input, "ushort"), "SUM": _TYPES[arithmetic.output]}
        defined = {f"TYPE_{arithmetic.name}": 1, **types, **{name: int(value) for name, value in macros.items()}}
        key = source, *(f"-D{name}={value}" for name, value in defined.items())
        if key not in self._programs:
            text = "".join((FOLDER / "opencl" / name).read_text("utf-8") for name in ("common.cl", source))
            program = cl.Program(self.context, text).build([*key[1:], "-w"])
            self._programs[key] = {kernel.function_name: kernel for kernel in program.all_kernels()}
        return self._programs[key]

    def buffer(self, size: int) -> Any:
        if size > (most := self.device.max_mem_alloc_size):
            raise InputError(f"this needs a buffer of {byte_size(size)}, and the device allows {byte_size(most)}")
        if self.device.type & cl.device_type.CPU:
            require_memory(size)
        return cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)

    def write(self, buffer: Any, array: np.ndarray) -> Any:
        cl.enqueue_copy(self.queue, buffer, array)
        return buffer

    def read(self, array: np.ndarray, buffer: Any) -> None:
        cl.enqueue_copy(self.queue, array, buffer)

    def launch(self, kernel: Any, arguments: Sequence[Any], items: Sequence[int], group: Sequence[int]) -> Launch:
        """Work-groups are halved until the device takes them. Kernels ignore the work-items that round them out."""
        local = [min(pair) for pair in zip(group, self.device.max_work_item_sizes, strict=False)]
        while np.prod(local) > self.largest_group(kernel):
            local[local.index(max(local))] //= 2
        values = [np.int64(value) if isinstance(value, int) else value for value in arguments]
        return Launch(kernel, values, tuple(map(round_up, items, local)), tuple(local))

    def largest_group(self, kernel: Any) -> int:
        return kernel.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, self.device)

    def seconds(self, launches: Sequence[Launch], repeats: int = 1) -> float:
        events = [
            each.kernel(self.queue, each.global_size, each.local_size, *each.arguments)
            for _ in range(repeats)
            for each in launches
        ]
        self.queue.finish()
        return max(1, sum(event.profile.end - event.profile.start for event in events)) / repeats / 1e9

    @cached_property
    def _probes(self) -> dict[str, Any]:
        return self.kernels("probes.cl", _PROBE | {"WIDTH": self.width})

    def _zeros(self, size: int) -> Any:
        cl.enqueue_fill_buffer(self.queue, buffer := self.buffer(size), np.zeros(1, np.uint32), 0, size)
        return buffer

    @cached_property
    def _reading(self) -> Launch:
        items = min(FLUSH_BYTES, self.device.max_mem_alloc_size // 2) // (64 * _PROBE["STREAMS"]) // 256 * 256 + 256
        memory = self._zeros(items * 64 * _PROBE["STREAMS"])
        return self.launch(self._probes["read_all"], [memory], [items], [256])

    def flush(self) -> None:
        self.seconds([self._reading])

    def roof(self) -> Roof:
        items = 2048 * self.device.max_compute_units
        values = self._zeros((items + _PROBE["SUMS"]) * self.width * 8)
        multiplying = self.launch(self._probes["multiply_only"], [values], [items], [64])
        compute, read = (min(self.seconds([each]) for _ in range(4)) for each in (multiplying, self._reading))
        flops = 2 * items * _PROBE["SUMS"] * _PROBE["STEPS"] * self.width
        return Roof(flops / compute / 1e9, self._reading.arguments[0].size / read / 1e9)
