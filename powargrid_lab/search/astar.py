"""Best-first search on a grid, from many starts to the nearest of many goals.

Tiles are numbered row by row. A tile's key is `g + weight * h`, which makes the one loop A*,
Dijkstra or weighted A*; with an infinite weight the key is `h` alone, and the search is greedy.
"""

from typing import TypeAlias

import numpy as np
from numba import int64
from numpy.typing import NDArray

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.search import estimates, frontier, steps
from powargrid_lab.search.bits import lowest_bit
from powargrid_lab.search.frontier import NONE
from powargrid_lab.search.steps import ROOT_2, Floats
from powargrid_lab.util.jit import compiled, helper

Marks: TypeAlias = NDArray[np.uint8]

# A row for each tile put on the frontier and, with `parent` EXPANDED, for each one taken off it.
TRACE = np.dtype([("tile", "i8"), ("parent", "i8"), ("g", "f8"), ("h", "f8")], align=True)
START, EXPANDED = -1, -2
OUT_OF_ROOM, BAD_COST = -1, -2

# A tile's mark holds the step that reached it in its low bits, and two flags.
STEP_BITS, NO_STEP, CLOSED, GOAL = 15, 8, 16, 32


@compiled
def run(
    cost: Floats,
    starts: Ints,
    goals: Ints,
    width: int,
    diagonal: bool,
    weight: float,
    limit: float,
    given_h: bool,
    g: Floats,
    h: Floats,
    marks: Marks,
    queues: Records,
    entries: Records,
    path: Ints,
    trace: Records | None,
) -> tuple[int, float, int, int]:
    """Search, and write the path at the end of `path`.

    Returns where it starts there (or OUT_OF_ROOM, or BAD_COST), its cost, the tiles expanded, and the rows traced.
    """
    queue, height = queues[0], len(cost) // width
    scale, has_walls = estimates.cheapest(cost)
    if not scale >= 0:
        return BAD_COST, np.inf, 0, 0
    g_weight, h_weight = (0.0, 1.0) if weight == np.inf else (1.0, weight)
    span = (g_weight * max(scale, estimates.dear(cost)) + h_weight * scale) * (1.5 if diagonal else 1.05)
    frontier.reset(queue, span, width + height)
    if not frontier.has_room(queue, entries, len(starts)):
        return OUT_OF_ROOM, np.inf, 0, 0
    for at in range(len(cost)):
        g[at] = np.inf
    for at in range(len(cost)):
        marks[at] = 0
    for goal in goals:
        marks[goal] = GOAL
    one_goal = len(goals) == 1 and not given_h
    goal_y, goal_x = divmod(goals[0] if one_goal else 0, width)
    if not one_goal and not given_h:
        estimates.fill(h, width, goals, diagonal, scale if weight else 0.0)
    # An estimate that is admissible but uneven finds the best path only if closed tiles can reopen.
    reopen, expanded, traced = given_h and weight <= 1, 0, 0

    for at in starts:
        if g[at] != 0:
            g[at] = 0
            marks[at] |= NO_STEP
            y, x = divmod(at, width)
            estimate = scale * estimates.distance(x - goal_x, y - goal_y, diagonal) if one_goal else h[at]
            frontier.push(queue, entries, h_weight * estimate, at)
            traced = _note(trace, traced, at, START, 0.0, estimate)

    # In a corridor, the one new tile would often come straight off the frontier again. Then it skips it.
    following, following_key, next_x, next_y = int64(NONE), 0.0, int64(0), int64(0)
    while following != NONE or queue.in_ring or queue.in_heap:
        if following == NONE:
            at, key = frontier.pop(queue, entries)
            if marks[np.uint32(at)] & CLOSED:
                continue
            y = int64(np.uint32(at) // np.uint32(width))
            x = at - y * width
        else:
            at, key, x, y, following = following, following_key, next_x, next_y, int64(NONE)
        here = np.uint32(at)
        so_far, mark = g[here], marks[here]
        marks[here] = mark | CLOSED
        expanded += 1
        traced = _note(trace, traced, at, EXPANDED, so_far, 0.0)
        if mark & GOAL:
            return _walk_back(width, marks, at, path), so_far, expanded, traced
        if not frontier.has_room(queue, entries, 8):
            return OUT_OF_ROOM, np.inf, 0, 0

        better = steps.improving(cost, g, at, x, y, width, height, diagonal)
        in_corridor = has_walls and better & (better - 1) == 0
        while better:
            step = lowest_bit(better)
            better &= better - 1
            dx, dy = steps.offset(step)
            there = np.uint32(at + dy * width + dx)
            new_g = so_far + (cost[there] if step < 4 else cost[there] * ROOT_2)
            if new_g > limit or (marks[there] & CLOSED and not (reopen and new_g < g[there] * (1 - 1e-12))):
                continue
            g[there], marks[there] = new_g, marks[there] & GOAL | step
            estimate = scale * estimates.distance(x + dx - goal_x, y + dy - goal_y, diagonal) if one_goal else h[there]
            new_key = g_weight * new_g + h_weight * estimate
            traced = _note(trace, traced, int64(there), at, new_g, estimate)
            if in_corridor and (new_key <= key or queue.in_ring + queue.in_heap == 0):
                following, following_key, next_x, next_y = int64(there), new_key, x + dx, y + dy
            else:
                frontier.push(queue, entries, new_key, int64(there))
    return len(path), np.inf, expanded, traced


@helper
def _walk_back(width: int, marks: Marks, goal: int, path: Ints) -> int:
    first, at = len(path) - 1, goal
    path[first] = at
    while marks[np.uint32(at)] & STEP_BITS != NO_STEP:
        dx, dy = steps.offset(marks[np.uint32(at)] & STEP_BITS)
        at -= dy * width + dx
        first -= 1
        path[np.uint32(first)] = at
    return first


@helper
def _note(trace: Records | None, traced: int, tile: int, parent: int, g: float, h: float) -> int:
    if trace is None:
        return 0
    if traced < len(trace):
        row = trace[traced]
        row.tile, row.parent, row.g, row.h = tile, parent, g, h
    return traced + 1
