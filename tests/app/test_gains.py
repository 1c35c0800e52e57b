import json
import shutil
import subprocess

import pytest
from libraries import classic_install, lite_install
from PySide6.QtWidgets import QDialog

from gemmscope.engine import Shape, load
from gemmscope.resources import SAMPLES
from support import run

NAME = "Cijk_Ailk_Bljk_HHS_BH_MT{}x64x32_SN_GSU1"
TILES = {200: 48, 300: 32, 301: 16, 302: 24, 303: 40, 304: 56}
GRID = "gfx942/GridBased/Cijk_Alik_Bljk_BBS_BH_Bias_HAS.yaml"
MI300X = "--device", "MI300X"
DECODE = Shape(6144, 16, 4096)


def install_mock(amd, solutions, architecture="gfx942"):
    amd.with_name("install.json").write_text(json.dumps({"architecture": architecture, "solutions": solutions}))


def timed(capsys, tmp_path, calls, library, *device):
    """Export the script for the calls, and give the file of what it printed."""
    (log := tmp_path / "calls.log").write_text(calls)
    status, _, error = run(capsys, "workload", log, library, *device, "--bench-script", tmp_path / "bench.sh")
    assert status == 0, error
    done = subprocess.run(["sh", "bench.sh"], check=True, capture_output=True, cwd=tmp_path, timeout=60)
    (results := tmp_path / "results.txt").write_bytes(done.stdout)
    return results


def gains(capsys, *arguments):
    status, output, error = run(capsys, "gains", *arguments, "--json")
    assert status == 0, error
    return json.loads(output)


@pytest.fixture
def compiled(capsys, tmp_path, amd):
    """Results in which 303 takes half the time of the pick, and their library."""
    install_mock(amd, {index: [NAME.format(tile), 0.5 if index == 303 else 1] for index, tile in TILES.items()})
    library = lite_install(tmp_path / "install")
    call = "hipblaslt-bench -m 4096 -n 4096 -k 4096 -r f16_r --compute_type f32_r --bias_vector\n"
    return timed(capsys, tmp_path, call, library, *MI300X), library


@pytest.fixture
def source(tmp_path, amd):
    """Results of every solution for two sizes, their source library, and the solution that won the first."""
    library = shutil.copytree(SAMPLES / "synthetic-library", tmp_path / "library")
    logic = load(library / GRID)
    names = [logic.solution_name(each) for each in range(len(logic.solutions))]
    best = next(each for each in range(len(names)) if each != logic.select(DECODE).solution)
    printed = b""
    for n, fastest in ((DECODE.n, names[best]), (8, "Cijk_Alik_Bljk_BBS_BH_MT48x48x48_SN")):
        install_mock(
            amd, {at + 1: [name, 1] for at, name in enumerate(names) if name != fastest} | {99: [fastest, 0.5]}
        )
        types = [word for role in "abcd" for word in (f"--{role}_type", "bf16_r")]
        call = f"hipblaslt-bench -m 6144 -n {n} -k 4096 --transA T --algo_method all --print_kernel_info"
        printed += subprocess.run([*call.split(), *types], check=True, capture_output=True).stdout
    (results := tmp_path / "results.txt").write_bytes(printed)
    return results, library, best


def test_from_the_worst_gemms_to_an_override_file(capsys, compiled, amd, tmp_path):
    indices = [line.split("--solution_index ")[1] for line in amd.read_text().splitlines()]
    assert indices[0] == "302"
    assert sorted(indices) == ["300", "301", "302", "303", "304"]
    (row,) = gains(capsys, *compiled, *MI300X, "--overrides", tmp_path / "overrides.txt")["rows"]
    assert (row["pick"], row["winner_index"], row["outcome"]) == ("24×64×32 [302]", 303, "take")
    assert row["measured_speedup"] == pytest.approx(2)
    assert row["estimated_speedup"] > 1
    assert (tmp_path / "overrides.txt").read_text().startswith("Git Version: 0123abcd\n")
    assert [entry.global_index for entry in load(tmp_path / "overrides.txt").entries] == [303]


@pytest.mark.parametrize(
    ("factors", "names", "outcome"),
    [
        ({302: 0.5}, {}, "the pick is the fastest"),
        ({303: 0.99}, {}, "within 2% of the pick"),
        ({303: 0.5}, {302: NAME.format(128)}, "the pick was not timed"),
    ],
)
def test_only_a_measured_gain_is_taken(capsys, compiled, amd, tmp_path, factors, names, outcome):
    install_mock(amd, {at: [names.get(at, NAME.format(tile)), factors.get(at, 1)] for at, tile in TILES.items()})
    results = timed(capsys, tmp_path, (tmp_path / "calls.log").read_text(), compiled[1], *MI300X)
    assert gains(capsys, results, compiled[1], *MI300X)["rows"][0]["outcome"] == f"left: {outcome}"
    status, _, error = run(capsys, "gains", *compiled, *MI300X, "--overrides", tmp_path / "overrides.txt")
    assert (status, "no GEMM has a winner" in error, (tmp_path / "overrides.txt").exists()) == (2, True, False)


@pytest.mark.parametrize(("sign", "index"), [("", "1"), ("-", "-1")])
def test_rocblas_is_timed_by_its_own_indices(capsys, tmp_path, amd, monkeypatch, sign, index):
    monkeypatch.setenv("SIGN", sign)
    install_mock(amd, {0: ["", 0.5], 2: ["", 1]})
    library = classic_install(tmp_path / "install")
    results = timed(capsys, tmp_path, "rocblas-bench -f gemm -r f32_r -m 256 -n 4096 -k 4096\n", library, *MI300X)
    gains(capsys, results, library, *MI300X, "--overrides", tmp_path / "overrides.csv")
    assert (tmp_path / "overrides.csv").read_text().splitlines()[1].endswith(f"f32_r,{index}")


def test_source_files_time_everything_and_say_why(capsys, tmp_path, amd):
    call = "hipblaslt-bench -m 6144 -n 16 -k 4096 --transA T -r bf16_r\n"
    timed(capsys, tmp_path, call, SAMPLES / "synthetic-library", *MI300X)
    assert "--algo_method all" in amd.read_text()
    assert "no global indices" in (tmp_path / "bench.sh").read_text()


def test_winners_go_to_a_logic_file_by_name(capsys, source):
    results, library, best = source
    before, arguments = (library / GRID).read_bytes(), (results, library, *MI300X, "--apply", library / GRID)
    found = gains(capsys, *arguments)
    assert (library / GRID).read_bytes() == before
    assert "1 of 2 winners matched; 1 cannot be." in found["notes"]
    assert ["6144x8x4096" in each and "MT48x48x48" in each for each in found["unmatched"]] == [True]
    gains(capsys, *arguments, "--output", library / GRID)
    assert load(library / GRID).select(DECODE).solution == best


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--overrides results.txt", "would replace"),
        (f"--apply library/{GRID} -o results.txt", "would replace"),
        (f"--apply library/{GRID} --overrides library/{GRID}", "would replace"),
        (f"--apply library/{GRID} -o library/gfx942/Equality/Cijk_Alik_Bljk_BBS_BH.yaml", "would replace"),
        (f"--apply library/{GRID} -o new.txt --overrides new.txt", "the same file"),
        (f"--apply library/{GRID} -o library/{GRID} --overrides new.txt", "add --format"),
        (f"--apply {SAMPLES / 'synthetic-gfx90a-f32-NN.yaml'} -o new.txt", "it is for gfx90a"),
        ("-o new.txt", "--apply"),
    ],
)
def test_a_refusal_writes_nothing(capsys, source, tmp_path, monkeypatch, options, cause):
    def contents():
        return {path: path.read_bytes() for path in [*tmp_path.glob("*.txt"), *tmp_path.rglob("*.yaml")]}

    monkeypatch.chdir(tmp_path)
    before = contents()
    status, _, error = run(capsys, "gains", "results.txt", "library", *MI300X, *options.split())
    assert (status, cause in error) == (2, True), error
    assert contents() == before


def test_other_files_and_other_gpus_are_refused(capsys, source):
    assert "no times" in run(capsys, "gains", SAMPLES / "synthetic-llama.log", source[1], *MI300X)[2]
    assert "measured on gfx942" in run(capsys, "gains", source[0], SAMPLES / "synthetic-gfx90a-f32-NN.yaml")[2]


def dialog_of(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


@pytest.fixture
def review(window, settle, answer_dialog):
    def open_review(results, library):
        window.tabs.open(library)
        settle()
        window.view.query.gpus.setCurrentText("MI300X (gfx942:304)")
        settle()
        answer_dialog(results)
        window.menus.by_name["Review measured gains"].trigger()
        settle()
        return dialog_of(window)

    return open_review


def test_the_window_writes_the_commands_override_file(capsys, compiled, review, answer_dialog, tmp_path):
    dialog, before = review(*compiled), compiled[0].read_bytes()
    assert "2.00× as fast" in dialog.headline.text()
    answer_dialog(compiled[0], "Yes")
    dialog.write.click()
    assert ("would replace" in dialog.error.text(), compiled[0].read_bytes()) == (True, before)
    answer_dialog(tmp_path / "window.txt")
    dialog.write.click()
    gains(capsys, *compiled, *MI300X, "--overrides", tmp_path / "command.txt")
    assert (tmp_path / "window.txt").read_text() == (tmp_path / "command.txt").read_text()


def test_the_window_applies_the_winners_after_a_review(window, settle, source, review, answer_dialog):
    results, library, best = source
    dialog = review(results, library)
    answer_dialog(library / GRID)
    dialog.apply.click()
    settle()
    assert "MT48x48x48" in dialog_of(window).notes
    assert not window.tab.is_modified
    dialog_of(window).accept()
    settle()
    window.tabs.save()
    assert load(library / GRID).select(DECODE).solution == best
