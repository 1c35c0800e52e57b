"""A Llama-like workload on the sample library, before and after a re-tune."""

from typing import NamedTuple

import numpy as np

from ..resources import SAMPLES
from .diff.document import compare
from .domain.devices import Gpu
from .domain.document import Document
from .library.document import Library
from .logic.advising.advice import Adviser
from .logic.document import LogicFile
from .logic.merge import Merge
from .plumbing.words import counted
from .readers import load
from .workload.document import Workload, read_workload


class Demo(NamedTuple):
    workload: Workload
    gpu: Gpu
    documents: list[Document]
    """The library before, the library after, and what changed."""
    figure: str


def _figure(workload: Workload, gpu: Gpu, result: LogicFile, libraries: tuple[Library, Library]) -> str:
    """Give the estimated time of the re-tuned GEMMs on each library."""
    tuned = {result.row(row)[1] for row in range(len(result.rows))}
    rows = np.flatnonzero([entry.shape in tuned for entry in workload.entries])
    calls = np.array([entry.calls for entry in workload.entries])[rows]
    advice = [
        Adviser(library.selector(gpu, workload.entries[0].kind)).advise(workload.sizes.take(rows))
        for library in libraries
    ]
    before, after = (float(calls @ each.estimate.seconds) for each in advice)
    return (
        f"A re-tune takes {counted(len(rows), 'decode GEMM')} from {before:.1f} s to {after:.1f} s, "
        f"{before / after:.2f}× as fast (an estimate, typically {advice[0].errors.median:.0%} off)."
    )


def demo() -> Demo:
    workload, library = read_workload(SAMPLES / "synthetic-llama.log"), Library.of_folder(SAMPLES / "synthetic-library")
    gpu = library.gpu("gfx942:304")
    (base,), result = (
        library.tables(library.selector(gpu, workload.entries[0].kind).groups[0][0]),
        load(SAMPLES / "synthetic-retune.yaml"),
    )
    assert isinstance(result, LogicFile)
    merged = Merge(base, result).edit().after
    before, after = (
        library.with_document(file, f"{when} the re-tune") for file, when in ((base, "Before"), (merged, "After"))
    )
    documents = [before, after, compare(base, merged, workload)]
    return Demo(workload, gpu, documents, _figure(workload, gpu, result, (before, after)))
