"""Starts Qt safely, and runs the window."""

import ctypes.util
import faulthandler
import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from ...engine import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication, QWidget


def start_qt(scheme: str = "system") -> "QApplication":
    """Where Qt would abort, say in one sentence what is missing."""
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from ...widgets.common import theme
    except ImportError as error:
        raise InputError(f"Qt cannot start, because a system library is missing ({error}).") from None

    def on_message(kind: QtMsgType, _context: object, _message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"gemmscope: {_why_no_window()}", file=sys.stderr, flush=True)
            os._exit(2)

    if not isinstance(application := QApplication.instance(), QApplication):
        previous = qInstallMessageHandler(on_message)
        application = QApplication(["gemmscope"])
        qInstallMessageHandler(previous)
    application.setStyle("Fusion")
    theme.apply(scheme)
    return application


def _why_no_window() -> str:
    if not (display := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "there is no display to open a window on; the commands in `gemmscope --help` work without one."
    if not ctypes.util.find_library("xcb-cursor"):
        return (
            "the window needs libxcb-cursor: install libxcb-cursor0 (Debian, Ubuntu) or xcb-util-cursor (Fedora, Arch)."
        )
    return f"Qt cannot open a window on display {display}; check that it runs and that Qt's X11 libraries are there."


def run_window(paths: Sequence[Path]) -> int:
    application = start_qt()
    from PySide6.QtCore import QTimer

    from ...widgets.common import theme
    from .main_window import MainWindow
    from .settings import Settings

    settings = Settings()
    if settings.scheme != "system":
        theme.apply(settings.scheme)
    window = MainWindow(settings)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        window.messages.complain(f"A fault in gemmscope: {kind.__name__}: {error}. Standard error has the details.")

    sys.excepthook = report
    if sys.stderr:
        faulthandler.enable()
    signal.signal(signal.SIGINT, lambda *_: window.close())
    share_interpreter()
    collector = QTimer(window, interval=500)
    collector.timeout.connect(collect_garbage)
    collector.start()
    window.show()
    for path in paths:
        window.tabs.open(path)
    status = application.exec()
    dispose(window)
    return status


def dispose(*widgets: "QWidget") -> None:
    """Free widgets now. Left to the interpreter's exit, graphics items go in an order that can crash Qt."""
    from PySide6.QtCore import QCoreApplication, QEvent

    for widget in widgets:
        widget.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def share_interpreter() -> None:
    """Keep the engine thread from stalling or crashing the GUI thread."""
    # One repaint takes the interpreter hundreds of times, and by default waits up to 5 ms for it each time.
    sys.setswitchinterval(0.0001)
    # The collector runs on whichever thread allocates, and a widget freed off the GUI thread crashes Qt.
    gc.disable()
    gc.freeze()


def collect_garbage() -> None:
    counts = gc.get_count()
    if counts[0] > 700:
        gc.collect(2 if counts[2] > 5 else 1 if counts[1] > 5 else 0)
