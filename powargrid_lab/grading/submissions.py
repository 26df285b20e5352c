"""Finding each student's AI in what a course site exports. Nothing is ever unpacked to disk."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from powargrid_lab import bundled
from powargrid_lab.errors import AIError, FileError, PowargridError
from powargrid_lab.experiments.planning import unique
from powargrid_lab.players.lua.probes import try_loading
from powargrid_lab.players.scripts import Script, gather

MAX_BYTES = 20 * 2**20
MAX_FILES = 2000

_LUA, _ZIP = re.compile(r"\.lua(\.txt)?$", re.IGNORECASE), re.compile(r"\.zip$", re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|tar\.\w+)$", re.IGNORECASE)
_DEFINES_TURN = re.compile(rb"\bfunction\s+turn\s*\(|\bturn\s*=\s*function\b")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

Files = dict[PurePosixPath, bytes]


class Submission(NamedTuple):
    """It has a `script` that loads, or else a `problem`."""

    student: str
    file: str
    script: Script | None
    problem: str | None


def read_class(folder: Path) -> tuple[list[Submission], list[str]]:
    """A submission for each `.lua` file, folder and archive in a folder; and the names of the other files."""
    entries = _visible(folder)
    wanted = [entry for entry in entries if _is_submission(entry)]
    lone_folder = len(wanted) == 1 and wanted[0].is_dir() and not (wanted[0] / "main.lua").exists()
    if lone_folder and sum(map(_is_submission, _visible(wanted[0]))) > 1:  # it was unpacked one folder too deep
        return read_class(wanted[0])
    if not wanted:
        raise FileError(f"{folder} has no .lua files, folders or zips in it.")
    submissions: dict[str, Submission] = {}
    for entry in wanted:
        submission = read_one(entry)
        student = unique(submission.student, submissions)
        submissions[student] = submission._replace(student=student)
    return list(submissions.values()), [_text(entry.name) for entry in entries if entry not in wanted]


def read_one(path: Path) -> Submission:
    name = student = _text(path.name)
    for ending in () if path.is_dir() else (_LUA, _ZIP, _OTHER_ARCHIVE):
        student = ending.sub("", student)
    try:
        script = _script(dict(_files_on_disk(path)))
        try_loading(script)
    except (PowargridError, OSError) as error:
        return Submission(student or name, name, None, _text(str(error)))
    return Submission(student or name, name, script, None)


def _text(name: str) -> str:
    return name.encode(errors="replace").decode()


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _visible(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not _is_clutter(entry.name))


def _is_submission(entry: Path) -> bool:
    return entry.is_dir() or any(ending.search(entry.name) for ending in (_LUA, _ZIP, _OTHER_ARCHIVE))


def _files_on_disk(top: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The Lua in a file or under a folder, and in any zips there. Links inside are not followed."""
    size = 0
    for count, path in enumerate(_walk(top) if top.is_dir() else [top], start=1):
        name = PurePosixPath(_text(path.relative_to(top.parent).as_posix()))
        is_wanted = (_LUA.search(path.name) or _ZIP.search(path.name)) and path.is_file()
        size += path.stat().st_size if is_wanted else 0
        _check_size(count, size, "The submission")
        if _OTHER_ARCHIVE.search(path.name) and path == top:
            raise AIError("Only zip archives can be read. Hand in a .zip, a folder or a .lua file.")
        if is_wanted and _ZIP.search(path.name):
            for inner, source in _files_in_zip(BytesIO(path.read_bytes()), name.name).items():
                size += len(source)
                _check_size(count, size, "The submission")
                yield name / inner, source
        elif is_wanted:
            yield name, path.read_bytes()


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        paths = (Path(folder, name) for name in sorted(names) if not _is_clutter(name))
        yield from (path for path in paths if not path.is_symlink())


def _files_in_zip(file: IO[bytes], name: str) -> Files:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            _check_size(len(members), sum(member.file_size for member in members), name)
            files = {}
            for member in members:
                path = PurePosixPath(member.filename.replace("\\", "/"))
                if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
                    raise AIError(f"{name} is refused: the path {member.filename!r} leaves its folder.")
                if _LUA.search(path.name) and not member.is_dir() and not any(map(_is_clutter, path.parts)):
                    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise AIError(f"{name} is compressed in an unusual way. Make an ordinary zip.")
                    with archive.open(member) as opened:
                        files[path] = opened.read(member.file_size)  # no further, whatever the stream holds
            return files
    except _BAD_ZIP as error:
        raise AIError(f"{name} is not a zip that can be read: {error}") from None


def _check_size(files: int, size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise AIError(f"{what} is refused: it unpacks to more than the limit of {MAX_BYTES // 2**20} MB.")
    if files > MAX_FILES:
        raise AIError(f"{what} is refused: it has more than the limit of {MAX_FILES:,} files.")


def _script(files: Files) -> Script:
    """The main file with the files beside and below it. A submission can require none of a classmate's."""
    main = _main_file(files)
    own = {
        _LUA.sub(".lua", str(path.relative_to(main.parent))): source
        for path, source in files.items()
        if path.is_relative_to(main.parent)
    }
    name = _LUA.sub(".lua", main.name)
    return gather(name, own[name], own=own)


def _main_file(files: Files) -> PurePosixPath:
    if not files:
        raise AIError("There is no .lua file in it.")
    examples = {path.read_bytes() for path in bundled.AI_SCRIPTS.glob("*.lua")}
    named = [path for path in files if _LUA.sub("", path.name).lower() == "main"]
    with_turn = [path for path in files if _DEFINES_TURN.search(files[path])]
    edited = [path for path in with_turn if files[path] not in examples]
    likely = named or edited or with_turn or list(files)
    highest = [path for path in likely if len(path.parts) == min(len(other.parts) for other in likely)]
    if len(highest) > 1:
        some = ", ".join(map(str, highest[:5]))
        raise AIError(f"It is not clear which of these is the AI: {some}. Call one of them main.lua.")
    return highest[0]
