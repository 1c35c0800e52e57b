"""The export command."""

from argparse import Namespace

from ...engine import InputError, load
from ...engine.domain.selector import Choice
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, ExportFormat, formats_for, write_export, write_exports
from ...engine.plumbing.words import listed
from ...engine.readers import noun_of
from ...engine.requests.query import choices_in
from .adapters import adapted
from .options import focus_of
from .printing import write_out
from .targets import opened


def _as_one_file(form: ExportFormat, choices: list[Choice]) -> bytes:
    try:
        return form.content(choices)
    except InputError:
        if isinstance(form.contents(choices), dict):
            raise InputError("these picks need a file for each source; name a folder for them with --output") from None
        raise


def export(options: Namespace) -> None:
    document, focus, name = opened(options.path), focus_of(options), options.format
    if name not in (offered := formats_for(document.kind)):
        others = f"; choose {listed(offered, 'or')}" if offered else ""
        raise InputError(f"{noun_of(document.kind)} cannot be exported as {name}{others}", path=options.path)
    if name in EXPORT_FORMATS:
        form, choices = EXPORT_FORMATS[name], choices_in(document, focus.query, focus.shapes, focus.kernel)
        content = form.contents(choices) if options.output else _as_one_file(form, choices)
    elif SUBJECT_FORMATS[name].needs_one_shape and len(focus.shapes) != 1:
        raise InputError("a kernel is compiled for one shape; name one, such as 64x64x64")
    else:
        content = SUBJECT_FORMATS[name].content(adapted(document, focus).subject())
    if not options.output and isinstance(content, bytes):
        write_out(content)
        return
    donor = load(focus.kernel_from).source_paths() if focus.kernel_from else []
    sources = [*document.source_paths(), focus.data, *donor]
    if isinstance(content, dict):
        write_out("".join(f"{path}\n" for path in write_exports(options.output, content, sources, may_replace=True)))
    else:
        write_export(options.output, content, sources)
