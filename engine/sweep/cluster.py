"""Spreads a sweep's shapes over the workers of a Dask cluster that have its device.

A shape is measured whole on one device, and only devices of the same model and software take part.
"""

import platform
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..bench.backend import BenchDevice
from ..bench.discovery import BACKENDS, DeviceListing, listings
from ..domain.shape import Shape
from ..plumbing.child import in_child, waited
from ..plumbing.errors import InputError
from .plan import Progress, Sweep
from .rows import Known, measured_rows

_CONNECT_SECONDS = 10
_SILENCE_SECONDS = 120
_WAIT_FOR_WORKERS_SECONDS = 60
_ATTEMPTS = 3


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask: in gemmscope's folder, run pip install '.[cluster]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client


def _survey(backends: Sequence[str]) -> tuple[str, list[DeviceListing]]:
    return platform.node(), list(waited(listings(backends)))


def _measure(sweep: Sweep, known: Known, time_limit: float, needs_roof: bool) -> list[Progress]:
    return list(waited(measured_rows(sweep, list(sweep.shapes), known, time_limit, needs_roof=needs_roof)))


class _Workers:
    """Asks each worker once, as it joins, what devices it has."""

    def __init__(self, client: Any, backends: Sequence[str]) -> None:
        self._client, self._backends = client, backends
        self._surveys: dict[str, Any] = {}

    def refresh(self) -> None:
        self._surveys = {
            worker: self._surveys.get(worker)
            or self._client.submit(_survey, self._backends, workers=[worker], pure=False)
            for worker in self._client.nthreads()
        }

    @property
    def are_known(self) -> bool:
        return all(survey.done() for survey in self._surveys.values())

    def __contains__(self, worker: str) -> bool:
        return worker in self._surveys

    def found(self) -> Iterator[tuple[str, str, DeviceListing]]:
        for worker, survey in self._surveys.items():
            # A worker without gemmscope fails its survey, and one may leave before its answer is fetched.
            with suppress(TimeoutError):
                host, own = survey.result(1) if survey.status == "finished" else ("", [])
                yield from ((worker, host, listing) for listing in own)


def listings_at(
    address: str | None, backends: Sequence[str] = tuple(BACKENDS)
) -> Generator[DeviceListing | None, None, None]:
    """List a cluster's models of device, numbered afresh, or with no address this machine's devices."""
    return in_child(_list, address, backends, time_limit=_SILENCE_SECONDS) if address else listings(backends)


def _list(address: str, backends: Sequence[str]) -> Iterator[DeviceListing]:
    with _connected(address) as client:
        workers = _Workers(client, backends)
        while workers.refresh() or not workers.are_known:
            time.sleep(0.05)
        found = [listing for _, _, listing in workers.found()]
    for backend in backends:
        own = [listing for listing in found if listing.backend == backend]
        models = {device.model: device for listing in own for device in listing.devices}
        order = sorted(models.values(), key=lambda device: (device.number, device.name, device.generator))
        missing = own[0].missing if own else "the cluster has no worker on which gemmscope is installed"
        yield DeviceListing(backend, [replace(device, number=number) for number, device in enumerate(order)], missing)


def cluster_rows(
    address: str, sweep: Sweep, shapes: Sequence[Shape], known: Known, time_limit: float, *, needs_roof: bool
) -> Generator[Progress | None, None, None]:
    wanted = {shape: known.get(shape, {}) for shape in shapes}
    return in_child(_coordinate, address, sweep, wanted, time_limit, needs_roof, time_limit=_SILENCE_SECONDS)


def _coordinate(
    address: str, sweep: Sweep, known: Known, time_limit: float, needs_roof: bool
) -> Iterator[Progress | None]:
    waiting, failures = deque(known), dict.fromkeys(known, 0)
    running: dict[tuple[str, str], tuple[str, Shape, Any]] = {}

    def start(worker: str, device: BenchDevice, shape: Shape) -> Any:
        picks, barred = ({shape: each[shape]} if shape in each else {} for each in (sweep.picks, sweep.barred))
        part = replace(sweep, device=device, shapes={shape: 1}, picks=picks, barred=barred)  # pyright: ignore[reportArgumentType]
        arguments = part, {shape: known[shape]}, time_limit, needs_roof
        return client.submit(_measure, *arguments, workers=[worker], pure=False)

    with _connected(address) as client:
        workers, last_busy = _Workers(client, [sweep.device.backend]), time.monotonic()
        while waiting or running:
            workers.refresh()
            for place, (worker, shape, future) in list(running.items()):
                if future.done() or worker not in workers:
                    del running[place]
                    try:
                        steps = future.result(5 if worker in workers else 0)
                    except Exception as error:  # Whatever a worker raised, or its loss.
                        future.cancel()
                        failures[shape] += 1
                        if failures[shape] >= _ATTEMPTS:
                            raise InputError(f"{shape} failed {_ATTEMPTS} times on the cluster: {error}") from None
                        waiting.append(shape)
                    else:
                        needs_roof = False
                        yield from steps
            for worker, host, listing in workers.found():
                for device in listing.devices:
                    if waiting and device.model == sweep.device.model and (host, device.hardware) not in running:
                        shape = waiting.popleft()
                        running[host, device.hardware] = worker, shape, start(worker, device, shape)
            if running:
                last_busy = time.monotonic()
            elif waiting and time.monotonic() - last_busy > _WAIT_FOR_WORKERS_SECONDS:
                raise InputError(f"no worker has {sweep.device.name} any more; the results so far are stored")
            yield None
            time.sleep(0.05)
