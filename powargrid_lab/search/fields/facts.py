"""What stands on each tile, as grids. Lua's `fields.get` gives these beside the fields; Python has `Position`."""

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.supply import is_open
from powargrid_lab.util.jit import compiled

_OTHERS = ("own", "enemy", "open", "land", "powered", "overcharged", "hp", "charges", "distance", "x", "y")
FACTS = (*n.KINDS, *n.DIRECTIONS, *_OTHERS)
NORTH = FACTS.index("north")
OWN, ENEMY, OPEN, LAND, POWERED, OVERCHARGED, HP, CHARGES, DISTANCE, X, Y = map(FACTS.index, _OTHERS)


@compiled
def fact(game: Game, tiles: Records, which: int, player: int, out: Floats) -> None:
    """Write the grid that is number `which` in FACTS to `out`. What is true is 1, and what is false 0."""
    for at in range(len(tiles)):
        tile = tiles[at]
        if which < NORTH:
            out[at] = tile.kind == which
        elif which < OWN:
            out[at] = tile.kind == n.CANNON and tile.direction == which - NORTH
        elif which == OWN:
            out[at] = tile.owner == player
        elif which == ENEMY:
            out[at] = are_enemies(game, player, tile.owner)
        elif which == OPEN:
            out[at] = is_open(tiles, at, player)
        elif which == LAND:
            out[at] = tile.terrain == n.LAND
        elif which == POWERED:
            out[at] = tile.distance != n.CUT_OFF
        elif which == OVERCHARGED:
            out[at] = tile.overcharged
        elif which == HP:
            out[at] = tile.hp
        elif which == CHARGES:
            out[at] = tile.charges
        elif which == DISTANCE:
            out[at] = np.inf if tile.distance == n.CUT_OFF else tile.distance
        else:
            out[at] = tile.x if which == X else tile.y
