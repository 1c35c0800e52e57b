"""Sweeps ACL's configs on an OpenCL device and scores the fitted tree, beside scikit-learn's classifier.

.venv/bin/python benchmarks/fit.py STORE.sqlite [SHAPES]

The sweep takes about ten minutes the first time, and is read from the store after that.
"""

import random
import sys
import time
from pathlib import Path

import numpy as np
from harness import Report
from sklearn.tree import DecisionTreeClassifier

from gemmscope.engine import Shape
from gemmscope.engine.bench.discovery import find_device
from gemmscope.engine.domain.gemm import Operation
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.mlgo.conditions import feature_values
from gemmscope.engine.plumbing.child import outcome_of
from gemmscope.engine.sweep.candidates import Candidates, plan_sweep, searched_configs
from gemmscope.engine.sweep.fitting import Times, fit, folds
from gemmscope.engine.sweep.run import run_sweep
from gemmscope.engine.sweep.store import Store

LEAVES = 32


def drawn_shapes(count: int, seed: int) -> dict[Shape, float]:
    """Log-uniform: M from 1 to 2,048, and N and K in eights from 16 to 2,048, at 2 to 200 MFLOP."""
    draw, shapes = random.Random(seed), {}
    while len(shapes) < count:
        shape = Shape(round(2 ** draw.uniform(0, 11)), *(8 * round(2 ** draw.uniform(1, 8)) for _ in "nk"))
        shapes |= {shape: 1} if 2e6 <= shape.flops <= 2e8 else {}
    return shapes


def classifier_share(times: Times) -> float:
    features = np.column_stack(list(feature_values(times.sizes).values()))
    labels, chosen = np.nanargmin(times.seconds, axis=1), np.empty(len(features), int)
    for out in folds(len(features)):
        classifier = DecisionTreeClassifier(max_leaf_nodes=LEAVES, random_state=0)
        chosen[out] = classifier.fit(features[~out], labels[~out]).predict(features[out])
    return times.score(times.seconds[np.arange(len(chosen)), chosen]).share


def modelled_times() -> Times:
    """Only for timing the fit: padding, a liking for one size of each feature, and noise."""
    sizes, configs = Sizes.stack(drawn_shapes(10_000, 1)), searched_configs("f32", 500)
    m0, n0, k0 = np.array([config.values[:3] for config in configs]).T
    draw = np.random.default_rng(0)
    seconds = np.prod(
        [np.ceil(size[:, None] / block) * block for size, block in zip(sizes, (m0, n0, k0), strict=False)], axis=0
    )
    for size in sizes[:3]:
        seconds *= 1 + 0.2 * np.abs(np.log2(size)[:, None] - draw.uniform(0, 11, len(configs)))
    seconds *= draw.lognormal(0, 0.02, seconds.shape) / 1e11
    return Times("f32", sizes, np.ones(len(seconds)), configs, seconds.astype(np.float32), lambda *_: np.nan)


def main(store: str, shapes: str = "1200") -> int:
    report, device = Report(), outcome_of(find_device("opencl", Operation()))
    sweep = plan_sweep(None, drawn_shapes(int(shapes), 0), Candidates(searched=40), device)
    times = Times.of(run_sweep(sweep, Store(Path(store))))
    fitted = fit(times, LEAVES)
    print(f"{times.seconds.shape[0]} shapes × {times.seconds.shape[1]} configs on {device.name}\n{fitted}")
    print(f"scikit-learn's classifier of {LEAVES} leaves: {classifier_share(times):.1%}")
    report.at_least("the fitted tree's share of the best measured speed", 100 * fitted.fitted.share, 98, "%")
    removed = 1 - (1 / fitted.fitted.share - 1) / (1 / fitted.single.share - 1)
    report.at_least("of the best single config's lost time removed", 100 * removed, 50, "%")
    large, start = modelled_times(), time.perf_counter()
    leaves = fit(large, LEAVES).leaves
    report.at_most(
        f"10,000 shapes × 500 configs, {leaves} leaves, scoring included", time.perf_counter() - start, 5, "s"
    )
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
