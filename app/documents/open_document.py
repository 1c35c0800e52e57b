"""One open document: its undo history, its place on disk, saving it and keeping its recovery copy."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import InputError, load
from ...engine.domain.document import Document
from ...engine.plumbing.files import FileChangedError, Stamp, replace_unchanged, stamp_of
from ...widgets.state.services import Services
from .history import History
from .recovery import Recovered, RecoveryFile, keep_copy


def _read(path: Path) -> tuple[Stamp, Document]:
    return stamp_of(path), load(path)


def _read_if_possible(path: Path | None) -> Document | None:
    with suppress(InputError):
        return path and load(path)
    return None


class OpenDocument(QObject):
    changed = Signal()
    saved = Signal(object)
    failed = Signal(object)
    disk_changed = Signal(bool)  # It carries whether the file still exists.

    def __init__(self, services: Services, path: Path | None, recovery: RecoveryFile) -> None:
        super().__init__()
        self._services, self._jobs, self._recovery = services, services.jobs, recovery
        self.path = self.opened_from = path
        self.other_inputs: list[Path] = []  # Data, or the two sides of a comparison.
        self.history: History | None = None
        self._stamp: Stamp = None  # The file was like this when it was read or last saved.
        self._noticed: Stamp = None
        # Polling, unlike a watcher, survives editors and git replacing the file by renaming.
        watch = QTimer(self, interval=1000)
        watch.timeout.connect(self._look_at_disk)
        watch.start()

    @property
    def document(self) -> Document | None:
        return self.history and self.history.document

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def title(self) -> str:
        return (self.document and self.document.title) or self.name

    @property
    def is_modified(self) -> bool:
        """A document whose file has gone is the last copy of it."""
        history, has_gone = self.history, self._stamp and not self._noticed
        return bool(history and history.document.is_writable and (history.is_modified or has_gone))

    def start(self, document: Document, *, is_saved: bool = True) -> None:
        self.history = History(document, is_saved=is_saved)
        self.changed.emit()

    def restore(self, recovered: Recovered) -> None:
        self._stamp = self._noticed = recovered.stamp
        done = partial(self._restored, recovered.document)
        self._jobs.submit(self, f"Reading {self.name}", partial(_read_if_possible, self.path), done)

    def _restored(self, document: Document, on_disk: Document | None) -> None:
        self.history = History(on_disk or document, is_saved=on_disk is not None)
        if on_disk:
            self.history.push(document, "Restore unsaved edits")
        self.changed.emit()

    def read(self) -> None:
        assert self.path
        done = partial(self._loaded, self.document)
        self._jobs.submit(self, f"Reading {self.name}", partial(_read, self.path), done, self.failed.emit)

    def _loaded(self, before: Document | None, loaded: tuple[Stamp, Document]) -> None:
        if self.document is before:  # An edit made while the file was being read is not thrown away.
            self._stamp = self._noticed = loaded[0]
            self.path = (document := loaded[1].workspace()).path
            self.start(document)

    def edit(self, document: Document, name: str) -> None:
        assert self.history
        self.history.push(document, name)
        self._services.messages.tell("")
        self.changed.emit()

    def step(self, by: int) -> None:
        if self.history:
            self.history.step(by)
            self.changed.emit()

    def save(self, may_overwrite: Callable[[Path], bool], new_path: Path | None = None) -> bool:
        """Write now, not on the engine thread, so that closing can rely on the answer.

        `may_overwrite` is asked each time that the file proves to have changed. `new_path` is replaced unasked.
        """
        path, expected = (new_path, stamp_of(new_path)) if new_path else (self.path, self._stamp)
        assert self.history
        assert path
        content, stamp = self.history.document.to_bytes(), None
        while not stamp:
            try:
                stamp = replace_unchanged(path, content, expected)
            except FileChangedError:
                if (expected := stamp_of(path)) and not may_overwrite(path):
                    return False
        self.path, self._stamp, self._noticed = path, stamp, stamp
        self._services.context.chosen.follow_moves(self.history.mark_saved(path))
        self._services.messages.tell(f"Saved {path}")
        self.saved.emit(path)
        self.changed.emit()
        return True

    def keep_copy(self) -> None:
        try:
            if self.is_modified:
                self._recovery.claim()
        except InputError as error:
            self._services.messages.complain(f"Unsaved edits will not survive a crash: {error}")
        else:
            unsaved = self.document if self.is_modified else None
            work = partial(keep_copy, self._recovery.path, unsaved, self.path, self._stamp)
            self._jobs.submit(self, "Keeping a recovery copy", work, bool)

    def release(self) -> None:
        self._jobs.cancel(self)
        self._jobs.finish(partial(keep_copy, self._recovery.path, None, None, None))
        self._recovery.release()

    def _look_at_disk(self) -> None:
        if self.history and self.path and (stamp := stamp_of(self.path)) != self._noticed:
            self._noticed = stamp
            self.disk_changed.emit(bool(stamp))
