"""Spreading a grid's values over the tiles nearby, whatever stands on them."""

import numpy as np

from powargrid_lab.engine.layout import Game
from powargrid_lab.search.astar import Floats
from powargrid_lab.util.jit import compiled, helper


@helper
def fill(out: Floats, value: float) -> None:
    for at in range(len(out)):
        out[at] = value


@helper
def combined(first: float, second: float, greatest: bool) -> float:
    return max(first, second) if greatest else first + second


@compiled
def around(game: Game, grid: Floats, radius: int, greatest: bool, out: Floats, strip: Floats) -> None:
    """The sum, or the `greatest`, of the values within a Manhattan distance of each tile.

    A diamond is a stack of strips. `strip` holds each tile's row to `half` tiles on either side, and is widened
    step by step, so the work grows with the radius and not with its square.
    """
    width, size = game.width, len(grid)
    fill(out, -np.inf if greatest else 0.0)
    for at in range(size):
        strip[at] = grid[at]
    for half in range(radius + 1):
        if 0 < half < width:
            for row in range(0, size, width):
                _merge(strip, row + half, grid, row, width - half, greatest)
                _merge(strip, row, grid, row + half, width - half, greatest)
        shift = (radius - half) * width
        _merge(out, 0, strip, shift, size - shift, greatest)
        if shift:
            _merge(out, shift, strip, 0, size - shift, greatest)


@helper
def _merge(out: Floats, to: int, grid: Floats, start: int, count: int, greatest: bool) -> None:
    for step in range(count):
        here, there = np.uint32(to + step), np.uint32(start + step)  # unsigned, so no test for counting from the end
        out[here] = combined(out[here], grid[there], greatest)


@compiled
def distance_to(game: Game, grid: Floats, out: Floats) -> None:
    """The Manhattan distance to the nearest tile that is not 0, in one sweep from each of two corners."""
    width, height = game.width, game.height
    for y in range(height):
        nearest = np.inf
        for at in range(y * width, (y + 1) * width):
            nearest = 0.0 if grid[at] else min(nearest, out[at - width] if y > 0 else np.inf) + 1
            out[at] = nearest
    for y in range(height - 1, -1, -1):
        nearest = np.inf
        for at in range((y + 1) * width - 1, y * width - 1, -1):
            nearest = min(out[at], min(nearest, out[at + width] if y < height - 1 else np.inf) + 1)
            out[at] = nearest
