import json

import pytest
from PySide6.QtCore import Qt

from gemmscope.engine import Shape, load
from support import TREE_SAMPLE


@pytest.fixture
def path():
    return TREE_SAMPLE


def start_sweep(window, shapes, searched=3):
    window.menus.by_name["New sweep"].trigger()
    fields = window.sweeper.form.fields
    fields["Shapes"].setPlainText(shapes)
    fields["Candidates"].setChecked(False)
    fields["Search"].setValue(searched)
    window.sweeper.form.accept()


def test_sweep_stop_resume_fit_edit_and_save(qtbot, window, view, settle, answer_dialog, tmp_path):
    start_sweep(window, "\n".join(f"{m}x48x32" for m in range(1, 40, 5)))
    panel = window.sweep_panel
    qtbot.waitUntil(lambda: bool(window.context.results and window.context.results.finished), timeout=60_000)
    window.sweep_panel.toggle.click()
    settle()
    assert 0 < window.context.results.finished < 8
    assert panel.heat_map.heat.colours[0, :, 3].all()
    assert not panel.heat_map.heat.colours[-1, :, 3].any()
    window.sweep_panel.toggle.click()
    settle()
    assert panel.status.full_text.startswith("8 of 8 shapes")
    assert view.canvas.footnotes[0].text.startswith("8 shapes")

    qtbot.keyClick(panel.heat_map, Qt.Key.Key_Right)
    assert window.context.shape == Shape(6, 48, 32)
    panel.times.row_activated.emit(1)
    settle()
    assert panel.times.table_model.columns[2].text(1) == "baseline"
    answer_dialog(tmp_path / "cells.json")
    window.sweeper.export()
    settle()
    assert json.loads((tmp_path / "cells.json").read_text())["roof"]

    window.sweeper.ask_to_fit()
    window.sweeper.form.accept()
    settle()
    assert "best single config" in window.tab.banner.message.text()
    assert window.tab.is_modified
    before = window.view.canvas.footnotes[0]
    window.view.commit(window.view.document.without_tree(window.view.document.trees[1]), "Remove tree")
    settle()
    assert "not timed" in window.view.canvas.footnotes[0].text != before.text
    window.tabs.step_history(-1)
    answer_dialog(tmp_path / "fitted.mlgo")
    window.tabs.save()
    assert load(tmp_path / "fitted.mlgo").trees[0].key.ip == "unnamed"


def test_bad_shapes_keep_the_form_open_and_stored_sweeps_come_back(window, view, settle):
    start_sweep(window, "8x8x8\n8x8")
    assert window.sweeper.form.error.text().startswith("Line 2: '8x8' is not a shape")
    window.sweeper.form.reject()
    start_sweep(window, "8x8x8", 1)
    settle()
    measured = window.context.results.cells
    window.context.results = None
    window.sweeper.ask_for_stored()
    settle()
    window.sweeper.form.accept()
    settle()
    assert window.context.results.cells == measured


def test_any_benchmark_can_be_the_baseline(window, view, settle):
    window.context.set_shape(Shape(32, 32, 32))
    window.benchmark()
    settle()
    panel = window.benchmarks

    def baselines():
        return [panel.view.table_model.columns[5].text(row) == "baseline" for row in range(2)]

    assert baselines() == [False, True]
    panel.use_as_baseline()
    assert baselines() == [True, False]
    assert len(panel.roofline.points.xData) == 2


def test_the_heat_map_follows_a_candidates_new_name(window, view, settle):
    """An installed solution is named only once it has been timed."""
    start_sweep(window, "8x16x16", searched=1)
    settle()
    results = window.context.results.snapshot()
    results.labels[next(iter(results.labels))] = "its real name"
    window.context.set_results(results)
    settle()
    assert window.sweep_panel.heat_map.item.getAxis("left").tickStrings([0], 1, 1) == ["its real name"]
