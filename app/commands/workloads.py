"""The commands that put real calls to a library: workload, overrides and find."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from typing import Any

from ...engine import InputError, load
from ...engine.domain.devices import Gpu, load_devices
from ...engine.domain.document import Document
from ...engine.domain.selector import Selector
from ...engine.exports import table_text, write_export
from ...engine.library.document import Library
from ...engine.library.lookup import find as find_solutions
from ...engine.library.lookup import queries_in
from ...engine.logic.document import LogicFile
from ...engine.plumbing.files import format_suffix, require_outputs, write_file
from ...engine.requests.query import Query, choices_in, gemm_type_in, resolve
from ...engine.sweep.run import stored_results
from ...engine.sweep.store import Store
from ...engine.workload.coverage import Coverage
from ...engine.workload.document import Workload
from ...engine.workload.gpus import default_gpu
from ...engine.workload.overrides import Overrides
from ...engine.workload.report import cliff_lines, first_fixes, markdown, table_lines
from ...engine.workload.retune import search_config, search_script
from .options import query_of, workload_at
from .printing import report, warn, write_out


def selector_for(document: Document | None, workload: Workload, query: Query) -> Selector | None:
    if isinstance(document, Library):
        gpu = (None if query.device else default_gpu(workload, document.gpus())) or document.gpu(query.device)
        is_said = all(kind.a_type and (kind.transposes or query.transposes) for kind in workload.kinds)
        return document.selector(gpu, gemm_type_in(document, gpu, query, is_needed=not is_said), query.generation)
    if isinstance(document, LogicFile) and not query.device:
        own = default_gpu(workload, [Gpu(document.header.architecture, None)])
        if (
            own
            and document.header.cu_count in (None, own.cu_count)
            and any(own.name == each.name for each in load_devices())
        ):
            query = replace(query, device=own.name)
    return document and resolve(document, query)


def workload(options: Namespace) -> None:
    if options.markdown and options.json:
        raise InputError("choose one of --markdown and --json")
    if options.output and format_suffix(options.output) not in (".csv", ".json", ".md"):
        raise InputError(f"the name must end in .csv, .json or .md, not {options.output.suffix!r}")
    found = workload_at(options.path, options)
    on = load(options.on) if options.on else None
    sources = [*found.source_paths(), *(on.source_paths() if on else ())]
    require_outputs([options.tuning_config, options.bench_script, options.output], sources)
    query = query_of(options)
    if found.options.types and not isinstance(on, Library):
        query = replace(query, types=None)  # They were the model's.
    coverage = Coverage(found, selector_for(on, found, query))
    columns = coverage.families()[0] if options.families else coverage.columns
    rows = columns.arrange(options.filter, "Rank").tolist()
    notes = coverage.notes()
    worst = coverage.worst(options.worst, None if options.families else rows)
    for path, write in ((options.tuning_config, search_config), (options.bench_script, search_script)):
        if path:
            write_file(path, (text := write(coverage, worst)).encode())
            notes.append(f"Wrote {path}. " + text.removeprefix("#!/bin/sh\n").partition("\n")[0].removeprefix("# "))
    if options.output:
        cells, records = partial(columns.flat_records, rows), partial(columns.records, rows)
        if format_suffix(options.output) == ".md":
            write_file(options.output, markdown(coverage, columns, rows, options.top).encode(errors="replace"))
        else:
            write_file(options.output, table_text(format_suffix(options.output), cells, records))
        notes.append(f"Wrote {options.output}.")
    if options.markdown:
        report([({}, markdown(coverage, columns, rows, options.top).removesuffix("\n"))], as_json=False)
        return
    skipped = found.skipped.tolist() if options.other_lines else []
    others = [f"{line + 1}: {found.lines.text(line, 200)}" for line in skipped]
    if options.families:
        first = [f"Estimated cliffs of {line}" for line in cliff_lines(coverage)]
    else:
        first = first_fixes(coverage, rows[: options.top])
    lines = [coverage.verdict, "", *first, *([""] if first else []), table_lines(columns, rows[: options.top])]
    if len(rows) > options.top:
        lines.append(f"and {len(rows) - options.top:,} more (--top)")
    lines += ["", *others, *coverage.method, *notes]
    if on:
        lines.append("`gemmscope select LIBRARY MxNxK` says why a row gets its kernel.")
    data: dict[str, Any] = (
        {"rows": columns.records(rows), "notes": notes, "other_lines": others} if options.json else {}
    )
    data["verdict"] = {
        "text": coverage.verdict,
        "total_us": coverage.total_seconds * 1e6,
        "recoverable_us": float(coverage.recoverable[coverage.recoverable > 0].sum()) * 1e6,
        "recoverable_count": int((coverage.recoverable > 0).sum()),
        "method": coverage.method,
    }
    report([(data, "\n".join(lines))], as_json=options.json)


def overrides(options: Namespace) -> None:
    on, store = load(options.on) if options.on else None, Store(options.store)
    sources = [options.path, store.path, *(on.source_paths() if on else ())]
    if options.sweep is not None:
        found = Overrides.of_results(stored_results(options.sweep, store))
    elif not options.path:
        raise InputError("name a file of results, a compiled library with shapes, or a stored --sweep")
    elif isinstance(document := load(options.path), Workload):
        coverage = Coverage(document, selector_for(on, document, query_of(options)))
        found = Overrides.of_coverage(coverage, range(len(document.entries)))
    else:
        sources += document.source_paths()
        found = Overrides.of_choices(choices_in(document, query_of(options), options.shapes))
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
    queries = [query for text in options.names for query in queries_in(text)]
    found: dict[str, list[dict[str, Any]]] = {query: [] for query in queries}
    gpu = library.gpu(options.device) if options.device else None
    for each in find_solutions(library, " ".join(found), gpu, lambda error: warn(f"not searched: {error}")):
        found[each.query].append(each.to_data())
    if len(found) == 1:
        data, lines = found[queries[0]], _found_lines(found[queries[0]])
    else:
        data = [{"query": query, "solutions": own} for query, own in found.items()]
        lines = ["\n  ".join([query, *_found_lines(own)]) for query, own in found.items()]
    report([(data, "\n".join(lines))], as_json=options.json)
    return int(not all(found.values()))


def _found_lines(found: list[dict[str, Any]]) -> list[str]:
    return [
        f"{each['file']}{f':{line}' if (line := each['line']) else ''}: {each['label']} {each['table']} {each['name']}"
        for each in found
    ] or ["No solution matches."]
