import csv
import json
import os
import subprocess

import pytest
import yaml
from libraries import TUNED, lite_install, write_logic

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.gemm import Operation
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.readers import parse
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.resources import SAMPLES
from support import SHARED, mlgo, needs_shared, run

CORPUS = SHARED / "corpus" / "workloads"
LIBRARY, LLAMA_LOG = SAMPLES / "synthetic-library", SAMPLES / "synthetic-llama.log"
BF16 = "--a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r --compute_type f32_r"
CALL = f"hipblaslt-bench --api_method c -m 96 -n 8 -k 64  --transA T --transB N {BF16}"


def read(text):
    return [(str(each.shape), str(each.kind), each.calls) for each in parse(text.encode()).entries]


def table_of(capsys, *arguments):
    status, out, error = run(capsys, "workload", *arguments, "--json")
    assert status == 0, error
    return json.loads(out)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="shapes.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


@needs_shared
@pytest.mark.parametrize(
    ("name", "problems", "calls", "measured", "others"),
    [
        ("hipblaslt-bench.log", 30, 42, 0, 2),
        ("hipblaslt-profile.yaml", 30, 68292, 0, 0),
        ("hipblaslt-bench-result.txt", 2, 2, 2, 2),
        ("hipblaslt-override-6.4.txt", 7, 7, 7, 0),
        ("hipblaslt-override-headers.txt", 7, 7, 7, 0),
        ("rocblas-bench.log", 14, 14, 0, 1),
        ("rocblas-profile.yaml", 13, None, 0, 0),
        ("rocblas-bench-result.txt", 1, 1, 1, 0),
        ("rocblas-override.csv", 4, 4, 0, 0),
        ("tunableop-results.csv", 30, 30, 30, 5),
        ("tunableop-untuned.csv", 18, 18, 0, 0),
    ],
)
def test_every_corpus_sample_reads(name, problems, calls, measured, others):
    summary = (workload := load(CORPUS / name)).summary()
    assert [summary[f"{each}_count"] for each in ("problem", "measured", "other_line")] == [problems, measured, others]
    assert calls in (None, summary["call_count"])
    assert workload.problems() == []


@needs_shared
def test_the_corpus_logs_agree_on_their_problems():
    def problems(name):
        return {(entry.shape, str(entry.kind), str(entry.kind.call)) for entry in load(CORPUS / name).entries}

    assert problems("hipblaslt-bench.log") == problems("hipblaslt-profile.yaml") == problems("tunableop-results.csv")
    assert problems("hipblaslt-override-6.4.txt") == problems("hipblaslt-override-headers.txt")
    winner = load(CORPUS / "hipblaslt-bench-result.txt").entries[0]
    assert (winner.global_index, winner.seconds) == (179782, pytest.approx(691.195e-6))


@needs_shared
def test_decode_is_little_of_the_flops_and_most_of_the_time():
    coverage = Coverage(load(CORPUS / "hipblaslt-profile.yaml"), None)
    m, n, k, batch = coverage.sizes
    flops = m * n * k * batch * coverage.calls
    assert flops[n == 1].sum() / flops.sum() == pytest.approx(0.01, abs=0.005)
    assert coverage.share[n == 1].sum() == pytest.approx(0.62, abs=0.02)
    assert n[coverage.order[0]] == 1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"[rank 3] 12:00:01 {CALL} --new_option 5 --alpha -1", ("96x8x64", "bf16 TN", 1)),
        (
            f"{CALL} --bias_vector  --batch_count 4 --activation_type gelu",
            ("96x8x64x4", "bf16 TN +bias +activation", 1),
        ),
        (f"{CALL} --scaleA 2 --scaleB 2 --a_type f8_r --b_type f8_r", ("96x8x64", "f8→bf16 TN +vector scales", 1)),
        (
            "- { function: matmul, M: 5, N: 6, K: 7, transA: N, transB: T, bias_vector: false, a_type: f32_r, "
            "compute_type: c_xf32_r, call_count: 12 }",
            ("5x6x7", "xf32 NT", 12),
        ),
        ("./rocblas-bench -f gemm -r d --transposeA N --transposeB T -m 5 -n 6 -k 7", ("5x6x7", "f64 NT", 1)),
        ("./rocblas-bench -f gemm_strided_batched -r f32_r -m 5 -n 6 -k 7 --batch 3", ("5x6x7x3", "f32 NN", 1)),
        (
            "- { rocblas_function: \"rocblas_sgemm\", transA: 'T', transB: 'N', M: 5, N: 6, K: 7, call_count: 9 }",
            ("5x6x7", "f32 TN", 9),
        ),
        ("GemmAndBiasTunableOp_Half_TN,tn_5_6_7_ld_7_7_5", ("5x6x7", "f16 TN +bias", 1)),
        ("GemmStridedBatchedTunableOp_float_NN,nn_5_6_7_B_2,Default,0.5", ("5x6x7x2", "f32 NN", 1)),
        (
            "ScaledGemmTunableOp_Float8_e4m3fn_Float8_e5m2_Half_TN,tn_5_6_7_ld_7_7_5_rw_1_bias_None",
            ("5x6x7", "f8×bf8→f16 TN +vector scales", 1),
        ),
    ],
)
def test_each_kind_of_log_line(line, expected):
    assert read(f"{line}\n") == read(f"\ufeffstarting\r\n{line}\r\n") == [expected]


@pytest.mark.parametrize(
    "row", ["{},{},{},0.25", "{}, {}, {}, 0.25", "{};{};{};0,25", '"{}","{}","{}","0.25"', '{},{},{},"0,25"']
)
def test_tunableop_results_keep_their_time_and_index_however_they_are_saved(row):
    (entry,) = parse(row.format("GemmTunableOp_Half_TN", "tn_5_6_7", "Gemm_Hipblaslt_TN_41").encode()).entries
    assert (entry.shape, entry.seconds, entry.global_index) == (Shape(5, 6, 7), pytest.approx(250e-6), 41)


TUNED_ROW = "GemmTunableOp_Half_TN,tn_5_6_7,Gemm_Hipblaslt_"


@pytest.mark.parametrize(
    ("row", "code", "cause"),
    [
        *((f"{TUNED_ROW}41,{time}", "unread-time", f"not {time!r}") for time in ("0.2ms", "", "nan", "inf", "-1")),
        ("transA,transB,m,n,k,hipblaslt-Gflops,us\nT,N,5,6,7,1,1.2.3", "unread-time", "not '1.2.3'"),
        (f"{TUNED_ROW}4l,0", "unread-index", "not '4l'"),
    ],
)
def test_a_time_or_index_that_cannot_be_read_is_a_problem_and_the_call_stays(capsys, saved, row, code, cause):
    path, line = saved(f"Validator,PT_VERSION,2.7.0\n{row}\n"), 2 + row.count("\n")
    (problem,) = load(path).problems()
    assert (problem.code, problem.line, problem.message.endswith(cause)) == (code, line, True)
    table = table_of(capsys, path)
    assert [(each["m"], each["time"]) for each in table["rows"]] == [
        (5, "estimate" if "TunableOp" in row else "unknown")
    ]
    assert f"Line {line}: {problem.message}." in table["notes"]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [('M,N,K,us\n1,2,3,"1,500"', 1.5e-3), ('M,N,K,us\n1,2,3,"1,500.5"', 1.5005e-3), ("M;N;K;us\n1;2;3;1,500", 1.5e-6)],
)
def test_a_comma_in_a_time_means_what_it_does_in_a_size(text, seconds):
    assert parse(text.encode()).entries[0].seconds == pytest.approx(seconds)


def test_other_lines_are_counted_and_shown_and_bad_calls_are_problems(capsys, saved):
    lines = ["loading", CALL, "", "./rocblas-bench -f axpy -n 5", CALL, "hipblaslt-bench -m 1 -n x -k 1", "  ", ""]
    table = table_of(capsys, path := saved("\n".join(lines), "run.log"), "--other-lines")
    assert [row["calls"] for row in table["rows"]] == [2]
    assert table["other_lines"] == [f"{line}: {lines[line - 1]}" for line in (1, 4, 6)]
    assert {"3 lines are not GEMMs.", "Graph replay can hide calls from a log."} <= set(table["notes"])
    assert [(each.line, "whole number" in each.message) for each in load(path).problems()] == [(6, True)]


def test_a_log_may_start_with_a_great_deal_else():
    assert read(("compiling " * 20 + "\n") * 6000 + CALL) == [("96x8x64", "bf16 TN", 1)]


def test_a_measured_time_replaces_the_estimate_and_adds_no_call(capsys, saved):
    header = "transA,transB,m,n,k,a_type,hipblaslt-Gflops,us"
    results = [f"[{place}]:{header}\n    T,N,96,8,64,bf16_r,1,{time}" for place, time in enumerate((900, 700))]
    text = "\n".join([CALL, CALL, *results, CALL.replace("96", "97")])
    measured, estimated = table_of(capsys, saved(text))["rows"]
    assert (measured["calls"], measured["us"], measured["time"], estimated["time"]) == (2, 700, "measured", "estimate")


@pytest.mark.parametrize(
    "text",
    [
        "M,N,K,calls\n4096,8,64,3\n5,6,7,\n",
        "\ufeffCount;k;n;m\r\n3;64;8;4096\r\n;;;\r\n\r\n1;7;6;5\r\n",
        'Shapes of our model\n\nlayer,M,N,K,Calls\n"q, k and v","4,096",8,64,3\nup,5,6,7,1\nTotal,4101,14,71,4\n',
        "sep=;\n;M;N;K;calls;\n;4.096;8,0;64;3;\n;5;6;7;1;\n",
        "m\tn\tk\tcalls\r4096\t8\t64\t2\rm\tn\tk\tcalls\r5\t6\t7\t1\r4096\t8\t64\t1",
        "shape, calls\n4096x8x64, 3\n# a comment\n5×6×7, 1\n",
        "4096,8,64\n5,6,7\n4096,8,64\n4096,8,64\n",
    ],
)
def test_tables_as_people_save_them(text):
    assert read(text) == [("4096x8x64", "", 3), ("5x6x7", "", 1)]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("title\nM,N,K\n1,2,3\n\n1,two,3\n", 5, "N must be a number, not 'two'"),
        ("M;N;K\n1.000;2;3\n", 2, "could be 1 or 1000"),
        ("M,N,K\n4,096,2,3\n", 2, "more cells"),
        ("M,N,K\n1,,3\n", 2, "N is empty"),
        ("M,N,K\n0,2,3\n", 2, "M"),
        ("M,N,K,dtype\n1,2,3,bf17\n", 2, "not a known data type"),
        ("M,N,K,count,calls\n1,2,3,4,5\n", 1, "two columns"),
        ("M,N,K,solution_index\n1,2,3,4l\n", 2, "index must be a whole number"),
        ("M,N,K\n", 1, "no GEMM"),
    ],
)
def test_a_doubtful_table_is_refused_at_its_line(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        parse(text.encode())
    assert caught.value.line == line


def test_a_table_that_gives_no_types_keeps_what_it_does_give():
    (entry,) = parse(b"M,N,K,bias,grouped\n1,2,3,yes,yes\n").entries
    assert str(entry.kind.completed(GemmType("TN", "bf16").completed())) == "bf16 TN +bias +grouped"


@pytest.fixture
def folder(tmp_path):
    write_logic(tmp_path / "library" / "exact.yaml", 32, "Equality")
    write_logic(tmp_path / "library" / "grid.yaml", 128, "GridBased")
    return tmp_path / "library"


def test_the_coverage_table(capsys, saved, folder):
    text = "M,N,K,calls,us,transposes\n256,128,512,1,10,NN\n64,32,512,3,20,NN\n8,8,8,1,30,TT\n"
    near, unserved, exact = table_of(capsys, saved(text), folder, "--device", "gfx942:8")["rows"]
    assert [row["share"] for row in (near, unserved, exact)] == pytest.approx([0.6, 0.3, 0.1])
    names = ("kernel", "tuned", "distance", "fill", "best", "cus", "table")
    assert [exact[name] for name in names] == ["#0 32×64×32", "yes", 0, 1, 1, 1, "exact.yaml (Equality)"]
    assert [near[name] for name in names] == ["#0 128×64×32", "no", 4, 0.25, 0.5, 1 / 8, "grid.yaml (GridBased)"]
    assert (unserved["kernel"], unserved["table"]) == ("unknown", "none for this kind")


def test_a_kernel_of_joined_files_is_listed_with_its_own_file(capsys, saved, folder):
    write_logic(folder / "more.yaml", 32, "Equality", sizes=[Shape(8, 8, 8)])
    path = saved(f"shape,us,transposes\n{TUNED},2,NN\n8x8x8,1,NN\n8x8x8,1,TT\n")
    table = table_of(capsys, path, folder, "--device", "MI300X", "--types", "f16")
    assert [row["table"] for row in table["rows"][:2]] == ["exact.yaml (Equality)", "more.yaml (Equality)"]
    assert "The kernel is unknown for 1 GEMM, 25% of the time; Table says why." in table["notes"]


def test_only_what_the_table_does_not_say_is_asked_for(capsys, saved, folder):
    write_logic(folder / "other.yaml", 16, "GridBased", DataType=7, DestDataType=7)
    bare, typed = saved("M,N,K\n8,8,8\n"), saved("M,N,K,dtype\n8,8,8,bf16\n9,9,9,f16\n", "typed.csv")
    assert "say which GPU" in run(capsys, "workload", bare, folder)[2]
    assert "say which GEMM" in run(capsys, "workload", bare, folder, "--device", "MI300X")[2]
    notes = table_of(capsys, bare, folder, "--device", "MI300X", "--types", "bf16")["notes"]
    assert "Rows that give no types or transposes are taken as bf16 NN." in notes
    rows = table_of(capsys, typed, folder, "--device", "MI300X", "--transposes", "NN")["rows"]
    assert {row["kind"]: row["table"].split()[0] for row in rows} == {"bf16 NN": "other.yaml", "f16 NN": "grid.yaml"}


def test_families_show_the_kernels_along_n(capsys, saved, folder):
    path = saved("M,N,K\n" + "".join(f"256,{n},512\n" for n in (512, 1, 128, 64)) + "8,8,8\n")
    family, lone = table_of(capsys, path, folder, "--device", "MI300X", "--families")["rows"]
    assert (family["m"], family["k"], lone["m"]) == (256, 512, 8)
    assert family["kernels_along_n"] == "1–64: #0 128×64×32;  128: #0 32×64×32;  512: #0 128×64×32"


def test_a_log_is_turned_row_major_for_a_tree_and_a_bare_table_is_not(capsys, saved):
    nodes = ["b, 0, var, m, <=, num, 10., 1, 2", "l, 1, gemm-type, native", "l, 2, gemm-type, reshaped"]
    tree = saved(mlgo(nodes).decode(), "tree.mlgo")
    table = table_of(capsys, log := saved(CALL, "run.log"), tree)
    (logged,), (bare,) = table["rows"], table_of(capsys, saved("96,8,64\n"), tree)["rows"]
    assert (logged["m"], logged["n"], bare["m"]) == (8, 96, 96)
    assert ("native" in logged["kernel"], "reshaped" in bare["kernel"]) == (True, True)
    assert any("swapped" in note for note in table["notes"])
    assert load(log).shapes_for(Operation("f32", "NN", "row")) == {Shape(8, 96, 64): 1}
    assert load(log).shapes_for(Operation("bf16", "TN", "column")) == {Shape(96, 8, 64): 1}
    assert load(log).shapes_for(Operation("bf16", "NN", "column")) == {}


def test_the_tuning_config_is_for_the_worst_shapes_and_their_first_table(capsys, tmp_path):
    options = "--device", "MI300X", "--worst", 2, "--tuning-config", (path := tmp_path / "config.yaml")
    rows = table_of(capsys, LLAMA_LOG, LIBRARY, *options)["rows"]
    worst = rows[:2]
    config = yaml.safe_load(text := path.read_text())
    ((problem, *groups),) = config["BenchmarkProblems"]
    assert (problem["DataType"], problem["TransposeA"], problem["UseBias"]) == (7, True, 0)
    assert config["LibraryLogic"]["LibraryType"] == "Equality"
    sizes = [[each["Exact"] for each in group["BenchmarkFinalParameters"][0]["ProblemSizes"]] for group in groups]
    assert {tuple(size) for own in sizes for size in own} == {(row["m"], row["n"], 1, row["k"]) for row in worst}
    assert text.startswith(f"# {len(groups)} candidate kernels to build, and {sum(map(len, sizes))} timings")
    first = {name: value for fork in groups[0]["ForkParameters"] for name, (value,) in fork.items()}
    *block, tile_m, tile_n, waves_m, waves_n = first["MatrixInstruction"]
    pick = f"{block[0] * tile_m * waves_m}×{block[1] * tile_n * waves_n}×{first['DepthU']}"
    assert worst[0]["kernel"].endswith(f" {pick}")


def test_the_script_times_the_worst_shapes_tuned_or_not(capsys, saved, tmp_path, amd):
    path = saved(f"M,N,K,calls,bias,layer\n{TUNED.m},{TUNED.n},{TUNED.k},999,0,a\n64,8,32,1,1,$(touch made)\n")
    options = "--device", "MI300X", "--types", "f16", "--bench-script", (script := tmp_path / "search.sh")
    table_of(capsys, path, lite_install(tmp_path / "install"), *options)
    subprocess.run(["sh", script], check=True, capture_output=True, cwd=tmp_path, timeout=60)
    calls = amd.read_text().splitlines()
    assert any("-m 64 -n 8 -k 32" in call and "--bias_vector" in call for call in calls)
    assert any(f"-m {TUNED.m} -n {TUNED.n} -k {TUNED.k}" in call for call in calls)
    assert not (tmp_path / "made").exists()


def test_a_search_that_cannot_be_made_says_why(capsys, saved, folder, tmp_path):
    def refusal(shape, library):
        options = "--device", "MI300X", "--types", "f16", "--tuning-config", tmp_path / "config.yaml"
        return run(capsys, "workload", saved(f"{shape}\n"), library, *options)[2]

    assert not refusal(TUNED, folder)  # A tuned shape may be among the worst.
    (tmp_path / "config.yaml").unlink()
    assert "export the script instead" in refusal("8x8x8", lite_install(tmp_path / "install"))
    assert not (tmp_path / "config.yaml").exists()


@pytest.mark.skipif(os.name != "posix", reason="other systems forbid these names")
def test_file_names_stay_text_in_tables_and_configs(capsys, saved, tmp_path):
    source = LIBRARY / "gfx942" / "GridBased" / "Cijk_Alik_Bljk_BBS_BH_Bias_HAS.yaml"
    (folder := tmp_path / "library").mkdir()
    (folder / "=1+1\nInjected: 1.yaml").write_bytes(source.read_bytes())
    table, config = tmp_path / "table.csv", tmp_path / "config.yaml"
    table_of(capsys, saved(CALL), folder, "--device", "MI300X", "-o", table, "--tuning-config", config)
    (row,) = csv.DictReader(table.read_text().splitlines(keepends=True))
    assert row["table"].startswith("'=1+1")
    assert set(yaml.safe_load(config.read_text())) == {"GlobalParameters", "BenchmarkProblems", "LibraryLogic"}


def test_an_export_does_not_replace_the_workload(capsys, saved):
    path = saved("M,N,K\n1,2,3\n")
    assert "would replace" in run(capsys, "workload", path, "-o", path)[2]
    assert path.read_text() == "M,N,K\n1,2,3\n"
