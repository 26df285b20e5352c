"""Whose files are whose, in what a course site exports."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from powargrid_lab.errors import FileError
from powargrid_lab.grading.unpacking import LUA, OTHER_ARCHIVE, ZIP, is_clutter, text

GRADEBOOK, PAGES = "gradebook.csv", "students"

# The names that Moodle, Blackboard and Canvas give to a student's files.
_MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<student>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<student>[^_]+)(?P<late>_LATE|_late)?_(?P<id>\d+)_\d{3,}_(?P<file>.+)")
_CANVAS_REPEAT = re.compile(r"-\d+(?=\.\w+$)")  # main-1.lua is main.lua, handed in again


class Work(NamedTuple):
    """One student's files and folders, each with the name that the student gave it."""

    student: str
    paths: dict[Path, str]
    id: str | None = None
    notes: tuple[str, ...] = ()


def split(folder: Path) -> tuple[list[Work], list[str]]:
    """Each student's work in a folder, and the names of the stray files."""
    entries = list(_entries(folder))
    named = [entry for entry in entries if _by_site(entry.name)]
    plain = [entry for entry in entries if not _by_site(entry.name) and _could_be_work(entry)]
    if not named and len(plain) == 1 and _is_wrapper(plain[0]):
        return split(plain[0])
    if not named and not plain:
        raise FileError(f"{folder} has no .lua files, folders or zips in it.")
    stray = [text(entry.name) for entry in entries if not _by_site(entry.name) and not _could_be_work(entry)]
    return [*_grouped(named), *map(alone, plain)], stray


def alone(path: Path) -> Work:
    name = student = text(path.name)
    for ending in () if path.is_dir() else (LUA, ZIP, OTHER_ARCHIVE):
        student = ending.sub("", student)
    return Work(student or name, {path: name})


def count_students(names: Iterable[str]) -> int:
    """How many students a course site has named in some files' names."""
    return len({found["student"] for found in map(_by_site, names) if found})


def _by_site(name: str) -> dict[str, str]:
    match = _MOODLE.fullmatch(name) or _BLACKBOARD.fullmatch(name) or _CANVAS.fullmatch(name)
    if match is None:
        return {}
    file = _CANVAS_REPEAT.sub("", match["file"]) if match.re is _CANVAS else match["file"]
    return match.groupdict() | {"file": file}


def _entries(folder: Path) -> Iterator[Path]:
    """What is in a folder, and in any folder there that holds a course site's export."""
    for entry in _visible(folder):
        is_plain_folder = entry.is_dir() and not entry.is_symlink() and not _by_site(entry.name)
        if is_plain_folder and count_students(inner.name for inner in _works(entry)) > 1:
            yield from _entries(entry)
        else:
            yield entry


def _visible(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not is_clutter(entry.name) and not _is_grades(entry))


def _is_grades(entry: Path) -> bool:
    return os.path.isfile(entry / GRADEBOOK) and os.path.isdir(entry / PAGES)


def _could_be_work(entry: Path) -> bool:
    return entry.is_dir() or any(ending.search(entry.name) for ending in (LUA, ZIP, OTHER_ARCHIVE))


def _works(folder: Path) -> list[Path]:
    return list(filter(_could_be_work, _visible(folder)))


def _is_wrapper(entry: Path) -> bool:
    """Whether this is the class itself, unpacked one folder too deep."""
    return entry.is_dir() and not (entry / "main.lua").exists() and len(_works(entry)) > 1


def _grouped(entries: list[Path]) -> Iterator[Work]:
    groups: dict[tuple[str, str | None], dict[Path, dict[str, str]]] = defaultdict(dict)
    for entry in entries:
        found = _by_site(text(entry.name))
        groups[found["student"], found.get("id")][entry] = found
    # Blackboard gives no id, and starts every name with the title of the assignment.
    start = os.path.commonprefix([student for student, id in groups if id is None])  # noqa: RUF071
    title = start[: start.rfind("_") + 1]
    for (student, id), files in groups.items():
        attempts = sorted({found.get("attempt", "") for found in files.values()})
        paths = {path: found["file"] for path, found in files.items() if found.get("attempt", "") == attempts[-1]}
        notes = [f"This is the last of {len(attempts)} attempts."] * (len(attempts) > 1)
        notes += ["It was handed in late."] * any(found.get("late") for found in files.values())
        yield Work(student if id else student.removeprefix(title), paths, id, tuple(notes))
