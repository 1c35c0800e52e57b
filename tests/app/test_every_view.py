import gc
import threading

import psutil
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from gemmscope.engine.document import Document
from gemmscope.resources import SAMPLES
from gemmscope.widgets.command_palette import CommandPalette
from support import TREE_SAMPLE

EVERY_SAMPLE = sorted(SAMPLES.iterdir())
CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QTextEdit


def test_the_palette_finds_and_runs_a_views_own_command(qtbot, window, settle):
    window.open(SAMPLES / "synthetic-rules.td")
    settle()
    qtbot.keyClick(window, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    palette = window.findChild(CommandPalette)
    qtbot.keyClicks(palette.search, "BACKWARD")
    names = palette.list.table_model.columns[0].labels
    assert names == ["File ▸ Export ▸ Forward and backward GEMMs", "Edit ▸ Add backward GEMMs to the workload"]
    qtbot.keyClick(palette.search, Qt.Key.Key_Down)
    qtbot.keyClick(palette.search, Qt.Key.Key_Return)
    settle()
    assert len(window.context.workload.entries) == 3


@pytest.mark.parametrize("path", EVERY_SAMPLE, ids=lambda path: path.name)
def test_controls_have_names(window, view):
    def is_part_of_another(widget):
        parent = widget.parentWidget()
        return parent is not None and (isinstance(parent, CONTROLS | QHeaderView) or is_part_of_another(parent))

    controls = [each for part in (view, *view.panels) for each in [part, *part.findChildren(QWidget)]]
    controls = [each for each in controls if isinstance(each, CONTROLS) and not is_part_of_another(each)]
    assert controls
    assert not [
        each for each in controls if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]


def test_closed_documents_leave_nothing_behind(window, settle):
    def left_after_a_round():
        for path in [*EVERY_SAMPLE, TREE_SAMPLE]:
            window.open(path)
            settle()
            window.tabs.close_current()
            settle()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        documents = sum(Document in type(each).__mro__ for each in gc.get_objects())
        return len(QApplication.allWidgets()), documents, threading.active_count(), len(psutil.Process().children())

    assert left_after_a_round() == left_after_a_round()
