"""Each feature through Python, the command line and the window, at a usual size and at ten times that.

xvfb-run -s "-screen 0 1440x900x24" .venv/bin/python benchmarks/tenfold.py FOLDER [WORD]

WORD picks the features whose names hold it. No other benchmark uses these inputs at these sizes.
"""

import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import scipy.io
import scipy.sparse
from driver import Driver
from harness import Report, medians
from library import CALL, COMMAND
from logic import grown, real_files
from trees import tree_file

from gemmscope.app.window.desktop import dispose
from gemmscope.engine import Shape, load
from gemmscope.engine.diff.document import compare
from gemmscope.engine.exports import SUBJECT_FORMATS
from gemmscope.engine.library.lookup import find
from gemmscope.engine.logic.edits import Solution, assigned
from gemmscope.engine.logic.merge import Merge
from gemmscope.engine.target.build import Build, Kernel
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.resources import SAMPLES

SHAPE = Shape(5120, 24, 13824)
NAME = "Cijk_Alik_Bljk_BBS_BH_MT256x224x64"
MOST_GROWTH = 13


class Inputs:
    def __init__(self, folder: Path, real: dict[str, bytes], scale: int) -> None:
        folder.mkdir()
        self.folder, self.out = folder, folder / "out"
        self.logic = self._grown(real, "gfx1102-grid", 4 * scale)
        reassigned = self.logic.read_bytes().replace(b"    - [1, ", b"    - [2, ", 1000 * scale)
        self.newer = self._file("newer.yaml", re.sub(rb"- - \[(\d*192), 64, ", rb"- - [\1, 80, ", reassigned))
        self.library = self._library(real, 10 * scale)
        self.log = self._log(100_000 * scale)
        self.tree = tree_file(folder, 700 * scale)
        self.newer_tree = self._file("newer.mlgo", self.tree.read_bytes().replace(b" <= ", b" < ", 20 * scale))
        encodings = (SAMPLES / "synthetic-encodings.mlir").read_text()
        copies = (re.sub(r"([#@][A-Za-z]\w*)\b(?!\.)", rf"\g<1>_{copy}", encodings) for copy in range(40 * scale))
        self.mlir = self._file("many.mlir", "".join(copies).encode())
        self.matrix = folder / "blocks.mtx"
        blocks = scipy.sparse.random_array((20_000 * scale,) * 2, density=6e-5 / scale, rng=np.random.default_rng(1))
        scipy.io.mmwrite(self.matrix, scipy.sparse.kron(blocks, np.ones((3, 3))))
        rules = (SAMPLES / "synthetic-rules.td").read_text()
        gemv = re.search(r"(?s)def gemv.*?\n\n", rules)[0]
        copies = (gemv.replace("def gemv", f"def gemv{copy}") for copy in range(24 * scale))
        self.rules = self._file("rules.td", "".join([rules, *copies]).encode())
        self.target, self.target_shape = SAMPLES / "cortex-m55.target", Shape(93 * scale, 150 * scale, 70 * scale)

    def _file(self, name: str, content: bytes) -> Path:
        (path := self.folder / name).write_bytes(content)
        return path

    def _grown(self, real: dict[str, bytes], word: str, megabytes: int) -> Path:
        return grown(self._file("real.yaml", next(real[name] for name in real if word in name)), megabytes, self.folder)

    def _library(self, real: dict[str, bytes], copies: int) -> Path:
        """The first copy is for gfx942, and each of the others for an architecture of its own."""
        for copy in range(copies):
            (folder := self.folder / "library" / str(copy)).mkdir(parents=True)
            for name in (name for name in real if name.startswith("hipblaslt642.gfx942-")):
                (folder / name).write_bytes(real[name].replace(b"gfx942", b"gfx%d" % (942 + 1000 * copy)))
        return self.folder / "library"

    def _log(self, lines: int) -> Path:
        draw, layers = random.Random(1), [(7680, 5120), (5120, 5120), (27648, 5120), (5120, 13824), (32000, 5120)]
        tokens = (draw.randint(1, lines // 100) for _ in range(lines // len(layers)))
        return self._file(
            "calls.log", "".join(CALL.format(m=m, n=n, k=k, rank=0) for n in tokens for m, k in layers).encode()
        )


class Feature(NamedTuple):
    python: Callable[[], object]
    command: list[object]
    opened: Path | None
    """In the window, before the timing starts."""
    window: Callable[[Any], object]


def served(library: Path, log: Path) -> Coverage:
    found, workload = load(library), load(log)
    return Coverage(workload, found.selector("MI300X", workload.entries[0].kind))


def features(at: Inputs) -> dict[str, Feature]:
    logic, tree, library, matrix = at.logic, at.tree, at.library, at.matrix

    def opening(path: Path, python: Callable[[Any], object], *command: object) -> Feature:
        return Feature(lambda: python(load(path)), [command[0], path, *command[1:]], None, lambda w: w.tabs.open(path))

    def comparing(old: Path, new: Path) -> Feature:
        def window(w: Any) -> None:
            document = w.tab.document
            w.tabs.open_made("Comparing", lambda: compare(load(old), document))

        return Feature(lambda: str(compare(load(old), load(new))), ["diff", old, new], new, window)

    def search(w: Any) -> None:
        w.view.search.setText(NAME)
        w.view.search.returnPressed.emit()

    def compile_it(w: Any) -> None:
        w.context.set_shape(at.target_shape)
        w.tabs.open(at.target)

    return {
        "logic: open and explain": opening(logic, lambda file: file.selector().explain(SHAPE), "select", SHAPE),
        "logic: check": Feature(lambda: load(logic).problems(), ["check", logic], None, lambda w: w.tabs.open(logic)),
        "logic: assign": Feature(
            lambda: assigned(file := load(logic), [SHAPE], Solution(file, 1)).after,
            ["edit", logic, "--assign", SHAPE, 1, "-o", at.out],
            logic,
            lambda w: w.view.assign(SHAPE, [Solution(w.view.document, 1)]),
        ),
        "logic: diff": comparing(logic, at.newer),
        "logic: merge": Feature(
            lambda: Merge(load(logic), load(at.newer)).edit(set()).after,
            ["merge", logic, at.newer, "-o", at.out],
            logic,
            lambda w: w.jobs.submit(w, "Reading", partial(load, at.newer), w.view.use_data),
        ),
        "library: list": opening(library, lambda found: found.summary(), "info"),
        "library: check": Feature(
            lambda: load(library).problems(), ["check", library], library, lambda w: w.view.check()
        ),
        "library: find": Feature(lambda: find(load(library), NAME), ["find", library, NAME], library, search),
        "workload: place": Feature(
            lambda: served(library, at.log).columns,
            ["workload", at.log, library, "--device", "MI300X"],
            library,
            lambda w: (w.view.query.set_gpu(w.view.document.gpu("MI300X")), w.tabs.open(at.log)),
        ),
        "tree: open and explain": opening(
            tree, lambda file: file.selector(file.trees[0]).explain(SHAPE), "select", SHAPE
        ),
        "tree: check": Feature(lambda: load(tree).problems(), ["check", tree], None, lambda w: w.tabs.open(tree)),
        "tree: diff": comparing(tree, at.newer_tree),
        "encodings: open": opening(at.mlir, lambda file: file.summary(), "info"),
        "matrix: store": opening(matrix, lambda data: data.workspace().study(0).footprint, "info", "--encoding", "CSR"),
        "matrix: rank": Feature(
            lambda: SUBJECT_FORMATS["ranking"].content(load(matrix).workspace().study(0)),
            ["export", matrix, "-f", "ranking"],
            matrix,
            lambda w: w.view.pages.setCurrentWidget(w.view.ranking),
        ),
        "rules: open": opening(at.rules, lambda file: file.summary(), "info"),
        "rules: verify": Feature(
            lambda: load(at.rules).verify(), ["check", at.rules], at.rules, lambda w: w.view.verify()
        ),
        "target: compile": Feature(
            lambda: Build(load(at.target).target, at.target_shape, Kernel()).compiled(),
            ["info", at.target, "--shape", at.target_shape],
            None,
            compile_it,
        ),
    }


def run_command(words: list[object]) -> None:
    done = subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr


def timed(feature: Feature, home: Path) -> list[float]:
    """Seconds in Python, on the command line and until the window has settled, and the window's longest stall."""
    seconds = medians(feature.python, partial(run_command, feature.command), rounds=1)
    driver, complaints = Driver(home), []
    driver.window.messages.complaint.connect(complaints.append)
    if feature.opened:
        driver.run(partial(driver.window.tabs.open, feature.opened))
    seconds += [driver.run(partial(feature.window, driver.window)), driver.longest_stall]
    driver.window.jobs.stop()
    dispose(driver.window)
    assert not [each for each in complaints if "othing was changed" in each], complaints
    return seconds


def main(scratch: Path, source: str, word: str = "") -> int:
    report, real = Report(), real_files(Path(source))
    usual, large = (features(Inputs(scratch / str(scale), real, scale)) for scale in (1, 10))
    for name in (name for name in usual if word in name):
        small, big = (timed(each[name], Path(tempfile.mkdtemp(dir=scratch))) for each in (usual, large))
        ways = zip(("Python", "command", "window", "stall"), small, big, strict=True)
        figures = ", ".join(f"{way} {one:.2f} → {ten:.2f} s" for way, one, ten in ways)
        report.at_most(f"{name}: {figures}", max(np.divide(big[:3], small[:3])), MOST_GROWTH, "× the time")
    return bool(report.missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sys.argv[1:]))
