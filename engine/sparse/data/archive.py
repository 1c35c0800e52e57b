"""Finds the matrix in a tar archive, such as those of the SuiteSparse collection."""

import io
import tarfile
from pathlib import PurePosixPath

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from ...plumbing.words import listed, shortened

_MOST_NAMED = 6


def matrix_in(source: bytes) -> tuple[str, bytes]:
    try:
        with tarfile.open(fileobj=io.BytesIO(source), mode="r:", errors="replace") as archive:
            member = _chosen([each for each in archive if _is_matrix(each)])
            if member.issparse():  # It could expand without limit.
                raise InputError(f"{_shown(member)} is stored with holes, so it is not text")
            content = archive.extractfile(member)
            assert content is not None
            return _shown(member), content.read()
    except InputError:
        raise
    except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"this tar archive is damaged or cut short: {error}") from None


def _is_matrix(member: tarfile.TarInfo) -> bool:
    checkpoint()
    name = PurePosixPath(member.name).name.lower()
    return member.isfile() and name.endswith(".mtx") and not name.startswith("._")  # macOS adds those.


def _chosen(matrices: list[tarfile.TarInfo]) -> tarfile.TarInfo:
    if not matrices:
        raise InputError("this tar archive holds no Matrix Market file (.mtx); unpack it, and open what it holds")
    main = [each for each in matrices if (path := PurePosixPath(each.name)).stem == path.parent.name] or matrices
    if len(main) > 1:
        names = [_shown(each) for each in main[:_MOST_NAMED]]
        if len(main) > _MOST_NAMED:
            names.append(f"{len(main) - _MOST_NAMED:,} more")
        raise InputError(f"this tar archive holds several matrices, {listed(names)}; unpack it, and open one")
    return main[0]


def _shown(member: tarfile.TarInfo) -> str:
    return shortened("".join(letter if letter.isprintable() else "?" for letter in member.name), 120)
