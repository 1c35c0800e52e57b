"""A library's members: which of them a query is put to, and their tables, read on demand."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..domain.devices import Gpu
from ..domain.document import Document
from ..domain.gemm_type import GemmType
from ..logic.document import LogicFile
from ..plumbing.errors import Problem
from ..plumbing.lines import Lines
from .members import Member

_KEPT_BYTES = 150_000_000


class Catalogue(Document):
    kind, suffix, is_writable = "library", "", False

    def __init__(self, path: Path | None, members: Sequence[Member]) -> None:
        self.path, self.members, self.lines = path, members, Lines(b"")
        self._loaded: OrderedDict[Member, list[LogicFile]] = OrderedDict()
        self._loaded_bytes = 0

    @property
    def is_compiled(self) -> bool:
        return any(member.is_compiled for member in self.members)

    def tables(self, member: Member) -> list[LogicFile]:
        """Raises `InputError` if it cannot be read. The latest few are kept."""
        if member not in self._loaded:
            self._loaded[member] = member.read()
            self._loaded_bytes += member.size
            while len(self._loaded) > 1 and self._loaded_bytes > _KEPT_BYTES:
                self._loaded_bytes -= self._loaded.popitem(last=False)[0].size
        self._loaded.move_to_end(member)
        return self._loaded[member]

    def groups(self, gpu: Gpu, kind: GemmType) -> list[list[Member]]:
        """The tables that a query is put to, in order. Each is the files that the build joins."""
        return [group for attempt in kind.attempts for group in self._groups(gpu, attempt)]

    def _groups(self, gpu: Gpu, kind: GemmType) -> list[list[Member]]:
        groups: dict[object, list[Member]] = {}
        for member in self.members:
            if (route := member.route) and route.runs_on(gpu) and route.kind.serves(kind):
                groups.setdefault(member if member.is_compiled else route, []).append(member)
        # A folder may hold both libraries, and a call goes to only one.
        found = list(groups.values())
        found = [group for group in found if group[0].route and group[0].route.dialect == "lite"] or found
        if not self.is_compiled:  # A compiled library is in order already.
            found.sort(key=lambda group: group[0].route.rank if group[0].route else ())
        return found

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

    steps = groups
