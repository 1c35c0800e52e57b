"""Opening PyTorch traces, against their targets. It writes its own, one of 1 GB, and also times any that are given.

.venv/bin/python benchmarks/traces.py [TRACE…]
"""

import gzip
import json
import sys
import tempfile
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from harness import Report, medians

from gemmscope.engine import load
from gemmscope.engine.plumbing.progress import CancelledError, observed_by

KERNEL = "Cijk_Alik_Bljk_BBS_BH_Bias_HA_S_SAV_UserArgs_MT128x128x64_MI16x16x1_SN" + "_LDSB1_AFC1_GRVWA8" * 20


def step(python_calls: int) -> str:
    """One operator with its launch and its kernel. `@` stands for its number and `#` for its tokens."""
    inputs = {"Input type": ["c10::BFloat16"] * 2, "Input Strides": [[4096, 1], [1, 4096]]}
    inputs |= {"Input Dims": [["#", 4096], [4096, 1024]], "Concrete Inputs": ["", ""]}
    link = {"External id": "@", "correlation": "@"}
    events = [
        ("cpu_op", "aten::linear", inputs),
        ("cpu_op", "aten::mm", {"External id": "@"} | inputs),
        ("cuda_runtime", "hipExtModuleLaunchKernel", link | {"kernel": KERNEL}),
        ("kernel", KERNEL, link | {"device": 0, "stream": 0, "grid": [2048, 1, 1], "block": [256, 1, 1]}),
        *[("python_function", "torch/nn/modules/module.py(1750): _call_impl", {"Python id": "@"})] * python_calls,
    ]
    common = {"ph": "X", "pid": 41, "tid": 41, "ts": "@", "dur": 12.125}
    text = json.dumps([common | {"cat": cat, "name": name, "args": arguments} for cat, name, arguments in events])
    return text[1:-1].replace('"@"', "@").replace('"#"', "#") + ",\n"


def written(path: Path, size: int, python_calls: int) -> Path:
    template = step(python_calls)
    with path.open("w") as file:
        size -= file.write('{"schemaVersion": 1, "traceEvents": [')
        number = 0
        while size > 0:
            number += 1
            size -= file.write(template.replace("@", str(number)).replace("#", str(1 + number % 200)))
        file.write("{}]}")
    return path


def compare(report: Report, path: Path) -> None:
    def text() -> bytes:
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    ours, theirs = medians(lambda: load(path), lambda: json.loads(text()), rounds=3)
    report.at_least(f"{path.name}: speed over the json module's", theirs / ours, 2, "×")
    tracemalloc.start()
    load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report.at_most(f"{path.name}: peak allocation over the JSON's size", peak / len(text()), 3, "×")


def stay_responsive(report: Report, path: Path) -> None:
    """A stall is the CPU time that the reader takes between two turns of this thread, however busy the machine."""
    shares, cancelled = [], threading.Event()

    def observe(share: float | None) -> None:
        shares.append(share)
        if cancelled.is_set():
            raise CancelledError

    def read() -> None:
        with observed_by(observe), suppress(CancelledError):
            load(path)

    with ThreadPoolExecutor(1) as pool:
        start, job, stall, last = time.perf_counter(), pool.submit(read), 0.0, time.process_time()
        while not job.done():
            time.sleep(0.001)
            stall, last = max(stall, time.process_time() - last), time.process_time()
        job.result()
        report.at_most(f"1 GB, opened in {time.perf_counter() - start:.1f} s: longest stall", stall * 1e3, 50, "ms")
        report.at_least("1 GB: steps of progress", len(set(shares)), 100, "")
        job = pool.submit(read)
        time.sleep(0.5)
        start = time.perf_counter()
        cancelled.set()
        job.result()
        report.at_most("1 GB: time to cancel", (time.perf_counter() - start) * 1e3, 100, "ms")


def main(paths: list[Path]) -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        own = [written(folder / "with-stacks.json", 30 * 10**6, 28), written(folder / "only-gemms.json", 30 * 10**6, 0)]
        for path in (*own, *paths):
            compare(report, path)
        stay_responsive(report, written(folder / "large.json", 10**9, 2))
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(list(map(Path, sys.argv[1:]))))
