"""Hadlock's search, from one start to one goal, on a grid where each tile costs 1 or is blocked.

There, a step towards the goal leaves A*'s key as it was, and a step away adds 2. So the frontier is two stacks,
`now` and `later`, and no cost is added up. Tiles come off them in the very order in which `astar` takes them.
"""

import numpy as np
from numba import int64, uint32, uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from powargrid_lab.engine.layout import Ints
from powargrid_lab.search.astar import Marks
from powargrid_lab.search.steps import DX, DY, Floats
from powargrid_lab.util.jit import compiled, helper

_OTHER_COSTS = -1
_ONE_BITS, _INFINITY_BITS = np.array([1, np.inf]).view(np.uint64)

# A tile's mark holds the step that reached it, the stack that it waits on, and whether it is closed or blocked.
_STEP, _NO_STEP, _STACK_A, _STACK_B, _CLOSED = 7, 4, 16, 32, 128
_EITHER_STACK = _STACK_A | _STACK_B
_WAY_BACK = sum(1 << (step + 2) % 4 << 4 * step for step in range(4))  # for each step, the bit of its opposite


class Detours:
    """Runs such searches on boards of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, size = width, height, width * height
        # On the stacks, a tile's number has its column in the upper half. Adding a move changes both.
        self._moves = np.array([DY[step] * width + DX[step] + (DX[step] << 32) for step in range(4)])
        self._marks = np.full(size + 2 * width, _CLOSED, np.uint8)  # a blocked row lies above, and one below
        self._exits, self._stacks = np.empty(size, np.uint8), np.empty(2 * size, np.int64)

    def run(self, cost: Floats, start: int, goal: int) -> tuple[Ints, int] | None:
        """The path's tiles, valid until the next search, and the number expanded. None on any other kind of grid."""
        first, expanded = _search(cost, start, goal, self._moves, self._marks, self._exits, self._stacks)
        return None if first == _OTHER_COSTS else (self._stacks[first:], expanded)


@compiled
def _search(
    cost: Floats, start: int, goal: int, moves: Ints, padded: Marks, exits: Marks, stacks: Ints
) -> tuple[int, int]:
    """Leave the path at the end of `stacks`. Returns where it starts there, and the tiles expanded."""
    width = moves[2]
    marks = padded[width:]
    if not _mark_walls(cost, marks):
        return _OTHER_COSTS, 0
    _find_exits(padded, width, exits)
    goal_x, goal_row = goal % width, goal - goal % width
    now, now_floor, later, later_floor, later_mark, expanded = 1, 0, len(cost), len(cost), _STACK_B, 0
    stacks[0], marks[start] = start | start % width << 32, _NO_STEP
    while True:
        if now == now_floor:
            if later == later_floor:
                return len(stacks), expanded
            now, now_floor, later, later_floor = later, later_floor, now, now_floor
            later_mark ^= _EITHER_STACK
        now -= 1
        entry = stacks[uint32(now)]
        at, x, mark = uint32(entry), entry >> 32, marks[uint32(entry)]
        if mark & _CLOSED:
            continue
        marks[at] = mark | _CLOSED
        expanded += 1
        if at == goal:
            return _walk_back(moves, marks, start, goal, stacks), expanded
        towards = (at >= goal_row + width) | (x < goal_x) << 1 | (at < goal_row) << 2 | (x > goal_x) << 3
        onwards = exits[at] & ~(_WAY_BACK >> 4 * (mark & _STEP))
        while onwards:
            step = trailing_zeros(onwards)
            onwards &= onwards - 1
            there, nearer = entry + moves[uint32(step)], towards >> step & 1
            seen = marks[uint32(there)]
            if seen == 0 or (nearer and seen & ~_STEP == later_mark):
                marks[uint32(there)] = later_mark ^ _EITHER_STACK * nearer | step
                stacks[uint32(now)] = stacks[uint32(later)] = there  # only one of them grows, with no branch to guess
                now, later = now + nearer, later + 1 - nearer


@helper
def _mark_walls(cost: Floats, marks: Marks) -> bool:
    """Close the blocked tiles, and clear the rest. False if any cost is neither 1 nor infinite.

    Those two differ in a single bit, the 62nd, and testing bits is twice as quick as comparing numbers.
    """
    odd = uint64(0)
    for at in range(len(cost)):
        bits = np.float64(cost[at]).view(np.uint64)
        marks[at] = bits >> uint64(55) & uint64(_CLOSED)
        odd |= (bits | _ONE_BITS ^ _INFINITY_BITS) ^ _INFINITY_BITS
    return bool(odd == 0)


@helper
def _find_exits(padded: Marks, width: int, exits: Marks) -> None:
    """Give each tile one bit for each step that leads to an open tile."""
    north, east, south, west = padded, padded[width + 1 :], padded[2 * width :], padded[width - 1 :]
    for at in range(len(exits)):
        exits[at] = (north[at] >> 7 | east[at] >> 6 | south[at] >> 5 | west[at] >> 4) ^ 0b1111
    for at in range(0, len(exits), width):
        exits[at] &= 0b0111
        exits[at + width - 1] &= 0b1101


@helper
def _walk_back(moves: Ints, marks: Marks, start: int, goal: int, path: Ints) -> int:
    first, at = len(path) - 1, goal
    path[first] = at
    while at != start:
        at = int64(uint32(at - moves[uint32(marks[uint32(at)] & _STEP)]))
        first -= 1
        path[uint32(first)] = at
    return first
