"""Offers back, one after another, the edits that a crash left unsaved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from ...widgets.common.parts import Banner, button
from ...widgets.state.services import Services
from ..documents.recovery import Recovered, RecoveryFile, keep_copy, read_copy


class RecoveryOffer(Banner):
    """Dismissing an offer keeps it for the next start."""

    restored = Signal(object, object)  # A `Recovered` and its `RecoveryFile`.

    def __init__(self, services: Services, folder: Path) -> None:
        super().__init__()
        self._jobs, self._messages = services.jobs, services.messages
        self._waiting = RecoveryFile.orphans(folder)
        self._offered: tuple[Recovered, RecoveryFile] | None = None
        self.discard = button("Discard", self._discard)
        self.bar.insertWidget(2, self.discard)
        self.accepted.connect(self._restore)
        self.dismissed.connect(self._next)
        self._next()

    def release(self) -> None:
        for file in self._waiting:
            file.release()
        if self._offered:
            self._offered[1].release()

    def _next(self) -> None:
        self.hide()
        self._offered = None
        if self._waiting:
            work = partial(read_copy, self._waiting[0].path)
            self._jobs.submit(self, "Reading unsaved work", work, self._offer, self._failed)

    def _offer(self, recovered: Recovered) -> None:
        self._offered = recovered, self._waiting.pop(0)
        self.offer(f"gemmscope stopped with unsaved edits to {recovered.path or 'a new file'}.", "Restore")

    def _failed(self, error: Exception) -> None:
        self._messages.complain(error)
        self._waiting.pop(0).release()
        self._next()

    def _restore(self) -> None:
        if self._offered:
            self.restored.emit(*self._offered)
        self._next()

    def _discard(self) -> None:
        if self._offered:
            keep_copy(self._offered[1].path, None, None, None)
        self._next()
