import csv
import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.bench.discovery import find_device
from gemmscope.engine.domain.clients import save_path
from gemmscope.engine.domain.gemm import Operation
from gemmscope.engine.plumbing.child import outcome_of, waited
from gemmscope.engine.sweep.candidates import Candidates, plan_sweep
from gemmscope.engine.sweep.cluster import listings_at
from gemmscope.engine.sweep.run import stored_results, sweep_live
from gemmscope.engine.sweep.store import Store
from support import COMMAND, GRID_SAMPLE, NEAREST_SAMPLE, TREE_SAMPLE, run


def cells_of(capsys, *arguments):
    status, out, error = run(capsys, "tune", *arguments, "--json")
    assert status == 0, error
    return json.loads(out)["cells"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_sweep_kill_resume_fit_save_reopen(capsys, tmp_path):
    (shapes := tmp_path / "shapes.csv").write_text(
        "K;N;M;Calls\n" + "".join(f"48;64;{m};{m}\n" for m in range(1, 60, 6))
    )
    arguments = ["tune", TREE_SAMPLE, shapes, "--ip", "g77", "--data-type", "f16", "--search", "3"]
    process = subprocess.Popen([*COMMAND, *map(str, arguments)])
    wait_for(lambda: Store().sweeps() and stored_results(1).finished >= 2)
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    wait_for(lambda: all(map(has_ended, children)))
    before = stored_results(1)
    assert 2 <= before.finished < 10

    status, out, _ = run(capsys, *arguments, "--fit", fitted := tmp_path / "fitted.mlgo", "--for-gpu", "g77")
    after = stored_results(1)
    assert (status, after.finished, len(Store().sweeps())) == (0, 10, 1)
    # On a busy machine, a resumed sweep also measures noisy rivals again.
    cells = [
        (cell, after.cells[shape][kernel])
        for shape in before.shapes[:2]
        for kernel, cell in before.cells[shape].items()
    ]
    assert all(new == old or new.timing.facts.get("measured_again") for old, new in cells)
    assert all(words in out for words in ("fitted tree", "best single config", "the open tree", "Stand-in"))
    document = load(fitted)
    assert not [
        problem for problem in document.problems() if problem.severity != "note" and problem.code != "config-clamped"
    ]
    facts = document.selector(document.tree()).facts(None, Shape(7, 64, 48))
    assert facts["runs"]["config"]


def test_the_best_and_the_current_pick_are_timed_again_and_exported(capsys, tmp_path):
    arguments = [TREE_SAMPLE, "32x64x48", "--ip", "g77", "--data-type", "f16", "--search", "12"]
    cells = cells_of(capsys, *arguments, "-o", table := tmp_path / "cells.csv")
    assert {cell["state"] for cell in cells if cell["current_pick"] or cell["verdict"] == "fastest"} == {"final"}
    assert any(cell["state"] == "screened" or cell.get("measured_again") for cell in cells)
    with table.open() as file:
        assert [float(row["median_s"]) for row in csv.DictReader(file)] == [cell["median_s"] for cell in cells]
    assert cells_of(capsys, "--stored", 1) == cells
    assert cells_of(capsys, *arguments, "--backend", "cpu", "--redo", "all") != cells


def test_results_are_kept_apart_by_caches_and_type(capsys):
    arguments = ["8x8x8", "--candidate", "native:2,2,2"]
    variants = [[], ["--cold"], ["--data-type", "f16"], []]
    samples = [tuple(cells_of(capsys, *arguments, *more)[0]["samples_s"]) for more in variants]
    assert len(set(samples)) == 3


def test_a_stand_in_sweep_of_a_logic_file_names_no_winner(capsys):
    arguments = [GRID_SAMPLE, "64x32x100", "--kernel", 0, "--kernel", len(load(GRID_SAMPLE).solutions) - 1]
    out = run(capsys, "tune", *arguments)[1]
    assert "No winner is named" in out
    assert "fastest" not in out
    cells = cells_of(capsys, *arguments)
    assert cells
    assert not any("verdict" in cell for cell in cells)
    assert "256×256" not in str(cells), "its K must be a multiple of 64"
    assert run(capsys, "tune", *arguments, "--fit", "never.mlgo")[0] == 2


def test_a_crash_hang_or_wrong_result_costs_one_cell(capsys, amd):
    picked = [word for index in (666, 777, 502, 501) for word in ("--candidate", f"installed:{index}")]
    cells = cells_of(capsys, GRID_SAMPLE, "512x512x512", *picked, "--time-limit", 3)
    errors = {cell["recipe"]: cell["error"] for cell in cells}
    assert errors["installed"] == errors["installed:501"] == ""
    assert "ended with status" in errors["installed:666"]
    assert "time limit" in errors["installed:777"]
    assert "wrong by" in errors["installed:502"]
    hung = next(line for line in amd.read_text().splitlines() if "777" in line.split()[1:])
    wait_for(lambda: not psutil.pid_exists(pid := int(hung.split()[0])) or has_ended(psutil.Process(pid)))


def test_a_shape_too_large_costs_only_its_own_row(capsys):
    cells = cells_of(capsys, "999999x999999x999999", "8x8x8", "--candidate", "native:2,2,2")
    assert ["of memory" in cell["error"] for cell in cells] == [True, False]


def test_all_installed_solutions_keep_their_indices(capsys, amd):
    cells = {cell["recipe"]: cell for cell in cells_of(capsys, GRID_SAMPLE, "512x512x512")}
    assert list(cells) == ["installed", "installed:500", "installed:501", "installed:502"]
    assert [cell.get("verdict") for cell in cells.values()] == ["", "", "fastest", None]
    assert (cells["installed"]["index"], cells["installed:501"]["state"]) == (500, "final")


def test_a_store_that_is_not_ours_is_left_alone(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "other.sqlite")) as other:
        other.execute("CREATE TABLE precious (x)")
    (text := tmp_path / "text.sqlite").write_text("not a database, though long enough to look at")
    for each in (path, text):
        before = each.read_bytes()
        with pytest.raises(InputError, match="store"):
            Store(each).sweeps()
        assert each.read_bytes() == before


@contextmanager
def local_cluster(folder, *workers_variables):
    """Gives the scheduler's address and the workers."""

    def dask(*arguments, **variables):
        common = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            file,
        ]
        command = [sys.executable, "-P", "-m", "dask", *arguments, *common]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | variables)

    file = folder / "scheduler.json"
    processes = [dask("scheduler", "--port", "0")]
    processes += [dask("worker", "--no-nanny", "--nthreads", "2", **variables) for variables in workers_variables]
    try:
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], [psutil.Process(each.pid) for each in processes[1:]]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_sweep_survives_the_loss_of_a_worker(tmp_path):
    with local_cluster(tmp_path, {}, {}) as (address, workers):
        wait_for(lambda: next(waited(listings_at(address, ["cpu"]))).devices)
        device = outcome_of(find_device("cpu", Operation(), lambda names: listings_at(address, names)))
        sweep = plan_sweep(None, {Shape(m, 32, 32): 1 for m in (8, 16, 24)}, Candidates(searched=2), device)
        most_at_once, killed = 0, False
        for _ in sweep_live(sweep, cluster=address):
            busy = [worker for worker in workers if not has_ended(worker) for _ in worker.children()]
            most_at_once = max(most_at_once, len(busy))
            if busy and not killed:
                busy[0].kill()
                killed = True
            time.sleep(0.01)
        assert (killed, most_at_once, stored_results(1).finished) == (True, 1, 3)
        assert not any(cell["error"] for cell in stored_results(1).records())


def test_workers_that_each_see_one_gpu_measure_side_by_side(capsys, tmp_path, amd):
    """Each GPU's client waits to check a result until the other's does, so taking turns would fail a cell."""
    (meeting := tmp_path / "meet").write_text(
        '#!/bin/sh\ncase "$*" in *--verify*)\n  touch "$0.$HIP_VISIBLE_DEVICES"\n'
        '  until [ -e "$0.0" ] && [ -e "$0.1" ]; do sleep 0.05; done\nesac\nexec "$@"\n'
    )
    meeting.chmod(0o755)
    save_path("rocblas-bench", f"{meeting} rocblas-bench")
    with local_cluster(tmp_path, *({"HIP_VISIBLE_DEVICES": gpu} for gpu in "01")) as (address, _):
        wait_for(lambda: next(waited(listings_at(address, ["rocblas-bench"]))).devices)
        cells = cells_of(capsys, NEAREST_SAMPLE, "64x64x64", "96x64x64", "--cluster", address, "--time-limit", 40)
    assert [(cell["error"], cell["state"]) for cell in cells] == [("", "final")] * 2
