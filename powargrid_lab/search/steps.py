"""The eight steps from a tile: north, east, south and west, then the four between them."""

from typing import TypeAlias

import numpy as np
from numba import int64
from numpy.typing import NDArray

from powargrid_lab.util.jit import helper

Floats: TypeAlias = NDArray[np.float64]

ROOT_2 = 2**0.5
DX, DY = (0, 1, 0, -1, 1, 1, -1, -1), (-1, 0, 1, 0, -1, 1, 1, -1)
_DX_BITS, _DY_BITS = (sum((d + 1) << 2 * step for step, d in enumerate(axis)) for axis in (DX, DY))


@helper
def offset(step: int) -> tuple[int, int]:
    return (_DX_BITS >> 2 * step & 3) - 1, (_DY_BITS >> 2 * step & 3) - 1


@helper
def improving(cost: Floats, g: Floats, at: int, x: int, y: int, width: int, height: int, diagonal: bool) -> int:
    """One bit for each step that reaches a tile more cheaply than before, and cuts no corner.

    Gathering these first, without branches, is much quicker than a branch that cannot be predicted.
    """
    allowed, better = (y > 0) | (x + 1 < width) << 1 | (y + 1 < height) << 2 | (x > 0) << 3, int64(0)
    for step in range(4):
        better |= _improves(cost, g, at, width, step, allowed, 1.0)
    if diagonal:
        for step in range(4):
            dx, dy = offset(step)
            if allowed >> step & 1 and cost[at + dy * width + dx] == np.inf:
                allowed ^= 1 << step
        allowed = (allowed & (allowed >> 1 | allowed << 3) & 15) << 4
        for step in range(4, 8):
            better |= _improves(cost, g, at, width, step, allowed, ROOT_2)
    return better


@helper
def _improves(cost: Floats, g: Floats, at: int, width: int, step: int, allowed: int, length: float) -> int:
    dx, dy = offset(step)
    there = np.uint32(at + dy * width + dx if allowed >> step & 1 else at)  # unsigned: no test for a negative index
    return int(g[np.uint32(at)] + cost[there] * length < g[there]) << step
