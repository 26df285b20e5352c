"""Whose files are whose, in what a course site exports."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from powargrid_lab.errors import AIError, FileError
from powargrid_lab.grading.choosing import could_be_ai, is_main
from powargrid_lab.grading.unpacking import LUA, OTHER_ARCHIVE, ZIP, is_clutter, text, unpack

GRADEBOOK, PAGES = "gradebook.csv", "students"

# The names that Moodle, Blackboard and Canvas give to a student's files.
_MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"[^_]+_(?P<student>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(\.txt)?_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<student>[^A-Z]+?)(?P<late>_LATE|_late)?_(?P<id>\d{3,})_\d{3,}_(?P<file>.+)")


class Work(NamedTuple):
    """One student's files and folders, each with the name that the student gave it."""

    student: str
    paths: dict[Path, str]
    id: str | None = None
    notes: tuple[str, ...] = ()


def split(folder: Path) -> tuple[list[Work], list[str]]:
    """Each student's work in a folder, and the names of the stray files."""
    if inner := _wrapped_class(folder):
        return split(inner)
    entries = list(_entries(folder))
    named = [entry for entry in entries if _by_site(entry.name)]
    named = named if _is_export(named) else []
    others = sorted(set(entries) - set(named))
    works = [*_grouped(named), *(alone(entry) for entry in others if _could_be_work(entry))]
    if not works:
        raise FileError(f"{folder} has no .lua files, folders or zips in it.")
    return works, [text(entry.name) for entry in others if not _could_be_work(entry)]


def alone(path: Path) -> Work:
    name = student = text(path.name)
    for ending in () if path.is_dir() else (LUA, ZIP, OTHER_ARCHIVE):
        student = ending.sub("", student)
    return Work(student or name, {path: name})


def count_students(paths: Sequence[PurePath]) -> int:
    """How many students a course site has named in some paths; 0 unless it has named most of the paths."""
    named = [found for path in paths if (found := next(filter(None, map(_by_site, reversed(path.parts))), None))]
    return len({(found["student"], found.get("id")) for found in named}) if 2 * len(named) > len(paths) else 0


def _is_export(entries: list[Path]) -> bool:
    """A name with two numbers in it is common enough, so it takes two students to show that Canvas gave it."""
    is_canvas = any(_CANVAS.fullmatch(entry.name) for entry in entries)
    return count_students([PurePath(entry.name) for entry in entries]) >= (2 if is_canvas else 1)


def _by_site(name: str) -> dict[str, str]:
    match = _MOODLE.fullmatch(name) or _BLACKBOARD.fullmatch(name) or _CANVAS.fullmatch(name)
    return match.groupdict() if match else {}


def _entries(folder: Path) -> Iterator[Path]:
    """What is in a folder, and in any folder there that holds a course site's export."""
    for entry in _visible(folder):
        if _is_open_folder(entry) and _is_export(_works(entry)):
            yield from _entries(entry)
        else:
            yield entry


def _wrapped_class(folder: Path) -> Path | None:
    """The class itself, if it was unpacked too deep. The export's zip may still lie beside it."""
    works = [entry for entry in _works(folder) if not (ZIP.search(entry.name) and entry.with_suffix("").is_dir())]
    if len(works) != 1 or not _is_open_folder(works[0]):
        return None
    two_ais = list(islice(filter(_holds_ai, _works(works[0])), 2))
    return works[0] if len(two_ais) == 2 else _wrapped_class(works[0])


def _is_open_folder(entry: Path) -> bool:
    """Whether it is a folder with no sign of being one student's."""
    if not entry.is_dir() or entry.is_symlink() or _by_site(entry.name):
        return False
    return not any(LUA.search(inner.name) and is_main(inner) for inner in _works(entry))


def _holds_ai(entry: Path) -> bool:
    try:
        found = unpack(alone(entry).paths)
    except (AIError, OSError):
        return True  # it will be a row that says what is wrong
    return bool(found.refusals) or any(could_be_ai(*file) for file in found.lua.items())


def _works(folder: Path) -> list[Path]:
    return list(filter(_could_be_work, _visible(folder)))


def _visible(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not is_clutter(entry.name) and not _is_grades(entry))


def _is_grades(entry: Path) -> bool:
    return os.path.isfile(entry / GRADEBOOK) and os.path.isdir(entry / PAGES)


def _could_be_work(entry: Path) -> bool:
    return entry.is_dir() or any(ending.search(entry.name) for ending in (LUA, ZIP, OTHER_ARCHIVE))


def _grouped(entries: list[Path]) -> Iterator[Work]:
    groups: dict[tuple[str, str | None], dict[Path, dict[str, str]]] = defaultdict(dict)
    for entry in entries:
        found = _by_site(text(entry.name))
        groups[found["student"], found.get("id")][entry] = found
    for (student, id), files in groups.items():
        attempts = sorted({found.get("attempt", "") for found in files.values()})
        paths = {path: found["file"] for path, found in files.items() if found.get("attempt", "") == attempts[-1]}
        notes = [f"This is the last of {len(attempts)} attempts."] * (len(attempts) > 1)
        notes += ["It was handed in late."] * any(found.get("late") for found in files.values())
        yield Work(student, paths, id, tuple(notes))
