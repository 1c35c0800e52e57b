"""How fast times are estimated, and how soon a library's loss map is ready.

.venv/bin/python benchmarks/estimates.py LIBRARY DEVICE TYPES

For example, an install's `library` folder, `gfx90a:104` and `f16`. Reading the tables is timed on its own.
"""

import sys
from functools import partial

import numpy as np
from harness import Report, medians

from gemmscope.engine import Shape, load
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.domain.shape_map import Axis, Plane, compute_map
from gemmscope.engine.logic.advising.selector import LOSS
from gemmscope.engine.requests.query import Query, resolve

SHAPE = Shape(6144, 200, 4096)
PLANE = Plane(Axis("m", 0, 16, 400), Axis("n", 0, 16, 250), SHAPE, LOSS)
PAIRS = 1_000_000


def main(folder: str, device: str, types: str) -> int:
    report, query = Report(), Query(device, types=types, transposes="TN")
    (first,) = medians(lambda: resolve(load(folder), query).verdict(SHAPE), rounds=3)
    print(f"The first verdict, with the library read from disk, takes {first:.2f} s.")
    library = load(folder)
    selector = resolve(library, query)
    adviser, draw = selector.adviser, np.random.default_rng(0)
    count = len(adviser.traits.tile_m)
    sizes = Sizes(*np.rint(2 ** draw.uniform(0, 14, (3, PAIRS))), np.ones(PAIRS))
    pairs, loss, verdict = medians(
        partial(adviser.estimate, draw.integers(count, size=PAIRS), sizes),
        lambda: compute_map(resolve(library, query), PLANE),
        partial(selector.verdict, SHAPE),
        rounds=5,
    )
    report.at_least("estimates, each of its own kernel and shape", PAIRS / pairs / 1e6, 1, "million/s")
    shapes = selector.most_shapes(LOSS)
    report.at_most(f"a new selector's loss map: {count:,} kernels, up to {shapes:,} shapes", loss, 1, "s")
    report.at_most("each later verdict", verdict * 1e3, 50, "ms")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
