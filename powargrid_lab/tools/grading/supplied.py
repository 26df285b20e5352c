"""The files that the workbench gives to every student, and that are therefore nobody's work."""

import codecs
import json
from functools import cache
from pathlib import PurePath

from powargrid_lab.players.lua.source import without_comments
from powargrid_lab.players.scripts import Script, read_script
from powargrid_lab.util import bundled

Words = tuple[bytes, ...]


def words(source: bytes) -> Words:
    """What stays the same however an editor saves a file, and whatever its comments say."""
    return _with_comments(without_comments(source))


def is_untouched(source: bytes) -> bool:
    """Whether it is an example, down to its comments."""
    return any(_with_comments(source) == _with_comments(example) for example in _sources().values())


def example_name(source: bytes) -> str | None:
    """The bundled AI or lesson's file that has the same code."""
    return _examples().get(words(source))


def copy_of(script: Script) -> str | None:
    """The bundled AI or lesson's file that this is, modules and all."""
    name = example_name(script.files[script.main])
    if name is None or f"{name}.lua" in _lesson_files():
        return name
    original = read_script(bundled.AI_SCRIPTS / f"{name}.lua")
    return name if set(map(words, original.files.values())) == set(map(words, script.files.values())) else None


def is_lesson_file(path: PurePath) -> bool:
    """Whether a lesson writes a file of this name, for the student to break and mend."""
    return path.name in _lesson_files()


def is_workspace_file(path: PurePath) -> bool:
    """Whether `powargrid lab` puts a file in this place, whatever it holds now."""
    return any(path.parts[start:] in _workspace_files() for start in range(len(path.parts)))


@cache
def _workspace_files() -> set[tuple[str, ...]]:
    tops = (bundled.NOTEBOOKS, bundled.AI_SCRIPTS, bundled.MAPS)
    return {path.relative_to(bundled.ROOT).parts for top in tops for path in top.rglob("*.*")}


def _with_comments(source: bytes) -> Words:
    return tuple(source.removeprefix(codecs.BOM_UTF8).split())


@cache
def _examples() -> dict[Words, str]:
    return {words(source): name.removesuffix(".lua") for name, source in _sources().items()}


@cache
def _sources() -> dict[str, bytes]:
    return _lesson_files() | {path.name: path.read_bytes() for path in bundled.AI_SCRIPTS.glob("*.lua")}


@cache
def _lesson_files() -> dict[str, bytes]:
    files = {}
    for notebook in bundled.NOTEBOOKS.glob("*.ipynb"):
        for cell in json.loads(notebook.read_bytes())["cells"]:
            magic, _, body = "".join(cell["source"]).partition("\n")
            if magic.startswith("%%writefile "):
                files[magic.split()[-1]] = body.encode()
    return files
