"""Best-first search on a grid, from many starts to the nearest of many goals.

Tiles are numbered row by row. A tile's key is `g_weight * g + h_weight * h`, which makes the one
loop A*, Dijkstra, weighted A* or greedy search.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import int64
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.jit import compiled, helper
from powargrid_lab.search import frontier

Floats: TypeAlias = NDArray[np.float64]
Marks: TypeAlias = NDArray[np.uint8]
Search: TypeAlias = Any  # one SEARCH record

SEARCH = np.dtype(
    [
        ("width", "i8"),
        ("diagonal", "i8"),
        ("g_weight", "f8"),
        ("h_weight", "f8"),
        ("limit", "f8"),  # tiles dearer to reach than this are left alone
        ("given_h", "i8"),  # whether the caller has filled in `h`
        ("scale", "f8"),  # the cheapest cost: distance times this never overestimates
        ("expanded", "i8"),
        ("traced", "i8"),
        ("queue", frontier.FRONTIER),
    ],
    align=True,
)
# A row for each tile put on the frontier and, with `parent` EXPANDED, for each one taken off it.
TRACE = np.dtype([("tile", "i8"), ("parent", "i8"), ("g", "f8"), ("h", "f8")], align=True)
START, EXPANDED = -1, -2
NO_ROUTE, OUT_OF_ROOM, BAD_COST = -1, -2, -3

# A tile's mark holds the step that reached it in its low bits, and two flags.
STEP_BITS, NO_STEP, CLOSED, GOAL = 15, 8, 16, 32
DX, DY = (0, 1, 0, -1, 1, 1, -1, -1), (-1, 0, 1, 0, -1, 1, 1, -1)
ROOT_2 = 2**0.5


@compiled
def run(
    searches: Records,
    cost: Floats,
    starts: Ints,
    goals: Ints,
    g: Floats,
    h: Floats,
    marks: Marks,
    entries: Records,
    trace: Records,
) -> int:
    """Search, filling in `g` and `marks`. Return the goal reached, NO_ROUTE, OUT_OF_ROOM or BAD_COST."""
    search = searches[0]
    queue, width = search.queue, search.width
    height = len(cost) // width
    search.scale, dearest = _cost_range(cost)
    if not search.scale >= 0:
        return BAD_COST
    frontier.reset(queue, ROOT_2 * (search.g_weight * dearest + search.h_weight * search.scale))
    if not frontier.has_room(queue, entries, len(starts)):
        return OUT_OF_ROOM
    for at in range(len(cost)):
        g[at], marks[at] = np.inf, 0
    for goal in goals:
        marks[goal] = GOAL
    one_goal = len(goals) == 1 and not search.given_h
    goal_y, goal_x = divmod(goals[0] if one_goal else 0, width)
    if not one_goal and not search.given_h:
        _distances_to_goals(search, goals, h)
    # An estimate that is admissible but uneven finds the best path only if closed tiles can reopen.
    reopen = search.given_h and search.h_weight <= search.g_weight
    g_weight, h_weight, limit, diagonal = search.g_weight, search.h_weight, search.limit, search.diagonal
    search.expanded = search.traced = 0

    for at in starts:
        if g[at] != 0:
            g[at] = 0
            marks[at] |= NO_STEP
            estimate = _distance(search, at % width - goal_x, at // width - goal_y) if one_goal else h[at]
            frontier.push(queue, entries, h_weight * estimate, at)
            _note(search, trace, at, START, 0.0, estimate)

    while queue.in_ring or queue.in_heap:
        at = frontier.pop(queue, entries)
        here = np.uint32(at)  # unsigned, which spares numba the test for a negative index
        if marks[here] & CLOSED:
            continue
        marks[here] |= CLOSED
        search.expanded += 1
        so_far = g[here]
        _note(search, trace, at, EXPANDED, so_far, 0.0)
        if marks[here] & GOAL:
            return at
        if not frontier.has_room(queue, entries, 8):
            return OUT_OF_ROOM
        y = int64(here // np.uint32(width))
        x = at - y * width
        steps = _open_steps(cost, at, x, y, width, height, diagonal)
        better = int64(0)  # one bit for each step; gathering them first avoids hard-to-predict branches
        for step in range(4):
            better |= _improves(cost, g, at, width, step, steps, so_far, 1.0)
        if diagonal:
            for step in range(4, 8):
                better |= _improves(cost, g, at, width, step, steps, so_far, ROOT_2)
        while better:
            step = trailing_zeros(better)
            better &= better - 1
            dx, dy = _offset(step)
            there = np.uint32(at + dy * width + dx)
            new_g = so_far + cost[there] * (1.0 if step < 4 else ROOT_2)
            if new_g > limit or (marks[there] & CLOSED and not (reopen and new_g < g[there] * (1 - 1e-12))):
                continue
            g[there], marks[there] = new_g, marks[there] & GOAL | step
            estimate = _distance(search, x + dx - goal_x, y + dy - goal_y) if one_goal else h[there]
            frontier.push(queue, entries, g_weight * new_g + h_weight * estimate, int64(there))
            _note(search, trace, int64(there), at, new_g, estimate)
    return NO_ROUTE


@compiled
def walk_back(width: int, marks: Marks, goal: int, out: Ints) -> int:
    """Write the path to `goal` at the end of `out`, and return where in `out` it starts."""
    first, at = len(out) - 1, goal
    out[first] = at
    while marks[at] & STEP_BITS != NO_STEP:
        dx, dy = _offset(marks[at] & STEP_BITS)
        at -= dy * width + dx
        first -= 1
        out[first] = at
    return first


_DX_BITS, _DY_BITS = (sum((d + 1) << 2 * step for step, d in enumerate(axis)) for axis in (DX, DY))


@helper
def _offset(step: int) -> tuple[int, int]:
    return (_DX_BITS >> 2 * step & 3) - 1, (_DY_BITS >> 2 * step & 3) - 1


@helper
def _open_steps(cost: Floats, at: int, x: int, y: int, width: int, height: int, diagonal: int) -> int:
    """One bit for each step that stays on the board and cuts no corner."""
    steps = (y > 0) | (x + 1 < width) << 1 | (y + 1 < height) << 2 | (x > 0) << 3
    if diagonal:
        for step in range(4):
            dx, dy = _offset(step)
            if steps >> step & 1 and cost[at + dy * width + dx] == np.inf:
                steps ^= 1 << step
        steps |= (steps & (steps >> 1 | steps << 3) & 15) << 4
    return steps


@helper
def _improves(cost: Floats, g: Floats, at: int, width: int, step: int, steps: int, so_far: float, length: float) -> int:
    dx, dy = _offset(step)
    there = np.uint32(at + (dy * width + dx) * (steps >> step & 1))  # a closed step stays put
    return int(so_far + cost[there] * length < g[there]) << step


@helper
def _cost_range(cost: Floats) -> tuple[float, float]:
    """The least and the greatest finite cost. The least is NaN if any cost is negative or NaN."""
    least, greatest, bad = np.inf, 0.0, False
    for value in cost:
        bad |= not value >= 0
        least = value if value < least else least
        greatest = value if greatest < value < np.inf else greatest
    return np.nan if bad else min(least, greatest), greatest


@helper
def _distance(search: Search, dx: int, dy: int) -> float:
    """Manhattan distance or, with diagonal steps, octile distance, at the cheapest cost."""
    dx, dy = abs(dx), abs(dy)
    return float(search.scale * (dx + dy + (ROOT_2 - 2) * min(dx, dy) if search.diagonal else dx + dy))


@helper
def _distances_to_goals(search: Search, goals: Ints, h: Floats) -> None:
    """Fill `h` with `_distance` to the nearest goal, in one sweep down the board and one up."""
    width, straight, slanted = search.width, _distance(search, 1, 0), _distance(search, 1, 1)
    height, needed = len(h) // width, len(goals) > 0 and search.h_weight > 0
    for at in range(len(h)):
        h[at] = np.inf if needed else 0.0
    for goal in goals:
        h[goal] = 0
    for way in (1, -1):
        for row in range(height if needed else 0):
            at, best = (row * width if way == 1 else len(h) - 1 - row * width), np.inf
            for column in range(width):
                best = min(h[at], best + straight)
                if row > 0:
                    best = min(best, h[at - way * width] + straight)
                    if search.diagonal and column > 0:
                        best = min(best, h[at - way * width - way] + slanted)
                    if search.diagonal and column + 1 < width:
                        best = min(best, h[at - way * width + way] + slanted)
                h[at] = best
                at += way


@helper
def _note(search: Search, trace: Records, tile: int, parent: int, g: float, h: float) -> None:
    if len(trace):
        if search.traced < len(trace):
            row = trace[search.traced]
            row.tile, row.parent, row.g, row.h = tile, parent, g, h
        search.traced += 1
