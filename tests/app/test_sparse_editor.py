import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gemmscope.app.cli import main
from gemmscope.engine import InputError
from gemmscope.engine.sparse.presets import name_of
from support import SPARSE_SAMPLE

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
MATRIX = "%%MatrixMarket matrix coordinate real symmetric\n5 5 3\n1 1 1\n4 2 2\n5 5 3\n"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "mine.mlir").write_bytes(SPARSE_SAMPLE.read_bytes())
    return path


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "a.mtx").write_text(MATRIX)
    return data


def test_pointing_lights_the_path_both_ways(qtbot, view):
    qtbot.mouseMove(view.spy, view.spy.box_of(1, 2).center().toPoint())
    assert view.storage.spans == [range(1, 2), range(3, 4)]
    qtbot.mouseMove(view.storage, view.storage.box_of(view.storage.rows[1], 1).center().toPoint())
    assert view.storage.spans == [range(1, 2), range(2, 5)]
    assert view.spy.lit.T.tolist() == [[1, 0], [1, 2], [1, 3]]


def test_dragging_a_level_changes_the_text_and_saves_only_that(qtbot, window, view, settle, path):
    levels = view.level_map
    qtbot.mousePress(levels, LEFT, pos=levels.level_box(1).center().toPoint())
    qtbot.mouseMove(levels, levels.level_box(0).center().toPoint())
    qtbot.mouseRelease(levels, LEFT, pos=levels.level_box(0).center().toPoint())
    settle()
    assert "(j : dense, i : compressed)" in view.editor.toPlainText()
    assert "CSC" in view.explanation.toPlainText()
    window.tabs.save()
    assert path.read_text() == SPARSE_SAMPLE.read_text().replace(
        "(i : dense, j : compressed)", "(j : dense, i : compressed)"
    )


def test_typing_shows_errors_live_and_undoes_as_one_step(qtbot, window, view, settle):
    view.editor.setFocus()
    view.editor.find("compressed")
    qtbot.keyClicks(view.editor, "dnse")
    assert "did you mean dense" in view.error.text()
    assert view.editor.extraSelections()[0].cursor.selectedText() == "dnse"
    settle()
    assert not view.spy.isEnabled()
    qtbot.keyClick(view.editor, Qt.Key.Key_Z, CONTROL)
    settle()
    assert (name_of(view.scene.study.encoding), window.tab.is_modified) == ("CSR", False)


def test_the_form_and_the_ranking_edit_the_encoding(qtbot, window, view, settle):
    for number in (0, 1):
        view.form.controls["block", number].setValue(2)
    qtbot.keyClick(view.form.controls["coordinate_width", 0], Qt.Key.Key_Down)
    assert (name_of(view.encoding), view.encoding.coordinate_width) == ("BSR 2×2", 8)
    qtbot.keyClicks(view.form.controls["format", 3], "b")
    assert "batch levels must come" in window.banner.message.text()
    assert view.form.controls["format", 3].currentText() == "dense"
    view.pages.setCurrentWidget(view.ranking)
    settle()
    totals = [candidate.footprint.total for candidate in view.ranking.found]
    assert totals == sorted(totals)
    view.ranking.view.row_activated.emit(0)
    settle()
    assert view.scene.footprint.total == totals[0]


def test_clicking_a_cell_toggles_it_without_touching_the_file(qtbot, window, view, settle):
    before = len(view.scene.values)
    for change in (1, 0):
        qtbot.mouseClick(view.spy, LEFT, pos=view.spy.box_of(0, 7).center().toPoint())
        settle()
        assert len(view.scene.values) == before + change
    assert not window.tab.is_modified


def test_every_sample_encoding_draws_and_rank_three_has_slices(window, view, settle):
    for site in range(5):
        view.outline.setCurrentItem(view.outline.topLevelItem(site))
        settle()
        assert view.storage.rows[-1].length == len(view.scene.values)
        window.grab()
    (chooser,) = view.slices
    chooser.setValue(1)
    assert view.spy.fixed == (1,)


def test_data_loads_into_a_file_and_benchmarks_with_scipy(window, view, settle, answer_dialog, data):
    answer_dialog(data)
    view.data_menu.actions()[0].trigger()
    settle()
    assert "MLIR's reader does not mirror" in view.explanation.toPlainText()
    window.benchmark()
    settle()
    found = window.benchmarks.runs[0].measurement
    assert [each.name for each in found.timings] == ["SciPy CSR", "SciPy CSC", "SciPy COO", "SciPy BSR 2×2"]
    assert found.baseline.samples
    view.show_site(4)
    settle()
    assert "rank 3, but a.mtx has rank 2" in view.storage.message


def test_repeated_entries_are_summed_on_request_and_undo_restores_them(window, settle, data):
    data.write_text("%%MatrixMarket matrix coordinate real general\n2 2 3\n2 1 1\n1 1 5\n2 1 2\n")
    window.tabs.open(data)
    settle()
    view = window.view
    assert "repeats an earlier one" in view.explanation.toPlainText()
    with pytest.raises(InputError, match="Sum repeated entries"):
        view.subject().to_npz()
    next(action for action in view.data_menu.actions() if action.text() == "Sum repeated entries").trigger()
    settle()
    assert view.subject().arrays()["values"].tolist() == [5, 3]
    assert "were summed" in view.explanation.toPlainText()
    view.editor.setFocus()
    QTest.keyClick(view.editor, Qt.Key.Key_Z, CONTROL)
    settle()
    assert len(view.subject().tensor) == 3


def test_saving_from_a_data_file_never_writes_over_it(window, settle, answer_dialog, data):
    window.tabs.open(data)
    settle()
    window.view.preset_menu.actions()[1].trigger()
    answer_dialog(data.with_name("best"))
    window.tabs.save()
    assert "(j : dense, i : compressed)" in data.with_name("best.mlir").read_text()
    assert data.read_text() == MATRIX


def test_commands_take_encodings_and_data(capsys, data, tmp_path):
    def run(*arguments):
        return main(list(map(str, arguments))), capsys.readouterr().out

    assert json.loads(run("info", data, "--json")[1])["entries"] == 4
    assert "#Pruned" in run("info", SPARSE_SAMPLE)[1]
    status, out = run("check", SPARSE_SAMPLE, "--encoding", "BSR", "--data", data)
    assert status == 1
    assert "blocks of 2 do not divide i = 5" in out
    assert json.loads(run("export", data, "--encoding", "csc", "-f", "arrays-json")[1])["positions_1"] == [
        0,
        1,
        2,
        2,
        3,
        4,
    ]
    assert (
        run("export", SPARSE_SAMPLE, "--encoding", "COO", "--data", data, "-f", "npz", "-o", tmp_path / "a.npz")[0] == 0
    )
    with np.load(tmp_path / "a.npz") as arrays:
        assert (arrays["coordinates_1"].tolist(), arrays["coordinates_1"].dtype) == ([0, 3, 1, 4], np.uint16)
    assert run("export", data, "-f", "ranking")[1].splitlines()[1].startswith("CSR,42,6,4,32,0,8,8,")
