"""The OpenCL back end."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Any

import pyopencl as cl

from ...domain.gemm import Schedule
from ...domain.recipes import AclConfig, Recipe
from ...domain.shape import Shape
from ...domain.timing import Roof
from ...plumbing.errors import InputError
from ...plumbing.words import duration, shortened
from ..arithmetic import arithmetic_for
from ..backend import Backend, BenchDevice, Built, physical_gpu
from ..operands import UNWRITTEN, Operands
from ..sampling import sampler
from .launches import block_launches, tile_launches
from .queue import Queue

_GENERATOR = 1


def opencl_devices() -> list[Any]:
    found = []
    with suppress(cl.Error):
        for platform in cl.get_platforms():
            with suppress(cl.Error):
                found += platform.get_devices()
    return sorted(found, key=lambda device: bool(device.type & cl.device_type.CPU))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except cl.Error as error:
        lines = str(error).splitlines()
        cause = next((line.partition("error: ")[2] for line in lines if "error: " in line), lines[0])
        raise InputError(f"OpenCL refused: {shortened(cause, 300)}") from None


class OpenClBackend(Backend):
    @classmethod
    def devices(cls, backend: str) -> list[BenchDevice]:
        if not (found := opencl_devices()):
            advice = "install your GPU's, or pocl-opencl-icd (Debian, Ubuntu) for the CPU"
            raise InputError(f"no OpenCL driver was found; {advice}")
        return [
            BenchDevice(
                backend,
                number,
                f"{device.name.strip()} ({device.max_compute_units} compute units)",
                f"{_GENERATOR}, {device.platform.name} {device.driver_version}",
                "cpu" if device.type & cl.device_type.CPU else physical_gpu(number, is_hip=False),
            )
            for number, device in enumerate(found)
        ]

    @cached_property
    def queue(self) -> Queue:
        return Queue(opencl_devices()[self.device.number], arithmetic_for(self.operation.data_type))

    @_refusals()
    def load(self, shape: Shape) -> None:
        self.buffers = []
        self.operands = operands = Operands(self.operation.gemm(shape))
        arrays = operands.a, operands.b, operands.out
        self.buffers = [self.queue.write(self.queue.buffer(array.nbytes), array) for array in arrays]

    @_refusals()
    def build(self, recipe: Recipe) -> Built:
        queue, operands = self.queue, self.operands
        if isinstance(recipe, AclConfig):
            launches = block_launches(queue, operands.gemm, recipe, self.buffers)
        elif isinstance(recipe, Schedule):
            schedule = recipe.transposed() if self.operation.order == "column" else recipe
            launches = tile_launches(queue, operands.gemm, schedule, self.buffers)
        else:
            raise InputError("only AMD's clients can time the installed library")
        apart = {
            side: statistics.median(queue.seconds([launch]) for _ in range(3))
            for side, launch in launches.reshapes.items()
        }
        operands.out.fill(UNWRITTEN)
        queue.write(self.buffers[2], operands.out)
        queue.seconds(launches.each_call)
        queue.read(operands.out, self.buffers[2])
        facts = {"largest_error": operands.checked()} | {f"reshape_{side}_s": apart[side] for side in apart}
        detail = launches.detail + "".join(
            f"; {side.upper()} reshape {duration(seconds)}, {'included' if side == 'lhs' else 'not included'}"
            for side, seconds in apart.items()
        )
        sample = sampler(partial(queue.seconds, launches.each_call), queue.flush if self.cold else None)
        return Built(sample, detail, facts)

    @_refusals()
    def roof(self) -> Roof:
        return self.queue.roof()
