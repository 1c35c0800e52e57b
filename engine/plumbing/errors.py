"""What can be wrong with an input: errors stop the work, problems are listed beside it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


class InputError(ValueError):
    """Lines and columns count from 1."""

    def __init__(
        self, message: str, *, path: Path | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.path, self.line, self.column = message, path, line, column

    def __str__(self) -> str:
        return located(self.message, self.path, self.line, self.column)


@dataclass(frozen=True, slots=True)
class Problem:
    """An error makes upstream refuse the file, a warning makes it misbehave, and a note is untidiness."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    line: int | None = None
    column: int | None = None
    path: Path | None = None
    """The path is set only where a document is many files."""
    count: int = 1
    """One problem may stand for this many alike."""

    @classmethod
    def of(cls, error: InputError, path: Path) -> "Problem":
        return cls("error", "unreadable", error.message, error.line, error.column, path)


def grouped(problems: Iterable[Problem]) -> list[list[Problem]]:
    groups: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        groups.setdefault((problem.severity, problem.code), []).append(problem)
    return sorted(groups.values(), key=lambda group: ("error", "warning", "note").index(group[0].severity))


def located(message: str, path: Path | None, line: int | None, column: int | None) -> str:
    """Editors can jump to `path:line:column: message`."""
    place = ":".join(str(part) for part in (path, line, column) if part is not None)
    return f"{place}: {message}" if place else message


@contextmanager
def blaming(path: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.path = error.path or path
        raise
    except OSError as error:
        raise InputError(error.strerror or str(error), path=path) from error
