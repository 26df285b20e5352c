"""The true cost from every tile to the nearest goal, which is what a heuristic guesses at.

A step costs what the tile that it enters costs, so a flood from the goals by the ordinary search would charge
each step to the wrong end. This is Dijkstra's algorithm with the steps reversed.
"""

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.search.steps import ROOT_2, Floats
from powargrid_lab.util.jit import compiled, helper


def remaining(cost: Floats, width: int, goals: Ints, diagonal: bool) -> Floats:
    """`inf` where no goal can be reached. A blocked tile has a value too, since a search may start on one."""
    left, room = np.full(len(cost), np.inf), len(goals) + len(cost) * (8 if diagonal else 4)
    _flood(cost, width, np.unique(goals), diagonal, left, np.empty(room), np.empty(room, np.int64))
    return left


@compiled
def _flood(cost: Floats, width: int, goals: Ints, diagonal: bool, left: Floats, keys: Floats, tiles: Ints) -> None:
    size, height = 0, len(cost) // width
    for goal in goals:
        left[goal] = 0
        size = _push(keys, tiles, size, 0.0, goal)
    while size:
        key, at = keys[0], tiles[0]
        size = _pop(keys, tiles, size)
        if key > left[at]:
            continue
        y, x = divmod(at, width)
        for from_y in range(max(y - 1, 0), min(y + 2, height)):
            for from_x in range(max(x - 1, 0), min(x + 2, width)):
                slanted = from_x != x and from_y != y
                if slanted and not (diagonal and cost[y * width + from_x] + cost[from_y * width + x] < np.inf):
                    continue
                before, total = from_y * width + from_x, key + cost[at] * (ROOT_2 if slanted else 1.0)
                if total < left[before]:
                    left[before] = total
                    size = _push(keys, tiles, size, total, before)


@helper
def _push(keys: Floats, tiles: Ints, size: int, key: float, tile: int) -> int:
    """Add to the binary heap in the first `size` places, and return its new size."""
    at = size
    while at > 0:
        parent = (at - 1) // 2
        if keys[parent] <= key:
            break
        keys[at], tiles[at], at = keys[parent], tiles[parent], parent
    keys[at], tiles[at] = key, tile
    return size + 1


@helper
def _pop(keys: Floats, tiles: Ints, size: int) -> int:
    """Drop the heap's least entry, and return its new size."""
    last, at = size - 1, 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        if child + 1 < last and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= keys[last]:
            break
        keys[at], tiles[at], at = keys[child], tiles[child], child
    keys[at], tiles[at] = keys[last], tiles[last]
    return last
