import shutil

from gemmscope.app.window.comparing import compare_with_older
from gemmscope.engine import load
from gemmscope.engine.requests.query import Query
from gemmscope.resources import SAMPLES
from gemmscope.widgets.common.document_view import ViewOptions
from gemmscope.widgets.diff.view import DiffView


def test_a_folder_comparison_opens_on_the_workloads_gemms(window, settle, answer_dialog, tmp_path):
    new = shutil.copytree(SAMPLES / "synthetic-library", tmp_path / "new")
    shutil.copy(SAMPLES / "synthetic-retune.yaml", new / "gfx942/Equality/Cijk_Alik_Bljk_BBS_BH.yaml")
    window.context.set_workload(load(SAMPLES / "synthetic-llama.log"))
    window.tabs.open(new)
    settle()
    window.view.set_options(
        ViewOptions(Query(device="MI300X", types="bf16", transposes="TN"), True, None, None, False, False, None)
    )
    settle()
    answer_dialog(SAMPLES / "synthetic-library")
    compare_with_older(window.tabs)
    settle()
    view = window.view
    assert isinstance(view, DiffView)
    assert view.pages.currentWidget() is view.impact
    assert "the kernel changes for" in view.impact.headline.text()
    table = view.impact.table
    count = table.view.model().rowCount()
    table.filter.setText("28672x16x")
    settle()
    assert count > table.view.model().rowCount() == 1
    table.view.selectRow(0)
    assert str(window.context.shape) == "28672x16x4096"
    view.pages.setCurrentIndex(1)
    assert "sizes added" in view.explanation.toPlainText()


def test_two_results_compare_by_measured_time(window, settle, answer_dialog, tmp_path):
    for name, milliseconds in (("old.csv", 1), ("new.csv", 2)):
        (tmp_path / name).write_text(f"GemmTunableOp_Half_NN,nn_16_64_64,Gemm_Rocblas_2,{milliseconds}\n")
    window.tabs.open(tmp_path / "new.csv")
    settle()
    answer_dialog(tmp_path / "old.csv")
    window.menus.by_name["Compare with an older version"].trigger()
    settle()
    assert "1 ms → 2 ms (+100.0%)" in window.view.impact.headline.text()
