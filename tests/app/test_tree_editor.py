import os
import subprocess
import sys
from dataclasses import replace

import pytest
from dragging import hover
from PySide6.QtCore import Qt
from PySide6.QtGui import QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gemmscope.engine import Shape, load
from gemmscope.engine.mlgo.tree import Branch
from gemmscope.widgets.mlgo.forms import Form
from support import TREE_SAMPLE

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
PLAIN, SHIFT, CONTROL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "mine.mlgo").write_bytes(TREE_SAMPLE.read_bytes())
    return path


def centre(canvas, node):
    canvas.reveal(node)
    return canvas.transform().map(canvas.box_of(node).center())


def drop(canvas, data, node, modifier=PLAIN):
    hover(canvas, data, centre(canvas, node), modifier)
    hover(canvas, data, centre(canvas, node), modifier, [QDropEvent])


def from_palette(pick_up, view, row):
    palette = view.outline.palette_list
    palette.scrollToItem(palette.item(row))
    return pick_up(palette.viewport(), palette.visualItemRect(palette.item(row)).center())


def form_of(view):
    return next(form for form in view.findChildren(Form) if form.isVisible())


@pytest.mark.parametrize(
    ("modifier", "name", "count"), [(PLAIN, "Swap", 21), (SHIFT, "Move", 19), (CONTROL, "Copy", 23)]
)
def test_dragging_a_subtree_is_one_undo_step(qtbot, window, view, pick_up, modifier, name, count):
    before = view.document
    drop(view.canvas, pick_up(view.canvas, centre(view.canvas, 2)), 8, modifier)
    assert window.tab.history.undo_name.startswith(name)
    assert len(view.tree.nodes) == count
    assert str(view.tree.nodes[view.tree.nodes[7].if_true].condition) == "k ≤ 256"
    qtbot.keyClick(window, Key.Key_Z, CONTROL)
    assert view.document is before
    assert not window.tab.is_modified


def test_valid_targets_light_up_and_a_bad_drop_says_why(window, view, pick_up):
    canvas, before = view.canvas, view.document
    data = pick_up(canvas, centre(canvas, 1))
    hover(canvas, data, centre(canvas, 3))
    assert canvas.targets == view.tree.nodes.keys() - {1, 2, 3, 4, 5}
    assert "into itself" in canvas.hint
    QApplication.sendEvent(canvas, QDragLeaveEvent())  # What Esc sends.
    assert canvas.targets is None
    drop(canvas, data, 3)
    assert "into itself" in window.banner.message.text()
    view.show_tree(1)
    drop(canvas, data, 1)
    assert "cannot go in a gemm-type tree" in window.banner.message.text()
    assert view.document is before


def test_dragging_between_trees_and_documents(window, view, pick_up, settle):
    data, trees, value = pick_up(view.canvas, centre(view.canvas, 3)), view.outline.trees, view.tree.value(3)
    hover(trees.viewport(), data, trees.visualItemRect(trees.items_by_id[7]).center())
    other = view.tree.value(1)
    drop(view.canvas, data, 1)
    assert (view.document.trees[7].value(1), view.document.trees[0].value(3)) == (value, other)
    data, before = pick_up(view.canvas, centre(view.canvas, 2)), view.document
    window.tabs.open(TREE_SAMPLE)
    settle()
    drop(window.view.canvas, data, 0)
    assert len(window.view.tree.nodes) == 5
    assert view.document is before


def test_dragging_from_the_palette_and_from_chosen_configs(window, view, pick_up, settle):
    drop(view.canvas, from_palette(pick_up, view, 1), 17)
    assert str(view.tree.nodes[17].condition) == "n ≤ 256"
    value = view.outline.palette_list.payloads[-1].value
    drop(view.canvas, from_palette(pick_up, view, view.outline.palette_list.count() - 1), 3)
    assert view.tree.value(3) == value
    view.canvas.select(4)
    window.choose()
    settle()
    table = window.chosen_panel.view
    drop(view.canvas, pick_up(table.viewport(), table.visualRect(table.model().index(0, 0)).center()), 8)
    assert view.tree.value(8) == view.tree.value(4)


@pytest.mark.parametrize("escapes", [False, True])
def test_dragging_a_boundary_moves_its_threshold(qtbot, window, view, settle, escapes):
    canvas, shape = view.boundaries, Shape(4, 64, window.context.shape.k)
    edge = ((canvas.position_of(shape) + canvas.position_of(replace(shape, m=5))) / 2).toPoint()
    goal = canvas.position_of(replace(shape, m=12)).toPoint()
    qtbot.mousePress(canvas.viewport(), LEFT, pos=edge)
    for place in ((edge + goal) / 2, goal):
        qtbot.mouseMove(canvas.viewport(), place)
    settle()
    assert canvas.shape_map.marked.any()
    if escapes:
        qtbot.keyClick(canvas, Key.Key_Escape)
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=goal)
    settle()
    assert view.tree.nodes[0].condition.threshold == (4.5 if escapes else 12)
    assert (canvas.shape_map.marked is None) == escapes
    window.tabs.step_history(-1)
    assert not window.tab.is_modified


def test_map_and_tree_are_linked(qtbot, window, view, settle):
    qtbot.mouseClick(view.boundaries.viewport(), LEFT, pos=view.boundaries.position_of(Shape(2, 4096, 1)).toPoint())
    settle()
    assert view.canvas.selected == 5
    assert view.canvas.path[0] == "is 2"
    assert view.details.drawing.fields["k0"] == 16
    qtbot.keyClicks(view.search, "m/n <= 6")
    qtbot.keyClick(view.search, Key.Key_Return)
    settle()
    assert view.canvas.selected == 9
    qtbot.keyClick(view.canvas, Key.Key_Space)
    assert 10 not in view.canvas.shown


def test_editing_by_keyboard(qtbot, window, view, settle):
    canvas = view.canvas
    canvas.setFocus()

    def press(*keys, modifier=PLAIN):
        window.activateWindow()
        canvas.setFocus()
        qtbot.waitUntil(canvas.hasFocus)
        for key in keys:
            qtbot.keyClick(canvas, key, modifier)

    press(Key.Key_Home, Key.Key_Return)
    qtbot.keyClicks(form_of(view).fields["Threshold"], "8\r")
    assert str(view.tree.nodes[0].condition) == "m ≤ 8"
    press(Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_Return)
    form = form_of(view)
    form.fields["m0"].setValue(9)
    form.accept()
    assert "m0 must be" in form.error.text()
    form.reject()
    press(Key.Key_C, modifier=CONTROL)
    press(Key.Key_Up)
    press(Key.Key_V, modifier=CONTROL)
    assert view.tree.value(2) == view.tree.value(5)
    press(Key.Key_I, modifier=CONTROL | SHIFT)
    settle()
    assert not isinstance(view.tree.nodes[view.tree.nodes[0].if_true], Branch)
    press(Key.Key_Home, Key.Key_Y)
    assert len(view.tree.nodes) == 1


def test_a_new_file_gains_and_loses_trees_and_saves(window, settle, answer_dialog, tmp_path):
    window.menus.by_name["New heuristic file"].trigger()
    settle()
    view = window.view
    commands = {action.iconText(): action for action in view.commands}
    commands["Copy tree to"].trigger()
    form = form_of(view)
    form.accept()
    assert "already has" in form.error.text()
    form.fields["GPU"].setCurrentText("g715")
    form.accept()
    view.show_tree(0)
    commands["Remove tree"].trigger()
    answer_dialog(tmp_path / "new")
    window.tabs.save()
    assert [str(tree.key) for tree in load(tmp_path / "new.mlgo").trees] == ["g715 f32 gemm-type"]


def test_a_near_miss_is_repaired_with_one_click(window, settle, path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    tab = window.tabs.open(path)
    settle()
    assert "byte order mark" in tab.repair_offer.message.text()
    tab.repair_offer.action.click()
    settle()
    window.tabs.save()
    assert path.read_bytes() == TREE_SAMPLE.read_bytes()


def test_a_leaf_can_be_benchmarked(window, view, settle):
    window.benchmark()
    settle()
    assert window.benchmarks.runs[0].measurement.timings[0].detail.startswith("tile 5×128×4")


def edit(view):
    view.commit(view.document.without_tree(view.tree), "Remove tree")


def test_closing_asks_and_a_changed_file_asks_again(window, view, path, answer_dialog, settle):
    edit(view)
    settle()
    path.write_bytes(theirs := path.read_bytes() + b"\n")
    asked = answer_dialog("Save", "Cancel")
    window.tabs.close_current()
    assert "changed on disk" in asked[1]
    assert (window.view, path.read_bytes()) == (view, theirs)
    answer_dialog("Save", "Overwrite")
    assert window.close()
    assert len(load(path).trees) == 8
    assert not list((window.settings.folder / "recovery").iterdir())


def test_a_failed_save_keeps_the_file_and_the_edits(window, view, path, monkeypatch, settle):
    edit(view)
    settle()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    window.tabs.save()
    assert "No space left" in window.banner.message.text()
    assert (window.tab.is_modified, path.read_bytes()) == (True, TREE_SAMPLE.read_bytes())


KILLED = """
import os, pathlib, sys
from gemmscope.app.window.desktop import start_qt
application = start_qt()
from gemmscope.app.window.main_window import MainWindow, Settings
window = MainWindow(Settings())
def settle():
    while not window.is_settled: application.processEvents()
window.tabs.open(pathlib.Path(sys.argv[1])); settle()
window.tab.file.edit(window.tab.document.without_tree(window.view.tree), "Remove tree"); settle()
os.kill(os.getpid(), 9)
"""


def test_edits_come_back_after_a_kill_but_not_while_their_window_lives(qtbot, new_window, path):
    assert subprocess.run([sys.executable, "-c", KILLED, path], timeout=60).returncode == -9
    window = new_window()
    qtbot.waitUntil(window.recovery_offer.isVisible)
    window.recovery_offer.action.click()
    qtbot.waitUntil(lambda: window.is_settled)
    assert (len(window.tab.document.trees), window.tab.is_modified) == (8, True)
    second = new_window()
    qtbot.waitUntil(lambda: second.is_settled)
    assert not second.recovery_offer.isVisible()
    window.tabs.save()
    assert len(load(path).trees) == 8
