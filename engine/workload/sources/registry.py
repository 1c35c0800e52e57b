"""Every workload source. Of those that could take a file, the first does."""

from . import aiter, checkpoint, log, model, rocprof, sheet, torch_trace, tracelens
from .source import Source

SOURCES = (
    torch_trace.SOURCE,
    rocprof.SOURCE,
    tracelens.SOURCE,
    model.SOURCE,
    checkpoint.SOURCE,
    log.SOURCE,
    aiter.SOURCE,
    sheet.SOURCE,
)


def owner_of(head: bytes) -> Source | None:
    return next((source for source in SOURCES if source.owns(head)), None)


def possible_owner_of(content: bytes) -> Source | None:
    return next((source for source in SOURCES if source.may_own(content)), None)
