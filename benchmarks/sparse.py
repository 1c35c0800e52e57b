"""Building sparse storage beside SciPy, and the views on 5,000,000 entries, against their targets.

xvfb-run -s "-screen 0 1440x900x24" .venv/bin/python benchmarks/sparse.py
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from driver import Driver
from harness import Report, medians
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from scipy.sparse import coo_array

from gemmscope.app.window.desktop import dispose
from gemmscope.engine.sparse.presets import presets

ENTRIES = 5_000_000


def sorted_coo(matrix: coo_array) -> coo_array:
    matrix.sum_duplicates()
    return matrix


CONVERSIONS = {"CSR": coo_array.tocsr, "COO": sorted_coo, "BSR": partial(coo_array.tobsr, blocksize=(2, 2))}


def with_scipy(name: str, *entries: tuple) -> object:
    return CONVERSIONS[name](coo_array(*entries))


def main(scratch: Path) -> int:
    report, random = Report(), np.random.default_rng(0)
    for size in (100_000, 1_000_000):
        shape, cells, values = (size, size), random.integers(0, size, (ENTRIES, 2)), random.random(ENTRIES)
        rows, columns = cells.T.copy()
        for name in CONVERSIONS:
            store = partial(presets(2)[name].store, shape, cells, values)
            ours, theirs = medians(store, partial(with_scipy, name, (values, (rows, columns)), shape), rounds=5)
            times = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
            report.at_most(f"{name}, {size:,} square: {times}", ours / theirs, 1.5, "× SciPy")
    np.savez(path := scratch / "large.npz", shape=shape, coordinates=cells, values=values)
    driver = Driver(scratch)
    window = driver.window
    print(f"Open to the pictures: {driver.run(partial(window.tabs.open, path)):.2f} s")
    view, plus = window.view, QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Plus, Qt.KeyboardModifier.NoModifier)
    for name in CONVERSIONS:
        driver.run(next(action for action in view.preset_menu.actions() if action.text() == name).trigger)
        steps = {
            "pointing at an entry": partial(view.spy.slot_pointed.emit, ENTRIES // 2),
            "pointing at a level": partial(view.storage.node_pointed.emit, (0, 1234, None)),
            "zooming": partial(view.spy.keyPressEvent, plus),
            "colouring": view.by_order.toggle,
        }
        worst, stall = driver.worst_stall("storing", steps)
        report.at_most(f"{name}: longest frame ({worst})", stall, 50, "ms")
    window.jobs.stop()
    dispose(window)
    return bool(report.missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
