"""Sound searches, in the ways that students write them. Those with an `h` are Dijkstra's algorithm when it gives 0."""

import queue
from collections import deque
from heapq import heapify, heappop, heappush
from itertools import count

import numpy as np

from solutions.searches import neighbours, path_to


def h(tile, goal):
    return abs(tile[0] - goal[0]) + abs(tile[1] - goal[1])


def price(cost, tile):
    x, y = tile
    return cost[y, x]


def parents(cost, start, goal, visit):
    frontier, parent, seen = deque([start]), {start: None}, {start}
    while frontier:
        tile = frontier.popleft()
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            if near not in seen:
                seen.add(near)
                parent[near] = tile
                frontier.append(near)
    return None


def whole_paths(cost, start, goal, visit):
    """It marks a tile only when it is expanded, but skips one that comes out twice."""
    frontier, done = deque([[start]]), set()
    while frontier:
        path = frontier.popleft()
        visit(path[-1])
        if path[-1] in done:
            continue
        done.add(path[-1])
        if path[-1] == goal:
            return path
        frontier.extend([*path, near] for near in neighbours(cost, path[-1]))
    return None


def rings(cost, start, goal, visit):
    """It stops as soon as it sees the goal."""
    ring, parent = {start}, {start: None}
    while ring and goal not in parent:
        outer = set()
        for tile in ring:
            visit(tile)
            for near in set(neighbours(cost, tile)) - set(parent):
                parent[near] = tile
                outer.add(near)
        ring = outer
    return path_to(goal, parent) if goal in parent else None


def no_closed_set(cost, start, goal, visit):
    frontier, parent, g = [(0, start)], {start: None}, {start: 0}
    while frontier:
        _, tile = heappop(frontier)
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            total = g[tile] + price(cost, near)
            if total < g.get(near, np.inf):
                g[near], parent[near] = total, tile
                heappush(frontier, (total + h(near, goal), near))
    return None


def closed_set(cost, start, goal, visit):
    """Of equals, the nearest to the goal goes first, and then the newest."""
    frontier, parent, g, done, clock = [(0, 0, 0, start)], {start: None}, {start: 0}, set(), count()
    while frontier:
        *_, tile = heappop(frontier)
        if tile in done:
            continue
        done.add(tile)
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in set(neighbours(cost, tile)) - done:
            total = g[tile] + price(cost, near)
            if total < g.get(near, np.inf):
                g[near], parent[near] = total, tile
                heappush(frontier, (total + h(near, goal), h(near, goal), -next(clock), near))
    return None


def lazy_deletion(cost, start, goal, visit):
    """It pushes every way, and settles a tile when the first of them comes out."""
    frontier, parent = [(0, 0, start, None)], {}
    while frontier:
        _, spent, tile, before = heappop(frontier)
        if tile in parent:
            continue
        parent[tile] = before
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            total = spent + price(cost, near)
            heappush(frontier, (total + h(near, goal), total, near, tile))
    return None


def decrease_key(cost, start, goal, visit):
    frontier, parent, g = [(0, start)], {start: None}, {start: 0}
    while frontier:
        _, tile = heappop(frontier)
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            total = g[tile] + price(cost, near)
            if total < g.get(near, np.inf):
                g[near], parent[near] = total, tile
                frontier = [entry for entry in frontier if entry[1] != near]
                frontier.append((total + h(near, goal), near))
                heapify(frontier)
    return None


def priority_queue(cost, start, goal, visit):
    """Of equals, the oldest goes first."""
    frontier, parent, g, clock = queue.PriorityQueue(), {start: None}, {start: 0}, count()
    frontier.put((0, 0, start))
    while not frontier.empty():
        *_, tile = frontier.get()
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            total = g[tile] + price(cost, near)
            if total < g.get(near, np.inf):
                g[near], parent[near] = total, tile
                frontier.put((total + h(near, goal), next(clock), near))
    return None


def no_heap(cost, start, goal, visit):
    """It looks through every tile that it has not expanded."""
    height, width = cost.shape
    g = {(x, y): np.inf for x in range(width) for y in range(height)} | {start: 0}
    f, parent = g.copy(), {start: None}
    while f and f[tile := min(f, key=lambda each: f[each])] < np.inf:
        del f[tile]
        visit(tile)
        if tile == goal:
            return path_to(goal, parent)
        for near in neighbours(cost, tile):
            total = g[tile] + price(cost, near)
            if near in f and total < g[near]:
                g[near], parent[near], f[near] = total, tile, total + h(near, goal)
    return None
