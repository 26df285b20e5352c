"""Actions by name, and their translation to and from the engine's integers."""

from typing import NamedTuple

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


# Resigning has a code, but is not a move.
_VERBS: dict[tuple[str, str | None, str | None], int] = {
    verb: number for number, verb in enumerate(n.VERBS) if number != n.RESIGN
}
_LAST_VERB = max(_VERBS.values())


def code_count(tiles: int) -> int:
    """One more than the highest code that a move can have, on a board of so many tiles."""
    return _LAST_VERB * tiles + (1 if _LAST_VERB == n.END else tiles)


def checked(given: object) -> Move:
    """Turn a user's `Move`, a list of its fields, or `"end"` into a `Move`. Refuse anything else."""
    fields = [str(given)] if isinstance(given, str) else in_order(given) or []
    is_plain = all(field is None or isinstance(field, str) or is_number(field) for field in fields)
    if not is_plain or not 1 <= len(fields) <= len(Move._fields):
        raise ArgumentError(f'move must be like Move("build", 3, 4, "tower"), not {given!r}.')
    return Move(*fields)


def encode(
    width: int, height: int, action: str, x: float | None, y: float | None, piece: str | None, direction: str | None
) -> int | str:
    """The integer for an action or, if its arguments make no sense, the reason for refusing it."""
    verb = _VERBS.get((action, piece, direction if piece in n.DIRECTED else None))
    if verb is None:
        if (action, None, None) in _VERBS:
            return f"{action} takes no piece"
        if action != "build":
            return f"unknown action {action!r}"
        if piece not in n.DIRECTED:
            return f"unknown piece {piece!r}; choose from {', '.join(n.PIECES)}"
        return f"a {piece} needs a direction: {', '.join(n.DIRECTIONS)}"
    if verb == n.END:
        return verb * width * height
    if x is None or y is None or x not in range(width) or y not in range(height):
        if y is None:
            return "a place is two numbers, such as tile.x and tile.y"
        return f"({x!r}, {y!r}) is not a tile of the board"
    return (verb * height + int(y)) * width + int(x)


def decode(width: int, height: int, code: int) -> Move:
    verb, at = divmod(code, width * height)
    action, piece, direction = n.VERBS[verb]
    return Move(action) if verb == n.END else Move(action, at % width, at // width, piece, direction)
