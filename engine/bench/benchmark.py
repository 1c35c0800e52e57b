"""Times a few kernels on one shape, side by side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from ..domain.gemm import Operation
from ..domain.recipes import Installed, Recipe, as_run
from ..domain.selector import Choice
from ..domain.shape import Shape
from ..domain.timing import Expected, Measurement, Measuring, Task
from ..plumbing.child import outcome_of, waited
from ..plumbing.errors import InputError
from ..plumbing.words import counted
from .backend import BenchDevice, Built
from .discovery import backend_class, find_device
from .sampling import TIME_LIMIT, Reports, growing, in_turn, measured_in_child

MOST_AT_ONCE = 8
"""This many kernels are held in memory together, and timed in turn."""


@dataclass(frozen=True, slots=True)
class BenchOptions:
    device: str | None = None
    """A device is written as `opencl:1`. The default is a logic file's AMD client if installed, or else the CPU."""
    cold: bool = False
    time_limit: float = TIME_LIMIT


def benchmark(
    operation: Operation, shape: Shape, recipes: Mapping[str, Recipe], options: BenchOptions | None = None
) -> Measurement:

    options = options or BenchOptions()
    device = outcome_of(find_device(options.device, operation))
    *_, last = waited(_in_child(device, operation, shape, recipes, options))
    return last


def tasks_for(choices: Iterable[Choice], options: BenchOptions) -> list[Task]:
    by_gemm = defaultdict(list)
    for choice in choices:
        by_gemm[choice.operation, choice.shape].append(choice)
    tasks = []
    for (_, shape), alike in by_gemm.items():
        for start in range(0, len(alike), MOST_AT_ONCE):
            group = alike[start : start + MOST_AT_ONCE]
            label = counted(len(group), "kernel") if len(group) > 1 else group[0].label
            tasks.append(Task(shape, label, partial(_run, group, options)))
    return tasks


def _run(choices: list[Choice], options: BenchOptions) -> Measuring:
    first = choices[0]
    device = yield from find_device(options.device, first.operation)
    named = _named(choices) if device.is_stand_in else {choice.label: choice for choice in choices}
    recipes: dict[str, Recipe] = (
        {name: choice.recipe() for name, choice in named.items()}
        if device.is_stand_in
        else {str(Installed()): Installed()}
    )
    estimates = {name: found for name, choice in named.items() if (found := _estimate(choice))}
    for found in _in_child(device, first.operation, first.shape, recipes, options):
        yield found and replace(found, timings=list(map(first.document.credited, found.timings)), estimates=estimates)


def _estimate(choice: Choice) -> Expected | str | None:
    try:
        return choice.expected()
    except InputError as error:
        return str(error)


def _named(choices: list[Choice]) -> dict[str, Choice]:
    """Different kernels can share a label, as in two versions of a file."""
    named: dict[str, Choice] = {}
    for choice in choices:
        name, number, recipe = choice.label, 1, choice.recipe()
        while named.setdefault(name, choice).recipe() != recipe:
            number += 1
            name = f"{choice.label} ({number})"
    return named


def _in_child(
    device: BenchDevice, operation: Operation, shape: Shape, recipes: Mapping[str, Recipe], options: BenchOptions
) -> Measuring:
    return measured_in_child(_measure, device, operation, shape, recipes, options.cold, time_limit=options.time_limit)


def _measure(
    device: BenchDevice, operation: Operation, shape: Shape, recipes: Mapping[str, Recipe], cold: bool
) -> Reports:
    def steps() -> Reports:
        backend = backend_class(device.backend)(device, operation, cold=cold)
        backend.load(shape)
        built: dict[str, Built] = {}
        failures = []
        for name, recipe in recipes.items():
            try:
                built[name] = backend.build(as_run(recipe, shape))
            except InputError as error:
                failures.append(f"{name}: {error}")
            yield None
        if not built:
            raise InputError(failures[0])
        roof = backend.roof()
        entrants = [*built.items(), *filter(None, [backend.rival()])]
        facts = {"shape": str(shape), "transposes": operation.transposes, "backend": device.backend}
        facts |= {"device": device.name, "generator": device.generator, "stand_in": device.is_stand_in, "cold": cold}
        caveat, intensity = device.caveat(operation, cold=cold), device.intensity(operation, shape)
        blank = Measurement(f"{shape} {operation}", [], None, caveat, facts, roof, intensity, failures)
        blanks = [each.timing(name, shape) for name, each in entrants]
        yield from growing(blank, [each.sample for _, each in entrants], blanks, len(built))

    return in_turn(device.hardware, steps())
