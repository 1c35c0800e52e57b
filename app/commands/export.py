"""The export command."""

from argparse import Namespace

from ...engine import InputError, load
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, write_export
from ...engine.plumbing.words import listed
from .adapters import adapted
from .printing import write_out
from .targets import opened


def export(options: Namespace) -> None:
    adapter = adapted(opened(options.path), options)
    if options.format not in adapter.formats:
        others = f"; choose {listed(adapter.formats, 'or')}" if adapter.formats else ""
        raise InputError(f"{adapter.noun} cannot be exported as {options.format}{others}", path=options.path)
    if options.format in SUBJECT_FORMATS:
        content = SUBJECT_FORMATS[options.format].content(adapter.subject())
    else:
        content = EXPORT_FORMATS[options.format].content(adapter.choices(options.shapes))
    if options.output:
        donor = load(options.kernel_from).source_paths() if options.kernel_from else []
        write_export(options.output, content, [*adapter.document.source_paths(), options.data, *donor])
    else:
        write_out(content)
