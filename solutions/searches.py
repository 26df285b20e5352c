"""Lesson 2 and the A* lab. The notebooks supply `neighbours` and `path_to`."""

from collections import deque
from heapq import heappop, heappush

import numpy as np


def neighbours(cost, tile):
    x, y = tile
    height, width = cost.shape
    steps = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    return [(x, y) for x, y in steps if 0 <= x < width and 0 <= y < height and cost[y, x] < np.inf]


def path_to(tile, parent):
    path = []
    while tile is not None:
        path.append(tile)
        tile = parent[tile]
    return path[::-1]


def path_cost(cost, path):
    return sum(cost[y, x] for x, y in path[1:])


def bfs(cost, start, goal, visit):
    frontier, parent = deque([start]), {start: None}
    while frontier:
        tile = frontier.popleft()
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            if near not in parent:
                parent[near] = tile
                frontier.append(near)
    return None


def dijkstra(cost, start, goal, visit):
    frontier, parent, g = [(0, start)], {start: None}, {start: 0}
    while frontier:
        _, tile = heappop(frontier)
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for x, y in neighbours(cost, tile):
            total = g[tile] + cost[y, x]
            if total < g.get((x, y), np.inf):
                g[x, y], parent[x, y] = total, tile
                heappush(frontier, (total, (x, y)))
    return None


def astar(cost, start, goal, visit):
    frontier, parent, g, done = [(0, 0, start)], {start: None}, {start: 0}, set()
    while frontier:
        *_, tile = heappop(frontier)
        if tile in done:  # an old entry, from before a cheaper way was found
            continue
        done.add(tile)
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for x, y in neighbours(cost, tile):
            total = g[tile] + cost[y, x]
            if total < g.get((x, y), np.inf):
                g[x, y], parent[x, y] = total, tile
                h = abs(x - goal[0]) + abs(y - goal[1])
                heappush(frontier, (total + h, h, (x, y)))  # of equals, the nearest to the goal goes first
    return None
