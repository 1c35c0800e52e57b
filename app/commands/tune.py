"""The tune command: a sweep, its results and a tree fitted to them."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ...engine import InputError, Shape, load
from ...engine.bench.benchmark import BenchOptions
from ...engine.domain.gemm import Operation
from ...engine.domain.recipes import parse_recipe
from ...engine.domain.selector import Selector
from ...engine.exports import table_text
from ...engine.plumbing.child import waited
from ...engine.plumbing.files import format_suffix, require_outputs, write_file
from ...engine.plumbing.sizes_text import rejoined, starts_a_shape
from ...engine.plumbing.words import counted, listed
from ...engine.requests.query import Query, resolve
from ...engine.requests.sweep import SweepRequest, fitted, swept
from ...engine.sweep.acl_tuner import import_tuner_results, tuner_files
from ...engine.sweep.candidates import Candidates
from ...engine.sweep.results import Results
from ...engine.sweep.run import stored_results
from ...engine.sweep.store import Store
from ...engine.workload.document import Workload, read_workload
from .options import query_of
from .printing import report, say

_USUAL_SEARCH = 24


class _Inputs:
    """Sorts `tune`'s arguments into one file of kernels and any number of shapes."""

    def __init__(self, words: list[str], query: Query) -> None:
        self.selector: Selector | None = None
        self.paths: list[Path] = []
        self._typed: list[Shape] = []
        self._workloads: list[Workload] = []
        for text in rejoined(words):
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
                self.selector = resolve(document, query)

    def shapes(self, operation: Operation) -> dict[Shape, float]:
        calls = Counter(self._typed)
        for workload in self._workloads:
            calls.update(workload.shapes_for(operation))
        if not calls:
            others = f"; the workload has no {operation} GEMM" if self._workloads else ", or a CSV of them"
            raise InputError(f"name at least one shape, such as 64x1024x1024{others}")
        return dict(calls)

    def candidates(self, recipes: list[str], kernels: list[int], searched: int, *, from_file: bool) -> Candidates:
        picked = {(recipe := parse_recipe(text)): str(recipe) for text in recipes}
        if self.selector:
            picked |= {self.selector.recipe(kernel): self.selector.label(kernel) for kernel in kernels}
        elif kernels or from_file:
            raise InputError("--kernel and --all need a logic or heuristic file")
        if picked or searched or from_file:
            return Candidates(from_file, picked, searched)
        return Candidates(from_file=True, searched=0 if self.selector else _USUAL_SEARCH)


def _measured(request: SweepRequest) -> tuple[int, Results]:
    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    try:
        with closing(swept(request, snapshots=False)) as steps:
            results = next(waited(steps))  # It fills as the steps go on.
            for _ in waited(steps):
                show(f"{results.finished:,} of {counted(len(results.shapes), 'shape')}")
    finally:
        show("")
    return request.store.begin(results.sweep), results


def _imported(paths: list[Path], data_type: str | None, store: Store) -> int:
    types = {store.sweep(number).operation.data_type: number for number in import_tuner_results(paths, store)}
    if (wanted := data_type or (next(iter(types)) if len(types) == 1 else None)) not in types:
        raise InputError(f"the results are stored, and are of {', '.join(types)}; choose one with --data-type")
    return types[wanted]


def tune(options: Namespace) -> None:
    store = Store(options.store)
    if options.list:
        if (sweeps := store.sweeps()) or options.json:
            report(((each._asdict(), each) for each in sweeps), as_json=options.json, single=False, wraps=True)
        else:
            say(f"No sweeps are stored in {store.path}.")
        return
    inputs = _Inputs(options.inputs, query_of(options))
    imported = [file for path in options.imports or () for file in tuner_files(path)]
    written = [path for path in (options.output, options.fit) if path]
    # A bad name is refused before the work, not after it.
    require_outputs(written, [*inputs.paths, *imported, store.path])
    if options.output:
        table_text(format_suffix(options.output), list, list)
    request = SweepRequest(
        store,
        inputs.selector,
        options=BenchOptions(options.backend, options.cold, options.time_limit),
        cluster=options.cluster,
        data_type=options.data_type or "f32",
        redo=options.redo or "nothing",
        leaves=options.leaves if options.fit else None,
    )
    if options.imports or options.stored is not None:
        number = _imported(options.imports, options.data_type, store) if options.imports else options.stored
        results = stored_results(number, store, inputs.selector and inputs.selector.document.credited)
    elif options.resume is not None:
        number, results = _measured(replace(request, resumed=store.sweep(options.resume)))
    else:
        shapes = inputs.shapes(request.operation)
        chosen = inputs.candidates(options.candidate or [], options.kernel or [], options.search, from_file=options.all)
        number, results = _measured(replace(request, shapes=shapes, candidates=chosen))
    if options.output:
        write_file(options.output, table_text(format_suffix(options.output), results.records, results.to_data))
    lines = [*results.lines(), *([f"Device: {results.roof}"] if results.roof else []), results.sweep.caveat]
    data = results.to_data() if options.json else {}
    if options.fit:
        fit = fitted(results, inputs.selector, options.leaves, options.for_gpu)
        write_file(options.fit, fit.document.to_bytes())
        lines, data = [*lines, str(fit)], data | {"fit": fit.to_data()}
        if not options.for_gpu:
            lines.append("Add --for-gpu, such as --for-gpu g77; stored times are not measured again.")
    lines.append(f"Stored as sweep {number}." + (f" Wrote {listed(written)}." if written else ""))
    report([(data, "\n".join(lines))], as_json=options.json, wraps=True)
