"""Positions as text.

Each tile is a word: `.`, `~` or `#`, or else a piece. A piece is its letter (Line, Plant,
Substation, Tower; a cannon is `^`, `>`, `v` or `<`; a structure is `X`) and its owner's seat, then `:hp` if it is hurt,
a `*` for each charge, and `!` if it is overcharged. So `>1:2*` is a charged cannon of player 1.
"""

import re
from collections.abc import Sequence

from powargrid_lab.engine import names as n
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State

_SYMBOLS: dict[tuple[str, str | None], str] = {
    (piece.name, n.DIRECTIONS[index] if piece.name in n.DIRECTED else None): symbol
    for piece in n.PIECE_TYPES
    for index, symbol in enumerate(piece.symbols)
}
_SYMBOLS["structure", None] = "X"
_MEANINGS = {symbol: meaning for meaning, symbol in _SYMBOLS.items()}
_BUILDABLE = re.escape("".join(piece.symbols for piece in n.PIECE_TYPES))
_PIECE = re.compile(f"([{_BUILDABLE}])" + r"([0-7])(?::(\d+))?(\*{0,2})(!?)")


def words(state: State) -> list[list[str]]:
    """The word for each tile, row by row."""
    rows, rules = [list(row) for row in state.grid], state.rules
    for piece in state.pieces():
        hurt = f":{piece.hp}" if piece.hp != rules.get(f"{piece.piece}_hp") else ""
        marks = "*" * piece.charges + "!" * piece.overcharged
        rows[piece.y][piece.x] = f"{_SYMBOLS[piece.piece, piece.direction]}{piece.player}{hurt}{marks}"
    return rows


def draw(state: State) -> str:
    """A diagram with coordinates along its edges."""
    rows = [["", *map(str, range(state.width))], *([str(y), *row] for y, row in enumerate(words(state)))]
    widths = [max(2, *map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def parse(diagram: str, teams: Sequence[int] | None = None, rules: Rules | None = None) -> State:
    """The position in a diagram without coordinates, with player 0 to move in round 1."""
    rows = [line.split() for line in diagram.strip().splitlines()]
    pieces = []
    for y, row in enumerate(rows):
        for x, word in enumerate(row):
            if found := _PIECE.fullmatch(word):
                symbol, owner, hp, charges, overcharged = found.groups()
                piece, direction = _MEANINGS[symbol]
                hp = int(hp) if hp else None
                pieces.append(Piece(x, y, int(owner), piece, hp, len(charges), direction, bool(overcharged)))
                row[x] = "."
    seats = range(max(piece.player for piece in pieces) + 1)
    return State.new(["".join(row) for row in rows], teams or seats, pieces, rules or Rules())
