"""The commands that put real calls to a library: workload, overrides and find."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...engine import InputError, load
from ...engine.domain.document import Document
from ...engine.exports import table_text, write_export
from ...engine.library.document import Library
from ...engine.library.lookup import find as find_solutions
from ...engine.logic.document import LogicFile
from ...engine.logic.selector import LogicSelector
from ...engine.mlgo.selector import TreeSelector
from ...engine.plumbing.files import require_outputs, write_file
from ...engine.sweep.run import stored_results
from ...engine.sweep.store import Store
from ...engine.workload.coverage import Coverage, Deployment
from ...engine.workload.document import Workload, read_workload
from ...engine.workload.model import model_workload, token_counts
from ...engine.workload.overrides import Overrides
from ...engine.workload.retune import search_config, search_script
from .adapters import adapted
from .options import kind_of_options
from .printing import report, warn, write_out


def _workload(path: Path, options: Namespace) -> Workload:
    if options.tokens:
        return model_workload(path, token_counts(options.tokens), options.tensor_parallel, options.types)
    if path.suffix == ".json":
        load(path)  # Says what a model's config needs.
    return read_workload(path)


def _server(document: Document | None, workload: Workload, options: Namespace) -> Deployment | TreeSelector | None:
    if isinstance(document, Library):
        gpu = document.gpu(options.device)
        is_said = all(kind.a_type and (kind.transposes or options.transposes) for kind in workload.kinds)
        return Deployment(
            document, gpu, kind_of_options(document, gpu, options, is_needed=not is_said), options.generation
        )
    of_file = Namespace(**vars(options) | {"types": None}) if vars(options).get("tokens") else options  # The model's.
    selector = document and adapted(document, of_file).selector()
    return Deployment.of_file(selector) if isinstance(selector, LogicSelector) else selector  # pyright: ignore[reportReturnType]


def workload(options: Namespace) -> None:
    found = _workload(options.path, options)
    on = load(options.on) if options.on else None
    sources = [options.path, *(on.source_paths() if on else ())]
    require_outputs([options.tuning_config, options.bench_script, options.output], sources)
    coverage = Coverage(found, _server(on, found, options))
    columns = coverage.families()[0] if options.families else coverage.columns
    rows = columns.arrange(options.filter, "Share", descending=True).tolist()
    notes = coverage.notes()
    worst = coverage.worst(options.worst, None if options.families else rows)
    for path, write in ((options.tuning_config, search_config), (options.bench_script, search_script)):
        if path:
            write_file(path, (text := write(coverage, worst)).encode())
            notes.append(f"Wrote {path}. " + text.removeprefix("#!/bin/sh\n").partition("\n")[0].removeprefix("# "))
    if options.output:
        records = partial(columns.records, rows)
        write_file(options.output, table_text(options.output.suffix, records, records))
        notes.append(f"Wrote {options.output}.")
    others = (
        [f"{line + 1}: {found.lines.text(line, 200)}" for line in found.skipped.tolist()] if options.other_lines else []
    )
    shown = rows[: options.top]
    lines = [
        columns.text(shown),
        *[f"and {len(rows) - len(shown):,} more (--top)"] * (len(rows) > len(shown)),
        *others,
        *notes,
        *["`gemmscope select LIBRARY MxNxK` says why a row gets its kernel."] * bool(options.on),
    ]
    data = {"rows": columns.records(rows), "notes": notes, "other_lines": others} if options.json else {}
    report(options, [(data, "\n".join(lines))])


def overrides(options: Namespace) -> None:
    on, store = load(options.on) if options.on else None, Store(options.store)
    sources = [options.path, store.path, *(on.source_paths() if on else ())]
    if options.sweep is not None:
        found = Overrides.of_results(stored_results(options.sweep, store))
    elif not options.path:
        raise InputError("name a file of results, a compiled library with shapes, or a stored --sweep")
    elif isinstance(document := load(options.path), Workload):
        coverage = Coverage(document, _server(on, document, options))
        found = Overrides.of_coverage(coverage, range(len(document.entries)))
    else:
        sources += document.source_paths()
        found = Overrides.of_choices(adapted(document, options).choices(options.shapes))
        if isinstance(document, Library):  # A table may serve many GPUs, but the file names one.
            gpu = document.gpu(options.device)
            found = replace(found, architecture=gpu.architecture, cu_count=gpu.cu_count or 0)
    text = found.text(options.format, options.git_version)
    for warning in found.warnings(options.format):
        warn(warning)
    if options.output:
        write_export(options.output, text.encode(), sources)
    else:
        write_out(text)


def find(options: Namespace) -> int:
    document = load(options.path)
    if not isinstance(library := Library.of_file(document) if isinstance(document, LogicFile) else document, Library):
        raise InputError("this is not a logic file or a library", path=options.path)
    found = [
        each.to_data()
        for each in find_solutions(library, options.name, library.gpu(options.device) if options.device else None)
    ]
    lines = (
        f"{each['file']}{f':{line}' if (line := each['line']) else ''}: {each['label']} {each['table']} {each['name']}"
        for each in found
    )
    report(options, [(found, "\n".join(lines) or "No solution matches.")])
    return int(not found)
