import gc
import threading

import psutil
import pytest
from libraries import lite_install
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

from gemmscope.engine import Shape
from gemmscope.engine.domain.document import Document
from gemmscope.resources import SAMPLES
from gemmscope.widgets.panels.command_palette import CommandPalette
from support import TREE_SAMPLE

EVERY_SAMPLE = sorted(SAMPLES.iterdir())
CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QTextEdit


def test_the_palette_finds_and_runs_a_views_own_command(qtbot, window, settle):
    window.tabs.open(SAMPLES / "synthetic-rules.td")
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
            window.tabs.open(path)
            settle()
            window.tabs.close_current()
            settle()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        documents = sum(Document in type(each).__mro__ for each in gc.get_objects())
        return len(QApplication.allWidgets()), documents, threading.active_count(), len(psutil.Process().children())

    assert left_after_a_round() == left_after_a_round()


def run_command(qtbot, window, words):
    window.menus.by_name["Run a command"].trigger()
    palette = window.findChildren(CommandPalette)[-1]
    qtbot.keyClicks(palette.search, words)
    qtbot.keyClick(palette.search, Qt.Key.Key_Return)


def test_the_palette_reaches_a_librarys_controls(qtbot, window, settle):
    window.tabs.open(SAMPLES / "synthetic-library")
    settle()
    for words in ("gpu mi300x", "controls bias", "show find", "colour fill"):
        run_command(qtbot, window, words)
        settle()
    view = window.view
    assert (view.query.gpu.name, view.query.kind.bias) == ("MI300X", True)
    assert view.map.canvas.shape_map.plane.colouring == "Tile fill"
    qtbot.keyClicks(view.search, "Cijk_Alik_Bljk_BBS_BH_MT256x256x64\r")
    settle()
    assert view.matches.isVisible()
    view.matches.row_activated.emit(0)
    settle()
    assert window.tab.name == "Cijk_Alik_Bljk_BBS_BH.yaml"
    assert window.view.source.isVisible()


def test_a_compiled_table_opens_at_its_solution_with_no_source(qtbot, window, settle, tmp_path):
    window.tabs.open(lite_install(tmp_path / "install"))
    settle()
    qtbot.keyClicks(window.view.search, "Cijk_Ailk_Bljk_HHS_BH_MT24x64x32_SN\r")
    settle()
    window.view.matches.row_activated.emit(0)
    settle()
    view = window.view
    assert "MT24x" in view.details.page.toPlainText()
    assert not view.tables.isTabVisible(view.tables.indexOf(view.source))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("synthetic-mali.mlgo", {"Save", "Benchmark", "Choose"}),
        ("synthetic-library", {"Benchmark", "Choose"}),
        ("synthetic-encodings.mlir", {"Save", "Benchmark"}),
        ("absent.yaml", set()),
    ],
)
def test_only_commands_that_apply_are_enabled(window, settle, name, expected):
    window.tabs.open(SAMPLES / name)
    settle()
    names = ("Save", "Benchmark", "Choose", "Reload")
    assert {each for each in names if window.menus.by_name[each].isEnabled()} == expected | {"Reload"}


@pytest.mark.parametrize("path", [SAMPLES / "synthetic-gfx942-bf16-TN.yaml"])
def test_a_cramped_view_shows_one_thing_at_a_time(qtbot, window, view, settle):
    window.drawer.open(window.workload_panel, 330)
    settle()
    assert (view.map.isVisible(), view.solutions.isVisible()) == (True, False)
    assert view.map.height() > 0.8 * view.height()
    view.show_line(100)
    assert (view.map.isVisible(), view.source.isVisible()) == (False, True)
    window.drawer.toggle(window.workload_panel)
    qtbot.waitUntil(view.map.isVisible)
    assert view.source.isVisible()


@pytest.mark.parametrize("path", [SAMPLES / "synthetic-retune.yaml"])
def test_the_map_takes_in_a_typed_shape(qtbot, window, view, settle):
    window.shape_bar.take_focus()
    qtbot.keyClicks(window.shape_bar.fields["m"], "16x65,536x4096\r")
    settle()
    assert str(window.context.shape) == "16x65536x4096"
    assert view.map.canvas.box.sceneBoundingRect().contains(view.map.canvas.position_of(window.context.shape))
    window.shape_bar.take_focus()
    qtbot.keyClicks(window.shape_bar.fields["m"], "4096,1,4096\r")
    assert window.context.shape == Shape(4096, 1, 4096)


@pytest.mark.parametrize("path", [SAMPLES / "synthetic-gfx942-bf16-TN.yaml"])
def test_a_log_is_placed_on_the_file_before_it_while_that_is_open(window, view, settle):
    first = window.tab
    window.tabs.open(SAMPLES / "synthetic-llama.log")
    settle()
    assert window.view.panel.coverage.selector is view.selector
    window.tabs.close_tab(first)
    settle()
    assert window.view.panel.coverage.selector is None


def test_a_view_that_opens_beside_a_panel_is_folded_from_the_start(window, settle):
    window.tabs.open(SAMPLES / "synthetic-llama.log")
    window.drawer.open(window.workload_panel, 330)
    settle()
    window.tabs.open(TREE_SAMPLE)
    settle()
    assert (window.view.canvas.isVisible(), window.view.map.isVisible()) == (True, False)
    window.tabs.open(SAMPLES / "synthetic-encodings.mlir")
    settle()
    assert "layout" not in window.pictures()


@pytest.mark.parametrize("path", [TREE_SAMPLE])
def test_choose_works_wherever_the_focus_is(qtbot, window, view, settle):
    for count, focused in enumerate((window.shape_bar.fields["m"], window.chosen_panel.view), 1):
        window.context.set_shape(Shape(count, 64, 64))
        settle()
        focused.setFocus()
        qtbot.keyClick(focused, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
        assert len(window.chosen.choices) == count
