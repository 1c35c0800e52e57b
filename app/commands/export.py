"""The export command."""

from argparse import Namespace

from ...engine import InputError, load
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, formats_for, write_export
from ...engine.plumbing.words import listed
from ...engine.readers import noun_of
from ...engine.requests.query import choices_in
from .adapters import adapted
from .options import focus_of
from .printing import write_out
from .targets import opened


def export(options: Namespace) -> None:
    document, focus, name = opened(options.path), focus_of(options), options.format
    if name not in (offered := formats_for(document.kind)):
        others = f"; choose {listed(offered, 'or')}" if offered else ""
        raise InputError(f"{noun_of(document.kind)} cannot be exported as {name}{others}", path=options.path)
    if name in EXPORT_FORMATS:
        content = EXPORT_FORMATS[name].content(choices_in(document, focus.query, focus.shapes, focus.kernel))
    elif SUBJECT_FORMATS[name].needs_one_shape and len(focus.shapes) != 1:
        raise InputError("a kernel is compiled for one shape; name one, such as 64x64x64")
    else:
        content = SUBJECT_FORMATS[name].content(adapted(document, focus).subject())
    if options.output:
        donor = load(focus.kernel_from).source_paths() if focus.kernel_from else []
        write_export(options.output, content, [*document.source_paths(), focus.data, *donor])
    else:
        write_out(content)
