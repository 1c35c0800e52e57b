"""A workload's verdict: what looks recoverable, in the engine, on the command line and in its tab."""

import json

import numpy as np
import pytest

from gemmscope.app.cli import main
from gemmscope.engine import Shape, estimate_seconds, load
from gemmscope.engine.domain.devices import Gpu
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.engine.workload.document import Workload
from gemmscope.engine.workload.entries import Entry
from gemmscope.engine.workload.gpus import default_gpu
from gemmscope.engine.workload.report import markdown
from gemmscope.engine.workload.sources.source import Reading
from gemmscope.engine.workload.verdict.curves import curves_of
from gemmscope.resources import SAMPLES

LIBRARY, LOG = SAMPLES / "synthetic-library", SAMPLES / "synthetic-llama.log"
KIND, MI300X = GemmType("TN", "bf16").completed(), Gpu("gfx942", 304, "MI300X")
WIDE = "Cijk_Alik_Bljk_BBS_BH_UserArgs_MT256x256x64_MI16x16x1_SN"
THIN, SQUARE = Shape(4096, 8, 8192), Shape(8192, 8192, 8192)


def ran(shape, calls=1, slowdown=1.0, **more):
    seconds = slowdown * estimate_seconds(WIDE, shape, device="MI300X", split=1)
    return Entry(shape, KIND, calls, seconds, kernel_names=(WIDE,), split=1, **more)


def covered(*entries, selector=None, gpu=MI300X):
    return Coverage(Workload(Reading(entries, gpu=gpu), None), selector)


def printed(capsys, *arguments):
    assert not main(list(map(str, arguments)))
    return capsys.readouterr().out


@pytest.fixture
def selector():
    return load(LIBRARY).selector("MI300X", KIND)


def test_a_trace_alone_ranks_recoverable_time_before_share():
    found = covered(ran(SQUARE, 10), ran(THIN, 10))
    assert found.share[0] > found.share[1]
    assert (found.worst(2), found.recoverable[0]) == ([1, 0], 0)
    assert 0 < found.recoverable[1] < 10 * found.seconds[1] * (1 - found.roofline_share[1])
    assert found.findings[1].reason == "Its tiles are only 3% full"
    assert found.verdict.endswith("looks recoverable, in 1 GEMM.")
    assert "compared with usual tilings" in found.method[0]


def test_no_gain_is_named_over_a_time_that_is_already_better():
    assert covered(ran(THIN, slowdown=0.05)).recoverable[0] == 0


def test_measured_times_recalibrate_the_estimates():
    shapes = [Shape(4096, 512 * count, 4096) for count in range(1, 9)]
    untimed = ran(SQUARE)._replace(seconds=None)
    found = covered(*(ran(shape, slowdown=2) for shape in shapes), untimed)
    assert found.seconds[-1] == pytest.approx(2 * ran(SQUARE).seconds, rel=0.01)
    assert "8 of your times. On those held out, the median error is 0% (it was 50%)" in " ".join(found.method)


def test_the_model_times_a_librarys_picks_and_tuned_shapes_can_be_worst(selector):
    tuned = next(selector.searches()).table.selector().tuned_sizes().shape(0)
    found = covered(Entry(SQUARE, KIND), Entry(tuned, KIND, 1000, 1.0), selector=selector)
    assert (found.assessment.distance[1], found.worst(1)) == (0, [1])
    assert found.is_modelled[0]
    assert found.seconds[0] > found.assessment.seconds[0]


def test_tunableops_default_stands_beside_no_pick(selector):
    found = covered(Entry(THIN, KIND, 1, 1e-4, kernel_names=("TunableOp Default",)), selector=selector)
    assert (found.assessment.kernels[0], found.assessment.sources[0]) == ("", "not asked: PyTorch's default ran it")


def test_nvidias_times_are_not_judged_as_amds(selector):
    hopper = Gpu("sm_90", 132, "NVIDIA H100")
    found = covered(Entry(THIN, KIND, 1, 1e-3), selector=selector, gpu=hopper)
    assert default_gpu(found.workload, [hopper, MI300X]) is None
    assert np.isnan([found.recoverable[0], found.roofline_share[0]]).all()
    assert "there is no estimate for nvidia h100" in found.method[0].lower()


def test_a_cliff_is_where_one_more_token_starts_another_round():
    found = covered(ran(Shape(256 * 304, 256, 8192)))
    cliff = curves_of(found, [0], 0).cliffs[0]
    assert cliff.tokens == (256, 257)
    assert cliff.seconds[1] > 1.25 * cliff.seconds[0]


def test_a_layers_name_stays_text_in_markdown():
    found = covered(ran(THIN, layer="a|b <img> [x](y) #12"))
    text = markdown(found, found.columns, [0], 10)
    assert "| `a\\|b` `<img>` `[x](y)` `#12` |" in text
    assert f"**{found.verdict}**" in text


def test_the_command_opens_with_the_verdict(capsys):
    arguments = "workload", LOG, LIBRARY, "--device", "MI300X"
    data = json.loads(printed(capsys, *arguments, "--json"))
    assert printed(capsys, *arguments).splitlines()[0] == data["verdict"]["text"]
    saved = [row["recoverable_us"] or 0 for row in data["rows"]]
    assert saved == sorted(saved, reverse=True)
    assert sum(saved) == pytest.approx(data["verdict"]["recoverable_us"])
    assert saved[0] > 0


def test_the_tab_chooses_a_library_and_reports_as_the_command_does(window, settle, answer_dialog, capsys, tmp_path):
    window.tabs.open(LIBRARY)
    tab = window.tabs.open(LOG)
    settle()
    view = window.view
    view.library.setCurrentText("MI300X (gfx942:304) in synthetic-library")
    settle()
    assert (window.tab, "looks recoverable" in view.headline.text()) == (tab, True)
    assert list(view.chart.curves.lines) == ["The pick", "Best usable kernel", "Roofline"]
    answer_dialog(tmp_path / "window.md")
    window.context.report_requested.emit()
    settle()
    arguments = "workload", LOG, LIBRARY, "--device", "MI300X"
    printed(capsys, *arguments, "-o", tmp_path / "command.md")
    text = printed(capsys, *arguments, "--markdown")
    assert (tmp_path / "window.md").read_text() == (tmp_path / "command.md").read_text() == text
    view.library.setCurrentText("No library")
    settle()
    assert view.panel.coverage.selector is None
