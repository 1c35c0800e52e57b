"""What every opened file offers."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar

from ..plumbing.errors import Problem
from ..plumbing.lines import Lines
from .timing import Timing


class Document(ABC):
    """An immutable value: an edit makes a new document."""

    kind: ClassVar[str]
    suffix: ClassVar[str]
    path: Path | None
    lines: Lines
    is_writable = True

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def title(self) -> str | None:
        """A few words that say more on a tab than the file's name does."""
        return None

    def source_paths(self) -> list[Path]:
        """Every file that this was read from. No export may replace one."""
        return [self.path] if self.path else []

    def to_bytes(self) -> bytes:
        """What Save writes."""
        return self.lines.source

    def has_content_of(self, other: "Document | None") -> bool:
        """Whether saving this would write what saving the other did."""
        return other is self

    def workspace(self) -> "Document":
        """What the window edits when this is opened."""
        return self

    @property
    def repair_offer(self) -> str | None:
        """What `repaired` would do, if anything."""
        return None

    def repaired(self) -> "Document":
        return self

    def quick_problems(self) -> list[Problem]:
        """Those that are worth finding unasked."""
        return self.problems()

    def credited(self, timing: Timing) -> Timing:
        """The timing of an installed kernel, renamed if that kernel is known to be one of this document's."""
        return timing

    def brief(self, summary: dict[str, Any]) -> dict[str, Any]:
        """The summary as it is printed for people."""
        return summary

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The main facts, ready for JSON."""

    @abstractmethod
    def problems(self) -> list[Problem]: ...
