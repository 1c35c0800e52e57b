import psutil
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QToolTip

from gemmscope.app.window.desktop import dispose
from gemmscope.engine import Shape, load
from gemmscope.engine.domain.devices import find_device
from gemmscope.widgets.panels.devices_dialog import DevicesDialog
from support import GRID_SAMPLE, NEAREST_SAMPLE, dumped, logic_data, solution

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def path():
    return GRID_SAMPLE


def type_shape(qtbot, window, text):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_L, CONTROL)
    qtbot.keyClicks(QApplication.focusWidget(), text)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)


def click_row(qtbot, table, row, modifier=Qt.KeyboardModifier.NoModifier):
    index = table.model().index(row, 0)
    table.scrollTo(index)
    qtbot.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())


def export(window, start):
    window.export_menu.aboutToShow.emit()
    next(action for action in window.export_menu.actions() if start in action.text()).trigger()


def test_open_pick_benchmark_export_and_reopen(qtbot, window, settle, answer_dialog, tmp_path):
    answer_dialog(GRID_SAMPLE)
    window.menus.by_name["Open"].trigger()
    settle()
    type_shape(qtbot, window, "500x60x1000")
    settle()
    pick = load(GRID_SAMPLE).select(Shape(500, 60, 1000))
    assert window.view.selected == [pick.solution]
    assert "M 500 rounds up to 512" in window.view.explanation.toPlainText()
    qtbot.keyClick(window, Qt.Key.Key_B, CONTROL)
    settle()
    (run,) = window.benchmarks.runs
    assert run.status == "Done"
    assert len(window.benchmarks.plot.curves[0].yData) == len(run.measurement.timings[0].samples)
    assert "Stand-in" in window.benchmarks.caveat.text()
    qtbot.keyClick(window, Qt.Key.Key_D, CONTROL)
    answer_dialog(tmp_path / "mine")
    export(window, "Logic file")
    qtbot.waitUntil(lambda: "Wrote" in window.status.full_text)
    window.tabs.open(tmp_path / "mine.yaml")
    settle()
    assert window.view.document.select(Shape(500, 60, 1000)).name == pick.name
    assert window.view.solutions.view.model().rowCount() == 1


def test_map_hover_click_keys_and_zoom(qtbot, window, view, settle):
    canvas = view.map.canvas
    tuned = Shape(512, 128, window.context.shape.k)
    place = canvas.position_of(tuned).toPoint()
    qtbot.mouseMove(canvas.viewport(), place + QPoint(30, 30))
    qtbot.mouseMove(canvas.viewport(), place)
    qtbot.waitUntil(lambda: view.document.label(view.document.select(tuned).solution) in QToolTip.text())
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=place)
    assert window.context.shape == tuned
    qtbot.keyClick(canvas, Qt.Key.Key_Right)
    assert window.context.shape.m == 1024
    before = canvas.shape_map.plane.x
    qtbot.keyClick(canvas, Qt.Key.Key_Plus)
    settle()
    assert canvas.shape_map.plane.x.high < before.high
    view.map.x_axis.setCurrentText("N")
    view.map.colouring.setCurrentText("Tile fill")
    settle()
    assert (canvas.shape_map.plane.y.name, canvas.shape_map.layer.unit) == ("m", "%")


def test_tables_filter_compare_and_lead_to_the_source(qtbot, window, view, settle, qtmodeltester):
    table = view.solutions
    names = [column.name for column in table.view.table_model.columns]
    assert "DepthU" in names
    assert "WavefrontSize" not in names
    qtbot.keyClicks(table.filter, "MacroTile0=32 MacroTile1=32")
    settle()
    qtmodeltester.check(table.view.model())
    click_row(qtbot, table.view, 0)
    click_row(qtbot, table.view, 1, CONTROL)
    settle()
    text = view.details.page.toPlainText()
    assert "GlobalSplitU" in text
    assert "MacroTile0" not in text
    lines, marked = view.document.lines, view.source.text.marked
    assert f"SolutionIndex: {view.selected[0]}\n".encode() in lines.span(marked.start, marked.stop)
    view.tables.setCurrentWidget(view.sizes)
    click_row(qtbot, view.sizes.view, 3)
    settle()
    assert window.context.shape == Shape(128, 8, 4096)
    assert "[128, 8, 1, 4096]" in lines.text(view.source.text.marked.start, 80)


def test_a_dropped_bad_file_leaves_other_tabs_working(qtbot, window, view, settle, tmp_path):
    (bad := tmp_path / "<b>bad.yaml").write_bytes(GRID_SAMPLE.read_bytes()[:5000])
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(bad))])
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            window, event(QPointF(5, 5), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        )
    settle()
    assert f"{bad}:" in window.tab.message.text()
    window.tabs.close_current()
    type_shape(qtbot, window, "7x7x7")
    settle()
    assert "7x7x7" in view.explanation.toPlainText()


def test_markup_in_a_file_stays_text_and_errors_are_listed(window, settle, tmp_path):
    data = logic_data(
        [solution(SolutionNameMin="<img src=x>")], [[[8, 8, 1, 8], [0, 0]], [[9, 8, 1, 8], [3, 0]]], architecture="<b>a"
    )
    (path := tmp_path / "a.yaml").write_bytes(dumped(data))
    window.tabs.open(path)
    settle()
    assert "<img src=x>" in window.view.details.page.toPlainText()
    assert "<b>a" in window.view.outline.facts.toPlainText()
    assert window.problems.isVisible()
    window.problems.view.selectRow(0)
    assert window.view.source.isVisible()


def test_a_changed_file_offers_to_reload(qtbot, window, settle, tmp_path):
    (path := tmp_path / "a.yaml").write_bytes(GRID_SAMPLE.read_bytes())
    tab = window.tabs.open(path)
    settle()
    path.write_bytes(NEAREST_SAMPLE.read_bytes())
    qtbot.waitUntil(tab.banner.isVisible)
    tab.banner.action.click()
    settle()
    assert "gfx90a" in window.tabs.tabText(0)


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_stopping_a_benchmark_leaves_no_child(qtbot, window, view, settle, how):
    window.context.set_shape(Shape(3000, 3000, 3000))
    window.benchmark()
    qtbot.waitUntil(lambda: window.progress.isVisible() and bool(psutil.Process().children()))
    window.tabs.open(NEAREST_SAMPLE)
    qtbot.waitUntil(lambda: window.view is not None)
    if how == "cancel":
        window.progress.cancel.click()
        settle()
        assert window.benchmarks.runs[0].status == "Cancelled"
    else:
        window.close()
    assert not psutil.Process().children()


def test_layout_and_recent_files_are_remembered(window, view, new_window):
    window.side_docks.docks[0].close()
    window.close()
    again = new_window()
    assert again.settings.recent == [GRID_SAMPLE]
    assert [dock.isHidden() for dock in again.side_docks.docks] == [True, False, False]


def test_closing_asks_about_configs_not_yet_exported(window, view, answer_dialog):
    window.choose()
    answer_dialog("Cancel")
    assert not window.close()


def test_an_edited_device_reaches_the_explanation(window, view, settle):
    window.edit_devices()
    dialog = window.findChild(DevicesDialog)
    dialog.table.item(0, 2).setText("many")
    dialog.accept()
    assert "row 1" in dialog.error.text()
    dialog.table.item(0, 2).setText("80")
    dialog.accept()
    view.device.setCurrentText("MI300X")
    settle()
    assert find_device("MI300X").compute_units == 80
    assert "80 CUs (MI300X)" in view.explanation.toPlainText()


def test_closing_a_tab_frees_its_widgets(window, settle):
    counts = []
    for _ in range(3):
        window.tabs.open(GRID_SAMPLE)
        settle()
        window.tabs.close_current()
        dispose()
        counts.append(len(window.findChildren(object)))
    assert counts[0] == counts[2]


@pytest.mark.parametrize("value", ["abc", "a, b", "@Size(1 2)", "@ByteArray(abc)", "@Invalid()", r"a\0b", "x" * 300])
def test_settings_of_the_wrong_type_do_not_stop_the_window(new_window, tmp_path, value):
    (tmp_path / "home").mkdir()
    lines = (f"{name}={value}\n" for name in ("geometry", "docks", "recent", "scheme", "version"))
    (tmp_path / "home" / "window.ini").write_text("[General]\n" + "".join(lines))
    window = new_window()
    window.tabs.open(GRID_SAMPLE)
    assert (window.settings.scheme, window.settings.recent[0]) == ("system", GRID_SAMPLE)
