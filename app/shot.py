"""Renders a view to an image with no display."""

import os
import tempfile
import time
from argparse import Namespace
from pathlib import Path

from ..engine import InputError, load
from ..engine.diff.document import compare
from ..engine.exports import write_export
from ..engine.library.document import Library
from ..engine.target.document import TargetFile
from ..engine.target.parser import json_text
from ..engine.words import listed
from ..engine.workload.document import read_workload
from .commands.options import kind_of_options
from .commands.targets import kernel_of, opened, target_file
from .desktop import dispose, start_qt


def shot(options: Namespace) -> None:
    document = opened(options.path)  # A bad file gets the usual message, not a picture of one.
    workload = options.workload and read_workload(options.workload)
    if options.since:
        document = compare(load(options.since), document, workload)
    elif isinstance(document, Library):
        options.gpu = document.gpu(options.device)
        options.query = kind_of_options(document, options.gpu, options)
    options.data = options.data and load(options.data)
    options.beside = options.beside and json_text(target_file(options.beside).target)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = start_qt(options.theme)
    from PySide6.QtCore import QLoggingCategory, QSize

    from ..widgets.pictures import render
    from .main_window import MainWindow
    from .settings import Settings

    QLoggingCategory.setFilterRules("default.warning=false")  # The offscreen platform lists what it lacks.
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Settings(Path(folder)))
        picture = window
        complaints: list[str] = []
        window.context.complaint.connect(complaints.append)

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
                window.context.set_kernel(kernel_of(options, window.context.shape))
            if options.since or (is_target and not document.path):
                window.show_document(document)
            else:
                window.open(options.path)
            if workload:
                window.context.set_workload(workload)
            settle()
            assert window.view
            window.view.set_options(vars(options))
            settle()
            pictures = window.pictures() | {"window": window}
            name = options.view or next(iter(pictures))
            if name not in pictures:
                raise InputError(f"this file has no view named {name!r}; it has {listed(pictures)}")
            window.progress.hide()
            picture = window.view.for_export(pictures[name])
            if picture is pictures[name] and picture is not window:
                picture.setParent(None)
                picture.resize(*options.size)
                picture.show()
                settle()
            write_export(options.output, render(picture, options.output.suffix), [options.path])
        finally:
            window.engine.stop()
            dispose(*{picture, window})
