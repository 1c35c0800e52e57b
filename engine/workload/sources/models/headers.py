"""The names, types and shapes of the tensors in safetensors files. No weight is read."""

from pathlib import Path
from typing import Any, NamedTuple

from ....plumbing.errors import InputError, blaming
from ....plumbing.files import parse_json, read_file
from .config import shown

_MOST_HEADER_BYTES = 100_000_000
"""The format's own limit."""


class StoredTensor(NamedTuple):
    dtype: str
    shape: tuple[int, ...]


def shards_of(index: Path) -> list[Path]:
    with blaming(index):
        content = parse_json(read_file(index))
        if not isinstance(content, dict) or not isinstance(places := content.get("weight_map"), dict):
            raise InputError("a safetensors index has a weight_map, and this has none")
        for name in places.values():
            if not isinstance(name, str) or "\0" in name or Path(name).name != name:
                raise InputError(f"the weight_map names {shown(name)}, which is not a file beside it")
    return [index.with_name(name) for name in sorted(set(places.values()) - {""})]


def read_headers(paths: list[Path]) -> dict[str, StoredTensor]:
    tensors: dict[str, StoredTensor] = {}
    for path in paths:
        with blaming(path):
            header = _header(path)
            if repeated := header.keys() & tensors.keys():
                raise InputError(f"another file here also holds {shown(min(repeated))}; open one file or an index")
            tensors |= header
    return tensors


def _header(path: Path) -> dict[str, StoredTensor]:
    with path.open("rb") as file:
        start = file.read(8)
        if start == b"version ":
            raise InputError("this is a Git LFS pointer, and not the checkpoint; fetch that with `git lfs pull`")
        if not 2 <= (size := int.from_bytes(start, "little")) <= _MOST_HEADER_BYTES:
            raise InputError("this does not start as a safetensors file does")
        if len(text := file.read(size)) < size:
            raise InputError("the file ends inside its header")
    if not isinstance(header := parse_json(text), dict):
        raise InputError("a safetensors header is a JSON object")
    return {name: _tensor(name, values) for name, values in header.items() if name != "__metadata__"}


def _tensor(name: str, values: Any) -> StoredTensor:
    match values:
        case {"dtype": str(dtype), "shape": list(shape)} if all(type(size) is int and size >= 0 for size in shape):
            return StoredTensor(dtype, tuple(shape))
    raise InputError(f"the header gives {shown(name)} no usable dtype and shape")
