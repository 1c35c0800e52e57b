import json
import random

import numpy as np
import pytest

from gemmscope.engine import Shape, load
from gemmscope.engine.domain.recipes import parse_recipe
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.mlgo.edits import with_value
from gemmscope.engine.mlgo.tree import Key
from gemmscope.engine.readers import parse
from gemmscope.engine.sweep.candidates import searched_configs
from gemmscope.engine.sweep.fitting import Times, fit, traffic
from support import run

SMALL, LARGE = parse_recipe("reshaped-only-rhs:1,4,4,1,0,1,0"), parse_recipe("reshaped:4,4,4,1,1,0,0,1,0")


def times_of(shapes, configs, seconds, calls=None):
    calls = np.ones(len(shapes)) if calls is None else np.array(calls, float)
    return Times("f32", Sizes.stack(shapes), calls, configs, np.array(seconds, np.float32), lambda *_: np.nan)


def stepped(calls=None):
    """The small config wins a little up to M = 40, and loses a lot above it."""
    shapes = [Shape(m, 64, 64) for m in range(1, 51)]
    return times_of(shapes, [SMALL, LARGE], [[1, 1.1] if shape.m <= 40 else [3, 1] for shape in shapes], calls)


def test_the_fit_minimises_lost_time_and_not_wrong_labels():
    assert fit(stepped(), 1).single_config == LARGE
    assert fit(stepped([100] * 40 + [1] * 10), 1).single_config == SMALL
    fitted = fit(stepped(), ip="g77")
    assert fitted.leaves == 2
    assert fitted.single.share == pytest.approx(50 / 54)
    assert fitted.single.share < fitted.fitted.share
    assert [fitted.document.select(Shape(m, 64, 64), ip="g77", data_type="f32").value for m in (40, 41)] == [
        SMALL.family,
        LARGE.family,
    ]


def test_noise_scores_no_better_on_shapes_left_out():
    shapes, draw = [Shape(m, 64, 64) for m in range(1, 201)], np.random.default_rng(0)
    times = times_of(shapes, [SMALL, LARGE], draw.uniform(1, 2, (200, 2)))
    fitted = fit(times, ip="g77")
    assert fitted.fitted.share < times.score(times.under(fitted.document, Key("g77", "f32", "gemm-type"))).share - 0.01


@pytest.mark.parametrize("seed", range(8))
def test_acl_runs_a_measured_config_for_every_shape_within_the_budget(seed):
    draw, configs = random.Random(seed), searched_configs("f32", 12)
    shapes = [Shape(*(round(2 ** draw.uniform(0, 12)) for _ in "mnk"), draw.choice([1, 4])) for _ in range(150)]
    times = times_of(shapes, configs, np.random.default_rng(seed).uniform(1, 3, (150, 12)))
    budget = draw.choice([1, 2, 7, 32])
    document = parse(fit(times, budget, ip="g710").document.to_bytes())
    assert not [
        problem for problem in document.problems() if problem.severity != "note" and problem.code != "config-clamped"
    ]
    assert sum(len(tree.nodes) // 2 + 1 for tree in document.trees[1:]) <= budget
    assert not np.isnan(times.under(document, document.trees[0].key)).any()


def test_a_fitted_file_names_a_gpu_only_when_told_to():
    document = fit(stepped()).document
    assert {tree.key.ip for tree in document.trees} == {"unnamed"}
    named = parse(document.with_gpu_renamed("unnamed", "g77").to_bytes())
    assert (len(named.trees), named.problems()) == (3, [])


def test_nodes_count_their_shapes_and_lost_time():
    document = fit(times := stepped(), ip="g77").document
    families, small = document.tree(), document.tree(kind=SMALL.kind)
    assert traffic(times, document.selector(small)) == {0: (40, 0, 0)}
    spoilt = with_value(families, leaf := families.path_of(Shape(50, 64, 64))[-1], SMALL.family)
    found = traffic(times, document.with_trees(spoilt).selector(spoilt))
    assert (found[0], found[leaf]) == ((50, 20, 0), (10, 20, 0))


def test_a_config_that_was_never_timed_never_lowers_the_loss():
    shapes = [Shape(m, 64, 64) for m in range(1, 11)]
    times = times_of(shapes, [SMALL, parse_recipe("reshaped-only-rhs:2,4,4,1,0,1,0")], [[1, 9]] * 10)
    document = fit(times, ip="g77").document

    def root_with(m0):
        tree = with_value(document.tree(kind=SMALL.kind), 0, (m0, *SMALL.values[1:]))
        return traffic(times, document.with_trees(tree).selector(tree))[0]

    assert [root_with(m0).lost for m0 in (1, 2, 3)] == [0, 80, 80]
    assert str(root_with(3)) == "10 shapes, not timed"
    assert root_with(3).caption.startswith("The loss is unknown")


def test_the_report_tells_held_out_from_in_sample_and_admits_a_worse_fit():
    shapes, draw = [Shape(m, 64, 64) for m in range(1, 201)], np.random.default_rng(0)
    times = times_of(shapes, [SMALL, LARGE], draw.uniform(1, 2, (200, 2)))
    document = fit(times, ip="g77").document
    again = fit(times, current=document.selector(document.tree()))
    assert again.in_sample == again.current
    assert f"held-out: {again.fitted}; in-sample: {again.in_sample}" in str(again)
    assert str(again).startswith("The fit is worse than the open tree")
    assert again.to_data()["worse_than_current"] is True

    stump = fit(stepped(), 1, ip="g77").document
    better = fit(stepped(), current=stump.selector(stump.tree()))
    assert ("worse" in str(better), better.to_data()["worse_than_current"]) == (False, False)


def tuner_result(shape, config, **kernels):
    measurements = {f"OpenCLTimer/{name} GWS[4,4,1]": {"raw": raw, "unit": "ms"} for name, raw in kernels.items()}
    line = f"./benchmark_cl_gemm_reshaped --example_args={shape},{config},--type=f16,--tuner-mode=rapid --json-file=x"
    return json.dumps(
        {"CommandLine": line, "tests": {"Examples/benchmark_cl_gemm_reshaped": {"measurements": measurements}}}
    )


def test_tuner_results_import_and_fit_by_what_acl_would_run(capsys, tmp_path):
    for m in range(8, 13):
        for h0, multiply in ((2, 3.0), (4, 2.0), (64, 1.0)):
            text = tuner_result(
                f"{m},16,32,1",
                f"4,4,4,1,{h0},0,0,1,0",
                gemm_reshape_lhs_matrix_nt=[0.5, 0.5],
                gemm_mm_reshaped=[multiply] * 2,
            )
            (tmp_path / f"{m}-{h0}.mlgo_benchmark").write_text(text)
    out = run(
        capsys, "tune", "--import", tmp_path, "--fit", path := tmp_path / "fitted.mlgo", "--for-gpu", "g77", "--json"
    )[1]
    # ACL cuts h0 = 64 down to 4, so the tuner's faster run with 64 is of a kernel that no file can get.
    assert sorted({cell["median_s"] for cell in json.loads(out)["cells"]}) == pytest.approx([2.5e-3, 3.5e-3])
    document = load(path)
    assert document.selector(document.tree()).facts(None, Shape(9, 16, 32))["runs"]["config"]["h0"] == 4
    assert document.tree().key.data_type == "f16"


def test_tuner_config_files_import_and_bad_ones_are_named(capsys, tmp_path):
    entry = {"GEMMConfig": "4,4,4,1,True,False,False", "OpenCL_Timer_ms_reshape": "0", "OpenCL_Timer_ms_kernel": "1.5"}
    (path := tmp_path / "gemm_config_reshapedonlyrhs.json").write_text(json.dumps({"100,100,30,1,f32": [entry]}))
    assert "100x100x30: fastest only-rhs 4×4×4 h1 R, 1.5 ms" in run(capsys, "tune", "--import", tmp_path)[1]
    for text in ("[1]", "{", json.dumps({"1,2,3,1,f32": [entry | {"OpenCL_Timer_ms_kernel": "nan"}]})):
        path.write_text(text)
        status, _, error = run(capsys, "tune", "--import", path)
        assert (status, path.name in error) == (2, True)
