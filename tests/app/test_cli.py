import json
import os
import shutil
import subprocess
import sys

import pytest

from gemmscope.engine import Shape, load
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


def test_bench_reports_a_stand_in(capsys):
    found = json.loads(run(capsys, "bench", GRID_SAMPLE, "128x64x512", "--json")[1])
    assert found["stand_in"]
    assert found["timings"][0]["gflops"] > 0


def test_export_writes_a_file_but_never_over_its_source(capsys, tmp_path):
    small = tmp_path / "small.yaml"
    assert run(capsys, "export", GRID_SAMPLE, "512x512x512", "-f", "logic", "-o", small)[0] == 0
    assert run(capsys, "export", small, "512x512x512", "-f", "csv", "-o", small)[0] == 2
    assert load(small).summary()["solution_count"] == 1


def test_commands_without_a_window_import_no_qt():
    script = "import sys; from gemmscope.app.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, "select", GRID_SAMPLE, "8x8x8"], text=True).split()
    assert "numpy" in modules
    assert "PySide6" not in modules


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
from gemmscope.app import cli, document_tab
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
