"""Listing and checking a large folder, comparing and editing a large file, and tabling a long log.

.venv/bin/python benchmarks/library.py FOLDER

The folder of real logic files is copied until it has 1,000 files and 400 MB, each copy for an architecture of its own.
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml_rs
from harness import Report, medians
from logic import grown, real_files

from gemmscope.engine import load
from gemmscope.engine.diff.document import compare
from gemmscope.engine.logic.edits import Solution, reassigned
from gemmscope.engine.plumbing.files import write_file
from gemmscope.engine.workload.coverage import Coverage, Deployment

COMMAND = [sys.executable, "-P", "-m", "gemmscope.app.cli"]
CALL = (
    "[rank{rank}] hipblaslt-bench --api_method c -m {m} -n {n} -k {k} --lda {k} --ldb {k} --ldc {m} --ldd {m}  "
    "--stride_a 0 --stride_b 0 --stride_c 0 --stride_d 0  --alpha 1.000000 --beta 0.000000 --transA T --transB N "
    "--batch_count 1 --scaleA 0 --scaleB 0  --a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r "
    "--scale_type f32_r --bias_type f32_r   --compute_type f32_r --algo_method index --solution_index 1 "
    "--activation_type none\n"
)


def build_folder(folder: Path, files: dict[str, bytes]) -> list[Path]:
    paths, size = [], 0
    while len(paths) < 1000 or size < 400e6:
        (copy := folder / str(len(paths))).mkdir()
        for name, source in files.items():
            size += (copy / name).write_bytes(
                re.sub(
                    rb"(?m)((?:^- |Architecture(?:Name)?: )(?:gfx\w+|fallback))",
                    rb"\1c" + copy.name.encode(),
                    source[:2000],
                )
                + source[2000:]
            )
            paths.append(copy / name)
    return paths


def timed_with_memory(command: list[object]) -> tuple[float, int]:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
        time.sleep(0.1)
    assert process.returncode in (0, 1)
    return time.perf_counter() - start, peak


def folder_figures(report: Report, folder: Path, files: dict[str, bytes]) -> None:
    paths = build_folder(folder, files)
    words = f"{len(paths):,} files, {sum(path.stat().st_size for path in paths) / 1e6:.0f} MB"
    report.at_most(f"listing {words}", medians(lambda: load(folder), rounds=3)[0], 1, "s")
    start = time.perf_counter()
    for path in paths:
        yaml_rs.loads(path.read_text())
    theirs = time.perf_counter() - start
    ours, peak = timed_with_memory([*COMMAND, "check", folder])
    report.at_least(f"`check`, {ours:.1f} s against {theirs:.1f} s", theirs / ours, 3, "× yaml-rs")
    report.at_most("its peak memory, with its children", peak / 1e6, 1000, "MB")


def file_figures(report: Report, folder: Path, source: Path) -> None:
    document = load(old := grown(source, 20, folder))
    solution = Solution(document, int(document.selector().search.usable(document.row(0)[1])[-1]))
    edited = reassigned(document, 0, solution).after
    (new := folder / "new.yaml").write_bytes(edited.to_bytes().replace(b" StaggerU: 0\n", b" StaggerU: 8\n", 500))
    calls = {
        "a diff of two 20 MB files, read from disk": (lambda: str(compare(load(old), load(new))), 2000),
        "an edit of one": (lambda: reassigned(document, 0, solution).after, 300),
        "a save of one": (lambda: write_file(folder / "saved.yaml", edited.to_bytes()), 300),
    }
    for name, (call, target) in calls.items():
        report.at_most(name, medians(call, rounds=5)[0] * 1e3, target, "ms")


def log_figures(report: Report, folder: Path, library: Path) -> None:
    draw, layers = random.Random(0), [(6144, 4096), (4096, 4096), (28672, 4096), (4096, 14336)]
    with (path := folder / "calls.log").open("w") as log:
        for _ in range(250_000):
            tokens, rank = round(2 ** draw.uniform(0, 13)), draw.randrange(8)
            log.writelines(CALL.format(m=m, n=tokens, k=k, rank=rank) for m, k in layers)
    start, workload, served = time.perf_counter(), load(path), load(library)
    Coverage(workload, Deployment(served, served.gpu("MI300X"), workload.entries[0].kind))
    report.at_most(
        f"1,000,000 log lines, {len(workload.entries):,} GEMMs, to their table", time.perf_counter() - start, 5, "s"
    )


def main(source: str) -> int:
    report, files = Report(), real_files(Path(source))
    with tempfile.TemporaryDirectory() as folder:
        (real := Path(folder) / "real").mkdir()
        for name, content in files.items():
            (real / name).write_bytes(content)
        log_figures(report, Path(folder), real)
        file_figures(
            report, Path(folder), real / max(files, key=lambda name: len(files[name]) * (b"GridBased" in files[name]))
        )
    with tempfile.TemporaryDirectory() as folder:
        folder_figures(report, Path(folder), files)
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
