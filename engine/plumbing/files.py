"""Reading within a limit, and writing so that a failure leaves the old file whole."""

import gzip
import io
import json
import os
import re
import stat
import sys
import time
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .errors import InputError, blaming
from .progress import checkpoint
from .words import byte_size

MAX_FILE_BYTES = 10**9
Stamp = tuple[int, int, int] | None
_GZIP_MAGIC = b"\x1f\x8b\x08"
_PIECE_BYTES = 1 << 22
_LOCK_SECONDS = 10
_TEMPORARY = re.compile(r"\.gemmscope-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 600
"""A temporary file that has not grown for this long has no writer."""


class FileChangedError(InputError):
    """Another program wrote the file after we read it."""


def read_file(path: Path) -> bytes:
    """A gzipped file is decompressed."""
    with blaming(path), path.open("rb") as file:
        status = os.fstat(file.fileno())
        size = status.st_size
        if size <= MAX_FILE_BYTES:
            # A pipe, as in `<(git show …)`, reports no size.
            content = file.read() if stat.S_ISREG(status.st_mode) else file.read(MAX_FILE_BYTES + 1)
            if (size := len(content)) <= MAX_FILE_BYTES:
                return _gunzipped(content) if content.startswith(_GZIP_MAGIC) else content
        raise InputError(f"the file is over the limit of {byte_size(MAX_FILE_BYTES)} ({size:,} bytes)")


def _gunzipped(compressed: bytes) -> bytes:
    source, content = io.BytesIO(compressed), io.BytesIO()
    try:
        with gzip.open(source) as stream:
            while piece := stream.read(_PIECE_BYTES):
                checkpoint(source.tell() / len(compressed))
                if content.tell() + len(piece) > MAX_FILE_BYTES:
                    raise InputError(f"the file expands past the limit of {byte_size(MAX_FILE_BYTES)}")
                content.write(piece)
    except EOFError:
        raise InputError("the gzip file is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip file is damaged: {error}") from None
    return content.getvalue()


def format_suffix(path: Path) -> str:
    """The suffix that names an output's format, which stands before any .gz."""
    return (path.with_suffix("") if path.suffix == ".gz" else path).suffix.lower()


def require_text(source: bytes) -> None:
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError("the file is UTF-16 text; save it as UTF-8", line=1)
    if (zero := source.find(b"\0")) >= 0:
        raise InputError("the file holds binary data, not text", line=source.count(b"\n", 0, zero) + 1)
    if not source or source.isspace():
        raise InputError("the file is empty", line=1)


def stamp_of(path: Path) -> Stamp:
    """A stamp changes whenever the file does. A missing file has none."""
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


def require_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse an output that cannot be written, or that is an input or another output under any name."""
    wanted = [path for path in outputs if path]
    taken = {_identity(path): f"the output would replace {path}, which it is made from" for path in inputs if path}
    for path in wanted:
        if clash := taken.get(identity := _identity(path)):
            raise InputError(clash, path=path)
        taken[identity] = "two outputs name the same file"
        require_writable(path)


def is_same_file(one: Path, other: Path) -> bool:
    return _identity(one) == _identity(other)


def _identity(path: Path) -> tuple[int, int] | str:
    """All the links to one file have one identity, whether or not it exists yet."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def write_file(path: Path, content: bytes) -> Stamp:
    """Replace the file in one step, keeping its mode, its owner and any symbolic link that leads to it.

    A name that ends in .gz is gzipped. The result is the new file's stamp.
    """
    return _write(path, content, lambda: True)


def replace_unchanged(path: Path, content: bytes, stamp: Stamp) -> Stamp:
    return _write(path, content, lambda: stamp_of(path) == stamp)


def _write(path: Path, content: bytes, is_unchanged: Callable[[], bool]) -> Stamp:
    require_writable(path)
    with blaming(path):
        target = Path(os.path.realpath(path))
        _remove_abandoned(target.parent)
        temporary = target.with_name(f".gemmscope-{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    _copy_permissions(target.stat(), temporary)
                file.write(gzip.compress(content, 6, mtime=0) if path.suffix == ".gz" else content)
                file.flush()
                os.fsync(file.fileno())
            with _locked(target.parent):
                if not is_unchanged():
                    raise FileChangedError("another program changed the file meanwhile, so nothing was written")
                temporary.replace(target)
                return stamp_of(target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Lock the folder itself: the file's inode changes with each write, and a lock file would be left behind."""
    if sys.platform == "win32":  # It cannot lock a folder, but its lock file goes away.
        from filelock import FileLock

        with FileLock(folder / ".gemmscope.lock", timeout=_LOCK_SECONDS):
            yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise InputError("another program keeps its folder locked, so nothing was written")
            time.sleep(0.002)
        yield
    finally:
        os.close(descriptor)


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
    from platformdirs import user_config_path

    return Path(os.environ.get("GEMMSCOPE_HOME") or user_config_path("gemmscope", appauthor=False))


@contextmanager
def in_user_folder() -> Iterator[Path]:
    folder = user_folder()
    try:
        yield folder
    except OSError as error:
        cause = f"the settings folder cannot be used ({error.strerror or error}); set GEMMSCOPE_HOME to another"
        raise InputError(cause, path=folder) from error


def saved_setting(name: str) -> Path | None:
    with in_user_folder() as folder:
        return folder / name if (folder / name).exists() else None


def save_setting(name: str, version: int, content: Callable[[], dict[str, Any]]) -> None:
    """`content` may read the old setting. It is asked again if another process saves meanwhile."""
    with in_user_folder() as folder:
        folder.mkdir(parents=True, exist_ok=True)
    while True:
        stamp = stamp_of(folder / name)
        with suppress(FileChangedError):
            replace_unchanged(folder / name, json.dumps({"version": version} | content(), indent=2).encode(), stamp)
            return
