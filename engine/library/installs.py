"""Finds the ROCm installs and PyTorch wheels on this machine, and the compiled libraries in one."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LIBRARIES = {"hipblaslt": "hipBLASLt", "rocblas": "rocBLAS"}
_LIB_FOLDERS = ("lib", "lib64", "lib/*-linux-gnu", "bin", "torch/lib")
_SYSTEM_ROOTS = ("opt/rocm*", "opt/rocm/core*", "usr", "usr/local")
_SITE_PACKAGES = ("lib*/python3*/*-packages", "local/lib/python3*/*-packages", "Lib/site-packages")
_WHEELS = ("torch", "_rocm_sdk_libraries*")


class Install(NamedTuple):
    name: str
    path: Path
    libraries: tuple[str, ...]


def is_install(root: Path) -> bool:
    return any(_matching(root, ".info/version"))


def library_folders(root: Path) -> list[Path]:
    """Where an install, a wheel or the `lib` folder of either keeps its tables. Only the usual places are tried."""
    return [folder for _, folder in _libraries(root)]


def find_installs(system: Path = Path("/")) -> list[Install]:
    """Each install once, however many links lead to it. PyTorch is not imported."""
    roots = [Path(path) for path in [os.environ.get("ROCM_PATH")] if path]
    roots += _matching(system, *_SYSTEM_ROOTS)
    roots += [wheel for folder in _package_folders() for wheel in _matching(folder, *_WHEELS)]
    installs, seen = [], set()
    for root in roots:
        found = list(_libraries(root))
        if folders := {os.path.realpath(folder) for _, folder in found} - seen:
            seen |= folders
            installs.append(Install(_name(root), root, tuple(dict.fromkeys(name for name, _ in found))))
    return installs


def _matching(folder: Path, *patterns: str) -> Iterator[Path]:
    for pattern in patterns:
        with suppress(OSError):
            yield from sorted(folder.glob(pattern))


def _libraries(root: Path) -> Iterator[tuple[str, Path]]:
    is_lib = re.fullmatch(r"lib(64)?|.*-linux-gnu", root.absolute().name)
    seen = set()
    for parent in [*([root, *_matching(root, "*-linux-gnu")] if is_lib else []), *_matching(root, *_LIB_FOLDERS)]:
        for stem, name in _LIBRARIES.items():
            # Debian adds a folder for the version, and the newest builds one for each architecture.
            for folder in _matching(parent, f"{stem}/library", f"{stem}/[0-9]*/library"):
                real = os.path.realpath(folder)
                if real not in seen and any(_matching(folder, "Tensile*.dat*", "gfx*/Tensile*.dat*")):
                    seen.add(real)
                    yield name, folder


def _package_folders() -> list[Path]:
    """gemmscope often has an environment of its own, so those of the user's shell count too."""
    prefixes = [Path(path) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if (path := os.environ.get(name))]
    prefixes += [Path(folder).parent for folder in os.get_exec_path() if folder]
    with suppress(RuntimeError):  # There may be no home folder.
        prefixes.append(Path.home() / ".local")
    own = [Path(folder) for folder in sys.path if folder]
    return list(dict.fromkeys([*(each for prefix in prefixes for each in _matching(prefix, *_SITE_PACKAGES)), *own]))


def _name(root: Path) -> str:
    if root.name == "torch":
        product, file, start = "PyTorch", "version.py", r"""(?m)^__version__ *= *['"]"""
    else:
        product, file, start = "ROCm", ".info/version", r"\A\s*"
    with suppress(OSError):
        if found := re.search(start + r"(\d+(?:\.\d+)+)", (root / file).read_text(errors="replace")):
            return f"{product} {found[1]}"
    return product
