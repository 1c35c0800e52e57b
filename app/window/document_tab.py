"""One open document: loading, failed or shown, with its undo history and its place on disk."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...engine import InputError, Problem, load
from ...engine.domain.document import Document
from ...engine.plumbing.files import FileChangedError, Stamp, replace_unchanged, stamp_of
from ...engine.plumbing.progress import CancelledError
from ...resources import SAMPLES
from ...widgets.common.context import Context
from ...widgets.common.document_view import DocumentView
from ...widgets.common.parts import STRETCH, Banner, ask, button, column, holding, label, row, settling_timer
from ...widgets.panels.problems import Findings
from ...widgets.views import VIEWS
from .dialogs import ask_open_paths, ask_save_path
from .history import History
from .recovery import Recovered, RecoveryFile, keep_copy


def _read(path: Path) -> tuple[Stamp, Document]:
    return stamp_of(path), load(path)


def _read_if_possible(path: Path | None) -> Document | None:
    with suppress(InputError):
        return path and load(path)
    return None


def _check(document: Document) -> Findings:
    return Findings.of(document.quick_problems())


class DocumentTab(QWidget):
    changed = Signal()
    """Its document, view or problems."""
    close_requested = Signal()
    checked = Signal()
    """At the user's request."""
    moved = Signal(object)
    """By Save as: pairs of a document under its old name and under its new one."""

    def __init__(self, context: Context, path: Path | None, recovery: RecoveryFile) -> None:
        super().__init__()
        self._context = context
        self.path = self.opened_from = path
        self.other_inputs: list[Path] = []
        """Files that went into the document beside its own, such as data or the two sides of a comparison."""
        self.history: History | None = None
        self.page: DocumentView | None = None
        self.view: DocumentView | None = None
        """The page, once it shows a document and can take commands."""
        self.problems = Findings.of([])
        self._recovery = recovery
        self._stamp: Stamp = None
        """Of the file as it was read or last saved."""
        self._noticed: Stamp = None
        self._wanted_line: int | None = None
        self.banner = Banner()
        self.banner.accepted.connect(self.reload)
        self.repair_offer = Banner()
        self.repair_offer.accepted.connect(self._repair)
        self._heading, self.message = label(tone="heading"), label(wrap=True)
        for each in (self._heading, self.message):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._retry = button("Try again", self.reload)
        self._retry.hide()
        self._pages = QStackedWidget()
        notice = self._heading, self.message, row(STRETCH, self._retry, STRETCH)
        self._pages.addWidget(holding(column(STRETCH, *notice, STRETCH, margin=40, spacing=12)))
        self.setLayout(column(self.banner, self.repair_offer, self._pages))
        self._afterwards = settling_timer(self, self._look_after)
        # Polling, unlike a watcher, survives editors and git replacing the file by renaming.
        watch = QTimer(self, interval=1000)
        watch.timeout.connect(self._look_at_disk)
        watch.start()
        context.file_saved.connect(self._follow_member)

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
        history = self.history
        return bool(
            history and history.document.is_writable and (history.is_modified or (self._stamp and not self._noticed))
        )

    def start(self, document: Document, *, is_precious: bool) -> None:
        """With a document that is not on disk. A precious one counts as unsaved work from the start."""
        self.history = History(document, is_saved=not is_precious)
        self._show()

    def restore(self, recovered: Recovered) -> None:
        self.path, self._stamp, self._noticed = recovered.path, recovered.stamp, recovered.stamp
        self._context.jobs.submit(
            self,
            f"Reading {self.name}",
            partial(_read_if_possible, self.path),
            partial(self._restored, recovered.document),
        )

    def _restored(self, document: Document, on_disk: Document | None) -> None:
        self.history = History(on_disk or document, is_saved=on_disk is not None)
        if on_disk:
            self.history.push(document, "Restore unsaved edits")
        self._show()

    def reload(self) -> None:
        if self.path is None or (
            self.is_modified and not ask(self, f"Reloading {self.name} loses your unsaved edits.", "Reload")
        ):
            return
        self.banner.hide()
        self._retry.hide()
        self._heading.clear()
        self.message.setText(f"Reading {self.name}…")
        self._context.jobs.submit(
            self, f"Reading {self.name}", partial(_read, self.path), partial(self._loaded, self.document), self._failed
        )

    def _loaded(self, before: Document | None, loaded: tuple[Stamp, Document]) -> None:
        if self.document is before:  # An edit made while the file was being read is not thrown away.
            self._stamp = self._noticed = loaded[0]
            self.history = History(document := loaded[1].workspace())
            self.path = document.path
            self._show()

    def _failed(self, error: Exception) -> None:
        message = f"Reading {self.name} was cancelled." if isinstance(error, CancelledError) else str(error)
        self._heading.setText("Not opened")
        self.message.setText(message)
        self._retry.show()
        if self.document:
            self.banner.offer(f"{message}\nWhat was read before is still shown.", "Reload")

    def edit(self, document: Document, name: str) -> None:
        assert self.history
        self.history.push(document, name)
        self._context.tell("")
        self._show()

    def step(self, by: int) -> None:
        """Undo or redo."""
        if self.history:
            self.history.step(by)
            self._show()

    def _ask_for_data(self) -> None:
        for path in ask_open_paths(self, self.opened_from and self.opened_from.parent)[:1]:
            self._context.jobs.submit(self, "Reading data", partial(load, path), self._use_data)

    def _use_data(self, data: Document) -> None:
        if self.view:
            self.other_inputs += data.source_paths()
            self.view.use_data(data)

    def _repair(self) -> None:
        if self.document:
            self._context.jobs.submit(self, "Repairing", self.document.repaired, partial(self.edit, name="Repair"))

    def save(self, *, ask_path: bool = False) -> bool:
        """Done here and now, not on the engine thread, so that closing can rely on the answer."""
        if self.history is None:
            return False
        path, document = self.path, self.history.document
        if not document.is_writable:
            self._context.complain("This is not a file that can be saved. Export has what can be taken from it.")
            return False
        if ask_path or path is None or SAMPLES in path.parents:
            suffix = (path and path.suffix) or document.suffix
            name = str(path) if path and SAMPLES not in path.parents else Path(self.name).stem + suffix
            if (path := ask_save_path(self, "Save as", name, [("Files", suffix)])) is None:
                return False
            expected = stamp_of(path)  # The dialog has asked about replacing whatever is there.
        else:
            expected = self._stamp
        try:
            if not (stamp := self._write(path, document.to_bytes(), expected)):
                return False
        except InputError as error:
            self._context.complain(f"Not saved: {error}. The file is as it was, and your edits are still open.")
            return False
        self.path, self._stamp, self._noticed = path, stamp, stamp
        self.moved.emit(self.history.mark_saved(path))
        self.banner.hide()
        self._context.tell(f"Saved {path}")
        self._context.file_saved.emit(path)
        self._show()
        return True

    def _write(self, path: Path, content: bytes, expected: Stamp) -> Stamp:
        """None if the user keeps another program's changes. A change made while they think asks again."""
        while True:
            try:
                return replace_unchanged(path, content, expected)
            except FileChangedError:
                question = f"{path.name} has changed on disk since it was read. Saving loses those changes."
                if (expected := stamp_of(path)) and not ask(self, question, "Overwrite"):
                    return None

    def may_close(self) -> bool:
        if not self.is_modified:
            return True
        answer = ask(self, f"{self.name if self.path else self.title} has unsaved edits.", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save())

    def release(self) -> None:
        """For a tab that may close. The view's panels live in the docks, so they do not go when the tab does."""
        self._afterwards.stop()
        self._context.jobs.cancel(self)
        self._context.jobs.finish(partial(keep_copy, self._recovery.path, None, None, None))
        self._recovery.release()
        self._drop_view()
        self.deleteLater()

    def _drop_view(self) -> None:
        if view := self.page:
            for widget in (*view.panels, view):
                self._context.jobs.cancel(widget)
                widget.deleteLater()
            view.hide()
        self.view = self.page = None

    def _show(self) -> None:
        """Building a view, laying it out and filling it are each a good part of a frame, so each takes its own turn."""
        assert self.history
        document, jobs = self.history.document, self._context.jobs
        view = self.page
        if view is None or type(view) is not VIEWS[document.kind]:
            self._drop_view()
            self.page = view = VIEWS[document.kind](self._context)
            view.edited.connect(self.edit)
            view.problems_found.connect(self._group)
            view.server_changed.connect(self.changed)
            view.data_requested.connect(self._ask_for_data)
            jobs.later(self, "Showing", self._show)
        elif self._pages.indexOf(view) < 0:
            self._pages.setCurrentIndex(self._pages.addWidget(view))
            self.changed.emit()
            jobs.later(self, "Showing", self._show)
        else:
            self.view = view
            view.show_document(document, self.history.saved)
            if self._wanted_line:
                self.show_line(self._wanted_line)
            self.changed.emit()
            self.repair_offer.hide()
            jobs.cancel(self, "Checking")
            jobs.later(self, "Showing", self._afterwards.start)

    def _look_after(self) -> None:
        """On a large file these take a while, so they wait behind the view's own work."""
        if document := self.document:
            self._keep_copy()
            jobs = self._context.jobs
            jobs.later(
                self, "Checking", partial(jobs.submit, self, "Checking", partial(_check, document), self._checked)
            )

    def _keep_copy(self) -> None:
        try:
            if self.is_modified:
                self._recovery.claim()
        except InputError as error:
            self._context.complain(f"Unsaved edits will not survive a crash: {error}")
        else:
            unsaved = self.document if self.is_modified else None
            self._context.jobs.submit(
                self,
                "Keeping a recovery copy",
                partial(keep_copy, self._recovery.path, unsaved, self.path, self._stamp),
                bool,
            )

    def _group(self, problems: list[Problem]) -> None:
        self._context.jobs.submit(self, "Checking", partial(Findings.of, problems), self._reported)

    def _reported(self, problems: Findings) -> None:
        self._checked(problems)
        self.checked.emit()

    def show_line(self, line: int) -> None:
        """Now, or once the document is shown."""
        self._wanted_line = None if self.view else line
        if self.view:
            self.view.show_line(line)

    def _checked(self, problems: Findings) -> None:
        self.problems = problems
        if self.document and (offer := self.document.repair_offer):
            self.repair_offer.offer(offer, "Repair")
        self.changed.emit()

    def _follow_member(self, saved: Path) -> None:
        """A library must not go on answering from a file that has been replaced."""
        if self.path in saved.parents:
            self.reload()

    def _look_at_disk(self) -> None:
        if self.history and self.path and (stamp := stamp_of(self.path)) != self._noticed:
            self._noticed = stamp
            if stamp:
                self.banner.offer(f"{self.name} has changed on disk.", "Reload")
            else:
                self.banner.offer(f"{self.name} is no longer on disk.")
            self.changed.emit()
