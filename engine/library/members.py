"""Lists the tables of a folder or of a compiled library, without reading them."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..logic.checks import architecture_fault
from ..logic.document import LogicFile
from ..logic.parts.header import SIGNATURE
from ..logic.peek import read_head, read_header
from ..plumbing.errors import InputError, Problem, blaming
from ..plumbing.files import read_file
from ..plumbing.progress import checkpoint
from .compiled import CompiledLeaf, as_compiled, compiled_table, facts_of_name, header_of, leaves
from .installs import is_install, library_folders
from .packed import unpacked
from .route import UNREAD, Route

MAX_FILES = 200_000
_LOGIC_SUFFIXES, _COMPILED_SUFFIXES = (".yaml", ".yml", ".json"), (".dat", ".dat.zlib")


@dataclass(frozen=True, eq=False)
class Member:
    path: Path
    name: str
    """From the library's folder."""
    size: int
    route: Route | None
    """None if not even its start can be read, or if the build skips it."""
    read: Callable[[], list[LogicFile]]
    """A logic file is one table, and a compiled file may hold several."""
    error: InputError | None = None
    is_compiled: bool = False
    fault: Problem | None = None
    """Why the build skips a file that can be read."""


def files_under(folder: Path) -> Iterator[Path]:
    """Links are followed, unless they lead back up, and each folder and file is met once."""
    top = Path(os.path.realpath(folder))
    seen, pending, count = {str(each) for each in (top, *top.parents)}, [(folder, str(top))], 0
    while pending:
        parent, real_parent = pending.pop()
        try:
            with os.scandir(parent) as found:
                entries = sorted(found, key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError:
            yield parent  # Reading it reports the cause.
            continue
        checkpoint()
        if (count := count + len(entries)) > MAX_FILES:
            raise InputError(f"the folder is over the limit of {MAX_FILES:,} files", path=folder)
        for entry in entries:
            is_folder = os.path.isdir(entry)  # noqa: PTH112 - unlike the entry's own test, it takes a link loop in its stride
            is_named = entry.name.lower().endswith(_LOGIC_SUFFIXES + _COMPILED_SUFFIXES)
            # A link that leads nowhere is reported, but one to a pipe would block the reader.
            is_wanted = is_folder or (is_named and (os.path.isfile(entry) or not os.path.exists(entry)))  # noqa: PTH110, PTH113
            real = os.path.realpath(entry) if entry.is_symlink() else f"{real_parent}{os.sep}{entry.name}"
            if is_wanted and not entry.name.startswith(".") and real not in seen:
                seen.add(real)
                if is_folder:
                    pending.append((Path(entry), real))
                else:
                    yield Path(entry)


def _read_logic(path: Path) -> list[LogicFile]:
    with blaming(path):
        return [LogicFile.read(read_file(path), path)]


def _refuse(error: InputError) -> list[LogicFile]:
    raise error


def logic_member(path: Path, name: str) -> Member | None:
    """None for a file of some other kind, such as a tuning config."""
    is_experimental = "experimental" in name.lower().split("/")[:-1]
    try:
        header = read_header(path)
        fault = architecture_fault(header)
        return Member(
            path,
            name,
            path.stat().st_size,
            None if fault else Route.of(header, is_experimental=is_experimental),
            partial(_read_logic, path),
            fault=fault,
        )
    except InputError as error:
        start, header = read_head(path, UNREAD)
        is_other = start and (not SIGNATURE.search(start) or b"BenchmarkProblems" in start) and "Cijk" not in path.name
        route = header and Route.of(header, is_experimental=is_experimental)
        return None if is_other else Member(path, name, 0, route, partial(_refuse, error), error)


def _solutions(root: dict[Any, Any]) -> dict[int, dict[str, Any]]:
    return {solution["index"]: solution for solution in root.get("solutions") or ()}


def _read_lazy(path: Path, facts: dict[str, Any]) -> list[LogicFile]:
    with blaming(path), as_compiled():
        solutions = _solutions(root := unpacked(read_file(path)))
        return [compiled_table(leaf, solutions, path) for leaf in leaves(root["library"], facts, solutions)]


def _read_table(path: Path, leaf: CompiledLeaf, solutions: dict[int, dict[str, Any]]) -> list[LogicFile]:
    with blaming(path), as_compiled():
        return [compiled_table(leaf, solutions, path)]


def compiled_members(path: Path, name: str, source: bytes) -> list[Member]:
    members, size = [], cache(lambda file: file.stat().st_size if file.exists() else 0)
    with blaming(path), as_compiled():
        solutions = _solutions(root := unpacked(source))
        if "library" not in root:
            raise InputError("this compiled file holds no tables; open the folder that it is in")
        for leaf in leaves(root["library"], facts_of_name(path), solutions):
            checkpoint()
            if stem := leaf.placeholder:
                files = [path.with_name(Path(stem).name + suffix) for suffix in _COMPILED_SUFFIXES]
                file = next(filter(size, files), files[0])
                route, read = Route.of(header_of(leaf.facts)), partial(_read_lazy, file, leaf.facts)
                error = (
                    None
                    if size(file)
                    else InputError(f"{path.name} leads to this file, which is missing or empty", path=file)
                )
                own_name = str(Path(name).with_name(file.name))
                read = partial(_refuse, error) if error else read
                members.append(Member(file, own_name, size(file), route, read, error, is_compiled=True))
            else:
                route = Route.of(header_of(leaf.facts_with(solutions), leaf.library_type))
                members.append(
                    Member(path, name, 0, route, partial(_read_table, path, leaf, solutions), is_compiled=True)
                )
    return members


def members_of(folder: Path) -> list[Member]:
    # The rest of an install is tens of thousands of files, and none of them a table.
    places = library_folders(folder) or ([] if is_install(folder) else [folder])
    paths = {path: path.relative_to(folder).as_posix() for place in places for path in sorted(files_under(place))}
    members: list[Member] = []
    compiled = [
        path
        for path in paths
        if path.name.endswith(_COMPILED_SUFFIXES) and "Mapping" not in path.name and path.name.startswith("Tensile")
    ]
    for done, (path, name) in enumerate(paths.items()):
        checkpoint(done / len(paths))
        if not path.name.endswith(_COMPILED_SUFFIXES):
            members += filter(None, [logic_member(path, name)])
    # The files that lead to others come first, so that those others need not be opened.
    reached = set()
    for path in sorted(compiled, key=lambda path: "Contraction" in path.name):
        if path not in reached:
            try:
                members += (found := compiled_members(path, paths[path], read_file(path)))
                reached |= {member.path for member in found}
            except InputError as error:
                members.append(Member(path, paths[path], 0, None, partial(_refuse, error), error, is_compiled=True))
    return members
