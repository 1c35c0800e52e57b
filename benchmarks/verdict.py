"""From opening a compiled library's folder to the verdict on 1,000 GEMMs.

.venv/bin/python benchmarks/verdict.py FOLDER

FOLDER holds the .dat files of hipBLASLt for gfx90a.
"""

import sys

import numpy as np
from harness import Report, medians

from gemmscope.engine import load
from gemmscope.engine.workload.coverage import Coverage
from gemmscope.engine.workload.document import Workload

COUNT = 1000


def table() -> bytes:
    random = np.random.default_rng(0)
    widths, tokens = 128 * random.integers(4, 225, (COUNT, 2)), np.rint(2 ** random.uniform(0, 14, COUNT))
    rows = [
        f"{m},{n:.0f},{k},{('bf16', 'f16')[row % 2]},{('TN', 'NN')[row // 2 % 2]}"
        for row, ((m, k), n) in enumerate(zip(widths, tokens, strict=True))
    ]
    return "\n".join(["M,N,K,dtype,transposes", *rows]).encode()


def verdict(folder: str, content: bytes) -> Coverage:
    workload = Workload.read(content)
    return Coverage(workload, load(folder).selector("gfx90a:104", workload.entries[0].kind))


def main(folder: str) -> int:
    content, report = table(), Report()
    found = verdict(folder, content)
    estimated = int(np.isfinite(found.recoverable).sum())
    print(found.verdict)
    (seconds,) = medians(lambda: verdict(folder, content).verdict, rounds=3)
    report.at_most(f"the verdict on {estimated:,} GEMMs of {len(found.workload.kinds)} kinds", seconds, 3, "s")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
