import pytest
from PySide6.QtCore import Qt

from gemmscope.engine import Shape
from gemmscope.resources import SAMPLES
from gemmscope.widgets.blas.view import RulesView


@pytest.fixture
def path(tmp_path):
    text = (SAMPLES / "synthetic-rules.td").read_text().replace('input<"y">', "$y")
    (path := tmp_path / "rules.td").write_text(text)
    return path


def test_verify_leads_to_the_wrong_rule_and_its_line(qtbot, window, view, settle, path):
    assert view.routine.name == "gemm"
    qtbot.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert (view.routine.name, view.rules.currentText()) == ("gemv", "reverse beta")
    assert "The smallest failing call is gemv(" in view.rule_page.toPlainText()
    view.routines.select_rows([0])
    at = [each.code for each in window.problems.findings.problems].index("wrong-derivative")
    window.problems.view.row_activated.emit(at)
    assert (view.routine.name, view.rules.currentText()) == ("gemv", "reverse beta")
    assert "/* beta  */" in path.read_text().splitlines()[view.source.text.marked.start]


def click(qtbot, table, row):
    centre = table.visualRect(table.model().index(row, 0)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)


@pytest.mark.parametrize(
    ("row", "name", "rule"), [(0, "axpy", "forward"), (2, "gemm", "reverse B"), (3, "gemv", "reverse beta")]
)
def test_clicking_a_wrong_routine_opens_its_faulty_rule(qtbot, window, path, settle, row, name, rule):
    # The first of gemm's rules to fail is alpha's, but only in row-major calls.
    text = path.read_text().replace("(Shadow $alpha), $x,", "(Shadow $alpha), $y,")
    (other := path.with_name("more.td")).write_text(text.replace('transpose<"transa">, Char', "$transa, Char"))
    window.tabs.open(other)
    settle()
    view = window.findChildren(RulesView)[-1]
    view.verify()
    settle()
    click(qtbot, view.routines, 1)
    for _ in range(2):  # The second time, the routine is selected already.
        view.rules.setCurrentIndex(0)
        click(qtbot, view.routines, row)
        assert (view.routine.name, view.rules.currentText()) == (name, rule)
        assert f"{name}: {rule}" in view.rule_page.toPlainText()
        assert f"The smallest failing call is {name}(" in view.rule_page.toPlainText()
    settle()


def test_backward_gemms_are_added_once_and_get_kernels(window, view, settle):
    window.context.set_shape(Shape(6144, 64, 4096))
    view.transposes.setCurrentText("TN")
    settle()
    assert "dB 4096x64x6144 NN" in view.training_page.toPlainText()
    for _ in range(2):
        view.add_backward()
        settle()
    entries = window.context.workload.entries
    assert [(each.kind.transposes, each.calls) for each in entries] == [("TN", 1), ("NT", 1), ("NN", 1)]
    window.tabs.open(SAMPLES / "synthetic-gfx942-bf16-TN.yaml")
    settle()
    kernels = [record["kernel"] for record in window.workload_panel.coverage.columns.records([0, 1])]
    assert [kernel.startswith("#") for kernel in kernels] == [True, False]
