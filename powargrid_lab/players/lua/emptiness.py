"""Makes `next(t) == nil` and its like cost the same for a table of any size.

The sandbox's `next(t)` gives the first key in a fixed order, and must look at every key to find it. Where the
source shows that any key would do, the call gets a further argument that says so. No line moves.
"""

import re
from functools import lru_cache

from powargrid_lab.players.lua.source import COMMENT_OR_STRING, FLAGS

_TEXT_OR_CALL = re.compile(
    COMMENT_OR_STRING
    + rb"""
    | (?: \b(?P<word>not|if|elseif|while)\s+ )? (?<![\w.:]) next \s*\(\s* \w[\w\s.\[\]]*+ (?P<close>\))""",
    FLAGS,
)
_COMPARED_WITH_NIL = re.compile(rb"\s*[=~]=\s*nil\b")
_ENDS_A_CONDITION = re.compile(rb"\s*(then|do|and|or)\b")
_USED_FURTHER = re.compile(rb"""\s*[-.:\[({"'^]""")
_OWN_NEXT = re.compile(rb"\bfunction\s+next\b | (?<![\w.])next\s*=(?!=|\s*next\b) | [(,]\s*next\s*\)", re.VERBOSE)


@lru_cache(maxsize=256)
def mark_tests(source: bytes) -> bytes:
    """`source`, with its tests for an empty table marked. A file that may have a `next` of its own is left alone."""
    return source if _OWN_NEXT.search(source) else _TEXT_OR_CALL.sub(_marked, source)


def _marked(found: re.Match[bytes]) -> bytes:
    if found["close"] and _is_test(found):
        return found[0].removesuffix(b")") + b', nil, "any key")'
    return found[0]


def _is_test(call: re.Match[bytes]) -> bool:
    source, end = call.string, call.end()
    if _COMPARED_WITH_NIL.match(source, end):
        return True
    if call["word"] == b"not":
        return not _USED_FURTHER.match(source, end)
    return bool(call["word"] and _ENDS_A_CONDITION.match(source, end))
