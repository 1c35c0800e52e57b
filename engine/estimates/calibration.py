"""Adjusts the time model to times that the user has measured."""

from typing import NamedTuple

import numpy as np

from .model import Errors, Estimate

FEWEST_TIMES = 5
_FOLDS = 10
_STIFFNESS = 1.0
"""How many measurements it takes to move one part's scale half way from the common scale to what they say."""


class Calibration(NamedTuple):
    log_scales: np.ndarray
    """For each part of the time, the logarithm of the factor on it."""
    time_count: int
    errors: Errors
    """Each time was estimated by a calibration that had not seen it."""
    errors_before: Errors

    def applied(self, estimate: Estimate) -> Estimate:
        seconds = estimate.seconds * np.exp(np.tensordot(self.log_scales, estimate.shares, 1))
        return Estimate(np.maximum(seconds, estimate.floor_seconds), estimate.floor_seconds, estimate.shares)

    def __str__(self) -> str:
        return (
            f"Estimates are recalibrated on {self.time_count:,} of your times. On those held out, the median error is "
            f"{self.errors.median:.0%} (it was {self.errors_before.median:.0%}), and nine in ten are within "
            f"{self.errors.tail:.0%}."
        )


def calibrated(shares: np.ndarray, estimated: np.ndarray, measured: np.ndarray) -> Calibration | None:
    """None if there are too few times. `shares` is laid out as an `Estimate` has it."""
    is_usable = np.isfinite(estimated) & (measured > 0)
    shares, misses = shares[:, is_usable].T.astype(float), np.log(measured[is_usable] / estimated[is_usable])
    if len(misses) < FEWEST_TIMES:
        return None
    folds, left = np.arange(len(misses)) % _FOLDS, np.empty(len(misses))
    for fold in np.unique(folds):
        held = folds == fold
        left[held] = misses[held] - shares[held] @ _log_scales(shares[~held], misses[~held])
    return Calibration(_log_scales(shares, misses), len(misses), _errors(left), _errors(misses))


def _log_scales(shares: np.ndarray, misses: np.ndarray) -> np.ndarray:
    common = np.median(misses)
    rest = np.clip(misses - common, -0.5, 0.5)  # One disturbed measurement must not move a scale far.
    return common + np.linalg.solve(shares.T @ shares + _STIFFNESS * np.eye(shares.shape[1]), shares.T @ rest)


def _errors(misses: np.ndarray) -> Errors:
    return Errors(*np.quantile(np.abs(np.exp(-misses) - 1), [0.5, 0.9]).tolist())
