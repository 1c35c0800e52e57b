"""Opening and verifying BLAS rule files, against their targets.

.venv/bin/python benchmarks/rules.py FILE…
"""

import sys
from pathlib import Path

from harness import Report, medians

from gemmscope.engine import load


def main(paths: list[Path]) -> int:
    report = Report()
    for path in paths:
        opening, verifying = medians(lambda path=path: load(path).quick_problems(), load(path).verify, rounds=3)
        report.at_most(f"{path.name}: open, analyse and count operands", opening * 1e3, 300, "ms")
        report.at_most(f"{path.name}: verify", verifying, 10, "s")
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(list(map(Path, sys.argv[1:]))))
