"""The window's start, first map, edits and longest stalls, against their targets.

xvfb-run -s "-screen 0 1440x900x24" .venv/bin/python benchmarks/window.py FOLDER
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from driver import Driver
from harness import Report, medians
from logic import grown, large_files

from gemmscope.app.window.desktop import dispose
from gemmscope.engine import Shape
from gemmscope.engine.logic.edits import Solution

START = "import os, sys, pathlib; from driver import Driver; Driver(pathlib.Path(sys.argv[1])); os._exit(0)"


def editing(driver: Driver, report: Report, name: str) -> None:
    """Each is timed until the view explains the pick of the file as it then is."""
    window, view = driver.window, driver.window.view
    shape, original = view.document.row(0)[1], view.document
    driver.run(partial(window.context.set_shape, shape))
    other = Solution(original, (view.selected[0] + 1) % len(original.solutions))
    steps = {
        "an edit": (partial(view.assign, shape, [other]), lambda: view.document is not original and view.selected),
        "a save": (window.tabs.save, lambda: not window.tab.is_modified),
        "an undo": (partial(window.tabs.step_history, -1), lambda: view.document is original and view.selected),
    }
    for step, (action, done) in steps.items():
        report.at_most(f"{name}: {step}", driver.run(action, done) * 1e3, 300, "ms")
        driver.run(lambda: None)
    driver.run(window.tabs.save)


def main(folder: Path, scratch: Path) -> int:
    report = Report()
    files = large_files(folder, scratch)
    start = partial(subprocess.run, [sys.executable, "-c", START, scratch], cwd=Path(__file__).parent, check=True)
    report.at_most("from launch to a visible window", medians(start, rounds=5)[0], 1, "s")
    paths = [grown(files[-2], 20, scratch), grown(files[-1], 21, scratch), grown(files[-2], 100, scratch)]
    driver = Driver(scratch)
    window = driver.window
    for path in paths:
        name = f"{path.stat().st_size / 1e6:.0f} MB"
        seconds = driver.run(partial(window.tabs.open, path), lambda: window.view and window.view.map.canvas.shape_map)
        if path is not paths[-1]:
            report.at_most(f"{name}, {window.tab.file.title}: from Open to the map", seconds, 1, "s")
        view = window.view
        stall_of_opening = driver.longest_stall
        if path is not paths[-1]:
            editing(driver, report, name)
        driver.longest_stall = stall_of_opening
        steps = {
            "listing": lambda: None,
            "a new shape": partial(window.context.set_shape, Shape(6144, 64, path.stat().st_size // 9999)),
            "zooming": partial(view.map.canvas.box.scaleBy, (0.6, 0.6)),
            "filtering": partial(view.solutions.filter.setText, "MacroTile0>=128"),
            "selecting all": view.solutions.view.selectAll,
            "the sizes": partial(view.tables.setCurrentWidget, view.sizes),
            "the source": partial(view.show_line, len(view.document.lines) // 2),
            "closing": window.tabs.close_current,
        }
        worst, stall = driver.worst_stall("opening", steps)
        report.at_most(f"{name}: longest stall of the GUI thread ({worst})", stall, 50, "ms")
    window.close()
    dispose(window)
    return bool(report.missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(sys.argv[1]), Path(temporary)))
