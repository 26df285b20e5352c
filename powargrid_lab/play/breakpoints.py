"""Where in a script's files a breakpoint goes."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from os import PathLike, fspath

from powargrid_lab.errors import ArgumentError, unknown, whole_number
from powargrid_lab.play.listing import lines
from powargrid_lab.players.scripts import Script, files_for

Breakpoint = tuple[str, int]

# Lua never stops on a blank line, a comment or a lone `else`, and on a function's first line only to define it.
_NO_CODE = re.compile(r"\s*(else|(local\s+)?function\s+[\w.:]+\s*\([^)]*\))?\s*(--.*)?")


def find_file(script: Script, name: object) -> str:
    """One of a script's files, from its name in the script, its module's name, or a path that ends in its name."""
    if not isinstance(name, str | PathLike):
        raise ArgumentError(f"file must be a name, such as {script.main!r}, not {name!r}.")
    text = fspath(name).replace("\\", "/")
    tails = [text.split("/", skipped)[-1] for skipped in range(text.count("/") + 1)]
    options = [*tails, *files_for(text.removesuffix(".lua"), "")]
    options += [file for file in sorted(script.files) if file.endswith(f"/{text}")]
    if found := next((option for option in options if option in script.files), None):
        return found
    raise ArgumentError(unknown("file of this AI:", text, script.files))


def placed(script: Script, file: object, line: object) -> Breakpoint:
    """The line asked for or, if the script could not stop there, the next that has code."""
    name = find_file(script, file)
    text = lines(script.files[name])
    asked = whole_number(f"The line of {name}", line, 1, len(text))
    return name, next((n for n in range(asked, len(text) + 1) if not _NO_CODE.fullmatch(text[n - 1])), asked)


def moved(breakpoints: Collection[Breakpoint], old: Script, new: Script) -> set[Breakpoint]:
    """The same places after an edit. One on a line that was deleted goes with it."""
    kept = set()
    for file in {file for file, _ in breakpoints} & set(new.files):
        edits = SequenceMatcher(None, lines(old.files[file]), lines(new.files[file])).get_opcodes()
        for _, start, stop, new_start, new_stop in edits:
            offsets = (line - start for name, line in breakpoints if name == file and start < line <= stop)
            kept |= {placed(new, file, min(new_start + by, new_stop)) for by in offsets if new_stop > new_start}
    return kept
