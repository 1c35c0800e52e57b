"""The commands that compare the document in front with another version of it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine import load
from ...engine.diff.document import compare
from ...engine.domain.document import Document
from ...engine.library.document import Library
from .dialogs import ask_folder, ask_open_paths

if TYPE_CHECKING:
    from .main_window import MainWindow

_TITLE = "Compare with the older version"


def review_unsaved(window: "MainWindow") -> None:
    if (tab := window.tab) and (history := tab.history):
        old, new = history.saved or history.document, history.document
        window.open_made("Comparing", partial(compare, old, new, window.context.workload, place=tab.path))


def compare_with_older(window: "MainWindow") -> None:
    if not (tab := window.tab) or not (document := tab.document):
        return
    if isinstance(document, Library):
        path = ask_folder(window, _TITLE)
    else:
        path = next(iter(ask_open_paths(window, tab.path and tab.path.parent, _TITLE)), None)
    if path:
        workload = window.context.workload

        def compared() -> tuple[Document, list[Path]]:
            older = load(path)
            return compare(older, document, workload), [*older.source_paths(), *document.source_paths()]

        def show(found: tuple[Document, list[Path]]) -> None:
            window.show_document(found[0]).other_inputs += found[1]

        window.engine.submit(window, "Comparing", compared, show)
