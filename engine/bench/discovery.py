"""The back ends, and the devices that each finds."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module

from ..domain.clients import CLIENTS, client_command
from ..domain.gemm import Operation
from ..plumbing.child import ChildError, in_child
from ..plumbing.errors import InputError
from ..plumbing.words import listed
from .backend import Backend, BenchDevice

BACKENDS = {
    "cpu": (".cpu.backend", "CpuBackend"),
    "opencl": (".opencl.backend", "OpenClBackend"),
    **dict.fromkeys(CLIENTS, (".amd.backend", "AmdBackend")),
}
_LISTING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class DeviceListing:
    backend: str
    devices: Sequence[BenchDevice]
    missing: str = ""


def backend_class(backend: str) -> type[Backend]:
    module, name = BACKENDS[backend]
    return getattr(import_module(module, __package__), name)


def _find(backend: str) -> Iterator[list[BenchDevice]]:
    yield backend_class(backend).devices(backend)


def listings(backends: Sequence[str] = tuple(BACKENDS)) -> Generator[DeviceListing | None, None, None]:
    """Drivers are asked in a child process, since a broken one can crash. Yields None while waiting."""
    for backend in backends:
        try:
            is_harmless = backend == "cpu" or (backend in CLIENTS and not client_command(backend))
            for found in _find(backend) if is_harmless else in_child(_find, backend, time_limit=_LISTING_SECONDS):
                yield None if found is None else DeviceListing(backend, found)
        except (InputError, ChildError) as error:
            yield DeviceListing(backend, [], str(error))


def backends_for(wanted: str | None, operation: Operation) -> list[str]:
    if wanted is None:
        return [*filter(None, [operation.client]), "cpu"]
    if (backend := wanted.partition(":")[0].lower()) not in BACKENDS:
        raise InputError(f"there is no back end named {backend!r}; there are {listed(BACKENDS)}")
    return [backend]


def chosen_device(found: Sequence[DeviceListing], wanted: str | None) -> BenchDevice:
    """`wanted` is a back end, or a back end and a number such as `opencl:1`."""
    devices = [device for listing in found for device in listing.devices]
    if not devices:
        raise InputError(f"{found[-1].backend}: {found[-1].missing}")
    for device in devices:
        if wanted is None or wanted.lower() in (device.backend, device.id):
            return device
    raise InputError(f"there is no device {wanted}; there are {listed(f'{each.id} ({each.name})' for each in devices)}")


def find_device(
    wanted: str | None,
    operation: Operation,
    lister: Callable[[Sequence[str]], Iterator[DeviceListing | None]] = listings,
) -> Generator[None, None, BenchDevice]:
    found = []
    for listing in lister(backends_for(wanted, operation)):
        if listing:
            found.append(listing)
        else:
            yield None
    return chosen_device(found, wanted)
