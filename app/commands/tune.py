"""The tune command: a sweep, its results and a tree fitted to them."""

import sys
from argparse import Namespace
from collections import Counter
from functools import partial
from pathlib import Path

from ...engine import InputError, Shape, load
from ...engine.bench.discovery import find_device
from ...engine.domain.gemm import Operation
from ...engine.domain.recipes import parse_recipe
from ...engine.domain.selector import Selector
from ...engine.exports import table_text
from ...engine.mlgo.selector import TreeSelector
from ...engine.plumbing.child import outcome_of, waited
from ...engine.plumbing.files import require_outputs, write_file
from ...engine.plumbing.sizes_text import rejoined, starts_a_shape
from ...engine.plumbing.words import counted, listed
from ...engine.sweep.acl_tuner import import_tuner_results, tuner_files
from ...engine.sweep.candidates import Candidates, plan_sweep
from ...engine.sweep.cluster import listings_at
from ...engine.sweep.fitting import Times, fit, require_fittable
from ...engine.sweep.plan import Sweep
from ...engine.sweep.results import Results
from ...engine.sweep.run import stored_results, sweep_live
from ...engine.sweep.store import Store
from ...engine.workload.document import Workload, read_workload
from .adapters import adapted
from .printing import report, say

_USUAL_SEARCH = 24


class _Inputs:
    """Sorts `tune`'s arguments into one file of kernels and any number of shapes."""

    def __init__(self, options: Namespace) -> None:
        self.selector: Selector | None = None
        self.paths: list[Path] = []
        self._typed: list[Shape] = []
        self._workloads: list[Workload] = []
        for text in rejoined(options.inputs):
            if starts_a_shape(text) and not Path(text).exists() and "." not in text:
                self._typed.append(Shape.parse(text))
                continue
            path = Path(text)
            document = read_workload(path) if path.suffix in (".csv", ".tsv") else load(path)
            self.paths += document.source_paths()
            if isinstance(document, Workload):
                self._workloads.append(document)
            elif self.selector:
                raise InputError("a sweep takes its kernels from one file, and this is a second", path=path)
            else:
                self.selector = adapted(document, options).selector()
        self.operation = self.selector.operation if self.selector else Operation(options.data_type or "f32")
        self.credited = self.selector.document.credited if self.selector else None

    def shapes(self) -> dict[Shape, float]:
        calls = Counter(self._typed)
        for workload in self._workloads:
            calls.update(workload.shapes_for(self.operation))
        if not calls:
            others = f"; the workload has no {self.operation} GEMM" if self._workloads else ", or a CSV of them"
            raise InputError(f"name at least one shape, such as 64x1024x1024{others}")
        return dict(calls)


def _planned(options: Namespace, inputs: _Inputs) -> Sweep:
    selector, shapes = inputs.selector, inputs.shapes()
    picked = {(recipe := parse_recipe(text)): str(recipe) for text in options.candidate or ()}
    if (options.kernel or options.all) and not selector:
        raise InputError("--kernel and --all need a logic or heuristic file")
    if selector:
        picked |= {selector.recipe(kernel): selector.label(kernel) for kernel in options.kernel or ()}
    is_default = not (picked or options.search or options.all)
    searched = _USUAL_SEARCH if is_default and not selector else options.search
    device = outcome_of(find_device(options.backend, inputs.operation, partial(listings_at, options.cluster)))
    candidates = Candidates(options.all or is_default, picked, searched)
    return plan_sweep(selector, shapes, candidates, device, data_type=inputs.operation.data_type, cold=options.cold)


def _measured(sweep: Sweep, options: Namespace, inputs: _Inputs, store: Store) -> Results:
    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    results = Results(sweep, inputs.credited)
    steps = sweep_live(sweep, store, cluster=options.cluster, redo=options.redo, time_limit=options.time_limit)
    try:
        for progress in waited(steps):
            results.add(progress)
            show(f"{results.finished:,} of {counted(len(sweep.shapes), 'shape')}")
    finally:
        steps.close()
        show("")
    return results


def _imported(options: Namespace, store: Store) -> int:
    numbers = import_tuner_results(options.imports, store)
    types = {store.sweep(number).operation.data_type: number for number in numbers}
    if (wanted := options.data_type or (next(iter(types)) if len(types) == 1 else None)) not in types:
        raise InputError(f"the results are stored, and are of {', '.join(types)}; choose one with --data-type")
    return types[wanted]


def _results(options: Namespace, inputs: _Inputs, store: Store) -> tuple[int, Results]:
    """With the sweep's number in the store."""
    if options.imports or options.stored is not None:
        number = _imported(options, store) if options.imports else options.stored
        return number, stored_results(number, store, inputs.credited)
    sweep = _planned(options, inputs) if options.resume is None else store.sweep(options.resume)
    if options.fit:
        require_fittable(sweep, options.leaves)
    results = _measured(sweep, options, inputs, store)
    return store.begin(sweep), results


def _list(options: Namespace, store: Store) -> None:
    if (sweeps := store.sweeps()) or options.json:
        report(options, ((each._asdict(), each) for each in sweeps), single=False, wraps=True)
    else:
        say(f"No sweeps are stored in {store.path}.")


def tune(options: Namespace) -> None:
    store = Store(options.store)
    if options.list:
        _list(options, store)
        return
    inputs = _Inputs(options)
    imported = [file for path in options.imports or () for file in tuner_files(path)]
    written = [path for path in (options.output, options.fit) if path]
    # A bad name is refused before the work, not after it.
    require_outputs(written, [*inputs.paths, *imported, store.path])
    if options.output:
        table_text(options.output.suffix, list, list)
    number, results = _results(options, inputs, store)
    if options.output:
        write_file(options.output, table_text(options.output.suffix, results.records, results.to_data))
    lines = [*results.lines(), *[f"Device: {results.roof}"] * bool(results.roof), results.sweep.caveat]
    data = results.to_data() if options.json else {}
    if options.fit:
        current = inputs.selector if isinstance(inputs.selector, TreeSelector) else None
        fitted = fit(Times.of(results), options.leaves, ip=options.for_gpu, current=current)
        write_file(options.fit, fitted.document.to_bytes())
        lines, data = [*lines, str(fitted)], data | {"fit": fitted.to_data()}
        lines += ["Add --for-gpu, such as --for-gpu g77; stored times are not measured again."] * (not options.for_gpu)
    lines.append(f"Stored as sweep {number}." + (f" Wrote {listed(written)}." if written else ""))
    report(options, [(data, "\n".join(lines))], wraps=True)
