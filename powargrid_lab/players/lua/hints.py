"""Advice on the slips that newcomers to Lua make, added to a script's error."""

import re
from difflib import get_close_matches

from powargrid_lab.players.scripts import Script

_PLACE = re.compile(r"(?:^|: )([^\n:]+):(\d+): ")
_MISSING = re.compile(r"attempt to \w[\w ]* (global|field|method) '(\w+)' \(a nil value\)")
_TEXT = re.compile(r"""--.*|"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?""")
_NAME = re.compile(r"[A-Za-z_]\w{2,40}")
_MODULES = ("ailib", "astar", "mission", "params", "paths", "scoring", "skirmisher")

# By what is in the line that did not compile.
_SYNTAX = {
    r"^\{\\rtf|^PK\x03\x04|^%PDF": "this is a word processor's file; save it as plain text",
    "[\u2018\u2019\u201c\u201d]": "this line has curly quotes; type straight ones",
    "[\xa0\u200b\u2009\u202f]": "this line has an unusual space, as pasted text often does; type it again",
    r"!=": "Lua writes != as ~=",
    r"[-+*/]=|\+\+": "Lua has no += and the like; write x = x + 1",
    r"&&|\|\||!": "Lua writes and, or and not",
    r"^\s*elif\b": "Lua writes elseif",
    r"^\s*def\b": "Lua writes function name() ... end",
    r"^\s*(#|//)|\s#\s": "a comment starts with --",
    r"//": "Lua 5.2 writes a // b as math.floor(a / b)",
    r"^\s*(import|from)\s": 'Lua writes local ailib = require "ailib"',
    r"^\s*continue\s*$": "Lua has no continue; put the rest of the loop inside an if",
    r"^\s*(if|for|while|else)\b.*:\s*$": "Lua writes if ... then ... end, and for ... do ... end",
    r"=\s*\[[^\[=]": "Lua writes a list in braces: {1, 2}",
}
# By what is in the line that failed as it ran.
_RUNNING = {
    r"\b(ailib|astar|paths|scoring):\w+\s*[({\"]": "call a module's functions with a dot, not a colon",
    r"\.(takeBest|takeAll)\s*\(": "call a decision's functions with a colon: choice:takeBest(...)",
}
_PYTHON_NAMES = {
    "len": "Lua writes len(list) as #list",
    "range": "Lua writes for i = 1, 10 do",
    "str": "Lua writes tostring",
    "append": "Lua writes table.insert(list, item)",
    **{name: f"Lua writes math.{name}" for name in ("abs", "min", "max")},
    **{name: f'start the file with local {name} = require "{name}"' for name in _MODULES},
}
_HOST_NAMES = ("Game", "Debug", "ipairs", "pairs", "print", "require", "tostring", "tonumber")


def for_syntax(complaint: str, source: bytes) -> str:
    """The compiler's complaint, with advice if there is any. Lua often notices a slip only on the next line."""
    place = _PLACE.search(complaint)
    lines = [_line(source, int(place[2]) - back) for back in (0, 1)] if place else []
    hints = (hint for line in lines for pattern, hint in _SYNTAX.items() if re.search(pattern, line))
    return _with(complaint, next(hints, None))


def for_fault(explanation: str, script: Script, game_names: list[str]) -> str:
    """The explanation of a script's error, with advice if there is any. `game_names` are the keys of `Game`."""
    message = explanation.partition("\n")[0]
    place = _PLACE.search(message)
    if not place or place[1] not in script.files:
        return explanation
    line = _line(script.files[place[1]], int(place[2]))
    if missing := _MISSING.search(message):
        return _with(explanation, _for_missing(missing[2], line, script, game_names))
    if "attempt to call a table value" in message and re.search(r"\bfor\b.*\bin\b", line):
        return _with(explanation, "go through a list with for _, item in ipairs(list) do")
    return _with(explanation, next((hint for pattern, hint in _RUNNING.items() if re.search(pattern, line)), None))


def _for_missing(name: str, line: str, script: Script, game_names: list[str]) -> str | None:
    if re.search(rf"\bGame[.:]{name}\b", line):
        known = set(game_names)
    elif name in _PYTHON_NAMES:
        return _PYTHON_NAMES[name]
    else:
        texts = (source[:100_000].decode(errors="replace") for source in script.files.values())
        known = {word for text in texts for word in _NAME.findall(_TEXT.sub("", text))}.union(_HOST_NAMES)
    by_letters = {word.lower().replace("_", ""): word for word in sorted(known - {name})[:5000]}
    nearest = get_close_matches(name.lower().replace("_", ""), by_letters, n=1, cutoff=0.85)
    return f"did you mean {by_letters[nearest[0]]}?" if nearest else None


def _line(source: bytes, number: int) -> str:
    """A line's code, without its strings and comment."""
    lines = source.splitlines()[max(0, number - 1) : number]
    return _TEXT.sub('""', b"".join(lines)[:500].decode(errors="replace")).removesuffix('""')


def _with(explanation: str, hint: str | None) -> str:
    first, newline, rest = explanation.partition("\n")
    return f"{first}; {hint}{newline}{rest}" if hint else explanation
