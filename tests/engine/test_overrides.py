import pytest
from libraries import TUNED, classic_install, lite_install, write_logic

from gemmscope.engine import load
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.readers import parse
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.engine.workload.document import Workload
from gemmscope.engine.workload.entries import Entry
from gemmscope.engine.workload.overrides import Overrides
from gemmscope.engine.workload.sources.source import Reading
from support import GRID_SAMPLE, SHARED, needs_shared, run

RESULTS = """\
Validator,PT_VERSION,2.7.0
Validator,HIPBLASLT_VERSION,1201-feed1234
Validator,GCN_ARCH_NAME,gfx942:sramecc+:xnack-
GemmTunableOp_BFloat16_TN,tn_96_8_64,Gemm_Hipblaslt_700,0.25
GemmStridedBatchedTunableOp_Half_NT,nt_32_16_8_B_4,Gemm_Hipblaslt_701,0.5
GemmTunableOp_BFloat16_TN,tn_96_9_64,Gemm_Rocblas_41,0.25
GemmStridedBatchedTunableOp_float_NN,nn_32_16_8_B_4,Gemm_Rocblas_42,0.5
GemmTunableOp_float_NN,nn_32_16_9,Gemm_Rocblas_43,0.5
GemmTunableOp_BFloat16_TN,tn_96_10_64,Default,0.25
"""
FORMATS = ["hipblaslt-6.4", "hipblaslt", "rocblas", "rocblas-negated"]


def rows_in(text):
    return [(str(each.shape), str(each.kind), each.global_index) for each in parse(text.encode()).entries]


def written(capsys, *arguments):
    status, out, error = run(capsys, "overrides", *arguments)
    assert status == 0, error
    return out


@pytest.fixture
def results(tmp_path):
    (tmp_path / "results.csv").write_text(RESULTS)
    return tmp_path / "results.csv"


@pytest.mark.parametrize("form", FORMATS)
def test_results_become_a_file_that_reads_back(capsys, results, form):
    status, out, error = run(capsys, "overrides", results, "-f", form)
    measured = rows_in(RESULTS)
    assert (status, rows_in(out)) == (0, measured[:2] if "hipblaslt" in form else measured[2:5])
    assert "the other library's" in error
    assert "1 GEMM is left out" in error


def test_hipblaslts_two_layouts(capsys, results):
    version, *rows = written(capsys, results, "-f", "hipblaslt-6.4").splitlines()
    assert version == "Git Version: feed1234"
    assert [len(row.split(",")) for row in rows] == [37, 37]
    _, header, first, again, second = written(capsys, results, "-f", "hipblaslt").splitlines()
    assert (again, [first, second]) == (header, rows)
    values = dict(zip(header.strip().split(","), second.strip().split(","), strict=True))
    expected = {"transB": "T", "batch_count": "4", "lda": "32", "ldb": "16", "stride_a": "256", "us": "500"}
    assert values.items() >= (expected | {"solution_index": "701", "gcnArchName": "gfx942:sramecc+:xnack-"}).items()


def test_rocblas_rows_keep_its_own_numbering(capsys, results):
    _, plain, _, strided, *_ = written(capsys, results, "-f", "rocblas").splitlines()
    assert plain == "T,N,96,9,1,64,1,0,64,64,96,bf16_r,bf16_r,f32_r,41"
    assert strided == "N,N,32,16,4,8,1,0,32,8,32,256,128,512,f32_r,f32_r,f32_r,42"
    assert written(capsys, results, "-f", "rocblas-negated").splitlines()[1].endswith(",-41")


@pytest.mark.parametrize("form", FORMATS)
def test_a_compiled_library_gives_its_picks(capsys, tmp_path, form):
    install, data_type, index = (lite_install, "f16", 200) if "hipblaslt" in form else (classic_install, "f32", 2)
    folder, log = install(tmp_path / "install"), tmp_path / "shapes.csv"
    log.write_text(f"shape\n{TUNED}\n")
    options = "-f", form, "--device", "MI300X", "--types", data_type, "--git-version", "feed1234"
    for text in (written(capsys, folder, TUNED, *options), written(capsys, log, "--on", folder, *options)):
        assert rows_in(text) == [(str(TUNED), f"{data_type} NN", index)]
        assert form.startswith("rocblas") or text.endswith(",gfx942,304\n")


def test_a_stored_sweep_gives_its_fastest_solution(capsys, amd):
    assert run(capsys, "tune", GRID_SAMPLE, "512x512x512")[0] == 0
    text = written(capsys, "--sweep", 1, "-f", "hipblaslt-6.4")
    assert text.startswith("Git Version: 0123abcd\n")
    assert [(shape, index) for shape, _, index in rows_in(text)] == [("512x512x512", 501)]


def test_logic_files_alone_are_refused(capsys, tmp_path):
    write_logic(path := tmp_path / "library" / "grid.yaml", 16, "GridBased")
    (log := tmp_path / "shapes.csv").write_text("M,N,K\n8,8,8\n")
    for source in ([path, TUNED], [path.parent, TUNED], [log, "--on", path.parent], [log]):
        options = "--device", "MI300X", "-f", "hipblaslt", "--git-version", "feed1234", "-o", tmp_path / "out.txt"
        status, _, error = run(capsys, "overrides", *source, *options)
        assert status == 2
        assert "global index, which logic files" in error
    assert not (tmp_path / "out.txt").exists()


@pytest.mark.parametrize("version", [[], ["--git-version", "feed\nT,N"]])
def test_hipblaslt_needs_a_git_version(capsys, results, version):
    results.write_text(RESULTS.replace("HIPBLASLT_VERSION", "OTHER"))
    assert "git version" in run(capsys, "overrides", results, "-f", "hipblaslt", *version)[2]


def test_rows_that_differ_only_outside_the_key_collide(capsys, results):
    results.write_text(RESULTS + "GemmAndBiasTunableOp_BFloat16_TN,tn_96_8_64,Gemm_Hipblaslt_0,0.25\n")
    error = run(capsys, "overrides", results, "-f", "hipblaslt-6.4")[2]
    assert "96x8x64: bf16 TN (index 700) and bf16 TN +bias (index 0) collide" in error
    assert "skips rows with index 0" in error
    assert "collide" not in run(capsys, "overrides", results, "-f", "rocblas")[2]


@needs_shared
@pytest.mark.parametrize("name", ["hipblaslt-override-6.4.txt", "hipblaslt-override-headers.txt"])
def test_the_corpus_files_convert_between_generations(capsys, name):
    source = (path := SHARED / "corpus" / "workloads" / name).read_text()
    for form in FORMATS[:2]:
        text = written(capsys, path, "-f", form)
        assert (text.splitlines()[0], rows_in(text)) == (source.splitlines()[0], rows_in(source))
        assert text.endswith("gfx942:sramecc+:xnack-,304\n")


ROCBLAS_ROWS = """\
transA,transB,M,N,batch_count,K,alpha,beta,lda,ldb,ldc,input_type,output_type,compute_type,solution_index
T,N,96,8,1,64,2,0.1234567,72,64,100,f16_r,f16_r,f32_r,41
T,N,96,8,1,64,1,0,64,64,96,f16_r,f16_r,f32_r,42
transA,transB,M,N,batch_count,K,alpha,beta,lda,ldb,ldc,stride_a,stride_b,stride_c,input_type,output_type,compute_type,solution_index
T,N,96,8,1,64,1,0,64,64,96,0,600,768,f16_r,f16_r,f32_r,43
"""


def test_rocblas_rows_keep_their_beta_padding_and_strides():
    workload = parse(ROCBLAS_ROWS.encode())
    overrides = Overrides(workload.entries)
    assert (overrides.text("rocblas"), list(overrides.warnings("rocblas"))) == (ROCBLAS_ROWS, [])
    assert workload.problems() == []


def test_a_logged_call_keeps_its_values_in_a_compiled_librarys_pick(capsys, tmp_path):
    (log := tmp_path / "calls.log").write_text(
        "rocblas-bench -f gemm_strided_batched -r f32_r --transposeA N --transposeB N -m 256 -n 128 -k 512 --beta 1 "
        "--lda 264 --ldb 512 --ldc 256 --stride_a 140000 --stride_b 65536 --stride_c 32768 --batch_count 1\n"
    )
    text = written(capsys, log, "--on", classic_install(tmp_path / "install"), "-f", "rocblas", "--device", "MI300X")
    assert text.splitlines()[1] == "N,N,256,128,1,512,1,1,264,512,256,140000,65536,32768,f32_r,f32_r,f32_r,3"


def test_tunableops_leading_dimensions_are_kept(capsys, results):
    results.write_text("GemmTunableOp_float_NN,nn_32_16_9_ld_40_12_48,Gemm_Rocblas_43,0.5\n")
    assert "\nN,N,32,16,1,9,1,0,40,12,48,f32_r" in written(capsys, results, "-f", "rocblas")


def test_types_are_spelt_as_each_release_parses_them(capsys, results):
    results.write_text(
        "Validator,HIPBLASLT_VERSION,1201-feed1234\n"
        "GemmTunableOp_tf32_NN,nn_32_16_9,Gemm_Hipblaslt_7,0.5\n"
        "ScaledGemmTunableOp_Float8_e4m3fnuz_Float8_e5m2fnuz_Half_TN,tn_32_16_16,Gemm_Hipblaslt_8,0.5\n"
        "ScaledGemmTunableOp_Float8_e4m3fn_Float8_e5m2_Half_TN,tn_32_16_16,Gemm_Hipblaslt_9,0.5\n"
    )
    status, later, error = run(capsys, "overrides", results, "-f", "hipblaslt")
    assert (status, error) == (0, "")
    assert all(types in later for types in (",xf32_r,", ",f8_fnuz_r,bf8_fnuz_r,f16_r,", ",f8_r,bf8_r,f16_r,"))
    assert "xf32" not in written(capsys, results, "-f", "hipblaslt-6.4")


def test_a_build_may_have_an_empty_git_version(capsys, results):
    text = written(capsys, results, "-f", "hipblaslt", "--git-version", "none")
    assert text.startswith("Git Version: \n")
    results.write_text(text)
    assert written(capsys, results, "-f", "hipblaslt") == text


@pytest.mark.parametrize("form", FORMATS)
def test_check_reports_rows_that_collide(capsys, results, form):
    lines = written(capsys, results, "-f", form).splitlines(keepends=True)
    results.write_text("".join(lines))
    assert "collide" not in run(capsys, "check", results)[1]
    again = "".join(lines[-2:]).replace(",701,", ",702,").replace("43\n", "44\n")
    results.write_text("".join(lines) + again)
    assert "collide" in run(capsys, "check", results)[1]
    (problem,) = parse(results.read_bytes()).problems()
    assert (problem.code, problem.line) == ("override-collision", len(lines) + 2)


def test_an_experts_gemm_gets_no_row(tmp_path):
    selector = load(lite_install(tmp_path / "install")).selector("MI300X", kind := GemmType("NN", "f16").completed())
    workload = Workload(Reading([Entry(TUNED, kind), Entry(TUNED, kind, is_expert=True)]), None)
    found = Overrides.of_coverage(Coverage(workload, selector), [0, 1])
    assert ([entry.global_index for entry in found.entries], found.left_out) == ([200], 0)
