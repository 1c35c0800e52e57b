"""The time model, and the advice that rests on it."""

import re
import subprocess
import sys

import numpy as np
import pytest

from gemmscope.engine import InputError, Shape, estimate_seconds, load
from gemmscope.engine.domain.devices import find_device, gpu_named
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.domain.roofline import roofline
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.estimates.calibration import calibrated
from gemmscope.engine.estimates.model import PART_NAMES, TimeModel
from gemmscope.engine.logic.advising.advice import Adviser
from support import GRID_SAMPLE, SHARED, needs_shared

NAME = "Cijk_Alik_Bljk_BBS_BH_UserArgs_MT{}_MI16x16x1_SN_MIWT4_4_SK0_WG32_8_1"


def random_sizes(count):
    return Sizes(*np.round(2 ** np.random.default_rng(0).uniform(0, 15, (3, count))), np.ones(count))


@pytest.fixture(scope="module")
def adviser():
    return Adviser(load(GRID_SAMPLE).selector(device="MI300X"))


@needs_shared
def test_estimates_agree_with_times_that_the_fit_never_saw():
    printed = subprocess.run([sys.executable, SHARED / "score_times.py"], capture_output=True, text=True).stdout
    median, tail = map(float, re.search(r"all: median error (.*)%, 90th percentile (.*)%", printed).groups())
    assert median <= 10
    assert tail <= 30
    assert int(re.search(r"first 10: (\d+)%", printed)[1]) >= 85


def test_a_tile_that_suits_the_shape_is_estimated_to_be_faster():
    def seconds(tile, shape):
        return estimate_seconds(NAME.format(tile), shape, device="MI300X", split=1)

    assert 2 * seconds("256x256x64", Shape(8192, 8192, 8192)) < seconds("16x16x64", Shape(8192, 8192, 8192))
    assert 2 * seconds("16x16x256", Shape(4096, 8, 8192)) < seconds("256x256x64", Shape(4096, 8, 8192))


def test_no_estimate_is_below_the_roofline_and_its_parts_add_up(adviser):
    sizes = random_sizes(500)
    floors = roofline(GemmType("TN", "bf16").completed(), sizes, find_device("MI300X")).seconds
    assert (adviser.seconds(sizes) >= floors[:, None] * (1 - 1e-9)).all()
    assert adviser.estimate(np.zeros(500, int), sizes).shares.sum(axis=0) == pytest.approx(1, abs=1e-5)


def test_the_limit_is_the_launch_for_a_tiny_gemm_and_the_loop_for_a_large_one(adviser):
    advice = adviser.advise(Sizes.stack([Shape(8, 8, 8), Shape(8192, 8192, 8192)]))
    assert [PART_NAMES[limit] for limit in advice.estimate.limits] == ["launch", "K loop"]


def test_the_best_kernel_is_usable_and_no_slower_than_the_pick(adviser):
    advice = adviser.advise(sizes := random_sizes(100))
    for row in np.flatnonzero(advice.picks >= 0):
        adviser.selector.choice(int(advice.best[row]), sizes.shape(row))
        assert advice.speedups[row] >= 1 - 1e-5
        assert adviser.candidates(sizes.shape(row), 1)[0][1] == pytest.approx(advice.best_seconds[row], rel=1e-5)


def test_outside_the_fit_the_error_widens_or_there_is_no_estimate():
    fitted, other = (TimeModel(gpu_named("MI300X"), GemmType("TN", name).completed()) for name in ("bf16", "f8"))
    assert (fitted.extrapolations(is_lite=True), other.extrapolations(is_lite=True)) == ([], ["f8 on this GPU"])
    assert other.errors(is_lite=True).tail >= 2 * fitted.errors(is_lite=True).tail
    with pytest.raises(InputError, match="fitted only on gfx90a"):
        estimate_seconds(NAME.format("64x64x64"), Shape(8, 8, 8), device="RX 7900 XTX")
    with pytest.raises(InputError, match="does not give a Tensile kernel's"):
        estimate_seconds("sm90_xmma_gemm", Shape(8, 8, 8), device="MI300X")


def test_a_calibration_learns_a_slower_machine_but_not_noise(adviser):
    estimate = adviser.estimate(np.zeros(200, int), random_sizes(200))
    slower = calibrated(estimate.shares, estimate.seconds, 1.5 * estimate.seconds)
    assert slower.applied(estimate).seconds == pytest.approx(1.5 * estimate.seconds, rel=0.01)
    assert slower.errors.median < 0.01 < slower.errors_before.median
    noise = np.exp(np.random.default_rng(1).normal(0, 0.3, 200))
    assert calibrated(estimate.shares, estimate.seconds, noise * estimate.seconds).errors.median > 0.15
    assert calibrated(estimate.shares[:, :4], estimate.seconds[:4], estimate.seconds[:4]) is None
