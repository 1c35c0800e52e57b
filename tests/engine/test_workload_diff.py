import json

import pytest

from gemmscope.engine.diff.kernels import name_differences
from support import dumped, logic_data, run, solution

SMALL, LARGE = solution(MacroTile0=16, MacroTile1=16, DepthU=16), solution(MacroTile0=128, MacroTile1=128, DepthU=32)
NAME = "Cijk_Ailk_Bljk_HHS_BH_MT{}x64x32_MI16x16x16x1_SE_GSU1_ISA90a_{}WG16_4_1_WGM{}"


def table(solutions, picks, kind="Equality", architecture="gfx942"):
    rows = [[[size, size, 1, size], [position, 100.0 + position]] for size, position in picks.items()]
    return dumped(logic_data(solutions, rows, kind, architecture=architecture))


EXACT, GRID = table([SMALL, LARGE], {64: 0, 4096: 1}), table([SMALL, LARGE], {64: 0, 4096: 0}, "GridBased")
OLD = {"exact": EXACT, "grid": GRID, "other": table([SMALL, LARGE], {64: 0}, architecture="gfx1100")}


@pytest.fixture
def diff(tmp_path, capsys):
    (shapes := tmp_path / "shapes.csv").write_text("m,n,k\n64,64,64\n4096,4096,4096\n")

    def compared(new, *options, workload=shapes, member=""):
        for side, files in (("old", OLD), ("new", new)):
            (tmp_path / side).mkdir(exist_ok=True)
            for name, content in files.items():
                (tmp_path / side / f"{name}.yaml").write_bytes(content)
        sides = tmp_path / "old" / member, tmp_path / "new" / member
        return run(capsys, "diff", *sides, *(["--workload", workload] if workload else []), *options)

    return compared


@pytest.mark.parametrize(
    "changed",
    [
        {"other": table([SMALL, LARGE], {64: 1}, architecture="gfx1100")},
        {"grid": table([SMALL, LARGE], {64: 1, 4096: 1}, "GridBased")},
        {"exact": table([LARGE, SMALL], {64: 1, 4096: 0})},
    ],
    ids=["another GPU", "shadowed rows", "other positions"],
)
def test_what_leaves_the_picks_alone_is_no_change(diff, changed):
    status, out, _ = diff(OLD | changed, "--device", "MI300X")
    assert (status, out.splitlines()[0]) == (0, "On MI300X, nothing changes: the kernel stays the same for 2 GEMMs.")
    assert json.loads(diff(OLD | changed, "--device", "MI300X", "--json")[1])["workload"] == []


def test_a_deleted_file_counts_where_the_next_table_picks_another_kernel(diff):
    status, out, _ = diff({"grid": GRID}, "--device", "MI300X", "--json")
    (row,) = json.loads(out)["workload"]
    assert (status, row["m"], row["n"], row["k"], row["batch"]) == (1, 4096, 4096, 4096, 1)
    assert row["estimated_change"] > row["error"] > 0
    assert row["share"] > 0.9
    for options in ([], ["--markdown"]):
        text = diff({"grid": GRID}, "--device", "MI300X", *options)[1]
        assert all(part in text for part in ("Estimated change", "#1 128×128×32", "#0 16×16×16", "slower (±"))


def test_a_gpu_that_the_upgrade_drops_loses_its_picks_and_has_no_estimate(diff):
    (row,) = json.loads(diff({"grid": GRID}, "--device", "gfx1100", "--json")[1])["workload"]
    assert (row["m"], row["new_kernel"], row["estimated_change"]) == (64, "no table", None)


def test_a_gpu_with_no_table_is_not_told_that_nothing_changes(diff, tmp_path):
    (shapes := tmp_path / "doubles.log").write_text("rocblas-bench -f gemm -r f64_r -m 64 -n 64 -k 64\n")
    assert "no GEMM of the workload could be compared" in diff(OLD, "--device", "MI300X", workload=shapes)[1]


def test_an_unknown_pick_is_not_a_change(diff):
    status, out, _ = diff(OLD | {"exact": EXACT.replace(b"100.0", b"[100.0")}, "--device", "MI300X")
    assert (status, "the kernel changes" in out) == (0, False)
    assert "2 GEMMs left out: the new side's pick is unknown." in out


def test_without_a_device_folders_compare_file_by_file(diff):
    status, out, err = diff({"grid": GRID})
    assert (status, out.count("file removed\n"), "--device" in err) == (1, 2, True)
    assert "other.yaml" not in diff({"grid": GRID}, "--device", "MI300X", workload=None)[1]


def test_single_files_give_the_table_and_their_scores(diff):
    new = {"exact": table([SMALL, LARGE], {64: 1, 4096: 1})}
    found = json.loads(diff(new, "--json", member="exact.yaml")[1])
    assert [row["m"] for row in found["workload"]] == [64]
    assert found["files"][0]["changes"][0]["scores"] == [100, 101]
    assert "score 100 → 101" in diff(new, member="exact.yaml")[1]
    assert diff(new, "--device", "gfx90a:77", member="exact.yaml")[0] == 2


def test_a_model_is_a_workload(diff, tmp_path):
    sizes = {"hidden_size": 4096, "intermediate_size": 8192, "num_attention_heads": 32, "num_hidden_layers": 2}
    (model := tmp_path / "config.json").write_text(json.dumps(sizes | {"model_type": "llama", "vocab_size": 32000}))
    status, out, _ = diff(OLD, "--device", "MI300X", "--tokens", "1,4096", "--tensor-parallel", "2", workload=model)
    assert (status, "10 GEMMs" in out) == (0, True)


@pytest.mark.parametrize("option", [["--tokens", "1"], ["--generation", "7.2"], ["--ip", "g77"]])
def test_an_option_that_would_be_ignored_is_refused(diff, option):
    assert diff(OLD, *option, workload=None)[0] == 2


def test_another_builds_spelling_is_the_same_kernel():
    old = NAME.format(64, "", 1)
    assert name_differences(old, NAME.format(64, "PKA0_SLW1_", 1)) == []
    assert name_differences(old, NAME.format(64, "SLW1_", 8)) == ["WGM 1 → 8"]
    assert name_differences(old, NAME.format(32, "", 1)) == ["tile 64×64×32 → 32×64×32"]


def test_two_results_compare_by_measured_time_and_kernel(tmp_path, capsys):
    def results(name, rows):
        lines = [f"GemmTunableOp_Half_NN,nn_{m}_64_64,{kernel},{ms}" for m, kernel, ms in rows]
        (tmp_path / name).write_text("\n".join(["Validator,PT_VERSION,2.5.0", *lines, ""]))
        return tmp_path / name

    old = results("old.csv", [(8, "Gemm_Rocblas_1", 1), (16, "Gemm_Rocblas_2", 1), (32, "Gemm_Rocblas_2", 1)])
    new = results("new.csv", [(8, "Gemm_Rocblas_7", 1), (16, "Gemm_Rocblas_2", 2), (64, "Gemm_Rocblas_2", 1)])
    status, out, _ = run(capsys, "diff", old, new, "--json")
    found = json.loads(out)
    assert (status, found["workload"]) == (1, [])
    assert [(row["m"], row["verdict"]) for row in found["timings"]] == [
        (16, "2.00× slower"),
        (8, "within 5%"),
        (32, "only in the old"),
        (64, "only in the new"),
    ]
    assert "2 ms → 3 ms (+50.0%)" in found["headline"]
    assert run(capsys, "diff", old, old)[0] == 0


def test_kernels_with_no_shape_are_paired_across_builds(tmp_path, capsys):
    for side, spelling, nanoseconds in (("old", "", 1000), ("new", "SLW1_", 3000)):
        row = f'"{NAME.format(64, spelling, 1)}",2,{2 * nanoseconds},{nanoseconds},100'
        (tmp_path / f"{side}.csv").write_text(f'"Name","Calls","TotalDurationNs","AverageNs","Percentage"\n{row}\n')
    _, out, _ = run(capsys, "diff", tmp_path / "old.csv", tmp_path / "new.csv", "--json")
    (row,) = json.loads(str(out))["timings"]
    assert (row["m"], row["verdict"], row["differences"]) == (None, "3.00× slower", [])
