"""Telling Lua's code from its comments and strings, without running it."""

import re

# For patterns compiled with FLAGS. A comment or string that is never closed runs as far as Lua would read it.
COMMENT_OR_STRING = rb"""
      (?:--)? \[ (?P<level>=*) \[ .*? (?: \] (?P=level) \] | \Z )
    | -- [^\r\n]*
    | " (?: [^"\\\r\n] | \\z\s* | \\\r\n | \\. )*+ "?
    | ' (?: [^'\\\r\n] | \\z\s* | \\\r\n | \\. )*+ '?
"""
FLAGS = re.DOTALL | re.VERBOSE
_COMMENT_OR_STRING = re.compile(COMMENT_OR_STRING, FLAGS)
_TOKEN = re.compile(COMMENT_OR_STRING + rb"| \w+ | \S", FLAGS)


def tokens(source: bytes) -> list[bytes]:
    """The code's words, strings and signs, without what a formatter may change.

    That is comments, spaces, semicolons, the kind of quotes, a table's last comma, and the brackets that a call may
    leave out, as in `require("paths")`.
    """
    found: list[bytes] = []
    opened: list[int] = []  # where each bracket that is still open stands
    last_table = (0, 0)  # the places of its two braces
    for match in _TOKEN.finditer(source):
        token = match[0].replace(b"'", b'"')
        if token.startswith(b"--") or token == b";":
            continue
        if token in (b"(", b"{"):
            opened.append(len(found))
        elif token == b"}" and opened:
            if found[-1] == b",":
                found.pop()
            last_table = (opened.pop(), len(found))
        elif token == b")" and opened:
            start, last = opened.pop(), len(found) - 1
            if last_table == (start + 1, last) or (start + 1 == last and found[last].startswith(b'"')):
                found[start] = b""
                continue
        found.append(token)
    return [token for token in found if token]


def bare_code(source: bytes) -> bytes:
    """Source with no comments and with every string empty. What is left stays on its line."""

    def blank(found: re.Match[bytes]) -> bytes:
        line_ends = b"\n" * (len(found[0].splitlines()) - 1)
        return (b" " if found[0].startswith(b"--") else b'""') + line_ends

    return _COMMENT_OR_STRING.sub(blank, source)
