"""Reading within a limit, and writing so that a failure leaves the old file whole."""

import json
import os
import re
import stat
import time
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .errors import InputError, blaming
from .words import byte_size

MAX_FILE_BYTES = 10**9
Stamp = tuple[int, int, int] | None
_TEMPORARY = re.compile(r"\.gemmscope-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 600
"""A temporary file that has not grown for this long has no writer."""


def read_file(path: Path) -> bytes:
    with blaming(path), path.open("rb") as file:
        status = os.fstat(file.fileno())
        size = status.st_size
        if size <= MAX_FILE_BYTES:
            # A pipe, as in `<(git show …)`, reports no size.
            content = file.read() if stat.S_ISREG(status.st_mode) else file.read(MAX_FILE_BYTES + 1)
            if (size := len(content)) <= MAX_FILE_BYTES:
                return content
        raise InputError(f"the file is over the limit of {byte_size(MAX_FILE_BYTES)} ({size:,} bytes)")


def require_text(source: bytes) -> None:
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError("the file is UTF-16 text; save it as UTF-8", line=1)
    if (zero := source.find(b"\0")) >= 0:
        raise InputError("the file holds binary data, not text", line=source.count(b"\n", 0, zero) + 1)
    if not source or source.isspace():
        raise InputError("the file is empty", line=1)


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the file does. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def parse_json(source: bytes) -> Any:
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        raise InputError(f"JSON syntax error: {error.msg}", line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not usable JSON: {error}") from None


def read_json(path: Path, version: int) -> dict[str, Any]:
    """A file in one of our own versioned formats."""
    with blaming(path):
        content = parse_json(read_file(path))
    if not isinstance(content, dict) or content.get("version") != version:
        raise InputError(f'this release reads only files with "version": {version}', path=path)
    return content


def require_writable(path: Path) -> None:
    """Say why `write_file` would refuse, so that a caller can ask before long work."""
    with blaming(path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise InputError("there is no such folder to write it in")
        if path.exists() and not path.is_file():
            raise InputError("this is not a regular file, so it cannot be replaced")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError("the file is read-only")
        if not os.access(target.parent, os.W_OK):
            raise InputError("its folder is read-only")


def write_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its mode, its owner and any symbolic link that leads to it."""
    require_writable(path)
    with blaming(path):
        target = Path(os.path.realpath(path))
        _remove_abandoned(target.parent)
        temporary = target.with_name(f".gemmscope-{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    _copy_permissions(target.stat(), temporary)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # A member may keep the group, but only root the owner.
            os.chown(path, -1, old.st_gid, follow_symlinks=False)
            os.chown(path, old.st_uid, -1, follow_symlinks=False)
    path.chmod(stat.S_IMODE(old.st_mode))


def _remove_abandoned(folder: Path) -> None:
    """A writer that was killed could not remove its own temporary file."""
    with suppress(OSError):
        for name in filter(_TEMPORARY.fullmatch, os.listdir(folder)):  # noqa: PTH208 - a Path for each is slower
            with suppress(OSError):
                if time.time() - (folder / name).lstat().st_mtime > _ABANDONED_SECONDS:
                    (folder / name).unlink()


def user_folder() -> Path:
    """Where the device table, window layout and recovery files are kept."""
    from platformdirs import user_config_path

    return Path(os.environ.get("GEMMSCOPE_HOME") or user_config_path("gemmscope", appauthor=False))


@contextmanager
def in_user_folder() -> Iterator[Path]:
    """The user's folder. Any operating system error raised inside says how to choose another."""
    folder = user_folder()
    try:
        yield folder
    except OSError as error:
        cause = f"the settings folder cannot be used ({error.strerror or error}); set GEMMSCOPE_HOME to another"
        raise InputError(cause, path=folder) from error


def saved_setting(name: str) -> Path | None:
    with in_user_folder() as folder:
        return folder / name if (folder / name).exists() else None


def save_setting(name: str, version: int, content: dict[str, Any]) -> None:
    with in_user_folder() as folder:
        folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / name, json.dumps({"version": version} | content, indent=2).encode())
