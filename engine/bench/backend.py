"""What every back end implements. Back ends live in child processes, where a crash costs little."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..domain.gemm import Operation
from ..domain.recipes import Installed, Recipe
from ..domain.shape import Shape, Sizes
from ..domain.timing import Roof, Timing
from ..plumbing.errors import InputError
from .arithmetic import arithmetic_for
from .sampling import Sampler


def physical_gpu(number: int, *, is_hip: bool) -> str:
    """Name a GPU as the whole machine knows it. A process that is shown only some GPUs numbers those from 0."""
    by_runtime = ("HIP_VISIBLE_DEVICES",) if is_hip else ()
    name = str(number)
    # The driver hides GPUs first, and the runtime then chooses among the rest.
    for variables in ((*by_runtime, "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"), ("ROCR_VISIBLE_DEVICES",)):
        shown = re.findall(r"[\w-]+", next(filter(None, map(os.environ.get, variables)), ""))
        if name.isdecimal() and int(name) < len(shown):
            name = shown[int(name)]
    return f"gpu{name}"


@dataclass(frozen=True, slots=True)
class BenchDevice:
    backend: str
    number: int
    name: str
    generator: str
    """This changes whenever a recipe's kernel may: with our generator, its compiler or the installed library."""
    hardware: str = "cpu"
    """Devices of one machine that share this cannot be timed at once."""
    is_stand_in: bool = True

    @property
    def id(self) -> str:
        return f"{self.backend}:{self.number}"

    @property
    def model(self) -> tuple[str, str, str]:
        """Stored results are keyed by this."""
        return self.backend, self.name, self.generator

    def caveat(self, operation: Operation, *, cold: bool) -> str:
        caches = "cold caches" if cold else "warm caches"
        if not self.is_stand_in:
            return f"The vendor's own kernels, timed by {self.backend} on {self.name} with {caches}."
        computed = arithmetic_for(operation.data_type).name
        stand_in = f"Stand-in: our own {self.backend} kernels on {self.name}, with {caches}."
        retyped = "" if computed == operation.data_type else f" They ran as {computed}, not {operation.data_type}."
        return f"{stand_in} They do not predict the vendor's times.{retyped}"

    def intensity(self, operation: Operation, sizes: Shape | Sizes) -> Any:
        arithmetic = arithmetic_for(operation.data_type)
        read, written = arithmetic.input_bytes, arithmetic.output_bytes
        if not self.is_stand_in:
            read = written = 1 if "f8" in operation.data_type else read
        return 2 * sizes.m * sizes.n * sizes.k / ((sizes.m + sizes.n) * sizes.k * read + sizes.m * sizes.n * written)


@dataclass(frozen=True, slots=True)
class Built:
    """The kernel's result has been checked."""

    sample: Sampler
    detail: str
    facts: dict[str, Any] = field(default_factory=dict)

    def timing(self, name: str, shape: Shape) -> Timing:
        return Timing(name, self.detail, shape.flops, facts=self.facts)


class Backend(ABC):
    def __init__(self, device: BenchDevice, operation: Operation, *, cold: bool) -> None:
        self.device, self.operation, self.cold = device, operation, cold

    @classmethod
    @abstractmethod
    def devices(cls, backend: str) -> list[BenchDevice]:
        """Raises `InputError`, saying how to get the back end, if there are none."""

    @abstractmethod
    def load(self, shape: Shape) -> None:
        """Make the operands on which the next kernels will run."""

    @abstractmethod
    def build(self, recipe: Recipe) -> Built:
        """Raises `InputError` if the recipe cannot run here or gives a wrong result."""

    @abstractmethod
    def roof(self) -> Roof: ...

    def rival(self) -> tuple[str, Built] | None:
        return None

    def survey(self) -> Iterator[tuple[Installed, Timing | str]]:
        """Yield each installed solution with a first timing, or why it has none."""
        raise InputError(f"the {self.device.backend} back end has no installed solutions")
