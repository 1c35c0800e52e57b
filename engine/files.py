"""Reading within a limit, and writing so that a failure leaves the old file whole."""

import json
import os
import stat
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Any

from .errors import InputError, blaming
from .words import byte_size

MAX_FILE_BYTES = 10**9
Stamp = tuple[int, int, int] | None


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


def write_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its mode and any symbolic link that leads to it."""
    with blaming(path):
        target = Path(os.path.realpath(path))
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise InputError("this is not a regular file, so it cannot be replaced")
        if old and not os.access(target, os.W_OK):
            raise InputError("the file is read-only")
        temporary = target.with_name(f".gemmscope-{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                if old:
                    temporary.chmod(stat.S_IMODE(old.st_mode))
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def user_folder() -> Path:
    """Where the device table, window layout and recovery files are kept."""
    from platformdirs import user_config_path

    return Path(os.environ.get("GEMMSCOPE_HOME") or user_config_path("gemmscope", appauthor=False))
