"""Looks for the signs of a format in a file's text."""

import re

SIGNATURE_BYTES = 1 << 20
_COMMENT = re.compile(rb"(?:\xef\xbb\xbf)?[ \t]*+(?:#(?![\w.$]+ *=)|//|/?\*|%(?![\w#:]+ *[=,]))")
"""This starts a comment in any of the formats. MLIR's `#name =` and `%name =` do not."""
_REST_OF_LINE = re.compile(rb"[^\r\n]+")


def outside_comments(signature: re.Pattern[bytes], source: bytes, end: int = SIGNATURE_BYTES) -> re.Match[bytes] | None:
    start = 0
    while found := signature.search(source, start, end):
        line = max(start, *(source.rfind(ending, start, found.start()) + 1 for ending in (b"\n", b"\r")))
        if not _COMMENT.match(source, line, found.start()):
            return found
        start = rest.end() if (rest := _REST_OF_LINE.match(source, found.start())) else end
    return None
