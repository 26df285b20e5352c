"""What a human can do in a position: the engine's prices, and the tiles that weapons cover."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import calls
from powargrid_lab.engine import names as n
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import State

STEPS = dict(zip(n.DIRECTIONS, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


class Offer(NamedTuple):
    """A `tool` is a piece to build, "charge" or "overcharge". An offer that is not `legal` is too dear."""

    tool: str
    x: int
    y: int
    price: int
    legal: bool


def offers(state: State) -> Iterator[Offer]:
    """All that the mover could do with enough power."""
    legal = set(state.legal_actions().tolist())
    own = np.pad(state.tiles["owner"].reshape(state.height, state.width) == state.mover, 1)
    near = own[1:-1, 1:-1] | own[:-2, 1:-1] | own[2:, 1:-1] | own[1:-1, :-2] | own[1:-1, 2:]
    for y, x in np.argwhere(near).tolist():
        for tool in (*n.PIECES, "charge", "overcharge"):
            code = state.encode(Move("build", x, y, tool, "north") if tool in n.PIECES else Move(tool, x, y))
            if (price := calls.price(state.games, state.tiles, code)) >= 0:
                yield Offer(tool, x, y, price, code in legal)


class Ranges:
    """Where shots would go in one position. Each tile comes as `(x, y, whether an enemy's piece is there)`."""

    def __init__(self, state: State) -> None:
        self._grid, self._rules, self._teams = state.grid, state.rules, state.each_player("team")
        self._team_at = {(piece.x, piece.y): self._teams[piece.player] for piece in state.pieces()}

    def tower(self, player: int, x: int, y: int) -> list[tuple[int, int, bool]]:
        reach = self._rules["tower_range"]
        return [
            (column, row, self._is_enemy(player, column, row))
            for row in range(max(0, y - reach), min(len(self._grid), y + reach + 1))
            for column in range(max(0, x - reach), min(len(self._grid[0]), x + reach + 1))
            if 0 < abs(column - x) + abs(row - y) <= reach
        ]

    def cannon(self, player: int, x: int, y: int, direction: str) -> list[tuple[int, int, bool]]:
        (across, down), tiles = STEPS[direction], []
        for _ in range(self._rules["cannon_range"]):
            x, y = x + across, y + down
            on_board = y in range(len(self._grid)) and x in range(len(self._grid[0]))
            if not on_board or self._grid[y][x] == n.TERRAIN_SYMBOLS[n.ROCK]:
                break
            tiles.append((x, y, hit := self._is_enemy(player, x, y)))
            if hit:
                break
        return tiles

    def _is_enemy(self, player: int, x: int, y: int) -> bool:
        return self._team_at.get((x, y), self._teams[player]) != self._teams[player]
