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


def without_comments(source: bytes) -> bytes:
    return _COMMENT_OR_STRING.sub(lambda found: b" " if found[0].startswith(b"--") else found[0], source)


def bare_code(source: bytes) -> bytes:
    """Source with no comments and with every string empty. What is left stays on its line."""

    def blank(found: re.Match[bytes]) -> bytes:
        line_ends = b"\n" * (len(found[0].splitlines()) - 1)
        return (b" " if found[0].startswith(b"--") else b'""') + line_ends

    return _COMMENT_OR_STRING.sub(blank, source)
