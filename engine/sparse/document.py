"""An opened .mlir file, with the tensor on which its encodings are shown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

from ..domain.document import Document
from ..plumbing.errors import InputError, Problem, blaming
from ..plumbing.lines import Lines
from ..plumbing.patches import Patch, patched
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, listed
from . import duplicates
from .data.numbers import element_bytes
from .data.tensor import Tensor
from .encoding import Encoding
from .mlir.edits import rewritten, with_preset
from .mlir.parser import OldSyntaxError, ParsedEncoding, read_encoding
from .mlir.scanner import EncodingError
from .mlir.sites import MAX_ATTRIBUTE_BYTES, Site, Survey, encoded, survey
from .mlir.upgrade import upgraded
from .patterns import example_for
from .presets import name_of, preset_named, presets
from .studies import hazards
from .studies.study import Study
from .verifier import use_breach


@dataclass(frozen=True, eq=False)
class MlirFile(Document):
    """Edits are kept beside the text that was read, so an attribute keeps its place even while it is broken."""

    kind, suffix = "sparse", ".mlir"

    base: Survey
    path: Path | None = None  # pyright: ignore[reportIncompatibleVariableOverride]
    edits: Mapping[int, str] = field(default_factory=dict)
    tensor: Tensor | None = None
    """None shows each encoding on an example that suits it."""
    data_notes: tuple[str, ...] = ()

    @classmethod
    def read(cls, source: bytes, path: Path | None = None) -> Self:
        return cls(survey(source), path)

    @classmethod
    def new(cls, encoding: Encoding | None = None) -> Self:
        return cls.read(f"#Encoding = {(encoding or presets(2)['CSR']).text()}\n".encode())

    @property
    def title(self) -> str | None:
        return self.tensor.name if self.tensor is not None and self.tensor.path and not self.path else None

    @property
    def sites(self) -> list[Site]:
        return self.base.sites

    def text_of(self, site: int) -> str:
        return self.edits[site] if site in self.edits else self.base.text_of(site)

    def reading(self, site: int) -> ParsedEncoding:
        if len(encoded(text := self.text_of(site))) >= MAX_ATTRIBUTE_BYTES:
            raise EncodingError(f"the attribute is over the limit of {MAX_ATTRIBUTE_BYTES:,} bytes", text, (0, 1))
        return read_encoding(text, self.sites[site].definitions)

    @cached_property
    def readings(self) -> list[ParsedEncoding | EncodingError]:
        found: list[ParsedEncoding | EncodingError] = []
        for site in range(len(self.sites)):
            checkpoint(site / len(self.sites))
            try:
                found.append(self.reading(site))
            except EncodingError as error:
                found.append(error)
        return found

    @cached_property
    def _patches(self) -> list[Patch]:
        return [Patch(*self.sites[site].span, encoded(text)) for site, text in sorted(self.edits.items())]

    @cached_property
    def _growth(self) -> list[int]:
        return [0, *accumulate(len(text) - (end - start) for start, end, text in self._patches)]

    @cached_property
    def lines(self) -> Lines:  # pyright: ignore[reportIncompatibleVariableOverride]
        return Lines(patched(self.base.source, self._patches))

    def has_content_of(self, other: Document | None) -> bool:
        return isinstance(other, MlirFile) and (other.base is self.base and other.edits == self.edits)

    def _after_edits(self, offset: int) -> int:
        return offset + self._growth[bisect_right(self._patches, offset, key=lambda patch: patch.end)]

    def _line_at(self, offset: int) -> int:
        return self.lines.at(self._after_edits(offset)) + 1

    def _first_line(self, site: int) -> int:
        return self._line_at(self.sites[site].span[0])

    def site_on(self, line: int) -> int | None:
        for number, site in enumerate(self.sites):
            first, last = map(self._line_at, site.span)
            if first <= line <= last or any(self._line_at(use.offset) == line for use in site.uses):
                return number
        return None

    def site_name(self, site: int) -> str:
        return (self.sites[site].aliases or [f"line {self._first_line(site)}"])[0]

    def find(self, name: str | None) -> int:
        """Find the encoding with this alias or on this line. With no name, take the first."""
        if not self.sites:
            raise InputError("the file has no sparse encodings; add a #sparse_tensor.encoding", path=self.path)
        if name is None:
            return 0
        found = [number for number, site in enumerate(self.sites) if f"#{name.removeprefix('#')}" in site.aliases]
        if not found and re.fullmatch("[0-9]{1,9}", name) and (site := self.site_on(int(name))) is not None:
            return site
        if len(found) != 1:
            sites = (found or range(len(self.sites)))[:12]
            known = (f"{self.site_name(at)} (line {self._first_line(at)})" for at in sites)
            raise InputError(f"give the alias or the line of one encoding: {listed(known, 'or')}", path=self.path)
        return found[0]

    def summary(self) -> dict[str, Any]:
        encodings = [
            {
                "line": self._line_at(site.span[0]),
                "aliases": site.aliases,
                "format": name_of(reading.encoding) if isinstance(reading, ParsedEncoding) else "invalid",
                "types": list(dict.fromkeys(map(str, site.uses))),
                "canonical": str(reading.encoding) if isinstance(reading, ParsedEncoding) else None,
            }
            for site, reading in zip(self.sites, self.readings, strict=True)
        ]
        return {"kind": self.kind, "encoding_count": len(encodings), "encodings": encodings}

    def problems(self) -> list[Problem]:
        problems = [Problem("error", "alias", message, self._line_at(offset)) for offset, message in self.base.faults]
        for site in range(len(self.sites)):
            problems += self._problems_of(site)
        return sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)

    def _problems_of(self, number: int) -> Iterator[Problem]:
        site, reading = self.sites[number], self.readings[number]
        if isinstance(reading, EncodingError):
            offset = self._after_edits(site.span[0]) + len(encoded(self.text_of(number)[: reading.span[0]]))
            code = "old-syntax" if isinstance(reading, OldSyntaxError) else "encoding"
            yield Problem("error", code, reading.message, *self.lines.place(offset))
            return
        encoding = reading.encoding
        yield from (Problem("warning", *hazard, self._first_line(number)) for hazard in hazards.of_encoding(encoding))
        for use in site.uses:
            line = self._line_at(use.offset)
            if breach := use_breach(encoding, use.sizes, use.element):
                yield Problem("error", "tensor-type", breach, line)
            else:
                yield from (Problem("warning", *each, line) for each in hazards.of_shape(encoding, use.sizes or ()))

    def study(self, site: int = 0) -> Study:
        if isinstance(reading := self.readings[site], EncodingError):
            error = next(self._problems_of(site))
            raise InputError(error.message, path=self.path, line=error.line, column=error.column)
        encoding = reading.encoding
        typed = ((use.element, size) for use in self.sites[site].uses if (size := element_bytes(use.element)))
        return Study(encoding, self.tensor_for(encoding), next(typed, None), self.data_notes)

    def studies(self) -> list[tuple[str, Study]]:
        rank = 0 if self.tensor is None else len(self.tensor.shape)
        readings = enumerate(self.readings)
        sites = [site for site, each in readings if isinstance(each, ParsedEncoding) and each.encoding.rank == rank]
        if not sites:
            raise InputError(f"no encoding here has the data's rank of {rank}; add one that does", path=self.path)
        return [(self.site_name(site), self.study(site)) for site in sites]

    def tensor_for(self, encoding: Encoding) -> Tensor | None:
        """An example stands in only for encodings of its own rank."""
        if self.tensor is not None and (self.tensor.path or len(self.tensor.shape) == encoding.rank):
            return self.tensor
        return example_for(encoding)

    def with_text(self, site: int, text: str) -> Self:
        edits = {**self.edits, site: text}
        if text == self.base.text_of(site):
            del edits[site]
        return self if edits == self.edits else replace(self, edits=edits)

    def with_encoding(self, site: int, encoding: Encoding) -> Self:
        changed = self.with_text(site, rewritten(self.reading(site), encoding))
        changed.reading(site)  # Raises if the text does not hold what the encoding does.
        return changed

    def with_preset(self, site: int, name: str) -> Self:
        encoding = self.reading(site).encoding
        return self.with_encoding(site, with_preset(encoding, preset_named(encoding.rank or 1, name)))

    def with_tensor(self, tensor: Tensor | None) -> Self:
        return replace(self, tensor=tensor, data_notes=())

    def with_data(self, data: Document) -> Self:
        if not isinstance(tensor := getattr(data, "tensor", None), Tensor):
            raise InputError("this file holds no tensor; use .mtx, .tns, .npy or .npz", path=data.path)
        return replace(self, tensor=tensor, data_notes=tuple(note.message for note in data.quick_problems()))

    def with_duplicates_summed(self) -> Self:
        if self.tensor is None or (tensor := duplicates.summed(self.tensor)) is self.tensor:
            return self
        note = f"repeated entries were summed, from {len(self.tensor):,} entries to {len(tensor):,}"
        return replace(self, tensor=tensor, data_notes=(*self.data_notes, note))

    def chosen(
        self, encoding: str | None, data: Document | None = None, *, sum_duplicates: bool = False
    ) -> tuple[Self, int]:
        """Apply the command line's options. A file made for a tensor takes any encoding."""
        document = self.with_data(data) if data else self
        if sum_duplicates:
            document = document.with_duplicates_summed()
        if self.path or encoding is None:
            return document, self.find(encoding)
        if "<" not in encoding:
            return document.with_preset(0, encoding), 0
        with blaming(Path("--encoding")):
            return document.with_text(0, read_encoding(encoding).text), 0

    @cached_property
    def _upgrades(self) -> dict[int, str]:
        found = {}
        for site, reading in enumerate(self.readings):
            if isinstance(reading, OldSyntaxError):
                with suppress(EncodingError):
                    found[site] = upgraded(self.text_of(site), self.sites[site].definitions)
        return found

    @property
    def repair_offer(self) -> str | None:
        if not self._upgrades:
            return None
        count = counted(len(self._upgrades), "encoding uses", "encodings use")
        return f"{count} an old syntax, which MLIR refuses. Repair rewrites it in today's."

    def repaired(self) -> Self:
        return replace(self, edits={**self.edits, **self._upgrades})
