"""Writes large arrays as `records.to_json` would, a piece at a time, since Python lists take far more room."""

import io
import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ...plumbing.progress import checkpoint
from ...plumbing.records import to_json

_CHUNK = 1 << 14


def arrays_as_json(head: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    """The keys of `head` come first, and it must have some."""
    content = io.BytesIO()
    content.write(to_json(dict(head)).removesuffix("\n}\n").encode())
    for name, array in arrays.items():
        content.write(f",\n  {json.dumps(name)}: ".encode())
        content.writelines(piece.encode() for piece in _pieces(array, "\n  "))
    content.write(b"\n}\n")
    return content.getvalue()


def _pieces(array: np.ndarray, margin: str) -> Iterator[str]:
    if not len(array):
        yield "[]"
        return
    inner, row_size = f"{margin}  ", max(array[0].size, 1)
    step = max(_CHUNK // row_size, 1)
    for start in range(0, len(array), step):
        checkpoint()
        rows = array[start : start + step]
        yield ("," if start else "[") + inner
        if row_size > _CHUNK:
            yield from _pieces(rows[0], inner)
        elif rows.ndim == 1 and np.isfinite(rows).all():  # The encoder is far faster when it does not indent.
            yield json.dumps(rows.tolist(), separators=(f",{inner}", ":"))[1:-1]
        else:
            yield to_json(rows.tolist()).removeprefix("[\n  ").removesuffix("\n]\n").replace("\n", margin)
    yield f"{margin}]"
