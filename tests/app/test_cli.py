import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from gemmscope.app.commands import arguments, changing, groups
from gemmscope.app.commands.adapters import adapters
from gemmscope.app.window import desktop
from gemmscope.engine import Shape, load
from gemmscope.engine.domain.release import GENERATIONS
from gemmscope.engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, formats_for
from gemmscope.engine.sweep.run import stored_results
from gemmscope.engine.sweep.store import Store
from gemmscope.engine.workload.overrides import OVERRIDE_FORMATS
from gemmscope.resources import SAMPLES
from support import COMMAND, GRID_SAMPLE, NEAREST_SAMPLE, TREE_SAMPLE, run


def test_info_carries_on_past_a_bad_file(capsys, tmp_path):
    status, out, error = run(capsys, "info", "--json", tmp_path / "absent", GRID_SAMPLE)
    assert (status, json.loads(out)) == (2, [load(GRID_SAMPLE).summary()])
    assert "absent: No such file" in error
    assert "gfx90a    104 f32" in run(capsys, "info", "--header", NEAREST_SAMPLE)[1]


def test_select_prints_the_pick_and_why(capsys):
    found = json.loads(run(capsys, "select", GRID_SAMPLE, "6000x64x4096", "--device", "MI300A", "--json")[1])
    assert found["solution"] == load(GRID_SAMPLE).select(Shape(6000, 64, 4096)).solution
    assert "228 CUs" in found["explanation"]["cu_use"]["text"]
    assert "M 6000 rounds up to 6144" in run(capsys, "select", GRID_SAMPLE, "6000x64x4096")[1]


def test_select_names_the_kernel_and_refuses_a_question_for_another_kind_of_file(capsys):
    assert "Cijk_Alik_Bljk_BBS_BH_MT16x16x256" in run(capsys, "select", GRID_SAMPLE, "4096x1x4096")[1]
    for path, option, value in ((GRID_SAMPLE, "--transposes", "NN"), (TREE_SAMPLE, "--device", "MI300X")):
        status, out, error = run(capsys, "select", path, "64x64x64", option, value)
        assert (status, out) == (2, "")
        assert f"{option} does not apply" in error


def test_info_gives_no_size_for_an_encoding_that_cannot_hold_the_data(capsys, tmp_path):
    (path := tmp_path / "full.tns").write_text("".join(f"1 {column} 1.5\n" for column in range(1, 5)))
    (size,) = json.loads(run(capsys, "info", path, "--encoding", "2:4", "--json")[1])["bytes"]
    assert size["total"] is None
    assert "[block-count]" in run(capsys, "info", path, "--encoding", "2:4")[1]


def test_bench_reports_a_stand_in(capsys):
    found = json.loads(run(capsys, "bench", GRID_SAMPLE, "128x64x512", "--json")[1])
    assert found["stand_in"]
    assert found["timings"][0]["gflops"] > 0


def test_export_writes_a_file_but_never_over_its_source(capsys, tmp_path):
    small = tmp_path / "small.yaml"
    assert run(capsys, "export", GRID_SAMPLE, "512x512x512", "-f", "logic", "-o", small)[0] == 0
    assert run(capsys, "export", small, "512x512x512", "-f", "csv", "-o", small)[0] == 2
    assert load(small).summary()["solution_count"] == 1


def test_a_command_imports_neither_qt_nor_the_readers_of_other_files():
    script = "import sys; from gemmscope.app.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-P", "-c", script, "info", TREE_SAMPLE], text=True).split()
    assert "gemmscope.engine.mlgo.document" in modules
    others = {f"gemmscope.engine.{name}" for name in ("logic.document", "library.document", "sparse", "exports")}
    assert not {"PySide6", *others} & {*modules}


def test_the_choices_on_offer_are_the_engines():
    assert groups.GENERATIONS == GENERATIONS
    assert {*arguments.OVERRIDE_FORMATS} == {*OVERRIDE_FORMATS}
    offered = {name for kind in adapters() for name in formats_for(kind)}
    of_other_commands = ("diff-", "workload-")
    assert offered == {name for name in EXPORT_FORMATS | SUBJECT_FORMATS if not name.startswith(of_other_commands)}
    assert {load(path).kind for path in SAMPLES.iterdir()} | {"tensor"} == {*adapters()}


def test_help_fits_eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for parser in (arguments.main_parser(), *map(arguments.parser_for, arguments.COMMANDS)):
        assert max(map(len, parser.format_help().splitlines())) <= 80, parser.prog


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["selct", GRID_SAMPLE], "did you mean select?"),
        ([GRID_SAMPLE, "select", "8x8x8"], "the command comes first"),
        ([GRID_SAMPLE, "--json"], "there is no option --json"),
        (["select", GRID_SAMPLE, "--devcie", "MI300X", "8x8x8"], "did you mean --device?"),
        (["export", GRID_SAMPLE, "-f", "jsn"], "did you mean json?"),
        (["export", TREE_SAMPLE, "-f", "npz"], "a heuristic file cannot be exported as npz; choose cpp"),
        (["bench", GRID_SAMPLE, "8x8x8", "--time-limit", "soon"], "'soon' is not a positive number"),
        (["tune", "8x8x8", "16x8x8", "--fit", "absent/a.mlgo"], "no such folder"),
        (["tune", "8x8x8", "16x8x8", "--fit", "a.csv", "-o", "./a.csv"], "the same file"),
        (["tune", "8x8x8", "--fit", "a.mlgo"], "at least two shapes"),
    ],
)
def test_a_slip_gets_a_short_hint_before_any_work(capsys, monkeypatch, tmp_path, words, hint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(desktop, "run_window", lambda _: pytest.fail("a window opened"))
    status, out, error = run(capsys, *words)
    assert (status, out, Store().sweeps()) == (2, "", [])
    assert hint in error
    assert error.count("\n") <= 2


def test_prose_is_wrapped_only_for_a_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    piped = run(capsys, "select", GRID_SAMPLE, "6144x1x4096")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run(capsys, "select", GRID_SAMPLE, "6144x1x4096")[1]
    assert shown.split() == piped.split()
    assert max(map(len, shown.splitlines())) <= 60 < max(map(len, piped.splitlines()))


def test_a_reader_that_stops_early_does_not_turn_a_finding_into_success(tmp_path):
    (typed := tmp_path / "typed").write_bytes(TREE_SAMPLE.read_bytes().replace(b"1024.0", b"1024"))
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, "check", typed], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


def test_an_edit_does_not_overwrite_one_made_meanwhile(capsys, monkeypatch, tmp_path):
    shutil.copyfile(GRID_SAMPLE, path := tmp_path / "a.yaml")

    def load_and_be_overtaken(path):
        document = load(path)
        path.write_text("theirs")
        return document

    monkeypatch.setattr(changing, "load", load_and_be_overtaken)
    status, _, error = run(capsys, "edit", path, "--assign", "7x7x512", 0, "-o", path)
    assert (status, path.read_text()) == (2, "theirs")
    assert "changed the file meanwhile" in error


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_stopped_sweep_leaves_no_temporary_files(tmp_path, number, status):
    (temporary := tmp_path / "tmp").mkdir()
    command = [*COMMAND, "tune", *(f"{m}x8x8" for m in range(1, 99)), "--candidate", "native:2,2,2"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (Store().sweeps() and stored_results(1).finished):
            time.sleep(0.05)
        process.send_signal(number)
        assert (process.communicate()[1], process.returncode, [*temporary.iterdir()]) == (b"", status, [])


def test_sigterm_during_a_write_leaves_only_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    script = """
import os, signal, sys
from gemmscope.app.cli import main
os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
sys.exit(main(sys.argv[1:]))
"""
    result = subprocess.run([sys.executable, "-P", "-c", script, "export", GRID_SAMPLE, "8x8x8", "-fcsv", "-o", path])
    assert (result.returncode, [each.read_text() for each in tmp_path.iterdir()]) == (143, ["old"])


def headless():
    return {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }


@pytest.mark.parametrize(("name", "view", "mark"), [("a.png", "window", b"\x89PNG"), ("a.svg", "map", b"#43 256")])
def test_shot_needs_no_display(tmp_path, name, view, mark):
    arguments = ["shot", GRID_SAMPLE, "--view", view, "--shape", "512x512x4096", "-o", tmp_path / name]
    result = subprocess.run([*COMMAND, *arguments], env=headless(), capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert mark in (tmp_path / name).read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_one_sentence():
    result = subprocess.run(COMMAND, env=headless(), capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="Xvfb is not installed")
def test_the_window_starts_and_quits_under_x11():
    script = f"""
import os, signal, sys
from gemmscope.app import cli
from gemmscope.app.window import document_tab
document_tab.DocumentTab._checked = lambda *_: (print("shown"), os.kill(os.getpid(), signal.SIGINT))
sys.exit(cli.main([r"{GRID_SAMPLE}"]))
"""
    result = subprocess.run(
        ["xvfb-run", "-a", sys.executable, "-c", script], env=headless(), capture_output=True, timeout=60
    )
    assert (result.returncode, result.stdout) == (0, b"shown\n"), result.stderr


def test_heuristic_files_on_the_command_line(capsys, tmp_path):
    status, _, error = run(capsys, "select", TREE_SAMPLE, "1x6x512", "--ip", "g77")
    assert status == 2
    assert "--data-type f16 or qasymm8" in error
    tree = ["--ip", "g77", "--data-type", "f16", "--kind", "gemm-config-reshaped-only-rhs"]
    found = json.loads(run(capsys, "select", TREE_SAMPLE, "1x6x512", *tree, "--json")[1])
    assert (found["value"][3], found["runs"]["config"]["h0"]) == (8, 3)
    assert "goto node_6" in run(capsys, "export", TREE_SAMPLE, *tree, "-f", "cpp")[1]
    assert run(capsys, "check", TREE_SAMPLE)[0] == 0
    (typed := tmp_path / "typed").write_bytes(TREE_SAMPLE.read_bytes().replace(b"1024.0", b"1024"))
    status, out, _ = run(capsys, "check", typed)
    assert status == 1
    assert "typed:18:24: error: a threshold needs a decimal point" in out


def test_shot_draws_a_whole_tree(tmp_path):
    subprocess.run([*COMMAND, "shot", TREE_SAMPLE, "-o", tmp_path / "a.svg"], env=headless(), check=True)
    assert (tmp_path / "a.svg").read_text().count("m0=") == 11
