"""The commands that compare the document in front with another version of it."""

from functools import partial
from pathlib import Path

from ...engine import load
from ...engine.diff.document import compare
from ...engine.domain.document import Document
from ...engine.library.document import Library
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
        workload = tabs.services.context.workload

        def compared() -> tuple[Document, list[Path]]:
            older = load(path)
            return compare(older, document, workload), [*older.source_paths(), *document.source_paths()]

        def show(found: tuple[Document, list[Path]]) -> None:
            tabs.show_document(found[0]).file.other_inputs += found[1]

        tabs.services.jobs.submit(tabs, "Comparing", compared, show)
