"""Boils a PyTorch trace down to columns of operators, launches and kernels. Nothing else in it is kept."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, Raw, Struct, field

from ....plumbing.errors import InputError
from .operators import GEMM_OPERATORS, Operator
from .scanner import JsonScanner

NONE = -1
_Id = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
_ABSENT = Raw(b"null")


class _Arguments(Struct, gc=False, frozen=True):
    external_id: _Id = field(name="External id", default=NONE)
    correlation: _Id = NONE
    kernel: Any = ""
    grid: Raw = _ABSENT
    block: Raw = _ABSENT
    dims: Raw = field(name="Input Dims", default=_ABSENT)
    strides: Raw = field(name="Input Strides", default=_ABSENT)
    types: Raw = field(name="Input type", default=_ABSENT)
    values: Raw = field(name="Concrete Inputs", default=_ABSENT)


class _Event(Struct, gc=False):
    cat: str = ""
    name: str = ""
    pid: int | str | None = None
    tid: int | str | None = None
    ts: float = 0
    dur: float = -1
    args: _Arguments = _Arguments()


class DeviceProperties(Struct, rename="camel"):
    name: str = ""
    num_sms: Annotated[int, Meta(ge=0, lt=2**30)] = 0
    compute_major: int = 0
    compute_minor: int = 0
    warp_size: int = 0


class KernelEvent(NamedTuple):
    name: str
    grid: bytes = b"null"
    block: bytes = b"null"
    """Both are JSON, and are kept only for Tensile's kernels."""


class LaunchEvent(NamedTuple):
    function: str
    kernel_name: str = ""
    """Kept only for Tensile's kernels."""


class EventTable:
    """Events as arrays, which a million of them can join without making the garbage collector stall the window."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = defaultdict(count().__next__)
        self._kinds, self._external_ids, self._correlations = array("q"), array("q"), array("q")
        self._starts, self._durations, self._threads = array("d"), array("d"), array("q")

    def add(self, events: list[_Event], descriptions: list[Any]) -> None:
        self._kinds.fromlist(list(map(self._numbers.__getitem__, descriptions)))
        self._external_ids.fromlist([event.args.external_id for event in events])
        self._correlations.fromlist([event.args.correlation for event in events])
        self._threads.fromlist([hash((event.pid, event.tid)) for event in events])
        self._starts.fromlist([event.ts for event in events])
        self._durations.fromlist([event.dur for event in events])

    def columns(self, kind: type) -> "Events":
        """A description is the kind's fields, or only the first."""
        distinct = [kind(each) if isinstance(each, str) else kind(*each) for each in self._numbers]
        arrays = self._kinds, self._external_ids, self._correlations, self._starts, self._durations, self._threads
        return Events(distinct, *(np.frombuffer(each, each.typecode) for each in arrays))


class Events(NamedTuple):
    distinct: list[Any]
    kinds: np.ndarray
    """For each event, its place in `distinct`."""
    external_ids: np.ndarray
    correlations: np.ndarray
    starts: np.ndarray
    microseconds: np.ndarray
    threads: np.ndarray


class Trace(NamedTuple):
    operators: Events
    launches: Events
    kernels: Events
    device: DeviceProperties | None
    is_hip: bool


def parse_trace(pieces: Iterator[bytes]) -> Trace:
    scanner, tables = JsonScanner(pieces), (EventTable(), EventTable(), EventTable())
    devices: list[DeviceProperties] = []
    has_events = is_hip = False
    for key in scanner.fields():
        if key == "traceEvents":
            has_events = True
            for batch in scanner.batches(_Event):
                _sort_into(batch, *tables)
        elif key == "deviceProperties":
            devices = scanner.items(DeviceProperties)
        else:
            is_hip |= key == "hip_runtime_version"
            scanner.skip()
    scanner.require_end()
    if not has_events:
        raise InputError('this JSON starts like a PyTorch profile, but it has no "traceEvents"')
    operators, launches, kernels = map(EventTable.columns, tables, (Operator, LaunchEvent, KernelEvent))
    return Trace(operators, launches, kernels, next(iter(devices), None), is_hip)


def _sort_into(batch: list[_Event], operators: EventTable, launches: EventTable, kernels: EventTable) -> None:
    events = [event for event in batch if event.cat == "cpu_op"]
    operators.add(events, [_operator(event) if event.name in GEMM_OPERATORS else event.name for event in events])
    events = [event for event in batch if event.cat in ("cuda_runtime", "cuda_driver")]
    launches.add(
        events,
        [
            (event.name, name) if isinstance(name := event.args.kernel, str) and "Cijk_" in name else event.name
            for event in events
        ],
    )
    events = [event for event in batch if event.cat == "kernel"]
    kernels.add(
        events,
        [
            (event.name, bytes(event.args.grid), bytes(event.args.block)) if "Cijk_" in event.name[:32] else event.name
            for event in events
        ],
    )


def _operator(event: _Event) -> tuple[str, bytes, bytes, bytes, bytes]:
    inputs = event.args
    return event.name, bytes(inputs.dims), bytes(inputs.strides), bytes(inputs.types), bytes(inputs.values)
