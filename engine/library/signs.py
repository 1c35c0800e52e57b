"""Tells a library's release from its install or, failing that, from what its files hold."""

from collections.abc import Sequence
from pathlib import Path

from ..domain.release import ASSUMED, LATER_CHANGES, Release, installed_release
from ..logic.methods.registry import method_named
from .members import Member

_NEWEST_ARCHITECTURES = ("gfx1250", "gfx1170", "gfx1171")


def release_of(path: Path | None, members: Sequence[Member]) -> Release:
    if installed := path and installed_release(path):
        return installed
    for member in members:
        if sign := _sign_of_2026(member):
            return Release("2026", f"since the library has {sign}", (LATER_CHANGES,))
    for member in members:
        if member.route and (generation := method_named(member.route.library_type).generation):
            return Release(generation, f"since the library has {member.route.library_type} tables")
    folders = {member.path.parent for member in members if member.is_compiled}
    if any(next(folder.glob("TensileLite*Mapping.dat"), None) for folder in folders):
        return Release("7.2", "since the library has the index map that ROCm 7 added")
    return ASSUMED


def _sign_of_2026(member: Member) -> str | None:
    if member.path.suffix == ".zlib":
        return "compressed tables"
    if member.route and member.is_compiled and member.route.chip_ids:
        return "tables for PCI chip ids"
    if member.route and member.route.architecture in _NEWEST_ARCHITECTURES:
        return f"tables for {member.route.architecture}"
    return None
