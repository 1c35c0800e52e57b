"""How a workload is shown, in its tab and on the command line."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gemmscope.engine import Shape, load
from gemmscope.engine.domain.devices import Gpu
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.engine.workload.document import Workload
from gemmscope.engine.workload.entries import Entry, ShapelessKernel
from gemmscope.engine.workload.ran import RanKernel
from gemmscope.engine.workload.sources.source import Reading
from gemmscope.resources import SAMPLES

LIBRARY, LOG = SAMPLES / "synthetic-library", SAMPLES / "synthetic-llama.log"
KIND, SHAPE = GemmType("TN", "bf16").completed(), Shape(6144, 64, 4096)
MI300X = Gpu("gfx942", 304, "MI300X")
NAME = "Cijk_Alik_Bljk_BBS_BH_UserArgs_MT96x160x32_MI16x16x1_SN_MIWT3_5_SK0_WS64_WG32_8_1"
REPLAYED = ShapelessKernel(NAME, 4, 300e-6, "graph replay")


def workload(*entries, **more):
    return Workload(Reading(entries, **more), None)


def rows_of(found, selector=None):
    coverage = Coverage(found, selector)
    return coverage.columns.records(range(len(coverage.columns))), " ".join(coverage.notes())


def shown(view, name):
    model = view.panel.table.view.table_model
    (column,) = (each for each in model.columns if each.name == name)
    return [column.text(row) for row in model.rows]


@pytest.fixture
def selector():
    return load(LIBRARY).selector("MI300X", KIND)


@pytest.fixture
def trace():
    entry = Entry(SHAPE, KIND, 2, 50e-6, kernel_names=(NAME,), split=3)
    return workload(entry, shapeless=[REPLAYED], gpu=MI300X, gpu_seconds=1e-3)


def test_a_name_alone_explains_its_kernel(trace):
    (row, shapeless), notes = rows_of(trace)
    assert (row["ran"], row["ran_fill"], row["share"]) == ("96×160×32, MI 16×16, split 3", 0.4, pytest.approx(0.25))
    assert row["ran_cus"] == pytest.approx(64 * 3 / 304)
    assert [shapeless[key] for key in ("m", "total_us", "no_shape", "a_type")] == [None, 300, "graph replay", "bf16"]
    assert "on MI300X (gfx942:304). GEMM kernels take 400 µs, 40% of all GPU time." in notes


@pytest.mark.parametrize(
    ("name", "waves"),
    [
        (NAME, (2, 2)),
        ("Cijk_Alik_Bljk_HHS_BH_MT64x256x32_MI32x32x8x1_SN_TT2_64_WS64_WG32_8_1", (1, 4)),
        ("Cijk_Alik_Bljk_SB_MT64x64x8_SN_TT4_4_WG16_16_1", (1, 4)),
        ("Cijk_Alik_Bljk_BBS_BH_MT96x160x32_MI16x16x1_SN", None),
        ("Cijk_Alik_Bljk_BBS_BH_MT0x0x0_MI0x0x1_MIWT1_1", None),
        ("nvjet_tst_128x8", None),
    ],
)
def test_waves_are_drawn_only_where_the_name_gives_them(name, waves):
    tiling = RanKernel.named(name).tiling()
    assert (tiling and tiling.waves) == waves


@pytest.mark.parametrize(("name", "split"), [(NAME, None), (NAME.replace("SK0", "SK3"), 1)])
def test_cu_use_is_not_guessed(name, split):
    assert np.isnan(RanKernel.named(name, split).cu_use(SHAPE, MI300X))


def test_agreements_with_the_pick_are_counted(selector):
    table, solution = selector.origin(selector.explain(SHAPE).kernel)
    picked = "Cijk_Alik_Bljk_BBS_BH_MT{:.0f}x{:.0f}x{:.0f}".format(*table.macro_tiles[:, solution])
    entries = [
        Entry(SHAPE, KIND, 1, 1e-5, kernel_names=(picked,)),
        Entry(Shape(4096, 64, 4096), KIND, 1, 1e-5, kernel_names=(NAME,)),
        Entry(SHAPE, KIND, 1, 1e-5, kernel_names=(picked,), gpu=Gpu("gfx950", 256)),
    ]
    rows, notes = rows_of(workload(*entries), selector)
    assert [row["same"] for row in rows] == ["yes", "no", ""]
    assert "is the pick for 1 of 2 GEMMs. A mismatch means another build of the library, or an override." in notes
    assert "are from gfx950:256" in notes


def test_experts_and_another_librarys_times_get_no_pick(selector):
    entries = Entry(SHAPE, KIND, 1, 1e-5, 7, library="rocblas"), Entry(SHAPE, KIND, is_expert=True)
    (timed, expert), _ = rows_of(found := workload(*entries), selector)
    assert (timed["ran"], timed["us"], timed["kernel"]) == ("rocBLAS solution 7", 10, "")
    assert (expert["expert"], expert["kernel"]) == ("yes", "")
    assert Coverage(found, selector).worst(5) == []


def test_a_roofline_is_scaled_before_it_is_ranked_with_measured_times():
    rows, _ = rows_of(workload(Entry(SHAPE, KIND, 1, 1e-3), Entry(SHAPE, GemmType("NN", "bf16"), 3)))
    assert [(row["time"], row["share"]) for row in rows] == [
        ("measured", pytest.approx(0.25)),
        ("estimate", pytest.approx(0.75)),
    ]


def test_unsaid_types_and_unrated_gpus_give_no_time():
    (untyped, unrated), _ = rows_of(workload(Entry(SHAPE, GemmType()), Entry(SHAPE, KIND, gpu=Gpu("gfx999", 7))))
    assert (untyped["a_type"], untyped["kind"], untyped["us"], unrated["us"]) == ("", "not said", None, None)


def test_a_traces_tab_is_its_table_and_a_library_takes_its_gpu(window, settle, trace):
    window.tabs.show_document(trace)
    settle()
    view = window.view
    assert (view.panel.isVisible(), window.workload_panel.isVisible()) == (True, False)
    assert window.side_docks.docks[0].isHidden()
    assert "40% of all GPU time" in view.method.text()
    view.panel.table.view.selectRow(1)
    settle()
    assert "No shape: graph replay" in view.details.page.toPlainText()
    view.panel.table.view.selectRow(0)
    settle()
    assert (window.context.shape, view.details.drawing.tiling.waves) == (SHAPE, (2, 2))
    assert "Tile fill 40%" in view.details.page.toPlainText()
    window.tabs.open(LIBRARY)
    settle()
    assert (window.view.query.gpu.name, window.workload_panel.isVisible()) == ("MI300X", True)
    assert window.side_docks.docks[0].isVisible()


def test_kernels_without_shapes_are_a_workload_too(window, settle):
    tab = window.tabs.show_document(workload(shapeless=[REPLAYED]))
    window.tabs.open(LIBRARY)
    settle()
    window.view.query.gpus.setCurrentText(str(MI300X))
    settle()
    window.workload_panel.table.view.selectRow(0)
    window.tabs.setCurrentWidget(tab)
    settle()
    assert shown(window.view, "No shape") == ["graph replay"]
    window.view.panel.grouping.setCurrentText("Families")
    settle()
    assert not window.banner.isVisible()


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_table_swaps_m_and_n(window, settle, tmp_path, is_pasted):
    (path := tmp_path / "shapes.csv").write_text("M,N,K\n8,512,64\n")
    if is_pasted:
        QApplication.clipboard().setText(path.read_text())
        window.retuning.paste()
    else:
        window.tabs.open(path)
    settle()
    window.view.controls.swap.click()
    settle()
    assert (shown(window.view, "M"), window.tab.is_modified) == (["512"], False)
    window.tabs.reload()
    settle()
    assert shown(window.view, "M") == ["512"]


def test_a_model_is_edited_in_place_and_never_saved_over(qtbot, window, settle, tmp_path):
    sizes = {"hidden_size": 64, "intermediate_size": 192, "num_attention_heads": 4, "num_hidden_layers": 2}
    text = json.dumps(sizes | {"vocab_size": 1000, "model_type": "llama", "torch_dtype": "bfloat16"})
    (path := tmp_path / "config.json").write_text(text)
    window.tabs.open(path)
    settle()
    view, controls = window.view, window.view.controls
    controls.tokens.selectAll()
    qtbot.keyClicks(controls.tokens, "3")
    qtbot.keyClick(controls.tokens, Qt.Key.Key_Return)
    controls.tensor_parallel.setValue(2)
    settle()
    assert (set(shown(view, "N")), "96" in shown(view, "K")) == ({"3"}, True)
    controls.tensor_parallel.setValue(3)
    settle()
    assert controls.error.isVisible()
    assert "96" in shown(view, "K")
    assert not window.menus.by_name["Save"].isEnabled()
    assert not window.tab.save()
    assert path.read_text() == text


def test_a_tab_that_opens_behind_does_not_take_over_the_table(window, settle, trace):
    front = window.tabs.show_document(trace)
    settle()
    window.tabs.open(LOG)
    window.tabs.setCurrentWidget(front)
    settle()
    assert window.view.panel.coverage.workload is trace


def test_a_replays_tab_joins_its_capture(window, settle, answer_dialog, tmp_path):
    def saved(name, *events):
        events = [
            {"ph": "X", "cat": kind, "name": text, "ts": 1, "dur": 9, "args": more} for kind, text, more in events
        ]
        (tmp_path / name).write_text(json.dumps({"traceEvents": events}))
        return tmp_path / name

    link = {"External id": 1, "correlation": 1}
    inputs = {"Input Dims": [[96, 256], [256, 128]], "Input Strides": [[256, 1], [1, 256]]}
    operator = "cpu_op", "aten::mm", link | inputs | {"Input type": ["c10::BFloat16"] * 2}
    capture = saved("capture.json", operator, ("cuda_runtime", "hipExtModuleLaunchKernel", link | {"kernel": NAME}))
    graph = {"correlation": 7}
    window.tabs.open(saved("replay.json", ("cuda_runtime", "hipGraphLaunch", graph), ("kernel", NAME, graph)))
    settle()
    assert (shown(window.view, "M"), window.view.controls.capture.isVisible()) == ([""], True)
    answer_dialog(capture)
    window.view.controls.capture.click()
    settle()
    assert shown(window.view, "M") == ["128"]
    assert capture in window.tabs.input_files()
