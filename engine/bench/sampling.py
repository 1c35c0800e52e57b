"""Takes timings in a child process, in turn, while nothing else of ours runs."""

import os
import platform
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ..domain.timing import Measurement, Measuring, Timing
from ..plumbing.child import in_child
from ..plumbing.files import in_user_folder
from ..plumbing.progress import checkpoint

_T = TypeVar("_T")
Sampler = Callable[[], float]
Reports = Iterator[tuple[float, Measurement] | None]
"""A report starts with the share done."""

TIME_LIMIT = 120.0
"""The limit is on one step, such as building a kernel or running it once."""
_SAMPLE_SECONDS = 0.001
_WARM_UP_SECONDS = 0.01
_WINDOW_SECONDS = 0.04
"""Systems count processor time in ticks of 10 ms, so samples are judged in windows of several ticks."""
_PATIENCE_SECONDS = 10
_REPORT_SECONDS = 0.1
_STEADY = 0.01
_HOLD_BACK_NUMPY = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True, slots=True)
class Effort:
    """Sampling ends once it has the least of both and the medians are steady, or when it has had the most time."""

    least_samples: int
    least_seconds: float
    most_seconds: float


BENCHMARK = Effort(5, 0.7, 3)


def in_measuring_child(
    work: Callable[..., Iterator[_T]], *arguments: Any, time_limit: float
) -> Generator[_T | None, None, None]:
    environment = {key: value for key, value in os.environ.items() if key not in _HOLD_BACK_NUMPY}
    # Idle BLAS threads spin for a while after checking a result, which would take cores from the kernels.
    environment["OPENBLAS_THREAD_TIMEOUT"] = "4"
    # Left to the system, PoCL's threads often wake on one core, which doubles about half of the samples.
    environment.setdefault("POCL_AFFINITY", "1")
    return in_child(work, *arguments, time_limit=time_limit, environment=environment)


def measured_in_child(measure: Callable[..., Reports], *arguments: Any, time_limit: float) -> Measuring:
    for report in in_measuring_child(measure, *arguments, time_limit=time_limit):
        checkpoint(report and report[0])
        yield report and report[1]


def in_turn(hardware: str, steps: Iterator[_T]) -> Iterator[_T | None]:
    """Wait until no other measurement of this user's runs on the hardware, yielding None, and then take the steps."""
    from filelock import FileLock, Timeout

    with in_user_folder() as home:
        (folder := home / "locks").mkdir(parents=True, exist_ok=True)
        queue, turn = (FileLock(folder / f"{platform.node()}-{hardware}.{name}") for name in ("queue", "turn"))
        # Whoever waits holds the queue, so that a sweep cannot take one turn after another.
        for lock in (queue, turn):
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=_REPORT_SECONDS)
                except Timeout:
                    yield None
    queue.release()
    try:
        yield from steps
    finally:
        turn.release()


def wall_clock(call: Callable[[], object]) -> Callable[[int], float]:
    def mean_seconds(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            call()
        return (time.perf_counter() - start) / repeats

    return mean_seconds


def sampler(mean_seconds: Callable[[int], float], flush: Callable[[], object] | None = None) -> Sampler:
    """With warm caches, short calls are timed in a row after one to warm up. With cold ones, each follows a flush."""
    last = 0.0

    def sample() -> float:
        nonlocal last
        if flush:
            flush()
            return mean_seconds(1)
        if last < _WARM_UP_SECONDS:
            last = mean_seconds(1)
        return (last := mean_seconds(min(1 + int(_SAMPLE_SECONDS / max(last, 1e-9)), 200)))

    return sample


class _OwnWork:
    def __init__(self) -> None:
        import psutil

        self._parent, self._gone = psutil.Process(os.getppid()), psutil.Error
        self._processes, self._listed = [self._parent], 0.0

    def seconds(self) -> dict[int, float]:
        used = {}
        for process in self._processes:
            with suppress(self._gone):
                used[process.pid] = sum(process.cpu_times()[:2])
        return used

    def start(self) -> dict[int, float]:
        if time.monotonic() - self._listed > 0.5:
            with suppress(self._gone):
                self._processes = [self._parent, *(p for p in self._parent.children() if p.pid != os.getpid())]
            self._listed = time.monotonic()
        return self.seconds()

    def since(self, before: dict[int, float]) -> float:
        return sum(seconds - before.get(pid, seconds) for pid, seconds in self.seconds().items())


def sampled(
    samplers: Sequence[Sampler], timings: Sequence[Timing], effort: Effort
) -> Iterator[tuple[float, list[Timing]] | None]:
    """Take samples in turn, so that drift in the machine's speed touches all alike.

    Yields the share done with the timings so far, the last time with 1, and None as a sign of life.
    """
    own_work, rounds, retaken = _OwnWork(), [], 0
    spent = wasted = 0.0
    reported = time.monotonic()
    while True:
        window: list[list[float]] = []
        before, start = own_work.start(), time.monotonic()
        while (length := time.monotonic() - start) < _WINDOW_SECONDS:
            window.append([])
            for sample in samplers:
                window[-1].append(sample())
                if time.monotonic() - reported > 5 * _REPORT_SECONDS:
                    reported = time.monotonic()
                    yield None
        is_disturbed = own_work.since(before) > max(0.015, 0.25 * length)
        if is_disturbed and wasted < _PATIENCE_SECONDS:
            retaken, wasted = retaken + len(window), wasted + length
            continue
        rounds, spent = rounds + window, spent + length
        facts = {"retaken": retaken} | ({"overlapped_other_work": True} if wasted >= _PATIENCE_SECONDS else {})
        grown = [
            replace(timing, samples=samples, facts=timing.facts | facts)
            for timing, samples in zip(timings, zip(*rounds, strict=True), strict=True)
        ]
        is_steady = spent >= effort.least_seconds and all(timing.noise <= _STEADY for timing in grown)
        has_enough = len(rounds) >= effort.least_samples and (is_steady or spent >= effort.most_seconds)
        if has_enough or spent >= 20 * effort.most_seconds + 2:
            yield 1, grown
            return
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            yield min(spent / effort.most_seconds, len(rounds) / effort.least_samples, 0.99), grown


def growing(blank: Measurement, samplers: Sequence[Sampler], timings: Sequence[Timing], ours: int) -> Reports:
    """A timing after the first `ours` is the baseline."""
    for report in sampled(samplers, timings, BENCHMARK):
        yield report and (report[0], replace(blank, timings=report[1][:ours], baseline=[*report[1], None][ours]))
