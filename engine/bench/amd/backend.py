"""The hipblaslt-bench and rocblas-bench back ends."""

import math
import re
import subprocess
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ...domain.clients import COLD_MIB, HIPBLASLT, client_arguments, client_command, cold_repeats
from ...domain.recipes import Installed, Recipe
from ...domain.shape import Shape
from ...domain.timing import Roof, Timing
from ...library.installed import InstalledLibrary
from ...plumbing.errors import InputError, blaming
from ...plumbing.words import shortened
from ..backend import Backend, BenchDevice, Built, physical_gpu
from .launching import client_environment, launch_words
from .output import printed_results

_DEVICE = re.compile(r"Device ID (\d+) : (.*?)\s*\nwith ([\d.]+ GB)")
_VERSION = re.compile(r"(?im)^\w+ (?:git )?version: *(.+?)\s*$")
_REPEATS, _MOST_COLD_REPEATS = 50, 10_000
_EPSILONS = {"f64": 2**-52, "f32": 2**-23, "xf32": 2**-10, "f16": 2**-10, "bf16": 2**-7, "f8": 2**-3, "bf8": 2**-2}


def _command(client: str) -> list[str]:
    if command := client_command(client):
        return command
    library = "hipBLASLt" if client == HIPBLASLT else "rocBLAS"
    raise InputError(
        f"it is not on PATH; install ROCm's {library} clients (/opt/rocm/bin), or give its path or command with "
        f"`gemmscope backends --set {client} PATH`"
    )


def _output(client: str, arguments: Sequence[str]) -> Iterator[str]:
    environment, last_line = client_environment(), ""
    command = launch_words(_command(client), arguments, environment)
    pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with (
        blaming(Path(command[0])),
        subprocess.Popen(command, env=environment, encoding="utf-8", errors="replace", **pipes) as process,
    ):
        for line in process.stdout or ():
            last_line = line.strip() or last_line
            yield line
    if process.returncode:
        raise InputError(f"{client} ended with status {process.returncode}: {shortened(last_line, 300)}")


def _device_names(text: str) -> dict[int, str]:
    """A name includes the memory, which tells the partition modes of one product apart."""
    return {int(found[1]): f"{found[2]} ({found[3]})" for found in _DEVICE.finditer(text)}


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _seconds(result: dict[str, str]) -> float:
    if not 0 < (microseconds := _number(result.get("us", ""))) < math.inf:
        raise InputError(f"the client printed the time {result.get('us', '')!r}")
    return microseconds / 1e6


class AmdBackend(Backend):
    @classmethod
    def devices(cls, backend: str) -> list[BenchDevice]:
        """The clients list devices only as they start a benchmark, and newer ones list only the one that they use."""
        trial = ["-m", "16", "-n", "16", "-k", "16", "-r", "f32_r"]
        if backend != HIPBLASLT:
            trial += ["-f", "gemm"]
        text = "".join(_output(backend, trial))
        count = re.search(r"there are (\d{1,3}) devices", text)
        names = _device_names(text)
        for number in range(int(count[1]) if count else 0):
            if number not in names:
                names |= _device_names("".join(_output(backend, [*trial, "--device", str(number)])))
        if not names:
            raise InputError(f"{' '.join(_command(backend))} found no AMD GPU")
        version = " ".join(_VERSION.findall(text)) or "unknown version"
        return [
            BenchDevice(backend, number, name, version, physical_gpu(number, is_hip=True), False)
            for number, name in names.items()
        ]

    @cached_property
    def _library(self) -> InstalledLibrary | None:
        """Behind a launcher, the client's path says nothing about this machine's files."""
        *launcher, program = _command(self.device.backend)
        return None if launcher else InstalledLibrary.beside(Path(program), self.device.backend.removesuffix("-bench"))

    @property
    def _is_hipblaslt(self) -> bool:
        return self.device.backend == HIPBLASLT

    def load(self, shape: Shape) -> None:
        if self.operation.client != self.device.backend:
            advice = f"{self.operation.client} can" if self.operation.client else "use the cpu or opencl back end"
            raise InputError(f"{self.device.backend} cannot run this file's GEMM type; {advice}")
        self._shape = shape

    def _results(self, shape: Shape, *options: str, cold: bool) -> Iterator[dict[str, str]]:
        arguments = [*client_arguments(self.operation, shape), "--device", str(self.device.number), *options]
        call_bytes = shape.flops / self.device.intensity(self.operation, shape)
        repeats = cold_repeats(call_bytes, _MOST_COLD_REPEATS) if cold else _REPEATS
        arguments += ["--iters", str(repeats), "--cold_iters", "10"]
        if self._is_hipblaslt:
            arguments += ["--rotating", str(COLD_MIB), "--print_kernel_info"] if cold else ["--print_kernel_info"]
        elif cold:
            arguments += ["--flush_memory_size", str(COLD_MIB << 20)]
        return (result for _, result in printed_results(_output(self.device.backend, arguments)))

    def _result(self, shape: Shape, *options: str, cold: bool) -> dict[str, str]:
        if not (results := list(self._results(shape, *options, cold=cold))):
            raise InputError(f"{self.device.backend} printed no result: the library has no such solution for {shape}")
        return results[0]

    @property
    def _checking(self) -> list[str]:
        return ["--verify"] if self._is_hipblaslt else ["--verify", "1"]

    def _checked(self, result: dict[str, str]) -> tuple[str, dict[str, Any]]:
        """The client compares with the CPU, and gives the error as a share of the norm."""
        options = self.operation.client_options
        output, compute = (
            re.sub("(_fnuz)?_[rc]$", "", options[options.index(key) + 1]).rpartition("_")[2]
            for key in ("--d_type", "--compute_type")
        )
        tolerance = 2 * _EPSILONS.get(output, 0) + 4 * math.sqrt(self._shape.k) * _EPSILONS.get(compute, 0)
        errors = [_number(value) for name, value in result.items() if name.startswith("norm_error")]
        if not errors:
            raise InputError(f"{self.device.backend} printed no norm_error, so the result is unchecked")
        if wrong := [error for error in errors if not abs(error) <= tolerance]:
            raise InputError(f"the result is wrong by {wrong[0]:.1e} of its norm, so it was not timed")
        facts: dict[str, Any] = {"largest_error": max(errors)}
        if not (index := result.get("solution index", "")).isdecimal():
            return f"{self.device.backend} does not say which kernel ran", facts
        name = result.get("solution name", "")
        facts |= {"index": int(index), "solution_name": name, "kernel_name": result.get("kernel name", "")}
        facts |= {"library_version": self.device.generator, "printed": result}
        if self._library and (origin := self._library.origin(int(index), name, self.device.name)):
            facts["origin"] = origin
        return f"global index {index}, {facts['kernel_name']}", facts

    def build(self, recipe: Recipe) -> Built:
        if not isinstance(recipe, Installed):
            raise InputError(f"{self.device.backend} times only the installed library's kernels")
        method = ["--algo_method", "index"] if self._is_hipblaslt else ["--algo", "1"]
        options = [] if recipe.index is None else [*method, "--solution_index", str(recipe.index)]
        shape = self._shape
        detail, facts = self._checked(self._result(shape, *options, *self._checking, cold=self.cold))
        return Built(lambda: _seconds(self._result(shape, *options, cold=self.cold)), detail, facts)

    def survey(self) -> Iterator[tuple[Installed, Timing | str]]:
        if not self._is_hipblaslt:
            raise InputError("rocblas-bench cannot list its solutions; name each as installed:INDEX")
        for result in self._results(self._shape, "--algo_method", "all", *self._checking, cold=self.cold):
            if not (index := result.get("solution index", "")).isdecimal():
                raise InputError("hipblaslt-bench printed a result without its solution index")
            recipe = Installed(int(index))
            try:
                detail, facts = self._checked(result)
                yield recipe, Timing(str(recipe), detail, self._shape.flops, (_seconds(result),), facts)
            except InputError as error:
                yield recipe, error.message

    def roof(self) -> Roof:
        """The clients run nothing but GEMMs, so these are the rates of a large square one and of a thin one."""
        square, thin = Shape(8192, 8192, 8192), Shape(32768, 1, 16384)
        fastest, thinnest = (
            shape.flops / _seconds(self._result(shape, cold=shape is thin)) / 1e9 for shape in (square, thin)
        )
        return Roof(fastest, thinnest / self.device.intensity(self.operation, thin))
