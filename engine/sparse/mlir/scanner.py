"""MLIR's tokens, and errors that know the stretch of text to underline."""

import re
from collections.abc import Iterator

from ...plumbing.errors import InputError
from ...plumbing.words import shortened

Span = tuple[int, int]
IDENTIFIER, NUMBER, ALIAS, STRING = "identifier", "number", "alias", "string"
ALIAS_NAME = r"(?:[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*)"
_TOKEN = re.compile(
    r"(?:[ \t\r\n]++|//[^\r\n]*+)*+(?:(?P<identifier>[A-Za-z_][A-Za-z0-9_$.]*)"
    r"|(?P<number>0x[0-9A-Fa-f]+|[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?)?)"
    rf"|(?P<alias>\#{ALIAS_NAME})|(?P<string>\"[^\"\n]*\")|(?P<other>->|.|\Z))",
    re.DOTALL,
)
_BRACKET = re.compile(r'->|"(?:[^"\\\n]|\\.)*+"|[]"<>(){}[]')
_CLOSERS = dict(zip("<([{", ">)]}", strict=True))
_LONGEST_NUMBER = 400


class EncodingError(InputError):
    def __init__(self, message: str, text: str, span: Span) -> None:
        start = min(span[0], len(text))
        super().__init__(message, line=text.count("\n", 0, start) + 1, column=start - text.rfind("\n", 0, start))
        self.span = span


def closing_bracket(text: str, start: int) -> int:
    """Give the offset after the closing bracket. Like MLIR, this does not skip comments."""
    opened: list[re.Match[str]] = []
    for found in _BRACKET.finditer(text, start):
        if found[0] in _CLOSERS:
            opened.append(found)
        elif found[0] == '"' or (len(found[0]) == 1 and found[0] != _CLOSERS[opened[-1][0]]):
            in_comment = "//" in text[max(start, text.rfind("\n", 0, found.start())) : found.start()]
            expected = f"expected {_CLOSERS[opened[-1][0]]} first"
            cause = "brackets and quotes must balance even inside a comment" if in_comment else expected
            raise EncodingError(f"unmatched {found[0]}: {cause}", text, found.span())
        elif len(found[0]) == 1 and opened.pop() and not opened:
            return found.end()
    raise EncodingError(f"this {opened[-1][0]} is never closed; add {_CLOSERS[opened[-1][0]]}", text, opened[-1].span())


class Scanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.span = (0, 0)
        self.advance()

    def advance(self) -> str:
        """Move on, giving the token that was current."""
        passed, self.previous_end = self.source[slice(*self.span)], self.span[1]
        found = _TOKEN.match(self.source, self.span[1])
        assert found and found.lastgroup
        self.kind, self.text, self.span = found.lastgroup, found[found.lastgroup], found.span(found.lastgroup)
        if self.kind == NUMBER and len(self.text) > _LONGEST_NUMBER:
            raise self.error(f"this number is longer than the limit of {_LONGEST_NUMBER} characters")
        return passed

    def error(self, message: str, span: Span | None = None) -> EncodingError:
        return EncodingError(message, self.source, span or self.span)

    def unexpected(self, wanted: str) -> EncodingError:
        hints = {"/": "; write floordiv to divide, or // for a comment", "%": "; write mod"}
        found = repr(shortened(self.text, 30)) if self.text else "the end"
        return self.error(f"expected {wanted}, found {found}{hints.get(self.text, '')}")

    def since(self, start: int) -> Span:
        return start, self.previous_end

    def accept(self, text: str) -> bool:
        return self.text == text and bool(self.advance())

    def expect(self, *texts: str) -> None:
        for text in texts:
            if not self.accept(text):
                raise self.unexpected(text)

    def take(self, kind: str, what: str) -> str:
        if self.kind != kind:
            raise self.unexpected(what)
        return self.advance()

    def integer(self, what: str) -> int:
        if self.kind != NUMBER or "." in self.text:
            raise self.unexpected(what)
        if (value := int(self.text, 16 if self.text.startswith("0x") else 10)) >= 2**63:
            raise self.error("this number does not fit in 63 bits")
        self.advance()
        return value

    def each(self, opener: str, *, optional: bool = False) -> Iterator[None]:
        if optional and self.text != opener:
            return
        self.expect(opener)
        if not self.accept(closer := _CLOSERS[opener]):
            yield
            while self.accept(","):
                yield
            if not self.accept(closer):
                raise self.unexpected(f"a comma or {closer}")
