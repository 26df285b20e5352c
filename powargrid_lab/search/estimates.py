"""The default heuristic: the distance to the nearest goal, at the cheapest cost on the board."""

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.search.steps import ROOT_2, Floats
from powargrid_lab.util.jit import helper

_INFINITY_BITS = np.float64(np.inf).view(np.uint64)
_SAMPLES = 61


@helper
def cheapest(cost: Floats) -> tuple[float, bool]:
    """The least cost (0 if all are infinite, NaN if any is negative or NaN), and whether any is infinite.

    Read as unsigned integers, good costs are in order and bad ones lie above infinity; that loop vectorises.
    """
    least, greatest = _INFINITY_BITS, np.uint64(0)
    for at in range(len(cost)):
        bits = np.float64(cost[at] + 0.0).view(np.uint64)  # adding 0 turns −0 into 0
        least, greatest = min(least, bits), max(greatest, bits)
    if greatest > _INFINITY_BITS:
        return np.nan, False
    lowest = 0.0 if least == _INFINITY_BITS else float(np.uint64(least).view(np.float64))
    return lowest, bool(greatest == _INFINITY_BITS)


@helper
def dear(cost: Floats) -> float:
    """The greatest finite cost in a sample of the tiles."""
    greatest = 0.0
    for at in range(0, len(cost), len(cost) // _SAMPLES | 1):
        greatest = cost[at] if greatest < cost[at] < np.inf else greatest
    return greatest


@helper
def distance(dx: int, dy: int, diagonal: bool) -> float:
    """Manhattan distance or, with diagonal steps, octile distance."""
    dx, dy = abs(dx), abs(dy)
    return dx + dy + (ROOT_2 - 2) * min(dx, dy) if diagonal else float(dx + dy)


@helper
def fill(h: Floats, width: int, goals: Ints, diagonal: bool, scale: float) -> None:
    """Fill `h` with `scale` times the distance to the nearest goal, in one sweep down the board and one up."""
    needed, slanted = len(goals) > 0 and scale > 0, scale * ROOT_2
    for at in range(len(h)):
        h[at] = np.inf if needed else 0.0
    for goal in goals:
        h[goal] = 0
    for way in (1, -1):
        for row in range(len(h) // width if needed else 0):
            at, best = (row * width if way == 1 else len(h) - 1 - row * width), np.inf
            for column in range(width):
                best = min(h[at], best + scale)
                if row > 0:
                    best = min(best, h[at - way * width] + scale)
                    if diagonal and column > 0:
                        best = min(best, h[at - way * width - way] + slanted)
                    if diagonal and column + 1 < width:
                        best = min(best, h[at - way * width + way] + slanted)
                h[at] = best
                at += way
