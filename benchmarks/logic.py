"""Reading, selecting and the CPU stand-in, against their targets.

    .venv/bin/python benchmarks/logic.py FOLDER

FOLDER holds real logic files, as .yaml or .yaml.xz. Those over 2 MB are used.
"""

import lzma
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import yaml_rs
from harness import Report, medians

from gemmscope.engine import Shape, load
from gemmscope.engine.bench.benchmark import benchmark
from gemmscope.engine.domain.gemm import Operation, Schedule
from gemmscope.resources import SAMPLES

SELECTION_TARGETS = {"GridBased": 1000, "Euclidean": 300}
PEAK_MEMORY = """
import re, sys
from gemmscope.engine import Shape, load
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
idle = peak()
load(sys.argv[1]).select(Shape(4096, 64, 4096)).parameters
print(peak() - idle)
"""


def real_files(folder: Path) -> dict[str, bytes]:
    return {
        path.name.removesuffix(".xz"): lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        for path in sorted(folder.glob("*.yaml*"))
    }


def large_files(folder: Path, scratch: Path) -> list[Path]:
    for name, content in real_files(folder).items():
        if len(content) > 2e6:
            (scratch / name).write_bytes(content)
    return sorted(scratch.iterdir(), key=lambda path: path.stat().st_size)


def grown(source: Path, megabytes: int, scratch: Path) -> Path:
    """A larger file of the same make: more solutions and more rows, with distinct names and sizes."""
    document = load(source)
    lines, solutions, rows = document.lines, document.solutions, document.rows
    solutions_end, rows_end = document.solution_lines(len(solutions) - 1)[1], document.row_lines(len(rows) - 1)[1]
    more_solutions = lines.span(document.solution_lines(1)[0], solutions_end)
    more_rows = lines.span(document.row_lines(1)[0], rows_end)
    copies = range(1, round(megabytes * 1e6 / len(lines.source)))
    path = scratch / f"grown-{megabytes}.yaml"
    with path.open("wb") as file:
        file.write(lines.span(0, solutions_end))
        for copy in copies:
            file.write(more_solutions.replace(b"Cijk_", b"Cijk%d_" % copy).replace(b"Index: ", b"Index: %d" % copy))
        file.write(lines.span(solutions_end, rows_end))
        file.writelines(more_rows.replace(b"- - [", b"- - [%d" % copy) for copy in copies)
        file.write(lines.span(rows_end, len(lines)))
    return path


def first_pick(path: Path) -> object:
    document = load(path)
    pick = document.select(Shape(4096, 64, 4096))
    return pick.parameters if pick else document.solutions.parameters(0)


def main(folder: Path, scratch: Path) -> int:
    report = Report()
    files = large_files(folder, scratch)
    m, n, k = (2 ** np.random.default_rng(0).uniform(0, 15, (3, 500_000))).astype(int)
    for path in files:
        ours, theirs = medians(partial(first_pick, path), lambda path=path: yaml_rs.loads(path.read_text()), rounds=15)
        name = f"{path.name[:28]} ({path.stat().st_size / 1e6:.1f} MB)"
        report.at_least(f"{name}: {ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms", theirs / ours, 2, "× yaml-rs")
    for path in files:
        document = load(path)
        if target := SELECTION_TARGETS.get(kind := document.summary()["library_type"]):
            (seconds,) = medians(partial(document.select_many, m=m, n=n, k=k), rounds=3)
            report.at_least(f"select_many, {kind}, {path.name[:28]}", len(m) / seconds / 1e3, target, "k shapes/s")
    small, large = (grown(files[-1], megabytes, scratch) for megabytes in (20, 100))
    times = medians(partial(first_pick, small), partial(first_pick, large), rounds=3)
    growth = times[1] / times[0] * small.stat().st_size / large.stat().st_size
    report.at_most(f"time per byte at 100 MB ({times[1]:.2f} s) against 20 MB", growth, 1.25, "×")
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, large]))
    report.at_most("peak memory above idle, 100 MB", peak / large.stat().st_size, 4, "× the file")
    result = benchmark(
        Operation("f32", "TN", "column"), Shape(1024, 1024, 1024), {"stand-in": Schedule(256, 256, 64, 128, 128)}
    )
    report.at_least(
        f"1024³ TN, {result.timings[0]}; {result.baseline}", result.speed_ratio(result.timings[0]), 0.7, "× NumPy"
    )
    command = [sys.executable, "-m", "gemmscope.app.cli", "info", next(SAMPLES.glob("*.yaml"))]
    (seconds,) = medians(partial(subprocess.check_output, command))
    report.at_most("gemmscope info on a sample", seconds * 1e3, 300, "ms")
    return bool(report.missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(sys.argv[1]), Path(temporary)))
