"""Actions by name, and their translation to and from the engine's integers."""

from typing import Any, NamedTuple

from powargrid_lab.engine import names as n
from powargrid_lab.errors import ArgumentError
from powargrid_lab.util.arguments import in_order, is_number


class Move(NamedTuple):
    """An action in words: `Move("build", 3, 4, "cannon", "east")`, `Move("charge", 3, 4)`, `Move("end")`."""

    action: str
    x: int | None = None
    y: int | None = None
    piece: str | None = None
    direction: str | None = None


_VERBS: dict[tuple[str, str | None, str | None], int] = {
    **{("build", piece, None): kind for kind, piece in enumerate(n.PIECES[: n.CANNON])},
    **{("build", "cannon", direction): n.CANNON + i for i, direction in enumerate(n.DIRECTIONS)},
    ("charge", None, None): n.CHARGE,
    ("overcharge", None, None): n.OVERCHARGE,
    ("end", None, None): n.END,
}
_WORDS = list(_VERBS)


def checked(given: object) -> Move:
    """A move of Python's own words and numbers, from a user's `Move`, its fields in a list, or `"end"`."""
    fields = [str(given)] if isinstance(given, str) else in_order(given) or []
    is_plain = all(field is None or isinstance(field, str) or is_number(field) for field in fields)
    if not is_plain or not 1 <= len(fields) <= len(Move._fields):
        raise ArgumentError(f'move must be like Move("build", 3, 4, "tower"), not {given!r}.')
    return Move(*fields)


def encode(width: int, height: int, action: str, x: Any, y: Any, piece: Any, direction: Any) -> int | str:
    """The integer for an action or, if its arguments make no sense, the reason for refusing it."""
    verb = _VERBS.get((action, piece, direction if piece == "cannon" else None))
    if verb is None:
        if (action, None, None) in _VERBS:
            return f"{action} takes no piece"
        if action != "build":
            return f"unknown action {action!r}"
        if piece != "cannon":
            return f"unknown piece {piece!r}; choose from {', '.join(n.PIECES)}"
        return f"a cannon needs a direction: {', '.join(n.DIRECTIONS)}"
    if verb == n.END:
        return verb * width * height
    if x not in range(width) or y not in range(height):
        if y is None:
            return "a place is two numbers, such as tile.x and tile.y"
        return f"({x!r}, {y!r}) is not a tile of the board"
    return (verb * height + int(y)) * width + int(x)


def decode(width: int, height: int, code: int) -> Move:
    verb, at = divmod(code, width * height)
    action, piece, direction = _WORDS[verb]
    return Move(action) if verb == n.END else Move(action, at % width, at // width, piece, direction)
