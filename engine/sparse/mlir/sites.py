"""Finds the encodings of an .mlir file, with their aliases and the tensor types that use them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ...plumbing.progress import checkpoint
from .scanner import ALIAS_NAME, EncodingError, Span, closing_bracket

MAX_ATTRIBUTE_BYTES = 20_000
_ENCODING = r"\#sparse_tensor(?:\.encoding\b|<\s*encoding\b)"
_LANDMARK = re.compile(
    r'(?P<split>// -----(?!-))|//[^\r\n]*|"(?:[^"\\\n]|\\.)*+"?'
    rf"|(?P<type_alias>![\w$-]++)\s*+=\s*+(?=(?P<scalar>\w++(?:<\s*\w+\s*>)?))|(?P<defined>\#{ALIAS_NAME})\s*+=\s*+(?:(?P<same_as>\#{ALIAS_NAME})(?![\w<.$-]))?"
    r"|\btensor<\s*(?P<sizes>(?:(?:[0-9]{1,18}|[?*])\s*x\s*)*+)(?P<element>!?[\w.]++(?:<[^<>]*>)?)\s*,(?:\s|//[^\r\n]*+)*+"
    rf"(?:(?={_ENCODING})|(?P<used>\#{ALIAS_NAME})(?=\s*>))"
    rf"|(?P<encoding>{_ENCODING})",
    re.ASCII,
)
_END_OF_BROKEN = re.compile(rf"\}}\s*>|(?=\n\s*\n|\n\s*(?:\#{ALIAS_NAME}\s*=|func\b|module\b)|\Z)", re.ASCII)


@dataclass(frozen=True, slots=True)
class Use:
    offset: int
    sizes: tuple[int | None, ...] | None
    element: str

    def __str__(self) -> str:
        sizes = ["*"] if self.sizes is None else ["?" if size is None else str(size) for size in self.sizes]
        return f"tensor<{'x'.join([*sizes, self.element])}>"


@dataclass(slots=True)
class Site:
    span: Span
    definitions: Mapping[str, str]
    """It may use these aliases for a slice, a width or a value."""
    aliases: list[str] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Survey:
    """All offsets count bytes."""

    source: bytes
    sites: list[Site]
    faults: list[tuple[int, str]]

    def text_of(self, site: int) -> str:
        return _decoded(self.source, *self.sites[site].span)


def _decoded(source: bytes, start: int, end: int) -> str:
    return source[start:end].decode(errors="surrogateescape")


def encoded(text: str) -> bytes:
    """Bytes that were not UTF-8 come back as they were."""
    return text.encode(errors="surrogateescape")


class _Definitions(Mapping[str, str]):
    def __init__(self, source: bytes, starts: Mapping[str, int], before: int) -> None:
        self._source, self._starts, self._before = source, starts, before

    def __getitem__(self, name: str) -> str:
        if (start := self._starts[name]) >= self._before:
            raise KeyError(name)
        return _decoded(self._source, start, start + MAX_ATTRIBUTE_BYTES)

    def __iter__(self) -> Iterator[str]:
        return (name for name, start in self._starts.items() if start < self._before)

    def __len__(self) -> int:
        return len(self._starts)


def survey(source: bytes) -> Survey:
    text = source.decode("latin-1")  # One character for each byte.
    sites: list[Site] = []
    faults: list[tuple[int, str]] = []
    starts: dict[str, int] = {}
    site_of: dict[str, Site] = {}
    scalars: dict[str, str] = {}
    alias, use, at = None, None, 0
    while found := _LANDMARK.search(text, at):
        checkpoint(at / len(text))
        if found["split"]:
            starts, site_of, scalars = {}, {}, {}
        elif found["type_alias"]:
            scalars[found["type_alias"]] = found["scalar"]
        elif name := found["defined"]:
            if name in starts:
                faults.append((found.start("defined"), f"{name} is defined twice"))
            starts[name] = found.start("same_as") if found["same_as"] else found.end()
            if original := site_of.get(found["same_as"]):
                site_of[name] = original
                original.aliases.append(name)
            alias = name, found.end()
        elif found["element"]:
            words = re.findall(r"[0-9]+|[?*]", found["sizes"])
            sizes = None if "*" in words else tuple(None if word == "?" else int(word) for word in words)
            use = Use(found.start(), sizes, scalars.get(found["element"], found["element"])), found.end()
            if (name := found["used"]) in site_of:
                site_of[name].uses.append(use[0])
            elif name and name not in starts and "." not in name:
                faults.append((found.start("used"), f"{name} is not defined above"))
        elif found["encoding"]:
            site = Site((found.start(), _end(text, found.start())), _Definitions(source, starts, found.start()))
            sites.append(site)
            if alias and alias[1] == found.start():
                site_of[alias[0]] = site
                site.aliases.append(alias[0])
            if use and use[1] == found.start():
                site.uses.append(use[0])
        at = sites[-1].span[1] if found["encoding"] else found.end()
    return Survey(source, sites, faults)


def _end(text: str, start: int) -> int:
    window = text[start : start + MAX_ATTRIBUTE_BYTES]
    try:
        if opening := re.match(r"#[\w.]+\s*<", window):
            return start + closing_bracket(window, opening.end() - 1)
    except EncodingError:
        pass
    guess = _END_OF_BROKEN.search(window)
    return start + (guess.end() if guess else len(window))
