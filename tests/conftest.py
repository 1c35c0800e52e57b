import gc
import os
import sys
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GEMMSCOPE_HOME", str(tmp_path / "home"))


@pytest.fixture
def amd(tmp_path, monkeypatch):
    """An install of ROCm whose clients are the stand-in. Gives the file in which they log their arguments."""
    folder = tmp_path / "rocm" / "bin"
    folder.mkdir(parents=True)
    for name in ("hipblaslt-bench", "rocblas-bench"):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{(Path(__file__).parent / 'amd_client.py').read_text()}")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return folder / "log"


@pytest.fixture
def new_window(qtbot, qapp):
    """Makes real main windows, and fails the test if one leaves a widget behind."""
    from gemmscope.app.window.desktop import dispose, start_qt
    from gemmscope.app.window.main_window import MainWindow
    from gemmscope.app.window.settings import Settings
    from gemmscope.widgets.common.document_view import DocumentView

    start_qt("light")
    gc.disable()
    windows = []

    def make():
        window = MainWindow(Settings())
        windows.append(window)
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield make
    for window in windows:
        window.jobs.stop()
        dispose(window)
    gc.enable()
    gc.collect()
    assert not [widget for widget in qapp.allWidgets() if isinstance(widget, DocumentView | MainWindow)]


@pytest.fixture
def window(new_window):
    return new_window()


@pytest.fixture
def settle(qtbot, window):
    return lambda: qtbot.waitUntil(lambda: window.is_settled, timeout=60_000)


@pytest.fixture
def view(window, settle, path):
    """Of the file that the test module's own `path` fixture makes."""
    window.tabs.open(path)
    settle()
    return window.view


@pytest.fixture
def answer_dialog(qapp):
    """Answers the next modal dialog: with a path for a file dialog, or with a button's text."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QFileDialog, QLineEdit

    answers, seen = [], []

    def look():
        if answers and (dialog := qapp.activeModalWidget()):
            answer = answers.pop(0)
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                dialog.accept()
            else:
                seen.append(dialog.text())
                next(button for button in dialog.buttons() if button.text().replace("&", "") == answer).click()

    def expect(*more):
        answers.extend(more)
        return seen

    # A timer does not fire while its own slot runs, and a file dialog asks about replacing from inside `accept`.
    timers = [QTimer(interval=5) for _ in range(2)]
    for timer in timers:
        timer.timeout.connect(look)
        timer.start()
    yield expect
    for timer in timers:
        timer.stop()
    assert not answers, "a dialog that the test expected never opened"


@pytest.fixture
def pick_up(qtbot, monkeypatch):
    """Presses and moves the mouse on a widget, and gives what it starts to drag."""
    from PySide6.QtCore import QPoint, QPointF, Qt
    from PySide6.QtGui import QDrag

    started = []

    class Recorded(QDrag):
        def exec(self, *_):
            started.append(self.mimeData())

    monkeypatch.setattr("gemmscope.widgets.common.dragging.QDrag", Recorded)

    def press_and_move(widget, position):
        position = QPointF(position).toPoint()
        qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=position)
        for step in (1, 25, 30):
            if not started:
                qtbot.mouseMove(widget, position + QPoint(step, 0))
        qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=position)
        return started.pop()

    return press_and_move
