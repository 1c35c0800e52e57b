"""Finds where a global solution index came from, in the compiled library that a client loads."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ..plumbing.errors import InputError
from ..plumbing.files import read_file
from .packed import unpacked


class InstalledLibrary:
    def __init__(self, folder: Path) -> None:
        self._unread = sorted(path for path in folder.rglob("Tensile*.dat*") if "Mapping" not in path.name)
        self._solutions: dict[tuple[Any, Any], dict[str, Any]] = {}

    @classmethod
    def beside(cls, program: Path, library: str) -> Self:
        """`library` is hipblaslt or rocblas."""
        usual = program.resolve().parent.parent / "lib" / library / "library"
        return cls(Path(os.environ.get(f"{library.upper()}_TENSILE_LIBPATH") or usual))

    def origin(self, index: int, name: str, device: str) -> dict[str, Any] | None:
        """What tells a logic file whether the solution is its own. The name shows that the build is the same."""
        architecture = found[0] if (found := re.search(r"gfx[0-9a-f]+", device)) else ""
        indices = "_".join(name.split("_")[1:3])
        for path in list(self._unread):
            if (index, name) in self._solutions:
                break
            if (architecture in path.name or "gfx" not in path.name) and (
                indices in path.name or "Contraction" not in path.name
            ):
                self._unread.remove(path)
                self._read(path)
        origin = self._solutions.get((index, name))
        return origin and origin | {"architecture": architecture}

    def _read(self, path: Path) -> None:
        # A time whose origin cannot be read is still good: it is credited to the installed library.
        with suppress(InputError, LookupError, TypeError):
            for solution in unpacked(read_file(path))["solutions"]:
                self._solutions[solution["index"], solution["name"]] = {
                    "name": solution["name"],
                    "logic_index": solution["libraryLogicIndex"],
                    "problem_type": solution["problemType"],
                }
