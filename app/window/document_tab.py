"""The tab of an open document: loading, failed or shown, with the questions that saving and closing ask."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...engine import InputError, Problem, load
from ...engine.domain.document import Document
from ...engine.plumbing.progress import CancelledError
from ...engine.workload.document import Workload
from ...resources import SAMPLES
from ...widgets.common.document_view import DocumentView, HasSolutions, Place, ShowsLines, TakesData
from ...widgets.common.parts import STRETCH, Banner, ask, button, column, holding, label, row, settling_timer
from ...widgets.panels.problems import Findings
from ...widgets.shape_map.selector_view import SelectorView
from ...widgets.state.services import Services
from ...widgets.views import VIEWS
from ..documents.history import History
from ..documents.open_document import OpenDocument
from .dialogs import ask_open_paths, ask_save_path


def _check(document: Document) -> Findings:
    return Findings.of(document.quick_problems())


class DocumentTab(QWidget):
    changed, checked, close_requested = Signal(), Signal(), Signal()
    open_requested = Signal(object, object)

    def __init__(self, services: Services, file: OpenDocument) -> None:
        super().__init__()
        self._services, self._jobs, self.file = services, services.jobs, file
        file.setParent(self)
        self.page: DocumentView | None = None
        self.view: DocumentView | None = None  # This is the page, once it shows a document and can take commands.
        self.problems = Findings.of([])
        self._wanted = Place()
        self.banner, self.repair_offer = Banner(), Banner()
        self.banner.accepted.connect(self.reload)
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
        file.changed.connect(self._show)
        file.saved.connect(self.banner.hide)
        file.failed.connect(self._failed)
        file.disk_changed.connect(self._offer_reload)

    @property
    def document(self) -> Document | None:
        return self.file.document

    @property
    def history(self) -> History | None:
        return self.file.history

    @property
    def path(self) -> Path | None:
        return self.file.path

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def is_modified(self) -> bool:
        return self.can_save and self.file.is_modified

    @property
    def can_save(self) -> bool:
        """A workload is only a reading of its file. One that was pasted has no file yet."""
        document = self.document
        return bool(document and document.is_writable and not (isinstance(document, Workload) and document.path))

    def reload(self) -> None:
        question = f"Reloading {self.name} loses your unsaved edits."
        if self.path and (not self.is_modified or ask(self, question, "Reload")):
            self.banner.hide()
            self._retry.hide()
            self._heading.clear()
            self.message.setText(f"Reading {self.name}…")
            self.file.read()

    def _failed(self, error: Exception) -> None:
        message = f"Reading {self.name} was cancelled." if isinstance(error, CancelledError) else str(error)
        self._heading.setText("Not opened")
        self.message.setText(message)
        self._retry.show()
        if self.document:
            self.banner.offer(f"{message}\nWhat was read before is still shown.", "Reload")

    def _offer_reload(self, exists: bool) -> None:
        if exists:
            self.banner.offer(f"{self.name} has changed on disk.", "Reload")
        else:
            self.banner.offer(f"{self.name} is no longer on disk.")
        self.changed.emit()

    def _ask_for_data(self) -> None:
        for path in ask_open_paths(self, self.file.opened_from and self.file.opened_from.parent)[:1]:
            self._jobs.submit(self, "Reading data", partial(load, path), self._use_data)

    def _use_data(self, data: Document) -> None:
        if isinstance(self.view, TakesData):
            self.file.other_inputs += data.source_paths()
            self.view.use_data(data)

    def _repair(self) -> None:
        if self.document:
            self._jobs.submit(self, "Repairing", self.document.repaired, partial(self.file.edit, name="Repair"))

    def save(self, *, ask_path: bool = False) -> bool:
        if not (document := self.document):
            return False
        complain, path, new_path = self._services.messages.complain, self.path, None
        if not self.can_save:
            complain("This is not a file that can be saved. Export has what can be taken from it.")
            return False
        if ask_path or path is None or SAMPLES in path.parents:
            suffix = (path and path.suffix) or document.suffix
            name = str(path) if path and SAMPLES not in path.parents else Path(self.name).stem + suffix
            if (new_path := ask_save_path(self, "Save as", name, [("Files", suffix)])) is None:
                return False
        try:
            return self.file.save(self._may_overwrite, new_path)
        except InputError as error:
            complain(f"Not saved: {error}. The file is as it was, and your edits are still open.")
            return False

    def _may_overwrite(self, path: Path) -> bool:
        question = f"{path.name} has changed on disk since it was read. Saving loses those changes."
        return bool(ask(self, question, "Overwrite"))

    def may_close(self) -> bool:
        answer = ask(self, f"{self.name if self.path else self.file.title} has unsaved edits.", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save())

    def release(self) -> None:
        self._afterwards.stop()
        self._jobs.cancel(self)
        self.file.release()
        self._drop_view()
        self.deleteLater()

    def _drop_view(self) -> None:
        if view := self.page:
            for widget in (*view.panels, view):  # The panels live in the docks, so they would outlast the tab.
                self._jobs.cancel(widget)
                widget.deleteLater()
            view.hide()
        self.view = self.page = None

    def _show(self) -> None:
        """Building a view, laying it out and filling it are each a good part of a frame, so each takes its own turn."""
        assert self.history
        document, saved, view = self.history.document, self.history.saved, self.page
        if view is None or type(view) is not VIEWS[document.kind]:
            self._drop_view()
            self.page = view = VIEWS[document.kind](self._services)
            view.edited.connect(self._take_reading if isinstance(document, Workload) else self.file.edit)
            view.problems_found.connect(self._group)
            view.data_requested.connect(self._ask_for_data)
            view.open_requested.connect(self.open_requested)
            if isinstance(view, SelectorView):
                view.selector_changed.connect(self.changed)
            self._jobs.later(self, "Showing", self._show)
        elif self._pages.indexOf(view) < 0:
            self._pages.setCurrentIndex(self._pages.addWidget(view))
            self.changed.emit()
            self._jobs.later(self, "Showing", self._show)
        else:
            self.view = view
            view.show_document(document, saved if saved and saved.kind == document.kind else None)
            self.go_to(self._wanted)
            self.changed.emit()
            self.repair_offer.hide()
            self._jobs.cancel(self, "Checking")
            self._jobs.later(self, "Showing", self._afterwards.start)

    def _take_reading(self, workload: Workload) -> None:
        """Reading with other options changes nothing that could be saved."""
        self.file.start(workload)

    def go_to(self, place: Place) -> None:
        """Show the place now, or once the document is shown."""
        self._wanted = Place() if self.view else place
        if place.line and isinstance(self.view, ShowsLines):
            self.view.show_line(place.line)
        elif place.solution is not None and isinstance(self.view, HasSolutions):
            self.view.show_solution(place.solution)

    def _look_after(self) -> None:
        """On a large file these take a while, so they wait behind the view's own work."""
        if document := self.document:
            self.file.keep_copy()
            check = partial(self._jobs.submit, self, "Checking", partial(_check, document), self._checked)
            self._jobs.later(self, "Checking", check)

    def _group(self, problems: list[Problem]) -> None:
        self._jobs.submit(self, "Checking", partial(Findings.of, problems), self._reported)

    def _reported(self, problems: Findings) -> None:
        self._checked(problems)
        self.checked.emit()

    def _checked(self, problems: Findings) -> None:
        self.problems = problems
        if self.document and (offer := self.document.repair_offer):
            self.repair_offer.offer(offer, "Repair")
        self.changed.emit()
