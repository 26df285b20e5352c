"""What it costs a player's planned route to enter each tile of a position."""

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.engine.noise import noise
from powargrid_lab.search.astar import Floats
from powargrid_lab.util.jit import compiled


@compiled
def by_owner(tiles: Records, player: int, own: float, empty: float, enemy: float, out: Floats) -> None:
    """Fill `out` with a cost for each kind of tile."""
    for at in range(len(tiles)):
        owner = tiles[at].owner
        out[at] = empty if owner == n.NOBODY else own if owner == player else enemy


@compiled
def finish(games: Records, tiles: Records, player: int, jitter: float, seed: int, avoid: Ints, cost: Floats) -> None:
    """Add seeded noise. Block water, rock, allies, the player's own structures, forbidden tiles and `avoid`."""
    for at in range(len(tiles)):
        tile = tiles[at]
        friendly = tile.owner != n.NOBODY and not are_enemies(games[0], player, tile.owner)
        barred = (friendly and (tile.owner != player or tile.kind == n.STRUCTURE)) or tile.forbidden >> player & 1
        cost[at] = np.inf if barred or tile.terrain != n.LAND else cost[at] + jitter * noise(seed, at)
    for at in avoid:
        cost[at] = np.inf


@compiled
def powered_tiles(tiles: Records, player: int, out: Ints) -> int:
    """Write the tiles from which a player can build to `out`, and return how many there are."""
    count = 0
    for at in range(len(tiles)):
        if tiles[at].owner == player and tiles[at].distance != n.CUT_OFF:
            out[count] = at
            count += 1
    return count
