"""What a benchmark reports: measured times, and the estimates that stand beside them."""

import math
import statistics
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from ..plumbing.words import capitalised, duration, listed
from .shape import Shape

_LEAST_NOISE = 0.005
"""However tight the samples are, where the operands lie in memory moves a time by this much."""
_NARROW = 0.05


@dataclass(frozen=True, slots=True)
class Timing:
    name: str
    detail: str
    flops: int
    samples: tuple[float, ...] = ()
    """Seconds for one call, in the order taken."""
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def spread(self) -> float:
        if len(self.samples) < 2:
            return 0
        low, _, high = statistics.quantiles(self.samples, method="inclusive")
        return (high - low) / self.median

    @property
    def noise(self) -> float:
        """Half the width of the median's 95% interval, as a share of it: the notch of a box plot."""
        return max(_LEAST_NOISE, 1.58 * self.spread / math.sqrt(len(self.samples)))

    @property
    def gflops(self) -> float:
        return self.flops / self.median / 1e9

    def against(self, baseline: "Timing") -> str:
        """Compare the time for each operation, so that any two shapes compare."""
        return speed_words(1 / self.gflops, self.noise, 1 / baseline.gflops, baseline.noise)

    def __str__(self) -> str:
        figures = f"{duration(self.median)} median, spread {self.spread:.1%}, {self.gflops:.1f} GFLOP/s"
        return f"{self.name}: {figures} ({self.detail})"

    def to_data(self) -> dict[str, Any]:
        figures = {"median_s": self.median, "spread": self.spread, "noise": self.noise, "gflops": self.gflops}
        return {"name": self.name, "detail": self.detail, **figures, **self.facts, "samples_s": self.samples}


@dataclass(frozen=True, slots=True)
class Expected:
    """One estimated time, with all that must be said beside it."""

    seconds: float
    roofline_share: float
    limit: str
    """The part of the time that dominates."""
    limit_share: float
    gpu: str
    median_error: float
    error_p90: float
    extrapolations: tuple[str, ...]

    @property
    def brief(self) -> str:
        return f"{duration(self.seconds)} ±{self.error_p90:.0%}"

    @property
    def trust(self) -> str:
        if self.extrapolations:
            return f"The model was not fitted on {listed(self.extrapolations, 'or')}, so its error is a guess."
        return f"Nine in ten estimates are within {self.error_p90:.0%}, and half within {self.median_error:.0%}."

    def __str__(self) -> str:
        share = "under 1%" if self.roofline_share < 0.01 else f"{self.roofline_share:.0%}"
        return f"estimated {self.brief} on {self.gpu}, reaching {share} of the roofline"

    def to_data(self) -> dict[str, Any]:
        return asdict(self)


class Closeness(NamedTuple):
    """Neither holds for times whose intervals lie apart."""

    is_tie: Any
    is_noisy: Any
    """The intervals overlap, but are too wide to show that the times are alike."""


def closeness(seconds: Any, noise: Any, other_seconds: Any, other_noise: Any) -> Closeness:
    overlap = abs(seconds - other_seconds) <= seconds * noise + other_seconds * other_noise
    is_tie = overlap & (noise <= _NARROW) & (other_noise <= _NARROW)
    return Closeness(is_tie, overlap & ((noise > _NARROW) | (other_noise > _NARROW)))


def speed_words(seconds: float, noise: float, baseline: float, baseline_noise: float) -> str:
    close = closeness(seconds, noise, baseline, baseline_noise)
    if close.is_tie:
        return "tie"
    ratio = baseline / seconds
    figure = f"{ratio:.2f}×" if ratio >= 0.1 else f"{ratio:.2g}×"
    return f"{figure} (noisy)" if close.is_noisy else figure


@dataclass(frozen=True, slots=True)
class Roof:
    """These are the best rates seen for computing and reading main memory."""

    gflops: float
    gb_per_s: float

    def __str__(self) -> str:
        return f"peak {self.gflops:,.0f} GFLOP/s, memory {self.gb_per_s:,.0f} GB/s"


@dataclass(frozen=True, slots=True)
class Measurement:
    title: str
    timings: Sequence[Timing]
    baseline: Timing | None
    caveat: str
    """The caveat says whose kernels ran where. It goes wherever the timings go."""
    facts: dict[str, Any]
    roof: Roof | None = None
    intensity: float = math.nan
    """The intensity is in operations for each byte of the operands."""
    failures: Sequence[str] = ()
    estimates: Mapping[str, Expected | str] = field(default_factory=dict)
    """For each chosen Tensile kernel, its time on the GPU that it was built for, or why there is none."""

    @property
    def headlines(self) -> list[str]:
        """These go before the timings, which may be only a stand-in's."""
        lines = [f"{name}: {each}." for name, each in self.estimates.items() if isinstance(each, Expected)]
        notes = (
            each.trust if isinstance(each, Expected) else f"{capitalised(each)}." for each in self.estimates.values()
        )
        return [*lines, *dict.fromkeys(notes)]

    def headline_for(self, timing: Timing) -> str:
        """Its own estimate, or else the first kernel's."""
        name = next((name for name, each in self.estimates.items() if each is self.estimate_for(timing)), None)
        shown = [name] if name else list(self.estimates)[:1]
        return " ".join(replace(self, estimates={each: self.estimates[each] for each in shown}).headlines)

    def estimate_for(self, timing: Timing) -> Expected | None:
        """An installed kernel has one only if it is known to be a chosen one."""
        credited = timing.name.partition(" (")[0] if "solution" in timing.facts else timing.name
        return found if isinstance(found := self.estimates.get(credited), Expected) else None

    def speed_ratio(self, timing: Timing) -> float | None:
        return self.baseline and self.baseline.median / timing.median

    def __str__(self) -> str:
        base = self.baseline or self.timings[0]
        lines = [
            str(each) if each is base else f"{each}, against {base.name}: {each.against(base)}" for each in self.timings
        ]
        if self.baseline:
            lines.append(str(self.baseline))
        if self.roof:
            lines.append(f"Device: {self.roof}")
        if self.estimates and self.facts.get("stand_in"):
            lines = [
                f"A stand-in on {self.facts['device']}, which is not the GPU's time:",
                *(f"  {each}" for each in lines),
            ]
        return "\n  ".join([self.title, *self.headlines, *lines, *self.failures, self.caveat])

    def to_data(self) -> dict[str, Any]:
        timings = [timing.to_data() | {"speed_ratio": self.speed_ratio(timing)} for timing in self.timings]
        return self.facts | {
            "caveat": self.caveat,
            "estimates": [
                {"name": name} | (each.to_data() if isinstance(each, Expected) else {"seconds": None, "reason": each})
                for name, each in self.estimates.items()
            ],
            "timings": timings,
            "baseline": self.baseline and self.baseline.to_data(),
            "roof": self.roof and {"gflops": self.roof.gflops, "gb_per_s": self.roof.gb_per_s},
            "failures": list(self.failures),
        }


Measuring = Generator[Measurement | None, None, None]
"""A benchmark yields its measurement as it grows, and None while waiting."""


@dataclass(frozen=True, slots=True)
class Task:
    shape: Shape
    label: str
    start: Callable[[], Measuring]
