"""A target as a document: a file that holds one, or text that was typed."""

import os
import re
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ..domain.document import Document
from ..plumbing.errors import InputError, Problem, blaming
from ..plumbing.lines import Lines
from ..plumbing.words import shortened
from .llvm import disagreements, machine_of
from .parser import KINDS, TAGS, option_string, parse_target

_KIND, _TAG = ("|".join(map(re.escape, names)) for names in (KINDS, TAGS))
SIGNATURE = re.compile(
    rf"""(?sx)\A(?:\xef\xbb\xbf)?\s*+(?:
        (?:{_KIND})(?:\ +-|\s*\Z) | (?:{_TAG})\s*\Z | \w+\ +-*(?:mcpu|mtriple|mattr|keys)=
        | \{{.{{0,2000}}?"(?:kind"\s*:\s*"(?:{_KIND})" | tag"\s*:\s*"(?:{_TAG})" | (?:mcpu|mtriple)"\s*:)
    )""".encode()
)


class TargetFile(Document):
    kind = "target"
    suffix = ".target"

    def __init__(self, source: bytes, path: Path | None = None) -> None:
        self.path, self.lines = path, Lines(source)
        try:
            self.text = source.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError("a target must be UTF-8 text", line=self.lines.at(error.start) + 1) from None
        try:
            self.target = parse_target(self.text.strip())
        except InputError as error:
            *above, indent = self.text.removesuffix(self.text.lstrip()).split("\n")
            if error.column and error.line == 1:
                error.column += len(indent)
            error.line = error.line and error.line + len(above)
            raise

    @classmethod
    def new(cls) -> Self:
        return cls(b"llvm -mcpu=cortex-m55\n")

    @classmethod
    def typed(cls, word: Path) -> Self | None:
        source = os.fsencode(word)
        if os.path.lexists(word) or not (SIGNATURE.match(source) or re.match(rb"\{|\w+ +-\w+=", source)):
            return None
        with blaming(word):
            return cls(source)

    def with_text(self, text: str) -> Self:
        """The byte order mark, the line ends and the final newline stay as the file has them."""
        text = text.strip() + self.text[len(self.text.rstrip()) :].replace("\r\n", "\n")
        encoding = "utf-8-sig" if self.lines.source.startswith(BOM_UTF8) else "utf-8"
        return type(self)(text.replace("\n", "\r\n" if "\r\n" in self.text else "\n").encode(encoding), self.path)

    @property
    def title(self) -> str | None:
        return None if self.path else shortened(self.target.name, 40)

    def has_content_of(self, other: Document | None) -> bool:
        return other is not None and other.to_bytes() == self.to_bytes()

    def summary(self) -> dict[str, Any]:
        target, spelt = self.target, None
        with suppress(InputError):
            spelt = option_string(target)
        return {
            "format": self.kind,
            "kind": target.kind,
            "keys": list(target.keys),
            "profile": target.dispatch[0],
            "features": target.features,
            "rules": [{"fact": name, "value": value, "rule": rule} for name, value, rule in target.facts()],
            "option_string": spelt,
            "json": target.to_data(),
            "compiled_for": str(machine_of(target)),
        }

    def quick_problems(self) -> list[Problem]:
        problems, target, owner = [], self.target, ""
        while target:
            for code, words, message in disagreements(target):
                at = self.lines.source.find(words.encode(errors="replace"))
                problems.append(Problem("warning", code, owner + message, *self.lines.place(max(at, 0))))
            target, owner = target.host, "in the host: "
        return problems

    def problems(self) -> list[Problem]:
        problems = self.quick_problems()
        if {problem.code for problem in problems} & {"unknown-cpu", "wrong-triple"}:
            return problems
        from .build import objections  # Only now, since every command imports this module.

        return problems + [Problem("warning", "llvm-objects", message, 1) for message in objections(self.target)]
