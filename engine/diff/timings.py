"""Compares two traces or result files by measured time and kernel."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..domain.call import Call
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, duration
from ..workload.document import Workload
from ..workload.entries import merged
from ..workload.gpus import are_different, gpu_of
from ..workload.ran import RanKernel
from .impact import Impact, ImpactRow, Side, change_in_words
from .kernels import name_differences

_NOISE = 0.05
"""Two runs of one kernel commonly differ by this much."""
_INDEX = re.compile(r"(?:(?:.* )?solution |TunableOp \w+_)-?\d+")
_ABSENT = Side("not run")


class _Run(NamedTuple):
    shape: Shape | None
    kind: str
    layer: str
    calls: int
    seconds: float | None
    kernel: RanKernel | None

    @property
    def side(self) -> Side:
        kernel = self.kernel
        return Side(kernel.label if kernel else "not named", kernel.text if kernel else "", "", self.seconds)

    @property
    def total_seconds(self) -> float:
        return (self.seconds or 0) * (self.calls or 1)


def _groups(workload: Workload) -> dict[object, list[_Run]]:
    """Runs that may be the same GEMM. An upgrade may move a call to another library or GPU, so those do not count."""
    groups: dict[object, list[_Run]] = {}
    for entry in merged(each._replace(kind=replace(each.kind, call=Call()), gpu=None) for each in workload.entries):
        run = _Run(entry.shape, str(entry.kind), entry.layer, entry.calls, entry.seconds, RanKernel.of(entry))
        groups.setdefault((run.shape, run.kind), []).append(run)
    for each in workload.reading.shapeless:
        kernel = RanKernel.named(each.name)
        kind = f"{kernel.kind.a_type} {kernel.kind.transposes}".strip()
        run = _Run(None, kind, "", each.calls, each.total_seconds / (each.calls or 1), kernel)
        groups.setdefault((run.kind, kernel.tile or each.name), []).append(run)
    if not any(run.seconds for runs in groups.values() for run in runs):
        raise InputError("it holds no measured time to compare; give it as --workload", path=workload.path)
    return groups


def _differences(old: RanKernel | None, new: RanKernel | None) -> list[str]:
    if not (old and new):
        return []
    found = name_differences(old.text, new.text)
    if not found and old.split and new.split and old.split != new.split:
        return [f"split {old.split} → {new.split}"]
    return found


def _pairs(before: Workload, after: Workload) -> Iterator[tuple[_Run | None, _Run | None]]:
    """A run with no shape is known only by its kernel."""
    old, new = _groups(before), _groups(after)
    for key in old | new:
        checkpoint()
        left = new.get(key, [])
        for was in old.get(key, []):
            alike = [now for now in left if was.shape or not _differences(was.kernel, now.kernel)]
            now = next((each for each in alike if each.kernel == was.kernel), alike[0] if alike else None)
            if now:
                left.remove(now)
            yield was, now
        yield from ((None, now) for now in left)


def _is_by_index(run: _Run) -> bool:
    return bool(run.kernel and _INDEX.fullmatch(run.kernel.text))


def changed_timings(before: Workload, after: Workload) -> Impact:
    pairs, rows, by_index = list(_pairs(before, after)), [], 0
    total = sum(was.total_seconds for was, _ in pairs if was)
    common = [(was, now) for was, now in pairs if was and now and was.seconds and now.seconds]
    for was, now in pairs:
        run, found, may_differ = was or now, [], False
        assert run
        if was and now and (found := _differences(was.kernel, now.kernel)) and (_is_by_index(was) or _is_by_index(now)):
            found, may_differ, by_index = [], True, by_index + 1
        sides = was.side if was else _ABSENT, now.side if now else _ABSENT
        share = was.total_seconds / total if was else 0
        row = ImpactRow(run.shape, run.kind, run.layer, run.calls, share, *sides, found, "not timed")
        if not (was and now):
            rows.append(replace(row, change=f"only in the {'old' if was else 'new'}"))
        elif row.ratio and max(row.ratio, 1 / row.ratio) > 1 + _NOISE:
            rows.append(replace(row, change=change_in_words(row.ratio)))
        elif found or may_differ:
            rows.append(replace(row, change=f"within {_NOISE:.0%}") if row.ratio else row)
    rows.sort(key=lambda row: (-row.share * abs((row.ratio or 1) - 1), -row.share))
    notes = [
        f"Times are measured means of a call. A GEMM that keeps its kernel is listed if it moves over {_NOISE:.0%}."
    ]
    if by_index:
        notes.append(
            f"For {counted(by_index, 'GEMM')} only an index differs, which in another build may be the same kernel."
        )
    if are_different(*(gpus := (gpu_of(before), gpu_of(after)))):
        notes.append(f"The old ran on {gpus[0]}, and the new on {gpus[1]}.")
    return Impact(_headline(common, rows, len(pairs)), rows, notes, is_measured=True)


def _headline(common: list[tuple[_Run, _Run]], rows: list[ImpactRow], count: int) -> str:
    if not rows:
        return f"Nothing changes: for {counted(count, 'GEMM')}, the kernel stays and the time is within {_NOISE:.0%}."
    if not common:
        return "No GEMM is timed in both."
    # The old calls weigh both sides, since one trace may hold more steps than the other.
    old = sum(was.total_seconds for was, _ in common)
    new = sum(now._replace(calls=was.calls).total_seconds for was, now in common)
    return (
        f"Measured over the {counted(len(common), 'GEMM')} in both: {duration(old)} → {duration(new)} "
        f"({new / old - 1:+.1%}). The kernel changes for {sum(bool(row.differences) for row in rows):,}."
    )
