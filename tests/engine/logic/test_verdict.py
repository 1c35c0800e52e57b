import csv
import json
import lzma
from collections import defaultdict
from itertools import permutations

import numpy as np
import pytest

from gemmscope.engine import Shape, load
from gemmscope.engine.bench.benchmark import BenchOptions, tasks_for
from gemmscope.engine.domain.devices import Gpu
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.domain.shape_map import Axis, Plane, compute_map
from gemmscope.engine.estimates.model import TimeModel
from gemmscope.engine.logic.advising.advice import exceeds_error
from gemmscope.engine.logic.advising.ratings import rated
from gemmscope.engine.logic.advising.selector import LOSS
from gemmscope.engine.logic.listings import solution_columns
from gemmscope.engine.logic.parts.kernel_name import KernelName
from gemmscope.engine.logic.parts.traits import traits_of_name
from gemmscope.engine.plumbing.child import waited
from support import GRID_SAMPLE, SHARED, dumped, logic, logic_data, needs_shared, run, solution

LARGE = Shape(8192, 8192, 4104)
ROWS = [[[8192, 8192, 1, 4104], [0, 1.0]]]


def tiled(size, **more):
    return solution(MacroTile0=size, MacroTile1=size, MatrixInstruction=[16, 16, 16, 1], **more)


def test_a_bad_pick_gets_an_alternative_and_a_good_one_does_not():
    bad = logic([tiled(16), tiled(256)], ROWS).selector().verdict(LARGE)
    pick, alternative = bad.facts["pick"], bad.facts["alternative"]
    assert alternative["solution"] == bad.statements[1].kernel == 1
    assert alternative["speedup"] == pytest.approx(pick["seconds"] / alternative["seconds"], rel=1e-4)
    assert "worth timing" in bad.statements[1].text
    assert bad.lead.startswith("Estimated")
    assert f"±{pick['error_p90']:.0%}" in bad.lead
    good = logic([tiled(256), tiled(16)], ROWS).selector().verdict(LARGE)
    assert good.facts["alternative"] is None
    assert pick["roofline_share"] < good.facts["pick"]["roofline_share"] <= 1


def test_an_unusable_kernel_is_no_alternative():
    selector = logic([tiled(16), tiled(256, AssertSummationElementMultiple=64)], ROWS).selector()
    assert selector.verdict(LARGE).facts["alternative"] is None
    assert selector.allowing([True, True]).verdict(LARGE).facts["alternative"]["solution"] == 1


def test_a_library_offers_a_kernel_from_a_table_that_the_pick_never_reached(capsys, tmp_path):
    (tmp_path / "exact.yaml").write_bytes(dumped(logic_data([tiled(16)], ROWS, "Equality")))
    (tmp_path / "grid.yaml").write_bytes(dumped(logic_data([tiled(256)], ROWS)))
    found = json.loads(run(capsys, "select", tmp_path, LARGE, "--device", "MI300X", "--json")[1])
    assert (found["file"], found["estimate"]["alternative"]["file"]) == ("exact.yaml", "grid.yaml")
    lines = run(capsys, "select", tmp_path, LARGE, "--device", "MI300X")[1].splitlines()
    assert [line.strip() for line in lines[1:5]] == found["explanation"]["verdict"]
    assert lines[3].endswith("It is in grid.yaml.")


def test_an_unfitted_architecture_says_why_it_has_no_estimate():
    document = logic([tiled(16)], ROWS, architecture="gfx1100")
    selector = document.selector()
    assert "fitted only on" in selector.verdict(LARGE).lines[0]
    assert LOSS not in selector.colourings()
    columns = rated(solution_columns(document), selector, LARGE)
    assert (columns["Estimated µs"].text(0), columns["Fill"].text(0)) == ("", "100%")


@pytest.mark.parametrize("kind", ["GridBased", "Equality", "FreeSize"])
def test_solutions_are_rated_for_the_shape(kind):
    solutions = [tiled(96), tiled(256), tiled(128, AssertSummationElementMultiple=64)]
    document = logic(solutions, None if kind == "FreeSize" else ROWS, kind)
    columns = rated(solution_columns(document), selector := document.selector(device="MI300X"), LARGE)
    assert columns.arrange("Usable=yes", "Estimated µs").tolist() == [1, 0]
    assert "64" in columns["Usable"].text(2)
    assert columns["Estimated µs"].text(2) == ""
    assert columns["Fill"].values[0] == pytest.approx((8192 / (86 * 96)) ** 2)
    assert columns["CU use"].values[1] == pytest.approx(1024 / (4 * 304))
    assert selector.verdict(LARGE).facts["alternative" if kind == "FreeSize" else "pick"]


def test_a_coarse_loss_map_gives_each_block_the_answer_for_its_own_shape():
    solutions = [tiled(16 * (1 + at % 16), DepthU=16 * (1 + at // 16)) for at in range(128)]
    selector = logic(solutions, ROWS).selector()
    found = compute_map(selector, Plane(Axis("m", 4, 14, 300), Axis("n", 4, 14, 200), LARGE, LOSS))
    assert found.layer.values.shape == (200, 300)
    assert len(set(found.xs)) * len(set(found.ys)) <= selector.most_shapes(LOSS) < 200 * 300
    for x, y in [(299, 199), (150, 180), (250, 99)]:
        speedup = selector.verdict(found.shape_at(x, y)).facts["alternative"]["speedup"]
        assert found.layer.values[y, x] == pytest.approx(100 * (speedup - 1), rel=1e-3)


def test_a_benchmark_opens_with_the_estimate_and_not_the_stand_in():
    selector, shape = load(GRID_SAMPLE).selector(device="MI300X"), Shape(64, 64, 64)
    (task,) = tasks_for([selector.choice(selector.pick(shape).solution, shape)], BenchOptions("cpu"))
    *_, measurement = waited(task.start())
    lines = str(measurement).splitlines()
    assert "estimated" in lines[1]
    assert "stand-in" in lines[3]
    (estimate,) = measurement.to_data()["estimates"]
    assert estimate["seconds"] == pytest.approx(selector.verdict(shape).facts["pick"]["seconds"])


@needs_shared
def test_nine_in_ten_named_gains_were_measured_to_be_real():
    rivals = defaultdict(list)
    with lzma.open(SHARED / "corpus/measured/check.csv.xz", "rt", newline="") as lines:
        for row in csv.DictReader(lines):
            name = KernelName.parse(row["kernel"])
            if row["cu_count"] and name and (traits := traits_of_name(name, int(float(row["split"] or 0)))):
                gpu = Gpu(row["arch"], int(float(row["cu_count"])))
                gemm_type = GemmType(row["transposes"], row["a_type"], output_type=row["d_type"]).completed()
                shape = Shape(*(int(row[axis]) for axis in Sizes._fields))
                rivals[gpu, gemm_type, shape, row["source"], row["group"], row["bias"]].append(
                    (traits, float(row["us"]))
                )
    gains = []
    for (gpu, gemm_type, shape, *_), timed in rivals.items():
        if len(timed) > 1:
            model = TimeModel(gpu, gemm_type)
            errors = model.errors(is_lite=timed[0][0].is_lite)
            times = [(model.estimate(traits, Sizes.of(shape)).seconds[0], us) for traits, us in timed]
            gains += [
                own[1] / other[1] for own, other in permutations(times, 2) if exceeds_error(own[0] / other[0], errors)
            ]
    real = np.greater(gains, 1)
    print(f"{real.sum():,} of {len(real):,} named gains are real ({real.mean():.1%})")
    assert len(real) >= 100
    assert real.mean() >= 0.9
