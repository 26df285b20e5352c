"""Advice on the slips that newcomers to Lua make, added to a script's error."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from powargrid_lab.players.lua.source import bare_code
from powargrid_lab.players.scripts import Script

_PLACE = re.compile(r"(?:^|: )([^\n:]+):(\d+): ")
_MISSING = re.compile(r"attempt to (\w+)[\w ]*? (global|field|method) '(\w{1,40})' \(a nil value\)")
_MODULES = ("ailib", "astar", "paths", "scoring", "skirmisher")

# By what is in the compiler's complaint.
_COMPLAINTS = {
    r"near '#'$": "a comment starts with --",
    r"'(then|do)' expected near '='$": "compare with ==",
}
# By what is in the line that it names.
_SYMBOLS = {
    r"^\{\\rtf|^PK\x03\x04|^%PDF": "this is a word processor's file; save it as plain text",
    "[\u2018\u2019\u201c\u201d]": "this line has curly quotes; type straight ones",
    "[\xa0\u200b\u2009\u202f]": "this line has an unusual space, as pasted text often does; type it again",
    r"[^\W\x00-\x7f]": "a name in Lua has only the letters a to z and A to Z, digits and _",
    r"!=": "Lua writes != as ~=",
    r"[-+*/]=|\+\+": "Lua has no += and the like; write x = x + 1",
    r"&&|\|\||!": "Lua writes and, or and not",
    r"^\s*//": "a comment starts with --",
    r"//": "Lua 5.2 writes a // b as math.floor(a / b)",
    r"=\s*\[[^\[=]": "Lua writes a list in braces: {1, 2}",
}
# By what is in that line or the one before, since Lua may notice these only when it reads on.
_STATEMENTS = {
    r"^\s*elif\b": "Lua writes elseif",
    r"^\s*def\s+\w": "Lua writes function name() ... end",
    r"^\s*(import|from)\s+\w": 'Lua writes local ailib = require "ailib"',
    r"(^|\bthen)\s*continue\s*(end\b|$)": "Lua has no continue; put the rest of the loop inside an if",
    r"^\s*(if|for|while|else)\b.*(?<!:):\s*$": "Lua writes if ... then ... end, and for ... do ... end",
}
# By what is in the line that failed as it ran.
_CALLS = {
    r"\b(ailib|astar|paths|scoring):\w+\s*[({\"]": "call a module's functions with a dot, not a colon",
    r"\.(takeBest|takeAll)\s*\(": "call a decision's functions with a colon: choice:takeBest(...)",
}
_PYTHON_FUNCTIONS = {
    "len": "Lua writes len(list) as #list",
    "range": "Lua writes for i = 1, 10 do",
    "str": "Lua writes tostring",
    "round": "Lua writes math.floor(x + 0.5)",
    **{name: f"Lua writes math.{name}" for name in ("abs", "min", "max")},
}
_GLOBALS = ("Game", "Debug", "ipairs", "pairs", "print", "require", "tostring", "tonumber")


def for_syntax(complaint: str, source: bytes) -> str:
    """The compiler's complaint, with advice if there is any."""
    place = _PLACE.search(complaint)
    line, before = (_line(source, int(place[2]) - back) if place else "" for back in (0, 1))
    hint = _first(_COMPLAINTS, complaint) or _first(_SYMBOLS, line) or _first(_STATEMENTS, line, before)
    return _with(complaint, hint)


def for_fault(explanation: str, script: Script, host_names: str) -> str:
    """The explanation of a script's error, with advice if there is any. `host_names` has `Game.Build` and the like."""
    message = explanation.partition("\n")[0]
    place = _PLACE.search(message)
    if not place or place[1] not in script.files:
        return explanation
    line, missing = _line(script.files[place[1]], int(place[2])), _MISSING.search(message)
    if missing and missing[2] == "global":
        hint = _for_global(missing[3], missing[1], _code(script.files[place[1]]))
    elif missing and missing[1] == "call":
        hint = _for_function(missing[3], line, " ".join([host_names, *map(_code, script.files.values())]))
    elif re.search(r"index field '\?'", message) and "[0]" in line:
        hint = "lists count from 1"
    elif "attempt to call a table value" in message and re.search(r"\bfor\b.*\bin\b", line):
        hint = "go through a list with for _, item in ipairs(list) do"
    else:
        hint = _first(_CALLS, line)
    return _with(explanation, hint)


def _for_global(name: str, use: str, code: str) -> str | None:
    if re.search(rf"\blocal\s+(function\s+)?{name}\b", code):
        return f"the local {name} is declared further down, or inside another block"
    if use == "call" and name in _PYTHON_FUNCTIONS:
        return _PYTHON_FUNCTIONS[name]
    if use == "index" and name in _MODULES:
        return f'start the file with local {name} = require "{name}"'
    return _nearest(name, [*re.findall(r"(?<![\w.:])[A-Za-z_]\w{2,40}", code), *_GLOBALS])


def _for_function(name: str, line: str, code: str) -> str | None:
    """For a field that was called. Only functions that are written elsewhere with the same owner are offered."""
    if name == "append":
        return "add to a list with table.insert(list, item)"
    owner = re.search(rf"(\w+)[.:]{name}\b", line)
    return _nearest(name, re.findall(rf"\b{owner[1]}[.:](\w{{3,40}})", code)) if owner else None


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {word.lower().replace("_", ""): word for word in sorted(set(known) - {name})[:5000]}
    nearest = get_close_matches(name.lower().replace("_", ""), by_letters, n=1, cutoff=0.9)
    return f"did you mean {by_letters[nearest[0]]}?" if nearest else None


def _first(hints: Mapping[str, str], *texts: str) -> str | None:
    return next((hint for text in texts for pattern, hint in hints.items() if re.search(pattern, text)), None)


def _code(source: bytes) -> str:
    """Source without the text of its strings and comments."""
    return bare_code(source[:100_000]).decode(errors="replace")


def _line(source: bytes, number: int) -> str:
    return b"".join(bare_code(source).splitlines()[max(0, number - 1) : number])[:500].decode(errors="replace")


def _with(explanation: str, hint: str | None) -> str:
    first, newline, rest = explanation.partition("\n")
    return f"{first}; {hint}{newline}{rest}" if hint else explanation
