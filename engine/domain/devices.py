"""The table of GPUs. Logic files often name only an architecture, which several products share."""

import math
import re
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from ...resources import FOLDER
from ..plumbing.errors import InputError, blaming
from ..plumbing.files import read_json, save_setting, saved_setting
from ..plumbing.words import listed

_TABLE, _VERSION = "devices.json", 1
_REQUIRED = ("name", "architecture", "compute_units", "peak_tflops", "memory_tb_per_s", "source")
MODEL_NUMBERS = {
    "clock_mhz": "clock",
    "memory_clock_mhz": "memory clock",
    "lds_bytes": "LDS size",
    "l2_bytes": "L2 size",
}
"""The fields that a Prediction table's ranking needs, with the words for them."""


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
    clock_mhz: int | None = None
    memory_clock_mhz: int | None = None
    """Both clocks are the highest, which hipblaslt-bench prints as "max. SCLK" and "max. MCLK"."""
    lds_bytes: int | None = None
    l2_bytes: int | None = None
    """Of one L2 cache. A GPU of several chiplets has one on each."""
    last_cache_bytes: int | None = None
    hardware_source: str = ""
    """Where the clocks, LDS and caches come from."""

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in (self.name, self.architecture, self.source, self.hardware_source)):
            raise InputError("a device's name, architecture and source must be text")
        if not self.name or not self.architecture:
            raise InputError("a device needs a name and an architecture")
        if type(self.compute_units) is not int or not 0 < self.compute_units < 2**31:
            raise InputError(f"{self.name}: the number of compute units must be a positive whole number")
        if not isinstance(self.peak_tflops, dict) or not all(map(_is_rate, self.peak_tflops.values())):
            raise InputError(f"{self.name}: peak rates must be positive numbers by type")
        if self.memory_tb_per_s is not None and not _is_rate(self.memory_tb_per_s):
            raise InputError(f"{self.name}: the memory bandwidth must be a positive number")
        if not isinstance(self.chip_id, str) or not re.fullmatch("([0-9a-f]{4})?", self.chip_id):
            raise InputError(f"{self.name}: the chip id must be four lower-case hexadecimal digits, such as 75a0")
        for field, words in (MODEL_NUMBERS | {"last_cache_bytes": "last cache's size"}).items():
            if (value := getattr(self, field)) is not None and (type(value) is not int or not 0 < value < 2**53):
                raise InputError(f"{self.name}: the {words} must be a positive whole number")

    @property
    def has_rates(self) -> bool:
        return bool(self.peak_tflops and self.memory_tb_per_s)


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
    """The user's entries if they have saved any, and then those of ours that they have not removed."""
    ours = {entry["name"].casefold(): entry for entry in read_json(FOLDER / _TABLE, _VERSION)["devices"]}
    if built_in or not (path := saved_setting(_TABLE)):
        return [Device(**entry) for entry in ours.values()]
    with blaming(path):
        try:
            saved = read_json(path, _VERSION)
            own = [_updated(entry, ours.get(Device(**entry).name.casefold())) for entry in saved["devices"]]
        except (KeyError, TypeError):
            raise InputError(f"expected a list of devices, each with {listed(_REQUIRED)}") from None
        removed = saved.get("removed", [])
        if not isinstance(removed, list) or not all(isinstance(name, str) for name in removed):
            raise InputError('"removed" must be a list of device names')
    settled = {name.casefold() for name in (*removed, *(device.name for device in own))}
    return [*own, *(Device(**entry) for name, entry in ours.items() if name not in settled)]


def _updated(entry: dict[str, Any], ours: dict[str, Any] | None) -> Device:
    """A saved entry gains the fields that did not exist when it was saved. One that the user has emptied stays so."""
    if not ours or ours["architecture"] != entry["architecture"]:
        return Device(**entry)
    # An old table holds copies of entries that then had no rates. Rates belong to one CU count.
    is_old_copy = "hardware_source" not in entry and entry["compute_units"] == ours["compute_units"]
    if is_old_copy and not entry["peak_tflops"] and not entry["memory_tb_per_s"]:
        source = (
            ours["source"] if ours["source"].startswith(entry["source"]) else f"{entry['source']}. {ours['source']}"
        )
        entry = entry | {name: ours[name] for name in ("peak_tflops", "memory_tb_per_s")} | {"source": source}
    return Device(**ours | entry)


def save_devices(devices: list[Device], edited_from: list[Device] | None = None) -> None:
    """Refuses if the table is no longer the one that `devices` was edited from."""

    def table() -> dict[str, Any]:
        try:
            current = edited_from if edited_from is None else load_devices()
        except InputError:
            if edited_from:
                raise
            # An unreadable table showed no devices, so the user has removed none.
            return {"devices": [asdict(device) for device in devices]}
        if current != edited_from:
            raise InputError("another window has changed the device table; close this dialog and open it again")
        removed = [device.name for device in load_devices(built_in=True) if device.name.casefold() not in names]
        return {"devices": [asdict(device) for device in devices], "removed": removed}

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


def gpu_named(name: str) -> Gpu:
    """A name from the device table, or an architecture with a CU count and perhaps a chip id: `gfx950:256@75a3`."""
    if found := re.fullmatch(r"(gfx\w+):([1-9]\d{0,4})(?:@([0-9a-f]{4}))?", name.casefold()):
        return Gpu(found[1], int(found[2]), chip_id=found[3] or "")
    return Gpu.of(find_device(name))
