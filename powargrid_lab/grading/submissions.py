"""Finding each student's AI among their files, and noting what a marker should know about it."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from powargrid_lab import bundled
from powargrid_lab.errors import AIError, PowargridError
from powargrid_lab.experiments.planning import unique
from powargrid_lab.grading import exports
from powargrid_lab.grading.unpacking import LUA, ZIP, Files, Unpacked, text, unpack
from powargrid_lab.players.lua.probes import try_loading
from powargrid_lab.players.scripts import Script, gather, required

MOST_LISTED = 5
_DEFINES_TURN = re.compile(rb"\bfunction\s+turn\s*\(|\bturn\s*=\s*function\b")
_BUNDLED_BRAINS = {"skirmisher": "skirmish", "mission": "skirmish", "tactics": "champion"}  # by their modules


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
    return submission


def _read(work: exports.Work) -> Submission:
    submission = Submission(work.student, work.id, ", ".join(text(path.name) for path in work.paths), [*work.notes])
    try:
        found = unpack(work.paths)
        main, *passed_over = _ais(found)
        script = _script(main, found.lua)
        submission.graded = str(main)
        submission.notes += [*found.refusals, *_notes(script, main, passed_over)]
        try_loading(script)
        submission.script = script
    except (PowargridError, OSError) as error:
        submission.problem = text(str(error))
    return submission


def _ais(found: Unpacked) -> list[PurePosixPath]:
    """The files that could be the AI, with the one to grade first."""
    files = found.lua
    if (students := exports.count_students(part for path in files for part in path.parts)) > 1:
        raise AIError(f"It holds the work of {students} students. Unzip it, and grade the folder.")
    if not files:
        raise AIError(" ".join(found.refusals) or _no_lua(found.others))
    modules = {_stem(PurePosixPath(name.replace(".", "/"))) for source in files.values() for name in _modules(source)}
    ais = [
        path
        for path, source in files.items()
        if _stem(path) == "main" or (_DEFINES_TURN.search(source) and _stem(path) not in modules)
    ]
    if not ais and found.refusals:
        raise AIError(" ".join(found.refusals))
    edited = [path for path in ais if _copy_of(files[path]) is None]
    ranks = {path: (len(path.parts), _stem(path) != "main") for path in edited or ais or files}
    ranked = sorted(ranks, key=ranks.__getitem__)
    if len(tied := [path for path in ranked if ranks[path] == ranks[ranked[0]]]) > 1:
        raise AIError(f"It is not clear which of these is the AI: {_some(tied)}. Keep one, or call one main.lua.")
    return ranked if ais else ranked[:1]


def _no_lua(others: list[PurePosixPath]) -> str:
    only = f", only {_some(path.name for path in others)}" if others else ""
    nested = " A zip inside a zip is not opened." if any(ZIP.search(path.name) for path in others) else ""
    return f"There is no .lua file in it{only}.{nested}"


def _script(main: PurePosixPath, files: Files) -> Script:
    """The main file, with what it requires from beside and below it. It can require nothing of a classmate's."""
    own = {
        LUA.sub(".lua", str(path.relative_to(main.parent))): source
        for path, source in files.items()
        if path.is_relative_to(main.parent)
    }
    name = LUA.sub(".lua", main.name)
    return gather(name, own.pop(name), own=own)


def _notes(script: Script, main: PurePosixPath, passed_over: list[PurePosixPath]) -> Iterable[str]:
    if passed_over:
        yield f"{main} was graded, and not {_some(passed_over)}."
    modules = {name for source in script.files.values() for name in _modules(source)}
    borrowed = {_BUNDLED_BRAINS.get(re.split(r"[./]", name)[0], "") for name in modules} - {""}
    if example := _copy_of(script.files[script.main]):
        yield f"{main.name} is an unedited copy of {example}."
    elif borrowed:
        yield f"It is built on the bundled {min(borrowed)}."


def _modules(source: bytes) -> list[str]:
    return [name for name in required(source) if name]


def _stem(path: PurePosixPath) -> str:
    return LUA.sub("", path.name).lower()


def _some(names: Iterable[object]) -> str:
    listed = list(map(str, names))
    more = len(listed) - MOST_LISTED
    return ", ".join(listed[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _copy_of(source: bytes) -> str | None:
    """The bundled AI that this is, however an editor has saved it."""
    return _examples().get(tuple(source.removeprefix(codecs.BOM_UTF8).split()))


@cache
def _examples() -> dict[tuple[bytes, ...], str]:
    return {tuple(path.read_bytes().split()): path.stem for path in bundled.AI_SCRIPTS.glob("*.lua")}
