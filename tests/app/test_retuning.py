import json
import re
import shutil
import subprocess

import pytest
import yaml
from dragging import drop_at
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from gemmscope.engine import Shape, load
from gemmscope.engine.logic.advising.advice import Adviser, exceeds_error
from gemmscope.resources import SAMPLES
from support import COMMAND, TREE_SAMPLE, dumped, logic_data, solution

LOG, RESULT = SAMPLES / "synthetic-llama.log", SAMPLES / "synthetic-retune.yaml"
EQUALITY, GRID = "gfx942/Equality/Cijk_Alik_Bljk_BBS_BH.yaml", "gfx942/GridBased/Cijk_Alik_Bljk_BBS_BH_Bias_HAS.yaml"


@pytest.fixture
def library(tmp_path):
    return shutil.copytree(SAMPLES / "synthetic-library", tmp_path / "library")


@pytest.fixture
def path(library):
    return library / GRID


@pytest.fixture
def do(window, settle):
    """Runs a menu command, the view's own included."""

    def trigger(name):
        own = {action.iconText().rstrip("…"): action for action in window.view.commands} if window.view else {}
        (window.menus.by_name | own)[name].trigger()
        settle()

    return trigger


def cell(view, row):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    return view.visualRect(index).center()


def shown(view, name):
    (column,) = (each for each in view.table_model.columns if each.name == name)
    return [column.text(row) for row in view.table_model.rows]


def at_decode(view, name):
    sizes = list(zip(*(shown(view, axis) for axis in "MNK"), strict=True))
    return shown(view, name)[sizes.index(("28672", "64", "4096"))]


def dialog_of(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def test_from_a_log_to_a_reviewed_change(qtbot, window, settle, do, answer_dialog, library, tmp_path):
    window.tabs.open(LOG)
    settle()
    tab = window.tabs.open(library)
    settle()
    table = window.workload_panel.table.view
    assert "Choose the GPU" in window.workload_panel.notes.text()
    window.view.query.gpus.setCurrentText("MI300X (gfx942:304)")
    settle()
    assert shown(table, "Tuned")[:3] == ["no"] * 3
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell(table, 0))
    settle()
    assert window.context.shape == Shape(28672, 64, 4096)
    assert "(GridBased) answers" in window.view.explanation.toPlainText()

    answer_dialog(tmp_path / "tune.yaml")
    do("Export: Tuning config for the worst")
    assert yaml.safe_load((tmp_path / "tune.yaml").read_text())["LibraryLogic"]["LibraryType"] == "Equality"

    window.tabs.open(library / EQUALITY)
    settle()
    answer_dialog(RESULT)
    do("Merge a tuning result")
    dialog_of(window).accept()
    settle()
    edited = window.tab
    do("Review unsaved changes")
    assert "12 sizes added" in window.view.explanation.toPlainText()
    assert "12 workload rows affected" in window.view.explanation.toPlainText()
    window.tabs.setCurrentWidget(edited)
    do("Save")
    window.tabs.setCurrentWidget(tab)
    settle()
    assert shown(table, "Tuned").count("yes") >= 12
    assert at_decode(table, "Tuned") == "yes"


def test_the_demo_fills_more_of_each_tile_after_the_retune(window, settle, do):
    do("Open the demo")
    before = at_decode(window.workload_panel.table.view, "Fill")
    window.tabs.setCurrentWidget(list(window.tabs)[1])
    settle()
    assert (before, at_decode(window.workload_panel.table.view, "Fill")) == ("25%", "100%")


def test_the_demo_leads_with_an_estimated_gain_beyond_the_models_error(window, do):
    do("Open the demo")
    figure = r"A re-tune takes 12 decode GEMMs from (\S+) s to (\S+) s, (\S+)× as fast \(an estimate"
    before, after, speedup = map(float, re.match(figure, window.tab.banner.message.text()).groups())
    assert before / after == pytest.approx(speedup, abs=0.03)
    library = load(SAMPLES / "synthetic-library")
    assert exceeds_error(speedup, Adviser(library.selector("MI300X", load(LOG).entries[0].kind)).errors)


def test_a_solution_dropped_on_a_size_changes_one_line(window, view, settle, do, pick_up, path):
    before = path.read_text().splitlines()
    data = pick_up(view.solutions.view.viewport(), cell(view.solutions.view, 3))
    view.tables.setCurrentWidget(view.sizes)
    settle()
    drop_at(view.sizes.view.viewport(), data, cell(view.sizes.view, 0))
    settle()
    do("Save")
    changed = [new for old, new in zip(before, path.read_text().splitlines(), strict=True) if old != new]
    assert [line.strip() for line in changed] == ["- [3, 0.0]"]
    window.tabs.step_history(-1)
    do("Save")
    assert path.read_text().splitlines() == before


@pytest.mark.parametrize("target", ["map", "workload"])
def test_a_new_grid_size_shows_what_it_captures_first(window, settle, pick_up, path, target):
    window.tabs.open(LOG)
    window.tabs.open(path)
    settle()
    view, table = window.view, window.workload_panel.table.view
    window.context.set_shape(Shape(1024, 1024, 4096))
    settle()
    shape, data = Shape(28672, 64, 4096), pick_up(view.solutions.view.viewport(), cell(view.solutions.view, 2))
    settle()
    if target == "map":
        drop_at(view.map.canvas.viewport(), data, view.map.canvas.position_of(shape))
    else:
        drop_at(table.viewport(), data, cell(table, 0))
    settle()
    assert "captures M 8193–28672, any N and any K" in dialog_of(window).notes
    assert not window.tab.is_modified
    dialog_of(window).accept()
    settle()
    assert view.document.select(shape).solution == 2


def test_sizes_dragged_to_another_file_bring_their_solutions(window, settle, pick_up, library):
    window.tabs.open(RESULT)
    settle()
    source = window.view
    source.tables.setCurrentWidget(source.sizes)
    settle()
    data = pick_up(source.sizes.view.viewport(), cell(source.sizes.view, 0))
    shape = source.document.row(0)[1]
    window.tabs.open(library / EQUALITY)
    settle()
    drop_at(window.view.solutions.view.viewport(), data, cell(window.view.solutions.view, 0))
    settle()
    theirs, ours = (each.document.select(shape).parameters for each in (source, window.view))
    assert {**ours, "SolutionIndex": 0} == {**theirs, "SolutionIndex": 0}


def test_a_changed_parameter_keeps_its_type_and_warns(qtbot, window, view, settle):
    view.select([1])
    settle()
    qtbot.keyClick(window, Qt.Key.Key_F2)
    form = dialog_of(window)
    form.fields["Parameter"].setCurrentText("DepthU")
    form.fields["Value"].setText("deep")
    form.accept()
    assert "DepthU" in form.error.text()
    form.fields["Value"].setText("32")
    form.accept()
    settle()
    assert view.document.solutions.as_spelt(1)["DepthU"] == "32"
    assert "name" in window.banner.message.text()


def test_repeats_are_one_line_that_opens_and_is_fixed_after_a_preview(window, settle, tmp_path):
    rows = [[[64, 64, 1, 64], [0, 1.0]] for _ in range(30)]
    (path := tmp_path / "repeats.yaml").write_bytes(
        dumped(logic_data([solution(WorkGroup=[16, 16, 1])], rows, "Equality"))
    )
    window.tabs.open(path)
    settle()
    panel = window.problems
    assert len(panel.view.table_model.rows) == 1
    panel.view.row_activated.emit(0)
    assert len(panel.view.table_model.rows) == 30
    panel.fix.click()
    settle()
    assert not window.tab.is_modified
    dialog_of(window).accept()
    settle()
    window.tabs.save()
    assert load(path).problems() == []


def test_a_folders_findings_lead_to_their_file(window, settle, do, library):
    (library / "gfx942" / "broken.yaml").write_text("- {MinimumRequiredVersion: 4.33.0}\n- [unclosed\n")
    window.tabs.open(library)
    settle()
    do("Check all files")
    window.problems.view.row_activated.emit(0)
    settle()
    assert window.tab.path.name == "broken.yaml"


def test_a_pasted_log_and_a_model_reach_a_heuristic_tree(window, settle, do, answer_dialog, tmp_path):
    QApplication.clipboard().setText("starting\nhipblaslt-bench -m 512 -n 8 -k 256 --transA N --transB N\n")
    do("Paste a workload")
    window.tabs.open(TREE_SAMPLE)
    settle()
    window.workload_panel.table.view.select_rows([0])
    assert window.workload_panel.coverage.shape(0) == Shape(8, 512, 256)
    assert "1 line is not a GEMM" in window.workload_panel.notes.text()

    sizes = {"hidden_size": 64, "intermediate_size": 192, "num_attention_heads": 4, "num_hidden_layers": 2}
    (tmp_path / "config.json").write_text(json.dumps(sizes | {"vocab_size": 1000, "model_type": "llama"}))
    answer_dialog(tmp_path / "config.json")
    do("Workload of a model")
    window.view.controls.tokens.setText("3")
    window.view.controls.tokens.editingFinished.emit()
    settle()
    assert Shape(64, 3, 192) in [entry.shape for entry in window.context.workload.entries]


def test_overrides_are_refused_from_logic_files(window, view, do):
    do("Open the demo")
    do("Export: Override file")
    assert "global" in window.banner.message.text()


@pytest.mark.parametrize("what", ["library", "workload", "diff"])
def test_shots_need_no_display(tmp_path, library, what):
    arguments = {
        "library": [library, "--device", "MI300X", "--workload", LOG, "--view", "map"],
        "workload": [LOG, "--view", "window"],
        "diff": [RESULT, "--since", library / EQUALITY, "--view", "window"],
    }
    subprocess.run([*COMMAND, "shot", *arguments[what], "--output", tmp_path / "shot.png"], check=True)
    assert (tmp_path / "shot.png").stat().st_size > 10_000
