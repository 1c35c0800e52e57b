"""A Llama-like workload on the sample library, before and after a re-tune."""

from ..resources import SAMPLES
from .diff.document import compare
from .domain.devices import Gpu
from .domain.document import Document
from .library.document import Library
from .logic.document import LogicFile
from .logic.merge import Merge
from .readers import load
from .workload.document import Workload, read_workload


def demo_documents() -> tuple[Workload, Gpu, list[Document]]:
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
    return workload, gpu, [before, after, compare(base, merged, workload)]
