"""What it costs a player's planned route to enter each tile of a position."""

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.jit import compiled, helper
from powargrid_lab.search.astar import Floats


@compiled
def by_owner(tiles: Records, player: int, own: float, empty: float, enemy: float, out: Floats) -> None:
    """Fill `out` with a cost for each kind of tile."""
    for at in range(len(tiles)):
        owner = tiles[at].owner
        out[at] = empty if owner == n.NOBODY else own if owner == player else enemy


@compiled
def finish(games: Records, tiles: Records, player: int, jitter: float, seed: int, avoid: Ints, cost: Floats) -> None:
    """Add seeded noise, and block what no route can cross: water, rock, allies, and the tiles in `avoid`."""
    for at in range(len(tiles)):
        owner = tiles[at].owner
        allied = owner != n.NOBODY and owner != player and not are_enemies(games[0], player, owner)
        cost[at] = np.inf if allied or tiles[at].terrain != n.LAND else cost[at] + jitter * _noise(seed, at)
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


@helper
def _noise(seed: int, at: int) -> float:
    """A number from 0 up to 1 that depends on the seed and the tile alone (SplitMix64's mixer)."""
    bits = np.uint64(seed) + np.uint64(at + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53
