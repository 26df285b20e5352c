"""A script's source as lines to show, numbered as Lua numbers them."""

import re
from functools import lru_cache
from typing import NamedTuple

from powargrid_lab.players.scripts import Script

LONGEST_LINE = 400


class Excerpt(NamedTuple):
    """Some `lines` of a file. `first` is the number of the first, and `line` that of the one to highlight."""

    file: str
    line: int
    first: int
    lines: list[str]

    @property
    def code(self) -> str:
        return self.lines[self.line - self.first].strip()

    def __str__(self) -> str:
        numbered = enumerate(self.lines, start=self.first)
        return "\n".join(
            f"{'→' if number == self.line else ' '}{number:4}  {text}".rstrip() for number, text in numbered
        )


def printable(text: str) -> str:
    """Text from a script, on one line and unable to steer a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def clipped(text: str, limit: int) -> str:
    text = printable(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


@lru_cache(maxsize=64)
def lines(source: bytes) -> list[str]:
    found = re.split(r"\r\n|\n\r|\n|\r", source.decode("utf-8-sig", errors="replace"))
    return [
        clipped(line.expandtabs(4), LONGEST_LINE) for line in (found[:-1] if found[1:] and not found[-1] else found)
    ]


def excerpt(script: Script, place: str | None, context: int = 0) -> Excerpt | None:
    """The line at a place such as `main.lua:12`, and `context` lines on each side; None if there is no such line."""
    found = re.fullmatch(r"(.+):([0-9]{1,9})", place or "")
    if not found or found[1] not in script.files:
        return None
    text, line = lines(script.files[found[1]]), int(found[2])
    first = max(1, line - context)
    return Excerpt(found[1], line, first, text[first - 1 : line + context]) if 1 <= line <= len(text) else None


def line_with(script: Script, pattern: str) -> str | None:
    """The place of the first line that matches a regular expression. The main file is searched first."""
    for file in sorted(script.files, key=lambda name: (name != script.main, name)):
        for number, line in enumerate(lines(script.files[file]), start=1):
            if re.search(pattern, line):
                return f"{file}:{number}"
    return None
