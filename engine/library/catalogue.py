"""A library's members: which of them a query is put to, and their tables, read on demand."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..domain.call import Call
from ..domain.devices import Gpu
from ..domain.document import Document
from ..domain.gemm_type import GemmType
from ..domain.release import Release
from ..logic.document import LogicFile
from ..logic.joined import JoinedFiles
from ..plumbing.errors import Problem
from ..plumbing.lines import Lines
from .members import Member
from .packed import uncollected
from .route import Route
from .signs import release_of

_KEPT_BYTES = 150_000_000


class Catalogue(Document):
    kind, suffix, is_writable = "library", "", False

    def __init__(self, path: Path | None, members: Sequence[Member]) -> None:
        self.path, self.members, self.lines = path, members, Lines(b"")
        self._loaded: OrderedDict[Member, list[LogicFile]] = OrderedDict()
        self._loaded_bytes = 0
        self._joined: dict[tuple[Member, ...], LogicFile] = {}
        self._groups: dict[object, list[list[Member]]] = {}

    @cached_property
    def is_compiled(self) -> bool:
        return any(member.is_compiled for member in self.members)

    def tables(self, member: Member) -> list[LogicFile]:
        """Raises `InputError` if it cannot be read. The latest few are kept."""
        if member not in self._loaded:
            with uncollected():
                self._loaded[member] = member.read()
            self._loaded_bytes += member.size
            while len(self._loaded) > 1 and self._loaded_bytes > _KEPT_BYTES:
                self._loaded_bytes -= self._loaded.popitem(last=False)[0].size
                self._joined.clear()
        self._loaded.move_to_end(member)
        return self._loaded[member]

    def joined(self, group: Sequence[Member]) -> list[LogicFile]:
        """The group's tables, as one if the build joins them."""
        tables = [table for member in group for table in self.tables(member)]
        if len(group) == 1 or not all(table.method.is_joinable for table in tables):
            return tables
        if (key := tuple(group)) not in self._joined:
            self._joined[key] = JoinedFiles(tables)
        return [self._joined[key]]

    def groups(self, gpu: Gpu, gemm_type: GemmType, generation: str) -> list[list[Member]]:
        """The tables that a query is put to, in order. Each is the files that the build joins."""
        dialect = "classic" if gemm_type.call.library == "rocblas" else "lite"
        if (key := (gpu, replace(gemm_type, call=Call()), generation, dialect)) not in self._groups:
            routed = [each for attempt in gemm_type.attempts for each in self._routed(gpu, attempt, generation)]
            # A folder may hold both libraries, and a call goes to only one.
            routed = [(route, group) for route, group in routed if route.dialect == dialect] or routed
            self._groups[key] = [group for _, group in routed]
        return self._groups[key]

    def _routed(self, gpu: Gpu, gemm_type: GemmType, generation: str) -> list[tuple[Route, list[Member]]]:
        found: dict[object, tuple[Route, list[Member]]] = {}
        for member in self.members:
            if (route := member.route) and route.runs_on(gpu) and route.kind.serves(gemm_type):
                route = route if member.is_compiled else route.built_by(generation)
                if route.is_for_chip(gpu):
                    found.setdefault(member if member.is_compiled else route, (route, []))[1].append(member)
        if self.is_compiled:  # It is in order already, but for a table of the very chip, which beats a fallback's.
            is_exact = any(gpu.chip_id in route.chip_ids for route, _ in found.values())
            return sorted(found.values(), key=lambda each: is_exact and gpu.chip_id not in each[0].chip_ids)
        return sorted(found.values(), key=lambda each: each[0].rank(gpu))

    @cached_property
    def release(self) -> Release:
        return release_of(self.path, self.members)

    def summary(self) -> dict[str, Any]:
        routes = [member.route for member in self.members if member.route]
        return {
            "kind": self.kind,
            "compiled": self.is_compiled,
            "file_count": len({member.path for member in self.members}),
            "unreadable_count": sum(bool(member.error) for member in self.members),
            "gpus": dict(Counter(str(route.gpu) for route in routes)),
            "types": dict(Counter(route.kind.types for route in routes)),
            "library_types": dict(Counter(route.library_type for route in routes)),
        }

    def problems(self) -> list[Problem]:
        """The files that cannot be read."""
        return [Problem.of(member.error, member.path) for member in self.members if member.error]
