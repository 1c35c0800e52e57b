import json
import threading

import msgpack
import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.bench.benchmark import BenchOptions, benchmark, tasks_for
from gemmscope.engine.bench.sampling import in_turn
from gemmscope.engine.domain.gemm import Operation, Schedule
from gemmscope.engine.domain.timing import Timing
from gemmscope.engine.plumbing.child import ChildError, waited
from support import GRID_SAMPLE, NEAREST_SAMPLE, dumped, logic, logic_data, run, solution

RECIPES = {"ours": Schedule(64, 64, 32, 32, 32)}


def test_benchmark_is_checked_timed_and_labelled():
    recipes = RECIPES | {"other": Schedule(16, 16, 1, 16, 16)}
    result = benchmark(Operation("f8", "TN", "column"), Shape(100, 37, 65, 2), recipes)
    assert len(result.timings[0].samples) == len(result.timings[1].samples) == len(result.baseline.samples) >= 5
    assert 0 < result.timings[0].facts["largest_error"] < 1e-5
    assert min(result.roof.gflops, result.roof.gb_per_s) > 0
    assert "Stand-in" in str(result)
    assert "ran as f32, not f8" in str(result)


def test_cold_caches_are_offered():
    result = benchmark(Operation(), Shape(4, 64, 64), RECIPES, BenchOptions(cold=True))
    assert result.facts["cold"]
    assert "cold caches" in result.caveat


def test_limits_on_memory_and_time():
    with pytest.raises(InputError, match="of memory"):
        benchmark(Operation(), Shape(10**6, 10**6, 10**6), RECIPES)
    with pytest.raises(ChildError, match="time limit"):
        benchmark(Operation(), Shape(512, 512, 512), RECIPES, BenchOptions(time_limit=0.01))


def test_samples_that_overlap_our_own_work_are_taken_again():
    def work():
        while not done.is_set():
            pass

    done = threading.Event()
    (busy := threading.Thread(target=work)).start()
    try:
        result = benchmark(Operation(), Shape(64, 64, 64), RECIPES)
    finally:
        done.set()
        busy.join()
    assert result.timings[0].facts["retaken"] > 0


def test_one_measurement_runs_at_a_time_on_each_device():
    first, second, elsewhere = (in_turn(hardware, iter(["step"])) for hardware in ("cpu", "cpu", "gpu0"))
    assert [next(first), next(second), next(elsewhere)] == ["step", None, "step"]
    assert (list(first), list(second), list(elsewhere)) == ([], ["step"], [])


def test_only_narrow_intervals_that_overlap_tie():
    def timing(median, scatter):
        return Timing("", "", 1, (median - scatter, median, median + scatter))

    assert timing(1, 0.03).against(timing(1.04, 0.03)) == "tie"
    assert timing(1, 0.1).against(timing(1.1, 0.1)) == "1.10× (noisy)"
    assert Timing("", "", 1, (1.1, 21, 90)).against(timing(1, 0.001)) == "0.048× (noisy)"
    assert timing(1, 0.001).against(timing(1.1, 0.001)) == "1.10×"


def test_a_missing_back_end_says_how_to_get_it(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    out = run(capsys, "backends")[1]
    assert all(words in out for words in ("cpu:0", "pocl-opencl-icd", "install ROCm's hipBLASLt clients"))
    status, _, error = run(capsys, "bench", GRID_SAMPLE, "64x64x512", "--backend", "hipblaslt-bench")
    assert (status, "--set hipblaslt-bench" in error) == (2, True)


def test_a_client_can_be_named_in_the_settings(capsys, amd, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert (
        "rocblas-bench:1    Test GPU 1 gfx942"
        in run(capsys, "backends", "--set", "rocblas-bench", amd.with_name("rocblas-bench"))[1]
    )
    found = json.loads(run(capsys, "bench", NEAREST_SAMPLE, "512x512x512", "--cold", "--json")[1])
    assert (found["backend"], found["stand_in"]) == ("rocblas-bench", False)
    assert "--flush_memory_size" in amd.read_text()
    assert run(capsys, "backends", "--set", "rocblas-bench", amd)[0] == 2


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        (None, "installed library's pick"),
        ({}, "#1 64×64×32 (installed library's pick)"),
        ({"libraryLogicIndex": 0}, "installed library's pick"),
        ({"name": "Cijk_Alik_Bljk_BBS_BH_MT64x64x32_SN_GSU1_of_another_build"}, "installed library's pick"),
        ({"problemType": {"aType": "Half", "bType": "Half", "dType": "Half"}}, "installed library's pick"),
    ],
)
def test_amds_time_is_credited_only_through_a_compiled_library(capsys, amd, tmp_path, monkeypatch, changes, name):
    monkeypatch.setenv("HIPBLASLT_TUNING_FILE", "precious.txt")
    solutions = [solution(MacroTile0=tile, SolutionIndex=at, GlobalSplitU=1) for at, tile in enumerate([128, 64])]
    problem = {"DataType": 7, "DestDataType": 7, "ComputeDataType": 0, "TransposeA": True}
    (path := tmp_path / "a.yaml").write_bytes(
        dumped(logic_data(solutions, [[[8, 8, 1, 8], [0, 0.0]]], problem=problem))
    )
    if changes is not None:
        compiled = {"index": 500, "libraryLogicIndex": 1, "name": "Cijk_Alik_Bljk_BBS_BH_MT64x64x32_SN_GSU1"}
        compiled["problemType"] = dict.fromkeys(("aType", "bType", "dType"), "BFloat16")
        (folder := tmp_path / "rocm/lib/hipblaslt/library").mkdir(parents=True)
        (folder / "TensileLibrary_gfx942.dat").write_bytes(msgpack.packb({"solutions": [compiled | changes]}))
    found = json.loads(run(capsys, "bench", path, "1000x1000x1000", "--json")[1])
    (timing,) = found["timings"]
    assert (timing["name"], timing["index"], timing["median_s"]) == (name, 500, pytest.approx(1e-5))
    assert timing["kernel_name"].startswith("Cijk_Alik")
    assert "precious" not in amd.read_text()


def test_two_kernels_with_one_label_are_both_timed():
    files = [logic([solution(GlobalSplitU=split)], [[[64, 64, 1, 64], [0, 1.0]]]) for split in (1, 2)]
    choices = [file.selector().choice(0, Shape(64, 64, 64)) for file in files]
    assert choices[0].label == choices[1].label
    (task,) = tasks_for(choices, BenchOptions())
    *_, measurement = waited(task.start())
    assert ["split-K 2" in timing.detail for timing in measurement.timings] == [False, True]
