"""Which of a student's files is the AI."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from pathlib import PurePath, PurePosixPath
from typing import NamedTuple

from powargrid_lab.errors import AIError
from powargrid_lab.players.lua.source import bare_code
from powargrid_lab.players.scripts import SHARED, Script, gather, required
from powargrid_lab.tools.grading import supplied
from powargrid_lab.tools.grading.unpacking import LUA, Files, text
from powargrid_lab.util import bundled

MOST_LISTED = 5
_DEFINES_TURN = re.compile(rb"\bfunction\s+(_G\.)?turn\s*\(|(?<![\w.])(?<!local )(_G\.)?turn\s*=(?!=)")
_RETURNS_MODULE = re.compile(rb"^return\b", re.MULTILINE)
_REPEAT = re.compile(r"-\d+(?=\.lua$)")  # Canvas calls main.lua main-1.lua when it is handed in again


class Kind(IntEnum):
    """What a file is, from the likeliest to be the student's AI to the least likely."""

    OWN_AI = auto()
    EXAMPLE_WITH_OWN_MODULES = auto()
    OWN_WITHOUT_TURN = auto()  # its error tells the student more than a starter's score would
    EDITED_LESSON = auto()
    COMMENTED_EXAMPLE = auto()
    COPIED_EXAMPLE = auto()
    MODULE = auto()
    LEFT_AS_SUPPLIED = auto()


class Choice(NamedTuple):
    """`rivals` are the other AIs, and `unused` the rest of the student's Lua that the script does not reach."""

    path: PurePosixPath
    script: Script
    rivals: list[PurePosixPath]
    unused: list[PurePosixPath]


class UnclearError(AIError):
    """Several different AIs have an equal claim."""


def choose(files: Files) -> Choice:
    kinds = _kinds(files)
    likeliest = min(kinds.values())
    if likeliest is Kind.LEFT_AS_SUPPLIED and len(files) > 1:
        raise AIError(
            "It has only the examples that come with the workbench, unedited. "
            "An AI in a notebook's cell is not read: save it as main.lua."
        )
    candidates = [path for path in files if kinds[path] is likeliest]
    if any(map(is_main, candidates)):
        candidates = [path for path in candidates if not supplied.is_workspace_file(path)]
    best = min(map(_rank, candidates))
    # Between two files called main.lua, even a comment may show which one the student meant.
    candidates += [path for path in files if kinds[path] is Kind.COMMENTED_EXAMPLE and is_main(path)]
    tied = sorted({path for path in candidates if _rank(path) == best})
    script = _script_of(tied[0], files)
    if any(_script_of(path, files) != script for path in tied[1:]):
        raise UnclearError(f"It is not clear which of these is the AI: {some(tied)}. Keep one, or call one main.lua.")

    left = [
        path
        for path in sorted(files, key=lambda path: len(path.parts))
        if path not in tied and kinds[path] is not Kind.LEFT_AS_SUPPLIED
    ]
    rivals = [path for path in left if kinds[path] not in (Kind.MODULE, Kind.OWN_WITHOUT_TURN)]
    unused = [path for path in left if path not in rivals and files[path] not in script.files.values()]
    return Choice(tied[0], script, rivals, unused)


def could_be_ai(path: PurePath, source: bytes) -> bool:
    return is_main(path) or is_unreadable(source) or bool(_DEFINES_TURN.search(bare_code(source)))


def is_unreadable(source: bytes) -> bool:
    """Lua's code has no zero bytes. UTF-16 and word processors' files are full of them."""
    return b"\0" in source and b"\0" in bare_code(source)


def is_main(path: PurePath) -> bool:
    return _stem(path) == "main"


def some(names: Iterable[object]) -> str:
    listed = list(map(str, names))
    more = len(listed) - MOST_LISTED
    return ", ".join(listed[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _kinds(files: Files) -> dict[PurePosixPath, Kind]:
    ais = {path for path, source in files.items() if could_be_ai(path, source)}
    wanted: dict[str, set[PurePosixPath]] = defaultdict(set)  # the folders from which each module is required
    for ai in ais:
        for stem in set(_module_stems(files[ai])) - {_stem(ai)}:
            wanted[stem].update(_places(ai).values())

    def kind(path: PurePosixPath) -> Kind:
        source = files[path]
        is_required = not wanted[_stem(path)].isdisjoint(path.parents) and not is_main(path)
        in_supplied_place = supplied.is_workspace_file(path) or supplied.is_lesson_file(path)
        if supplied.example_name(source):
            if not supplied.copy_of(_script_of(path, files)):
                return Kind.EXAMPLE_WITH_OWN_MODULES
            if in_supplied_place or is_required:
                return Kind.LEFT_AS_SUPPLIED
            return Kind.COPIED_EXAMPLE if supplied.is_untouched(source) else Kind.COMMENTED_EXAMPLE
        if supplied.is_workspace_file(path) and path.parent.name != bundled.AI_SCRIPTS.name:
            return Kind.LEFT_AS_SUPPLIED  # a shared module: edits to it count for the AIs that require it
        if is_required:
            return Kind.MODULE
        if path in ais and source.strip():
            return Kind.EDITED_LESSON if supplied.is_lesson_file(path) else Kind.OWN_AI
        if is_main(path) or (supplied.words(source) and not _RETURNS_MODULE.search(bare_code(source))):
            return Kind.OWN_WITHOUT_TURN
        return Kind.MODULE

    return {path: kind(path) for path in files}


def _rank(path: PurePath) -> tuple[int, bool, bool]:
    """The highest file comes first, and then main.lua."""
    return len(path.parts), not is_main(path), _name(path) != "main.lua"


def _script_of(main: PurePosixPath, files: Files) -> Script:
    """A file, with what it requires from beside and below it. It can require nothing of a classmate's."""
    own = {
        prefix + LUA.sub(".lua", str(path.relative_to(folder))): source
        for prefix, folder in _places(main).items()
        for path, source in files.items()
        if path.is_relative_to(folder) and path != main
    }
    own = {_REPEAT.sub("", name): source for name, source in own.items()} | own
    decomposed = {unicodedata.normalize("NFD", name): source for name, source in own.items()}
    return gather(LUA.sub(".lua", main.name), files[main], own=decomposed | own)


def _places(main: PurePosixPath) -> dict[str, PurePosixPath]:
    """The folders that hold an AI's modules, by the prefix of their names."""
    places = {"": main.parent}
    if main.parent.parent.name == bundled.AI_SCRIPTS.name:
        places[SHARED] = main.parent.parent / SHARED
    return places


def _module_stems(source: bytes) -> list[str]:
    return [re.split(r"[./]", text(name))[-1].lower() for name in required(source) if name]


def _name(path: PurePath) -> str:
    return LUA.sub(".lua", path.name).lower()


def _stem(path: PurePath) -> str:
    return _REPEAT.sub("", _name(path)).removesuffix(".lua")
