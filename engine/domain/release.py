"""Which ROCm release's rules decide a pick, and how that is known."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..plumbing.errors import InputError
from ..plumbing.words import listed

GENERATIONS = ("6.4", "2024", "7.2", "2026")
GENERATION_NAMES = {"2024": "ROCm 6.3 (2024)", "6.4": "ROCm 6.4", "7.2": "ROCm 7.2", "2026": "the source of 2026"}
LATER_CHANGES = (
    "Releases after 7.2 were read but not run. They may rank Prediction tables with a rewritten Origami or a learned "
    "model, send block-scaled GEMMs and gfx950's TN GEMMs with N ≤ 5 to kernels that no table names, and take "
    "HIPBLASLT_TUNING_MODE's cache in place of an override file."
)
_EARLY_ORIGAMI = "ROCm 7.0 and 7.1 have other Origami models, so a Prediction table's pick may differ."
_LEVELS = 6
_VERSION = r"(\d{1,3})\.(\d{1,3})"
_VERSION_FILES = {".info/version": r"\A\s*", "version.py": r"""(?m)^hip\b.*= *['"]"""}
"""ROCm's and PyTorch's, each with what stands before the version."""


class Release(NamedTuple):
    generation: str
    reason: str = "as chosen"
    caveats: tuple[str, ...] = ()
    """What may differ in the release that the files come from."""

    def unless_chosen(self, generation: str | None) -> "Release":
        if generation is not None and generation not in GENERATIONS:
            raise InputError(f"the generation must be {listed(GENERATIONS, 'or')}, not {generation!r}")
        return self if generation is None else Release(generation, caveats=self.caveats)

    def __str__(self) -> str:
        return f"The rules are those of {GENERATION_NAMES[self.generation]}, {self.reason}."


ASSUMED = Release("6.4", "which is assumed, since nothing in the files names a release")


def is_rocm_7(generation: str) -> bool:
    return generation in ("7.2", "2026")


def installed_release(path: Path) -> Release | None:
    """The release of the ROCm install or PyTorch wheel that holds this path."""
    path = path.resolve()
    for folder in [path, *path.parents][:_LEVELS]:
        if found := re.match(rf"rocm-{_VERSION}", folder.name):
            return _of_version(*map(int, found.groups()))
        for name, start in _VERSION_FILES.items():
            with suppress(OSError):
                if found := re.search(start + _VERSION, (folder / name).read_text(errors="replace")):
                    return _of_version(*map(int, found.groups()))
    return None


def _of_version(major: int, minor: int) -> Release:
    reason, version = f"since the install is ROCm {major}.{minor}", (major, minor)
    if version < (6, 4):
        return Release("2024", reason, ("Releases before 6.3 were not checked.",) if version < (6, 3) else ())
    if major == 6:
        return Release("6.4", reason)
    if version <= (7, 2):
        return Release("7.2", reason, (_EARLY_ORIGAMI,) if version < (7, 2) else ())
    return Release("2026", reason, (LATER_CHANGES,))
