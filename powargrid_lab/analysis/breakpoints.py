"""Where in a script's files a breakpoint goes."""

from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from os import PathLike, fspath

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.play.listing import lines
from powargrid_lab.players.lua.outline import Span
from powargrid_lab.players.scripts import Script, files_for
from powargrid_lab.util.arguments import whole_number

Breakpoint = tuple[str, int]
Spans = Mapping[str, Sequence[Span]]  # by file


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


def placed(script: Script, spans: Spans, file: object, line: object) -> Breakpoint:
    """The line asked for or, if the script could not stop there, the nearest at which it can."""
    name = find_file(script, file)
    asked = whole_number(f"The line of {name}", line, 1, len(lines(script.files[name])))
    stops = _stops_near(asked, spans[name]) if name in spans else []  # a file that does not compile has no spans
    return name, min((stop for stop in stops if stop >= asked), default=max(stops, default=asked))


def _stops_near(line: int, spans: Sequence[Span]) -> list[int]:
    """The stops of the innermost function that a line is in. Between functions, those of them all."""
    top_level, *functions = spans
    around = [span for span in functions if span.first <= line <= span.last]
    if not around:
        return [line] if line in top_level.stops else [stop for span in functions for stop in span.stops]
    *outer, innermost = around
    if line == innermost.first and any(line in span.stops for span in outer):
        return [line]  # such as `table.sort(list, function(a, b)`
    return innermost.stops


def moved(breakpoints: Collection[Breakpoint], old: Script, new: Script, spans: Spans) -> set[Breakpoint]:
    """The same places after an edit. One on a line that was deleted goes with it. `spans` are those of `new`."""
    kept = set()
    for file in {file for file, _ in breakpoints} & set(new.files):
        edits = SequenceMatcher(None, lines(old.files[file]), lines(new.files[file])).get_opcodes()
        for _, start, stop, new_start, new_stop in edits:
            offsets = (line - start for name, line in breakpoints if name == file and start < line <= stop)
            kept |= {placed(new, spans, file, min(new_start + by, new_stop)) for by in offsets if new_stop > new_start}
    return kept
