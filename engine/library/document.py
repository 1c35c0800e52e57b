"""An opened folder of logic files, or a compiled library."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from ..calls.commands import parse_command
from ..domain.devices import Gpu, gpu_named, load_devices
from ..domain.gemm_type import GemmType
from ..domain.shape import Sizes
from ..domain.timing import Timing
from ..logic.checks import architecture_fault
from ..logic.choice import LogicChoice
from ..logic.document import LogicFile
from ..logic.methods.registry import METHODS
from ..logic.parts.header import ANY_GPU
from ..plumbing.child import waited
from ..plumbing.errors import InputError, Problem
from ..plumbing.words import listed
from .catalogue import Catalogue
from .check import checking
from .members import Member, compiled_members, logic_member, members_of
from .route import Route
from .selector import LibrarySelector

_TYPE_FOLDERS = {"streamk", *(method.folder for method in METHODS.values() if method.folder)}
_MOST_NEIGHBOURS = 2000


class Library(Catalogue):
    def __init__(self, path: Path | None, members: Sequence[Member], title: str | None = None) -> None:
        super().__init__(path, members)
        self._title = title

    @classmethod
    def of_folder(cls, folder: Path) -> Self:
        if not (members := members_of(folder)):
            raise InputError("the folder holds no logic file and no compiled library", path=folder)
        return cls(folder, members)

    @classmethod
    def read(cls, source: bytes, path: Path | None = None) -> Self:
        path = path or Path("library.dat")
        return cls(path, compiled_members(path, path.name, source))

    @classmethod
    def of_file(cls, document: LogicFile) -> Self:
        return cls(document.path, [_member_for(document, document.name)])

    @classmethod
    def around(cls, document: LogicFile, path: Path | None, leaving_out: Path | None = None) -> Self:
        """The document, taken to be at `path`, with the files in its folder and in those of the other types."""
        try:
            others = _neighbours(path) if path else []
        except OSError:
            others = []
        gone = {os.path.realpath(each) for each in (path, leaving_out, document.path) if each}
        members = (
            logic_member(file, file.name) for file in others[:_MOST_NEIGHBOURS] if os.path.realpath(file) not in gone
        )
        return cls(path, [_member_for(document, document.name), *filter(None, members)])

    def with_document(self, document: LogicFile, title: str) -> "Library":
        """The library with an edited file in place of the one at its path."""
        members = [_member_for(document, each.name) if each.path == document.path else each for each in self.members]
        return Library(self.path, members, title)

    @property
    def title(self) -> str | None:
        return self._title

    def source_paths(self) -> list[Path]:
        paths = [*super().source_paths(), *(member.path for member in self.members)]
        if self.is_compiled:  # The files that only lead to tables are not members.
            paths += [file for folder in {path.parent for path in paths} for file in folder.glob("Tensile*.dat*")]
        return paths

    @cached_property
    def routes(self) -> list[Route]:
        return list(dict.fromkeys(member.route for member in self.members if member.route))

    def gpus(self) -> list[Gpu]:
        """The products in the device table, and every other CU count that has files of its own."""
        found, devices = [], load_devices()
        named = sorted({route.architecture for route in self.routes} - {*ANY_GPU})
        for architecture in named or sorted({route.architecture for route in self.routes}):
            known = [Gpu.of(each) for each in devices if each.architecture == architecture]
            counts = {route.cu_count for route in self.routes if route.architecture == architecture}
            known = [gpu for gpu in known if None in counts or gpu.cu_count in counts]
            own = sorted(count for count in counts - {gpu.cu_count for gpu in known} if count)
            found += [*known, *(Gpu(architecture, count) for count in own)]
            if None in counts and not known:
                found.append(Gpu(architecture, None))
        return found

    def gpu(self, name: str | None) -> Gpu:
        """Find a name from the device table, `gfx942:80`, `gfx950:256@75a3`, or an architecture that settles it."""
        gpus, wanted = self.gpus(), (name or "").casefold()
        if re.match(r"gfx\w+:", wanted):
            asked = gpu_named(wanted)
            return next((gpu for gpu in gpus if gpu[:2] == asked[:2] and asked.chip_id in ("", gpu.chip_id)), asked)
        for device in load_devices():
            if device.name.casefold() == wanted:
                return Gpu.of(device)
        fitting = [gpu for gpu in gpus if wanted in ("", gpu.architecture)]
        if len(fitting) == 1:
            return fitting[0]
        names = (repr(gpu.name) if " " in gpu.name else gpu.name or str(gpu) for gpu in fitting or gpus)
        start = "say which GPU" if fitting else f"no GPU is named {name!r}"
        raise InputError(
            f"{start}: --device {listed(names, 'or')}" if gpus else "no file could be read", path=self.path
        )

    def kinds(self, gpu: Gpu) -> list[GemmType]:
        """The GEMM types that the GPU has tables for, without capabilities and with the ordinary ones first."""
        kinds = {route.kind.plain for route in self.routes if route.runs_on(gpu)}
        return sorted(kinds, key=lambda kind: (len(kind.features), str(kind)))

    def selector(self, gpu: Gpu | str | None, kind: GemmType, generation: str | None = None) -> LibrarySelector:
        return LibrarySelector(self, gpu if isinstance(gpu, Gpu) else self.gpu(gpu), kind.completed(), generation)

    def select_calls(
        self, commands: Iterable[str], *, device: str | None = None, generation: str | None = None
    ) -> list[LogicChoice | None]:
        """The pick for each `hipblaslt-bench` or `rocblas-bench` command, or None where no table gives one.

        It raises `InputError` if a table that a call reaches cannot be read or does not decide.
        """
        gpu, calls, alike = self.gpu(device), list(map(parse_command, commands)), {}
        for place, call in enumerate(calls):
            alike.setdefault(call.gemm_type, []).append(place)
        picks: list[LogicChoice | None] = [None] * len(calls)
        for gemm_type, places in sorted(alike.items(), key=lambda each: str(each[0].plain)):  # So a table is read once.
            selector = self.selector(gpu, gemm_type, generation)
            for step, shapes, entries in selector.answers(Sizes.stack(calls[place].shape for place in places)):
                if step.obstacle or not step.search:
                    first = calls[places[shapes[0]]].shape
                    raise InputError(f"{first} {gemm_type} reaches {step.name}, and {step.obstacle}")
                for at, solution in zip(shapes.tolist(), step.search.solutions_of(entries).tolist(), strict=True):
                    table, own = step.search.table.origin(solution)
                    picks[places[at]] = LogicChoice(
                        table, calls[places[at]].shape, own, selector.generation, gemm_type=gemm_type
                    )
        return picks

    def credited(self, timing: Timing) -> Timing:
        """Any table that has been read may claim the timing."""
        found = (table.credited(timing) for tables in list(self._loaded.values()) for table in tables)
        return next((each for each in found if each is not timing), timing)

    def quick_problems(self) -> list[Problem]:
        return [replace(each.fault, path=each.path) for each in self.members if each.fault] + super().problems()

    def problems(self, generation: str | None = None) -> list[Problem]:
        """`generation` names the release that is to build the logic files."""
        (problems,) = waited(checking(self, generation))
        return problems


def _neighbours(path: Path) -> list[Path]:
    folders = [path.absolute().parent]
    if folders[0].name.lower() in _TYPE_FOLDERS:
        folders = [each for each in folders[0].parent.iterdir() if each.name.lower() in _TYPE_FOLDERS]
    return [file for each in folders for file in sorted(each.glob("*.yaml")) if file.is_file()]


def _member_for(document: LogicFile, name: str) -> Member:
    path, fault = document.path or Path(name), architecture_fault(document.header)
    route = None if fault else Route.of(document.header)
    return Member(path, name, len(document.lines.source), route, lambda: [document], fault=fault)
