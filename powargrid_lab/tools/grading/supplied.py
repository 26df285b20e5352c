"""The files that the workbench gives to every student, and that are therefore nobody's work."""

import codecs
import json
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from powargrid_lab.players.lua.source import tokens
from powargrid_lab.players.scripts import Script, gather
from powargrid_lab.util import bundled

Words = tuple[bytes, ...]
_IDLE = tuple(tokens(b"function turn() end"))  # a lesson has this too, but nobody needs to copy it


class Example(NamedTuple):
    """A bundled AI, or one from a lesson. Its `name` is the one that a note uses."""

    name: str
    source: bytes


def words(source: bytes) -> Words:
    """What stays the same however a file is saved or laid out, and whatever its comments say."""
    return tuple(tokens(source.removeprefix(codecs.BOM_UTF8)))


def is_untouched(source: bytes) -> bool:
    """Whether it is an example, down to its comments."""
    example = _examples().get(words(source))
    return example is not None and _with_comments(source) == _with_comments(example.source)


def example_name(source: bytes) -> str | None:
    """The bundled AI or lesson's AI that has the same code."""
    example = _examples().get(words(source))
    return example.name if example else None


def copy_of(script: Script) -> str | None:
    """The bundled AI or lesson's AI that this is, modules and all."""
    example = _examples().get(words(script.files[script.main]))
    if example is None:
        return None
    original = gather("main.lua", example.source)
    is_same = set(map(words, original.files.values())) == set(map(words, script.files.values()))
    return example.name if is_same or f"{example.name}.lua" in _lesson_files() else None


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
def _examples() -> dict[Words, Example]:
    examples = [Example(f"the lessons' {name}", source) for name, source in lesson_cells("%%lua_ai")]
    examples += [Example(name.removesuffix(".lua"), source) for name, source in _lesson_files().items()]
    examples += [Example(path.stem, path.read_bytes()) for path in sorted(bundled.AI_SCRIPTS.glob("*.lua"))]
    return {words(example.source): example for example in examples if words(example.source) != _IDLE}


@cache
def _lesson_files() -> dict[str, bytes]:
    return dict(lesson_cells("%%writefile"))


def lesson_cells(magic: str) -> Iterator[tuple[str, bytes]]:
    """The name and the body of each cell of the lessons that starts with a magic."""
    for notebook in sorted(bundled.NOTEBOOKS.glob("*.ipynb")):
        for cell in json.loads(notebook.read_bytes())["cells"]:
            heading, _, body = "".join(cell["source"]).partition("\n")
            if heading.startswith(f"{magic} "):
                yield heading.split()[1], body.encode()
