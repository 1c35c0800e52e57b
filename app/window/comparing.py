"""The commands that compare the document in front with another version of it."""

from functools import partial
from pathlib import Path

from ...engine import load
from ...engine.diff.document import compare
from ...engine.diff.picks import Question
from ...engine.domain.document import Document
from ...engine.library.document import Library
from ...engine.library.selector import LibrarySelector
from .dialogs import ask_folder, ask_open_paths
from .tabs import DocumentTabs

_TITLE = "Compare with the older version"


def review_unsaved(tabs: DocumentTabs) -> None:
    if (tab := tabs.current) and (history := tab.history):
        old, new = history.saved or history.document, history.document
        tabs.open_made("Comparing", partial(compare, old, new, tabs.services.context.workload, place=tab.path))


def compare_with_older(tabs: DocumentTabs) -> None:
    if not (tab := tabs.current) or not (document := tab.document):
        return
    if isinstance(document, Library):
        path = ask_folder(tabs, _TITLE)
    else:
        path = next(iter(ask_open_paths(tabs, tab.path and tab.path.parent, _TITLE)), None)
    if path:
        workload, selector, question = tabs.services.context.workload, tabs.services.context.selector, None
        if workload and isinstance(document, Library) and isinstance(selector, LibrarySelector):
            chosen = None if selector.release == document.release else selector.generation
            question = Question(selector.gpu, selector.gemm_type, chosen)

        def compared() -> tuple[Document, list[Path]]:
            older = load(path)
            found = compare(older, document, workload, question=question)
            return found, [*older.source_paths(), *document.source_paths()]

        def show(found: tuple[Document, list[Path]]) -> None:
            tabs.show_document(found[0]).file.other_inputs += found[1]

        tabs.services.jobs.submit(tabs, "Comparing", compared, show)
