"""A script: all the Lua source that one AI can reach, read once so that later edits change no match."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from powargrid_lab.errors import AIError
from powargrid_lab.players.lua.source import COMMENT_OR_STRING, FLAGS
from powargrid_lab.util import bundled

MAX_BYTES = 4_000_000
MAX_FOLDER_ENTRIES = 10_000
SHARED = "shared/"
EDITION = 2  # of the sandbox; see docs/sandbox.md

Sources = Mapping[str, bytes]
Listing = dict[str, list[str]]  # a folder's entries, by their folded names

_MODULE_NAME = re.compile(r"[^./\\:\0]+([./][^./\\:\0]+)*")
# Comments and strings are matched too, so that a `require` inside one is passed over.
_REQUIRE = re.compile(
    COMMENT_OR_STRING
    + rb"""| (?P<require>\brequire\b) (?: \s*+(?P<open>\()?\s*+["'](?P<name>[^"'\\\r\n]*)["'](?(open)\s*\)) )?""",
    FLAGS,
)


@dataclass(frozen=True)
class Script:
    """`files` maps names to source. The names of shared modules start with `shared/`.

    A stored script keeps the `edition` of the sandbox that it played under, so that it plays the same again.
    """

    main: str
    files: Sources
    edition: int = EDITION

    @cached_property
    def digest(self) -> str:
        """Stores find their matches by this, and those of the first edition did not count the edition in."""
        edition = () if self.edition == 1 else (self.edition,)
        return sha256(repr((self.main, sorted(self.files.items()), *edition)).encode()).hexdigest()

    def file_of(self, module: str) -> str | None:
        """The file that `require` loads for a module."""
        wanted = files_for(module, self.main)
        if self.edition == 1:
            return next((name for name in wanted if name in self.files), None)
        return _best_match(wanted, self.files.keys() - {self.main})

    def __hash__(self) -> int:
        return hash(self.digest)


NO_SCRIPT = Script("", {})


def files_for(module: str, main: str) -> list[str]:
    """The files in which `require` looks for a module, in order."""
    if not _MODULE_NAME.fullmatch(module):
        return []
    stem = module.replace(".", "/")
    names = [f"{place}{stem}{ending}" for place in ("", SHARED) for ending in (".lua", "/init.lua")]
    return [name for name in names if name != main]


def _best_match(wanted: list[str], present: Collection[str]) -> str | None:
    """The first wanted file that is spelt just so or, failing all, the first that differs only in case."""
    exact = [name for name in wanted if name in present]
    if exact:
        return exact[0]
    return next((file for name in wanted for file in sorted(present) if _folded(file) == _folded(name)), None)


def _folded(name: str) -> str:
    """Some file systems tell neither cases apart, nor the two ways to write an accent."""
    return unicodedata.normalize("NFC", name).casefold()


def read_script(path: Path, shared: Path | None = None) -> Script:
    """Read an AI that is one `.lua` file, or a folder with `main.lua`."""
    path = Path(os.path.realpath(path))
    main = path / "main.lua" if path.is_dir() else path
    if not path.exists():
        raise AIError(f"There is no file or folder {path}. Has it been moved or renamed?")
    if not main.is_file():
        raise AIError(f"The folder {path} has no main.lua.")
    # An AI in a user's own copy of ai_scripts/ gets the shared modules of that copy.
    if shared is None and path.parent.name == bundled.AI_SCRIPTS.name:
        shared = path.parent / "shared"
    try:
        return gather(main.name, _read(str(main)), main.parent, shared)
    except OSError as error:
        raise AIError(f"Cannot read the AI {path}: {error}") from None


def gather(
    main: str,
    source: bytes,
    folder: Path | None = None,
    shared: Path | None = None,
    own: Sources | None = None,
) -> Script:
    """Collect the modules that `source` requires, and those that they require. `own` stands in for a folder."""
    places = [("", folder), (SHARED, shared), (SHARED, bundled.AI_SCRIPTS / "shared")]
    roots = list(dict.fromkeys((prefix, os.path.realpath(root)) for prefix, root in places if root))
    files, unread, size, own = {main: source}, [source], len(source), own or {}
    listing = cache(_listing)
    seen: set[str | None] = set()
    while unread and size <= MAX_BYTES:
        for module in required(unread.pop()) - seen:
            seen.add(module)
            found = _all_files(own, roots) if module is None else _first_file(own, roots, module, main, listing)
            for name, text in found:
                if name not in files:
                    files[name] = text
                    unread.append(text)
                    size += len(text)
                if size > MAX_BYTES:
                    break
    if size > MAX_BYTES:
        raise AIError(f"{main} and the modules that it may require come to over {MAX_BYTES:,} bytes.")
    return Script(main, files)


@lru_cache(maxsize=128)
def required(source: bytes) -> set[str | None]:
    """The modules that source names. None stands for a name that it works out as it runs."""
    uses = (match["name"] for match in _REQUIRE.finditer(source) if match["require"])
    return {None if name is None else name.decode(errors="replace") for name in uses}


def _first_file(
    own: Sources, roots: list[tuple[str, str]], module: str, main: str, listing: Callable[[str], Listing]
) -> Iterator[tuple[str, bytes]]:
    """A module's file, under its true name. Folders are listed, since opening a name depends on the file system."""
    wanted = files_for(module, main)
    paths: dict[str, str] = {}
    for prefix, root in roots:
        for name in wanted:
            if name.startswith(prefix):
                for spelling in _spellings(root, name.removeprefix(prefix), listing):
                    if _is_inside(path := os.path.join(root, spelling), root):
                        paths.setdefault(prefix + spelling, path)
    if file := _best_match(wanted, {*own, *paths} - {main}):
        yield file, own[file] if file in own else _read(paths[file])


def _spellings(root: str, name: str, listing: Callable[[str], Listing]) -> list[str]:
    """The paths under `root` that are `name`, case aside."""
    found = [""]
    for part in _folded(name).split("/"):
        found = [f"{path}{entry}/" for path in found for entry in listing(os.path.join(root, path)).get(part, [])]
    return [path.removesuffix("/") for path in found]


def _listing(folder: str) -> Listing:
    entries: Listing = {}
    if os.path.isdir(folder):
        for entry in os.listdir(folder):
            entries.setdefault(_folded(entry), []).append(entry)
    return entries


def _all_files(own: Sources, roots: list[tuple[str, str]]) -> Iterator[tuple[str, bytes]]:
    yield from own.items()
    for prefix, root in roots:
        entries = 0
        for folder, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            entries += len(folders) + len(names)
            if entries > MAX_FOLDER_ENTRIES:
                raise AIError(
                    f"This AI works out its module names as it runs, so all of {root} would have to be read, "
                    f"and that has over {MAX_FOLDER_ENTRIES:,} entries. Give the AI a folder of its own."
                )
            for name in sorted(names):
                if name.endswith(".lua") and _is_inside(path := os.path.join(folder, name), root):
                    yield prefix + Path(path).relative_to(root).as_posix(), _read(path)


def _is_inside(path: str, root: str) -> bool:
    """Whether `path` is a file that is still under `root` when links are followed."""
    return os.path.isfile(path) and os.path.realpath(path).startswith(os.path.join(root, ""))


def _read(path: str) -> bytes:
    if os.path.getsize(path) > MAX_BYTES:
        raise AIError(f"{path} is over the limit of {MAX_BYTES:,} bytes.")
    with open(path, "rb") as file:
        return file.read()
