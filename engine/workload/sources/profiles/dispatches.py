"""Reads the kernel dispatches in rocprofv3's JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from ....domain.devices import Gpu
from ....plumbing.errors import InputError
from ..source import Reading
from .kernels import KernelTimes, amd_gpu
from .scanner import JsonScanner

_Nanoseconds = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class _Handle(Struct, gc=False):
    handle: int


class _Details(Struct, gc=False):
    kernel_id: int
    agent_id: _Handle


class _Dispatch(Struct, gc=False):
    start_timestamp: _Nanoseconds
    end_timestamp: _Nanoseconds
    dispatch_info: _Details


class _Symbol(Struct, gc=False):
    kernel_id: int
    formatted_kernel_name: str = ""
    kernel_name: str = ""


class _Agent(Struct):
    id: _Handle
    name: str = ""
    product_name: str = ""
    cu_count: Annotated[int, Meta(ge=0, lt=2**30)] = 0


def read_dispatches(pieces: Iterator[bytes]) -> Reading:
    scanner, times, gpus = JsonScanner(pieces), KernelTimes(), set()
    for key in scanner.fields():
        if key == "rocprofiler-sdk-tool":
            for _ in scanner.elements():
                gpus |= _read_process(scanner, times)
        else:
            scanner.skip()
    scanner.require_end()
    if not gpus:
        raise InputError("the profile has no kernel dispatches; record it with --kernel-trace")
    return times.reading(gpus.pop() if len(gpus) == 1 else None)


def _read_process(scanner: JsonScanner, times: KernelTimes) -> set[Gpu | None]:
    """Give the GPUs that its kernels ran on."""
    calls, nanoseconds, used, names, agents = Counter[int](), Counter[int](), set(), {}, {}
    for key in scanner.fields():
        if key == "agents":
            agents = {agent.id.handle: agent for agent in scanner.items(_Agent)}
        elif key == "kernel_symbols":
            names = {each.kernel_id: each.formatted_kernel_name or each.kernel_name for each in scanner.items(_Symbol)}
        elif key == "buffer_records":
            for batch in _dispatches(scanner):
                calls.update([each.dispatch_info.kernel_id for each in batch])
                used.update([each.dispatch_info.agent_id.handle for each in batch])
                for each in batch:
                    if each.end_timestamp < each.start_timestamp:
                        raise InputError(f"the kernel that starts at {each.start_timestamp} ns ends before then")
                    nanoseconds[each.dispatch_info.kernel_id] += each.end_timestamp - each.start_timestamp
        else:
            scanner.skip()
    for kernel, count in calls.items():
        if kernel not in names:
            raise InputError(f"kernel {kernel} ran, but kernel_symbols does not name it")
        times.add(names[kernel], count, nanoseconds[kernel])
    return {agent and amd_gpu(agent.product_name, agent.name, agent.cu_count) for agent in map(agents.get, used)}


def _dispatches(scanner: JsonScanner) -> Iterator[list[_Dispatch]]:
    for key in scanner.fields():
        if key == "kernel_dispatch":
            yield from scanner.batches(_Dispatch)
        else:
            scanner.skip()
