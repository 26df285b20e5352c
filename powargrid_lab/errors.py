"""The errors that mistakes in a user's input raise."""

from collections.abc import Iterable
from difflib import get_close_matches


class PowargridError(Exception):
    """Something that you supplied is wrong. The message names the cause and the place."""


class MapError(PowargridError):
    """A map cannot be found or read."""


class AIError(PowargridError):
    """An AI cannot be found, or has no such parameter."""


class ScriptError(PowargridError):
    """A script failed outside a match: on reloading, in the lab, or under the debugger."""


class ArgumentError(PowargridError, ValueError):
    """An argument has a value that makes no sense."""


class FileError(PowargridError):
    """A saved match or a store cannot be read or written."""

    runs: object = None  # if a run was under way, what it had finished


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest valid one."""
    names = sorted(valid)
    message = f"Unknown {what} {name!r}."
    if nearest := get_close_matches(str(name).lower(), names, n=1, cutoff=0.5):
        message += f" Did you mean {nearest[0]!r}?"
    return f"{message} Choose from: {', '.join(names)}." if names else f"{message} There are none."
