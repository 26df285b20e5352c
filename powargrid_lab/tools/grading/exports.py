"""Whose files are whose, in a class's folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from powargrid_lab.errors import AIError, FileError
from powargrid_lab.tools.grading import sites
from powargrid_lab.tools.grading.entry_file import could_be_ai, is_main
from powargrid_lab.tools.grading.sites import Work
from powargrid_lab.tools.grading.unpacking import LUA, OTHER_ARCHIVE, ZIP, is_clutter, text, unpack
from powargrid_lab.util import bundled

GRADEBOOK, PAGES = "gradebook.csv", "students"

_STRAY = re.compile(r"(index|readme|notes)(\.\w+)?|.*\.(csv|tsv|xlsx?|ods)", re.IGNORECASE)
_SECTION = re.compile(
    r"(section|sec|tutorial|tut|class|cohort|session)([\W_]+\w{1,3}|\d+|[a-z])"
    r"|(mon|tue|wed|thu|fri|(mon|tues|wednes|thurs|fri)day|morning|afternoon|evening|late|on.time)([\W_]*\d.*)?",
    re.IGNORECASE,
)
# What one student calls the versions and parts of their work, and nobody calls a student.
_PART = re.compile(
    r"(.*[\W_])?(v\d+|version.?\d+|old|new|final|draft|backup|copy|src|tests?)|(my.?)?(ai|bot)\d?", re.IGNORECASE
)


def split(folder: Path) -> tuple[list[Work], list[str]]:
    """Each student's work in a folder, and the names of the stray files."""
    if all((folder / supplied.name).is_dir() for supplied in (bundled.AI_SCRIPTS, bundled.NOTEBOOKS)):
        raise FileError(f"{folder} is a workspace, not a class. To grade it as one student's, add --one (one=True).")
    entries = list(_entries(folder))
    named = [entry for entry in entries if sites.parse(entry.name)] if sites.is_export(entries) else []
    others = sorted(set(entries) - set(named))
    opened = {parent for entry in entries for parent in entry.parents}
    stray = [entry for entry in others if _is_stray(entry, opened)]
    works = [*sites.by_student(named), *_by_name([entry for entry in others if entry not in stray])]
    if not works:
        raise FileError(f"{folder} has no .lua files, folders or zips in it.")
    return works, [text(entry.name) for entry in stray]


def alone(path: Path) -> Work:
    name = text(path.name)
    if path.is_dir():
        return Work(name, {path: name})
    ending = LUA.search(name) or OTHER_ARCHIVE.search(name)
    student = name[: ending.start()] if ending else text(path.stem)
    return Work(student or name, {path: name})


def may_be_class(work: Work, lua: list[PurePosixPath]) -> bool:
    """Whether work with several AIs could be a class or a section that was taken for one student."""
    is_workspace = any(bundled.AI_SCRIPTS.name in path.parts for path in lua)
    return not is_workspace and any(
        _is_open_folder(path) or (ZIP.search(path.name) and not sites.parse(path.name)) for path in work.paths
    )


def _by_name(entries: list[Path]) -> list[Work]:
    """A student for each entry, except that ada.pdf goes with ada.lua, and ada.zip with the folder ada."""
    has_sections = len({entry.parent for entry in entries}) > 1
    works: list[Work] = []
    firsts: dict[tuple[Path, str], Work] = {}
    for entry in sorted(entries, key=lambda entry: (not entry.is_dir(), not _may_hold_lua(entry))):
        work = alone(entry)
        if has_sections:
            work = work._replace(notes=(f"It was in the folder {text(entry.parent.name)}.",))
        first = firsts.setdefault((entry.parent, work.student), work)
        if first is not work and (_is_unzipped(entry) or not _may_hold_lua(entry)):
            first.paths.update(work.paths)
        else:
            works.append(work)
    return sorted(works, key=lambda work: min(work.paths))


def _entries(folder: Path) -> Iterator[Path]:
    """What is in a folder, with each folder of students replaced by what is in that."""
    visible = _visible(folder)
    folders = [entry for entry in visible if _is_open_folder(entry)]
    of_students = {*_exports(folders, visible), *_sections(folders, visible)}
    if len(works := _works(folder)) == 1 and _wraps_class(works[0]):
        of_students.add(works[0])
    for entry in visible:
        if entry in of_students:
            yield from _entries(entry)
        else:
            yield entry


def _exports(folders: list[Path], visible: list[Path]) -> list[Path]:
    """The folders that hold what a course site has named."""
    inside = {folder: [entry for entry in _visible(folder) if sites.parse(entry.name)] for folder in folders}
    everything = [*visible, *(entry for entries in inside.values() for entry in entries)]
    if not sites.is_export(everything):
        return []
    return [folder for folder, named in inside.items() if 2 * len(named) > len(_works(folder))]


def _sections(folders: list[Path], visible: list[Path]) -> list[Path]:
    """The folders of plainly named students, known by their names or by being the rule in this class."""
    crowded = [folder for folder in folders if _has_two_students(folder)]
    named = [folder for folder in folders if _SECTION.fullmatch(folder.name)]
    students = [alone(entry).student for folder in crowded for entry in _works(folder)]
    are_the_rule = len(crowded) > 1 and 2 * len(crowded) > sum(map(_may_hold_lua, visible))
    if are_the_rule and 2 * len(set(students)) > len(students):  # not the same file names from everyone
        return crowded + named
    return named if len(named) > 1 else [folder for folder in named if folder in crowded]


def _wraps_class(folder: Path) -> bool:
    """Whether the class is in this folder, the only one there is, or in the only one inside it."""
    if not _is_open_folder(folder):
        return False
    works = _works(folder)
    if len(works) == 1:
        return _wraps_class(works[0]) or sites.is_export(works)
    return _has_two_students(folder)


def _is_open_folder(entry: Path) -> bool:
    """Whether it is a folder with no sign of being one student's."""
    if not entry.is_dir() or entry.is_symlink() or sites.parse(entry.name) or not os.access(entry, os.R_OK | os.X_OK):
        return False
    is_workspace = bundled.AI_SCRIPTS.name in (entry.name, *os.listdir(entry))
    return not is_workspace and not any(LUA.search(inner.name) and is_main(inner) for inner in _works(entry))


def _has_two_students(folder: Path) -> bool:
    ais = filter(_holds_ai, (entry for entry in _works(folder) if not _PART.fullmatch(alone(entry).student)))
    return next(ais, None) is not None and next(ais, None) is not None


def _holds_ai(entry: Path) -> bool:
    try:
        found = unpack(alone(entry).paths)
    except (AIError, OSError):
        return True  # it will be a row that says what is wrong
    return bool(found.refusals) or any(could_be_ai(*file) for file in found.lua.items())


def _works(folder: Path) -> list[Path]:
    return [entry for entry in _visible(folder) if _may_hold_lua(entry) and not _is_unzipped(entry)]


def _visible(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not _is_hidden(entry.name) and not _is_grades(entry))


def _is_hidden(name: str) -> bool:
    """A student with one name may be enrolled as ". Ada", which is not hidden."""
    return is_clutter(name) and not name.startswith(". ")


def _is_grades(entry: Path) -> bool:
    return os.path.isfile(entry / GRADEBOOK) and os.path.isdir(entry / PAGES)


def _may_hold_lua(entry: Path) -> bool:
    return entry.is_dir() or any(ending.search(entry.name) for ending in (LUA, ZIP, OTHER_ARCHIVE))


def _is_unzipped(entry: Path) -> bool:
    return bool(ZIP.search(entry.name)) and entry.with_suffix("").is_dir()


def _is_stray(entry: Path, opened: set[Path]) -> bool:
    """Whether it is the teacher's or the site's: a list, a note, or the zip of a folder of students."""
    if _is_unzipped(entry):
        return entry.with_suffix("") in opened
    return not _may_hold_lua(entry) and bool(_STRAY.fullmatch(entry.name))
