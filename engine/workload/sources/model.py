"""The GEMMs of a transformer's forward pass, from its `config.json`."""

import re
from dataclasses import replace
from pathlib import Path

from ...plumbing.errors import InputError, blaming
from ...plumbing.files import read_file
from ...plumbing.signatures import SIGNATURE_BYTES
from . import checkpoint
from .source import Reading, ReadOptions, Source

_CONFIG = re.compile(rb'(?s)(?:\xef\xbb\xbf)?\s*\{(?!.*"traceEvents").*?"(?:model_type|hidden_size|n_embd)"\s*:')


def token_counts(text: str) -> list[int]:
    if not (words := text.replace(",", " ").split()) or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise InputError(f"token counts are whole numbers such as 1,64,8192, not {text!r}")
    return list(map(int, words))


def _read(content: bytes, path: Path | None, options: ReadOptions) -> Reading:
    from .models.configured import read_config

    with blaming(path):
        return read_config(content, path, options)


def _is_config(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_CONFIG.match(file.read(SIGNATURE_BYTES)))


def _open(path: Path, options: ReadOptions) -> Reading | None:
    """Take a folder that has a config but no checkpoint, and refuse other JSON that is given tokens."""
    if (config := path / "config.json").is_file() and _is_config(config) and not checkpoint.files_of(path):
        reading = _read(read_file(config), config, options)
        return replace(reading, other_paths=[config, *reading.other_paths])
    is_other_json = options.tokens and path.suffix == ".json" and path.is_file() and not checkpoint.files_of(path)
    if is_other_json and not _is_config(path):
        raise InputError("token counts apply to a model's config, a JSON object with a model_type; this is not one")
    return None


SOURCE = Source(
    "model's config",
    "config.json",
    _read,
    _CONFIG.match,
    open=_open,
    options=("tokens", "tensor_parallel", "expert_parallel", "types"),
)
