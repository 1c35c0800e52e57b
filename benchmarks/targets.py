"""How long a target's assembly takes to appear, the start of the child process included."""

import subprocess
import sys
from functools import partial

from harness import Report, medians

from gemmscope.engine import Shape, load
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.target import parse_target
from gemmscope.engine.target.build import Build, Kernel
from gemmscope.resources import SAMPLES

# No tile divides these sizes, so the code for every edge is compiled too.
SHAPE = Shape(1001, 1003, 1005)


def main() -> int:
    report = Report()
    selector = load(SAMPLES / "synthetic-gfx942-bf16-TN.yaml").selector()
    selected = Kernel.of(selector.choice(int(selector.kernels_for(Sizes.of(SHAPE))[0]), SHAPE))
    for cpu in ("cortex-m0", "cortex-m4", "cortex-m55", "cortex-a76"):
        for kernel in (Kernel(), selected):
            (taken,) = medians(Build(parse_target(f"llvm -mcpu={cpu}"), SHAPE, kernel).compiled, rounds=3)
            report.at_most(f"assembly for {cpu}, {kernel.label}", taken * 1000, 1000, "ms")
    info = [sys.executable, "-P", "-m", "gemmscope.app.cli", "info", "llvm -mcpu=cortex-m55"]
    (taken,) = medians(partial(subprocess.check_output, info))
    report.at_most("gemmscope info on a target", taken * 1000, 300, "ms")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
