"""Reading the Lua in a student's files, folders and zips. Nothing is ever unpacked to disk."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from powargrid_lab.errors import AIError

MAX_BYTES = 20 * 2**20
MAX_FILES = 2000
MAX_ZIP_BYTES = 100 * 2**20  # as it lies on disk, hidden files and all

LUA = re.compile(r"\.lua(\.lua|(-\d+)?\.txt)?$", re.IGNORECASE)  # editors add endings, and Canvas a number
ZIP = re.compile(r"\.zip$", re.IGNORECASE)
OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|tar\.\w+)$", re.IGNORECASE)
_UTF8_NAME = 0x800  # a flag of a zip's member
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

Files = dict[PurePosixPath, bytes]


class Unpacked(NamedTuple):
    """`refusals` say why an archive or a link was not read. `others` are the files that are not Lua."""

    lua: Files
    others: list[PurePosixPath]
    refusals: list[str]


def unpack(paths: Mapping[Path, str]) -> Unpacked:
    """Read some files and folders, each under a name of its own, and any zips there. Links inside are not followed."""
    found, size = Unpacked({}, [], []), 0
    for name, path in _on_disk(paths):
        if not path.exists() or (path.is_symlink() and path not in paths):
            found.refusals.append(f"{name} is a link, which is not followed.")
        elif LUA.search(name.name):
            size += path.stat().st_size
            _check_size(0, size, "The submission")
            found.lua[name] = path.read_bytes()
        elif ZIP.search(name.name):
            try:
                lua, others = _in_zip(path, name)
            except AIError as error:
                found.refusals.append(str(error))
            else:
                size += sum(map(len, lua.values()))
                found.lua.update(lua)
                for other in others:
                    _set_aside(other, found)
        else:
            _set_aside(name, found)
        _check_size(sum(map(len, found)), size, "The submission")
    return found


def text(name: str) -> str:
    """A name that can be printed, with its accents composed: macOS stores them apart from their letters."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def _set_aside(name: PurePosixPath, found: Unpacked) -> None:
    if ZIP.search(name.name):
        found.refusals.append(f"A zip inside a zip is not opened: {name}.")
    elif OTHER_ARCHIVE.search(name.name):
        found.refusals.append(f"Only zip archives can be read, not {name}. Hand in a zip, a folder or a .lua file.")
    else:
        found.others.append(name)


def _raise(error: OSError) -> None:
    raise error


def _on_disk(paths: Mapping[Path, str]) -> Iterator[tuple[PurePosixPath, Path]]:
    names, is_scattered = list(paths.values()), len({top.parent for top in paths}) > 1
    for top, given in paths.items():
        name = PurePosixPath(text(top.name) if given and names.count(given) > 1 else given)
        name = text(top.parent.name) / name if is_scattered else name
        if not top.is_dir():
            if top.is_file() or not top.exists():
                yield name if given else name / text(top.name), top
            continue
        for folder, folders, files in os.walk(top, onerror=_raise):
            folders[:] = sorted(inner for inner in folders if not is_clutter(inner))
            for path in (Path(folder, inner) for inner in sorted(files + folders) if not is_clutter(inner)):
                if path.is_symlink() or path.is_file():
                    yield name / text(path.relative_to(top).as_posix()), path


def _in_zip(path: Path, name: PurePosixPath) -> tuple[Files, list[PurePosixPath]]:
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise AIError(f"{name.name} is refused: it is over the limit of {MAX_ZIP_BYTES // 2**20} MB.")
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive, name.name)
            _check_size(len(members), sum(member.file_size for member in members.values()), name.name)
            lua = {}
            for inner, member in members.items():
                if LUA.search(inner.name):
                    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise AIError(f"{name.name} is compressed in an unusual way. Make an ordinary zip.")
                    with archive.open(member) as opened:
                        lua[name / inner] = opened.read(member.file_size)  # no further, whatever the stream holds
            return lua, [name / inner for inner in members if not LUA.search(inner.name)]
    except _BAD_ZIP as error:
        raise AIError(f"{name.name} is not a zip that can be read: {error}") from None


def _members(archive: zipfile.ZipFile, name: str) -> dict[PurePosixPath, zipfile.ZipInfo]:
    members = {}
    for member in archive.infolist():
        path = PurePosixPath(_member_name(member).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
            raise AIError(f"{name} is refused: the path {member.filename!r} leaves its folder.")
        if not member.is_dir() and not any(map(is_clutter, path.parts)):
            members[path] = member
    return members


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so, and `zipfile` then reads code page 437."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return text(member.filename.encode("cp437").decode())
    return text(member.filename)


def _check_size(files: int, size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise AIError(f"{what} is refused: it unpacks to more than the limit of {MAX_BYTES // 2**20} MB.")
    if files > MAX_FILES:
        raise AIError(f"{what} is refused: it has more than the limit of {MAX_FILES:,} files.")
