import pytest
from libraries import TUNED, classic_install, lite_install, write_logic

from gemmscope.engine.readers import parse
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
