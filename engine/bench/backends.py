"""The back ends, and the devices that each finds."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module

from ..child import ChildError, in_child
from ..errors import InputError
from ..gemm import Operation
from ..words import listed
from .amd.clients import CLIENTS, client_path
from .rig import BenchDevice, Rig

BACKENDS = {
    "cpu": (".cpu.rig", "CpuRig"),
    "opencl": (".opencl.rig", "OpenClRig"),
    **dict.fromkeys(CLIENTS, (".amd.rig", "AmdRig")),
}
"""Each one's module and class, imported only in the child that uses it."""
_LISTING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Listing:
    backend: str
    devices: Sequence[BenchDevice]
    missing: str = ""
    """Why there are none, and how to get them."""


def rig_class(backend: str) -> type[Rig]:
    module, name = BACKENDS[backend]
    return getattr(import_module(module, __package__), name)


def _find(backend: str) -> Iterator[list[BenchDevice]]:
    yield rig_class(backend).devices(backend)


def listings(backends: Sequence[str] = tuple(BACKENDS)) -> Generator[Listing | None, None, None]:
    """Drivers are asked in a child process, since a broken one can crash. Yields None while waiting."""
    for backend in backends:
        try:
            is_harmless = backend == "cpu" or (backend in CLIENTS and not client_path(backend))
            for found in _find(backend) if is_harmless else in_child(_find, backend, time_limit=_LISTING_SECONDS):
                yield None if found is None else Listing(backend, found)
        except (InputError, ChildError) as error:
            yield Listing(backend, [], str(error))


def backends_for(wanted: str | None, operation: Operation) -> list[str]:
    """Where to look for a device, the preferred first."""
    if wanted is None:
        return [*filter(None, [operation.client]), "cpu"]
    if (backend := wanted.partition(":")[0].lower()) not in BACKENDS:
        raise InputError(f"there is no back end named {backend!r}; there are {listed(BACKENDS)}")
    return [backend]


def chosen_device(found: Sequence[Listing], wanted: str | None) -> BenchDevice:
    """`wanted` is a back end, or a back end and a number such as `opencl:1`."""
    devices = [device for listing in found for device in listing.devices]
    if not devices:
        raise InputError(f"{found[-1].backend}: {found[-1].missing}")
    for device in devices:
        if wanted is None or wanted.lower() in (device.backend, device.id):
            return device
    raise InputError(f"there is no device {wanted}; there are {listed(f'{each.id} ({each.name})' for each in devices)}")


def find_device(
    wanted: str | None, operation: Operation, lister: Callable[[Sequence[str]], Iterator[Listing | None]] = listings
) -> Generator[None, None, BenchDevice]:
    found = []
    for listing in lister(backends_for(wanted, operation)):
        found += filter(None, [listing])
        if not listing:
            yield None
    return chosen_device(found, wanted)
