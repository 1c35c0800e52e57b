"""The table of GPUs. Logic files often name only an architecture, which several products share."""

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from ...resources import FOLDER
from ..plumbing.errors import InputError, blaming
from ..plumbing.files import read_json, save_setting, saved_setting
from ..plumbing.words import listed

_TABLE, _VERSION = "devices.json", 1


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    architecture: str
    compute_units: int
    peak_tflops: dict[str, float]
    """Dense matrix rates by input type."""
    memory_tb_per_s: float | None
    source: str
    chip_id: str = ""
    """The PCI chip id in lower-case hexadecimal, by which the newest releases choose tables."""

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in (self.name, self.architecture, self.source)):
            raise InputError("a device's name, architecture and source must be text")
        if not self.name or not self.architecture:
            raise InputError("a device needs a name and an architecture")
        if type(self.compute_units) is not int or not 0 < self.compute_units < 2**31:
            raise InputError(f"{self.name}: the number of compute units must be a positive whole number")
        if not isinstance(self.peak_tflops, dict) or not all(map(_is_rate, self.peak_tflops.values())):
            raise InputError(f"{self.name}: peak rates must be positive numbers by type")
        if self.memory_tb_per_s is not None and not _is_rate(self.memory_tb_per_s):
            raise InputError(f"{self.name}: the memory bandwidth must be a positive number")


class Gpu(NamedTuple):
    """What a library is asked for: a product from the device table, or just an architecture."""

    architecture: str
    cu_count: int | None
    """None is any count that has no files of its own."""
    name: str = ""
    chip_id: str = ""

    def __str__(self) -> str:
        units = f"{self.architecture}:{self.cu_count}" if self.cu_count else self.architecture
        return f"{self.name} ({units})" if self.name else units

    @classmethod
    def of(cls, device: Device) -> "Gpu":
        return cls(device.architecture, device.compute_units, device.name, device.chip_id)

    def device(self) -> Device | None:
        known = next((each for each in load_devices() if each.name == self.name), None)
        return known or (Device(str(self), self.architecture, self.cu_count, {}, None, "") if self.cu_count else None)


def _is_rate(value: Any) -> bool:
    return isinstance(value, int | float) and 0 < value < math.inf


def load_devices(*, built_in: bool = False) -> list[Device]:
    """The user's table if they have saved one, else ours."""
    path = (not built_in and saved_setting(_TABLE)) or FOLDER / _TABLE
    with blaming(path):
        try:
            return [Device(**device) for device in read_json(path, _VERSION)["devices"]]
        except (KeyError, TypeError):
            raise InputError(f"expected a list of devices, each with {listed(Device.__slots__)}") from None


def save_devices(devices: list[Device], edited_from: list[Device] | None = None) -> None:
    """Refuses if the table is no longer the one that `devices` was edited from."""

    def table() -> dict[str, Any]:
        if edited_from and load_devices() != edited_from:
            raise InputError("another window has changed the device table; close this dialog and open it again")
        return {"devices": [asdict(device) for device in devices]}

    names = [device.name.casefold() for device in devices]
    if repeated := [device.name for device in devices if names.count(device.name.casefold()) > 1]:
        raise InputError(f"two devices are named {repeated[0]}")
    save_setting(_TABLE, _VERSION, table)


def find_device(name: str) -> Device:
    devices = load_devices()
    for device in devices:
        if device.name.casefold() == name.casefold():
            return device
    raise InputError(f"no device is named {name!r}; the table has {', '.join(device.name for device in devices)}")
