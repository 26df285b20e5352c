"""Lesson 5. The notebook supplies `neighbours`."""

from heapq import heappop, heappush

import numpy as np

import powargrid_lab as pl
from solutions.searches import neighbours


def reach(cost, start, budget):
    frontier, g = [(0, start)], {start: 0}
    while frontier:
        spent, tile = heappop(frontier)
        for x, y in neighbours(cost, tile):
            total = spent + cost[y, x]
            if total <= budget and total < g.get((x, y), np.inf):
                g[x, y] = total
                heappush(frontier, (total, (x, y)))
    return set(g)


def bottleneck(cost, start, goal):
    # A tile that is on every path is on this one.
    for x, y in pl.find_path(cost, [start], [goal]).tiles[1:-1]:
        blocked = cost.copy()
        blocked[y, x] = np.inf
        if not pl.find_path(blocked, [start], [goal]).tiles:
            return x, y
    return None
