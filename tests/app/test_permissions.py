"""Files and folders that the user may not touch. Root may touch anything, so it becomes nobody for a while."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from gemmscope.engine import InputError
from gemmscope.engine.bench.sampling import in_turn
from support import GRID_SAMPLE, run

NOBODY = 65534
IS_ROOT = os.geteuid() == 0


@pytest.fixture
def folder(monkeypatch):
    """Not under `tmp_path`, which only its owner can enter."""
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.chdir(name)
        monkeypatch.setenv("GEMMSCOPE_HOME", f"{name}/home")
        for each in ("home", "sub"):
            Path(each).mkdir()
        shutil.copyfile(GRID_SAMPLE, "a.yaml")
        shutil.copyfile(GRID_SAMPLE, "sub/b.yaml")
        yield Path(name)


@contextmanager
def restricted(folder, name, mode):
    """Checks afterwards that no file has come, gone or changed."""

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    for path in (folder, *folder.rglob("*")) if IS_ROOT else ():
        os.chown(path, NOBODY, -1)
    (folder / name).chmod(mode)
    if IS_ROOT:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if IS_ROOT:
            os.setresuid(0, 0, 0)
        (folder / name).chmod(0o700)
    assert contents() == before


@pytest.mark.parametrize(
    ("name", "mode", "command", "cause"),
    [
        ("a.yaml", 0o000, "info a.yaml", "a.yaml: Permission denied"),
        ("sub", 0o000, "info sub/b.yaml", "sub/b.yaml: Permission denied"),
        ("sub", 0o000, "info sub", "sub: Permission denied"),
        ("sub", 0o000, "check .", "sub: error: Permission denied"),
        ("sub/b.yaml", 0o000, "check .", "b.yaml: error: Permission denied"),
        ("sub", 0o555, "export a.yaml 8x8x8 -f csv -o sub/c.csv", "sub/c.csv: its folder is read-only"),
        ("sub", 0o555, "edit sub/b.yaml --assign 7x7x512 0 -o sub/b.yaml", "sub/b.yaml: its folder is read-only"),
        ("a.yaml", 0o444, "edit a.yaml --assign 7x7x512 0 -o a.yaml", "a.yaml: the file is read-only"),
        ("home", 0o000, "select a.yaml 8x8x8", "set GEMMSCOPE_HOME"),
        ("home", 0o000, "tune --list", "results.sqlite: Permission denied"),
        ("home", 0o555, "backends --set rocblas-bench /bin/sh", "clients.json: its folder is read-only"),
        ("home", 0o555, "tune 8x8x8 --candidate native:2,2,2", "results.sqlite: the results store cannot be used"),
        ("sub", 0o555, "tune 8x8x8 --candidate native:2,2,2 -o sub/c.csv", "its folder is read-only"),
    ],
)
def test_the_cause_is_named_and_nothing_is_lost(capsys, folder, name, mode, command, cause):
    # Nobody may be unable to read the installation, so everything is imported first.
    for words in ("select a.yaml 8x8x8", "check .", "export a.yaml -f csv", "edit a.yaml", "bench a.yaml"):
        run(capsys, *words.split())
    run(capsys, "tune", "8x8x8", "--candidate", "native:2,2,2", "--store", "a.yaml")
    with restricted(folder, name, mode):
        status, out, error = run(capsys, *command.split())
    assert status
    assert cause in out + error


def test_a_read_only_store_is_read_but_not_added_to(capsys, folder):
    assert run(capsys, "tune", "8x8x8", "--candidate", "native:2,2,2")[0] == 0
    with restricted(folder, "home/results.sqlite", 0o444):
        assert "8x8x8: fastest" in run(capsys, "tune", "--stored", 1)[1]
        assert "readonly database" in run(capsys, "tune", "9x8x8", "--candidate", "native:2,2,2")[2]


def test_timing_with_a_read_only_settings_folder_says_how_to_choose_another(folder):
    assert [*in_turn("cpu", iter([1]))] == [1]
    shutil.rmtree("home/locks")
    with restricted(folder, "home", 0o555), pytest.raises(InputError, match="set GEMMSCOPE_HOME"):
        next(in_turn("cpu", iter([1])))
