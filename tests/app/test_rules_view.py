import pytest
from PySide6.QtCore import Qt

from gemmscope.engine import Shape
from gemmscope.resources import SAMPLES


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
    window.open(SAMPLES / "synthetic-gfx942-bf16-TN.yaml")
    settle()
    kernels = [record["kernel"] for record in window.workload_panel.coverage.columns.records([0, 1])]
    assert [kernel.startswith("#") for kernel in kernels] == [True, False]
