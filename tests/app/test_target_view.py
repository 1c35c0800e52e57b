import pytest

from gemmscope.engine import Shape, load
from gemmscope.engine.target.build import Kernel
from support import NEAREST_SAMPLE


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "board.target").write_bytes(b"llvm -mcpu=cortex-m55\r\n")
    return path


def test_typing_converting_undoing_and_saving(window, view, settle, path):
    assert [pane.listing.instruction_set for pane in view.panes] == ["MVE", "scalar FPU"]
    view.editor.setPlainText("llvm -<b>x")
    settle()
    assert "column 6: kind llvm has no option '<b>x'" in view.panes[0].figures.toPlainText()
    assert not window.tab.is_modified
    view.editor.setPlainText("llvm -mcpu=cortex-m55 -mattr=+nomve")
    settle()
    assert "+nomve appears in mattr" in view.facts.toPlainText()
    assert (view.panes[0].listing.instruction_set, window.tab.problems.count) == ("scalar FPU", 1)
    view.write_json()
    window.tabs.save()
    assert path.read_bytes() == b'{"kind": "llvm", "mcpu": "cortex-m55", "mattr": ["+nomve"]}\r\n'
    window.tabs.step_history(-1)
    assert view.editor.toPlainText() == "llvm -mcpu=cortex-m55 -mattr=+nomve"
    assert load(path).target == window.tab.document.target


def test_a_new_target_compiles_and_exports_the_selected_kernel(window, settle, answer_dialog, tmp_path):
    window.tabs.open(NEAREST_SAMPLE)
    window.context.set_shape(Shape(96, 64, 80))
    settle()
    choice = window.view.choices()[0]
    window.menus.by_name["New target"].trigger()
    settle()
    pane = window.view.panes[0]
    assert (pane.build.kernel, pane.build.shape) == (Kernel.of(choice), choice.shape)
    answer_dialog(tmp_path / "kernel.o")
    window.export_menu.aboutToShow.emit()
    next(action for action in window.export_menu.actions() if "object file" in action.text()).trigger()
    settle()
    assert (tmp_path / "kernel.o").read_bytes() == pane.listing.object_code
