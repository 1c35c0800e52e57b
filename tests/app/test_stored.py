"""Everything that a release stored must still open, whole."""

import csv
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from PySide6.QtGui import QAction

from gemmscope.engine import load
from gemmscope.engine.domain.clients import saved_paths
from gemmscope.engine.domain.devices import load_devices
from gemmscope.widgets.panels.devices_dialog import DevicesDialog
from support import SHARED, TREE_SAMPLE, needs_shared, run

RELEASE = SHARED / "corpus" / "stored" / "06c559e"
pytestmark = needs_shared


@pytest.fixture(autouse=True)
def home(own_home, tmp_path):
    folder = shutil.copytree(RELEASE / "home", tmp_path / "home")
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o700)
    return folder


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def assert_same_cells(path, number):
    """That release's ties in these sweeps all rest on intervals far too wide for one."""
    now, then = rows_of(path), rows_of(RELEASE / f"sweep-{number}.csv")
    assert list(now[0])[: len(then[0])] == list(then[0])
    for new, old in zip(now, then, strict=True):
        expected = old | {"verdict": "noisy"} if old.get("verdict") == "tie" else old
        assert {name: new[name] for name in old} == expected


def open_sweep(window, settle, number):
    window.sweeper.ask_for_stored()
    settle()
    field = window.sweeper.form.fields["Sweep"]
    field.setCurrentIndex(field.findData(str(number)))
    window.sweeper.form.accept()
    settle()


def test_no_stored_file_goes_untested():
    names = {path.name for path in (RELEASE / "home").iterdir()}
    assert names == {"clients.json", "devices.json", "recovery", "results.sqlite", "window.ini"}


@pytest.mark.parametrize("number", [1, 2])
def test_sweeps_give_the_same_cells_from_the_command_and_the_window(
    capsys, tmp_path, window, settle, answer_dialog, number
):
    table = tmp_path / "command.csv"
    assert run(capsys, "tune", "--stored", number, "--output", table)[0] == 0
    assert_same_cells(table, number)
    open_sweep(window, settle, number)
    assert window.context.results.finished == len(window.context.results.shapes)
    answer_dialog(tmp_path / "window.csv")
    window.sweeper.export()
    settle()
    assert (tmp_path / "window.csv").read_bytes() == table.read_bytes()


def test_the_window_shows_a_noisy_sweep_as_noisy(window, settle):
    open_sweep(window, settle, 1)
    panel = window.sweep_panel
    assert ["".join(" ●≈×?"[mark] for mark in row) for row in panel.heat_map.heat.marks] == ["●??? ", "●  ??", "●? ??"]
    speeds = panel.times.table_model.columns[2]
    assert [speeds.text(row) for row in (0, 1, 4)] == ["baseline", "0.083× (noisy)", "0.55×"]


def test_a_tree_fitted_to_a_stored_sweep_says_which_figures_are_in_sample(window, settle):
    window.tabs.open(TREE_SAMPLE)
    settle()
    open_sweep(window, settle, 1)
    window.sweeper.ask_to_fit()
    window.sweeper.form.accept()
    settle()
    assert "held-out: 100.0%; in-sample: 100.0%" in window.tab.banner.message.text()
    caption = window.view.traffic_caption
    assert (caption.isVisible(), "in-sample" in caption.full_text) == (True, True)
    window.view.commit(window.view.document.without_tree(window.view.document.trees[1]), "Remove tree")
    settle()
    assert caption.full_text.startswith("The loss is unknown")
    assert window.view.canvas.footnotes[0] == ("3 shapes, not timed", 1)


def test_devices(home):
    stored = json.loads((home / "devices.json").read_text())["devices"]
    devices = [asdict(device) for device in load_devices()]
    assert [{name: new[name] for name in old} for new, old in zip(devices, stored, strict=False)] == stored
    assert [device["clock_mhz"] for device in devices[:3]] == [2100, 2100, None]
    assert devices[3:] == [asdict(device) for device in load_devices(built_in=True)[2:]]


def test_the_devices_dialog_keeps_every_field(window, settle):
    settle()
    before = load_devices()
    window.edit_devices()
    dialog = window.findChild(DevicesDialog)
    dialog.accept()
    assert (dialog.error.text(), load_devices()) == ("", before)


def test_clients():
    assert saved_paths() == {"hipblaslt-bench": "rocm/bin/hipblaslt-bench"}


def test_settings(window):
    assert window.settings.recent == [Path("trees/second.mlgo"), Path("logic/first.yaml")]
    schemes = [action for action in window.findChildren(QAction) if action.text() in ("System", "Light", "Dark")]
    assert [action.text() for action in schemes if action.isChecked()] == ["Dark"]


def test_unsaved_work_is_restored_and_saved_whole(qtbot, home, window, settle, answer_dialog, tmp_path):
    [copy] = (RELEASE / "home" / "recovery").iterdir()
    qtbot.waitUntil(window.recovery_offer.isVisible)
    window.recovery_offer.action.click()
    settle()
    assert window.tab.is_modified
    answer_dialog(path := tmp_path / "restored.mlgo")
    window.tabs.save()
    settle()
    assert path.read_text() == json.loads(copy.read_text())["content"]
    assert load(path).is_sound
