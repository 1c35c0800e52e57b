"""Fits the time model to kernels' measured times, and writes resources/time_model.json.

.venv/bin/python scripts/fit_time_model.py TIMES.csv.xz

Each row has arch, cu_count, kernel, split, m, n, k, batch, us, and chosen_by, which is `tuner` for the fastest of many.
"""

import csv
import json
import lzma
import sys
import zlib
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares

from gemmscope.engine.domain.devices import Gpu
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.estimates import correction
from gemmscope.engine.estimates.model import FILE, FITTED_GPUS, VERSION, setup_for
from gemmscope.engine.estimates.physics import Constants, Setup, Work
from gemmscope.engine.estimates.traits import Traits
from gemmscope.engine.logic.parts.kernel_name import KernelName
from gemmscope.engine.logic.parts.traits import traits_of_name

CREDIT = (
    "Fitted to times that others measured and published under the MIT licence: github.com/Mazukiri/emugemm-cdna, "
    "github.com/ROCm/aiter and github.com/AMD-AGI/TraceLens."
)
HIDDEN = (40, 20)
STEPS, BATCH, RATE, DECAY = 9000, 512, 0.006, 0.03
RIVALS = 8
"""A tuner's winner is also known to be no slower than other kernels of its table. This many are drawn for each."""
RIVAL_WEIGHT = 0.5
FEWEST_ROWS = 50
HELD_OUT_ONE_IN = 5


class Times(NamedTuple):
    """Arrays with an element for each row, or with a column for each."""

    traits: np.ndarray
    sizes: np.ndarray
    setups: np.ndarray
    gpus: np.ndarray
    types: np.ndarray
    tables: np.ndarray
    is_winner: np.ndarray
    log_us: np.ndarray

    def take(self, rows: np.ndarray) -> "Times":
        return Times(*(values[..., rows] for values in self))

    def work(self) -> Work:
        return Work(Traits(*self.traits), Sizes(*self.sizes), Setup(*self.setups))


def read(path: str) -> Times:
    rows, setups = [], {}
    with lzma.open(path, "rt", newline="") as lines:
        for row in csv.DictReader(lines):
            name = KernelName.parse(row["kernel"])
            if not (row["cu_count"] and name and (traits := traits_of_name(name, int(float(row["split"] or 0))))):
                continue
            gpu = Gpu(row["arch"], int(float(row["cu_count"])))
            gemm_type = GemmType(row["transposes"], row["a_type"], output_type=row["d_type"]).completed()
            if (table := f"{gpu} {gemm_type} {traits.is_lite}") not in setups:
                setups[table] = setup_for(gpu, gemm_type)
            fitted, setup = setups[table]
            sizes, place = [float(row[axis]) for axis in Sizes._fields], list(FITTED_GPUS).index(fitted)
            is_winner, log_us = row["chosen_by"] == "tuner", np.log(float(row["us"]))
            rows.append((traits, sizes, setup, place, gemm_type.inputs, table, is_winner, log_us))
    return Times(*(np.array(column).T for column in zip(*rows, strict=True)))


def fit_constants(times: Times) -> Constants:
    work, start = times.work(), np.log(Constants())

    def residuals(logarithms: np.ndarray) -> np.ndarray:
        # The pull towards the start keeps constants sane that this GPU's rows say little about.
        return np.append(
            np.log(sum(work.parts(Constants(*np.exp(logarithms))))) - times.log_us, 0.1 * (logarithms - start)
        )

    return Constants(*np.exp(least_squares(residuals, start, loss="soft_l1", f_scale=0.1).x).tolist())


def physics(times: Times, constants: list[Constants]) -> tuple[np.ndarray, np.ndarray]:
    """The network's inputs, and the logarithm of the time that it is to correct."""
    work = times.work()
    parts = work.parts(Constants(*np.array(constants)[times.gpus].T))
    inputs = correction.features(work, parts, [times.gpus == place for place in range(len(FITTED_GPUS))])
    return inputs, np.log(parts.total).astype(np.float32)


def rivals_of(times: Times, draw: np.random.Generator) -> Times:
    """Each winner's shape and time, with other kernels of its table. A kernel is as likely as any other."""
    kernels = defaultdict(dict)
    for row, (table, traits) in enumerate(zip(times.tables, times.traits.T, strict=True)):
        kernels[table].setdefault(traits.tobytes(), row)
    choices = {table: np.array(list(rows.values())) for table, rows in kernels.items()}
    winners = np.flatnonzero(times.is_winner)
    others = np.concatenate([draw.choice(choices[times.tables[row]], RIVALS) for row in winners])
    return times.take(winners.repeat(RIVALS))._replace(traits=times.traits[:, others])


def fit_network(times: Times, constants: list[Constants]) -> correction.Layers:
    """Adam, on the absolute error of the logarithm. A rival counts only if it is estimated to beat its winner."""
    draw = np.random.default_rng(0)
    rivals = rivals_of(times, draw)
    (inputs, base), (rival_inputs, rival_base) = physics(times, constants), physics(rivals, constants)
    wanted, least = times.log_us - base, rivals.log_us - rival_base
    # Small groups, such as one GPU's hipBLASLt kernels, are drawn more often than their size alone would give.
    _, group, counts = np.unique(
        2 * times.gpus + times.traits[Traits._fields.index("is_lite")], return_inverse=True, return_counts=True
    )
    chances = counts[group] ** -0.35
    batches = draw.choice(len(wanted), (STEPS, BATCH), p=chances / chances.sum())
    widths = (len(inputs), *HIDDEN, 1)
    layers = [
        (draw.normal(0, 0.5 / np.sqrt(before), (after, before)).astype(np.float32), np.zeros(after, np.float32))
        for before, after in pairwise(widths)
    ]
    moments = [[np.zeros((2, *values.shape), np.float32) for values in layer] for layer in layers]
    for step, rows in enumerate(batches, 1):
        others = draw.integers(len(least), size=BATCH)
        found = correction.activations(layers, np.hstack([inputs[:, rows], rival_inputs[:, others]]))
        errors = correction.LARGEST * found[-1][0] - np.append(wanted[rows], least[others])
        errors[BATCH:] = np.minimum(errors[BATCH:], 0)
        slopes = np.clip(errors / 0.05, -1, 1) * np.repeat([1, RIVAL_WEIGHT], BATCH)
        gradient, rate = slopes[None].astype(np.float32) / BATCH, RATE * (1 - step / STEPS) * min(1, step / 200)
        for place in reversed(range(len(layers))):
            gradient = gradient * (1 - found[place + 1] ** 2)
            changes, gradient = (gradient @ found[place].T, gradient.sum(axis=1)), layers[place][0].T @ gradient
            for values, change, (mean, square) in zip(layers[place], changes, moments[place], strict=True):
                mean += 0.1 * (change - mean)
                square += 0.01 * (change**2 - square)
                values -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * values)
    return layers


def fit(times: Times) -> tuple[list[Constants], correction.Layers]:
    constants = [fit_constants(times.take(times.gpus == place)) for place in range(len(FITTED_GPUS))]
    return constants, fit_network(times, constants)


def held_out_errors(times: Times) -> np.ndarray:
    """Each row's error, or NaN for those that were fitted. Rows that share M and K are held out together."""
    is_held = np.array([zlib.crc32(sizes[::2].tobytes()) % HELD_OUT_ONE_IN == 0 for sizes in times.sizes.T])
    constants, layers = fit(times.take(~is_held))
    inputs, base = physics(times, constants)
    estimates = base + correction.LARGEST * correction.activations(layers, inputs)[-1][0]
    return np.where(is_held, np.abs(np.exp(estimates - times.log_us) - 1), np.nan)


def main(path: str) -> None:
    times, gpus = read(path), {}
    errors, (constants, layers) = held_out_errors(times), fit(times)
    is_lite = times.traits[Traits._fields.index("is_lite")] > 0
    for place, gpu in enumerate(FITTED_GPUS):
        is_own = times.gpus == place
        types, counts = np.unique(times.types[is_own], return_counts=True)
        libraries = {"rocBLAS": is_own & ~is_lite, "hipBLASLt": is_own & is_lite}
        gpus[str(gpu)] = {
            "constants": {name: float(f"{value:.4g}") for name, value in constants[place]._asdict().items()},
            "types": types[counts >= FEWEST_ROWS].tolist(),
            "errors": {
                library: np.nanquantile(errors[rows], [0.5, 0.9]).round(3).tolist()
                for library, rows in libraries.items()
                if rows.sum() >= FEWEST_ROWS
            },
        }
        print(gpu, gpus[str(gpu)]["errors"])
    numbers = [[values.astype(float).round(4).tolist() for values in layer] for layer in layers]
    FILE.write_text(json.dumps({"version": VERSION, "credit": CREDIT, "gpus": gpus, "layers": numbers}) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
