"""Quotes and backslashes in an option string. Each level of nesting takes off one layer."""

import re

from ..plumbing.errors import InputError

_QUOTED = r"'(?:\\.|[^'\\])*+'"


def pieces(text: str, separator: str) -> list[tuple[int, str]]:
    found = []
    for match in re.finditer(rf"(?s)(?:{_QUOTED}|\\.?|[^'\\{separator}])++|'", text):
        if match[0] == "'":
            raise InputError("this quote is never closed", column=match.start() + 1)
        found.append((match.start(), match[0]))
    return found


def unquoted(text: str) -> str:
    """Inner quotes stay, with the backslashes in them, for the next level to read."""
    if re.fullmatch(_QUOTED, text, re.DOTALL):
        text = text[1:-1]
    return re.sub(rf"(?s)({_QUOTED})|\\(.?)", lambda match: match[1] or match[2], text)


def quoted(text: str, separators: str) -> str:
    escaped = re.sub(r"['\\]", r"\\\g<0>", text)
    return f"'{escaped}'" if not text or any(each in text for each in separators) else escaped
