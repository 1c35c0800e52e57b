import json
import os
import subprocess
import sys
import time
import zlib
from dataclasses import replace

import numpy as np
import psutil
import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.devices import find_device, load_devices, save_devices
from gemmscope.engine.domain.shape_map import Axis, Plane, compute_map
from gemmscope.engine.logic.listings import solution_columns
from gemmscope.engine.plumbing.child import ChildError, in_child, waited
from gemmscope.engine.plumbing.files import user_folder, write_file
from gemmscope.engine.readers import parse
from gemmscope.engine.workload.notes import notes_on
from gemmscope.engine.workload.scores import Scores
from support import GRID_SAMPLE, NEAREST_SAMPLE, logic, solution


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    (path := tmp_path / "kept").write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="kept: No space"):
        write_file(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_what_a_killed_writer_left_is_no_member_and_goes_with_a_later_write(tmp_path):
    names = ["a.yaml", ".gemmscope-0123456789ab.tmp", ".gemmscope-ba9876543210.tmp", ".gemmscope-notes.tmp"]
    for name in names:
        (tmp_path / name).write_bytes(GRID_SAMPLE.read_bytes())
        if name != names[2]:
            os.utime(tmp_path / name, (0, 0))
    assert [member.name for member in load(tmp_path).members] == ["a.yaml"]
    write_file(tmp_path / "b", b"new")
    assert {each.name for each in tmp_path.iterdir()} == {"b", *names} - {names[1]}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write another user's file")
def test_writing_keeps_the_owner(tmp_path):
    (path := tmp_path / "theirs").touch()
    os.chown(path, 65534, 65533)
    write_file(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid) == (65534, 65533)


def test_text_that_starts_like_zlib_is_text():
    assert parse(b"x^2 fit done\nhipblaslt-bench -m 8 -n 8 -k 8\n").kind == "workload"
    with pytest.raises(InputError, match="this is not a Tensile logic file"):
        parse(b"x^2 + y^2\n")
    packed = zlib.compress(bytes(range(256)), 3)
    assert packed.startswith(b"x^")
    with pytest.raises(InputError, match="compiled library is damaged"):
        parse(packed[:-9])


def test_writing_keeps_mode_and_links(tmp_path):
    (target := tmp_path / "target").touch(0o640)
    (link := tmp_path / "link").symlink_to(target)
    write_file(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_crash_in_a_child_is_reported():
    with pytest.raises(ChildError, match="SIGABRT"):
        list(waited(in_child(os.abort, time_limit=30)))


def test_a_child_does_not_outlive_a_killed_parent():
    script = "from gemmscope.engine.plumbing.child import *\nlist(waited(in_child(time.sleep, 60, time_limit=60)))"
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        while not (children := psutil.Process(parent.pid).children()):
            time.sleep(0.02)
        time.sleep(0.5)
        parent.kill()
    deadline = time.monotonic() + 20
    while children[0].is_running() and children[0].status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_an_old_device_table_gains_rates_and_fields_but_an_emptied_field_stays_empty():
    old = {"name": "MI350X", "architecture": "gfx950", "compute_units": 256, "source": "ours"}
    old |= {"peak_tflops": {}, "memory_tb_per_s": None}
    user_folder().mkdir(parents=True, exist_ok=True)
    (user_folder() / "devices.json").write_text(json.dumps({"version": 1, "devices": [old]}))
    first, *others = load_devices()
    assert (first.peak_tflops["bf16"], first.chip_id, first.source[:4]) == (2300, "75a0", "ours")
    assert "RX 9070 XT" in [device.name for device in others]
    save_devices([emptied := replace(first, peak_tflops={}, memory_tb_per_s=None, clock_mhz=None)])
    assert load_devices() == [emptied]


def test_a_device_without_rates_gives_no_times_and_shares_follow_the_arithmetic(tmp_path):
    (path := tmp_path / "shapes.csv").write_text("m,n,k\n64,64,64\n64,64,192\n")
    selector = logic([solution()], [[[64, 64, 1, 64], [0, 0.0]]], architecture="gfx1201").selector()
    scores = Scores(load(path), selector)
    assert np.isnan(scores.seconds).all()
    assert scores.share.tolist() == [0.25, 0.75]
    assert "no rates for RX 9070 XT" in " ".join(notes_on(scores))


def test_a_removed_device_stays_removed():
    save_devices(load_devices()[1:])
    with pytest.raises(InputError, match="no device is named"):
        find_device("MI300X")
    (user_folder() / "devices.json").write_text('{"version": 1,\n "devices": [}')
    with pytest.raises(InputError, match=r"devices\.json:2"):
        load_devices()


def test_filters_combine_and_sort_by_number():
    document = load(GRID_SAMPLE)
    columns, solutions = solution_columns(document), document.to_data()[5]
    rows = columns.arrange("macrotile0 >= 128 DepthU=64 MIWaveGroup=[2,2]", "MacroTile1", descending=True).tolist()
    wanted = [s for s in solutions if s["MacroTile0"] >= 128 and s["DepthU"] == 64 and s["MIWaveGroup"] == [2, 2]]
    assert [solutions[row] for row in rows] == sorted(wanted, key=lambda each: -each["MacroTile1"]) != []
    with pytest.raises(InputError, match="did you mean DepthU"):
        columns.arrange("Depth=4")


@pytest.mark.parametrize("path", [GRID_SAMPLE, NEAREST_SAMPLE])
def test_every_colouring_of_the_map_shows_the_real_picks(path):
    document = load(path)
    selector = document.selector()
    for colouring in selector.colourings():
        found = compute_map(selector, Plane(Axis("k", 0, 14, 60), Axis("n", 3, 12, 40), Shape(512, 1, 1, 2), colouring))
        assert np.array_equal(found.kernels, document.select_many(m=512, n=found.ys[:, None], k=found.xs, batch=2))
    assert {2**power for power in range(14)} <= set(found.xs)
