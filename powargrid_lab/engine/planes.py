"""A position as planes of numbers, for learning agents."""

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import actions
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.util.jit import compiled

PLANES = (
    *("water", "rock", "forbidden", "own", "allied", "enemy"),
    *n.KINDS,
    *(f"facing_{direction}" for direction in n.DIRECTIONS),
    *("hp", "charges", "overcharged", "powered", "distance", "output", "own_power", "enemy_power", "round"),
)
_KIND, _FACING, _HP = (PLANES.index(name) for name in ("line", "facing_north", "hp"))
_IS_DIRECTED = np.array([kind in n.DIRECTED for kind in n.KINDS])


@compiled
def observe(
    games: Records, tiles: Records, player: int, planes: NDArray[np.float32], mask: NDArray[np.int8], room: Ints
) -> None:
    """Fill zeroed `planes`, of shape (height, width, planes), and the `mask` of a player's legal actions."""
    game, enemy_power = games[0], 0
    for other in range(game.players):
        enemy_power += game.power[other] * are_enemies(game, player, other)
    for tile in tiles:
        y, x = tile.y, tile.x
        planes[y, x, 0], planes[y, x, 1] = tile.terrain == n.WATER, tile.terrain == n.ROCK
        planes[y, x, 2] = tile.forbidden >> player & 1
        planes[y, x, _HP + 6], planes[y, x, _HP + 7] = game.power[player] / 100, enemy_power / 100
        planes[y, x, _HP + 8] = game.round / game.round_limit
        if tile.kind != n.EMPTY:
            planes[y, x, 3 if tile.owner == player else 4 + are_enemies(game, player, tile.owner)] = 1
            planes[y, x, _KIND + tile.kind] = 1
            planes[y, x, _FACING + tile.direction] = _IS_DIRECTED[tile.kind]
            planes[y, x, _HP], planes[y, x, _HP + 1], planes[y, x, _HP + 2] = tile.hp, tile.charges, tile.overcharged
            planes[y, x, _HP + 3], planes[y, x, _HP + 4] = tile.distance != n.CUT_OFF, max(0, tile.distance) / 10
            planes[y, x, _HP + 5] = tile.output / 100
    if game.ending == n.PLAYING and game.mover == player:
        for index in range(actions.list_legal(game, tiles, room, n.END)):
            mask[room[index]] = 1
