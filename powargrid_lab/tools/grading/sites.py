"""The names that course sites give to students' files, and the students that they stand for."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

import pandas as pd

from powargrid_lab.tools.grading.unpacking import text

_CANVAS_FILE = r"(\d{3,}_(?P<file>.+)|(text|link)\.html)"
_BRIGHTSPACE_DATE = r"(?P<attempt>((?! - ).)*\d{4}.*?)"
_PATTERNS = {
    "Moodle": r"(?P<student>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<student>.+?) - " + _BRIGHTSPACE_DATE + r"( - (?P<file>.+))?",
    "Blackboard": r"(?P<student>.+?_.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(\.txt)?_?(?P<file>.*)",
    "anonymous Canvas": r"(?P<late>LATE_)?(?P<student>anon_(?P<id>[A-Za-z0-9]{5}))_" + _CANVAS_FILE,
    "Canvas": r"(?P<student>[^A-Z]+?)(?P<late>_LATE|_late)?_(?P<id>\d{3,})_" + _CANVAS_FILE,
}
_CLOCK = re.compile(r"\s(\d\d?)[:_-]?(\d\d)\s?([AP]M)?$", re.IGNORECASE)  # Brightspace writes 9:26 PM as 926 PM
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[\W_]\d\d?[\W_]")
_USERNAME = re.compile(r".*\((.+)\)")  # Blackboard's receipt starts with "Name: Ada L (ada)"


class SiteName(NamedTuple):
    """The parts of such a name. `file` is the student's own name for it. Blackboard's `student` starts with a title."""

    site: str
    student: str
    id: str | None = None
    file: str = ""
    attempt: str = ""
    late: str = ""


class Work(NamedTuple):
    """One student's files and folders, each with the name that the student gave it."""

    student: str
    paths: dict[Path, str]
    id: str | None = None
    notes: tuple[str, ...] = ()


def parse(name: str) -> SiteName | None:
    for site, pattern in _PATTERNS.items():
        if found := re.fullmatch(pattern, text(name)):
            return SiteName(site, **{part: value for part, value in found.groupdict().items() if value})
    return None


def count_students(paths: Sequence[PurePath]) -> int:
    """How many students a course site has named in some paths; 0 unless it has named most of the paths."""
    named = [found for path in paths if (found := next(filter(None, map(parse, reversed(path.parts))), None))]
    return len({(found.student, found.id) for found in named}) if 2 * len(named) > len(paths) else 0


def is_export(entries: Sequence[Path]) -> bool:
    """A name with two numbers in it is common enough, so it takes two students to show that Canvas gave it."""
    names = [found for entry in entries if (found := parse(entry.name))]
    is_sure = any(name.site != "Canvas" or name.late for name in names)
    return is_sure or len({(name.student, name.id) for name in names}) > 1


def by_student(entries: Sequence[Path]) -> Iterator[Work]:
    """The work in the entries that a site has named."""
    names = {entry: found for entry in entries if (found := parse(entry.name))}
    usernames = _usernames({path: name for path, name in names.items() if name.site == "Blackboard"})
    groups: dict[tuple[str, str | None], dict[Path, SiteName]] = defaultdict(dict)
    for path, name in names.items():
        groups[usernames.get(name.student, name.student), name.id][path] = name
    for (student, id), files in groups.items():
        paths, notes = _last_attempt(files)
        if any(name.late for name in files.values()):
            notes.append("It was handed in late.")
        yield Work(student, paths, id, tuple(notes))


def _last_attempt(files: dict[Path, SiteName]) -> tuple[dict[Path, str], list[str]]:
    attempts, notes = {name.attempt for name in files.values()}, []
    if len(attempts) > 1:
        times = {attempt: _time(attempt) for attempt in attempts}
        if any(map(pd.isna, times.values())):
            note = f"The dates of its {len(attempts)} attempts cannot be read. Remove all but the last."
            return {path: str(PurePath(name.attempt, name.file)) for path, name in files.items()}, [note]
        files = {path: name for path, name in files.items() if times[name.attempt] == max(times.values())}
        notes.append(f"This is the last of {len(attempts)} attempts.")
    paths = {path: name.file for path, name in files.items() if not _is_receipt(name)}
    return paths or dict.fromkeys(files, ""), notes


def _time(attempt: str) -> pd.Timestamp:
    if _CLOCK.search(attempt) and not _DAY_OR_MONTH_FIRST.match(attempt):
        return pd.to_datetime(_CLOCK.sub(r" \1:\2 \3", attempt), format="mixed", errors="coerce")
    return pd.to_datetime(attempt, format="%Y-%m-%d-%H-%M-%S", errors="coerce")


def _is_receipt(name: SiteName) -> bool:
    return name.site == "Blackboard" and not name.file


def _usernames(names: dict[Path, SiteName]) -> dict[str, str]:
    """The username in each `title_username`, where both may have underscores.

    A receipt states it. Failing that, the title is what all the names start with.
    """
    parts = {name.student: name.student.split("_") for name in names.values()}
    columns = zip(*(each[:-1] for each in parts.values()), strict=False)
    title_length = max(1, len(list(takewhile(lambda column: len(set(column)) == 1, columns))))
    usernames = {whole: "_".join(each[title_length:]) for whole, each in parts.items()}
    for path, name in names.items():
        if _is_receipt(name) and path.is_file() and os.access(path, os.R_OK):
            with path.open(encoding="utf-8", errors="replace") as receipt:
                stated = _USERNAME.match(text(receipt.readline(500)))
            if stated and name.student.endswith(f"_{stated[1]}"):
                usernames[name.student] = stated[1]
    return usernames
