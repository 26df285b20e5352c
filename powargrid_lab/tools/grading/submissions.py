"""Reading each student's AI, and noting what a marker should know about it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from powargrid_lab.errors import AIError, PowargridError
from powargrid_lab.experiments.plan_builder import unique
from powargrid_lab.players.lua.probes import try_loading
from powargrid_lab.players.scripts import SHARED, Script, required
from powargrid_lab.tools.grading import exports, sites, supplied
from powargrid_lab.tools.grading.entry_file import (
    Choice,
    UnclearError,
    choose,
    could_be_ai,
    is_main,
    is_unreadable,
    some,
)
from powargrid_lab.tools.grading.unpacking import LUA, Unpacked, text, unpack

_IF_A_CLASS = (
    "This counts as one student's. If it is a class, unzip it and grade its folder. "
    "If it is a section, give its folder a name such as Section 1."
)
# What plays much of a game for the script that requires it, by the name of its module or folder.
_BUNDLED_BRAINS = {"basics": "basics", "skirmisher": "skirmish", "tactics": "champion"}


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
    namesakes = Counter((work.student, work.id) for work in works)
    for work in works:
        if (count := namesakes[work.student, work.id]) > 1:
            work = work._replace(notes=(*work.notes, f"{count} submissions have the name {work.student}."))
        student = unique(work.student, submissions)
        submissions[student] = _read(work._replace(student=student))
    return list(submissions.values()), stray


def read_one(path: Path) -> Submission:
    return _read(exports.alone(path))


def _read(work: sites.Work) -> Submission:
    submission = Submission(work.student, work.id, ", ".join(text(path.name) for path in work.paths), [*work.notes])
    is_one_file = len(work.paths) == 1 and LUA.search(submission.file)
    choice, has_rivals = None, False
    try:
        found = unpack(work.paths)
        _check(found)
        submission.notes += _unread(found)
        choice = choose(found.lua)
        if found.refusals and supplied.copy_of(choice.script):
            raise AIError(f"All that can be read is an unedited example. {' '.join(found.refusals)}")
        submission.graded, has_rivals = str(choice.path), bool(choice.rivals)
        submission.notes += _notes(choice)
        try_loading(choice.script)
        submission.script = choice.script
    except (PowargridError, OSError) as error:
        submission.problem = text(str(error))
        has_rivals = has_rivals or isinstance(error, UnclearError)
        if is_one_file and choice and _lacks_modules(choice.script):
            submission.notes.append("A file is graded alone. If it has modules, hand in their folder.")
    if has_rivals and exports.may_be_class(work, list(found.lua)):
        submission.notes.append(_IF_A_CLASS)
    return submission


def _check(found: Unpacked) -> None:
    has_own_main = any(is_main(path) and not sites.count_students([path]) for path in found.lua)
    if not has_own_main and (students := sites.count_students(list(found.lua))) > 1:
        raise AIError(f"It holds the work of {students} students. Unzip it, and grade the folder.")
    if found.refusals and not any(could_be_ai(*file) for file in found.lua.items()):
        raise AIError(" ".join(found.refusals))
    if not found.lua:
        only = f", only {some(path.name for path in found.others)}" if found.others else ""
        raise AIError(f"There is no .lua file in it{only}. Save the AI as main.lua, and hand that in.")


def _lacks_modules(script: Script) -> bool:
    names = [name for source in script.files.values() for name in required(source)]
    return any(name is None or script.file_of(name) is None for name in names)


def _unread(found: Unpacked) -> Iterator[str]:
    yield from found.refusals
    if unreadable := [path for path, source in found.lua.items() if is_unreadable(source)]:
        yield f"UTF-16, or not plain text, so to be saved again as UTF-8: {some(unreadable)}."
    if others := [path for path in found.others if not supplied.is_workspace_file(path)]:
        yield f"Not .lua, so not read: {some(others)}."


def _notes(choice: Choice) -> Iterator[str]:
    main, script = choice.path, choice.script
    if choice.rivals:
        yield f"{main} was graded, and not {some(choice.rivals)}."
    if choice.unused:
        yield f"It makes no use of {some(choice.unused)}."
    if supplied.is_lesson_file(main):
        yield f"{main.name} is a file that a lesson writes."
    own = {name: source for name, source in script.files.items() if not name.startswith(SHARED)}
    named = {name for source in own.values() for name in required(source) if name}
    shared = {re.split(r"[./]", name)[0].lower() for name in named if script.file_of(name) not in own}
    if (example := supplied.copy_of(script)) and supplied.is_untouched(script.files[script.main]):
        yield f"{main.name} is an unedited copy of {example}."
    elif example:
        yield f"{main.name} is a copy of {example}: only its comments or layout differ."
    elif borrowed := shared & _BUNDLED_BRAINS.keys():
        yield f"It is built on the bundled {_BUNDLED_BRAINS[max(borrowed)]}."
