"""The GEMMs of any model's forward pass, from the headers of its safetensors checkpoint."""

from pathlib import Path

from ...plumbing.errors import InputError
from ...plumbing.words import some_of
from .source import Reading, ReadOptions, Source

_INDEX, _SHARD = ".safetensors.index.json", ".safetensors"


def files_of(path: Path) -> list[Path]:
    """A checkpoint's indexes, or else its safetensors files. Any other path has none."""
    if path.is_dir():
        return sorted(path.glob(f"*{_INDEX}")) or sorted(path.glob(f"*{_SHARD}"))
    return [path] if path.name.endswith((_INDEX, _SHARD)) else []


def _open(path: Path, options: ReadOptions) -> Reading | None:
    if not (files := files_of(path)):
        return None
    if len(files) > 1 and files[0].name.endswith(_INDEX):
        raise InputError(f"the folder holds several checkpoints; open one of {some_of([file.name for file in files])}")
    from .models.stored import read_checkpoint

    return read_checkpoint(files, options)


SOURCE = Source(
    "safetensors checkpoint", f"*{_SHARD} *{_INDEX}", open=_open, options=("tokens", "expert_parallel", "types")
)
