"""Writing a file so that it is either whole or as it was."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from powargrid_lab.errors import FileError

PARTIAL = "." + "[0-9a-f]" * 16 + ".partial"  # a glob for what a process leaves if it is killed while writing


@contextmanager
def writing_to(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn the system's refusal to write into a FileError that names `path`."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def replacing(path: str | os.PathLike[str], like: Path | None = None) -> Iterator[BinaryIO]:
    """Open a hidden file beside `path`, and move it into place once it is safely on disk.

    A link is followed. A file that is there keeps its permissions, and a new one gets them from the umask.
    To keep a copy as private as its original, give that as `like`.
    """
    with writing_to(path):
        target = _target(path)
        old = _replaceable(target)
        if like:
            old = like.stat()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.parent / f".{secrets.token_hex(8)}.partial"
        mode = stat.S_IMODE(old.st_mode) if old else 0o666  # from the start, so that private data is never on show
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if old:
                    _copy_permissions(like or target, old, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def replace_all(contents: Mapping[Path, bytes]) -> None:
    """Replace no file until all are written, so that a full disk changes none. The first is moved into place last."""
    with ExitStack() as replacements:
        for path, data in contents.items():
            file = replacements.enter_context(replacing(path))
            file.write(data)
            file.flush()


def _target(path: str | os.PathLike[str]) -> Path:
    if os.fspath(path).endswith(("/", os.sep)):
        raise OSError("that names a folder, and a file's name is needed")
    try:
        return Path(os.path.realpath(Path(path).expanduser()))
    except (RuntimeError, ValueError) as error:  # "~" before an unknown user, or a null character
        raise OSError(str(error).rstrip(".")) from error


def _replaceable(target: Path) -> os.stat_result | None:
    """The status of the file, if there is one. Renaming over it asks nobody's leave, so the checks are made here."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError("it is a folder" if stat.S_ISDIR(old.st_mode) else "it is not an ordinary file")
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):  # `access` alone lets root write anything
        raise OSError("it is read-only")
    return old


def _copy_permissions(source: Path, status: os.stat_result, copy: Path) -> None:
    """As far as the system allows: only root can give a file away, and some disks have no permissions."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(copy, -1, status.st_gid)
            os.chown(copy, status.st_uid, -1)
    with suppress(OSError):
        shutil.copystat(source, copy)  # the mode and any access list; writing then renews the time
