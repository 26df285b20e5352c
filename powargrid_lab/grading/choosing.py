"""Which of a student's files is the AI."""

import codecs
import re
from collections.abc import Iterable
from functools import cache
from pathlib import PurePath, PurePosixPath

from powargrid_lab import bundled
from powargrid_lab.errors import AIError
from powargrid_lab.grading.unpacking import LUA, Files
from powargrid_lab.players.scripts import SHARED, Script, gather, read_script, required

MOST_LISTED = 5
_DEFINES_TURN = re.compile(rb"\bfunction\s+turn\s*\(|(?<![\w.])turn\s*=(?!=)")
_COMMENT = re.compile(rb"--\[\[.*?(?:\]\]|\Z)|--[^\r\n]*", re.DOTALL)
_REPEAT = re.compile(r"-\d+(?=\.lua$)")  # Canvas calls main.lua main-1.lua when it is handed in again


def choose(files: Files) -> tuple[PurePosixPath, Script, list[PurePosixPath]]:
    """The file to grade, its script, and the files passed over that a marker should hear of."""
    ais = [path for path, source in files.items() if could_be_ai(path, source)]
    wanted = {name for path in ais for name in _module_stems(files[path]) if name != _stem(path)}
    ais = [path for path in ais if is_main(path) or _stem(path) not in wanted]
    edited = [path for path in ais if not _is_example(files[path]) or not copy_of(_script_of(path, files))]
    ranks = {path: (len(path.parts), not is_main(path), _name(path) != "main.lua") for path in edited or ais or files}
    best = min(ranks.values())
    tied = [path for path in ranks if ranks[path] == best]
    script = _script_of(tied[0], files)
    if any(_script_of(path, files) != script for path in tied[1:]):
        raise AIError(f"It is not clear which of these is the AI: {some(tied)}. Keep one, or call one main.lua.")
    others = [path for path in ais if path not in tied and (path in ranks or is_main(path))]
    return tied[0], script, sorted(others, key=lambda path: len(path.parts))


def could_be_ai(path: PurePath, source: bytes) -> bool:
    return is_main(path) or bool(_DEFINES_TURN.search(_COMMENT.sub(b"", source)))


def is_main(path: PurePath) -> bool:
    return _stem(path) == "main"


def _script_of(main: PurePosixPath, files: Files) -> Script:
    """A file, with what it requires from beside and below it. It can require nothing of a classmate's."""
    places = {"": main.parent}
    if main.parent.parent.name == bundled.AI_SCRIPTS.name:
        places[SHARED] = main.parent.parent / SHARED
    own = {
        prefix + LUA.sub(".lua", str(path.relative_to(folder))): source
        for prefix, folder in places.items()
        for path, source in files.items()
        if path.is_relative_to(folder) and path != main
    }
    first_names = {_REPEAT.sub("", name): source for name, source in own.items()}
    return gather(LUA.sub(".lua", main.name), files[main], own=first_names | own)


def copy_of(script: Script) -> str | None:
    """The bundled AI that this is, modules and all, however an editor has saved it."""
    name = _examples().get(_words(script.files[script.main]))
    original = read_script(bundled.AI_SCRIPTS / f"{name}.lua").files.values() if name else ()
    return name if set(map(_words, original)) == set(map(_words, script.files.values())) else None


def some(names: Iterable[object]) -> str:
    listed = list(map(str, names))
    more = len(listed) - MOST_LISTED
    return ", ".join(listed[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _module_stems(source: bytes) -> list[str]:
    return [re.split(r"[./]", name)[-1].lower() for name in required(source) if name]


def _name(path: PurePath) -> str:
    return LUA.sub(".lua", path.name).lower()


def _stem(path: PurePath) -> str:
    return _REPEAT.sub("", _name(path)).removesuffix(".lua")


def _is_example(source: bytes) -> bool:
    return _words(source) in _examples()


def _words(source: bytes) -> tuple[bytes, ...]:
    return tuple(source.removeprefix(codecs.BOM_UTF8).split())


@cache
def _examples() -> dict[tuple[bytes, ...], str]:
    return {_words(path.read_bytes()): path.stem for path in bundled.AI_SCRIPTS.glob("*.lua")}
