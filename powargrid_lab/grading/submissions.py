"""Reading each student's AI, and noting what a marker should know about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from powargrid_lab.errors import AIError, PowargridError
from powargrid_lab.experiments.planning import unique
from powargrid_lab.grading import exports
from powargrid_lab.grading.choosing import choose, copy_of, could_be_ai, is_main, some
from powargrid_lab.grading.unpacking import LUA, ZIP, Unpacked, text, unpack
from powargrid_lab.players.lua.probes import try_loading
from powargrid_lab.players.scripts import SHARED, Script, files_for, required

_BUNDLED_BRAINS = {"skirmisher": "skirmish", "tactics": "champion"}  # by the folders of their modules


@dataclass
class Submission:
    """It has a `script` that loads, or else a `problem`. `graded` is the file that was taken for the AI."""

    student: str
    id: str | None
    file: str
    notes: list[str]
    graded: str | None = None
    script: Script | None = None
    problem: str | None = None


def read_class(folder: Path) -> tuple[list[Submission], list[str]]:
    """A submission for each student in a folder, and the names of the stray files."""
    works, stray = exports.split(folder)
    submissions: dict[str, Submission] = {}
    for work in works:
        student = unique(work.student, submissions)
        submissions[student] = _read(work._replace(student=student))
    return list(submissions.values()), stray


def read_one(path: Path) -> Submission:
    submission = _read(exports.alone(path))
    if path.is_file() and LUA.search(path.name) and "not found in the AI's own folder" in (submission.problem or ""):
        submission.notes.append("A file is graded alone. If it has modules, hand in their folder.")
    if ZIP.search(path.name) and any("was graded, and not" in note for note in submission.notes):
        submission.notes.append("A zip is one student's. If it is a class, unzip it and grade the folder.")
    return submission


def _read(work: exports.Work) -> Submission:
    submission = Submission(work.student, work.id, ", ".join(text(path.name) for path in work.paths), [*work.notes])
    try:
        found = unpack(work.paths)
        _check(found)
        main, script, passed_over = choose(found.lua)
        submission.graded = str(main)
        submission.notes += [*found.refusals, *_notes(script, main, passed_over)]
        try_loading(script)
        submission.script = script
    except (PowargridError, OSError) as error:
        submission.problem = text(str(error))
    return submission


def _check(found: Unpacked) -> None:
    has_own_main = any(is_main(path) and not exports.count_students([path]) for path in found.lua)
    if not has_own_main and (students := exports.count_students(list(found.lua))) > 1:
        raise AIError(f"It holds the work of {students} students. Unzip it, and grade the folder.")
    if found.refusals and not any(could_be_ai(*file) for file in found.lua.items()):
        raise AIError(" ".join(found.refusals))
    if not found.lua:
        only = f", only {some(path.name for path in found.others)}" if found.others else ""
        nested = " A zip inside a zip is not opened." if any(ZIP.search(path.name) for path in found.others) else ""
        raise AIError(f"There is no .lua file in it{only}.{nested}")


def _notes(script: Script, main: PurePosixPath, passed_over: list[PurePosixPath]) -> Iterator[str]:
    if passed_over:
        yield f"{main} was graded, and not {some(passed_over)}."
    own = {name: source for name, source in script.files.items() if not name.startswith(SHARED)}
    named = {name for source in own.values() for name in required(source) if name}
    shared = {re.split(r"[./]", name)[0] for name in named if own.keys().isdisjoint(files_for(name, script.main))}
    if example := copy_of(script):
        yield f"{main.name} is an unedited copy of {example}."
    elif borrowed := shared & _BUNDLED_BRAINS.keys():
        yield f"It is built on the bundled {_BUNDLED_BRAINS[max(borrowed)]}."
