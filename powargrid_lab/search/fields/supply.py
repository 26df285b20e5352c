"""Supply lines: what it costs to extend them, and what depends on each piece of them."""

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.actions import surcharged
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import neighbour
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.spreading import fill
from powargrid_lab.util.jit import compiled, helper

LINES, DISTANCE, BEFORE, TOTAL = range(4)  # the rows that `routes` writes
NEVER = 2**62


@helper
def is_open(tiles: Records, at: int, player: int) -> bool:
    """Whether a tile is empty land on which a player is allowed to build."""
    return bool(tiles[at].kind == n.EMPTY and tiles[at].terrain == n.LAND and not tiles[at].forbidden >> player & 1)


@compiled
def routes(game: Game, tiles: Records, player: int, piece: int, charge: int, out: Floats, lists: Ints) -> None:
    """The cheapest way to bring a player's power to each tile, and there pay the base costs `piece` and `charge`.

    `out` gets the price of the LINES before the tile, its DISTANCE from a plant, the tile BEFORE it, and the TOTAL.
    A run of lines starts at a powered piece, and goes over open land and through the player's cut-off pieces.

    Prices rise with distance, so the run with the fewest lines is not always the cheapest. The search goes outwards
    one distance at a time, and takes up a tile again whenever a longer way to it needs less for lines.
    """
    least, listed_at, layer, paid, upcoming, came_from = lists[0], lists[1], lists[2], lists[3], lists[4], lists[5]
    count = 0
    for at in range(len(tiles)):
        out[LINES, at] = out[DISTANCE, at] = out[TOTAL, at] = np.inf
        out[BEFORE, at] = came_from[at] = listed_at[at] = n.NOWHERE
        mine = tiles[at].owner == player and tiles[at].kind != n.STRUCTURE
        least[at] = NEVER if mine or is_open(tiles, at, player) else -1
        if mine and tiles[at].kind == n.PLANT:
            least[at], upcoming[count] = 0, at
            count += 1
    distance = 0
    while count:
        at_the_end = surcharged(game, piece, distance) + surcharged(game, charge, distance)
        line = surcharged(game, game.cost[n.LINE], distance)
        for index in range(count):
            at = layer[index] = upcoming[index]
            paid[index] = least[at] + (line if tiles[at].kind == n.EMPTY else 0)
            if least[at] + at_the_end < out[TOTAL, at]:
                out[LINES, at], out[DISTANCE, at], out[BEFORE, at] = least[at], distance, came_from[at]
                out[TOTAL, at] = least[at] + at_the_end
        distance += 1
        found = 0
        for index in range(count):
            for direction in range(4):
                onward = neighbour(game, tiles, layer[index], direction)
                if onward == n.NOWHERE or paid[index] >= least[onward]:
                    continue
                if tiles[onward].kind != n.EMPTY and tiles[onward].distance > distance:
                    continue  # a powered piece is reached through the others, at its own distance
                least[onward], came_from[onward] = paid[index], layer[index]
                if listed_at[onward] != distance:
                    listed_at[onward], upcoming[found] = distance, onward
                    found += 1
        count = found


@compiled
def dependents(game: Game, tiles: Records, grid: Floats, out: Floats, below: Floats, lists: Ints) -> None:
    """For each powered piece, the sum of `grid` over the other pieces that would be cut off without it.

    This is Tarjan's depth-first search for cut vertices. A branch depends on the piece that it grows from unless
    it holds a plant, or touches a piece that was visited earlier. `below` is the sum over each branch.
    """
    order, earliest, parent, tried = lists[0], lists[1], lists[2], lists[3]
    fill(out, 0.0)
    for at in range(len(tiles)):
        order[at] = 0
    visited = 0
    for plant in range(len(tiles)):
        if tiles[plant].kind != n.PLANT or order[plant]:
            continue
        at, parent[plant] = plant, n.NOWHERE
        while at != n.NOWHERE:
            if order[at] == 0:
                visited += 1
                order[at], tried[at], below[at] = visited, 0, grid[at]
                earliest[at] = 0 if tiles[at].kind == n.PLANT else visited
            if tried[at] < 4:
                beside = neighbour(game, tiles, at, tried[at])
                tried[at] += 1
                if beside == n.NOWHERE or tiles[beside].owner != tiles[at].owner or tiles[beside].kind == n.STRUCTURE:
                    continue
                if order[beside]:
                    earliest[at] = min(earliest[at], order[beside])
                else:
                    parent[beside], at = at, beside
                continue
            branch, at = at, parent[at]
            if at != n.NOWHERE:
                earliest[at] = min(earliest[at], earliest[branch])
                below[at] += below[branch]
                if earliest[branch] >= order[at]:
                    out[at] += below[branch]
