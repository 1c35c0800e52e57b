"""Editing and opening large heuristic trees in the window, against their targets.

xvfb-run -s "-screen 0 1440x900x24" .venv/bin/python benchmarks/trees.py
"""

import random
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from driver import Driver
from harness import Report
from PySide6.QtCore import QPointF

from gemmscope.app.window.desktop import dispose
from gemmscope.engine.domain.acl_configs import KIND_OF, ONLY_RHS, presets
from gemmscope.engine.mlgo.conditions import FEATURES, Condition
from gemmscope.engine.mlgo.drops import Drop
from gemmscope.engine.mlgo.text.parser import parse
from gemmscope.engine.mlgo.text.writer import EMPTY_FILE, write
from gemmscope.engine.mlgo.tree import Branch, Key, Leaf, Tree


def tree_file(folder: Path, branches: int, *, chain: bool = False) -> Path:
    draw, key, nodes = random.Random(0), Key("g77", "f32", KIND_OF[ONLY_RHS]), {}
    values = presets(key.kind, key.data_type)
    for at in range(2 * branches + 1):
        if chain and at % 2 == 0 and at < 2 * branches:
            nodes[at] = Branch(Condition.of("m", "<=", at // 2 + 1), at + 1, at + 2)
        elif not chain and at < branches:
            test = Condition.of(draw.choice(list(FEATURES)), "<=", 2 ** draw.uniform(0, 12))
            nodes[at] = Branch(test, 2 * at + 1, 2 * at + 2)
        else:
            nodes[at] = Leaf(draw.choice(values))
    (path := folder / f"{branches}-{chain}.mlgo").write_bytes(write(parse(EMPTY_FILE), [Tree(0, key, 9, nodes)]))
    return path


def main(scratch: Path) -> int:
    report, driver = Report(), Driver(scratch)
    window = driver.window
    for name, path in (
        ("2,001 nodes", tree_file(scratch, 1000)),
        ("1,000-deep chain", tree_file(scratch, 1000, chain=True)),
    ):
        driver.run(partial(window.tabs.open, path))
        view, canvas = window.view, window.view.canvas
        canvas.unfold_all()

        def drop(view: object = view) -> None:
            view.canvas.selected = 1001
            view.tree_commands.drop(Drop(view.document, view.tree, view.canvas.taken()), 1999)

        def pan(canvas: object = canvas) -> None:
            canvas.offset += QPointF(3, 3)
            canvas.update()

        stalls, maps = {"a drop": [], "an undo": [], "a frame of panning": []}, []
        for zoom in (canvas.fit, partial(canvas.fit, [0], least_scale=0.5)) * 3:
            driver.run(zoom)
            for action, taken in zip((drop, partial(window.tabs.step_history, -1), pan), stalls.values(), strict=True):
                old = view.boundaries.shape_map
                maps.append(
                    driver.run(
                        action,
                        None if action is pan else lambda old=old, view=view: view.boundaries.shape_map is not old,
                    )
                )
                taken.append(driver.longest_stall)
                driver.run(lambda: None)
        for action, taken in stalls.items():
            slower_zoom = max(statistics.median(taken[::2]), statistics.median(taken[1::2]))
            report.at_most(f"{name}, unfolded: {action}", slower_zoom * 1e3, 50, "ms")
        report.at_most(f"{name}: the map follows a drop", statistics.median(maps[::3]) * 1e3, 200, "ms")
    seconds = driver.run(
        partial(window.tabs.open, tree_file(scratch, 49_999)), lambda: window.view and window.view.canvas.path
    )
    report.at_most(
        f"99,999 nodes: open, with the path lit (stall {driver.longest_stall * 1e3:.0f} ms)", seconds, 3, "s"
    )
    window.close()
    dispose(window)
    return bool(report.missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
