"""Undo and redo. Documents are values, so a step is just the document after it."""

import time
from copy import copy
from pathlib import Path

from ...engine.domain.document import Document
from ...widgets.state.services import TYPING

_TYPING_PAUSE = 1.5


def _moved(document: Document, path: Path) -> Document:
    if document.path == path:
        return document
    object.__setattr__(moved := copy(document), "path", path)  # Some documents are frozen.
    return moved


class History:
    def __init__(self, document: Document, *, is_saved: bool = True) -> None:
        self._steps = [(document, "")]
        self._place = 0
        self._pushed = 0.0
        self.saved = document if is_saved else None

    @property
    def document(self) -> Document:
        return self._steps[self._place][0]

    @property
    def is_modified(self) -> bool:
        return not self.document.has_content_of(self.saved)

    @property
    def undo_name(self) -> str | None:
        return self._steps[self._place][1] if self._place else None

    @property
    def redo_name(self) -> str | None:
        return self._steps[self._place + 1][1] if self._place + 1 < len(self._steps) else None

    def push(self, document: Document, name: str) -> None:
        # A burst of typing is one step.
        goes_on = name == TYPING == self.undo_name and time.monotonic() - self._pushed < _TYPING_PAUSE
        if not goes_on:
            self._place += 1
        self._pushed = time.monotonic()
        self._steps[self._place :] = [(document, name)]

    def mark_saved(self, path: Path) -> list[tuple[Document, Document]]:
        """Every step moves to this file, so that Undo brings no old name back. Return each as it was and is."""
        before = [document for document, _ in self._steps]
        self._steps = [(_moved(document, path), name) for document, name in self._steps]
        self.saved = self.document
        return [(old, new) for old, (new, _) in zip(before, self._steps, strict=True) if old is not new]

    def step(self, by: int) -> None:
        self._pushed = 0.0
        self._place = min(max(self._place + by, 0), len(self._steps) - 1)
