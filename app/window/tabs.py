"""The open documents: opening, saving and closing them, and telling the context which selector is in front."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget, QToolButton

from ...engine import InputError
from ...engine.domain.document import Document
from ...engine.target.build import Kernel
from ...engine.target.document import TargetFile
from ...engine.workload.document import Workload
from ...widgets.common.document_view import DocumentView, Place
from ...widgets.common.parts import menu_text, tooltip
from ...widgets.library.view import LibraryView
from ...widgets.shape_map.selector_view import SelectorView
from ...widgets.state.services import Services
from ..documents.open_document import OpenDocument
from ..documents.recovery import Recovered, RecoveryFile
from .dialogs import ask_folder, ask_open_paths
from .document_tab import DocumentTab
from .settings import Settings

_LONGEST_TITLE = 44


def _gpus_of(tab: DocumentTab) -> list[str]:
    """The GPUs that a library's tab offers. Its invitation to choose one is left out."""
    if not isinstance(view := tab.view, LibraryView):
        return []
    names = [view.query.gpus.itemText(place) for place in range(view.query.gpus.count())]
    return [name for name in names if not name.endswith("…")]


class DocumentTabs(QTabWidget):
    changed, checked = Signal(), Signal()

    def __init__(self, services: Services, settings: Settings) -> None:
        super().__init__(documentMode=True, movable=True, elideMode=Qt.TextElideMode.ElideNone)
        self.services, self.settings = services, settings
        self._serving: DocumentTab | None = None
        """A workload's tab uses this one's selector."""
        self._is_library_declined = False
        self._offers: list[tuple[DocumentTab, str | None]] = []
        services.context.libraries.chosen.connect(self._serve_workload)
        services.context.libraries.opening_requested.connect(self._open_for_workload)
        self._targets_have_kernel = True
        self.tabBar().setDrawBase(False)
        self.tabBar().setAcceptDrops(True)
        self.tabBar().setChangeCurrentOnDrag(True)
        self.currentChanged.connect(self._update)

    @property
    def current(self) -> DocumentTab | None:
        return tab if isinstance(tab := self.currentWidget(), DocumentTab) else None

    @property
    def view(self) -> DocumentView | None:
        return self.current.view if self.current else None

    @property
    def selector_view(self) -> SelectorView | None:
        return view if isinstance(view := self.view, SelectorView) else None

    def __iter__(self) -> Iterator[DocumentTab]:
        return iter([tab for place in range(self.count()) if isinstance(tab := self.widget(place), DocumentTab)])

    def open(self, path: Path) -> DocumentTab:
        path = path.absolute()
        tab = next((tab for tab in self if path == (tab.path or tab.file.opened_from)), None) or self._add(path)
        self.settings.remember(path)
        if tab.document is None:
            tab.reload()
        self.setCurrentWidget(tab)
        return tab

    def open_at(self, what: Path | Document, place: Place) -> None:
        (self.open(what) if isinstance(what, Path) else self.show_document(what)).go_to(place)

    def show_document(self, document: Document, *, is_saved: bool = True) -> DocumentTab:
        """Show a document that was made here and is not a file."""
        (tab := self._add(None)).file.start(document, is_saved=is_saved)
        return tab

    def open_made(self, title: str, make: Callable[[], Document]) -> None:
        self.services.jobs.submit(self, title, make, self.show_document)

    def ask_to_open(self) -> None:
        for path in ask_open_paths(self, self.settings.recent[0].parent if self.settings.recent else None):
            self.open(path)

    def ask_for_folder(self) -> None:
        if folder := ask_folder(self, "Open a library, a folder of ranks or a checkpoint"):
            self.open(folder)

    def restore(self, recovered: Recovered, file: RecoveryFile) -> None:
        for tab in self:
            if tab.path == recovered.path and tab.path and not tab.is_modified:
                self.close_tab(tab)
        self._add(recovered.path, file).file.restore(recovered)

    def _add(self, path: Path | None, recovery: RecoveryFile | None = None) -> DocumentTab:
        file = OpenDocument(self.services, path, recovery or RecoveryFile.new(self.settings.recovery_folder))
        tab, close = DocumentTab(self.services, file), QToolButton(autoRaise=True)
        close.setText("✕")
        close.setAccessibleName("Close tab")
        close.clicked.connect(tab.close_requested)
        file.saved.connect(self._reload_libraries_of)
        tab.close_requested.connect(self._close_sender)
        tab.open_requested.connect(self.open_at)
        tab.checked.connect(self.checked)
        tab.changed.connect(self._update)
        self.tabBar().setTabButton(self.addTab(tab, ""), QTabBar.ButtonPosition.RightSide, close)
        self.setCurrentWidget(tab)
        return tab

    def save(self, *, ask_path: bool = False) -> None:
        if (tab := self.current) and (ask_path or tab.is_modified or not tab.path) and tab.save(ask_path=ask_path):
            assert tab.path
            self.settings.remember(tab.path)

    def step_history(self, by: int) -> None:
        if self.current:
            self.current.file.step(by)

    def reload(self) -> None:
        if self.current:
            self.current.reload()

    def _reload_libraries_of(self, saved: Path) -> None:
        for tab in self:
            if tab.path in saved.parents:
                tab.reload()

    def input_files(self) -> set[Path]:
        """Return every file that something in the window was read from. No export may replace one."""
        context = self.services.context
        chosen = {id(choice.document): choice.document for choice in context.chosen.choices}
        documents = [*(tab.document for tab in self), context.workload, *chosen.values()]
        files = [file for document in documents if document for file in document.source_paths()]
        files += [file for tab in self for file in (*tab.file.other_inputs, tab.path or tab.file.opened_from) if file]
        return {*files, self.settings.store_path}

    def close_current(self) -> None:
        if self.current:
            self.close_tab(self.current)

    def may_close(self, tab: DocumentTab) -> bool:
        if tab.is_modified:
            self.setCurrentWidget(tab)
        return not tab.is_modified or tab.may_close()

    def _close_sender(self) -> None:
        if isinstance(tab := self.sender(), DocumentTab):
            self.close_tab(tab)

    def close_tab(self, tab: DocumentTab) -> None:
        if self.may_close(tab):
            self.removeTab(self.indexOf(tab))
            tab.release()

    def _update(self) -> None:
        titles = Counter(tab.file.title for tab in self)
        for place, tab in enumerate(self):
            # Sibling files differ at the ends of their names.
            title = tab.file.title if titles[tab.file.title] == 1 else tab.name
            title = title if len(title) <= _LONGEST_TITLE else f"…{title[-_LONGEST_TITLE:]}"
            self.setTabText(place, menu_text(f"{title} •" if tab.is_modified else title))
            self.setTabToolTip(place, tooltip(str(tab.path or "")))
        self._update_context()
        self.changed.emit()

    def _offer_libraries(self, serving: list[DocumentTab], used: SelectorView | None) -> None:
        """A library is listed once for each of its GPUs."""
        self._offers = [(tab, gpu) for tab in serving for gpu in _gpus_of(tab) or [None]]
        titles = [f"{gpu} in {tab.file.title}" if gpu else tab.file.title for tab, gpu in self._offers]
        gpu = str(used.query.gpu) if isinstance(used, LibraryView) else None
        places = (at for at, (tab, own) in enumerate(self._offers) if tab.view is used and own in (None, gpu))
        self.services.context.libraries.offer(titles, next(places, -1))

    def _serve_workload(self, place: int) -> None:
        self._serving, gpu = self._offers[place] if place >= 0 else (None, None)
        self._is_library_declined = place < 0
        if gpu and self._serving and isinstance(view := self._serving.view, LibraryView):
            view.query.gpus.setCurrentText(gpu)
        self._update()

    def _open_for_workload(self) -> None:
        front = self.current
        if front and (folder := ask_folder(self, "Open a library")):
            self._serving = self.open(folder)
            self.setCurrentWidget(front)

    def _update_context(self) -> None:
        context, tab, view = self.services.context, self.current, self.selector_view
        serving = [each for each in self if isinstance(each.view, SelectorView)]
        if view:
            self._serving, self._targets_have_kernel, self._is_library_declined = tab, False, False
        elif self._serving not in list(self):
            self._serving = serving[-1] if serving and not self._is_library_declined else None
        last = self._serving.view if self._serving and isinstance(self._serving.view, SelectorView) else None
        self._offer_libraries(serving, last)
        if tab and (not tab.view or isinstance(tab.document, Workload)):
            view = last  # A log's own tab, or one that is still being read, keeps the kernels of the tab before it.
        context.set_selector(view and view.last_selector, view.lack if view else "")
        # A large selection takes time to list, so this waits until a target is in front.
        if tab and isinstance(tab.document, TargetFile) and not self._targets_have_kernel:
            self._targets_have_kernel = True
            with suppress(InputError):  # The target's caption says which kernel it still has.
                for choice in last.choices()[:1] if last else ():
                    context.set_kernel(Kernel.of(choice))
