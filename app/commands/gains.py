"""The command that shows measured gains, and takes the winners."""

from argparse import Namespace

from ...engine import InputError, load
from ...engine.logic.document import LogicFile
from ...engine.logic.edits import captured
from ...engine.plumbing.errors import blaming
from ...engine.plumbing.files import is_same_file, replace_unchanged, require_outputs, stamp_of, write_file
from ...engine.requests.gains import Gains
from ...engine.workload.document import read_workload
from ...engine.workload.overrides import OVERRIDE_FORMATS
from .options import query_of
from .printing import report
from .workloads import selector_for

_VARIABLES = {"hipblaslt": "HIPBLASLT_TUNING_OVERRIDE_FILE", "rocblas": "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH"}


def _override_file(found: Gains, options: Namespace) -> tuple[bytes, list[str]]:
    overrides = found.overrides()
    if not (form := options.format or found.override_format):
        raise InputError("source files do not say which release was timed; add --format hipblaslt or hipblaslt-6.4")
    use = f"Wrote {options.overrides}, for {OVERRIDE_FORMATS[form]}. Name it in {_VARIABLES[form.partition('-')[0]]}."
    return overrides.text(form, options.git_version).encode(), [*overrides.warnings(form), use]


def gains(options: Namespace) -> None:
    if options.output and not options.apply:
        raise InputError("--output takes the logic file that --apply changes; for an override file, use --overrides")
    if (options.format or options.git_version) and not options.overrides:
        raise InputError("--format and --git-version apply to --overrides")
    # The stamp comes before the reading, so that what another program writes meanwhile is not overwritten.
    stamp = options.output and stamp_of(options.output)
    results, on = read_workload(options.results), load(options.on)
    others = [path for path in on.source_paths() if not (options.apply and is_same_file(path, options.apply))]
    require_outputs([options.overrides, options.output], [*results.source_paths(), *others])
    require_outputs([options.overrides], [options.apply])
    found = Gains(results, selector_for(on, results, query_of(options)))
    rows, notes, preview, unmatched = range(len(found.rows)), found.notes(), "", []
    content, override_notes = _override_file(found, options) if options.overrides else (b"", [])
    if options.apply:
        with blaming(options.apply):
            if not isinstance(logic := load(options.apply), LogicFile):
                raise InputError("this is not a logic file")
            edit, unmatched = found.applied(logic)
        preview = edit.preview()
        notes += [*edit.warnings, *captured(edit)]
        if options.output:
            replace_unchanged(options.output, edit.after.to_bytes(), stamp)
        notes.append(f"Wrote {options.output}." if options.output else "No logic file was written; add --output.")
    if options.overrides:
        write_file(options.overrides, content)
    elif found.winners and not options.apply:
        notes.append("Take the winners with --overrides FILE, or with --apply LOGIC.")
    notes += override_notes
    written = [str(path) for path in (options.output, options.overrides) if path]
    data = {"rows": found.columns.records(rows), "notes": notes, "unmatched": unmatched, "written": written}
    text = "\n".join(filter(None, [notes[0], found.columns.text(rows), preview, *notes[1:]]))
    report([(data | {"preview": preview}, text)], as_json=options.json)
