"""Renders a view to an image with no display."""

import os
import tempfile
import time
from argparse import Namespace
from pathlib import Path

from ...engine import InputError, load
from ...engine.domain.document import Document
from ...engine.exports import write_export
from ...engine.library.document import Library
from ...engine.plumbing.files import require_outputs
from ...engine.plumbing.words import listed
from ...engine.readers import noun_of
from ...engine.requests.query import QUERY_FIELDS, resolve
from ...engine.target.document import TargetFile
from ...engine.target.parser import json_text
from ...engine.workload.document import read_workload
from ..window.desktop import dispose, start_qt
from .arguments import parser_for
from .changing import compared
from .options import focus_of
from .targets import kernel_for, opened, target_file

_MAP = ("axes", "colour")
_SPARSE = ("encoding", "data", "colour")
_OPTIONS_OF = {
    **{kind: (*_MAP, *fields, "workload", "shape") for kind, fields in QUERY_FIELDS.items()},
    "diff": (*_MAP, *QUERY_FIELDS["library"], "workload", "shape", "since"),
    "sparse": _SPARSE,
    "tensor": _SPARSE,
    "target": ("shape", "kernel_from", "schedule", "element", "kernel", "beside"),
    "blas": ("shape",),
}
"""These options change the pictures of each `Document.kind`."""


def _given(options: Namespace) -> list[str]:
    parser, names = parser_for("shot"), dict.fromkeys(name for names in _OPTIONS_OF.values() for name in names)
    return [name for name in [*names, "size"] if getattr(options, name, None) != parser.get_default(name)]


def _flag(name: str) -> str:
    return "--from" if name == "kernel_from" else f"--{name.replace('_', '-')}"


def _refuse_idle_options(document: Document, options: Namespace, given: list[str]) -> None:
    """To ignore an option would show the answer to another question."""
    usable = {"size", *_OPTIONS_OF.get(document.kind, ()), *(("shape", "workload") if options.view == "window" else ())}
    if idle := [name for name in given if name not in usable]:
        noun = "a comparison" if options.since else noun_of(document.kind)
        raise InputError(f"{_flag(idle[0])} does not apply to a picture of {noun}", path=options.path)
    if "element" in given and options.kernel_from:
        raise InputError("--element does not apply with --from, whose kernel has its own type")
    if "encoding" in usable:
        if options.colour not in (None, "order"):
            raise InputError(f"the only colouring of a tensor is 'order', not {options.colour!r}")
    elif (options.view or ("tree" if document.kind == "mlgo" else "map")) not in ("map", "window") and (
        idle := [name for name in given if name in _MAP]
    ):
        raise InputError(f"{_flag(idle[0])} applies to the map; add --view map")


def shot(options: Namespace) -> None:
    document = opened(options.path)  # A bad file gets the usual message, not a picture of one.
    given = _given(options)
    workload = options.workload and read_workload(options.workload)
    older, data, donor = (path and load(path) for path in (options.since, options.data, options.kernel_from))
    beside = options.beside and target_file(options.beside)
    inputs = [file for each in (document, workload, older, data, donor, beside) if each for file in each.source_paths()]
    require_outputs([options.output], inputs)
    focus = focus_of(options)
    if older:
        document = compared(older, document, workload, focus.query)
    _refuse_idle_options(document, options, given)
    if isinstance(document, Library):
        resolve(document, focus.query)  # A query that leaves several selectors is refused before Qt starts.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = start_qt(options.theme)
    from PySide6.QtCore import QLoggingCategory, QSize

    from ...widgets.common.document_view import TakesOptions, ViewOptions
    from ...widgets.common.pictures import render
    from ...widgets.shape_map.panel import MapPanel
    from ...widgets.tree.canvas import in_full
    from ..window.main_window import MainWindow
    from ..window.settings import Settings

    sparse = focus.encoding, data, focus.sum_duplicates, options.colour == "order"
    view_options = ViewOptions(
        focus.query, options.view in (None, "tree"), *sparse, beside and json_text(beside.target)
    )
    QLoggingCategory.setFilterRules("default.warning=false")  # The offscreen platform lists what it lacks.
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Settings(Path(folder)))
        picture = window
        complaints: list[str] = []
        window.messages.complaint.connect(complaints.append)

        def settle() -> None:
            while True:
                application.processEvents()
                if complaints:
                    raise InputError(complaints[0])
                if window.is_settled:
                    return
                time.sleep(0.002)

        try:
            size = QSize(*options.size)  # Only for a picture of the window need the views make do with little room.
            window.resize(size if options.view == "window" else size.expandedTo(QSize(1280, 720)))
            window.show()
            if options.shape:
                window.context.set_shape(options.shape)
            if is_target := isinstance(document, TargetFile):
                window.context.set_kernel(kernel_for(focus, window.context.shape))
            if options.since or (is_target and not document.path):
                window.tabs.show_document(document)
            else:
                window.tabs.open(options.path)
            if workload:
                window.context.set_workload(workload)
            settle()
            assert window.view
            if isinstance(view := window.view, TakesOptions):
                view.set_options(view_options)
                settle()
            for shape_map in window.view.findChildren(MapPanel):
                shape_map.set_view(options.axes or (None, None), options.colour)
                settle()
            pictures = window.pictures() | {"window": window}
            name = options.view or next(iter(pictures))
            if name not in pictures:
                raise InputError(f"this file has no view named {name!r}; it has {listed(pictures)}")
            window.progress.hide()
            picture = in_full(pictures[name])
            if picture is not pictures[name] and "size" in given:
                raise InputError(f"--size does not apply to the {name}, which is drawn whole")
            if picture is pictures[name] and picture is not window:
                picture.setParent(None)
                picture.resize(*options.size)
                picture.show()
                settle()
            write_export(options.output, render(picture, options.output.suffix), inputs)
        finally:
            window.jobs.stop()
            dispose(*{picture, window})
