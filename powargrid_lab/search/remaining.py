"""The true cost from every tile to the nearest goal, which is what a heuristic guesses at.

A step costs what the tile that it enters costs, so a flood from the goals by the ordinary search would charge
each step to the wrong end. This is Dijkstra's algorithm with the steps reversed.
"""

import numpy as np

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.search import estimates, frontier
from powargrid_lab.search.steps import ROOT_2, Floats
from powargrid_lab.util.jit import compiled


def remaining(cost: Floats, width: int, goals: Ints, diagonal: bool) -> Floats:
    """`inf` where no goal can be reached. A blocked tile has a value too, since a search may start on one."""
    left, room = np.full(len(cost), np.inf), len(goals) + len(cost) * (8 if diagonal else 4)
    queues, entries = np.zeros(1, frontier.FRONTIER), np.empty(room + 1, frontier.ENTRY)
    _flood(cost, width, np.unique(goals), diagonal, left, queues, entries)
    return left


@compiled
def _flood(
    cost: Floats, width: int, goals: Ints, diagonal: bool, left: Floats, queues: Records, entries: Records
) -> None:
    queue, height = queues[0], len(cost) // width
    frontier.reset(queue, estimates.dear(cost) * ROOT_2, width + height)
    for goal in goals:
        left[goal] = 0
        frontier.push(queue, entries, 0.0, goal)
    while queue.in_ring or queue.in_heap:
        at, key = frontier.pop(queue, entries)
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
                    frontier.push(queue, entries, total, before)
