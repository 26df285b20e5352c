"""The tiles that weapons cover. Volleys and the pictures of ranges both use these functions."""

from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import are_enemies, neighbour
from powargrid_lab.util.jit import compiled, helper


class Covered(NamedTuple):
    """A tile in a weapon's range, and whether an enemy's piece stands on it."""

    x: int
    y: int
    has_enemy: bool


def covered(
    games: Records, tiles: Records, player: int, weapon: str, x: int, y: int, direction: str | None
) -> list[Covered]:
    """The tiles that a weapon of `player` at `(x, y)` would cover, whether or not one stands there."""
    width, found = games["width"].item(), np.empty((len(tiles), 2), np.int64)
    facing = n.DIRECTIONS.index(direction or "north")
    count = _list_covered(games, tiles, player, n.PIECES.index(weapon), y * width + x, facing, found)
    return [Covered(at % width, at // width, bool(has_enemy)) for at, has_enemy in found[:count].tolist()]


@helper
def tower_rows(game: Game, y: int) -> tuple[int, int]:
    """The first row that a tower in row `y` reaches, and the row after the last."""
    reach = game.range[n.TOWER]
    return max(0, y - reach), min(game.height, y + reach + 1)


@helper
def tower_columns(game: Game, x: int, rows_away: int) -> tuple[int, int]:
    """The first column that a tower in column `x` reaches in some row, and the column after the last."""
    reach = game.range[n.TOWER] - abs(rows_away)
    return max(0, x - reach), min(game.width, x + reach + 1)


@helper
def cannon_shot(game: Game, tiles: Records, at: int, direction: int, player: int) -> tuple[int, int]:
    """How many tiles a shot enters, and the tile of the enemy that it hits, or NOWHERE."""
    for entered in range(game.range[n.CANNON]):
        at = neighbour(game, tiles, at, direction)
        if at == n.NOWHERE or tiles[at].terrain == n.ROCK:
            return entered, n.NOWHERE
        if are_enemies(game, player, tiles[at].owner):
            return entered + 1, at
    return game.range[n.CANNON], n.NOWHERE


@compiled
def _list_covered(games: Records, tiles: Records, player: int, kind: int, at: int, direction: int, out: Ints) -> int:
    """Write a row of (tile, has an enemy) to `out` for each tile covered, and return how many there are."""
    game, count = games[0], 0
    if kind == n.TOWER:
        top, bottom = tower_rows(game, tiles[at].y)
        for y in range(top, bottom):
            left, right = tower_columns(game, tiles[at].x, y - tiles[at].y)
            for there in range(y * game.width + left, y * game.width + right):
                if there != at:
                    out[count, 0] = there
                    count += 1
    elif kind == n.CANNON:
        count, _ = cannon_shot(game, tiles, at, direction, player)
        for index in range(count):
            at = out[index, 0] = neighbour(game, tiles, at, direction)
    for index in range(count):
        out[index, 1] = are_enemies(game, player, tiles[out[index, 0]].owner)
    return count
