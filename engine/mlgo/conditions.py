"""The features of a shape and the tests on them, in float32 as ACL computes them."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from ..domain.shape import Sizes
from ..plumbing.errors import InputError

LARGEST = float(np.finfo(np.float32).max)
_EQUAL_WITHIN = np.float32(0.0001)


class Feature(NamedTuple):
    words: str
    compute: Callable[[Sizes], np.ndarray]


FEATURES = {
    "m": Feature("m", lambda sizes: sizes.m),
    "n": Feature("n", lambda sizes: sizes.n),
    "k": Feature("k", lambda sizes: sizes.k),
    "b": Feature("batch", lambda sizes: sizes.batch),
    "r_mn": Feature("m / n", lambda sizes: sizes.m / sizes.n),
    "r_mk": Feature("m / k", lambda sizes: sizes.m / sizes.k),
    "r_nk": Feature("n / k", lambda sizes: sizes.n / sizes.k),
    "r_mnk": Feature("m / (n / k)", lambda sizes: sizes.m / (sizes.n / sizes.k)),
    "workload": Feature("m·n·batch / 20", lambda sizes: sizes.m * sizes.n * sizes.batch / np.float32(20)),
}
SIZE_FEATURES = ("m", "n", "k", "b")
OPERATORS = {"<": "<", "<=": "≤", "==": "=", ">=": "≥", ">": ">"}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}


def feature_values(sizes: Sizes) -> dict[str, np.ndarray]:
    single = Sizes(*(size.astype(np.float32) for size in sizes))
    return {name: feature.compute(single) for name, feature in FEATURES.items()}


def to_float32(text: str) -> float:
    """Round a decimal once. Going through a double would round twice, which differs beside a midpoint."""
    double = min(float(text), LARGEST)
    single = float(np.float32(double))
    if single != double and (other := 2 * double - single) == float(np.float32(min(other, LARGEST))):
        exact, midpoint = Decimal(text), Decimal(double)
        if exact != midpoint:
            return max(single, other) if exact > midpoint else min(single, other)
    return single


def spell(value: float) -> str:
    """ACL reads this back as the same float32."""
    return np.format_float_positional(np.float32(value), trim="0")


def brief(value: float) -> str:
    return spell(value).removesuffix(".0") if value == 0 or 1e-5 < value < 1e12 else str(np.float32(value))


class Condition(NamedTuple):
    feature: str
    operator: str
    threshold: float

    @classmethod
    def of(cls, feature: str, operator: str, threshold: str | float) -> "Condition":
        if feature not in FEATURES or operator not in OPERATORS:
            raise InputError(f"ACL has no test {feature} {operator}")
        try:
            valid = 0 <= float(threshold) < math.inf
        except ValueError:
            valid = False
        if not valid:
            raise InputError(f"a threshold is a number of 0 or more, such as 2.5, not {threshold!r}")
        return cls(feature, operator, abs(to_float32(str(threshold))))

    def holds(self, values: np.ndarray) -> np.ndarray:
        threshold = np.float32(self.threshold)
        if self.operator == "==":
            return np.abs(values - threshold) < _EQUAL_WITHIN
        return _ORDERS[self.operator](values, threshold)

    def __str__(self) -> str:
        return f"{FEATURES[self.feature].words} {OPERATORS[self.operator]} {brief(self.threshold)}"
