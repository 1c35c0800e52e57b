"""Origami's picks and its map, against their targets.

    .venv/bin/python benchmarks/prediction.py FILE…

Each FILE is a Prediction logic file, as .yaml or .yaml.xz. The targets are for one of 241 solutions.
"""

import lzma
import sys
from functools import partial
from pathlib import Path

import numpy as np
from harness import Report, medians

from gemmscope.engine import Shape
from gemmscope.engine.domain.shape_map import Axis, Plane, compute_map
from gemmscope.engine.logic.document import LogicFile

SHAPES = 20_000


def draw_map(document: LogicFile, generation: str) -> None:
    """At the finest steps that the window asks for."""
    plane = Plane(Axis("m", 0, 14, 560), Axis("n", 0, 14, 320), Shape(1024, 1024, 4096))
    compute_map(document.selector(generation), plane)


def main(paths: list[Path]) -> int:
    report = Report()
    m, n, k = np.rint(2 ** np.random.default_rng(0).uniform(0, 14, (3, SHAPES)))
    for path in paths:
        document = LogicFile.read(lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes())
        for generation in ("7.2", "2026"):
            what = f"{path.name}, {len(document.solutions)} solutions, {generation}"
            picking, mapping = medians(
                partial(document.select_many, m=m, n=n, k=k, generation=generation),
                partial(draw_map, document, generation),
                rounds=3,
            )
            report.at_least(f"picks: {what}", SHAPES / picking, 36_000, "a second")
            report.at_most(f"map: {what}", mapping, 1, "s")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else __doc__)
